//! Invented words and bytes.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

use crate::random::{Key, Stream};

/// Bytes that do not compress.
pub struct Noise(Pcg64Mcg);

impl Noise {
    pub fn new(key: Key) -> Self {
        Self(Pcg64Mcg::new(u128::from(key.stream().below(u32::MAX)) << 32))
    }

    pub fn fill(&mut self, bytes: &mut [u8]) {
        self.0.fill_bytes(bytes);
    }
}

/// Draws for one part of the sample.
pub struct Dice(pub Stream);

impl Dice {
    pub fn new(key: Key) -> Self {
        Self(key.stream())
    }

    pub fn between(&mut self, low: usize, high: usize) -> usize {
        self.0.between(low as u32, high as u32) as usize
    }

    pub fn byte(&mut self, low: u8, high: u8) -> u8 {
        self.between(low.into(), high.into()) as u8
    }

    pub fn one_in(&mut self, odds: u32) -> bool {
        self.0.below(odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0, choices.len() - 1)]
    }

    /// Below `bound`, and most often small, as the ranks of words in a text are.
    fn skewed(&mut self, bound: usize) -> usize {
        let octave = self.between(1, bound.ilog2() as usize);
        self.between(0, (1 << octave) - 1)
    }

    /// A capitalised word of two or three syllables.
    pub fn name(&mut self) -> String {
        crate::text::capitalised(&word(self.between(SYLLABLES, SYLLABLES.pow(3) - 1)))
    }

    /// A line of dialogue.
    pub fn line(&mut self) -> String {
        let mut line = String::new();
        let len = self.between(14, 28);
        while line.len() < len {
            // Spreading the ranks keeps common words from all being short.
            let rank = self.skewed(8192);
            line += &word(rank * (1 + rank % 23));
            line.push(' ');
        }
        line.pop();
        line.push(self.pick(&['.', '.', ',', '!', '?']));
        line
    }

    /// Appends `len` bytes that pack to about two thirds, as models, animations and textures do.
    pub fn art(&mut self, out: &mut Vec<u8>, len: usize) {
        let end = out.len() + len;
        let start = out.len();
        while out.len() < end {
            let roll = self.0.below(u32::MAX).to_le_bytes();
            let fresh = self.0.below(u32::MAX).to_le_bytes();
            // Small values, near zero on either side, with now and then any value at all.
            let mask = [0xFF, 0xFF, 0x3F, 0x0F][usize::from(roll[0] >> 6)];
            out.extend(fresh.iter().take(1 + usize::from(roll[0] & 3)).map(|byte| byte & mask));
            if roll[1] < 144 {
                let repeat = 3 + usize::from(roll[1] & 7) + if roll[1] < 8 { 8 } else { 0 };
                let back = 9
                    * (1 + usize::from(roll[2]) * usize::from(roll[3] & 1)
                        + usize::from(roll[3] >> 4));
                if let Some(from) = out.len().checked_sub(back).filter(|&from| from >= start) {
                    out.extend_from_within(from..out.len().min(from + repeat));
                }
            }
        }
        out.truncate(end);
    }
}

const ONSETS: [&str; 16] =
    ["b", "d", "f", "g", "h", "k", "l", "m", "n", "p", "r", "s", "t", "v", "w", "th"];
const VOWELS: [&str; 6] = ["a", "e", "i", "o", "u", "ar"];
const SYLLABLES: usize = ONSETS.len() * VOWELS.len();

/// The word with this number: one syllable for each of its digits.
fn word(mut number: usize) -> String {
    let mut word = String::new();
    loop {
        word += ONSETS[number % ONSETS.len()];
        word += VOWELS[number / ONSETS.len() % VOWELS.len()];
        number /= SYLLABLES;
        if number == 0 {
            return word;
        }
    }
}
