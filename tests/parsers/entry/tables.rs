//! The games' binary structures, each on its own.

use anyhow::{Context, Result};
use rgpatch::games::legaia::archive::{Archive, BlockNames};
use rgpatch::games::legaia::encounters::Encounters;
use rgpatch::games::legaia::man::{Man, ManBuilder};
use rgpatch::games::legaia::{lzs, script};
use rgpatch::games::{BACK_ENDS, back_end};
use rgpatch::image::Medium;
use rgpatch::pipeline::RunBlock;
use rgpatch::rules::GameId;

use super::{Parser, games, rules, sample};

pub const TABLES: &[Parser] = &[
    Parser {
        name: "archive-table",
        run: |table| Archive::parse_table(table, 1 << 27).map(drop),
        seeds: || vec![start_of("PROT.DAT", 6 << 10)],
    },
    Parser {
        name: "archive-names",
        run: |text| {
            BlockNames::parse(&String::from_utf8_lossy(text))
                .number("town01")
                .context("no town")
                .map(drop)
        },
        seeds: || vec![b"#define town01 3\r\n#define town0b 12\r\n".to_vec()],
    },
    Parser {
        name: "lzs-stream",
        run: |input| {
            let (size, packed) = input.split_first_chunk().context("no size")?;
            let size = u32::from_le_bytes(*size) as usize;
            assert_eq!(lzs::decompress(packed, size).context("cut short")?.len(), size);
            Ok(())
        },
        seeds: || {
            vec![[&(scene().len() as u32).to_le_bytes()[..], &lzs::compress(&scene())].concat()]
        },
    },
    Parser {
        name: "lzs-round-trip",
        run: |plain| {
            assert_eq!(lzs::decompress(&lzs::compress(plain), plain.len()).as_deref(), Some(plain));
            Ok(())
        },
        seeds: || vec![scene()],
    },
    Parser { name: "scene", run: read_scene, seeds: || vec![scene()] },
    Parser {
        name: "script",
        run: |code| {
            walk(code, 0..code.len());
            Ok(())
        },
        seeds: || {
            (0..=u8::MAX)
                .step_by(16)
                .map(|first| (first..=first + 15).flat_map(|op| [op, 0, 1, 2]).collect())
                .collect()
        },
    },
    Parser {
        name: "save-file",
        run: |file| BACK_ENDS.iter().try_for_each(|back_end| (back_end.saves)(file).map(drop)),
        seeds: || {
            vec![memory_card(), [&[0; 0x400], &games::ff1_save(&[])[..], &[0; 0x1800]].concat()]
        },
    },
    Parser {
        name: "run-block",
        run: |block| RunBlock::from_bytes(block).map(|block| drop(block.summary_line())),
        seeds: run_blocks,
    },
];

fn start_of(name: &str, len: usize) -> Vec<u8> {
    let Medium::Disc(disc) = sample(GameId::Legaia).image().medium() else { unreachable!() };
    disc.read(&disc.file(name).unwrap(), 0, len).unwrap()
}

fn scene() -> Vec<u8> {
    let mut builder = ManBuilder::default();
    for records in &mut builder.records {
        records.push([[0; 12], [0x39; 12], *b"\x1FHello\0\x3E\xFF\x01\x21\x21"].concat());
    }
    builder.sections[0] = vec![8, 4, 12, 1, 0, 0, 0, 1, 5, 0, 0, 0, 0, 0];
    builder.build().unwrap()
}

fn read_scene(bytes: &[u8]) -> Result<()> {
    let man = Man::parse(bytes)?;
    for record in &man.records {
        walk(bytes, record.script.clone());
    }
    Encounters::parse(&bytes[man.sections[0].clone()])?.to_bytes().map(drop)
}

fn walk(bytes: &[u8], range: std::ops::Range<usize>) {
    for instruction in script::walk(bytes, range) {
        assert!(instruction.end() <= bytes.len());
        let _ = (instruction.is_menu(), instruction.battle_row(), instruction.wanted_item());
        let _ = script::ShopRecord::parse(&bytes[instruction.operands_at()..]);
    }
}

/// A card that ends after its first file.
fn memory_card() -> Vec<u8> {
    let mut card = vec![0; 8 << 10];
    card[..2].copy_from_slice(b"MC");
    card[127] = b'M' ^ b'C';
    card[128..][..28].copy_from_slice(b"\x51\0\0\0\0\x20\0\0\xFF\xFFBASCUS-94254PRO-00");
    [card, games::legaia_save(&[]).unwrap()].concat()
}

fn run_blocks() -> Vec<Vec<u8>> {
    let patcher = sample(GameId::Ff1);
    let run = patcher.job(rules("seed = 1; preset = 'hard'")).unwrap().run().unwrap();
    let block = (back_end(GameId::Ff1).unwrap().run_block)(&patcher.image().patched(&run.changes));
    vec![block.unwrap().unwrap().into_iter().take(2048).collect()]
}
