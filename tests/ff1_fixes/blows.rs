//! Weapons, and the ailments of enemies' blows.

use machines::ff1::{Battle, FinalFantasy, Order, ram};
use machines::nes::{Fast, Nes};

use crate::play::patched;
use crate::staging::{
    EQUIPPED, FIRE, FIRE_ELEMENT, GARLAND, PACES, Stage, Stat, alone, off_and_on,
};
use crate::support::retail_ff1;

const SHORT_SWORD: u8 = 6;
const FLAME_SWORD: u8 = 20;
const DRAGON_SWORD: u8 = 22;
const XCALBER: u8 = 39;
const DRAGON: u8 = 0x02;
const POISONED: u8 = 0x04;
const POISON_ELEMENT: u8 = 0x02;
const STATUS_ELEMENT: u8 = 0x01;

fn arm(nes: &mut Fast, weapon: u8) {
    (0..4).for_each(|slot| nes.edit_hero(slot, |hero| hero.weapons[0] = EQUIPPED | weapon));
}

/// The least that a blow of damage 4 takes from a Garland without absorb, when it hits.
fn weakest_blow(map: &Fast, weapon: u8, traits: &[(Stat, u8)]) -> u16 {
    let mut nes = map.clone();
    arm(&mut nes, weapon);
    nes.edit_hero(0, |hero| hero.damage = 4);
    nes.edit(GARLAND, &[(Stat::Absorb, 0)]).edit(GARLAND, traits).meet(GARLAND);
    nes.order(alone(Order::Fight { target: 0 }));
    let blows = nes.rolls(48).map(|mut nes| 106 - nes.finish().enemies()[0].hp);
    blows.filter(|blow| *blow > 0).min().unwrap()
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_weapon_does_four_more_damage_to_its_element_or_family() {
    for pace in PACES {
        let seen = off_and_on(pace, |nes| {
            [
                weakest_blow(nes, FLAME_SWORD, &[(Stat::Weaknesses, FIRE_ELEMENT)]),
                weakest_blow(nes, DRAGON_SWORD, &[(Stat::Family, DRAGON)]),
                weakest_blow(nes, FLAME_SWORD, &[(Stat::Family, DRAGON | FIRE_ELEMENT)]),
            ]
        });
        assert_eq!(seen, [[4, 4, 4], [8, 8, 4]]);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_weapon_gives_its_bearer_no_weakness_to_blows_or_spells() {
    for pace in PACES {
        let wounds = |mut nes: Fast, weapon| {
            arm(&mut nes, weapon);
            nes.meet(GARLAND).round(Order::Run).round(Order::Run).round(Order::Run);
            nes.party().map(|hero| 900 - hero.hp)
        };
        off_and_on(pace, |nes| {
            nes.edit(GARLAND, &[(Stat::Family, DRAGON), (Stat::TouchElement, FIRE_ELEMENT)]);
            for nes in [nes.clone(), nes.make_caster(GARLAND, FIRE).clone()] {
                let plain = wounds(nes.clone(), SHORT_SWORD);
                assert_ne!(plain, [0; 4]);
                assert_eq!(wounds(nes, XCALBER), plain);
            }
        });
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_critical_rate_stays_the_weapons_number() {
    for pace in PACES {
        let rates = off_and_on(pace, |nes| {
            arm(nes, XCALBER);
            Battle::read(nes.meet(GARLAND)).party[0].critical_rate
        });
        assert_eq!(rates, [XCALBER; 2]);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn only_a_swing_that_hits_can_bring_its_ailment() {
    const SWING_HITS: u16 = 0xA83B;
    const AILMENT_IS_ROLLED: u16 = 0xA8A2;
    const ROUND_IS_OVER: u16 = 0xA1D2;
    for pace in PACES {
        let [retail, fixed] = off_and_on(pace, |nes| {
            (0..4).for_each(|slot| nes.edit_hero(slot, |hero| hero.evade = 100));
            nes.edit(GARLAND, &[(Stat::Touch, POISONED), (Stat::Hits, 20), (Stat::HitRate, 0)]);
            let (mut hits, mut rolls) = (0, 0);
            nes.meet(GARLAND).order(|_| Order::Run);
            while !nes.is_at(ram::BATTLE_BANK, ROUND_IS_OVER) {
                hits += u32::from(nes.is_at(ram::BATTLE_BANK, SWING_HITS));
                rolls += u32::from(nes.is_at(ram::BATTLE_BANK, AILMENT_IS_ROLLED));
                nes.step().unwrap();
            }
            assert!((1..20).contains(&hits), "{hits}");
            (hits, rolls)
        });
        assert!(retail.1 > retail.0, "{retail:?}");
        assert_eq!(fixed.1, fixed.0);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn armour_wards_off_an_ailment_by_its_element_and_not_by_the_enemys_weakness() {
    for pace in PACES {
        // An unwarded hit poisons half the time, and a warded one once in a hundred.
        let wards = |map: &Fast, resists| {
            let mut nes = map.clone();
            for slot in 0..4 {
                nes.edit_hero(slot, |hero| {
                    (hero.resists, hero.magic_defence, hero.evade) = (resists, 0, 0);
                });
            }
            nes.meet(GARLAND).order(|_| Order::Run);
            let poisoned =
                |mut nes: Fast| nes.finish().party().iter().any(|hero| hero.ailments != 0);
            nes.rolls(32).map(poisoned).filter(|poisoned| *poisoned).count() < 5
        };
        let seen = off_and_on(pace, |nes| {
            nes.edit(GARLAND, &[(Stat::Touch, POISONED), (Stat::TouchElement, POISON_ELEMENT)]);
            nes.edit(GARLAND, &[(Stat::Weaknesses, FIRE_ELEMENT)]);
            [wards(nes, FIRE_ELEMENT), wards(nes, POISON_ELEMENT)]
        });
        assert_eq!(seen, [[true, false], [false, true]]);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_generated_enemys_ailment_has_the_usual_element() {
    let element = |rom: &[u8], id: u16| {
        Fast::new(rom).rom(ram::BATTLE_BANK, 0x8520 + 20 * id + Stat::TouchElement as u16)
    };
    let retail = patched("").1;
    let base = retail_ff1().world();
    let [(_, off), (run, on)] =
        [false, true].map(|fixes| patched(&format!("seed = 1; enemizer = true; fixes = {fixes}")));
    let mut given = Vec::new();
    for (id, enemy) in run.plan.world.enemies.iter() {
        let expected = match enemy.traits.touch {
            touch if touch == base.enemies[id].traits.touch => element(&retail, id.0),
            0x00 | 0x01 => 0,
            0x02 | POISONED => POISON_ELEMENT,
            _ => STATUS_ELEMENT,
        };
        assert_eq!(element(&on, id.0), expected, "{}", enemy.name);
        assert_eq!(element(&off, id.0), element(&retail, id.0));
        given.extend((expected != element(&retail, id.0)).then_some(expected));
    }
    assert!(given.contains(&POISON_ELEMENT) && given.contains(&STATUS_ELEMENT), "{given:?}");
}
