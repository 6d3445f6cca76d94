//! The executable, by the addresses at which it runs.

use std::io::Cursor;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use binrw::binrw;

use super::layout::{Address, LAYOUT, TableAt};
use crate::binary::{Decode, decode};
use crate::image::{Disc, DiscFile};

pub const HEADER_LEN: usize = 0x800;
/// The console's RAM.
const MAX_SIZE: u64 = 2 << 20;

#[binrw]
#[brw(magic = b"PS-X EXE")]
#[derive(Clone, Copy, Debug)]
pub struct ExeHeader {
    #[brw(pad_before = 0x10)]
    pub load_address: Address,
    pub size: u32,
}

impl ExeHeader {
    /// Where the byte at `address` is in the file.
    pub fn offset(&self, address: Address) -> Option<usize> {
        let offset =
            address.0.checked_sub(self.load_address.0).filter(|&offset| offset < self.size)?;
        Some(HEADER_LEN + offset as usize)
    }
}

/// Cheap to clone.
#[derive(Clone, Debug)]
pub struct Exe {
    file: DiscFile,
    header: ExeHeader,
    bytes: Arc<Vec<u8>>,
}

impl Exe {
    pub fn open(disc: &Disc) -> Result<Self> {
        let file = disc.file(&LAYOUT.files.executable)?;
        ensure!(file.size() <= MAX_SIZE, "{} is larger than the console's memory", file.path());
        let bytes = disc.read_all(&file)?;
        let header = decode(&bytes)
            .ok()
            .with_context(|| format!("{} is not a PlayStation executable", file.path()))?;
        Ok(Self { file, header, bytes: Arc::new(bytes) })
    }

    /// The whole file, header included.
    pub fn file_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Everything from `address` on.
    pub fn from(&self, address: Address) -> Result<&[u8]> {
        Ok(&self.bytes[self.offset(address)?..])
    }

    pub fn bytes(&self, address: Address, len: usize) -> Result<&[u8]> {
        self.from(address)?
            .get(..len)
            .with_context(|| format!("the executable ends within {len} bytes of {address}"))
    }

    /// Where the byte at `address` lies in edit space.
    pub fn edit_address(&self, address: Address) -> Result<u64> {
        Ok(self.file.address(self.offset(address)? as u64))
    }

    pub fn table<Row: Decode>(&self, table: TableAt) -> Result<Vec<Row>> {
        let mut cursor = Cursor::new(self.from(table.address)?);
        let rows: Result<_, _> = (0..table.rows).map(|_| Row::read_le(&mut cursor)).collect();
        rows.ok()
            .with_context(|| format!("the executable ends inside the table at {}", table.address))
    }

    fn offset(&self, address: Address) -> Result<usize> {
        let offset = self.header.offset(address).filter(|&offset| offset < self.bytes.len());
        offset.with_context(|| format!("the executable does not reach {address}"))
    }
}
