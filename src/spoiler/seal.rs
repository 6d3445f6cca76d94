//! A checksum at the end of each spoiler file, which tells one that may be replaced from one that
//! holds somebody's work.

use crc_fast::CrcAlgorithm;

const DIGITS: usize = 16;

/// What stands before and after the checksum in one kind of file.
#[derive(Clone, Copy)]
pub(super) struct Frame(&'static str, &'static str);

pub(super) const JSON: Frame = Frame(",\n  \"seal\": \"", "\"\n}\n");
pub(super) const TEXT: Frame = Frame("\nSeal ", "\n");
pub(super) const HTML: Frame = Frame("<!-- rgpatch seal ", " -->\n");

impl Frame {
    /// Ends a file. A race's gets no checksum: its secret exists nowhere else.
    pub fn close(self, file: String, race: bool) -> String {
        let seal = if race { "race".to_owned() } else { checksum(file.as_bytes()) };
        file + self.0 + &seal + self.1
    }

    fn holds(self, file: &[u8]) -> Option<bool> {
        let (rest, seal) = file.strip_suffix(self.1.as_bytes())?.split_last_chunk::<DIGITS>()?;
        Some(checksum(rest.strip_suffix(self.0.as_bytes())?).as_bytes() == seal)
    }
}

fn checksum(body: &[u8]) -> String {
    format!("{:0DIGITS$x}", crc_fast::checksum(CrcAlgorithm::Crc64Nvme, body))
}

/// Whether `file` is a JSON, text or HTML spoiler exactly as rgpatch wrote it, and not a race's.
pub fn is_unedited(file: &[u8]) -> bool {
    [JSON, TEXT, HTML].into_iter().any(|frame| frame.holds(file) == Some(true))
}
