//! Each knob, seen acting in the game.

use machines::ff1::{FinalFantasy, Order, Outcome, Potion, ram};
use machines::nes::{Fast, Nes, Pad};
use rgpatch::model::{EnemyId, Stat};

use crate::play::*;
use crate::support::retail_ff1;

/// Its FIRE and its blows both aim at one hero.
const ASTOS: u8 = 0x7D;

fn sturdy(nes: &mut Fast, hp: [u16; 4]) {
    for (slot, hp) in hp.into_iter().enumerate() {
        nes.edit_hero(slot, |hero| (hero.hp, hero.max_hp) = (hp, 999));
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_battle_pays_the_scaled_rewards() {
    let (run, mut nes) = started("tweaks = { exp = 4, gold = 10 }");
    let base = &retail_ff1().world().enemies[EnemyId(0)];
    sturdy(&mut nes, [999; 4]);
    let before = nes.gold();
    nes.force_battle(0);
    nes.wait_for_commands().unwrap();
    // Fearless, because an enemy that flees pays nothing.
    let count = nes
        .enemies()
        .iter()
        .inspect(|enemy| {
            assert_eq!(u32::from(enemy.exp), run.plan.world.enemies[EnemyId(0)].stats[Stat::Exp])
        })
        .count() as u32;
    (0..count).for_each(|slot| nes.poke(ram::enemy(slot as u8) + 9, 255));
    nes.fight().unwrap();
    assert_eq!(nes.gold() - before, count * 10 * base.stats[Stat::Gold]);
    assert_eq!(
        nes.hero(0).exp,
        count * base.stats[Stat::Exp],
        "four times as much, split four ways"
    );
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_encounter_rate_scales_outdoors_and_in() {
    // 256 steps walk the whole table of rolls, so the count is exact but for the table's repeats.
    let counts = ["0", "1", "3"].map(|scale| {
        let (_, mut outdoors) = started(&format!("tweaks.encounter-rate = {scale}"));
        let mut indoors = outdoors.clone();
        leave_the_gate(&mut outdoors);
        enter_dungeon(&mut indoors, 22);
        [pace(&mut outdoors, 256).len(), pace(&mut indoors, 256).len()]
    });
    for (counts, expected) in counts.into_iter().zip([[0, 0], [10, 8], [30, 24]]) {
        assert!(
            counts
                .iter()
                .zip(expected)
                .all(|(count, expected)| count.abs_diff(expected) <= expected / 8),
            "{counts:?}"
        );
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn healing_scales_every_remedy() {
    let (_, mut nes) = started("tweaks.healing = 2");
    sturdy(&mut nes, [100; 4]);
    for (item, healed) in [(TENT, 60), (TENT + 1, 120), (TENT + 2, 240), (HEAL, 60)] {
        let mut nes = nes.clone();
        give(&mut nes, item, 1);
        taps(&mut nes, &[Pad::START, Pad::A, Pad::A, Pad::A]);
        assert_eq!(nes.hero(0).hp, 100 + healed, "item {item}");
    }

    let (_, mut nes) = started("tweaks.healing = 5");
    nes.make_party_strong();
    nes.edit_hero(3, |hero| hero.hp = 100);
    give(&mut nes, HEAL, 1);
    nes.force_battle(0);
    let potion = Order::Drink { potion: Potion::Heal, target: 3 };
    nes.fight_with(|turn| if (turn.round, turn.hero) == (1, 0) { potion } else { turn.attack() })
        .unwrap();
    assert!((175..=260).contains(&nes.hero(3).hp), "{}", nes.hero(3).hp);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn smart_monsters_strike_the_weakest_who_stands() {
    let hurt = |rules: &str, weakest: usize, fallen: usize| {
        let (_, mut nes) = started(rules);
        let mut hp = [900; 4];
        // Its low byte is the largest, so a comparison of that byte alone would miss it.
        hp[weakest] = 767;
        sturdy(&mut nes, hp);
        nes.edit_hero(fallen, |hero| (hero.ailments, hero.hp) = (2, 1));
        nes.force_battle(0x80);
        nes.wait_for_commands().unwrap();
        let mut after = hp;
        nes.fight_with(|turn| {
            after = turn.battle.party.each_ref().map(|fighter| fighter.hero.hp);
            turn.mash()
        })
        .unwrap();
        (0..4).filter(|&slot| slot != fallen && after[slot] < hp[slot]).collect::<Vec<_>>()
    };
    for weakest in 0..4 {
        assert_eq!(hurt("tweaks.smart-monsters = 'on'", weakest, (weakest + 2) % 4), [weakest]);
    }
    assert_ne!(hurt("", 3, 1), [3]);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn smart_monsters_aim_their_spells_too() {
    const SPELL_HAS_ITS_TARGET: u16 = 0xB59F;
    const TARGET: u16 = 0x6BCF;
    let (_, nes) = started("preset = 'hard'");
    for rolls in [0, 40, 80, 120] {
        let mut nes = nes.clone();
        sturdy(&mut nes, [900, 900, 900, 500]);
        nes.poke(ram::BATTLE_RNG, rolls);
        nes.force_battle(ASTOS);
        nes.wait_for_commands().unwrap();
        let mut frame = 0;
        while !nes.is_at(0x0C, SPELL_HAS_ITS_TARGET) {
            nes.set_pad(if frame % 4 < 2 { Pad::A } else { Pad::NONE });
            frame += u32::from(nes.step().unwrap());
            assert!(frame < 20_000, "no spell was cast");
        }
        assert_eq!(nes.peek(TARGET), 3);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn running_fails_on_nightmare_even_with_the_first_strike() {
    const STRIKING_FIRST: u16 = 0x6BAE;
    for (preset, outcome) in [("hard", Outcome::Ran), ("nightmare", Outcome::Won)] {
        for first_strike in [0, 1] {
            let (_, mut nes) = started(&format!("preset = '{preset}'"));
            nes.make_party_strong();
            (0..4).for_each(|slot| nes.edit_hero(slot, |hero| hero.stats[4] = 99));
            nes.force_battle(0);
            nes.wait_for_commands().unwrap();
            nes.poke(STRIKING_FIRST, first_strike);
            let report = nes
                .fight_with(|turn| if turn.round <= 5 { Order::Run } else { turn.attack() })
                .unwrap();
            assert_eq!(report.outcome, outcome, "{preset}, first strike {first_strike}");
        }
    }
}
