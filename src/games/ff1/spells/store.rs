//! Reads and writes the spells: their records, names and permissions, what the menu does with them,
//! and the gear that casts them.

use std::borrow::Cow;

use anyhow::{Context, Result, ensure};

use crate::games::ff1::limits::{SPELL_COUNT, SPELL_LEVELS, SPELLS_A_LEVEL};
use crate::games::ff1::records::*;
use crate::games::ff1::rom::{Address, Rom};
use crate::games::ff1::{at, fixes, read, text};
use crate::games::link::{Blob, Linker};
use crate::model::{
    GearSpell, GearSpellId, ItemId, MenuUse, Spell, SpellEffect, SpellId, SpellTarget, Table, World,
};
use crate::output::Edits;

/// The effect of each of the game's routines. Two effects have two routines.
const ROUTINES: [SpellEffect; 19] = {
    use SpellEffect::*;
    [
        Nothing,
        Damage,
        DamageUndead,
        Inflict,
        Slow,
        Scare,
        Heal,
        Heal,
        Cure,
        AbsorbUp,
        Ward,
        DamageUp,
        Haste,
        DamageUp,
        EvadeDown,
        Restore,
        EvadeUp,
        StripResistances,
        InflictWeak,
    ]
};
/// By bit. The lowest that is set counts.
const TARGETS: [SpellTarget; 5] = {
    use SpellTarget::*;
    [AllFoes, OneFoe, Caster, AllAllies, OneAlly]
};
/// What each of the menu's comparisons leads to.
pub const MENU_USES: [MenuUse; 13] = {
    use MenuUse::*;
    [
        HealOne,
        HealOne,
        HealOne,
        Restore,
        HealParty,
        HealParty,
        HealParty,
        CurePoison,
        Revive,
        ReviveFully,
        LeaveFloor,
        CureStone,
        LeaveDungeon,
    ]
};
const COMPARISON_LEN: usize = 7;
const OWNER: &str = "spells";

/// An attack on all foes that does no harm, and that nobody can learn.
pub const BLANK: Spell = Spell {
    item: ItemId(0),
    effect: SpellEffect::Damage,
    target: SpellTarget::AllFoes,
    power: 0,
    ailments: 0,
    wards: 0,
    element: 0,
    accuracy: 0,
    in_menu: None,
    when_confused: false,
    learners: 0,
    promoted_learners: 0,
    picture: 0,
    colour: 0,
    message: 0,
};

pub type Bans = [[u8; SPELL_LEVELS]; 2 * STARTING_CLASSES];

pub fn item_of(id: SpellId) -> ItemId {
    ItemId(u16::from(FIRST_SPELL) + id.0)
}

pub fn comparison(index: usize) -> Address {
    at::MENU_SPELLS + index * COMPARISON_LEN
}

/// A spell's level from 0, and its bit in that level's byte of bans.
fn ban_bit(id: SpellId) -> (usize, u8) {
    (usize::from(id.0) / SPELLS_A_LEVEL, 0x80 >> (usize::from(id.0) % SPELLS_A_LEVEL))
}

/// A bit for each of `classes` whose bans let it learn a spell.
pub fn learners(classes: &[[u8; SPELL_LEVELS]], id: SpellId) -> u8 {
    let (level, bit) = ban_bit(id);
    classes.iter().rev().fold(0, |bits, bans| bits << 1 | u8::from(bans[level] & bit == 0))
}

/// Each piece of gear, and the byte of its record that holds a spell's number plus 1.
pub fn gear_fields() -> impl Iterator<Item = (u8, Address)> {
    let fields = |first: u8, table: Address, len: usize| {
        (0..GEAR_COUNT).map(move |index| (first + index as u8, table + (index * len + 3)))
    };
    fields(FIRST_WEAPON, at::WEAPONS, 8).chain(fields(FIRST_ARMOUR, at::ARMOUR, 4))
}

/// The spells as `--fixes` leaves them, whether it is on or not: a changed book needs it.
/// A hack with a routine of its own gets no table.
pub fn read(rom: Rom, world: &mut World) -> Result<()> {
    let mut records: [SpellRecord; SPELL_COUNT] = rom.read(at::SPELLS)?;
    fixes::mend_spells(rom, &mut records);
    let bans: Bans = rom.read(at::SPELL_BANS)?;
    let in_menu: [u8; MENU_USES.len()] = std::array::from_fn(|index| rom.byte(comparison(index)));
    let spell = |(id, record): (SpellId, SpellRecord)| {
        let (effect, item) = (*ROUTINES.get(usize::from(record.routine))?, item_of(id));
        let mut spell = Spell {
            item,
            effect,
            target: TARGETS[(record.target.trailing_zeros() as usize).min(TARGETS.len() - 1)],
            element: record.element,
            accuracy: record.accuracy,
            in_menu: in_menu.iter().position(|&it| item == it.into()).map(|at| MENU_USES[at]),
            when_confused: id == rom.byte(at::CONFUSED_SPELL).into(),
            learners: learners(&bans[..STARTING_CLASSES], id),
            promoted_learners: learners(&bans[STARTING_CLASSES..], id),
            picture: record.picture,
            colour: record.colour,
            message: rom.byte(at::SPELL_MESSAGES + id.0.into()),
            ..BLANK
        };
        *amount(&mut spell) = record.amount;
        Some((id, spell))
    };
    let spells: Option<Table<_, _>> = (0..).map(SpellId).zip(records).map(spell).collect();
    world.spells = spells.unwrap_or_default();
    for item in world.spells.values().map(|spell| spell.item) {
        let name = read::item_name(rom, item.0 as u8);
        if !name.is_empty() {
            world.items[item].name = name.into();
        }
    }
    let casting = gear_fields().filter_map(|(item, field)| {
        let spell = SpellId::from(rom.byte(field).checked_sub(1)?);
        let name = world.items[ItemId::from(item)].name.clone();
        world.spells.get(spell).map(|_| (GearSpellId::from(item), GearSpell { name, spell }))
    });
    world.gear_spells = casting.collect();
    Ok(())
}

