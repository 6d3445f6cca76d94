//! Past a stated limit, a file is refused before any work.

use std::fs::File;

use rgpatch::image::{Content, DiscBuilder};
use rgpatch::rules::GameId;

use crate::fixtures::{PRG_LEN, disc_bytes};
use crate::packing::{cue, ecm_record, zip};
use crate::refusals::check;
use crate::support::Folder;

#[test]
fn file_sizes() {
    let folder = Folder::with_sample(GameId::Ff1);
    let cases = [
        (disc_bytes(1, 1), 1024, "big out.bin"),
        (b"NES\x1A".to_vec(), 8, "big out.bin"),
        (cue("in").into(), 1, "big out.bin"),
        (b"BPS1".to_vec(), 256, "apply big in out.bin"),
    ];
    for (start, mebibytes, line) in cases {
        folder.write("big", start);
        File::options()
            .write(true)
            .open(folder.path("big"))
            .unwrap()
            .set_len((mebibytes << 20) + 1)
            .unwrap();
        let message = folder.refused(line);
        assert!(message.contains(&format!("limit of {mebibytes} MiB")), "{message}");
    }
}

#[test]
fn unpacked_sizes_nesting_and_counts() {
    let mut bomb = zip(&[("game", &vec![0; PRG_LEN])]);
    let index = bomb.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    let mut disc_bomb = zip(&[("game", &disc_bytes(1, 1))]);
    let disc_index = disc_bomb.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    disc_bomb[disc_index + 24..][..4].copy_from_slice(&(2u32 << 30).to_le_bytes());
    bomb[index + 24..][..4].copy_from_slice(&(PRG_LEN as u32 / 2).to_le_bytes());
    let names: Vec<_> = (0..1001).map(|number| number.to_string()).collect();
    let crowd: Vec<_> = names.iter().map(|name| (name.as_str(), &b""[..])).collect();
    let deep = DiscBuilder::new("DEEP").file("1/2/3/4/5/6/7/8/FILE", Content::bytes([1])).build();
    check([
        (disc_bomb, "limit of 1024 MiB", "check that"),
        (bomb, "damaged", "again"),
        ([&b"ECM\0"[..], &ecm_record(2, 1 << 30)].concat(), "truncated", "again"),
        (zip(&crowd), "limit of 1000", "extract"),
        (zip(&[("inner.zip", &zip(&[("game.bin", &disc_bytes(1, 1))]))]), "another zip", "extract"),
        (deep.unwrap(), "limit of 8", "directories"),
    ]);
}

#[test]
fn a_small_patch_cannot_ask_for_a_huge_result() {
    let folder = Folder::with_sample(GameId::Legaia);
    // One window: a run of 2^31 zeros.
    folder.write(
        "bomb",
        b"\xD6\xC3\xC4\0\0\0\x10\x88\x80\x80\x80\0\0\x01\x06\0\0\0\x88\x80\x80\x80\0",
    );
    assert!(folder.refused("apply bomb in out.bin").contains("limit of 1024 MiB"));
}
