//! The one mapping between the model and a spoiler: every section, and every field that a run can
//! change. Recording, hashing and rebuilding all walk it.
//!
//! Stored spoilers and their hashes depend on these keys and their order. Add, but never rename or
//! move.

use std::borrow::Cow;

use super::Phrase;
use super::codecs::{Bits, Codec, Counted, ListOf, Maybe, Plain, Rolled, Word};
use super::names::IdKind;
use super::spells::SpellSummary;
use crate::model::*;

/// A row of the model that a spoiler lists.
pub(super) trait Recorded: Clone + PartialEq {
    fn title(&self, id: u16, world: &World) -> Phrase;
    fn fields(visit: &mut impl VisitFields<Self>, limits: &Limits);
}

#[derive(Clone, Copy)]
pub(super) struct FieldKey {
    /// The same in every game and release.
    pub id: &'static str,
    /// The game's own word, which spoilers show.
    pub label: &'static str,
}

impl From<&'static str> for FieldKey {
    fn from(id: &'static str) -> Self {
        Self { id, label: id }
    }
}

pub(super) trait VisitFields<R> {
    /// `get` and `get_mut` reach the same field, or `None` in a row that lacks it.
    fn field<T: PartialEq>(
        &mut self,
        key: FieldKey,
        codec: impl Codec<T>,
        get: impl Fn(&R) -> Option<&T>,
        get_mut: impl Fn(&mut R) -> Option<&mut T>,
    );
}

pub(super) type GetTable<K, R> = fn(&World) -> Cow<'_, Table<K, R>>;
pub(super) type SetTable<K, R> = fn(&mut World, Table<K, R>);

pub(super) trait VisitSections {
    fn table<K: Id, R: Recorded>(
        &mut self,
        key: &'static str,
        get: GetTable<K, R>,
        set: SetTable<K, R>,
    );
}

/// Visits each field, picked out of its row by a pattern.
macro_rules! fields {
    ($visit:ident; $($key:expr, $codec:expr, $pattern:pat => $field:ident;)*) => {$(
        #[allow(unreachable_patterns)]
        $visit.field(
            FieldKey::from($key),
            $codec,
            |row| match row { $pattern => Some($field), _ => None },
            |row| match row { $pattern => Some($field), _ => None },
        );
    )*};
}

/// Things come before whatever names them, so that a rebuild knows their new names in time.
pub(super) fn sections(visit: &mut impl VisitSections) {
    macro_rules! tables {
        ($($key:literal => $table:ident,)*) => {
            // A table that is added to the world and not listed below fails to compile here.
            let _ = |world: World| World {
                $($table: world.$table,)*
                party: world.party,
                // No run changes these.
                limits: world.limits,
                safety: world.safety,
                places: world.places,
                heroes: world.heroes,
            };
            $(visit.table($key, |world| Cow::Borrowed(&world.$table), |world, rows| world.$table = rows);)*
        };
    }
    tables! {
        "items" => items,
        "spells" => spells,
        "gear-spells" => gear_spells,
        "enemies" => enemies,
        "enemy-scripts" => enemy_scripts,
        "formations" => formations,
        "areas" => areas,
        "rates" => rates,
        "shops" => shops,
        "fees" => fees,
        "chests" => chests,
        "outfits" => outfits,
        "remedies" => remedies,
        "roll-tables" => roll_tables,
        "givers" => givers,
        "entrances" => entrances,
        "vehicles" => vehicles,
        "arts" => arts,
        "gear-stats" => gear_stats,
        "spell-costs" => spell_costs,
        "elements" => affinities,
        "casino" => casino_prizes,
    }
    visit.table(
        "party",
        |world| Cow::Owned([(HeroId(0), world.party.clone())].into_iter().collect()),
        |world, rows| world.party = rows[HeroId(0)].clone(),
    );
}

impl Recorded for Enemy {
    fn title(&self, _: u16, _: &World) -> Phrase {
        Phrase::from(&*self.name)
    }

    fn fields(visit: &mut impl VisitFields<Self>, limits: &Limits) {
        fields!(visit; "name", Plain, Self { name, .. } => name;);
        for &StatLimit { stat, label, .. } in &limits.stats {
            let key = FieldKey { id: stat.into(), label };
            visit.field(key, Plain, |row| Some(&row.stats[stat]), |row| Some(&mut row.stats[stat]));
        }
        fields! { visit;
            "hits", Plain, Self { attacks: Attacks::Hits(hits), .. } => hits;
            "attack-budget", Plain, Self { attacks: Attacks::Budget { budget, .. }, .. } => budget;
            "attack-costs", ListOf::Fixed(Plain), Self { attacks: Attacks::Budget { costs, .. }, .. } => costs;
            "drop", Maybe(Counted), Self { drop, .. } => drop;
            "steal", Maybe(Counted), Self { steal, .. } => steal;
            "element", IdKind::Element, Self { element: Some(element), .. } => element;
            "touch", Bits(IdKind::Ailment), Self { traits: Traits { touch, .. }, .. } => touch;
            "families", Bits(IdKind::Family), Self { traits: Traits { families, .. }, .. } => families;
            "weaknesses", Bits(IdKind::Element), Self { traits: Traits { weaknesses, .. }, .. } => weaknesses;
            "resistances", Bits(IdKind::Element), Self { traits: Traits { resistances, .. }, .. } => resistances;
            "script", Maybe(IdKind::Script), Self { script, .. } => script;
            "picture", Plain, Self { look: Some(Look { picture, .. }), .. } => picture;
            "palette", Plain, Self { look: Some(Look { palette, .. }), .. } => palette;
            "elite", Plain, Self { elite, .. } => elite;
        }
    }
}

impl Recorded for Spell {
    fn title(&self, _: u16, world: &World) -> Phrase {
        Phrase::from(&*world.items[self.item].name)
    }

