//! Share codes: a game, a seed and rules in one short string, such as `RG1-04GG-2AH8-...`.
//!
//! `RG`, the format's version, then Crockford base 32 of: the logic version, the game, one tagged
//! record for each rule that is set, and a checksum. Packs and saves are too large to travel, so a
//! code holds their fingerprints and asks for the files.
//!
//! Stored codes depend on every number here and in the table of rules. Add, but never renumber.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use crc_fast::CrcAlgorithm;
use data_encoding::Encoding;
use itertools::Itertools;

use super::spelling::{Spelling, assignment, fingerprint, pack_fingerprint};
use super::table::CodeSlot;
use super::{GameId, Keep, Knob, LOGIC_VERSION, Rule, RuleKind, Rules, Setting};
use crate::model::Scale;

const FORMAT_VERSION: u32 = 1;
const MAX_CODE_BYTES: usize = 64 << 10;
const GROUP: usize = 5;

/// Ids common enough to get a byte each.
const KNOWN_IDS: &str = "easy normal hard nightmare story boss-rush contracts en es no-boss-timer \
    more-experience no-revive no-minimap one-chapter random-heroes all-same-heroes day-night \
    day-only night-only short-days game-difficulty boss-difficulty global-xp difficulty-xp \
    shop-costs rare-perk-chance elite-difficulty elite-chance boss-awakens";

// The tags that are no rule's own: a seed that is not a number, the bits, and what a save keeps.
const SEED_TEXT: u8 = 2;
const BITS: u8 = 4;
const KEEP: u8 = 13;

/// What a code holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shared {
    pub logic: u16,
    pub game: GameId,
    /// Without packs or a save.
    pub rules: Rules,
    /// What New Game+ keeps, if the code narrows it.
    pub keep: Option<BTreeSet<Keep>>,
    packs: Vec<(String, u32)>,
    save: Option<u32>,
    /// False if it goes on with a rule that this release does not know.
    pub is_whole: bool,
}

impl Shared {
    /// The rules of the very game that the code was made for, if this release can make it.
    pub fn for_generating(&self) -> Result<Rules> {
        let rules = self.for_new_seed()?;
        ensure!(
            !self.rules.race,
            "this is a race's share code, which holds no seed; ask the organiser for the patch, \
             or add --seed for a practice game with the race's rules"
        );
        rules.for_same_game(self.logic).context("cannot use this share code")
    }

    /// The code's rules, for another game than its own. That game is not part of its race.
    pub fn for_new_seed(&self) -> Result<Rules> {
        ensure!(
            self.is_whole,
            "this share code, of logic version {}, holds a rule that this release does not know; update rgpatch",
            self.logic
        );
        Ok(Rules { race: false, ..self.rules.clone() })
    }

    /// As [`Rules::lines`], with the files that the code asks for.
    pub fn lines(&self) -> Vec<(String, String)> {
        let mut lines = self.rules.clone().taken_by(self.logic).lines(self.game);
        lines.extend(self.save.map(|it| (Rule::NewGamePlus.to_string(), format!("save {it:08x}"))));
        lines.extend(self.keep.spell().into_iter().map(|keep| ("keep".to_owned(), keep)));
        let pack =
            |(name, print): &(String, u32)| (format!("pack {name}"), format!("files {print:08x}"));
        lines.extend(self.packs.iter().map(pack));
        lines
    }

    /// Checks that a run has the code's game, and the packs and save that the code could not hold.
    pub fn check(&self, game: GameId, rules: &Rules) -> Result<()> {
        game.require(self.game, "this share code is for")?;
        for (name, print) in &self.packs {
            ensure!(
                rules.packs.iter().any(|pack| pack_fingerprint(pack) == *print),
                "this share code needs the pack {name:?}, with the very files that its maker had; \
                 add it with --pack"
            );
        }
        let save = rules.new_game_plus.as_ref().map(|carried| fingerprint([&carried.save[..]]));
        ensure!(
            self.save.is_none() || self.save == save,
            "this share code carries its maker's save into New Game+; add that save with \
             --new-game-plus, or ask for the patch"
        );
        Ok(())
    }
}

fn alphabet() -> &'static Encoding {
    static CROCKFORD: std::sync::LazyLock<Encoding> = std::sync::LazyLock::new(|| {
        let mut spec = data_encoding::Specification::new();
        spec.symbols.push_str("0123456789ABCDEFGHJKMNPQRSTVWXYZ");
        spec.translate.from.push_str("OIL");
        spec.translate.to.push_str("011");
        spec.encoding().expect("32 distinct symbols")
    });
    &CROCKFORD
}

