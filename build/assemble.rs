//! Runs customasm on one source and recovers its relocations (see `relocate.inc`).

use std::fmt::Write;

use customasm::{asm, diagn, util};

use crate::source::{AssemblyFile, SECTION_SPAN};
use crate::{Cpu, Result};

pub const RELOCATE: &str = include_str!("relocate.inc");

/// By the numbers that `relocate.inc` gives them, from 1.
const KINDS: [&str; 9] = ["Byte", "Lo", "Hi", "Bank", "Lo16", "Hi16", "Half", "Jump26", "Word32"];

/// Moves every symbol in the last pass, to expose a use that bypassed the functions.
const SHIFT: u64 = 0x0101_0110;

struct Pass {
    sections: Vec<Vec<u8>>,
    /// Top-level labels and their values.
    labels: Vec<(String, u64)>,
}

/// The source as an `Object` expression.
pub fn object(source: &AssemblyFile, cpu: &Cpu) -> Result<String> {
    let name = &source.name;
    if source.sections.len() + source.imports.len() > 256 {
        return Err(format!("patches/{name}: more than 256 sections and imports").into());
    }
    let passes: Vec<Pass> = std::thread::scope(|scope| {
        let threads = [0, 1, 2, 3].map(|pass| scope.spawn(move || run(source, cpu, pass)));
        let results = threads.map(|thread| thread.join().expect("customasm panicked"));
        results.into_iter().collect::<std::result::Result<_, String>>()
    })?;
    let mut sections = String::new();
    for index in 0..source.sections.len() {
        sections += &section(source, cpu, &passes, index)
            .map_err(|error| format!("patches/{name}: section {}: {error}", index + 1))?;
    }
    let mut exports = String::new();
    for label in &source.exports {
        let (section, offset) = locate(source, &passes[0], label)
            .ok_or(format!("patches/{name}: the export `{label}` is not a label"))?;
        write!(exports, "Export {{ name: {label:?}, section: {section}, offset: {offset} }},")?;
    }
    Ok(format!(
        "Object {{ name: {:?}, sections: &[{sections}], exports: &[{exports}], guards: &[{}] }},\n",
        name.trim_end_matches(".asm"),
        source.guards.join(","),
    ))
}

fn section(source: &AssemblyFile, cpu: &Cpu, passes: &[Pass], index: usize) -> Result<String> {
    let section = &source.sections[index];
    let [low, kinds, high, symbols] = [0, 1, 2, 3].map(|pass| &passes[pass].sections[index]);
    let stray = "a link-time value is used outside lo(), hi(), word() and their kin";
    if [kinds, high, symbols].iter().any(|other| other.len() != low.len()) {
        return Err(stray.into());
    }
    if let Some((_, room)) = section.fixed.filter(|(_, room)| low.len() > *room) {
        return Err(format!("{} bytes of patch over {room} bytes of guard", low.len()).into());
    }
    let mut bytes = low.clone();
    let mut relocations = String::new();
    for offset in 0..bytes.len() {
        let Some(kind) = usize::from(low[offset] ^ kinds[offset]).checked_sub(1) else {
            if symbols[offset] != low[offset] {
                return Err(format!("at byte {offset}, {stray}").into());
            }
            continue;
        };
        let kind = KINDS.get(kind).ok_or(stray)?;
        let addend = i16::from_le_bytes([low[offset], high[offset]]);
        let symbol = usize::from(symbols[offset]);
        let target = match symbol.checked_sub(source.sections.len()) {
            None => format!("Target::Section({symbol})"),
            Some(import) => {
                format!("Target::Symbol({:?})", source.imports.get(import).ok_or(stray)?)
            }
        };
        bytes[offset] = 0;
        write!(
            relocations,
            "Relocation {{ offset: {offset}, kind: Kind::{kind}, target: {target}, addend: {addend} }},"
        )?;
    }
    Ok(format!(
        "Section {{ place: {}, align: {}, bytes: &{bytes:?}, relocations: &[{relocations}] }},",
        section.place, cpu.align
    ))
}

fn symbol_value(number: usize) -> u64 {
    ((number as u64 + 1) << 40) + (1 << 32)
}

fn section_start(source: &AssemblyFile, index: usize) -> u64 {
    source.sections[index].fixed.map_or(symbol_value(index), |(address, _)| address.into())
}

/// The section and offset of a label.
fn locate(source: &AssemblyFile, pass: &Pass, label: &str) -> Option<(usize, u64)> {
    let value = pass.labels.iter().find(|(name, _)| name == label)?.1;
    (0..source.sections.len()).find_map(|index| {
        let offset = value.checked_sub(section_start(source, index))?;
        (offset <= pass.sections[index].len() as u64).then_some((index, offset))
    })
}

fn prelude(source: &AssemblyFile, pass: usize) -> String {
    let shift = if pass == 3 { SHIFT } else { 0 };
    let mut text = format!("__pass = {pass}\n__shift = {shift}\n");
    for (index, section) in source.sections.iter().enumerate() {
        let shift = if section.fixed.is_some() { 0 } else { shift };
        text += &format!("__start{index} = {}\n", section_start(source, index) + shift);
    }
    for (index, name) in source.imports.iter().enumerate() {
        text += &format!("{name} = {}\n", symbol_value(source.sections.len() + index) + shift);
    }
    text + RELOCATE
}

fn run(source: &AssemblyFile, cpu: &Cpu, pass: usize) -> std::result::Result<Pass, String> {
    let mut files = util::FileServerMock::new();
    files.add("prelude", prelude(source, pass));
    for (name, text) in &source.files {
        files.add(name.as_str(), text.as_str());
    }
    let mut report = diagn::Report::new();
    let mut options = asm::AssemblyOptions::new();
    options.max_iterations = 30;
    let rules = format!("{}/cpu.inc", cpu.game);
    let result =
        asm::assemble(&mut report, &options, &mut files, &["prelude", &rules, &source.name]);
    let (false, Some(output), Some(decls), Some(defs)) =
        (result.error, result.output, result.decls, result.defs)
    else {
        let mut message = Vec::new();
        report.print_all(&mut message, &files, false);
        return Err(format!("patches/{}:\n{}", source.name, String::from_utf8_lossy(&message)));
    };

    let mut sections = vec![Vec::new(); source.sections.len()];
    for span in output.spans.iter().filter(|span| span.size > 0) {
        let Some(start) = span.offset else { continue };
        let index = start / 8 / SECTION_SPAN;
        let bytes = sections
            .get_mut(index)
            .ok_or(format!("patches/{}: code outside a section", source.name))?;
        let end = (start + span.size).div_ceil(8) - index * SECTION_SPAN;
        for offset in bytes.len()..end {
            let first = (index * SECTION_SPAN + offset) * 8;
            bytes.push(
                (first..first + 8).fold(0, |byte, bit| byte << 1 | u8::from(output.read_bit(bit))),
            );
        }
    }
    let mut labels = Vec::new();
    decls.symbols.format(&decls, &defs, &mut |_, _, name, value| {
        labels.extend(value.maybe_into::<u64>().map(|value| (name.to_owned(), value)));
    });
    Ok(Pass { sections, labels })
}
