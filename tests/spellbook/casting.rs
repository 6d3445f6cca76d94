//! Every spell of a book is cast in battle, and does what the spoiler states.

use machines::ff1::{FinalFantasy, Order, ram, screen_text, shows};
use machines::nes::{Fast, Nes};
use rgpatch::model::{Spell, SpellEffect, SpellId, SpellTarget, World};

use crate::play::started;
use crate::staging::{NINE_PIRATES, Stage, Stat, alone};
use crate::support::retail_ff1;
use crate::{BOOK, SHUFFLE, name};

const HERO_CASTS: u16 = 0xB3C5;
const GEAR_CASTS: u16 = 0xB3B5;
const ENEMY_CASTS: u16 = 0xB4D5;
const CONFUSED_ENEMY_CASTS: u16 = 0xB225;
const CONFUSED_CAST_ENDS: u16 = 0xB228;
const CAST_ENDS: u16 = 0xB50E;
const HEROES: usize = 4;
const SEATS: usize = HEROES + 9;
const MOST_HP: u16 = 999;
const UNDEAD: u8 = 0x08;
const DEAD: u8 = 0x01;
const MUTE: u8 = 0x40;
const CONFUSED: u8 = 0x80;

/// All that a spell can change in a hero or an enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Combatant {
    hp: u16,
    ailments: u8,
    absorb: u8,
    evade: u8,
    damage: u8,
    resists: u8,
    hit_multiplier: u8,
    morale: u8,
}

/// Where the HP is, and then each byte but morale. The heroes sit first.
fn addresses(seat: usize) -> (u16, [u16; 6]) {
    match seat.checked_sub(HEROES) {
        None => {
            let (hero, fighter) = (ram::hero(seat), ram::fighter(seat));
            (
                hero + 0x0A,
                [hero + 1, fighter + 8, fighter + 7, fighter + 9, fighter + 10, fighter + 11],
            )
        }
        Some(slot) => {
            let enemy = ram::enemy(slot as u8);
            (enemy + ram::ENEMY_HP, [6, 4, 10, 11, 12, 5].map(|offset| enemy + offset))
        }
    }
}

fn combatant(nes: &Fast, seat: usize) -> Combatant {
    let (hp, bytes) = addresses(seat);
    let [ailments, absorb, evade, damage, resists, hit_multiplier] = bytes.map(|at| nes.peek(at));
    let morale = seat.checked_sub(HEROES).map_or(0, |slot| nes.peek(ram::enemy(slot as u8) + 9));
    let hp = nes.peek_word(hp);
    Combatant { hp, ailments, absorb, evade, damage, resists, hit_multiplier, morale }
}

/// Gives everyone something that `spell` can change.
fn prepare(nes: &mut Fast, spell: &Spell) {
    let (hp, ailments, resists) = match spell.effect {
        SpellEffect::Heal | SpellEffect::Restore => (100, 0, 0),
        SpellEffect::InflictWeak => (300, 0, 0),
        // A mute caster would not cast.
        SpellEffect::Cure if spell.ailments != MUTE => (MOST_HP, spell.ailments & !MUTE, 0),
        SpellEffect::StripResistances => (MOST_HP, 0, 0x80),
        _ => (MOST_HP, 0, 0),
    };
    for seat in 0..SEATS {
        let (at, bytes) = addresses(seat);
        nes.poke_bytes(at, &hp.to_le_bytes());
        for (at, value) in bytes.into_iter().zip([ailments, 10, 100, 10, resists, 1]) {
            nes.poke(at, value);
        }
    }
}

/// Whether a target went from `old` to `new` as the spell's fields say.
fn is_as_stated(spell: &Spell, old: Combatant, new: Combatant) -> bool {
    let (power, wide) = (spell.power, u16::from(spell.power));
    let mut stated = old;
    match spell.effect {
        SpellEffect::Damage | SpellEffect::DamageUndead => {
            stated.hp = new.hp.clamp(old.hp.saturating_sub(4 * wide), old.hp - wide);
        }
        SpellEffect::Heal => stated.hp = new.hp.clamp(old.hp + wide, old.hp + 2 * wide),
        SpellEffect::Restore => stated.hp = MOST_HP,
        SpellEffect::Inflict | SpellEffect::InflictWeak => {
            stated.ailments = spell.ailments;
            if (spell.ailments, new.hp) == (DEAD, 0) {
                stated.hp = 0;
            }
        }
        SpellEffect::Cure => stated.ailments = 0,
        SpellEffect::Slow => stated.hit_multiplier = 0,
        SpellEffect::Haste => stated.hit_multiplier = 2,
        SpellEffect::Scare => stated.morale -= power,
        SpellEffect::EvadeDown => stated.evade -= power,
        SpellEffect::EvadeUp => stated.evade += power,
        SpellEffect::AbsorbUp => stated.absorb += power,
        SpellEffect::DamageUp => stated.damage += power,
        SpellEffect::Ward => stated.resists = spell.wards,
        SpellEffect::StripResistances => stated.resists = 0,
        SpellEffect::Nothing => {}
    }
    stated == new
}

fn reach(nes: &mut Fast, address: u16) {
    nes.step_until(5_000, |nes| nes.is_at(ram::BATTLE_BANK, address)).unwrap();
}

