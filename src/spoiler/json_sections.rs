//! Writes the sections of a JSON spoiler, one entry a line, as `serde` reads them back.

use super::form::{Form, Json};
use super::put::Put;
use super::{Pairs, Phrase, Section};

/// From just after the object's opening brace to its closing one.
pub(super) fn write(out: &mut Vec<u8>, sections: &Pairs<Section>) {
    for (index, (key, section)) in sections.iter().enumerate() {
        open(out, key, index == 0);
        for entry in section {
            open_entry(out, entry.id, &entry.name);
            for (label, change) in entry.changes.iter() {
                let before = change.before.as_ref().map(|it| |out: &mut _| it.put::<Json>(out));
                open_change(out, label, before);
                change.after.put::<Json>(out);
                close_change(out);
            }
            close_entry(out);
        }
    }
    close(out, sections.0.is_empty());
}

/// Begins a section, and ends the one before.
pub(super) fn open(out: &mut Vec<u8>, key: &str, is_first: bool) {
    take_back(out, b",");
    out.put(if is_first { "\n    \"" } else { "\n    ],\n    \"" });
    Json::key(out, key);
    out.put("\": [");
}

/// Ends the last section, if there is any, and the object.
pub(super) fn close(out: &mut Vec<u8>, is_empty: bool) {
    take_back(out, b",");
    out.put(if is_empty { "\n  }" } else { "\n    ]\n  }" });
}

pub(super) fn open_entry(out: &mut Vec<u8>, id: Option<u16>, name: &Phrase) {
    out.put("\n      {");
    if let Some(id) = id {
        out.put("\"id\": ");
        out.put_number(id.into());
        out.put(", ");
    }
    out.put("\"name\": ");
    Json::text(out, [name]);
    out.put(", \"changes\": {");
}

pub(super) fn close_entry(out: &mut Vec<u8>) {
    take_back(out, b", ");
    out.put("}},");
}

/// All of a change but its new value.
#[inline(always)]
pub(super) fn open_change(
    out: &mut Vec<u8>,
    label: &str,
    before: Option<impl FnOnce(&mut Vec<u8>)>,
) {
    out.put("\"");
    Json::key(out, label);
    match before {
        Some(before) => {
            out.put("\": {\"before\": ");
            before(out);
            out.put(", \"after\": ");
        }
        None => out.put("\": {\"after\": "),
    }
}

pub(super) fn close_change(out: &mut Vec<u8>) {
    out.put("}, ");
}

/// Each entry and change is followed by its separator, which the last must lose.
fn take_back<const N: usize>(out: &mut Vec<u8>, separator: &[u8; N]) {
    if out.last_chunk() == Some(separator) {
        out.truncate(out.len() - N);
    }
}
