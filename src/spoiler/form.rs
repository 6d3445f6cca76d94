//! The forms that a field's value can take: a [`Value`], JSON or plain text.
//!
//! A codec says once what a field looks like. A run that is only saved has that written straight
//! into its files.

use super::put::Put;
use super::{Phrase, Value};

pub(super) trait Form {
    type Out;

    fn nothing(out: &mut Self::Out);

    fn flag(out: &mut Self::Out, on: bool);

    fn number(out: &mut Self::Out, number: u32);

    /// One text, given in parts.
    fn text<const N: usize>(out: &mut Self::Out, parts: [&Phrase; N]);

    fn list<T>(
        out: &mut Self::Out,
        members: impl ExactSizeIterator<Item = T>,
        put: impl Fn(&mut Self::Out, T),
    );
}

impl Form for Value {
    type Out = Self;

    fn nothing(out: &mut Self) {
        *out = Self::Nothing;
    }

    fn flag(out: &mut Self, on: bool) {
        *out = Self::Flag(on);
    }

    fn number(out: &mut Self, number: u32) {
        *out = Self::Number(number);
    }

    fn text<const N: usize>(out: &mut Self, parts: [&Phrase; N]) {
        *out = Self::Text(match parts[..] {
            [whole] => whole.clone(),
            _ => Phrase::joined(parts.map(Phrase::utf8)),
        });
    }

    fn list<T>(out: &mut Self, members: impl Iterator<Item = T>, put: impl Fn(&mut Self, T)) {
        *out = members.map(|member| Self::made_by(|value| put(value, member))).collect();
    }
}

impl Value {
    pub(super) fn made_by(put: impl FnOnce(&mut Self)) -> Self {
        let mut value = Self::Nothing;
        put(&mut value);
        value
    }

    #[inline(always)]
    pub(super) fn put<F: Form>(&self, out: &mut F::Out) {
        match self {
            Self::Nothing => F::nothing(out),
            Self::Flag(on) => F::flag(out, *on),
            Self::Number(number) => F::number(out, *number),
            Self::Text(text) => F::text(out, [text]),
            Self::List(values) => Self::put_all::<F>(values, out),
        }
    }

    /// Apart from `put`, which could not be inlined if it called itself.
    fn put_all<F: Form>(values: &[Self], out: &mut F::Out) {
        F::list(out, values.iter(), |out, value| value.put::<F>(out));
    }
}

/// As people read it.
pub(super) struct Prose;

impl Form for Prose {
    type Out = Vec<u8>;

    fn nothing(out: &mut Vec<u8>) {
        out.put("none");
    }

    fn flag(out: &mut Vec<u8>, on: bool) {
        out.put(if on { "yes" } else { "no" });
    }

    fn number(out: &mut Vec<u8>, number: u32) {
        out.put_number(number);
    }

    #[inline(always)]
    fn text<const N: usize>(out: &mut Vec<u8>, parts: [&Phrase; N]) {
        parts.iter().for_each(|part| part.write(out));
    }

    #[inline(always)]
    fn list<T>(
        out: &mut Vec<u8>,
        members: impl ExactSizeIterator<Item = T>,
        put: impl Fn(&mut Vec<u8>, T),
    ) {
        if members.len() == 0 { Self::nothing(out) } else { out.put_list(members, put) }
    }
}

pub(super) struct Json;

impl Form for Json {
    type Out = Vec<u8>;

    fn nothing(out: &mut Vec<u8>) {
        out.put("null");
    }

    fn flag(out: &mut Vec<u8>, on: bool) {
        out.put(if on { "true" } else { "false" });
    }

    fn number(out: &mut Vec<u8>, number: u32) {
        out.put_number(number);
    }

    #[inline(always)]
    fn text<const N: usize>(out: &mut Vec<u8>, parts: [&Phrase; N]) {
        out.put("\"");
        for part in parts {
            if part.holds(needs_escape) { write_escaped(out, part) } else { part.write(out) }
        }
        out.put("\"");
    }

    #[inline(always)]
    fn list<T>(out: &mut Vec<u8>, members: impl Iterator<Item = T>, put: impl Fn(&mut Vec<u8>, T)) {
        out.put("[");
        out.put_list(members, put);
        out.put("]");
    }
}

impl Json {
    /// Without its quotes.
    pub fn key(out: &mut Vec<u8>, key: &str) {
        if key.bytes().any(needs_escape) { write_escaped(out, key) } else { out.put(key) }
    }
}

fn needs_escape(byte: u8) -> bool {
    (byte < b' ') | (byte == b'"') | (byte == b'\\')
}

#[cold]
fn write_escaped(out: &mut Vec<u8>, text: &str) {
    let quoted = serde_json::Value::from(text).to_string();
    out.put(&quoted[1..quoted.len() - 1]);
}
