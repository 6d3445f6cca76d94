//! A party that a player could have at some point of the story.

use machines::ff1::{Class, FinalFantasy, Hero, ram};
use machines::nes::{Fast, Nes};
use rgpatch::model::{GearSlot, ItemId, ItemKind, World};

use crate::play::{patched, rout};
use crate::support::retail_ff1;

pub const CLASSES: [Class; 4] =
    [Class::Fighter, Class::Fighter, Class::WhiteMage, Class::BlackMage];
/// Bank and address of 8 bytes a class, one a spell level, with a bit set for each forbidden spell.
const SPELL_BANS: (u8, u16) = (0x0E, 0xAD18);
/// The best weapons lie in the last dungeons, and cost more than this.
const BELOW_THE_LAST_SWORDS: u32 = 50_000;
/// In each level, the spells worth buying, best first.
const SHOPPING: [[u8; 6]; 8] = [
    [0, 2, 1, 4, 7, 5],
    [3, 1, 2, 4, 7, 5],
    [0, 3, 2, 4, 6, 5],
    [2, 0, 3, 5, 7, 4],
    [0, 3, 1, 4, 7, 5],
    [3, 2, 0, 4, 7, 6],
    [0, 3, 2, 4, 5, 7],
    [1, 2, 0, 4, 5, 6],
];

/// The unequipped party at each level from 1, grown by the retail game's own level-ups.
pub fn growth() -> Vec<[Hero; 4]> {
    let mut nes = Fast::new(&patched("").1);
    nes.new_game(CLASSES).unwrap();
    let mut levels = vec![nes.party()];
    while levels.len() < 50 {
        (0..4).for_each(|slot| nes.edit_hero(slot, |hero| (hero.exp, hero.hp) = (999_000, 999)));
        rout(&mut nes, 0);
        nes.wait_for_map().unwrap();
        levels.push(nes.party());
        assert_eq!(usize::from(nes.hero(0).level) + 1, levels.len());
    }
    levels
}

/// What the story has made available.
#[derive(Clone, Copy)]
pub struct Means {
    /// The retail price of the dearest piece of gear.
    pub gear_worth: u32,
    pub spell_level: usize,
    pub promoted: bool,
}

/// Puts `party` in the game, rested, in the strongest gear and with the spells within its means.
pub fn field(nes: &mut Fast, party: &[Hero; 4], means: Means) {
    let mut found = Vec::new();
    for (slot, grown) in party.iter().enumerate() {
        let mut hero =
            Hero { hp: grown.max_hp, charges: grown.max_charges, exp: 0, ..grown.clone() };
        hero.class += 6 * u8::from(means.promoted);
        equip(nes, &mut hero, means.gear_worth, &mut found);
        for (level, wanted) in SHOPPING.iter().enumerate().take(means.spell_level) {
            let bans =
                nes.rom(SPELL_BANS.0, SPELL_BANS.1 + u16::from(hero.class) * 8 + level as u16);
            let allowed = wanted.iter().filter(|&&spell| bans & (0x80 >> spell) == 0);
            hero.spells[level * 4..][..3]
                .iter_mut()
                .zip(allowed)
                .for_each(|(known, spell)| *known = spell + 1);
        }
        nes.edit_hero(slot, |old| *old = hero);
    }
}

/// `found` is the treasure that others in the party wear; there is one of each.
fn equip(nes: &Fast, hero: &mut Hero, worth: u32, found: &mut Vec<ItemId>) {
    let World { items, shops, .. } = retail_ff1().world();
    let slots =
        [GearSlot::Weapon, GearSlot::Body, GearSlot::Shield, GearSlot::Head, GearSlot::Hands];
    for (index, slot) in slots.into_iter().enumerate() {
        // A price of 2 marks late treasure.
        let worth = if slot == GearSlot::Weapon { worth.min(BELOW_THE_LAST_SWORDS) } else { worth };
        let affordable = items
            .iter()
            .filter(|(id, item)| (5..=worth).contains(&item.price) && !found.contains(id));
        let wearable = affordable.filter(|(_, item)| {
            item.gear.is_some_and(|gear| gear.slot == slot && gear.fits(hero.class.into()))
        });
        let Some((id, item)) = wearable.max_by_key(|(_, item)| item.gear.unwrap().power) else {
            continue;
        };
        if !shops.values().any(|shop| shop.stock.contains(&id)) {
            found.push(id);
        }
        let record = |at: u16| [0, 1, 2].map(|byte| nes.rom(ram::BATTLE_BANK, at + byte));
        if item.kind == ItemKind::Weapon {
            let [hit, damage, _] = record(ram::WEAPON_TABLE + (id.0 - 0x1C) * 8);
            (hero.hit, hero.damage) = (hero.hit + hit, hero.damage + damage);
            hero.weapons[0] = (id.0 - 0x1B) as u8 | 0x80;
        } else {
            let [penalty, absorb, resists] = record(ram::ARMOUR_TABLE + (id.0 - 0x44) * 4);
            (hero.evade, hero.absorb) = (hero.evade.saturating_sub(penalty), hero.absorb + absorb);
            hero.resists |= resists;
            hero.armour[index - 1] = (id.0 - 0x43) as u8 | 0x80;
        }
    }
}
