//! Writes a Mode 2 disc with an ISO 9660 file system, one sector at a time.

use std::collections::BTreeSet;
use std::io::{BufWriter, Cursor, Write};

use anyhow::{Result, ensure};
use binrw::{BinWrite, Endian, binwrite};

use super::iso9660::{Both16, Both32, DESCRIPTOR_LBA, DIRECTORY_FLAG, Descriptor, DirectoryRecord};
use super::sector::{self, DATA_LEN, RAW_LEN, submode};
use crate::binary::encode;

const LITTLE_PATH_TABLE_LBA: u32 = 18;
const BIG_PATH_TABLE_LBA: u32 = 20;
const ROOT_LBA: u32 = 22;
const ONE: Both16 = Both16 { value: 1 };

type FillSector<'a> = Box<dyn FnMut(u32, &mut [u8]) + 'a>;

/// What a file on a built disc holds.
pub struct Content<'a> {
    size: u32,
    form2: bool,
    fill: FillSector<'a>,
}

impl<'a> Content<'a> {
    pub fn bytes(bytes: impl AsRef<[u8]> + 'a) -> Self {
        Self::generated(bytes.as_ref().len() as u32, move |index, data| {
            data.copy_from_slice(&bytes.as_ref()[index as usize * DATA_LEN..][..data.len()]);
        })
    }

    /// A file of `size` bytes. `fill` gets each sector's index in the file, in order, and its
    /// zeroed data: 2,048 bytes, or what remains of the file.
    pub fn generated(size: u32, fill: impl FnMut(u32, &mut [u8]) + 'a) -> Self {
        Self { size, form2: false, fill: Box::new(fill) }
    }

    /// An audio or video file. `fill` gets each sector's index and its 2,324 zeroed bytes.
    pub fn form2(sectors: u32, fill: impl FnMut(u32, &mut [u8]) + 'a) -> Self {
        Self { size: sectors * DATA_LEN as u32, form2: true, fill: Box::new(fill) }
    }

    pub fn sectors(&self) -> u32 {
        self.size.div_ceil(DATA_LEN as u32)
    }
}

struct Extent<'a> {
    path: String,
    lba: u32,
    content: Content<'a>,
}

/// Lays out a disc. Sector 22 is the root directory, and each other directory takes one more.
pub struct DiscBuilder<'a> {
    volume_id: String,
    files: Vec<Extent<'a>>,
    sectors: u32,
}

impl<'a> DiscBuilder<'a> {
    pub fn new(volume_id: &str) -> Self {
        Self { volume_id: volume_id.to_owned(), files: Vec::new(), sectors: 32 }
    }

    /// Adds a file, such as `XA/XA1.XA`, after everything so far.
    pub fn file(&mut self, path: &str, content: Content<'a>) -> &mut Self {
        self.file_at(path, self.sectors, content)
    }

    /// Adds a file at a chosen sector.
    pub fn file_at(&mut self, path: &str, lba: u32, content: Content<'a>) -> &mut Self {
        self.pad_to(lba + content.sectors());
        self.files.push(Extent { path: path.to_owned(), lba, content });
        self
    }

    /// Makes the disc at least this many sectors long.
    pub fn pad_to(&mut self, sectors: u32) -> &mut Self {
        self.sectors = self.sectors.max(sectors);
        self
    }

    /// The whole image in memory, for small discs.
    pub fn build(&mut self) -> Result<Vec<u8>> {
        let mut image = Vec::with_capacity(self.sectors as usize * RAW_LEN);
        self.write(&mut image)?;
        Ok(image)
    }

    /// Streams the image into `out`, which needs no buffer of its own. Empties the builder.
    pub fn write(&mut self, out: impl Write) -> Result<()> {
        let mut extents = self.file_system()?;
        extents.append(&mut self.files);
        extents.retain(|extent| extent.content.size > 0);
        extents.sort_by_key(|extent| extent.lba);
        let mut out = BufWriter::with_capacity(128 * RAW_LEN, out);
        let mut next = 0;
        for Extent { path, lba, mut content } in extents {
            ensure!(lba >= next, "{path} at sector {lba} overlaps what ends at sector {next}");
            write_gap(&mut out, next..lba)?;
            write_content(&mut out, lba, &mut content)?;
            next = lba + content.sectors();
        }
        write_gap(&mut out, next..self.sectors)?;
        Ok(out.flush()?)
    }

