//! Ironman's save in the story: when it is written, whose it is, and when it goes.

use machines::ff1::{
    Bot, Command, DEFAULT_PARTY, FinalFantasy, Order, Outcome, Potion, Turn, ram, shows,
};
use machines::nes::{Fast, Nes, Pad};
use rgpatch::Rules;
use rgpatch::rules::NewGamePlus;

use crate::play::{BOSS_RUSH, HEAL, IRONMAN, Play, SAVE, begin, patch, rom, story};
use crate::support;

pub const IMPS: u8 = 0x00;
pub const CHAOS: u8 = 0x7B;

/// Walks from the start into Coneria.
pub fn walk_into_town(nes: &mut Fast) {
    for pad in [Pad::UP, Pad::UP, Pad::UP, Pad::RIGHT] {
        nes.walk(pad).unwrap();
    }
    nes.wait_until("the town", 200, |nes| nes.peek(ram::MAP_FLAGS) & 1 == 1).unwrap();
    nes.wait_for_map().unwrap();
}

/// A battery whose save the unpatched game wrote, with a tent.
pub fn retail_battery() -> Vec<u8> {
    let mut nes = story("");
    nes.poke(ram::ITEMS + 0x16, 1);
    nes.press(Pad::START).wait(60).unwrap();
    for _ in 0..4 {
        nes.press(Pad::A).wait(40).unwrap();
    }
    assert!(nes.has_save());
    nes.battery()
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn entering_a_scene_saves_and_the_retail_game_can_read_the_save() {
    let mut nes = story(IRONMAN);
    assert!(nes.has_save());
    nes.set_gold(1234);
    walk_into_town(&mut nes);
    let map = nes.peek(ram::MAP);
    nes.resume().wait_for_map().unwrap();
    assert_eq!((nes.gold(), nes.peek(ram::MAP_FLAGS) & 1, nes.peek(ram::MAP)), (1234, 1, map));

    let mut retail = Fast::new(&rom(""));
    retail.set_battery(&nes.battery());
    retail.resume().wait_for_map().unwrap();
    assert_eq!(retail.gold(), 1234);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_tent_saves_too() {
    let mut nes = story(IRONMAN);
    nes.poke(ram::ITEMS + 0x16, 2);
    nes.press(Pad::START).wait(60).unwrap();
    for _ in 0..4 {
        nes.press(Pad::A).wait(40).unwrap();
    }
    nes.resume().wait_for_map().unwrap();
    assert_eq!(nes.item_count(0x16), 1);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_wipe_erases_the_save_before_its_message_and_no_reset_undoes_it() {
    let mut nes = story(IRONMAN);
    nes.force_battle(CHAOS);
    let mut bot = Bot::default();
    let mut last_round = nes.clone();
    while bot.outcome().is_none() {
        if nes.has_save() {
            last_round = nes.clone();
        }
        let pad = bot.pad(&nes, &mut Turn::attack);
        nes.frame(pad).unwrap();
    }
    assert_eq!(bot.outcome(), Some(Outcome::Wiped));
    nes.see("perished");
    assert!(!nes.has_save());
    nes.resume().see("Your run is over").see("the open country").press(Pad::A).see("CONTINUE");

    // The last blow has landed, and the save is still there.
    assert!(last_round.party().iter().all(|hero| !hero.standing()));
    last_round.resume().see("perished");
    assert!(!last_round.has_save());
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn continue_names_the_place_of_a_wipe_until_a_new_game_is_saved() {
    const MARSH_CAVE: u8 = 27;
    let mut nes = story(IRONMAN);
    walk_into_town(&mut nes);
    nes.poke(ram::MAP, MARSH_CAVE);
    nes.force_battle(CHAOS);
    assert_eq!(nes.fight_with(Turn::attack).unwrap().outcome, Outcome::Wiped);
    crate::screens::keep("run-over", &[nes.resume().see("Marsh Cave.").picture()]);

    let mut other = Fast::new(&rom("ironman = true; preset = 'easy'"));
    other.set_battery(&nes.battery());
    other.resume().see("FIGHTER");
    nes.power_cycle();
    nes.new_game(DEFAULT_PARTY).unwrap();
    nes.resume().wait_for_map().unwrap();
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn another_games_save_stays_until_the_player_agrees_to_replace_it() {
    let other_run = story("ironman = true; preset = 'easy'").battery();
    let mut damaged = story(IRONMAN).battery();
    damaged.swap(0x50A, 0x502);
    for battery in [retail_battery(), other_run, damaged] {
        let mut nes = Fast::new(&rom(IRONMAN));
        nes.set_battery(&battery);
        nes.resume().see("not from this run").press(Pad::A).see("NEW GAME");
        nes.pick(1).see("There is a saved game").pick(0).see("NEW GAME");
        assert_eq!(nes.battery()[SAVE], battery[SAVE]);

        nes.power_cycle();
        nes.replace_save(DEFAULT_PARTY);
        nes.wait_for_map().unwrap();
        nes.resume().wait_for_map().unwrap();
        assert_ne!(nes.battery()[SAVE], battery[SAVE]);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_run_that_ends_before_its_first_save_erases_no_other() {
    let battery = retail_battery();
    let mut nes = Fast::new(&rom(BOSS_RUSH));
    nes.set_battery(&battery);
    nes.replace_save(DEFAULT_PARTY);
    nes.see("BOSS RUSH").press(Pad::A).fight_with(|_| Order::Run).unwrap();
    nes.see("Beaten by Garland");
    assert_eq!(nes.battery()[SAVE], battery[SAVE]);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn hardcore_refuses_potions_and_gear_in_battle() {
    const THOR_HAMMER: u8 = 0x3F - 0x1B;
    for (rules, allowed) in [(IRONMAN, true), ("hardcore = true", false)] {
        let mut nes = story(rules);
        nes.poke(ram::ITEMS + u16::from(HEAL), 9);
        nes.edit_hero(1, |hero| hero.weapons[0] = THOR_HAMMER);
        nes.make_party_strong();
        nes.force_battle(IMPS);
        let report = nes.fight_with(|turn| match (turn.round, turn.hero) {
            (1, 0) => Order::Drink { potion: Potion::Heal, target: 0 },
            (1, 1) => Order::Item { slot: 0 },
            _ => turn.attack(),
        });
        let orders = report.unwrap().orders;
        let used = |command| orders.iter().any(|(.., order)| order.command() == command);
        assert_eq!([used(Command::Drink), used(Command::Item)], [allowed; 2], "{rules}");
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_won_game_shows_its_ending_again_and_carries_into_new_game_plus() {
    let mut nes = story(IRONMAN);
    walk_into_town(&mut nes);
    nes.make_party_strong();
    nes.edit_hero(0, |hero| hero.weapons[0] = 0x80 | 40);
    nes.force_battle(CHAOS);
    nes.wait_for_commands().unwrap();
    nes.set_enemy_hp(0, 1);
    nes.win();
    let ending = |nes: &Fast| nes.is_at(0x0F, 0xC938);
    nes.step_until(600, ending).unwrap();
    nes.wait(3000).unwrap();
    nes.power_cycle();
    nes.to_title().unwrap();
    nes.set_pad(Pad::A);
    nes.step_until(60, ending).unwrap();

    let new_game_plus = Some(NewGamePlus { save: nes.battery()[SAVE].to_vec(), keep: None });
    let carried = |rules| {
        let rules = Rules { new_game_plus: new_game_plus.clone(), ..support::rules(rules) };
        let mut next = Fast::new(&patch(support::retail_ff1(), rules).unwrap());
        next.to_title().unwrap();
        next.pick(1);
        next
    };
    let mut next = carried(IRONMAN);
    next.wait_for_map().unwrap();
    next.resume().wait_for_map().unwrap();
    assert_eq!((next.hero(0).max_hp, next.peek(0x60A0)), (999, 1));

    let mut rush = carried("mode = 'boss-rush'; ironman = true");
    rush.see("BOSS RUSH").press(Pad::A).win();
    rush.see("Pirates");
    assert_eq!(
        rush.resume().see("Pirates").hero(0).weapons[0],
        0x80 | 40,
        "the better blade stays"
    );
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn it_combines_with_every_kind_of_rule() {
    let rules = "hardcore = true; seed = 3; enemizer = true; preset = 'nightmare'; \
                 modifiers = { day-night = true, no-revive = true, one-chapter = true, boss-awakens = 2 }";
    let mut nes = story(rules);
    nes.make_party_strong();
    nes.force_battle(IMPS);
    nes.wait_for_commands().unwrap();
    let enemies = nes.enemies();
    nes.resume_battle();
    assert_eq!(nes.enemies(), enemies);
    nes.win();
    nes.wait_for_map().unwrap();
    walk_into_town(&mut nes);
    nes.resume().wait_for_map().unwrap();
    assert_eq!(nes.peek(ram::MAP_FLAGS) & 1, 1);

    let mut rush = begin(&rom("mode = 'boss-rush'; ironman = true"), DEFAULT_PARTY);
    let mut bot = Bot::default();
    while !shows(&rush, "perished") {
        let pad = bot.pad(&rush, &mut |_| Order::Run);
        rush.frame(pad).unwrap();
        assert!(rush.frames() < 100_000);
    }
    assert!(!rush.has_save());
    rush.resume().see("It ended at battle 1,").see("against Garland");
}
