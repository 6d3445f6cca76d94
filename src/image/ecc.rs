//! The Reed-Solomon product code of a CD-ROM sector (ECMA-130, annex A).
//!
//! All code words of one direction are computed side by side, in loops that the compiler
//! vectorises.

/// The coded area starts at the sector header and is a matrix of 43 words a row.
const START: usize = 12;
const ROW: usize = 86;
const P_ROWS: usize = 24;
const Q_ROWS: usize = 26;
const P_AT: usize = START + P_ROWS * ROW;
const Q_AT: usize = START + Q_ROWS * ROW;

/// Multiplies a field element by alpha, modulo x^8 + x^4 + x^3 + x^2 + 1.
#[inline(always)]
const fn times_alpha(symbol: u8) -> u8 {
    (symbol << 1) ^ ((symbol.cast_signed() >> 7).cast_unsigned() & 0x1D)
}

/// Division by alpha + 1.
const OVER_ALPHA_PLUS_ONE: [u8; 256] = {
    let mut table = [0; 256];
    let mut value = 0;
    while value < 256 {
        table[value ^ times_alpha(value as u8) as usize] = value as u8;
        value += 1;
    }
    table
};

/// Fills `parity` so that it zeroes both syndromes of each code word. Each of `rows` holds one
/// symbol of every word, and then anything, up to a width that suits the vector registers.
#[inline(always)]
fn parity_of<'a, const WIDTH: usize>(
    rows: impl Iterator<Item = &'a [u8; WIDTH]>,
    parity: &mut [u8],
) {
    let (mut plain, mut weighted) = ([0; WIDTH], [0; WIDTH]);
    for row in rows {
        for word in 0..WIDTH {
            plain[word] ^= row[word];
            weighted[word] = times_alpha(weighted[word] ^ row[word]);
        }
    }
    for word in 0..WIDTH {
        weighted[word] = times_alpha(weighted[word]) ^ plain[word];
    }
    let (first, second) = parity.split_at_mut(parity.len() / 2);
    for (word, (first, second)) in first.iter_mut().zip(second).enumerate() {
        *first = OVER_ALPHA_PLUS_ONE[usize::from(weighted[word])];
        *second = *first ^ plain[word];
    }
}

/// Writes the P and Q parity of bytes 12..2076.
pub(super) fn write_parity(sector: &mut super::sector::Raw) {
    let mut p = [0; Q_AT - P_AT];
    let rows = (0..P_ROWS).filter_map(|row| sector[START + row * ROW..].first_chunk::<96>());
    parity_of(rows, &mut p);
    sector[P_AT..Q_AT].copy_from_slice(&p);
    // Diagonal d takes word m from row (d + m) mod 26, so column m is turned by m.
    let mut turned = [[0; 64]; ROW / 2];
    let (words, _) = sector[START..Q_AT].as_chunks::<2>();
    for (column, diagonals) in turned.iter_mut().enumerate() {
        let down: [_; Q_ROWS] = std::array::from_fn(|row| words[row * ROW / 2 + column]);
        let twice = [down, down];
        diagonals[..2 * Q_ROWS]
            .copy_from_slice(twice.as_flattened()[column % Q_ROWS..][..Q_ROWS].as_flattened());
    }
    parity_of(turned.iter(), &mut sector[Q_AT..]);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Both rows of the standard's parity check matrix, applied to one code word.
    fn check(word: impl Iterator<Item = u8>) -> (u8, u8) {
        let double = |x: u8| (x << 1) ^ if x >= 0x80 { 0x1D } else { 0 };
        word.fold((0, 0), |(plain, weighted), symbol| (plain ^ symbol, double(weighted) ^ symbol))
    }

    #[test]
    fn every_vector_of_the_standard_is_a_code_word() {
        let mut sector = std::array::from_fn(|at| (at * at / 7 + at) as u8);
        write_parity(&mut sector);
        for plane in 0..2 {
            let symbol = |word: usize| sector[12 + 2 * word + plane];
            for n in 0..43 {
                assert_eq!(check((0..26).map(|m| symbol(43 * m + n))), (0, 0), "P {n}");
            }
            for n in 0..26 {
                let words =
                    (0..43).map(|m| (44 * m + 43 * n) % 1118).chain([43 * 26 + n, 44 * 26 + n]);
                assert_eq!(check(words.map(symbol)), (0, 0), "Q {n}");
            }
        }
    }
}
