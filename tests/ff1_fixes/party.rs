//! The menu, and a Black Belt's level-ups.

use machines::ff1::FinalFantasy;
use machines::nes::{Fast, Nes, Pad};

use crate::play::{give, rout, taps, visit_the_equipment_screens};
use crate::staging::{EQUIPPED, GARLAND, PACES, Stage, off_and_on};

/// From the map to the target of the first hero's first spell.
const TO_THE_TARGET: [Pad; 5] = [Pad::START, Pad::DOWN, Pad::A, Pad::A, Pad::A];

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_house_saves_the_charges_that_it_refills() {
    const HOUSE: u8 = 0x18;
    for pace in PACES {
        let charges = off_and_on(pace, |nes| {
            nes.edit_hero(3, |hero| (hero.charges[0], hero.max_charges[0]) = (0, 5));
            give(nes, HOUSE, 1);
            taps(nes, &[Pad::START, Pad::A, Pad::A, Pad::A, Pad::A]);
            let rested = nes.hero(3).charges[0];
            nes.power_cycle();
            nes.continue_game().unwrap();
            nes.wait_for_map().unwrap();
            [rested, nes.hero(3).charges[0]]
        });
        assert_eq!(charges, [[5, 0], [5, 5]]);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_menu_knows_the_eighth_spell_of_a_level() {
    const ITEM_OF_CURE: u16 = 0xAEFA;
    const SLOW: u8 = 0x0F;
    for pace in PACES {
        let heals = off_and_on(pace, |nes| {
            // No eighth spell works in the menu, so SLOW is given CURE's effect there.
            nes.load(0x0E, ITEM_OF_CURE, &[0xB0 + SLOW]);
            nes.teach(0, SLOW).edit_hero(0, |hero| hero.hp = 1);
            taps(nes, &TO_THE_TARGET);
            taps(nes, &[Pad::A]);
            nes.hero(0).hp > 1
        });
        assert_eq!(heals, [false, true]);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn cur4_refuses_the_dead_and_the_stone_and_keeps_its_charge() {
    const CUR4: u8 = 0x30;
    for pace in PACES {
        let seen = off_and_on(pace, |map| {
            // Well, dead, stone and poisoned.
            [0, 1, 2, 3].map(|ailments| {
                let mut nes = map.clone();
                nes.teach(0, CUR4).edit_hero(1, |hero| (hero.ailments, hero.hp) = (ailments, 0));
                taps(&mut nes, &TO_THE_TARGET);
                taps(&mut nes, &[Pad::RIGHT, Pad::A]);
                let seen = (nes.hero(1).hp, nes.hero(0).charges[6]);
                taps(&mut nes, &[Pad::B; 4]);
                nes.wait_for_map().unwrap();
                seen
            })
        });
        let (healed, refused) = ((900, 8), (0, 9));
        assert_eq!(seen, [[healed; 4], [healed, refused, refused, healed]]);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_level_up_gives_a_black_belt_his_level_as_absorb_only_without_armour() {
    const BLACK_BELT: usize = 2;
    const NUNCHUCKS: u8 = EQUIPPED | 1;
    const SILVER_BRACELET: u8 = EQUIPPED | 12;
    for pace in PACES {
        let absorb_at_level_two = |map: &Fast, weapon, armour| {
            let mut nes = map.clone();
            nes.edit_hero(BLACK_BELT, |hero| {
                (hero.weapons[0], hero.armour[3], hero.exp) = (weapon, armour, 39);
            });
            visit_the_equipment_screens(&mut nes);
            rout(&mut nes, GARLAND.0);
            assert_eq!(nes.hero(BLACK_BELT).level, 1);
            nes.hero(BLACK_BELT).absorb
        };
        let seen = off_and_on(pace, |nes| {
            [(0, 0), (0, SILVER_BRACELET), (NUNCHUCKS, 0), (NUNCHUCKS, SILVER_BRACELET)]
                .map(|(weapon, armour)| absorb_at_level_two(nes, weapon, armour))
        });
        assert_eq!(seen, [[2, 2, 1, 15], [2, 15, 2, 15]]);
    }
}