    fn file_system(&self) -> Result<Vec<Extent<'a>>> {
        let directories = self.directories();
        let little = path_table(&directories, Endian::Little)?;
        let big = path_table(&directories, Endian::Big)?;
        let mut blocks = vec![
            (DESCRIPTOR_LBA, self.descriptor(little.len())?),
            (DESCRIPTOR_LBA + 1, b"\xFFCD001\x01".to_vec()),
            (LITTLE_PATH_TABLE_LBA, little),
            (BIG_PATH_TABLE_LBA, big),
        ];
        for (lba, path) in (ROOT_LBA..).zip(&directories) {
            blocks.push((lba, self.directory(path, &directories)?));
        }
        let extent = |(lba, bytes)| Extent {
            path: "the file system".into(),
            lba,
            content: Content::bytes(bytes),
        };
        Ok(blocks.into_iter().map(extent).collect())
    }

    /// Every directory, root first, in path table order.
    fn directories(&self) -> Vec<&str> {
        let mut found = BTreeSet::from([(0, "")]);
        for file in &self.files {
            let ends = file.path.match_indices('/').map(|(end, _)| &file.path[..end]);
            found.extend((1..).zip(ends));
        }
        found.into_iter().map(|(_, path)| path).collect()
    }

    fn descriptor(&self, path_table_size: usize) -> Result<Vec<u8>> {
        let padded =
            |text: &str| std::array::from_fn(|at| *text.as_bytes().get(at).unwrap_or(&b' '));
        let descriptor = Descriptor {
            system_id: padded("PLAYSTATION"),
            volume_id: padded(&self.volume_id),
            sectors: Both32 { value: self.sectors },
            set_size: ONE,
            volume_number: ONE,
            block_size: Both16 { value: DATA_LEN as u16 },
            path_table_size: Both32 { value: path_table_size as u32 },
            little_path_table: LITTLE_PATH_TABLE_LBA,
            big_path_table: BIG_PATH_TABLE_LBA,
            root: directory_record(vec![0], ROOT_LBA),
        };
        // Blank publisher and file identifiers, four unset dates, the structure version.
        let mut bytes = encode(&descriptor)?;
        bytes.resize(813, b' ');
        bytes.extend(b"0000000000000000\0".repeat(4));
        bytes.push(1);
        bytes.resize(1024, 0);
        bytes.extend(b"CD-XA001");
        Ok(bytes)
    }

    fn directory(&self, path: &str, directories: &[&str]) -> Result<Vec<u8>> {
        let lba_of = |path| ROOT_LBA + index_of(directories, path) as u32;
        let mut records = vec![
            directory_record(vec![0], lba_of(path)),
            directory_record(vec![1], lba_of(split(path).0)),
        ];
        for child in directories[1..].iter().filter(|child| split(child).0 == path) {
            records.push(directory_record(split(child).1.into(), lba_of(child)));
        }
        for file in self.files.iter().filter(|file| split(&file.path).0 == path) {
            let name = split(&file.path).1;
            let name = format!("{name}{};1", if name.contains('.') { "" } else { "." });
            records.push(record(name.into(), file.lba, file.content.size, 0));
        }
        records.sort_by(|a, b| a.name.cmp(&b.name));
        let mut bytes = Vec::new();
        for record in records {
            bytes.extend(encode(&record)?);
            bytes.resize(bytes.len().next_multiple_of(2), 0);
        }
        ensure!(bytes.len() <= DATA_LEN, "directory /{path} does not fit in one sector");
        Ok(bytes)
    }
}

/// A path's parent and its last name.
fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

fn index_of(directories: &[&str], path: &str) -> usize {
    directories.iter().position(|known| *known == path).expect("every parent is listed")
}

fn record(name: Vec<u8>, lba: u32, size: u32, flags: u8) -> DirectoryRecord {
    DirectoryRecord {
        len: (33 + name.len()).next_multiple_of(2) as u8,
        attribute_sectors: 0,
        lba: Both32 { value: lba },
        size: Both32 { value: size },
        date: [0; 7],
        flags,
        volume_number: ONE,
        name,
    }
}

fn directory_record(name: Vec<u8>, lba: u32) -> DirectoryRecord {
    record(name, lba, DATA_LEN as u32, DIRECTORY_FLAG)
}

#[binwrite]
struct PathRecord {
    #[bw(calc = name.len() as u8, pad_after = 1)]
    name_len: u8,
    lba: u32,
    parent: u16,
    #[bw(align_after = 2)]
    name: Vec<u8>,
}

fn path_table(directories: &[&str], endian: Endian) -> Result<Vec<u8>> {
    let mut out = Cursor::new(Vec::new());
    for (lba, path) in (ROOT_LBA..).zip(directories) {
        let (parent, name) = split(path);
        let name = if name.is_empty() { vec![0] } else { name.into() };
        let parent = index_of(directories, parent) as u16 + 1;
        PathRecord { lba, parent, name }.write_options(&mut out, endian, ())?;
    }
    Ok(out.into_inner())
}

fn write_gap(out: &mut impl Write, sectors: std::ops::Range<u32>) -> Result<()> {
    // The EDC and ECC of an all-zero sector are zero.
    for lba in sectors {
        out.write_all(&sector::blank(lba, 0))?;
    }
    Ok(())
}

fn write_content(out: &mut impl Write, lba: u32, content: &mut Content) -> Result<()> {
    for index in 0..content.sectors() {
        let left = content.size as usize - index as usize * DATA_LEN;
        let (mut mode, len) = if content.form2 {
            (submode::FORM2 | submode::REAL_TIME | submode::AUDIO, sector::FORM2_DATA.len())
        } else {
            (submode::DATA, left.min(DATA_LEN))
        };
        if left <= DATA_LEN {
            mode |= submode::END_OF_FILE | submode::END_OF_RECORD;
        }
        let mut raw = sector::blank(lba + index, mode);
        (content.fill)(index, &mut raw[sector::SUBHEADER.end..][..len]);
        sector::seal(&mut raw);
        out.write_all(&raw)?;
    }
    Ok(())
}
