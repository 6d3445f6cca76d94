//! A name for every id that a field can hold, and the way back.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow};
use enum_map::{Enum, EnumMap};
use foldhash::{HashMap, HashMapExt};

use super::Phrase;
use crate::model::{Id, Name, Table, World};
use crate::text;

/// What a number in a field stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(super) enum IdKind {
    Enemy,
    Item,
    Hero,
    Element,
    Ailment,
    Family,
    Spell,
    Skill,
    Battle,
    Script,
    Entrance,
}

impl IdKind {
    /// The games give these no names. Theirs are a number and a reminder: `#12 IMP+WOLF`.
    fn is_numbered(self) -> bool {
        matches!(self, Self::Battle | Self::Script)
    }
}

/// One world's names.
pub(super) struct WorldNames<'a> {
    pub world: &'a World,
    lists: NameLists,
}

/// Each list is made when first needed, and no name is in it twice.
#[derive(Clone, Default)]
pub(crate) struct NameLists(Arc<EnumMap<IdKind, OnceLock<Table<Number, Phrase>>>>);

/// Any kind's id.
type Number = crate::model::ItemId;

impl<'a> WorldNames<'a> {
    pub fn new(world: &'a World) -> Self {
        Self::cached(world, &NameLists::default())
    }

    /// `lists` are those of `world`, kept from one spoiler to the next.
    pub fn cached(world: &'a World, lists: &NameLists) -> Self {
        Self { world, lists: lists.clone() }
    }

    pub fn name(&self, kind: IdKind, id: u16) -> Cow<'_, Phrase> {
        let known = self.list(kind).get(id.into());
        known.map_or_else(|| Cow::Owned(format!("#{id}").into()), Cow::Borrowed)
    }

    /// The id that `name` stands for. `#12` is always understood, and letter case counts only
    /// where it tells two names apart.
    pub fn find(&self, kind: IdKind, name: &str) -> Result<u16> {
        let (list, noun): (_, &str) = (self.list(kind), kind.into());
        let (typed, name) = (name, name.trim());
        let digits = name.strip_prefix('#').map(|rest| match rest.split_once(' ') {
            Some((digits, _)) if kind.is_numbered() => digits,
            _ => rest,
        });
        let number = digits.and_then(|digits| digits.parse::<u16>().ok());
        // After a number, the rest of such a name is only a reminder.
        if !(kind.is_numbered() && number.is_some()) {
            let exact = list.iter().find(|(_, known)| &***known == typed);
            let mut alike = list.iter().filter(|(_, known)| known.is_like(name));
            let only_alike = || alike.next().filter(|_| alike.next().is_none());
            if let Some((id, _)) = exact.or_else(only_alike) {
                return Ok(id.into());
            }
        }
        if let Some(id) = number {
            // The model has a row for each of these; for the others, a name can be missing.
            let is_row =
                kind.is_numbered() || matches!(kind, IdKind::Enemy | IdKind::Item | IdKind::Hero);
            return match list.get(id.into()) {
                None if is_row => Err(anyhow!("this game has no {noun} #{id}")),
                _ => Ok(id),
            };
        }
        Err(match text::nearest(name, list.values().map(|known| &**known)) {
            _ if kind.is_numbered() => anyhow!("a {noun} starts with its number, as in \"#12\""),
            Some(near) => anyhow!("there is no {noun} {name:?}; did you mean {near:?}?"),
            None => anyhow!(
                "there is no {noun} {name:?}; give its name in the game, or \"#\" and its id"
            ),
        })
    }

    fn list(&self, kind: IdKind) -> &Table<Number, Phrase> {
        let (world, words) = (self.world, &self.world.limits.vocabulary);
        let plain = |names: &[Name]| unique((0..).zip(names));
        let spell = |id: u16| match world.spells.get(id.into()) {
            Some(spell) => Some(&world.items[spell.item].name),
            None => words.spells.get(usize::from(id)),
        };
        self.lists.0[kind].get_or_init(|| match kind {
            IdKind::Enemy => unique(world.enemies.iter().map(|(id, enemy)| (id.0, &enemy.name))),
            IdKind::Item => unique(world.items.iter().map(|(id, item)| (id.0, &item.name))),
            IdKind::Hero => unique(world.heroes.iter().map(|(id, name)| (id.0, name))),
            IdKind::Entrance => unique(world.entrances.iter().map(|(id, it)| (id.0, &it.name))),
            IdKind::Element => plain(&words.elements),
            IdKind::Ailment => plain(&words.ailments),
            IdKind::Family => plain(&words.families),
            IdKind::Spell => unique((0..).map_while(|id| Some((id, spell(id)?)))),
            IdKind::Skill => plain(&words.skills),
            IdKind::Battle => numbered(&world.formations, |formation, add| {
                let enemies = formation.groups.iter().filter_map(|g| world.enemies.get(g.enemy));
                enemies.for_each(|enemy| add(&enemy.name));
            }),
            IdKind::Script => numbered(&world.enemy_scripts, |script, add| {
                let spells = script.spells.iter().map(|&id| spell(id.into()));
                let skills = script.skills.iter().map(|&id| words.skills.get(usize::from(id)));
                spells.chain(skills).flatten().for_each(add);
            }),
        })
    }
}

/// Adds its id to each name that is empty or shared: `Potion #12`.
fn unique<'a>(names: impl Iterator<Item = (u16, &'a Name)> + Clone) -> Table<Number, Phrase> {
    let mut counts = HashMap::<_, u32>::with_capacity(256);
    names.clone().for_each(|(_, name)| *counts.entry(name).or_default() += 1);
    let phrase = |(id, name): (u16, &Name)| {
        let is_clear = !name.is_empty() && !name.contains('#') && counts[name] == 1;
        (id.into(), if is_clear { name[..].into() } else { format!("{name} #{id}").trim().into() })
    };
    names.map(phrase).collect()
}

fn numbered<'a, K: Id, T>(
    rows: &'a Table<K, T>,
    members: impl Fn(&'a T, &mut dyn FnMut(&'a Name)),
) -> Table<Number, Phrase> {
    let (mut text, mut seen) = (String::new(), Vec::new());
    let names = rows.iter().map(|(id, row)| {
        let id: u16 = id.into();
        text.clear();
        seen.clear();
        text.push('#');
        text.push_str(itoa::Buffer::new().format(id));
        members(row, &mut |name| {
            if !seen.contains(&name) {
                text.push(if seen.is_empty() { ' ' } else { '+' });
                text.push_str(name);
                seen.push(name);
            }
        });
        (id.into(), text.as_str().into())
    });
    names.collect()
}