/// Plays one cast from its start under several rolls, until it has reached all that it can.
fn watch(casting: &mut Fast, spell: &Spell, by_hero: bool, shown: &str) {
    prepare(casting, spell);
    let side = if by_hero == spell.target.is_hostile() { HEROES..SEATS } else { 0..HEROES };
    let most = if spell.target.is_whole_side() { side.len() } else { 1 };
    let mut reached = [false; SEATS];
    for mut nes in casting.rolls(16) {
        reach(&mut nes, CAST_ENDS);
        assert!(shows(&nes, shown), "{shown}:\n{}", screen_text(&nes));
        let pairs = (0..SEATS).map(|seat| (seat, combatant(casting, seat), combatant(&nes, seat)));
        let changed: Vec<_> = pairs.filter(|(_, old, new)| old != new).collect();
        assert!(changed.len() <= most, "{shown} reached {changed:?}");
        for (seat, old, new) in changed {
            let is_right = side.contains(&seat) && is_as_stated(spell, old, new);
            assert!(is_right, "{shown}, {spell:?}, made seat {seat} {old:?} {new:?}");
            reached[seat] = true;
        }
        if reached.iter().filter(|&&it| it).count() >= most {
            return;
        }
    }
    panic!("{shown}, {spell:?}, reached only {reached:?}");
}

/// The world that the run's spoiler states, and a party that can take any spell from the pirates.
fn stage(rules: &str) -> (World, Fast) {
    let (run, mut nes) = started(rules);
    for slot in 0..HEROES {
        nes.edit_hero(slot, |hero| {
            (hero.hp, hero.max_hp, hero.magic_defence) = (MOST_HP, MOST_HP, 0)
        });
    }
    let [low, high] = MOST_HP.to_le_bytes();
    let stats =
        [(Stat::Hp, low), (Stat::HpHigh, high), (Stat::MagicDefence, 0), (Stat::Family, UNDEAD)];
    nes.edit(NINE_PIRATES, &stats);
    (run.spoiler.world(retail_ff1().world()).unwrap(), nes)
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn heroes_and_enemies_cast_every_spell_of_five_books() {
    let mut casts = [0, 0];
    for seed in 1..=5 {
        let pace = if seed == 5 { "retail" } else { "fast" };
        let (world, start) = stage(&format!("seed = {seed}; {BOOK}; parts = []; pace = '{pace}'"));
        for (id, spell) in world.spells.iter().filter(|it| it.1.effect != SpellEffect::Nothing) {
            let (number, mut nes) = (id.0 as u8, start.clone());
            nes.teach(0, number)
                .meet(NINE_PIRATES)
                .order(alone(Order::Cast { spell: number, target: 0 }));
            reach(&mut nes, HERO_CASTS);
            watch(&mut nes, spell, true, name(&world, id));
            casts[0] += 1;
            // No hero is undead or has morale.
            if !matches!(spell.effect, SpellEffect::DamageUndead | SpellEffect::Scare) {
                let mut nes = start.clone();
                nes.make_caster(NINE_PIRATES, number).meet(NINE_PIRATES).order(|_| Order::Run);
                reach(&mut nes, ENEMY_CASTS);
                watch(&mut nes, spell, false, name(&world, id));
                casts[1] += 1;
            }
        }
    }
    println!("{} casts by heroes and {} by enemies", casts[0], casts[1]);
    // The other five of each book work only in the menu.
    assert_eq!(casts[0], 5 * 59);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn gear_casts_its_new_spell() {
    const FIRST_WEAPON: u16 = 0x1C;
    const FIRST_ARMOUR: u16 = 0x44;
    for book in [BOOK, SHUFFLE] {
        let (world, start) = stage(&format!("seed = 1; {book}; parts = []"));
        assert_eq!(world.gear_spells.len(), 12);
        for (id, gear) in world.gear_spells.iter() {
            let mut nes = start.clone();
            nes.edit_hero(0, |hero| match id.0.checked_sub(FIRST_ARMOUR) {
                Some(index) => hero.armour[0] = index as u8 + 1,
                None => hero.weapons[0] = (id.0 - FIRST_WEAPON) as u8 + 1,
            });
            let slot = if id.0 < FIRST_ARMOUR { 0 } else { 4 };
            reach(nes.meet(NINE_PIRATES).order(alone(Order::Item { slot })), GEAR_CASTS);
            watch(&mut nes, &world.spells[gear.spell], true, &gear.name[..4]);
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_confused_enemy_casts_a_weak_attack() {
    let mut numbers = Vec::new();
    for (seed, book) in [(1, BOOK), (2, BOOK), (1, SHUFFLE), (2, SHUFFLE)] {
        let (world, mut nes) = stage(&format!("seed = {seed}; {book}; parts = []"));
        let id = crate::find(&world, |spell| spell.when_confused);
        nes.meet(NINE_PIRATES).order(|_| Order::Run);
        (HEROES..SEATS).for_each(|seat| nes.poke(addresses(seat).1[0], CONFUSED));
        reach(&mut nes, CONFUSED_ENEMY_CASTS);
        reach(&mut nes, CONFUSED_CAST_ENDS);
        let lost: u16 = (HEROES..SEATS).map(|seat| MOST_HP - combatant(&nes, seat).hp).sum();
        let Spell { power, target, .. } = world.spells[id];
        assert!(power <= 12 && target == SpellTarget::OneFoe);
        assert!((power.into()..=4 * u16::from(power)).contains(&lost), "{lost} from {power}");
        numbers.push(id);
    }
    assert!(numbers.iter().any(|&id| id != SpellId(4)), "the game's own number would do");
}