    fn fields(visit: &mut impl VisitFields<Self>, _: &Limits) {
        fields! { visit;
            "summary", SpellSummary, spell => spell;
            "effect", Word, Self { effect, .. } => effect;
            "target", Word, Self { target, .. } => target;
            "power", Plain, Self { power, .. } => power;
            "ailments", Bits(IdKind::Ailment), Self { ailments, .. } => ailments;
            "wards", Bits(IdKind::Element), Self { wards, .. } => wards;
            "element", Bits(IdKind::Element), Self { element, .. } => element;
            "accuracy", Plain, Self { accuracy, .. } => accuracy;
            "in-menu", Maybe(Word), Self { in_menu, .. } => in_menu;
            "when-confused", Plain, Self { when_confused, .. } => when_confused;
            "learners", Bits(IdKind::Hero), Self { learners, .. } => learners;
            "promoted-learners", Bits(IdKind::Hero), Self { promoted_learners, .. } => promoted_learners;
            "picture", Plain, Self { picture, .. } => picture;
            "colour", Plain, Self { colour, .. } => colour;
            "message", Plain, Self { message, .. } => message;
        }
    }
}

impl Recorded for EnemyScript {
    fn title(&self, id: u16, _: &World) -> Phrase {
        format!("Script #{id}").into()
    }

    fn fields(visit: &mut impl VisitFields<Self>, _: &Limits) {
        fields! { visit;
            "spell-chance", Plain, Self { spell_chance, .. } => spell_chance;
            "spells", ListOf::Free(IdKind::Spell), Self { spells, .. } => spells;
            "skill-chance", Plain, Self { skill_chance, .. } => skill_chance;
            "skills", ListOf::Free(IdKind::Skill), Self { skills, .. } => skills;
        }
    }
}

impl Recorded for Formation {
    fn title(&self, id: u16, world: &World) -> Phrase {
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(id);
        match self.place.and_then(|place| world.places.get(place)) {
            Some(place) => Phrase::joined(&[&place.name, " battle #", digits]),
            None => Phrase::joined(&["Battle #", digits]),
        }
    }

    fn fields(visit: &mut impl VisitFields<Self>, _: &Limits) {
        fields! { visit;
            "enemies", ListOf::Free(Counted), Self { groups, .. } => groups;
            "no-escape", Plain, Self { no_escape, .. } => no_escape;
            "surprise", Plain, Self { surprise, .. } => surprise;
        }
    }
}

impl Recorded for Outfit {
    fn title(&self, _: u16, world: &World) -> Phrase {
        let hero = world.heroes.get(self.hero).map_or("Hero", |name| name);
        format!("{hero}'s {}", self.slot).into()
    }

    fn fields(visit: &mut impl VisitFields<Self>, _: &Limits) {
        fields!(visit; "item", Maybe(IdKind::Item), Self { item, .. } => item;);
    }
}

impl Recorded for Vehicle {
    fn title(&self, _: u16, _: &World) -> Phrase {
        Phrase::from(&*self.name)
    }

    fn fields(visit: &mut impl VisitFields<Self>, _: &Limits) {
        fields! { visit;
            "x", Plain, Self { start: Square { x, .. }, .. } => x;
            "y", Plain, Self { start: Square { y, .. }, .. } => y;
        }
    }
}

/// The party, as a table of one row.
impl Recorded for Vec<HeroId> {
    fn title(&self, _: u16, _: &World) -> Phrase {
        "New game".into()
    }

    fn fields(visit: &mut impl VisitFields<Self>, _: &Limits) {
        fields!(visit; "heroes", ListOf::Free(IdKind::Hero), party => party;);
    }
}

/// Rows that have a name of their own and plain fields.
macro_rules! named_rows {
    ($($row:ident { $($key:literal, $codec:expr, $field:ident;)* })*) => {$(
        impl Recorded for $row {
            fn title(&self, _: u16, _: &World) -> Phrase {
                Phrase::from(&*self.name)
            }

            fn fields(visit: &mut impl VisitFields<Self>, _: &Limits) {
                fields!(visit; $($key, $codec, Self { $field, .. } => $field;)*);
            }
        }
    )*};
}

named_rows! {
    Item { "name", Plain, name; "price", Plain, price; }
    GearSpell { "casts", IdKind::Spell, spell; }
    Area { "battles", ListOf::Fixed(Rolled), slots; }
    Rate { "rate", ListOf::Fixed(Plain), values; }
    Shop { "stock", ListOf::Roomy(IdKind::Item), stock; }
    Fee { "price", Plain, price; }
    Chest { "item", IdKind::Item, item; }
    Giver { "item", Maybe(IdKind::Item), item; }
    Entrance { "leads-to", IdKind::Entrance, leads_to; }
    Art { "inputs", Plain, inputs; }
    GearStats {
        "ATK", Plain, attack;
        "UDF", Plain, upper_defence;
        "LDF", Plain, lower_defence;
        "SPD", Plain, speed;
        "INT", Plain, intelligence;
    }
    SpellCost { "MP", Plain, mp; }
    Affinity { "against", ListOf::Fixed(Plain), against; "cast-by", ListOf::Fixed(Plain), cast_by; }
    CasinoPrize { "item", IdKind::Item, item; }
    Remedy { "restores", Plain, amount; }
    RollTable { "rolls", ListOf::Fixed(Plain), rolls; }
}

pub(super) fn section_keys() -> Vec<&'static str> {
    let mut keys = Vec::new();
    sections(&mut keys);
    keys
}

impl VisitSections for Vec<&'static str> {
    fn table<K: Id, R: Clone>(&mut self, key: &'static str, _: GetTable<K, R>, _: SetTable<K, R>) {
        self.push(key);
    }
}
