//! Tools for picking the nearest of many candidates, in whole numbers.

use crate::random::Stream;

/// What doubling a value adds to its [`log`]. Costs are in the same unit.
pub const DOUBLE: i32 = 64;

/// The base-2 logarithm in 64ths, straight between powers of two. Strength spans four orders of
/// magnitude, so misses are judged as ratios.
pub fn log(value: u64) -> i32 {
    let value = value.max(1);
    let whole = value.ilog2();
    let fraction = (value << (63 - whole) >> 57) as i32 - DOUBLE;
    whole as i32 * DOUBLE + fraction
}

/// Up to `reach` of `sorted` on each side of index `middle`, counting only those that `suits` takes.
pub fn around<'a, T>(
    sorted: &'a [T],
    middle: usize,
    reach: usize,
    suits: impl Fn(&T) -> bool + Copy + 'a,
) -> impl Iterator<Item = (usize, &'a T)> {
    let (below, above) = sorted.split_at(middle);
    let suits = move |(_, item): &(usize, &T)| suits(item);
    let below = below.iter().enumerate().rev().filter(suits).take(reach);
    below.chain((middle..).zip(above).filter(suits).take(reach))
}

/// The first of the candidates that cost least. `min_by_key` would branch on each comparison.
pub fn cheapest<T: Copy>(
    candidates: impl Iterator<Item = T>,
    cost: impl Fn(T) -> i32,
) -> Option<T> {
    let (mut best, mut least) = (None, i32::MAX);
    candidates.for_each(|candidate| {
        let own = cost(candidate);
        best = std::hint::select_unpredictable(own < least, Some(candidate), best);
        least = least.min(own);
    });
    best
}

/// One draw that gives every candidate of a choice its own small random cost.
#[derive(Clone, Copy)]
pub struct Noise(u32);

impl Noise {
    pub fn new(stream: &mut Stream) -> Self {
        Self(stream.below(u32::MAX))
    }

    /// A cost in `0..spread`.
    pub fn of(self, candidate: u16, spread: i32) -> i32 {
        let mixed = (self.0 ^ u32::from(candidate)).wrapping_mul(0x9E37_79B1);
        let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B);
        ((mixed >> 16) as i32 * spread) >> 16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn log_rises_by_one_double_for_each_doubling() {
        assert_eq!([0, 1, 2, 3, 4, 1024].map(log), [0, 0, 64, 96, 128, 640]);
        assert_eq!(log(u64::MAX), 64 * 64 - 1);
        assert!((1..5000).all(|value| log(value * 2) - log(value) == DOUBLE));
    }
}
