//! Sets of a floor's squares, a word to a row, so that a step of a flood is a few dozen operations.

use std::ops::{BitAnd, BitOr, Sub};

use crate::games::ff1::terrain::FLOOR_SIDE;
use crate::model::Square;

pub const SIDE: i32 = FLOOR_SIDE as i32;
/// The column about which [`Squares::mirrored`] turns.
pub const AXIS: i32 = SIDE / 2 - 1;
const LAST: usize = FLOOR_SIDE - 1;

/// A column and a row, or an offset.
pub type Point = (i32, i32);

pub fn point(square: Square) -> Point {
    (square.x.into(), square.y.into())
}

pub fn index((x, y): Point) -> usize {
    (y.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE)) as usize
}

fn widened(word: u64) -> u64 {
    word | word.rotate_left(1) | word.rotate_right(1)
}

/// The numbers of the bits that are set, from the lowest.
fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit as usize % FLOOR_SIDE)
    })
}

/// Its edges are inside it.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Bounds {
    pub fn size(self) -> Point {
        (self.right - self.left + 1, self.bottom - self.top + 1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Squares([u64; FLOOR_SIDE]);

impl Squares {
    pub const NONE: Self = Self([0; FLOOR_SIDE]);
    pub const ALL: Self = Self([u64::MAX; FLOOR_SIDE]);

    /// Each tile that a floor has, and its squares.
    pub fn by_tile(tiles: &[u8]) -> Vec<(u8, Self)> {
        let mut all = Vec::new();
        for (y, row) in tiles.chunks(FLOOR_SIDE).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let known = all.iter().position(|&(tile, _)| tile == run[0]).unwrap_or_else(|| {
                    all.push((run[0], Self::NONE));
                    all.len() - 1
                });
                all[known].1.0[y] |= u64::MAX >> (FLOOR_SIDE - run.len()) << x;
                x += run.len();
            }
        }
        all
    }

    /// Cut off at the floor's edges.
    pub fn block((left, top): Point, (width, height): Point) -> Self {
        let below = |x: i32| ((1u128 << x.clamp(0, SIDE)) - 1) as u64;
        let mut block = Self::NONE;
        for y in top.max(0)..(top + height).min(SIDE) {
            block.0[y as usize] = below(left + width) & !below(left);
        }
        block
    }

    pub fn has(&self, at: Point) -> bool {
        self.0[index(at) / FLOOR_SIDE] >> (index(at) % FLOOR_SIDE) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::NONE
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |all, (a, b)| all | a & b) != 0
    }

    /// Whether it meets `other` once it is [moved](Self::moved).
    pub fn would_meet(&self, (x, y): Point, other: &Self) -> bool {
        let mut rows = (y..).zip(&self.0).filter(|(_, row)| **row != 0);
        rows.any(|(y, row)| {
            row.rotate_left(x.rem_euclid(SIDE) as u32) & other.0[y.rem_euclid(SIDE) as usize] != 0
        })
    }

    pub fn set(&mut self, at: Point, is_in: bool) {
        let (row, x) = (&mut self.0[index(at) / FLOOR_SIDE], index(at) % FLOOR_SIDE);
        *row = *row & !(1 << x) | u64::from(is_in) << x;
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// In reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..SIDE).flat_map(move |y| bits(self.0[y as usize]).map(move |x| (x as i32, y)))
    }

    pub fn bounds(&self) -> Bounds {
        let columns = self.0.iter().fold(0, |all, row| all | row);
        Bounds {
            left: columns.trailing_zeros() as i32,
            right: SIDE - 1 - columns.leading_zeros() as i32,
            top: self.0.iter().position(|&row| row != 0).unwrap_or(0) as i32,
            bottom: self.0.iter().rposition(|&row| row != 0).unwrap_or(0) as i32,
        }
    }

    /// Like the floor, it wraps.
    pub fn moved(&self, (x, y): Point) -> Self {
        let mut rows = self.0.map(|row| row.rotate_left(x.rem_euclid(SIDE) as u32));
        rows.rotate_right(y.rem_euclid(SIDE) as usize);
        Self(rows)
    }

    pub fn mirrored(&self) -> Self {
        Self(self.0.map(|row| row.reverse_bits() >> 1))
    }

    /// With the squares that are one step away.
    pub fn spread(&self) -> Self {
        Self(self.0.map(widened)).with_rows_beside(self)
    }

    /// With the squares that are up to `by` away, diagonals too.
    pub fn grown(&self, by: u32) -> Self {
        (0..by).fold(*self, |all, _| {
            let wide = Self(all.0.map(widened));
            wide.with_rows_beside(&wide)
        })
    }

    /// The squares that have all eight neighbours in the set.
    pub fn interior(&self) -> Self {
        *self - (Self::ALL - *self).grown(1)
    }

    fn with_rows_beside(mut self, other: &Self) -> Self {
        for y in 1..LAST {
            self.0[y] |= other.0[y - 1] | other.0[y + 1];
        }
        self.0[0] |= other.0[LAST] | other.0[1];
        self.0[LAST] |= other.0[LAST - 1] | other.0[0];
        self
    }

    /// With all of `within` that can be walked to.
    pub fn flood(mut self, within: &Self) -> Self {
        self.walk(within, |_, _| false);
        self
    }

    /// The length of the shortest walk over `within` that ends on `goal`.
    pub fn steps_to(mut self, goal: &Self, within: &Self) -> Option<u32> {
        self.walk(within, |y, row| row & goal.0[y] != 0)
    }

    /// Spreads over `within`, and counts the steps until `is_done` likes what a row has come to
    /// touch. A step looks only at the rows beside those that the last one changed.
    fn walk(&mut self, within: &Self, is_done: impl Fn(usize, u64) -> bool) -> Option<u32> {
        let (mut changed, mut steps, mut next) = (u64::MAX, 0, *self);
        while changed != 0 {
            let rows = widened(std::mem::take(&mut changed));
            steps += 1;
            for y in bits(rows) {
                let beside = self.0[(y + 1) % FLOOR_SIDE] | self.0[(y + LAST) % FLOOR_SIDE];
                let touched = widened(self.0[y]) | beside;
                if is_done(y, touched) {
                    return Some(steps);
                }
                next.0[y] |= touched & within.0[y];
                changed |= u64::from(next.0[y] != self.0[y]) << y;
            }
            bits(changed).for_each(|y| self.0[y] = next.0[y]);
        }
        None
    }

    /// Its parts that do not touch.
    pub fn parts(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let part = Self::from_iter([self.points().next()?]).flood(&self);
            self = self - part;
            Some(part)
        })
    }

    fn merged(mut self, other: &Self, merge: impl Fn(u64, u64) -> u64) -> Self {
        for y in 0..FLOOR_SIDE {
            self.0[y] = merge(self.0[y], other.0[y]);
        }
        self
    }
}

impl FromIterator<Point> for Squares {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut all = Self::NONE;
        points.into_iter().for_each(|at| all.set(at, true));
        all
    }
}

impl BitOr for Squares {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.merged(&other, |a, b| a | b)
    }
}

impl BitAnd for Squares {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.merged(&other, |a, b| a & b)
    }
}

impl Sub for Squares {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.merged(&other, |a, b| a & !b)
    }
}
