//! The sample's spells. Their numbers are invented; the menu's have the ids that the safety list expects.

use anyhow::Result;

use super::builder::Sample;
use crate::games::ff1::at;
use crate::games::ff1::limits::{SPELL_COUNT, SPELL_LEVELS, ailment, element};
use crate::games::ff1::records::{FIRST_SPELL, STARTING_CLASSES};
use crate::games::ff1::spells::store::{self, MENU_USES};
use crate::model::{MenuUse, Spell, SpellEffect, SpellTarget};

/// In the order of [`MENU_USES`].
const IN_MENU: [u8; 13] =
    [0x00, 0x10, 0x20, 0x30, 0x13, 0x33, 0x23, 0x18, 0x21, 0x38, 0x26, 0x28, 0x29];
const FIRST_ATTACK: u8 = 4;

pub(super) fn write(sample: &mut Sample) -> Result<()> {
    let records: Vec<_> = (0..SPELL_COUNT as u8).map(|id| store::record(spell(id))).collect();
    sample.put(at::SPELLS, &records)?;
    for (index, id) in IN_MENU.into_iter().enumerate() {
        sample.put(store::comparison(index), &(FIRST_SPELL + id))?;
    }
    sample.put(at::CONFUSED_SPELL, &FIRST_ATTACK)?;
    for (index, (_, field)) in (0..).zip(store::gear_fields().skip(30).step_by(9)) {
        // From level 3 on, the first black spell of a level reaches every foe.
        sample.put(field, &(8 * (2 + index % 3) + FIRST_ATTACK + 1))?;
    }
    // Three classes learn nothing. Then come one of both schools, a white one and a black one.
    let bans: [[u8; SPELL_LEVELS]; 2 * STARTING_CLASSES] = std::array::from_fn(|class| {
        std::array::from_fn(|level| match class % STARTING_CLASSES {
            3 if level < 5 => 0x11,
            4 => 0x0F,
            5 => 0xF0,
            _ => 0xFF,
        })
    });
    sample.put(at::SPELL_BANS, &bans)
}

fn spell(id: u8) -> Spell {
    use {SpellEffect::*, SpellTarget::*};
    let level = id / 8 + 1;
    let in_menu = IN_MENU.iter().position(|&it| it == id).map(|at| MENU_USES[at]);
    let (effect, target, amount) = match (in_menu, id % 8) {
        (Some(MenuUse::HealOne), _) => (Heal, OneAlly, 14 * level),
        (Some(MenuUse::HealParty), _) => (Heal, AllAllies, 5 * level),
        (Some(MenuUse::Restore), _) => (Restore, OneAlly, 0),
        (Some(MenuUse::CurePoison), _) => (Cure, OneAlly, ailment::POISONED),
        (Some(MenuUse::LeaveFloor | MenuUse::LeaveDungeon), _) => (Nothing, AllAllies, 0),
        (Some(_), _) => (Nothing, OneAlly, 0),
        (None, 0 | 2) => (AbsorbUp, OneAlly, 5 * level),
        (None, 1) => (DamageUndead, AllFoes, 13 * level),
        (None, 3) => (Ward, AllAllies, 1 << (level - 1)),
        (None, 5) => (Inflict, AllFoes, ailment::SLEEP),
        (None, 6) => (DamageUp, OneAlly, 4 * level),
        (None, 7) if level == 3 => (EvadeDown, AllFoes, 30),
        (None, _) => (Damage, if level < 3 { OneFoe } else { AllFoes }, 11 * level),
    };
    Spell {
        effect,
        target,
        power: amount,
        ailments: amount,
        wards: amount,
        element: if effect == Damage { element::FIRE << (id % 3) } else { 0 },
        accuracy: if target.is_hostile() { 20 } else { 0 },
        in_menu,
        picture: 0xB0 + id % 8 * 8,
        colour: 0x20 + level,
        ..store::BLANK
    }
}