/// The field that a record's one amount stands for.
fn amount(spell: &mut Spell) -> &mut u8 {
    match spell.effect {
        SpellEffect::Inflict | SpellEffect::InflictWeak | SpellEffect::Cure => &mut spell.ailments,
        SpellEffect::Ward => &mut spell.wards,
        _ => &mut spell.power,
    }
}

pub fn record(mut spell: Spell) -> SpellRecord {
    SpellRecord {
        accuracy: spell.accuracy,
        amount: *amount(&mut spell),
        element: spell.element,
        target: 1 << TARGETS.iter().position(|&it| it == spell.target).unwrap_or_default(),
        routine: ROUTINES.iter().rposition(|&it| it == spell.effect).unwrap_or_default() as u8,
        picture: spell.picture,
        colour: spell.colour,
        unused: 0,
    }
}

/// Returns the ROM with the new book in it, for whatever copies from the book.
pub fn write<'a>(
    rom: Rom<'a>,
    base: &World,
    world: &World,
    all_edits: &mut Edits,
    linker: &mut Linker,
) -> Result<Cow<'a, [u8]>> {
    let mut edits = Edits::new();
    names(rom, base, world, &mut edits)?;
    for (item, field) in gear_fields() {
        if let Some(gear) = world.gear_spells.get(item.into()) {
            rom.patch(&mut edits, field, &[gear.spell.0 as u8 + 1], OWNER)?;
        }
    }
    if world.spells != base.spells {
        tables(rom, world, &mut edits)?;
        menu(rom, world, &mut edits)?;
        linker.add("ff1/spellbook")?;
        let powers: Vec<u8> = world.spells.values().map(|spell| spell.power).collect();
        linker.data(Blob::new("spell_powers").bytes(powers));
    }
    let mut rewritten = Cow::Borrowed(rom.0);
    if !edits.is_empty() {
        edits.apply_to(0, rewritten.to_mut());
        all_edits.merge(edits)?;
    }
    Ok(rewritten)
}

fn tables(rom: Rom, world: &World, edits: &mut Edits) -> Result<()> {
    let records: Vec<_> = world.spells.values().copied().map(record).collect();
    rom.write(edits, at::SPELLS, &records, OWNER)?;
    let messages: Vec<_> = world.spells.values().map(|spell| spell.message).collect();
    rom.patch(edits, at::SPELL_MESSAGES, &messages, OWNER)?;
    let mut bans = Bans::default();
    for (id, spell) in world.spells.iter() {
        let (level, bit) = ban_bit(id);
        for (class, bans) in bans.iter_mut().enumerate() {
            let learners = [spell.learners, spell.promoted_learners][class / STARTING_CLASSES];
            if learners >> (class % STARTING_CLASSES) & 1 == 0 {
                bans[level] |= bit;
            }
        }
    }
    rom.write(edits, at::SPELL_BANS, &bans, OWNER)?;
    let confused = world.spells.iter().find(|(_, spell)| spell.when_confused);
    confused.map_or(Ok(()), |(id, _)| rom.patch(edits, at::CONFUSED_SPELL, &[id.0 as u8], OWNER))
}

fn menu(rom: Rom, world: &World, edits: &mut Edits) -> Result<()> {
    let mut waiting: Vec<_> = world.spells.values().filter(|it| it.in_menu.is_some()).collect();
    for (index, menu_use) in MENU_USES.into_iter().enumerate() {
        let at = waiting.iter().position(|spell| spell.in_menu == Some(menu_use));
        // No spell is item 0.
        let item = at.map_or(0, |at| waiting.remove(at).item.0 as u8);
        rom.patch(edits, comparison(index), &[item], OWNER)?;
    }
    ensure!(waiting.is_empty(), "the menu has no room for so many spells of one use");
    Ok(())
}

/// Each goes where the old one was, padded to its length, because menus lay spells out in columns.
fn names(rom: Rom, base: &World, world: &World, edits: &mut Edits) -> Result<()> {
    for item in world.spells.values().map(|spell| spell.item) {
        let (old, new) = (&base.items[item].name, &world.items[item].name);
        if old == new {
            continue;
        }
        let place = rom.follow(at::ITEM_NAME_POINTERS, item.0.into());
        let room = rom.from(place).iter().take_while(|&&code| code != text::END).count();
        let mut codes = text::encode(new).with_context(|| format!("renaming {old}"))?;
        ensure!(
            (1..=room).contains(&codes.len()),
            "the spell {old} has room for a name of 1 to {room} letters, so it cannot become {new:?}"
        );
        codes.resize(room, text::SPACE);
        rom.patch(edits, place, &codes, OWNER)?;
    }
    Ok(())
}
