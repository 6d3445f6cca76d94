//! Save files that an emulator has compressed.

use std::io::Read;

use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use rgpatch::rules::GameId;

use crate::support::Folder;

fn all_of(mut reader: impl Read) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).unwrap();
    bytes
}

fn gzip(plain: &[u8]) -> Vec<u8> {
    all_of(GzEncoder::new(plain, Compression::fast()))
}

fn rzip(plain: &[u8], chunk_len: u32) -> Vec<u8> {
    let total = (plain.len() as u64).to_le_bytes();
    let mut file = [&b"#RZIPv\x01#"[..], &chunk_len.to_le_bytes(), &total].concat();
    for chunk in plain.chunks(chunk_len as usize) {
        let packed = all_of(ZlibEncoder::new(chunk, Compression::fast()));
        file.extend([&(packed.len() as u32).to_le_bytes()[..], &packed].concat());
    }
    file
}

/// A battery file or a memory card that holds the save of a stored New Game+ run.
fn save_file(game: GameId) -> Vec<u8> {
    let path = format!("{}/tests/released/0.2.1/{game}", env!("CARGO_MANIFEST_DIR"));
    let spoiler = std::fs::read(path + "/new-game-plus.json").unwrap();
    let spoiler: serde_json::Value = serde_json::from_slice(&spoiler).unwrap();
    let save = spoiler["rules"]["new-game-plus"]["save"].as_str().unwrap();
    let (mut file, save_at) = match game {
        GameId::Ff1 => (vec![0; 8 << 10], 0x400),
        GameId::Legaia => {
            let mut card = vec![0; 128 << 10];
            card[..2].copy_from_slice(b"MC");
            card[128] = 0x51;
            card[138..][..18].copy_from_slice(b"BASCUS-94254PRO-00");
            (card, 8 << 10)
        }
    };
    let save = data_encoding::BASE64.decode(save.as_bytes()).unwrap();
    file[save_at..][..save.len()].copy_from_slice(&save);
    file
}

#[test]
fn a_compressed_save_gives_the_same_game() {
    for &game in GameId::ALL {
        let folder = Folder::with_sample(game);
        let outcome = |file: &[u8]| {
            folder.write("save", file);
            let run = folder.json("--json --dry-run --new-game-plus save in out.bps");
            (run["result"].as_str().unwrap().to_owned(), folder.ok("inspect save"))
        };
        let plain = save_file(game);
        let expected = outcome(&plain);
        for packed in [rzip(&plain, 128 << 10), rzip(&plain, 3000), gzip(&plain)] {
            assert_eq!(outcome(&packed), expected, "{game}");
        }
    }
}

#[test]
fn a_compressed_file_without_a_good_save_is_refused_for_what_it_holds() {
    let folder = Folder::with_sample(GameId::Ff1);
    let save = save_file(GameId::Ff1);
    let whole = rzip(&save, 3000);
    let with = |at: usize, byte: u8| [&whole[..at], &[byte], &whole[at + 1..]].concat();
    let cases = [
        (rzip(&[0; 8 << 10], 128 << 10), "blank"),
        (rzip(&[0; 9999], 128 << 10), "not a save state"),
        (rzip(&[0; 2 << 20], 128 << 10), "not a save state"),
        (gzip(&[0; 2 << 20]), "not a save state"),
        (whole[..whole.len() - 1].to_vec(), "truncated"),
        (with(whole.len() - 1, !whole[whole.len() - 1]), "damaged"),
        (gzip(&save)[..50].to_vec(), "truncated"),
        (with(6, 2), "turn off SaveRAM Compression"),
    ];
    for (file, cause) in cases {
        folder.write("save", file);
        let message = folder.refused("--new-game-plus save in out.nes");
        assert!(message.contains(cause), "{cause}: {message}");
    }
}
