//! Structures as bytes.

use std::io::Cursor;

use anyhow::Result;
use binrw::BinWrite;

/// A binrw table as the console stores it.
pub fn bytes_of<T: for<'a> BinWrite<Args<'a> = ()>>(table: &T) -> Result<Vec<u8>> {
    let mut out = Cursor::new(Vec::new());
    table.write_le(&mut out)?;
    Ok(out.into_inner())
}
