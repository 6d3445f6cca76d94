//! Reads a seeds file: a plain list, or a table that a spreadsheet saved as CSV.

use anyhow::{Result, bail, ensure};

use super::seeds::MAX_SEEDS;

/// What a heading may say besides "seed", as in "Seed no." and "Race seeds".
const HEADING_WORDS: &[&str] =
    &["", "name", "number", "num", "no", "nr", "id", "value", "text", "list", "race", "game"];
const QUOTE: &str = "put a seed that holds a comma or a semicolon in double quotes";
const ADD_HEADING: &str = "put a first line that says `seed`";

/// Each seed's line and text, and how many lines were comments or headings.
pub(super) fn read(text: &str) -> Result<(Vec<(usize, String)>, usize)> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // `#` alone may head a column of row numbers, and Excel's `sep=;` is no seed.
    let is_skipped = |line: &str| {
        let mut cells = line.split([',', ';', '\t']).map(|cell| cell.trim().trim_matches('"'));
        let first = cells.next().unwrap_or_default();
        (first.starts_with('#') && !is_error(first) && !(first == "#" && cells.any(is_heading)))
            || (line.starts_with("sep=") && line.len() == "sep=;".len())
    };
    let mut skipped = text.lines().filter(|line| is_skipped(line)).count();
    let rows: String =
        text.lines().flat_map(|line| [if is_skipped(line) { "" } else { line }, "\n"]).collect();
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .delimiter(separator(&rows))
        .from_reader(rows.as_bytes());

    let (mut seeds, mut row) = (Vec::new(), csv::StringRecord::new());
    let (mut heading, mut width, mut crowded) = (None, 0, None);
    while reader.read_record(&mut row)? {
        let line = reader.position().line() as usize - 1;
        let filled = || row.iter().filter(|cell| !cell.is_empty());
        // A note in another column may have several lines.
        let seed_cells =
            heading.map_or(row.as_slice(), |column| row.get(column).unwrap_or_default());
        ensure!(
            !seed_cells.contains('\n'),
            "line {}: a double quote is not closed; close it or remove it",
            row.position().map_or(0, csv::Position::line)
        );
        match (heading, row.iter().position(is_heading)) {
            (None, Some(column)) => {
                if let (Some((first, _)), 1) = (seeds.first(), filled().count()) {
                    bail!(
                        "line {line} looks like a heading, so line {first} may be a title or a seed; delete one of them, or start it with #"
                    );
                }
                // What stands above a table's headings is its title.
                skipped += 1 + seeds.drain(..).count();
                (heading, width) = (Some(column), row.len());
            }
            (Some(_), Some(column)) if heading == Some(column) => skipped += 1,
            (Some(_), _) if row.iter().skip(width).any(|cell| !cell.is_empty()) => {
                bail!("line {line} has more cells than the headings; {QUOTE}")
            }
            (Some(column), _) => match seed_in(&row, column) {
                Some(cell) => seeds.push((line, cell.to_owned())),
                None => skipped += filled().take(1).count(),
            },
            (None, None) => {
                crowded = crowded.or(filled().nth(1).map(|_| line));
                seeds.extend(filled().next().map(|cell| (line, cell.to_owned())));
            }
        }
        ensure!(seeds.len() as u64 <= MAX_SEEDS, "it holds over {MAX_SEEDS} seeds; split it");
    }
    if heading.is_none() {
        if let Some(line) = crowded {
            bail!(
                "line {line} has several cells; {ADD_HEADING} above the column of seeds, or {QUOTE}"
            );
        }
        if let [(line, first), rest @ ..] = &seeds[..] {
            ensure!(
                is_number(first) || rest.is_empty() || !rest.iter().all(|(_, it)| is_number(it)),
                "line {line}, {first:?}, may be a heading above the numbers; delete it if so, and if it is a seed, {ADD_HEADING}"
            );
        }
    }
    if let Some((line, seed)) = seeds.iter().find(|(_, seed)| is_reformatted_number(seed)) {
        bail!(
            "line {line}: {seed:?} is a number as a spreadsheet shows it, and would give another game than its plain digits; format the column as text, and save the file again"
        );
    }
    if let Some((line, error)) = seeds.iter().find(|(_, seed)| is_error(seed)) {
        bail!(
            "line {line}: {error} is a spreadsheet's error; mend that cell, and save the file again"
        );
    }
    Ok((seeds, skipped))
}

/// The separator of the first row that has one outside double quotes.
fn separator(rows: &str) -> u8 {
    let of_row = |row: &str| {
        let unquoted = || row.trim().split('"').step_by(2);
        b"\t;,".iter().copied().find(|&it| unquoted().any(|part| part.contains(char::from(it))))
    };
    rows.lines().find_map(of_row).unwrap_or(b',')
}

/// A dash marks an empty cell, and a row of totals holds no seed.
fn seed_in(row: &csv::StringRecord, column: usize) -> Option<&str> {
    let is_total = column > 0 && row[0].eq_ignore_ascii_case("total");
    row.get(column).filter(|cell| !is_total && !["", "-"].contains(cell))
}

fn is_error(cell: &str) -> bool {
    ["#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"].contains(&cell)
}

fn is_heading(cell: &str) -> bool {
    let words = || cell.split(|letter: char| !letter.is_alphanumeric());
    let is_any = |word: &str, all: &[&str]| all.iter().any(|it| it.eq_ignore_ascii_case(word));
    let is_seed = |word: &str| is_any(word, &["seed", "seeds"]);
    words().any(is_seed) && words().all(|word| is_seed(word) || is_any(word, HEADING_WORDS))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether it is like `42.0`, `1,234,567` or `1.23457E+11`.
fn is_reformatted_number(text: &str) -> bool {
    let (digits, exponent) = text.split_once("E+").or(text.split_once("e+")).unwrap_or((text, ""));
    let groups = || digits.split(['.', ',', '\u{A0}', '\u{202F}']);
    let is_zeros = |group: &str| group.bytes().all(|digit| digit == b'0');
    let is_grouped =
        groups().count() > 1 && groups().skip(1).all(|group| group.len() == 3 || is_zeros(group));
    groups().all(is_number) && (is_number(exponent) || is_grouped)
}
