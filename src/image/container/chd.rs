//! CHD: a CD in separately compressed hunks, so only the hunks that a run reads are unpacked.

use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use chd::Chd;
use chd::header::{Header, Version};
use chd::map::{CompressionTypeV5, MapEntry};
use chd::metadata::{KnownMetadata, MetadataTag};
use crc_fast::CrcAlgorithm;

use crate::image::sector::RAW_LEN;
use crate::image::source::{Bytes, BytesReader, Source, check_unpacked_len};

/// A sector and its subchannel data.
const FRAME_LEN: usize = RAW_LEN + 96;
/// `chdman`'s own limit.
const MAX_HUNK_LEN: u32 = 1 << 20;
const MAX_METADATA_ENTRIES: usize = 1000;
/// Each decoder has its own copy of the hunk map, so memory must not follow the number of cores.
const MAX_DECODERS: usize = 8;
const DAMAGED: &str =
    "the CHD is damaged or truncated; check it with `chdman verify`, and copy or make it again";

pub(super) fn open(packed: Bytes) -> Result<Bytes> {
    check_header(&Header::try_read_header(&mut packed.reader()).ok().context(DAMAGED)?)?;
    let mut decoder = Decoder::open(&packed)?;
    let frames = track_frames(&mut decoder.chd, &packed)?;
    ensure!(frames <= decoder.chd.header().logical_bytes() / FRAME_LEN as u64, DAMAGED);
    let decoders: [_; MAX_DECODERS] = Default::default();
    let source = ChdSource { packed, len: frames * RAW_LEN as u64, decoders };
    *source.decoders[0].lock().unwrap_or_else(PoisonError::into_inner) = Some(decoder);
    Ok(Bytes::new(source))
}

/// Runs before the library sizes anything by the header.
fn check_header(header: &Header) -> Result<()> {
    ensure!(
        matches!(header.version(), Version::ChdV5),
        "this CHD is older than version 5; update it with `chdman copy`"
    );
    ensure!(
        !header.has_parent(),
        "this CHD holds only its differences from a parent; merge the two with `chdman copy`"
    );
    ensure!(
        header.unit_bytes() as usize == FRAME_LEN,
        "this CHD holds a DVD or a hard disk, not a CD; make it from the game's .cue with `chdman createcd`"
    );
    check_unpacked_len(header.logical_bytes() / FRAME_LEN as u64 * RAW_LEN as u64)?;
    let hunk_len = header.hunk_size();
    ensure!(
        (1..=MAX_HUNK_LEN).contains(&hunk_len) && hunk_len.is_multiple_of(FRAME_LEN as u32),
        DAMAGED
    );
    Ok(())
}

/// The length of the only track, from text like `TRACK:1 TYPE:MODE2_RAW SUBTYPE:NONE FRAMES:9`.
fn track_frames(chd: &mut Chd<BytesReader>, packed: &Bytes) -> Result<u64> {
    let entries: Result<Vec<_>, _> = chd.metadata_refs().take(MAX_METADATA_ENTRIES).collect();
    let mut tracks = entries.ok().context(DAMAGED)?;
    tracks.retain(|entry| KnownMetadata::is_cdrom(entry.metatag()));
    let first = tracks.first().context(DAMAGED)?;
    super::cue::check_track_count(tracks.len())?;
    let text = first.read(&mut packed.reader()).ok().context(DAMAGED)?.value;
    let text = String::from_utf8_lossy(&text);
    let field =
        |key| text.split([' ', '\0']).find_map(|pair| pair.strip_prefix(key)).context(DAMAGED);
    ensure!(
        field("TYPE:")?.ends_with("_RAW"),
        "this CHD was made from a 2048-byte .iso or an audio track, not from raw sectors; make it from the game's .bin and .cue"
    );
    field("FRAMES:")?.parse().ok().context(DAMAGED)
}

struct ChdSource {
    packed: Bytes,
    len: u64,
    decoders: [Mutex<Option<Decoder>>; MAX_DECODERS],
}

impl Source for ChdSource {
    fn size(&self) -> u64 {
        self.len
    }

    fn read_at(&self, mut offset: u64, mut buffer: &mut [u8]) -> Result<()> {
        let slot = &self.decoders[rayon::current_thread_index().unwrap_or(0) % MAX_DECODERS];
        let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
        let decoder = match &mut *slot {
            Some(decoder) => decoder,
            empty => empty.insert(Decoder::open(&self.packed)?),
        };
        while !buffer.is_empty() {
            let sector = decoder.sector((offset / RAW_LEN as u64) as usize)?;
            let rest = &sector[(offset % RAW_LEN as u64) as usize..];
            let (part, after) = buffer.split_at_mut(rest.len().min(buffer.len()));
            part.copy_from_slice(&rest[..part.len()]);
            offset += part.len() as u64;
            buffer = after;
        }
        Ok(())
    }
}

struct Decoder {
    chd: Chd<BytesReader>,
    packed_len: u64,
    scratch: Vec<u8>,
    hunk: Vec<u8>,
    /// Which hunk `hunk` holds.
    loaded: Option<usize>,
}

impl Decoder {
    fn open(packed: &Bytes) -> Result<Self> {
        let chd = Chd::open(packed.reader(), None).ok().context(DAMAGED)?;
        let hunk = chd.get_hunksized_buffer();
        Ok(Self { chd, packed_len: packed.len(), scratch: Vec::new(), hunk, loaded: None })
    }

    fn sector(&mut self, lba: usize) -> Result<&[u8]> {
        let per_hunk = self.hunk.len() / FRAME_LEN;
        let index = lba / per_hunk;
        if self.loaded != Some(index) {
            self.loaded = None;
            self.load(index).context(DAMAGED)?;
            self.loaded = Some(index);
        }
        Ok(&self.hunk[lba % per_hunk * FRAME_LEN..][..RAW_LEN])
    }

    fn load(&mut self, index: usize) -> Option<()> {
        let (index, crc) = self.stored_hunk(index, true)?;
        self.chd.hunk(index as u32).ok()?.read_hunk_in(&mut self.scratch, &mut self.hunk).ok()?;
        // The codecs have no checksum of their own, so damage would pass into the output.
        let found = || crc_fast::checksum(CrcAlgorithm::Crc16Ibm3740, &self.hunk);
        crc.is_none_or(|crc| u64::from(crc) == found()).then_some(())
    }

    /// The hunk that stores the data of hunk `index`, and that data's CRC.
    fn stored_hunk(&self, index: usize, may_refer: bool) -> Option<(usize, Option<u16>)> {
        let MapEntry::V5Compressed(entry) = self.chd.map().get_entry(index)? else {
            return Some((index, None));
        };
        match entry.hunk_type().ok()? {
            CompressionTypeV5::CompressionSelf if may_refer => {
                self.stored_hunk(entry.block_offset() as usize, false)
            }
            CompressionTypeV5::CompressionSelf => None,
            _ => (u64::from(entry.block_size()) <= self.packed_len)
                .then(|| (index, Some(entry.hunk_crc()))),
        }
    }
}
