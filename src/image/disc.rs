//! A raw Mode 2 disc and the files on it.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

use super::iso9660::{self, DiscFile, Volume};
use super::sector::{self, DATA_LEN, RAW_LEN, Raw};
use super::source::Bytes;

/// A disc with an ISO 9660 file system. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Disc {
    bytes: Bytes,
    volume: Arc<Volume>,
}

impl Disc {
    pub(super) fn open(bytes: Bytes) -> Result<Self> {
        const CURE: &str = "copy, download or dump the disc again";
        let len = bytes.len();
        ensure!(
            len.is_multiple_of(RAW_LEN as u64) && len > sector::offset(iso9660::DESCRIPTOR_LBA),
            "the disc image is truncated: its {len} bytes do not make a whole disc of {RAW_LEN}-byte sectors; {CURE}"
        );
        let bytes = without_pregap(bytes)?;
        let mode = bytes.read(sector::offset(iso9660::DESCRIPTOR_LBA), RAW_LEN)?[sector::MODE];
        ensure!(
            mode == 2,
            "this is a Mode {mode} CD, not a PlayStation disc (Mode 2); give an image of the game's disc"
        );
        let mut disc = Self { bytes, volume: Arc::default() };
        disc.volume = Arc::new(Volume::read(&|address, len| disc.read_data(address, len))?);
        let sectors = disc.sectors();
        if sectors < disc.volume.sectors
            && let Some(file) = disc.files().iter().find(|file| file.end_lba() > sectors.into())
        {
            bail!(
                "the disc image is truncated: it has {sectors} of {} sectors, and {} runs past its end; {CURE}",
                disc.volume.sectors,
                file.path()
            );
        }
        Ok(disc)
    }

    /// The same file system over other bytes.
    pub(super) fn with_bytes(&self, bytes: Bytes) -> Self {
        Self { bytes, volume: self.volume.clone() }
    }

    pub(super) fn bytes(&self) -> &Bytes {
        &self.bytes
    }

    /// The number of sectors in the image.
    pub fn sectors(&self) -> u32 {
        (self.bytes.len() / RAW_LEN as u64) as u32
    }

    /// Every file, in the order of their places on the disc.
    pub fn files(&self) -> &[DiscFile] {
        &self.volume.files
    }

    /// Finds a file by its path, such as `XA/XA1.XA`, in any letter case and without `;1`.
    pub fn file(&self, path: &str) -> Result<DiscFile> {
        let found = self.files().iter().find(|file| file.path().eq_ignore_ascii_case(path));
        found.cloned().with_context(|| format!("the disc has no file {path}"))
    }

    /// Reads part of a file, checking each sector's EDC.
    pub fn read(&self, file: &DiscFile, offset: u64, len: usize) -> Result<Vec<u8>> {
        ensure!(
            offset.checked_add(len as u64).is_some_and(|end| end <= file.size()),
            "{} has {} bytes, too few to read {len} at offset {offset}",
            file.path(),
            file.size()
        );
        self.read_data(file.address(offset), len)
    }

    /// Reads a whole file. For small ones: the caller bounds [`DiscFile::size`].
    pub fn read_all(&self, file: &DiscFile) -> Result<Vec<u8>> {
        self.read(file, 0, file.size() as usize)
    }

    /// Reads user data at an address in edit space.
    fn read_data(&self, address: u64, len: usize) -> Result<Vec<u8>> {
        let mut skip = (address % DATA_LEN as u64) as usize;
        let first = address / DATA_LEN as u64;
        let end = (address + len as u64).div_ceil(DATA_LEN as u64);
        ensure!(
            end <= self.sectors().into(),
            "the disc image is truncated: sector {} is needed and it has {}; copy, download or dump the disc again",
            end.saturating_sub(1),
            self.sectors()
        );
        let mut data = Vec::with_capacity(len);
        self.visit(first as u32, end as u32, |lba, raw| {
            self.check_data_sector(lba, raw)?;
            let part = &raw[sector::FORM1_DATA][std::mem::take(&mut skip)..];
            data.extend_from_slice(&part[..part.len().min(len - data.len())]);
            Ok(())
        })?;
        Ok(data)
    }

    /// Hands each raw sector of `first..end` to `each`.
    pub(crate) fn visit(
        &self,
        first: u32,
        end: u32,
        mut each: impl FnMut(u32, &Raw) -> Result<()>,
    ) -> Result<()> {
        self.bytes.stream(sector::offset(first)..sector::offset(end), |at, chunk| {
            let lbas = (at / RAW_LEN as u64) as u32..;
            lbas.zip(chunk.as_chunks().0).try_for_each(|(lba, raw)| each(lba, raw))
        })
    }

    /// Refuses a sector that is not sound Form 1 data.
    pub(crate) fn check_data_sector(&self, lba: u32, raw: &Raw) -> Result<()> {
        let fault = if !raw.starts_with(&sector::SYNC) || raw[sector::MODE] != 2 {
            "has no Mode 2 header"
        } else if sector::is_form2(raw) {
            "holds audio or video where data should be"
        } else if !sector::edc_is_right(raw) {
            "fails its checksum (EDC)"
        } else {
            return Ok(());
        };
        bail!(
            "bad dump: sector {lba}, in {}, {fault}; dump the disc again, or start from a copy that no other tool has changed",
            self.place_of(lba)
        )
    }

    /// Names what a sector belongs to, for messages.
    pub fn place_of(&self, lba: u32) -> &str {
        let holder =
            self.files().iter().find(|file| file.lba() <= lba && u64::from(lba) < file.end_lba());
        holder.map_or("the file system", |file| file.path())
    }

    /// Reads the whole disc and lists the sectors whose header, EDC or ECC is wrong.
    pub fn damaged_sectors(&self) -> Result<Vec<u32>> {
        let check_span = |span: Range<u64>| {
            let lba_at = |offset| (offset / RAW_LEN as u64) as u32;
            let mut damaged = Vec::new();
            self.visit(lba_at(span.start), lba_at(span.end), |lba, raw| {
                damaged.extend((!sector::is_sound(lba, raw)).then_some(lba));
                Ok(())
            })?;
            Ok(damaged)
        };
        Ok(self.bytes.spans().map(check_span).collect::<Result<Vec<_>>>()?.concat())
    }
}

/// Drops the sectors that some dumps keep before the track's first. The file system counts from
/// that one, and a cue sheet's indexes are often wrong, so the volume descriptor shows where it is.
fn without_pregap(bytes: Bytes) -> Result<Bytes> {
    /// Ten seconds. The usual pregap has two.
    const MAX_SECTORS: u32 = 750;
    for pregap in 0..=MAX_SECTORS {
        let at = sector::offset(pregap + iso9660::DESCRIPTOR_LBA);
        if bytes.has(at + sector::FORM1_DATA.start as u64, b"\x01CD001")? {
            return Ok(bytes.skip(sector::offset(pregap)));
        }
    }
    Ok(bytes)
}