/// The code for `rules` on `game`. A race's holds neither seed nor secret.
pub fn encode(game: GameId, rules: &Rules) -> String {
    let (mut records, mut bits) = (Records::default(), 0u64);
    for &rule in Rule::ALL.iter().filter(|&&rule| !(rules.race && rule == Rule::Seed)) {
        match rule.declaration().code {
            CodeSlot::Tag(tag) => records.add_rule(tag, rule, rules),
            CodeSlot::Bit(bit) => bits |= u64::from(rules.turns_on(rule)) << bit,
            CodeSlot::Never => {}
        }
    }
    if bits != 0 {
        records.add(BITS).number(bits);
    }
    // By tag, except that the mode (8) and the language (9) have always followed the preset (5).
    records.0.sort_by_key(|&(tag, _)| if matches!(tag, 8 | 9) { 5 } else { tag });
    let mut out = Writer::default();
    out.number(LOGIC_VERSION).number(game as u8);
    for (tag, Writer(record)) in records.0 {
        out.number(tag).0.extend(record);
    }
    let Writer(mut bytes) = out;
    bytes.extend(checksum(&bytes));
    let digits = alphabet().encode(&bytes);
    let groups = digits.as_bytes().chunks(GROUP).map(String::from_utf8_lossy);
    format!("RG{FORMAT_VERSION}-{}", groups.format("-"))
}

/// Catches every slip within six neighbouring characters.
fn checksum(bytes: &[u8]) -> [u8; 4] {
    (crc_fast::checksum(CrcAlgorithm::Crc32Bzip2, bytes) as u32).to_be_bytes()
}

/// The format's version, and what follows it.
fn split(code: &str) -> Option<(u32, &str)> {
    let (prefix, body) = code.trim().split_once('-')?;
    let (letters, version) = prefix.split_at_checked(2)?;
    Some((version.parse().ok().filter(|_| letters.eq_ignore_ascii_case("RG"))?, body))
}

/// Whether `text` is meant as a code rather than as a file's name.
pub fn looks_like(text: &str) -> bool {
    split(text).is_some_and(|(_, body)| !body.contains(['.', '/', '\\']))
}

/// Reads a code of any logic version. Letter case, dashes and spaces do not count.
pub fn decode(code: &str) -> Result<Shared> {
    ensure!(code.len() <= MAX_CODE_BYTES, "a share code is at most {MAX_CODE_BYTES} characters");
    let (version, body) =
        split(code).context("this is not a share code; one starts with RG1- and has no dot")?;
    ensure!(
        version == FORMAT_VERSION,
        "this share code is of format {version}, and this release reads {FORMAT_VERSION}; check \
         its first three characters, or update rgpatch"
    );
    let body = body.replace(|letter: char| letter == '-' || letter.is_whitespace(), "");
    let bytes = alphabet().decode(body.to_ascii_uppercase().as_bytes()).unwrap_or_default();
    let intact = bytes.split_last_chunk().filter(|(records, sum)| checksum(records) == **sum);
    let (records, _) = intact.filter(|(records, _)| !records.is_empty()).context(
        "this share code has a typo or is cut short: its checksum does not match; copy it again",
    )?;
    let mut input = Reader(records);
    let logic = input.number()?;
    let game = *input
        .choice(GameId::ALL)
        .context("this share code is for a game that this release does not know; update rgpatch")?;
    let (rules, packs) = (Rules::default(), Vec::new());
    let mut shared = Shared { logic, game, rules, keep: None, packs, save: None, is_whole: true };
    // Newer rules have higher tags and come last, so all that this release knows is read first.
    while shared.is_whole && !input.0.is_empty() {
        shared.is_whole = shared.read_record(&mut input).is_ok();
    }
    Ok(shared)
}

impl Shared {
    fn read_record(&mut self, input: &mut Reader) -> Result<()> {
        let rule_in = |slot| {
            let found = Rule::ALL.iter().find(|rule| rule.declaration().code == slot);
            found.map(|&rule| (rule, rule.declaration().kind)).context("unknown rule")
        };
        match input.number()? {
            SEED_TEXT => self.rules.set(Rule::Seed, &input.text()?)?,
            KEEP => self.keep = Spelling::parse(&input.members(Keep::CHOICES.names)?)?,
            BITS => {
                let bits: u64 = input.number()?;
                for bit in (0..64).filter(|bit| bits >> bit & 1 == 1) {
                    let (rule, kind) = rule_in(CodeSlot::Bit(bit))?;
                    self.rules.set(rule, kind.names()[1])?;
                }
            }
            tag => match rule_in(CodeSlot::Tag(tag))? {
                (_, RuleKind::Packs) => self.packs.push((input.text()?, input.number()?)),
                (_, RuleKind::Save) => self.save = Some(input.number()?),
                (rule, kind) => self.rules.set(rule, &input.value(kind)?)?,
            },
        }
        Ok(())
    }
}

#[derive(Default)]
struct Records(Vec<(u8, Writer)>);

impl Records {
    fn add(&mut self, tag: u8) -> &mut Writer {
        &mut self.0.push_mut((tag, Writer::default())).1
    }

    fn add_rule(&mut self, tag: u8, rule: Rule, rules: &Rules) {
        match (rule.declaration().kind, &rules.new_game_plus) {
            (RuleKind::Packs, _) => rules.packs.iter().for_each(|pack| {
                self.add(tag).text(&pack.name).number(pack_fingerprint(pack));
            }),
            (RuleKind::Save, Some(carried)) => {
                self.add(tag).number(fingerprint([&carried.save[..]]));
                for keep in carried.keep.spell() {
                    self.add(KEEP).members(Keep::CHOICES.names, &keep);
                }
            }
            (kind, _) => rules.get(rule).iter().for_each(|value| {
                self.add_value(tag, kind, value).expect("a rule spells its value as its kind says");
            }),
        }
    }

