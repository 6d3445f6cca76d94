use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// The format's definition, ring and all, sharing nothing with the real decoder.
fn reference(packed: &[u8], size: usize) -> Option<Vec<u8>> {
    let (mut ring, mut out, mut input) = ([0; 4096], Vec::new(), packed.iter().copied());
    let mut flags = 1;
    while out.len() < size {
        if flags == 1 {
            flags = u16::from(input.next()?) | 0x100;
        }
        let first = input.next()?;
        let second = if flags & 1 == 1 { None } else { Some(usize::from(input.next()?)) };
        for step in 0..second.map_or(1, |byte| (byte & 15) + 3) {
            let byte = second
                .map_or(first, |byte| ring[(usize::from(first) + (byte >> 4 << 8) + step) % 4096]);
            ring[(0xFEE + out.len()) % 4096] = byte;
            out.push(byte);
        }
        flags >>= 1;
    }
    out.truncate(size);
    Some(out)
}

/// Text-like data: words from a small vocabulary, some of them runs of zeros.
fn compressible() -> impl Strategy<Value = Vec<u8>> {
    let word = prop_oneof![4 => vec(0..24u8, 1..9), 1 => vec(Just(0), 1..30)];
    (vec(word, 40), vec(0..40usize, 1..1800))
        .prop_map(|(words, picks)| picks.iter().flat_map(|&pick| words[pick].clone()).collect())
}

fn stream_of(packed: &[u8], size: usize) -> LzsStream {
    let mut stream = LzsStream::new(size);
    stream.feed(packed.to_vec());
    stream
}

fn patched(mut packed: Vec<u8>, patches: &[SplicePart]) -> Vec<u8> {
    assert!(patches.is_sorted_by(|a, b| a.at + a.bytes.len() <= b.at));
    for patch in patches {
        packed[patch.at..][..patch.bytes.len()].copy_from_slice(&patch.bytes);
    }
    packed
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_bytes_unpack_as_the_ring_does_in_pieces_of_any_size(
        packed in vec(any::<u8>(), 0..3000), size in 0..9000usize, piece in 1..700usize,
    ) {
        let expected = reference(&packed, size);
        prop_assert_eq!(&decompress(&packed, size), &expected);
        let mut stream = LzsStream::new(size);
        packed.chunks(piece).for_each(|bytes| stream.feed(bytes.to_vec()));
        prop_assert_eq!(stream.is_complete().then(|| stream.plain().to_vec()), expected);
    }

    #[test]
    fn both_encoders_round_trip_and_the_shortest_path_is_no_longer(plain in compressible()) {
        let (shortest, greedy) = (compress(&plain), compress_greedy(&plain));
        prop_assert!(shortest.len() <= greedy.len());
        prop_assert_eq!(&reference(&shortest, plain.len()).unwrap(), &plain);
        prop_assert_eq!(&reference(&greedy, plain.len()).unwrap(), &plain);
    }

    #[test]
    fn a_splice_gives_the_new_data_whenever_any_parse_fits(
        old in compressible(), edits in vec((any::<prop::sample::Index>(), any::<u8>()), 1..12), slack in 0..40usize,
    ) {
        let mut packed = compress_greedy(&old);
        packed.resize(packed.len() + slack, 0xAA);
        let mut new = old.clone();
        edits.iter().for_each(|(at, byte)| new[at.index(old.len())] = *byte);
        let editable = Editable::new(stream_of(&packed, old.len()), edits.iter().map(|(at, _)| at.index(old.len())));
        match editable.splice(&new, packed.len()) {
            Splice::Done(patches) => prop_assert_eq!(reference(&patched(packed, &patches), new.len()).unwrap(), new),
            Splice::TooLong => prop_assert!(compress(&new).len() > packed.len()),
            Splice::NeedsRest => prop_assert!(false, "the whole stream was at hand"),
        }
    }

    #[test]
    fn a_splice_of_the_start_alone_leaves_the_rest_valid(packed in vec(any::<u8>(), 9000), at in 0..200usize) {
        let mut expected = reference(&packed, 9000).unwrap();
        expected[at] ^= 0x55;
        let editable = Editable::new(stream_of(&packed[..1200], 9000), [at]);
        let known = editable.stream().plain().len();
        match editable.splice(&expected[..known], packed.len()) {
            Splice::Done(patches) => prop_assert_eq!(reference(&patched(packed, &patches), 9000).unwrap(), expected),
            outcome => prop_assert_eq!(outcome, Splice::NeedsRest),
        }
    }
}

#[test]
fn an_edited_literal_changes_one_byte_of_the_stream() {
    let old: Vec<u8> = (1..=200).collect();
    let packed = compress_greedy(&old);
    let mut new = old.clone();
    new[100] = 0xEE;
    let Splice::Done(patches) =
        Editable::new(stream_of(&packed, 200), [100]).splice(&new, packed.len())
    else {
        panic!("a literal always fits")
    };
    let changed = packed.iter().zip(patched(packed.clone(), &patches)).filter(|(a, b)| *a != b);
    assert_eq!(changed.count(), 1);
}

#[test]
fn a_false_size_costs_no_memory() {
    assert_eq!(decompress(&[0xFF, 1, 2, 3], usize::MAX / 2), None);
}
