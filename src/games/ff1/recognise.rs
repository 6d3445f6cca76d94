//! Tells Final Fantasy from what resembles it, and checks an image part by part.

use anyhow::{Result, bail, ensure};
use sha2::{Digest, Sha256};

use super::code::{self, check_objects};
use super::rom::{ROM_LEN, Rom};
use super::{at, free_space};
use crate::games::link::objects_of;
use crate::games::{Likeness, SelfCheck, Verdict};
use crate::model::{EnemyId, Stat, World};
use crate::plan::RUN_BLOCK_MAGIC;

const RETAIL_SHA256: &str = "fa456d852372173ea31b192459ba1a2026f779df67793327ba6e132476c1d034";
/// Every run asks, and this takes a tenth of the time of the SHA-256, which `inspect` shows.
const RETAIL_CRC64: u64 = 0xEBF0_2D8A_6F93_CAB2;
/// Both revisions of the Famicom release.
const JAPANESE_CRC32: [u32; 2] = [0x466E_FDC2, 0xF71E_7EDD];
/// The Final Fantasy Randomizer writes its seed and flags after this.
const FFR_MARK: &[u8] = b"FFRInfo";
const TITLE: &[u8] = b"FINAL FANTASY";
/// The object whose guards say where the tables are.
const TABLES: &str = "ff1/tables";

const CURE: &str = "use a clean dump of Final Fantasy (USA)";

/// A patched ROM, a hack and another release all keep the title or the code that finds the tables.
pub fn likeness(rom: Rom) -> Likeness {
    let is_ours = rom.bytes(at::TITLE, TITLE.len()) == TITLE
        || check_objects(rom, &[TABLES]).is_ok()
        || run_block(rom).is_some();
    if is_ours { Likeness::Content } else { Likeness::Medium }
}

/// From the start of a patched ROM's run block to the end of its bank.
pub fn run_block(rom: Rom<'_>) -> Option<&[u8]> {
    let range = rom.bytes(free_space::MAIN.0, free_space::MAIN.1.into());
    let start = memchr::memmem::find(range, RUN_BLOCK_MAGIC)?;
    Some(&range[start..])
}

/// Passes an unpatched Final Fantasy (USA), or a hack that keeps its tables.
pub fn recognise(rom: Rom) -> Result<()> {
    let len = rom.0.len();
    ensure!(
        run_block(rom).is_none(),
        "this ROM is already patched by rgpatch; start from the original ROM"
    );
    ensure!(
        !JAPANESE_CRC32.contains(&crc_fast::crc32_iso_hdlc(rom.0)),
        "this is the Japanese release of Final Fantasy, whose tables lie elsewhere; {CURE}"
    );
    let mismatch = check_objects(rom, &[TABLES]).err();
    if len == ROM_LEN && mismatch.is_none() {
        return Ok(());
    }
    let holds = |mark: &[u8]| memchr::memmem::find(rom.0, mark).is_some();
    ensure!(!holds(FFR_MARK), "this ROM was made by the Final Fantasy Randomizer (FFR); {CURE}");
    match mismatch {
        _ if len > ROM_LEN && holds(TITLE) => {
            bail!(
                "this is an enlarged Final Fantasy ROM ({} KiB), from another randomizer or a hack, or an overdump; {CURE}",
                len >> 10
            )
        }
        Some(mismatch) if rom.bytes(at::TITLE, TITLE.len()) == TITLE => {
            bail!(
                "this is another release or a hack of Final Fantasy, with its tables elsewhere ({}); {CURE}",
                mismatch.detail
            )
        }
        _ if len < ROM_LEN => bail!(
            "this NES ROM has {} KiB of program and Final Fantasy has 256, so it is truncated or another game; {CURE}",
            len >> 10
        ),
        _ => bail!("this NES ROM is another game than Final Fantasy; {CURE}"),
    }
}

pub fn is_retail(rom: Rom) -> bool {
    crc_fast::checksum(crc_fast::CrcAlgorithm::Crc64Xz, rom.0) == RETAIL_CRC64
}

fn sha256(rom: Rom) -> String {
    data_encoding::HEXLOWER.encode(&Sha256::digest(rom.0))
}

pub fn self_checks(rom: Rom, world: &World) -> Vec<SelfCheck> {
    let compare = |name: &str, found: String, retail: &str| {
        let (outcome, detail) = match found == retail {
            true => (Verdict::Passed, found),
            false => (Verdict::Differs, format!("{found}; retail has {retail}")),
        };
        SelfCheck { name: name.to_owned(), outcome, detail }
    };
    let hp = |id| world.enemies[EnemyId(id)].stats[Stat::Hp].to_string();
    let mut checks = vec![
        compare("program SHA-256", sha256(rom), RETAIL_SHA256),
        compare("HP of the first enemy", hp(0), "8"),
        compare("HP of the last enemy", hp(0x7F), "2000"),
        compare("chests on the maps", world.chests.len().to_string(), "241"),
        compare("shops on the maps", world.shops.len().to_string(), "39"),
        compare("areas with battles", world.areas.len().to_string(), "101"),
        compare(
            "free bytes after the maps",
            code::main_free_range(rom).1.to_string(),
            &free_space::MAIN.1.to_string(),
        ),
    ];
    checks.extend(objects_of("ff1").filter(|object| object.all_guards().next().is_some()).map(
        |object| {
            let (outcome, detail) = match check_objects(rom, &[object.name]) {
                Ok(()) => (Verdict::Passed, "original bytes found".to_owned()),
                Err(mismatch) => (Verdict::Failed, mismatch.detail),
            };
            SelfCheck { name: format!("code for {}", object.name), outcome, detail }
        },
    ));
    checks
}