    fn add_value(&mut self, tag: u8, kind: RuleKind, value: &str) -> Option<&mut Writer> {
        Some(match kind {
            RuleKind::Seed => match value.parse::<u64>() {
                Ok(number) if number.to_string() == value => self.add(tag).number(number),
                _ => self.add(SEED_TEXT).text(value),
            },
            RuleKind::Switch | RuleKind::OneOf(_) => {
                self.add(tag).number(kind.names().iter().position(|name| *name == value)? as u64)
            }
            RuleKind::AnyOf(choices) => self.add(tag).members(choices.names, value),
            RuleKind::Scale => self.add(tag).number(value.parse::<Scale>().ok()?.0),
            RuleKind::Id(_) => self.add(tag).id(value),
            RuleKind::Tweaks => {
                let (knob, setting) = assignment(value).ok()?;
                self.add(tag).number(knob.parse::<Knob>().ok()? as u8).setting(setting)
            }
            RuleKind::Modifiers => {
                let (id, setting) = assignment(value).ok()?;
                self.add(tag).id(id).setting(setting)
            }
            RuleKind::Save | RuleKind::Packs | RuleKind::Secret => return None,
        })
    }
}

#[derive(Default)]
struct Writer(Vec<u8>);

impl Writer {
    /// Seven bits a byte, lowest first.
    fn number(&mut self, number: impl Into<u64>) -> &mut Self {
        let mut number = number.into();
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
        self
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.number(text.len() as u64).0.extend(text.bytes());
        self
    }

    fn id(&mut self, id: &str) -> &mut Self {
        match KNOWN_IDS.split(' ').position(|known| known == id) {
            Some(index) => self.number(index as u64 + 1),
            None => self.number(0u8).text(id),
        }
    }

    fn setting(&mut self, setting: Setting) -> &mut Self {
        match setting {
            Setting::Gate(on) => self.number(on),
            Setting::Scale(scale) => self.number(u64::from(scale.0) + 2),
        }
    }

    /// A bit for each of `names` that is in `list`.
    fn members(&mut self, names: &[&str], list: &str) -> &mut Self {
        let is_listed = |name: &str| list.split(',').any(|member| member == name);
        self.number(names.iter().rev().fold(0, |bits, name| bits << 1 | u64::from(is_listed(name))))
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn number<T: TryFrom<u128>>(&mut self) -> Result<T> {
        let mut number = 0;
        for shift in (0..u64::BITS).step_by(7) {
            let byte = *self.0.split_off_first().context("a record is cut short")?;
            number |= u128::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return T::try_from(number).ok().context("a number is out of range");
            }
        }
        bail!("a number is too long")
    }

    fn text(&mut self) -> Result<String> {
        let length: usize = self.number()?;
        Ok(str::from_utf8(self.0.split_off(..length).context("a name is cut short")?)?.to_owned())
    }

    fn id(&mut self) -> Result<String> {
        match self.number::<usize>()?.checked_sub(1) {
            Some(index) => Ok(KNOWN_IDS.split(' ').nth(index).context("unknown id")?.to_owned()),
            None => self.text(),
        }
    }

    fn setting(&mut self) -> Result<Setting> {
        Ok(match self.number::<u64>()? {
            gate @ (0 | 1) => Setting::Gate(gate == 1),
            scale => Setting::Scale(Scale((scale - 2).try_into()?)),
        })
    }

    fn choice<'a, T>(&mut self, choices: &'a [T]) -> Result<&'a T> {
        choices.get(self.number::<usize>()?).context("unknown choice")
    }

    fn members(&mut self, names: &[&str]) -> Result<String> {
        let bits: u64 = self.number()?;
        ensure!(bits >> names.len() == 0, "unknown member");
        let mut members = (0..names.len()).filter(|bit| bits >> bit & 1 == 1).map(|bit| names[bit]);
        Ok(if bits == 0 { "none".to_owned() } else { members.join(",") })
    }

    /// A rule's value, spelled as for its flag.
    fn value(&mut self, kind: RuleKind) -> Result<String> {
        Ok(match kind {
            RuleKind::Seed => self.number::<u64>()?.to_string(),
            RuleKind::Switch | RuleKind::OneOf(_) => self.choice(kind.names())?.to_string(),
            RuleKind::AnyOf(choices) => self.members(choices.names)?,
            RuleKind::Scale => Scale(self.number()?).to_string(),
            RuleKind::Id(_) => self.id()?,
            RuleKind::Tweaks => format!("{}={}", self.choice(Knob::ALL)?, self.setting()?),
            RuleKind::Modifiers => format!("{}={}", self.id()?, self.setting()?),
            RuleKind::Save | RuleKind::Packs | RuleKind::Secret => bail!("it is not text"),
        })
    }
}
