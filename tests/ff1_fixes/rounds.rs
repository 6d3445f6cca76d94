//! Turn order, running, sleep and the end of a battle.

use machines::ff1::{FinalFantasy, Order, ram};
use machines::nes::{Fast, Nes};
use sha2::{Digest, Sha256};

use crate::staging::{GARLAND, GARLANDS_RECORD, GARLANDS_SEAT, PACES, Stage, Stat, off_and_on};

const ENEMY_AILMENTS: u16 = 6;
const NO_RUNNING: u16 = 0x6D91;
const ASLEEP: u8 = 0x20;
const CONFUSED: u8 = 0x80;
const WON: u8 = 2;
const RAN: u8 = 3;

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn heroes_are_as_likely_to_act_early_as_enemies() {
    const RANDOM_TABLE: u16 = 0xFCF1;
    const ORDER_IS_DEALT: u16 = 0xA1A4;
    const TURN_ORDER: u16 = 0x6848;
    for pace in PACES {
        // The game's one table gives only 256 orders, too few to measure, so it is shuffled anew.
        let [retail, fixed] = off_and_on(pace, |nes| {
            nes.meet(GARLAND).order(|_| Order::Run);
            let mut places = Vec::new();
            for table in 0..64 {
                let mut numbers: Vec<u8> = (0..=255).collect();
                numbers.sort_by_cached_key(|number| {
                    <[u8; 32]>::from(Sha256::digest([table, *number]))
                });
                nes.load(0x0F, RANDOM_TABLE, &numbers);
                for mut nes in nes.rolls(32) {
                    nes.step_until(1, |nes| nes.is_at(ram::BATTLE_BANK, ORDER_IS_DEALT)).unwrap();
                    let mut order = nes.peek_bytes(TURN_ORDER, 13);
                    places.extend((0..13).filter(|&place| order[place] >= 0x80));
                    order.sort_unstable();
                    assert_eq!(order, [0, 1, 2, 3, 4, 5, 6, 7, 8, 0x80, 0x81, 0x82, 0x83]);
                }
            }
            places.iter().sum::<usize>() as f64 / places.len() as f64
        });
        println!("a hero's mean place: {retail:.2} and {fixed:.2}");
        // A fair place is 6. Seventeen swaps leave 6.26, and the error of 2,048 rounds is 0.04.
        assert!(retail > 6.13 && (fixed - 6.0).abs() < 0.13, "{retail} and {fixed}");
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn running_depends_on_luck_and_level_in_every_place() {
    /// Whether a lone runner with a luck of 20 always gets away.
    fn always_escapes(map: &Fast, runner: usize, level: u8) -> bool {
        let mut nes = map.clone();
        for slot in 0..4 {
            let luck = if slot == runner { 20 } else { 0 };
            nes.edit_hero(slot, |hero| (hero.stats[4], hero.level) = (luck, level - 1));
        }
        nes.meet(GARLAND).order(|_| Order::Run).poke(NO_RUNNING, 0);
        nes.rolls(24).all(|mut nes| nes.finish().peek(ram::BATTLE_RESULT) == RAN)
    }
    for pace in PACES {
        let [retail, fixed] = off_and_on(pace, |nes| {
            [4, 30].map(|level| [0, 1, 2, 3].map(|runner| always_escapes(nes, runner, level)))
        });
        // The roll is 0 to 19 at level 4, and 0 to 45 at level 30.
        assert_eq!(fixed, [[true; 4], [false; 4]]);
        assert_eq!(retail[1][..2], [true; 2], "the first two ignore their level");
        assert!(!retail[0][2], "the third reads the turn order");
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_weak_enemy_can_stay_asleep() {
    for pace in PACES {
        let sleepers = |map: &Fast, hp: u16| {
            let (mut nes, [low, high]) = (map.clone(), hp.to_le_bytes());
            nes.edit(GARLAND, &[(Stat::Hp, low), (Stat::HpHigh, high)]).meet(GARLAND);
            nes.order(|_| Order::Run).poke(GARLANDS_RECORD + ENEMY_AILMENTS, ASLEEP);
            // The retail game reads this byte, which only its menus ever write.
            nes.poke(GARLANDS_RECORD + 19, 0);
            let asleep = |mut nes: Fast| usize::from(nes.finish().enemies()[0].ailments == ASLEEP);
            nes.rolls(32).map(asleep).sum::<usize>()
        };
        let [retail, fixed] = off_and_on(pace, |nes| [8, 81, 256 + 8].map(|hp| sleepers(nes, hp)));
        assert_eq!(retail, [0; 3]);
        // 73 rolls of 81 reach 8.
        assert!((24..=32).contains(&fixed[0]) && fixed[1..] == [0, 0], "{fixed:?}");
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_battle_ends_when_a_confused_last_enemy_kills_itself() {
    for pace in PACES {
        let [retail, fixed] = off_and_on(pace, |nes| {
            nes.meet(GARLAND).order(|_| Order::Run).set_enemy_hp(GARLANDS_SEAT, 1);
            nes.poke(GARLANDS_RECORD + ENEMY_AILMENTS, CONFUSED);
            nes.poke(NO_RUNNING, 0);
            let ends = nes.rolls(48).map(|mut nes| nes.finish().clone());
            let killed = ends.filter(|nes| nes.enemies().is_empty());
            killed.map(|nes| nes.peek(ram::BATTLE_RESULT)).collect::<Vec<_>>()
        });
        assert!(retail.contains(&RAN), "the party flees from nobody, and wins nothing: {retail:?}");
        assert!(!fixed.is_empty() && fixed.iter().all(|result| *result == WON), "{fixed:?}");
    }
}
