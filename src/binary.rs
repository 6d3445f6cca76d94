//! Records as bytes. Both consoles and the run block put the low byte first.

use std::io::Cursor;

use anyhow::Result;
use binrw::{BinRead, BinWrite};

/// A record, or an array of them, that can be read with nothing else known.
pub trait Decode: for<'a> BinRead<Args<'a> = ()> {}
impl<T: for<'a> BinRead<Args<'a> = ()>> Decode for T {}

pub trait Encode: for<'a> BinWrite<Args<'a> = ()> {}
impl<T: for<'a> BinWrite<Args<'a> = ()>> Encode for T {}

/// The record that `bytes` start with.
pub fn decode<T: Decode>(bytes: &[u8]) -> Result<T> {
    Ok(T::read_le(&mut Cursor::new(bytes))?)
}

pub fn encode(record: &impl Encode) -> Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    record.write_le(&mut bytes)?;
    Ok(bytes.into_inner())
}
