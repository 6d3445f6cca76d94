//! Boss Rush on the retail ROM, by pad alone.

use machines::ff1::{Bot, Class, DEFAULT_PARTY, FinalFantasy, Order, Outcome, Turn, ram, shows};
use machines::nes::{Fast, Nes, Pad};

use crate::play::{BOSS_RUSH, HEAL, Line, Play, begin, boss_rush, rom};

/// Each stage's formation and level.
const STAGES: [(u8, u8); 14] = [
    (0x7F, 3),
    (0x7E, 4),
    (0x7D, 10),
    (0x7C, 12),
    (0x7A, 15),
    (0x79, 19),
    (0x78, 23),
    (0x77, 26),
    (0x56, 31),
    (0x73, 32),
    (0x74, 33),
    (0x75, 34),
    (0x76, 35),
    (0x7B, 38),
];

fn seconds(time: &str) -> u64 {
    let (minutes, seconds) = time.trim_end_matches('s').split_once('m').unwrap();
    60 * minutes.trim().parse::<u64>().unwrap() + seconds.trim().parse::<u64>().unwrap()
}

/// Wins a battle, and counts its frames from the first order to the result. This machine takes no
/// time to compute, so each save counts for what it takes on a console.
pub fn timed_win(nes: &mut Fast) -> u64 {
    const ROUND_BEGINS: u16 = 0xA169;
    const SAVED_BATTLE_PHASE: u16 = 0x64B5;
    const ORDERS_SET: u8 = 2;
    const FRAMES_TO_SAVE: u64 = 3;
    nes.step_until(2000, |nes| nes.is_at(0x0C, 0x9327)).unwrap();
    let start = nes.frames();
    let mut bot = Bot::default();
    let (mut fought, mut saving) = (None, 0);
    while bot.report().is_none() {
        let pad = bot.pad(nes, &mut Turn::best);
        nes.set_pad(pad);
        while !nes.step().unwrap() {
            if nes.is_at(0x0B, 0x9AC8) {
                fought = Some(nes.frames() - start + saving);
            }
            if nes.is_at(0x0C, ROUND_BEGINS) && nes.peek(SAVED_BATTLE_PHASE) == ORDERS_SET {
                saving += FRAMES_TO_SAVE;
            }
        }
    }
    assert_eq!(bot.outcome(), Some(Outcome::Won));
    fought.unwrap()
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_default_party_clears_it_and_the_records_survive_a_power_cycle() {
    let mut nes = boss_rush("", DEFAULT_PARTY);
    let mut frames = 0;
    for (stage, (formation, level)) in STAGES.into_iter().enumerate() {
        if stage > 0 {
            assert_eq!(nes.see("Next battle").value("Battle"), format!("{} of 14", stage + 1));
            nes.go_on();
        }
        frames += timed_win(&mut nes);
        assert_eq!(nes.peek(ram::FORMATION), formation);
        assert!(nes.party().iter().all(|hero| hero.level + 1 >= level), "stage {stage}");
    }
    let time = nes.see("VICTORY").value("Time");
    assert_eq!(seconds(&time), frames / 60);
    assert_eq!(nes.value("Won"), "14 of 14");
    assert!(!nes.has_save());

    nes.power_cycle();
    nes.start_new_game(DEFAULT_PARTY).unwrap();
    nes.see("BOSS RUSH");
    let records = ["Runs", "Clears", "Most won", "Fastest"].map(|label| nes.value(label));
    assert_eq!(records, ["2", "1", "14", &time]);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn nobody_can_run_and_a_loss_ends_the_run() {
    let mut nes = boss_rush("", DEFAULT_PARTY);
    nes.win_stages(8);
    nes.go_on();
    // WarMECH is the one boss that the story lets a party run from.
    assert_eq!(nes.fight_with(|_| Order::Run).unwrap().outcome, Outcome::Wiped);
    assert_eq!(nes.see("Beaten by WarMECH").value("Won"), "8 of 14");
    assert_eq!([nes.value("Clears"), nes.value("Most won")], ["0", "8"]);
    assert!(!nes.has_save());
    nes.press(Pad::A).see("NEW GAME");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn every_line_of_the_intermission_works() {
    let mut nes = boss_rush("", DEFAULT_PARTY);
    let before = nes.gold();
    nes.fight_with(Turn::attack).unwrap();
    nes.see("Next battle");
    assert_eq!(nes.gold(), before + 250 + 200, "Garland's gold and the purse");
    let time = nes.value("Time");

    assert!(nes.party().iter().any(|hero| hero.hp < hero.max_hp));
    nes.intermission(Line::Rest);
    assert_eq!(
        (nes.gold(), nes.see("Next battle").value("Rest")),
        (before + 250, "400".to_owned())
    );
    assert!(
        nes.party().iter().all(|hero| hero.hp == hero.max_hp && hero.charges == hero.max_charges)
    );

    let (gold, potions) = (nes.gold(), nes.item_count(HEAL));
    nes.intermission(Line::Shop).see("What do you need").pick(0).see("Anything else");
    assert_eq!((nes.gold(), nes.item_count(HEAL)), (gold - 60, potions + 1));
    nes.pick(2).see("Not enough gold");
    assert_eq!(nes.gold(), gold - 60);
    nes.pick(1).intermission(Line::Shop).see("What do you need").press(Pad::B);

    nes.intermission(Line::PartyMenu).wait(60).unwrap();
    assert!(shows(&nes, "ITEM") && !shows(&nes, "Next battle"));
    nes.press(Pad::B).intermission(Line::GiveUp).see("End this run").pick(0);

    nes.see("Next battle").wait(600).unwrap();
    nes.intermission(Line::Rest).see("Nobody needs").press(Pad::A).see("Next battle");
    assert_eq!(nes.gold(), gold - 60);
    assert_eq!(nes.value("Time"), time, "the clock stands still between battles");
    nes.intermission(Line::GiveUp).see("End this run").pick(1).see("You gave up");
    assert_eq!([nes.value("Won"), nes.value("Time")], ["1 of 14".to_owned(), time]);
    assert!(!nes.has_save());
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn continue_goes_back_to_the_last_intermission() {
    let mut nes = boss_rush("", DEFAULT_PARTY);
    nes.win_stages(2);
    let before = (nes.see("Next battle").party(), nes.gold(), nes.value("Time"));
    nes.intermission(Line::NextBattle).wait_for_commands().unwrap();
    nes.resume().see("Astos");
    assert_eq!((nes.party(), nes.gold(), nes.value("Time")), before);
    nes.go_on().win();
    nes.see("Vampire");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn every_class_gets_gear_spells_and_promotion() {
    use Class::*;
    for party in [[Fighter, Thief, WhiteMage, BlackMage], [Fighter, BlackBelt, RedMage, BlackMage]]
    {
        let mut nes = boss_rush("", party);
        nes.win_stages(8);
        for (hero, class) in nes.party().iter().zip(party) {
            let worn = |slots: [u8; 4]| slots.iter().filter(|slot| **slot >= 0x80).count();
            let spells = hero.spells.iter().filter(|spell| **spell != 0).count();
            assert_eq!(hero.class, class as u8 + 6);
            assert_eq!(worn(hero.weapons), usize::from(class != BlackBelt), "{class:?}");
            assert!(worn(hero.armour) >= 3 && hero.resists == 0xFF, "{class:?}");
            assert_eq!(spells >= 7, class != BlackBelt, "{class:?} knows {spells} spells");
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn it_follows_presets_the_randomizer_and_modifiers() {
    let mut nes = boss_rush("preset = 'hard'", DEFAULT_PARTY);
    nes.wait_for_commands().unwrap();
    assert_eq!(nes.enemies()[0].hp, 143, "Garland's 106 HP times 1.35");
    nes.win();
    assert_eq!(nes.intermission(Line::Shop).see("What do you need").value("HEAL"), "75");

    let rules =
        "seed = 7; enemizer = true; preset = 'easy'; hardcore = true; modifiers.one-chapter = true";
    let mut nes = boss_rush(rules, DEFAULT_PARTY);
    nes.win_stages(5);
    assert_eq!(nes.see("VICTORY").value("Won"), "5 of 5");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn rest_revives_unless_no_revive_is_on() {
    for (rules, ailment) in [("", 0), ("modifiers.no-revive = true", 1)] {
        let mut nes = boss_rush(rules, DEFAULT_PARTY);
        nes.win();
        nes.see("Next battle").edit_hero(1, |hero| (hero.ailments, hero.hp) = (1, 0));
        nes.go_on().wait_for_commands().unwrap();
        assert_eq!((nes.hero(1).ailments, nes.hero(1).hp == 0), (ailment, ailment == 1));
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_fallen_are_warned_of_and_a_rest_must_be_paid_for() {
    let mut nes = boss_rush("", DEFAULT_PARTY);
    nes.win();
    nes.see("Next battle").edit_hero(1, |hero| (hero.ailments, hero.hp) = (1, 0));
    nes.set_gold(199);
    nes.intermission(Line::Rest).see("Not enough gold").press(Pad::A);
    nes.intermission(Line::NextBattle).see("A hero is fallen").pick(0);
    nes.intermission(Line::NextBattle).see("A hero is fallen").press(Pad::B);
    nes.intermission(Line::NextBattle).see("A hero is fallen").pick(1).wait_for_commands().unwrap();
    assert_eq!((nes.hero(1).hp, nes.gold(), nes.enemies().len()), (0, 199, 9));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn each_stage_shows_its_split_and_the_best_of_all_runs() {
    let splits = |nes: &mut Fast| {
        let line = machines::ff1::screen_text(nes.see("Next battle"));
        let line = line.lines().find_map(|line| line.trim().strip_prefix("Split")).unwrap();
        <[&str; 2]>::from(line.split_once("Best").unwrap()).map(|time| seconds(time.trim()))
    };
    let mut nes = boss_rush("", DEFAULT_PARTY);
    let first = timed_win(&mut nes) / 60;
    assert_eq!(splits(&mut nes), [first, first]);
    let second = timed_win(nes.go_on()) / 60;
    assert_eq!(splits(&mut nes), [second, second]);

    nes.power_cycle();
    nes.replace_save(DEFAULT_PARTY);
    nes.see("BOSS RUSH").press(Pad::A).wait(60 * (first as u32 + 2)).unwrap();
    nes.win();
    let [slower, best] = splits(&mut nes);
    assert!(slower > first && best == first);
}

/// The stages that the bot wins, resting when it is worn and buying nothing else.
fn stages_won(rom: &[u8], party: [Class; 4]) -> usize {
    let mut nes = begin(rom, party);
    let won = (0..STAGES.len()).take_while(|&stage| {
        if stage > 0 {
            nes.go_on();
        }
        nes.fight().unwrap().outcome == Outcome::Won
    });
    won.count()
}

/// Four of a class, and with `RGPATCH_SWEEP` set every party and the default one on each preset.
#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn any_party_has_a_fair_chance() {
    let sweep = std::env::var_os("RGPATCH_SWEEP").is_some();
    let choices = (0..6_usize.pow(4)).map(|code| [216, 36, 6, 1].map(|place| code / place % 6));
    let parties = choices.filter(|party| party.is_sorted() && (sweep || party[0] == party[3]));
    let normal = rom(BOSS_RUSH);
    let mut results = Vec::new();
    for party in parties.map(|party| party.map(|class| Class::ALL[class])) {
        results.push(stages_won(&normal, party));
        println!("{party:?} won {}", results[results.len() - 1]);
    }
    for preset in ["easy", "hard", "nightmare"].iter().filter(|_| sweep) {
        let rom = rom(&format!("{BOSS_RUSH}; preset = '{preset}'"));
        println!("{preset}: the default party won {}", stages_won(&rom, DEFAULT_PARTY));
    }
    let clears = results.iter().filter(|won| **won == STAGES.len()).count();
    println!("{clears} of {} parties cleared it", results.len());
    assert!(results.iter().all(|won| *won >= 2) && 3 * clears >= 2 * results.len());
}
