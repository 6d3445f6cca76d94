//! Spells in battle, cast by heroes and by enemies.

use machines::ff1::{Battle, FinalFantasy, Order};
use machines::nes::{Fast, Nes};

use crate::staging::{
    FIRE, FIRE_ELEMENT, GARLAND, GARLANDS_RECORD, LOCK, NINE_PIRATES, PACES, Stage, Stat, TMPR,
    XFER, alone, off_and_on,
};

const FOG: u8 = 0x02;
const AFIR: u8 = 0x12;
const LOK2: u8 = 0x17;
const HEL2: u8 = 0x23;
const FOG2: u8 = 0x2A;
const SABR: u8 = 0x36;

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn lock_and_lok2_take_twenty_from_evade() {
    for pace in PACES {
        let evades = |spell| {
            off_and_on(pace, |nes| {
                nes.edit(NINE_PIRATES, &[(Stat::Evade, 50), (Stat::MagicDefence, 0)]);
                let pirates = nes.teach(0, spell).meet(NINE_PIRATES).cast(spell).enemies();
                [pirates[0].evade, pirates[8].evade]
            })
        };
        assert_eq!(evades(LOCK), [[50, 50], [30, 50]]);
        assert_eq!(evades(LOK2), [[70, 70], [30, 30]]);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn hel2_heals_half_as_much_as_hel3() {
    for pace in PACES {
        let [retail, fixed] = off_and_on(pace, |nes| {
            (0..4).for_each(|slot| nes.edit_hero(slot, |hero| hero.hp = 100));
            // Garland spends his turns on himself.
            nes.make_caster(GARLAND, FOG).teach(0, HEL2).meet(GARLAND).cast(HEL2);
            nes.party().map(|hero| hero.hp - 100)
        });
        assert!(retail.iter().all(|healed| (48..=96).contains(healed)), "{retail:?}");
        assert!(fixed.iter().all(|healed| (24..=48).contains(healed)), "{fixed:?}");
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn tmpr_and_sabr_add_to_a_heros_damage_until_the_battle_ends() {
    for pace in PACES {
        let damages = |nes: &Fast| Battle::read(nes).party.map(|fighter| fighter.hero.damage);
        let seen = off_and_on(pace, |nes| {
            (0..4).for_each(|slot| nes.edit_hero(slot, |hero| hero.damage = 10 + slot as u8));
            // His spells pass the heroes' stats through the same code.
            nes.make_caster(GARLAND, FIRE).teach(0, TMPR).teach(0, SABR).meet(GARLAND);
            nes.cast(TMPR).cast(SABR).round(Order::Cast { spell: TMPR, target: 2 });
            let buffed = damages(nes);
            // No level is gained, which would change the damage too.
            nes.poke_bytes(GARLANDS_RECORD + 13, &[0, 0]);
            nes.fight().unwrap();
            nes.wait_for_map().unwrap();
            [buffed, nes.party().map(|hero| hero.damage)]
        });
        let plain = [10, 11, 12, 13];
        assert_eq!(seen, [[plain, plain], [[10 + 14 + 16, 11, 12 + 14, 13], plain]]);
    }
}

/// The most that FIRE takes from Garland: 10 at most if he resists it, and else up to 40.
fn hottest_fire(nes: &mut Fast) -> u16 {
    let before = nes.enemies()[0].hp;
    nes.order(alone(Order::Cast { spell: FIRE, target: 0 }));
    nes.rolls(8).map(|mut nes| before - nes.finish().enemies()[0].hp).max().unwrap()
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn xfer_strips_an_enemys_resistances() {
    for pace in PACES {
        let seen = off_and_on(pace, |nes| {
            nes.edit(GARLAND, &[(Stat::Resists, FIRE_ELEMENT), (Stat::MagicDefence, 1)]);
            nes.teach(0, FIRE).teach(0, XFER).meet(GARLAND);
            [hottest_fire(&mut nes.clone()) > 20, hottest_fire(nes.cast(XFER)) > 20]
        });
        assert_eq!(seen, [[false, false], [false, true]]);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn an_enemy_can_gain_a_resistance() {
    for pace in PACES {
        let burns = off_and_on(pace, |nes| {
            // Among several, each is reached even by a spell that skips its caster.
            nes.edit(NINE_PIRATES, &[(Stat::Hp, 200)]).make_caster(NINE_PIRATES, AFIR);
            hottest_fire(nes.teach(0, FIRE).meet(NINE_PIRATES).round(Order::Run)) > 20
        });
        assert_eq!(burns, [true, false]);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn an_enemys_spell_on_its_side_reaches_the_caster() {
    for pace in PACES {
        let absorbs = off_and_on(pace, |nes| {
            nes.make_caster(GARLAND, FOG2).meet(GARLAND).round(Order::Run).enemies()[0].absorb
        });
        assert_eq!(absorbs, [10, 10 + 12]);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn an_enemys_absorb_outlasts_other_spells() {
    for pace in PACES {
        let absorbs = off_and_on(pace, |nes| {
            nes.make_caster(GARLAND, FOG).teach(0, FIRE).meet(GARLAND);
            nes.round(Order::Run).round(Order::Run);
            let stacked = nes.enemies()[0].absorb;
            [stacked, nes.edit(GARLAND, &[(Stat::Script, 0xFF)]).cast(FIRE).enemies()[0].absorb]
        });
        assert_eq!(absorbs, [[18, 10], [26, 26]]);
    }
}
