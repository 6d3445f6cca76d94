//! A generated spell's name, picture, colour and message. All follow from what it does.

use super::book::BLACK;
use crate::games::ff1::limits::ailment::*;
use crate::games::ff1::limits::element::*;
use crate::model::{MenuUse, Spell, SpellEffect, SpellTarget};

/// By element, lowest bit first and then for none: its letter, the stem of its attacks, its colour.
const ELEMENTS: [(char, &str, u8); 9] = [
    ('M', "PSI", 0x25),
    ('P', "BIO", 0x2A),
    ('T', "AGE", 0x2C),
    ('D', "ROT", 0x23),
    ('F', "FIR", 0x26),
    ('I', "ICE", 0x21),
    // For bolt. The game's small L looks like an I.
    ('B', "LIT", 0x28),
    ('E', "QAK", 0x27),
    ('X', "RAY", 0x20),
];

// The game's pictures of spells.
const SHIELD: u8 = 0xB0;
const SPARKLE: u8 = 0xB8;
const HEALING: u8 = 0xC0;
const BEAM: u8 = 0xC8;
const BALL: u8 = 0xD0;
const DOOM: u8 = 0xD8;
const CLEANSING: u8 = 0xE0;
const MIST: u8 = 0xE8;

/// The element's row of [`ELEMENTS`].
fn element(mask: u8) -> (char, &'static str, u8) {
    ELEMENTS[mask.trailing_zeros() as usize]
}

fn stem(spell: &Spell) -> &'static str {
    match (spell.effect, spell.ailments) {
        (SpellEffect::Damage, _) => element(spell.element).1,
        (SpellEffect::DamageUndead, _) => "HRM",
        (SpellEffect::Inflict, DEAD) => "DIE",
        (SpellEffect::Inflict, STONE) => "ROK",
        (SpellEffect::Inflict, STUN) => "STN",
        (SpellEffect::Inflict, SLEEP) => "NAP",
        (SpellEffect::Inflict, CONFUSE) => "MAD",
        (SpellEffect::Inflict, DARK) => "DIM",
        (SpellEffect::Inflict, MUTE) => "MUT",
        (SpellEffect::Inflict, _) => "HEX",
        (SpellEffect::InflictWeak, DEAD) => "END",
        (SpellEffect::InflictWeak, _) => "PIN",
        (SpellEffect::Slow, _) => "SLO",
        (SpellEffect::Scare, _) => "BOO",
        (SpellEffect::EvadeDown, _) => "LOK",
        (SpellEffect::StripResistances, _) => "RIP",
        (SpellEffect::Heal, _) => "CUR",
        (SpellEffect::Restore, _) => "MAX",
        (SpellEffect::Cure | SpellEffect::Nothing, _) => "RID",
        (SpellEffect::AbsorbUp, _) => "DEF",
        (SpellEffect::EvadeUp, _) => "EVA",
        (SpellEffect::DamageUp, _) => "ATK",
        (SpellEffect::Haste, _) => "FST",
        (SpellEffect::Ward, _) => match spell.wards.count_ones() {
            1 => "WRD",
            2 => "WD",
            _ => "WALL",
        },
    }
}

/// The stem says what it does, and its case whom it reaches: `FIR` a whole side, `Fir` one target,
/// `def` the caster. Then come the elements of a hex or a ward in the other case, or else the level.
pub fn name(spell: &Spell, school: usize, level: usize) -> String {
    let stem = match spell.in_menu {
        Some(MenuUse::CurePoison) => "PURE",
        Some(MenuUse::CureStone) => "SOFT",
        Some(MenuUse::Revive) => "LIFE",
        Some(MenuUse::ReviveFully) => "RISE",
        Some(MenuUse::LeaveFloor) => "WARP",
        Some(MenuUse::LeaveDungeon) => "EXIT",
        _ if (school, spell.effect, spell.element) == (BLACK, SpellEffect::Damage, 0) => "NUK",
        _ => stem(spell),
    };
    let mut ending: String = match spell.effect {
        SpellEffect::Ward => {
            (0..8).filter(|bit| spell.wards >> bit & 1 == 1).map(|bit| ELEMENTS[bit].0).collect()
        }
        SpellEffect::Inflict
        | SpellEffect::InflictWeak
        | SpellEffect::Slow
        | SpellEffect::Scare => element(spell.element).0.into(),
        _ => (level + 1).to_string(),
    };
    let mut name = stem.to_owned();
    match spell.target {
        SpellTarget::AllFoes | SpellTarget::AllAllies => ending.make_ascii_lowercase(),
        SpellTarget::OneFoe | SpellTarget::OneAlly => name[1..].make_ascii_lowercase(),
        SpellTarget::Caster => name.make_ascii_lowercase(),
    }
    name.chars().chain(ending.chars()).take(4).collect()
}

/// Messages are numbers in the game's own list.
pub fn dress(spell: Spell) -> Spell {
    let own = element(spell.element).2;
    let (picture, colour, message) = match spell.effect {
        SpellEffect::Nothing => return spell,
        SpellEffect::Damage if matches!(spell.element, LIGHTNING | TIME | 0) => (BEAM, own, 0),
        SpellEffect::Damage => (BALL, own, 0),
        SpellEffect::DamageUndead => (BEAM, 0x24, 0),
        SpellEffect::Inflict | SpellEffect::InflictWeak => match (spell.ailments, spell.element) {
            (DEAD, EARTH) => (DOOM, own, 22),
            (DEAD, TIME) => (DOOM, own, 31),
            (DEAD, POISON) => (DOOM, own, 77),
            (DEAD, _) => (DOOM, own, 21),
            (STONE, _) => (DOOM, own, 0),
            (STUN, TIME) => (MIST, own, 30),
            (STUN, _) => (MIST, own, 13),
            // An ailment announces itself.
            _ => (MIST, own, 0),
        },
        SpellEffect::Slow => (MIST, own, 11),
        SpellEffect::Scare => (MIST, own, 15),
        SpellEffect::EvadeDown => (SPARKLE, 0x28, 5),
        SpellEffect::StripResistances => (SPARKLE, 0x20, 29),
        SpellEffect::Heal => (HEALING, 0x29, 1),
        SpellEffect::Restore => (HEALING, 0x21, 24),
        SpellEffect::Cure => (CLEANSING, 0x2A, 0),
        SpellEffect::AbsorbUp => (SHIELD, 0x29, 2),
        SpellEffect::EvadeUp => (SHIELD, 0x23, 3),
        SpellEffect::DamageUp => (SPARKLE, 0x2B, 10),
        SpellEffect::Haste => (SPARKLE, 0x2A, 18),
        SpellEffect::Ward => {
            let message = match spell.wards {
                LIGHTNING => 8,
                FIRE => 12,
                ICE => 16,
                u8::MAX => 28,
                _ => 25,
            };
            (SHIELD, element(spell.wards).2, message)
        }
    };
    Spell { picture, colour, message, ..spell }
}
