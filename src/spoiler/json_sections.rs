//! Writes the sections of a JSON spoiler, one entry a line, as `serde` reads them back.

use super::put::Put;
use super::{Entry, Pairs, Phrase, Section, Value};

/// From just after the object's opening brace to its closing one.
pub(super) fn write(out: &mut Vec<u8>, sections: &Pairs<Section>) {
    for (index, (key, section)) in sections.iter().enumerate() {
        open(out, key, index == 0);
        for (index, entry) in section.iter().enumerate() {
            write_entry(out, entry, index == 0);
        }
    }
    close(out, sections.0.is_empty());
}

/// Begins a section, and ends the one before.
pub(super) fn open(out: &mut Vec<u8>, key: &str, is_first: bool) {
    out.put(if is_first { "\n    \"" } else { "\n    ],\n    \"" });
    write_label(out, key);
    out.put("\": [");
}

/// Ends the last section, if there is any, and the object.
pub(super) fn close(out: &mut Vec<u8>, is_empty: bool) {
    out.put(if is_empty { "\n  }" } else { "\n    ]\n  }" });
}

pub(super) fn write_entry(out: &mut Vec<u8>, entry: &Entry, is_first: bool) {
    if !is_first {
        out.put(",");
    }
    out.put("\n      {");
    if let Some(id) = entry.id {
        out.put("\"id\": ");
        out.put_number(id.into());
        out.put(", ");
    }
    out.put("\"name\": ");
    write_phrase(out, &entry.name);
    out.put(", \"changes\": {");
    out.put_list(&entry.changes.0, |out, (label, change)| {
        out.put("\"");
        write_label(out, label);
        match &change.before {
            Some(before) => {
                out.put("\": {\"before\": ");
                write_value(out, before);
                out.put(", \"after\": ");
            }
            None => out.put("\": {\"after\": "),
        }
        write_value(out, &change.after);
        out.put("}");
    });
    out.put("}}");
}

#[inline(always)]
fn write_value(out: &mut Vec<u8>, value: &Value) {
    match value {
        Value::Nothing => out.put("null"),
        Value::Flag(on) => out.put(if *on { "true" } else { "false" }),
        Value::Number(number) => out.put_number(*number),
        Value::Text(text) => write_phrase(out, text),
        Value::List(values) => write_list(out, values),
    }
}

fn write_list(out: &mut Vec<u8>, values: &[Value]) {
    out.put("[");
    out.put_list(values, write_value);
    out.put("]");
}

#[inline(always)]
fn write_phrase(out: &mut Vec<u8>, phrase: &Phrase) {
    out.put("\"");
    if phrase.holds(needs_escape) {
        write_escaped(out, phrase)
    } else {
        phrase.write(out)
    }
    out.put("\"");
}

/// Without its quotes.
fn write_label(out: &mut Vec<u8>, label: &str) {
    if label.bytes().any(needs_escape) { write_escaped(out, label) } else { out.put(label) }
}

fn needs_escape(byte: u8) -> bool {
    (byte < b' ') | (byte == b'"') | (byte == b'\\')
}

#[cold]
fn write_escaped(out: &mut Vec<u8>, text: &str) {
    let quoted = serde_json::Value::from(text).to_string();
    out.put(&quoted[1..quoted.len() - 1]);
}
