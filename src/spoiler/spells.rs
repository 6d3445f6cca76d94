//! A spell in words.

use anyhow::Result;

use super::Value;
use super::codecs::{Bits, Codec};
use super::digest::ResultHasher;
use super::names::{IdKind, WorldNames};
use crate::model::{MenuUse, Spell, SpellEffect, SpellTarget};

/// The ailments whose names are not nouns, and the nouns that shops have for them.
const NOUNS: [(&str, &str); 4] =
    [("dead", "death"), ("dark", "darkness"), ("mute", "silence"), ("confuse", "confusion")];

/// A spell's name and what it does. It follows from the other fields, so it is never read back.
#[derive(Clone, Copy)]
pub(super) struct SpellSummary;

impl Codec<Spell> for SpellSummary {
    fn show(self, spell: &Spell, names: &WorldNames) -> Value {
        format!("{}: {}", names.name(IdKind::Item, spell.item.0), does(spell, names)).into()
    }

    fn read(self, _: &Value, old: Option<&Spell>, _: &WorldNames) -> Result<Spell> {
        old.copied().ok_or_else(|| anyhow::anyhow!("a summary makes no spell"))
    }

    fn hash(self, _: &Spell, _: &mut ResultHasher) {}
}

pub(super) fn does(spell: &Spell, names: &WorldNames) -> String {
    let listed = |kind, mask: u8| {
        let list = Bits(kind).show(&mask, names).to_string();
        list.rsplit_once(", ").map(|(most, last)| format!("{most} and {last}")).unwrap_or(list)
    };
    let whom = match spell.target {
        SpellTarget::AllFoes => "all foes",
        SpellTarget::OneFoe => "one foe",
        SpellTarget::Caster => "the caster",
        SpellTarget::AllAllies => "the party",
        SpellTarget::OneAlly => "one ally",
    };
    let power = u32::from(spell.power);
    let ailments = listed(IdKind::Ailment, spell.ailments);
    let ailments = NOUNS.iter().fold(ailments, |list, (state, noun)| list.replace(state, noun));
    let mut words = match spell.effect {
        SpellEffect::Nothing => outside_battle(spell.in_menu).to_owned(),
        SpellEffect::Damage => format!("deals {power}-{} damage to {whom}", 4 * power),
        SpellEffect::DamageUndead => {
            format!("deals {power}-{} damage to {whom}, if undead", 4 * power)
        }
        SpellEffect::Inflict => format!("may inflict {ailments} on {whom}"),
        SpellEffect::InflictWeak => format!("inflicts {ailments} on {whom} with 300 HP or less"),
        SpellEffect::Slow => format!("may slow the attacks of {whom}"),
        SpellEffect::Scare => format!("may lower the morale of {whom} by {power}"),
        SpellEffect::EvadeDown => format!("may lower the evade of {whom} by {power}"),
        SpellEffect::StripResistances => format!("may remove the resistances of {whom}"),
        SpellEffect::Heal => format!("restores {power}-{} HP to {whom}", (2 * power).min(255)),
        SpellEffect::Restore => format!("restores all HP to {whom} and cures every ailment"),
        SpellEffect::Cure => format!("cures {whom} of {ailments}"),
        SpellEffect::AbsorbUp => format!("raises the absorb of {whom} by {power}"),
        SpellEffect::EvadeUp => format!("raises the evade of {whom} by {power}"),
        SpellEffect::DamageUp => format!("raises the damage of {whom} by {power}"),
        SpellEffect::Haste => format!("doubles the hits of {whom}"),
        SpellEffect::Ward if spell.wards == u8::MAX => {
            format!("guards {whom} against every element")
        }
        SpellEffect::Ward => {
            format!("guards {whom} against {}", listed(IdKind::Element, spell.wards))
        }
    };
    let element = (spell.element != 0).then(|| listed(IdKind::Element, spell.element));
    let rolls = spell.target.is_hostile() && spell.effect != SpellEffect::InflictWeak;
    let accuracy = rolls.then(|| format!("accuracy {}", spell.accuracy));
    let details: Vec<_> = element.into_iter().chain(accuracy).collect();
    if !details.is_empty() {
        words += &format!(" ({})", details.join(", "));
    }
    words
}

fn outside_battle(in_menu: Option<MenuUse>) -> &'static str {
    match in_menu {
        Some(MenuUse::CureStone) => "cures one ally of stone, outside battle",
        Some(MenuUse::Revive) => "revives one ally with 1 HP, outside battle",
        Some(MenuUse::ReviveFully) => "revives one ally with full HP, outside battle",
        Some(MenuUse::LeaveFloor) => "goes back one floor",
        Some(MenuUse::LeaveDungeon) => "leaves a dungeon",
        _ => "does nothing in battle",
    }
}
