//! Draws keyed by seed, pass and site, so that no draw depends on what was drawn before it.
//!
//! Every number here is pinned by a test: changing one changes every seed.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

const FNV_OFFSET: u64 = 0xCBF2_9CE4_8422_2325;

pub(crate) fn fnv1a(bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .fold(FNV_OFFSET, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
}

/// SplitMix64's finaliser. Seeds 1 and 2 must not give related games.
fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ (word >> 31)
}

/// Names one stream of draws: `key.named("chests").at(item).stream()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    state: u64,
    /// A race's secret reaches both words, so that it is not narrowed to the seed's 64 bits.
    sequence: u64,
}

impl Key {
    pub fn new(seed: u64, secret: u128) -> Self {
        Self { state: mix(mix(seed) ^ secret as u64), sequence: (secret >> 64) as u64 }
    }

    #[must_use]
    pub fn named(self, name: &str) -> Self {
        self.at(fnv1a(name.as_bytes()))
    }

    #[must_use]
    pub fn at(self, site: impl Into<u64>) -> Self {
        Self { state: mix(self.state ^ mix(site.into())), ..self }
    }

    pub fn stream(self) -> Stream {
        Stream(Pcg32::new(self.state, mix(self.state ^ self.sequence)))
    }
}

#[derive(Clone, Debug)]
pub struct Stream(Pcg32);

impl Stream {
    /// An unbiased number in `0..bound`; 0 when `bound` is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(bound);
            // What is biased lies below `bound`, so hardly any draw needs the division.
            let low = product as u32;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    /// A number in `low..=high`.
    pub fn between(&mut self, low: u32, high: u32) -> u32 {
        low + self.below(high - low + 1)
    }

    /// True `in_thousand` times out of 1,000.
    pub fn chance(&mut self, in_thousand: u32) -> bool {
        self.below(1000) < in_thousand
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len() as u32) as usize)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
