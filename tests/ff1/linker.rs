//! The linker and its allocator, on generated data.

use rgpatch::games::link::{Blob, FreeRange, Kind, Linked, Linker, NoRoom};

fn region(space: &'static str, address: u32, len: u32) -> FreeRange {
    FreeRange { space, address, len, general: true, resident: false }
}

fn link(blobs: impl IntoIterator<Item = Blob>, regions: &[FreeRange]) -> anyhow::Result<Linked> {
    let mut linker = Linker::new();
    linker.define("value", 0x8001_9ABC_u32);
    linker.define("large", 256);
    blobs.into_iter().for_each(|blob| linker.data(blob));
    linker.link(regions)
}

fn filler(name: &str, len: usize) -> Blob {
    Blob::new(name).bytes(vec![0; len])
}

#[test]
fn each_kind_of_field_holds_its_part_of_the_value() {
    for (kind, bytes) in [
        (Kind::Lo, &[0xBC][..]),
        (Kind::Hi, &[0x9A]),
        (Kind::Bank, &[0x01]),
        (Kind::Lo16, &[0xBC, 0x9A]),
        (Kind::Hi16, &[0x02, 0x80]),
        (Kind::Jump26, &[0xAF, 0x66, 0x00, 0x00]),
        (Kind::Word32, &[0xBC, 0x9A, 0x01, 0x80]),
    ] {
        let linked = link([Blob::new("a").field(kind, "value")], &[region("x", 0, 4)]).unwrap();
        assert_eq!(linked.writes[0].bytes, bytes, "{kind:?}");
    }
}

#[test]
fn a_value_that_does_not_fit_and_a_missing_or_doubled_symbol_are_errors() {
    for (blobs, cause) in [
        (vec![Blob::new("a").field(Kind::Byte, "large")], "256 does not fit"),
        (vec![Blob::new("a").word("nothing")], "needs the symbol `nothing`"),
        (vec![filler("a", 1), filler("a", 1)], "defined twice"),
    ] {
        let error = format!("{:#}", link(blobs, &[region("x", 0, 9)]).unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn neighbours_share_a_bank_and_far_references_need_not() {
    let banks = [region("01", 0x01_8000, 20), region("02", 0x02_8000, 40)];
    let banks_of = |caller: Blob| {
        let linked = link([caller, filler("callee", 20)], &banks).unwrap();
        ["caller", "callee"].map(|name| linked.symbol(name).unwrap() >> 16)
    };
    assert_eq!(banks_of(Blob::new("caller").word("callee")), [2, 2]);
    assert_eq!(banks_of(Blob::new("caller").word("callee").bank("callee")), [2, 1]);

    let apart =
        [Blob::new("caller").word("callee").in_space("01"), filler("callee", 1).in_space("02")];
    assert!(link(apart, &banks).unwrap_err().to_string().contains("without a far call"));
}

#[test]
fn scraps_are_filled_to_the_last_byte_and_no_further() {
    let scraps = [region("x", 100, 9), region("x", 200, 5), region("x", 301, 7)];
    let blobs = || [filler("a", 4).aligned(4), filler("b", 5), filler("c", 9)];
    let linked = link(blobs(), &scraps).unwrap();
    assert_eq!(["a", "b", "c"].map(|name| linked.symbol(name).unwrap()), [304, 200, 100]);
    assert!(link(blobs().into_iter().chain([filler("d", 1)]), &scraps).unwrap_err().is::<NoRoom>());
}
