//! Cue sheets: reading them as people have them, and writing ours.

use std::char::REPLACEMENT_CHARACTER;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs_io::DecodeReaderBytes;
use unicode_normalization::UnicodeNormalization;

use crate::image::Folder;
use crate::image::source::Bytes;

/// A sheet of 99 tracks with titles takes about 20 KiB.
const MAX_LEN: u64 = 1 << 20;

/// The sheet for a one-track disc in `name`.
pub(crate) fn sheet(name: &str) -> Result<String> {
    ensure!(
        !name.contains(|letter: char| letter == '"' || letter.is_control()),
        "a cue sheet cannot name {name:?}; choose a name without double quotes or control characters"
    );
    Ok(format!("FILE \"{name}\" BINARY\r\n  TRACK 01 MODE2/2352\r\n    INDEX 01 00:00:00\r\n"))
}

/// Titles and remarks come in any code page, and must not spoil the rest.
fn decode(bytes: &[u8]) -> String {
    let mut text = Vec::new();
    DecodeReaderBytes::new(bytes).read_to_end(&mut text).expect("memory can be read");
    String::from_utf8_lossy(&text).into_owned()
}

/// What follows `keyword` on each line that starts with it.
fn commands<'a>(text: &'a str, keyword: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(['\r', '\n']).filter_map(move |line| {
        let (word, rest) = line.trim().split_once(char::is_whitespace)?;
        word.eq_ignore_ascii_case(keyword).then(|| rest.trim())
    })
}

pub(super) fn is_sheet(head: &[u8]) -> bool {
    let text = decode(head);
    ["FILE", "TRACK"].iter().all(|keyword| commands(&text, keyword).next().is_some())
}

/// The name in a `FILE` command, with or without quotes and the closing file type.
fn file_name(command: &str) -> &str {
    let quoted = |quote| command.strip_prefix(quote)?.rsplit_once(quote);
    if let Some((name, _)) = quoted('"').or_else(|| quoted('\'')) {
        return name;
    }
    let typed = command
        .rsplit_once(char::is_whitespace)
        .filter(|(_, kind)| kind.eq_ignore_ascii_case("BINARY"));
    typed.map_or(command, |(name, _)| name.trim_end())
}

/// The name that a cue sheet gives for the file of its only track.
///
/// The track's mode and indexes are often wrong in hand-made sheets, so the content decides.
pub fn track_name(sheet: &[u8]) -> Result<String> {
    let text = decode(sheet);
    let command =
        commands(&text, "FILE").next().context("the cue sheet names no file; give the .bin")?;
    check_track_count(commands(&text, "TRACK").count().max(commands(&text, "FILE").count()))?;
    Ok(file_name(command).to_owned())
}

/// The file that holds the only track of the sheet at `path`.
pub(crate) fn track_path(files: &dyn Folder, path: &Path, sheet: &Bytes) -> Result<PathBuf> {
    ensure!(
        sheet.len() <= MAX_LEN,
        "the cue sheet is larger than the limit of {} MiB; give the .bin",
        MAX_LEN >> 20
    );
    locate(files, path, &track_name(&sheet.to_vec()?)?)
}

pub(super) fn check_track_count(tracks: usize) -> Result<()> {
    ensure!(
        tracks == 1,
        "this disc has {tracks} tracks, so it is another game: the discs that rgpatch knows have one"
    );
    Ok(())
}

fn locate(files: &dyn Folder, sheet: &Path, name: &str) -> Result<PathBuf> {
    let folder = sheet.parent().unwrap_or(Path::new(""));
    let name = name.replace('\\', "/");
    let as_written = folder.join(&name);
    if files.has_file(&as_written) {
        return Ok(as_written);
    }
    // A sheet outlives the folder it was made in, the spelling of its track's name, and ECM packing.
    let base = name.rsplit('/').next().unwrap_or_default();
    // A sheet does not say which code page it is in, so a letter that is not UTF-8 could be any
    // letter outside ASCII. macOS stores an accent apart from its letter.
    let in_code_page = base.contains(REPLACEMENT_CHARACTER);
    let blur = |letter: char| if in_code_page && !letter.is_ascii() { '?' } else { letter };
    let fold = |name: &str| name.nfc().map(blur).collect::<String>().to_lowercase();
    let code_page_error = || {
        anyhow!(
            "the cue sheet names {base:?} in an old encoding such as Windows-1252 or Shift-JIS, and no single file beside it matches; save the sheet as UTF-8, or give the .bin"
        )
    };
    let siblings = files.names_in(folder)?;
    for wanted in [base.to_owned(), format!("{base}.ecm")] {
        let folded = fold(&wanted);
        let alike: Vec<_> =
            siblings.iter().filter(|name| fold(&name.to_string_lossy()) == folded).collect();
        match alike[..] {
            [] => {}
            [only] => return Ok(folder.join(only)),
            _ if alike.iter().any(|name| **name == *wanted) => return Ok(folder.join(wanted)),
            _ if in_code_page => return Err(code_page_error()),
            _ => bail!(
                "the cue sheet names {base:?}, and several files differ from that only in letter case; give the .bin"
            ),
        }
    }
    ensure!(!in_code_page, code_page_error());
    bail!(
        "the cue sheet names {base:?}, which is not beside it; put that file there, or give the .bin"
    )
}
