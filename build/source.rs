//! Reads one source file and its includes, and rewrites our directives as customasm's.
//! Each becomes one line, so the assembler's messages keep their line numbers.

use std::fs;
use std::path::Path;

use crate::{Cpu, Result};

/// Room for each section in the assembler's output.
pub const SECTION_SPAN: usize = 0x8000;

#[derive(Default, Hash)]
pub struct AssemblyFile {
    pub name: String,
    /// Name and rewritten text of the rule set, the source, and everything they include.
    pub files: Vec<(String, String)>,
    pub sections: Vec<Section>,
    pub imports: Vec<String>,
    pub exports: Vec<String>,
    /// Guards that no section comes with, as Rust expressions.
    pub guards: Vec<String>,
}

#[derive(Hash)]
pub struct Section {
    /// A `Placing`, as a Rust expression.
    pub place: String,
    /// The address and the room of a section that overwrites original bytes.
    pub fixed: Option<(u32, usize)>,
}

impl AssemblyFile {
    pub fn load(name: &str, cpu: &Cpu) -> Result<Self> {
        let mut source = Self { name: name.to_owned(), ..Self::default() };
        source.read(&format!("{}/cpu.inc", cpu.game), cpu)?;
        source.read(name, cpu)?;
        // A shared include may import what this very file defines.
        source.imports.retain(|import| !source.exports.contains(import));
        Ok(source)
    }

    fn read(&mut self, name: &str, cpu: &Cpu) -> Result<()> {
        if self.files.iter().any(|(known, _)| known == name) {
            return Ok(());
        }
        let text = fs::read_to_string(Path::new("patches").join(name))
            .map_err(|error| format!("patches/{name}: {error}"))?;
        let index = self.files.len();
        self.files.push((name.to_owned(), String::new()));
        let mut rewritten = String::new();
        for (number, line) in text.lines().enumerate() {
            let directive = self
                .rewrite(name, line, cpu)
                .map_err(|error| format!("patches/{name}:{}: {error}", number + 1))?;
            rewritten += directive.as_deref().unwrap_or(line);
            rewritten.push('\n');
        }
        self.files[index].1 = rewritten + "#once\n";
        Ok(())
    }

    /// The replacement for `line`, if it is one of our directives.
    fn rewrite(&mut self, file: &str, line: &str, cpu: &Cpu) -> Result<Option<String>> {
        let code = line.split(';').next().unwrap_or_default().replace(',', " ");
        let words: Vec<&str> = code.split_whitespace().collect();
        let (place, fixed) = match words[..] {
            ["#include", path] => {
                self.read(&beside(file, path.trim_matches('"')), cpu)?;
                return Ok(None);
            }
            ["#import", ref names @ ..] => return Ok(Some(extend(&mut self.imports, names))),
            ["#export", ref names @ ..] => return Ok(Some(extend(&mut self.exports, names))),
            ["#guard", site, "was", ref bytes @ ..] => {
                self.guards.push(guard(site, bytes, cpu)?.0);
                return Ok(Some(String::new()));
            }
            ["#section"] => ("Placing::Anywhere".to_owned(), None),
            ["#section", "in", space] => (format!("Placing::In({space:?})"), None),
            ["#patch", site, "was", ref bytes @ ..] => {
                let (guard, address, room) = guard(site, bytes, cpu)?;
                (format!("Placing::Over({guard})"), Some((address, room)))
            }
            ["#hook", when, site, "was", ref bytes @ ..] => {
                (hook(when, site, "50", bytes, cpu)?, None)
            }
            ["#hook", when, site, "order", order, "was", ref bytes @ ..] => {
                (hook(when, site, order, bytes, cpu)?, None)
            }
            ["#section" | "#patch" | "#guard" | "#hook", ..] => {
                return Err("malformed directive; see docs/assembly.md".into());
            }
            _ => return Ok(None),
        };
        let index = self.sections.len();
        self.sections.push(Section { place, fixed });
        let offset = index * SECTION_SPAN;
        Ok(Some(format!(
            "#bankdef __section{index} {{ addr = __start{index}, size = {SECTION_SPAN}, outp = 8 * {offset} }}"
        )))
    }
}

fn extend(list: &mut Vec<String>, names: &[&str]) -> String {
    for name in names {
        if !list.iter().any(|known| known == name) {
            list.push((*name).to_owned());
        }
    }
    String::new()
}

/// `path` as seen from the folder of `file`.
fn beside(file: &str, path: &str) -> String {
    let mut parts: Vec<&str> = file.split('/').collect();
    parts.pop();
    for part in path.split('/') {
        match part {
            ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

fn hook(when: &str, site: &str, order: &str, bytes: &[&str], cpu: &Cpu) -> Result<String> {
    let when = match when {
        "before" => "When::Before",
        "after" => "When::After",
        _ => return Err("a hook runs `before` or `after` its site".into()),
    };
    let order: u8 = order.parse()?;
    let site = guard(site, bytes, cpu)?.0;
    Ok(format!("Placing::Hook {{ site: {site}, when: {when}, order: {order} }}"))
}

/// A `Guard` expression, its address and its length.
fn guard(site: &str, tokens: &[&str], cpu: &Cpu) -> Result<(String, u32, usize)> {
    let (space, address) = site.split_once(':').ok_or("a site is SPACE:ADDRESS")?;
    let mut address = u32::from_str_radix(address.trim_start_matches("0x"), 16)?;
    if cpu.banked {
        address |= u32::from_str_radix(space, 16)? << 16;
    }
    let mut bytes = Vec::new();
    for token in tokens {
        match token.len() {
            2 => bytes.push(u8::from_str_radix(token, 16)?),
            8 => bytes.extend(u32::from_str_radix(token, 16)?.to_le_bytes()),
            _ => return Err(format!("`{token}` is neither a hex byte nor a hex word").into()),
        }
    }
    if bytes.is_empty() {
        return Err("a guard needs the original bytes".into());
    }
    let guard = format!("Guard {{ space: {space:?}, address: {address}, bytes: &{bytes:?} }}");
    Ok((guard, address, bytes.len()))
}
