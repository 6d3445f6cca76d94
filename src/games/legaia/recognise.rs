//! Tells Legend of Legaia (USA) from every other disc, and finds a run block on it.

use anyhow::{Context, Result, bail, ensure};

use super::layout::LAYOUT;
use crate::games::Likeness;
use crate::image::{Disc, Image, Medium};
use crate::output::Edits;
use crate::plan::{MAX_RUN_BLOCK_BYTES, RUN_BLOCK_MAGIC};

const BOOT_CONFIG: &str = "SYSTEM.CNF";
const SUPPORTED: &str = "the only disc that rgpatch supports is Legend of Legaia (USA, SCUS-94254)";

pub fn disc(image: &Image) -> Result<&Disc> {
    match image.medium() {
        Medium::Disc(disc) => Ok(disc),
        Medium::Cartridge(_) => bail!("this is a cartridge, not a Legend of Legaia disc"),
    }
}

pub fn likeness(image: &Image) -> Likeness {
    match disc(image).map(require_usa) {
        Ok(Ok(())) => Likeness::Content,
        Ok(Err(_)) => Likeness::Medium,
        Err(_) => Likeness::Nothing,
    }
}

/// Judges by the boot file, because the European executables claim to be North American.
pub fn require_usa(disc: &Disc) -> Result<()> {
    let boot = boot_file(disc)?.with_context(|| {
        format!(
            "this is not a PlayStation game disc: no {BOOT_CONFIG} names a boot file; {SUPPORTED}"
        )
    })?;
    if let Some(release) = LAYOUT.other_releases.get(&boot) {
        bail!(
            "this is {release} of Legend of Legaia ({boot}), whose tables lie elsewhere; use a dump of the USA retail disc (SCUS-94254)"
        );
    }
    ensure!(
        boot == LAYOUT.files.executable,
        "this is another PlayStation game (it boots {}); {SUPPORTED}",
        boot.escape_debug()
    );
    Ok(())
}

/// The last part of the path in a line such as `BOOT = cdrom:\SCUS_942.54;1`.
fn boot_file(disc: &Disc) -> Result<Option<String>> {
    let Ok(file) = disc.file(BOOT_CONFIG) else { return Ok(None) };
    let bytes = disc.read(&file, 0, file.size().min(2048) as usize)?;
    let config = String::from_utf8_lossy(&bytes).to_ascii_uppercase();
    let path =
        config.lines().find_map(|line| line.trim_start().strip_prefix("BOOT")?.split_once('='));
    let name = path.and_then(|(_, path)| path.split(';').next()?.rsplit(['\\', '/', ':']).next());
    Ok(name.map(|name| name.trim().to_owned()))
}

/// The seal takes the first bytes of the filler file, and the run block follows.
const RUN_BLOCK_OFFSET: u64 = Edits::SEAL_LEN as u64;

pub fn run_block(image: &Image) -> Result<Option<Vec<u8>>> {
    let disc = disc(image)?;
    let Ok(file) = disc.file(&LAYOUT.files.filler) else { return Ok(None) };
    if file.size() < RUN_BLOCK_OFFSET + MAX_RUN_BLOCK_BYTES as u64 {
        return Ok(None);
    }
    let bytes = disc.read(&file, RUN_BLOCK_OFFSET, MAX_RUN_BLOCK_BYTES)?;
    Ok(bytes.starts_with(RUN_BLOCK_MAGIC).then_some(bytes))
}

pub fn write_run_block(disc: &Disc, block: &[u8], edits: &mut Edits) -> Result<()> {
    let file = disc.file(&LAYOUT.files.filler)?;
    ensure!(
        block.len() <= MAX_RUN_BLOCK_BYTES
            && RUN_BLOCK_OFFSET + MAX_RUN_BLOCK_BYTES as u64 <= file.size(),
        "{} has no room for the run block; use a full dump of the disc",
        file.path()
    );
    edits.seal_at(file.address(0))?;
    edits.write(file.address(RUN_BLOCK_OFFSET), block, "the run block")
}
