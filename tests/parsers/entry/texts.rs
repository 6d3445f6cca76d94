//! What people write and pass around.

use anyhow::{Context, Result};
use crc_fast::CrcAlgorithm;
use data_encoding::{Encoding, Specification};
use rgpatch::Rules;
use rgpatch::pipeline::batch::Seeds;
use rgpatch::rules::{GameId, Pack, share_code};
use rgpatch::script;

use super::{Parser, rules, sample};

const FULL_RULES: &str = "seed = 'two words'; preset = 'hard'; parts = ['shops', 'chests']; loot = 'any'; \
    enemizer = true; intensity = '150%'; ironman = true; [tweaks]; exp = 1.5; no-escape = 'on'; \
    [modifiers]; global-xp = 2";

pub const TEXTS: &[Parser] = &[
    Parser {
        name: "share-code",
        run: |code| share_code::decode(str::from_utf8(code)?).map(drop),
        seeds: || vec![share_code::encode(GameId::Ff1, &rules(FULL_RULES)).into()],
    },
    Parser { name: "share-code-records", run: code_records, seeds: code_record_seeds },
    Parser {
        name: "rules",
        run: |text| sample(GameId::Ff1).job(toml::from_slice(text)?).map(drop),
        seeds: || vec![FULL_RULES.replace(';', "\n").into()],
    },
    Parser {
        name: "seeds",
        run: |text| {
            let text = str::from_utf8(text)?;
            text.parse().or_else(|_| Seeds::from_lines(text)).map(drop)
        },
        seeds: || vec!["1..1000".into(), "# week 1\r\nCON\n../a\nA\na\n0x10\n".into()],
    },
    Parser { name: "rows", run: rows, seeds: row_seeds },
    Parser {
        name: "pack-modifier",
        run: |text| pack("modifiers/x.toml", text, "[modifiers]; x = true"),
        seeds: || {
            let renamed =
                |text: &str, id| text.replace(&format!("id = \"{id}\""), "id = \"x\"").into();
            vec![renamed(
                include_str!("../../../examples/pack/modifiers/head-start.toml"),
                "head-start",
            )]
        },
    },
    Parser {
        name: "pack-preset",
        run: |text| pack("presets/gauntlet.toml", text, "preset = 'gauntlet'"),
        seeds: || vec![include_bytes!("../../../examples/pack/presets/gauntlet.toml").into()],
    },
    Parser {
        name: "pack-boss",
        run: |text| pack("bosses/x.toml", text, "mode = 'boss-rush'"),
        seeds: || vec![include_bytes!("../../../examples/pack/bosses/phantom.toml").into()],
    },
];

fn crockford() -> Encoding {
    Specification { symbols: "0123456789ABCDEFGHJKMNPQRSTVWXYZ".into(), ..Specification::new() }
        .encoding()
        .unwrap()
}

fn code_records(records: &[u8]) -> Result<()> {
    let checksum = crc_fast::checksum(CrcAlgorithm::Crc32Bzip2, records) as u32;
    let code = crockford().encode(&[records, &checksum.to_be_bytes()].concat());
    let shared = share_code::decode(&format!("RG1-{code}"))?;
    let rules = shared.for_generating()?;
    let again = share_code::decode(&share_code::encode(shared.game, &rules)).unwrap();
    assert_eq!(again.rules, rules);
    Ok(())
}

fn code_record_seeds() -> Vec<Vec<u8>> {
    let code = share_code::encode(GameId::Ff1, &rules(FULL_RULES));
    let bytes = crockford().decode(code["RG1".len()..].replace('-', "").as_bytes()).unwrap();
    vec![bytes[..bytes.len() - 4].to_vec()]
}

/// A pack's mode, for the game that the first byte picks.
fn rows(input: &[u8]) -> Result<()> {
    let (game, text) = input.split_first().context("no game")?;
    let game = [GameId::Ff1, GameId::Legaia][usize::from(game & 1)];
    let files = [("modes/x.toml".into(), str::from_utf8(text)?.into())].into();
    let asked = Rules { packs: vec![Pack { name: "pack".into(), files }], ..rules("mode = 'x'") };
    let resolved = asked.resolve(&sample(game).features())?;
    let program = script::program(&resolved.rules, &resolved.settings)?;
    program.rows().for_each(|row| drop(row.to_string()));
    Ok(())
}

fn row_seeds() -> Vec<Vec<u8>> {
    let modes = [
        include_str!("../../../patches/modes/ff1/boss-rush.toml"),
        include_str!("../../../patches/modes/legaia/boss-rush.toml"),
    ];
    let renamed = |(game, text): (u8, &str)| {
        [&[game], text.replace("id = \"boss-rush\"", "id = \"x\"").as_bytes()].concat()
    };
    (0..).zip(modes).map(renamed).collect()
}

fn pack(path: &str, text: &[u8], asking: &str) -> Result<()> {
    let pack =
        Pack { name: "pack".into(), files: [(path.into(), str::from_utf8(text)?.into())].into() };
    sample(GameId::Ff1).job(Rules { packs: vec![pack], ..rules(asking) })?.run().map(drop)
}
