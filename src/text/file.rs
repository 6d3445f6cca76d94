//! Text files, as people's editors save them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub(crate) fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot open {}", path.display()))
}

/// Reads a text file of at most `limit` bytes. A BOM picks UTF-16; all else is UTF-8.
pub(crate) fn read(path: &Path, limit: u64) -> Result<String> {
    read_from(path, open(path)?, limit)
}

/// As [`read`], from a `file` that errors call `path`.
pub(crate) fn read_from(path: &Path, file: impl Read, limit: u64) -> Result<String> {
    let shown = path.display();
    let mut text = String::new();
    let mut decoder = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(file)
        .take(limit + 1);
    let outcome = decoder.read_to_string(&mut text);
    ensure!(
        decoder.limit() > 0,
        "{shown} is over the limit of {limit} bytes for this kind of file; check that it is the file you meant"
    );
    outcome.with_context(|| {
        format!("cannot read {shown} as text; it must be a file saved as UTF-8")
    })?;
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}
