//! Finds and unpacks the one image in a zip.

use std::cell::Cell;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use anyhow::{Context, Result, anyhow, bail, ensure};
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::sniff::{Container, HEAD_LEN};
use crate::image::Folder;
use crate::image::source::{Bytes, CHUNK, check_unpacked_len};

const MAX_ENTRIES: usize = 1000;
/// What may be read to find and list the entries, which are kept in memory.
const MAX_INDEX_LEN: u64 = 4 << 20;
const OTHER_METHOD: &str =
    "the zip is packed by a method other than Store or Deflate; extract the image";
const DAMAGED: &str = "the zip is damaged or truncated; copy or download it again";

/// The name and the bytes of the image.
pub(super) fn unpack(folder: &dyn Folder, packed: &Bytes) -> Result<(String, Bytes)> {
    let budget = Cell::new(MAX_INDEX_LEN);
    let reader = Budgeted { inner: BufReader::new(packed.reader()), budget: &budget };
    let mut archive = ZipArchive::new(reader).ok().with_context(|| match budget.get() {
        0 => format!(
            "{DAMAGED} (or its index is over the limit of {} MiB; extract the image)",
            MAX_INDEX_LEN >> 20
        ),
        _ => DAMAGED.to_owned(),
    })?;
    budget.set(u64::MAX);
    ensure!(
        archive.len() <= MAX_ENTRIES,
        "the zip has more entries than the limit of {MAX_ENTRIES}; extract the image"
    );
    let (index, name) = choose(&mut archive)?;
    let mut entry = archive.by_index(index).map_err(explain)?;
    let len = entry.size();
    check_unpacked_len(len)?;
    let mut pour = |write: &mut dyn FnMut(&[u8]) -> Result<()>| {
        let mut buffer = vec![0; CHUNK];
        let mut poured = 0;
        // Reading to the very end is what checks the entry's CRC.
        while let count @ 1.. = entry.read(&mut buffer).ok().context(DAMAGED)? {
            poured += count as u64;
            ensure!(poured <= len, DAMAGED);
            write(&buffer[..count])?;
        }
        ensure!(poured == len, DAMAGED);
        Ok(())
    };
    Ok((name, Bytes::spool(folder, &mut pour)?))
}

/// The only entry of the most promising kind.
fn choose(archive: &mut ZipArchive<impl Read + Seek>) -> Result<(usize, String)> {
    let mut ranks: [Vec<(usize, String)>; 3] = Default::default();
    let mut has_zip = false;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index).map_err(explain)?;
        ensure!(
            matches!(entry.compression(), CompressionMethod::Stored | CompressionMethod::Deflated),
            OTHER_METHOD
        );
        let mut head = Vec::new();
        entry.by_ref().take(HEAD_LEN as u64).read_to_end(&mut head).ok().context(DAMAGED)?;
        let rank = match Container::sniff(&head, entry.size()) {
            _ if head.is_empty() => continue,
            Container::Disc | Container::Rom | Container::Chd | Container::Ecm => 0,
            Container::MaybeRom => 1,
            // Chosen only so that it can be explained.
            Container::Refused(_) => 2,
            kind => {
                has_zip |= kind == Container::Zip;
                continue;
            }
        };
        ranks[rank].push((index, String::from_utf8_lossy(entry.name_raw()).into_owned()));
    }
    ranks[2].truncate(1);
    match ranks.iter().find(|entries| !entries.is_empty()).map(Vec::as_slice) {
        Some([only]) => Ok(only.clone()),
        Some(several) => {
            let names: Vec<_> =
                several.iter().take(5).map(|(_, name)| format!("{name:?}")).collect();
            bail!(
                "the zip holds {} images, among them {}; extract the one you mean",
                several.len(),
                names.join(", ")
            )
        }
        None if has_zip => {
            bail!("the zip holds another zip, which is past the limit of nesting; extract it")
        }
        None => {
            bail!("the zip holds no disc image or NES ROM; check that it is the file you meant")
        }
    }
}

fn explain(error: ZipError) -> anyhow::Error {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => {
            anyhow!("the zip has a password; extract the image")
        }
        ZipError::UnsupportedArchive(_) => anyhow!(OTHER_METHOD),
        _ => anyhow!(DAMAGED),
    }
}

/// A reader that fails once its budget of bytes is spent.
struct Budgeted<'a, R> {
    inner: R,
    budget: &'a Cell<u64>,
}

impl<R: Read> Read for Budgeted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.budget.get() == 0 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let count = self.inner.read(buffer)?;
        self.budget.update(|budget| budget.saturating_sub(count as u64));
        Ok(count)
    }
}

impl<R: Seek> Seek for Budgeted<'_, R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.inner.seek(to)
    }
}
