//! A fast battle shows all that a retail one does, and ends in the same way.

use std::collections::{BTreeMap, BTreeSet};

use machines::ff1::{
    Bot, DEFAULT_PARTY, Enemy, FinalFantasy, Hero, Order, Potion, Turn, decode, ram, screen_text,
    shows,
};
use machines::nes::{Console, Fast, Nes, Pad, Picture};

use crate::play::{HEAL, give, patched, rout, screenshot, started};

pub const FAST: &str = "pace = 'fast'";
pub const RETAIL: &str = "pace = 'retail'";
pub const IMPS: u8 = 0x00;
pub const GARLAND: u8 = 0x7F;
pub const CURE: u8 = 0;
pub const FIRE: u8 = 4;
const SLEP: u8 = 5;
const ICE2: u8 = 31;
/// The hero who knows them.
pub const MAGE: usize = 3;
const THOR_HAMMER: u8 = 0x3F - 0x1B;
const EXP_TO_NEXT: u16 = 0x16;
const PLAY_MUSIC: u16 = 0xC68E;
/// A third of a second, which is what the retail game gives a message at its fastest.
const SHORTEST_MESSAGE: u32 = 20;

/// A party that lasts, with spells, potions, and a hammer that casts.
pub fn equip(nes: &mut impl Nes) {
    for slot in 0..4 {
        nes.edit_hero(slot, |hero| {
            (hero.hp, hero.max_hp, hero.damage, hero.hit) = (900, 999, 30, 70);
        });
    }
    nes.edit_hero(1, |hero| hero.weapons[0] = THOR_HAMMER);
    nes.edit_hero(MAGE, |hero| {
        hero.spells[..3].copy_from_slice(&[CURE + 1, FIRE + 1, SLEP + 1]);
        hero.spells[12] = ICE2 % 8 + 1;
        hero.charges = [9; 8];
    });
    give(nes, HEAL, 9);
}

/// Starts a battle whose enemies no blow will fell, and waits for its first command menu.
pub fn meet(nes: &mut impl Nes, formation: u8) {
    nes.poke(ram::DRAW_FLAGS, 0); // A new battery may claim that a cursor shows.
    nes.force_battle(formation);
    nes.wait_for_commands().unwrap();
    for enemy in nes.enemies() {
        nes.set_enemy_hp(enemy.slot, 9000);
    }
}

/// Every kind of order but running, over three rounds.
fn everything(turn: &Turn) -> Order {
    let Order::Fight { target } = turn.mash() else { unreachable!() };
    match (turn.hero, turn.round % 3) {
        (1, 1) => Order::Item { slot: 0 },
        (2, 2) => Order::Drink { potion: Potion::Heal, target: 2 },
        (MAGE, 0) => Order::Cast { spell: FIRE, target },
        (MAGE, 1) => Order::Cast { spell: SLEP, target },
        (MAGE, 2) => Order::Cast { spell: ICE2, target },
        _ => turn.mash(),
    }
}

/// What a round that is left alone does and shows.
struct Round {
    after: ([Hero; 4], Vec<Enemy>, u8),
    /// Each word of the message boxes, with the fewest frames for which it stayed.
    words: BTreeMap<String, u32>,
    status_boxes: Vec<String>,
}

fn watch_round(nes: &mut Fast, pad: impl Fn(u64) -> Pad) -> Round {
    let mut words = BTreeMap::<String, u32>::new();
    let mut showing = BTreeMap::<(usize, String), u32>::new();
    let start = nes.frames();
    while !nes.is_at(0x0C, 0x9455) {
        if !nes.step().unwrap() {
            continue;
        }
        nes.set_pad(pad(nes.frames() - start));
        let now: BTreeSet<_> = (nes.tiles().iter().enumerate().skip(19))
            .flat_map(|(row, tiles)| {
                let line = decode(&tiles[..25]);
                line.split_whitespace().map(|word| (row, word.to_owned())).collect::<Vec<_>>()
            })
            .collect();
        for ((_, word), frames) in showing.extract_if(.., |place, _| !now.contains(place)) {
            words.entry(word).and_modify(|least| *least = frames.min(*least)).or_insert(frames);
        }
        now.into_iter().for_each(|place| *showing.entry(place).or_default() += 1);
    }
    words.extend(showing.into_iter().map(|((_, word), frames)| (word, frames)));
    let status_boxes = nes.tiles().iter().map(|row| decode(&row[25..])).collect();
    Round { after: (nes.party(), nes.enemies(), nes.peek(ram::BATTLE_RNG)), words, status_boxes }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_round_ends_as_in_retail_and_shows_every_word_of_it_long_enough_to_read() {
    let mut starts = [RETAIL, FAST].map(|pace| started(pace).1);
    starts.iter_mut().for_each(equip);
    let mut rounds = 0;
    for formation in (0..0x80).step_by(5).chain([0x7A, 0x7B]) {
        let mut games = starts.clone().map(|mut nes| {
            nes.poke(ram::BATTLE_RNG, formation);
            meet(&mut nes, formation);
            (nes, Bot::default())
        });
        let seated = games[0].0.enemies().len();
        for round in 0..3 {
            let [retail, fast] = games.each_mut().map(|(nes, bot)| {
                bot.give_orders(nes, everything).unwrap();
                nes.poke(ram::BATTLE_RNG, formation + 60 * round);
                watch_round(nes, |_| Pad::NONE)
            });
            // Once an enemy has fled, blows that were meant for it go elsewhere.
            if retail.after.1.len() < seated {
                break;
            }
            let place = format!("formation {formation:02X}, round {round}");
            assert_eq!(fast.after, retail.after, "{place}");
            assert_eq!(fast.status_boxes, retail.status_boxes, "{place}");
            assert!(fast.words.keys().eq(retail.words.keys()), "{place}: {:?}", fast.words);
            let glimpsed = fast.words.iter().find(|(_, frames)| **frames < SHORTEST_MESSAGE);
            assert_eq!(glimpsed, None, "{place}");
            rounds += 1;
            if games[0].0.peek(ram::BATTLE_RESULT) != 0 {
                break;
            }
        }
    }
    assert!(rounds > 60, "{rounds}");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_message_speed_sets_the_wait_and_a_button_ends_it_without_changing_the_round() {
    let (_, mut start) = started(FAST);
    equip(&mut start);
    let round = |speed: u8, pad: fn(u64) -> Pad| {
        let mut nes = start.clone();
        nes.poke(ram::MESSAGE_SPEED, speed);
        meet(&mut nes, GARLAND);
        Bot::default().give_orders(&mut nes, Turn::mash).unwrap();
        let round = watch_round(&mut nes, pad);
        let blows = round.words.iter().filter(|(word, _)| word.ends_with("DMG"));
        (blows.map(|(_, frames)| *frames).min().unwrap(), round.after)
    };
    let left_alone: Vec<_> = (0..8).map(|speed| round(speed, |_| Pad::NONE)).collect();
    assert!(left_alone.is_sorted_by(|slower, faster| slower.0 > faster.0));
    assert!(left_alone[0].0 >= 60 && left_alone[7].0 >= SHORTEST_MESSAGE);
    assert_eq!(round(0, |_| Pad::LEFT), left_alone[0], "a direction hurries nothing");
    for pad in [|_| Pad::A, |frame| Pad(u8::from(frame % 4 < 2))] {
        let hurried = round(0, pad);
        assert!(hurried.0 < left_alone[7].0);
        assert_eq!(hurried.1, left_alone[0].1);
    }
}

/// Which pixels are not black. The two machines differ in their shades.
fn lit(picture: &Picture) -> Vec<bool> {
    picture.pixels.iter().map(|pixel| pixel.iter().any(|&level| level > 24)).collect()
}

/// The CPU-only machine draws video memory as it stands between frames, and is never late. So a
/// write outside the vertical blank, or a frame that overruns, makes the two pictures differ.
#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn every_frame_is_whole_and_on_time_and_plays_the_music_once() {
    let games: [(_, &[u8]); 2] =
        [(FAST, &[0x7A, 0x63]), ("pace = 'fast'; fixes = true; preset = 'nightmare'", &[0x86])];
    for (rules, formations) in games {
        let rom = patched(rules).1;
        let mut start = (Fast::new(&rom), Console::new(&rom));
        start.0.new_game(DEFAULT_PARTY).unwrap();
        start.1.new_game(DEFAULT_PARTY).unwrap();
        equip(&mut start.0);
        equip(&mut start.1);
        for &formation in formations {
            let (mut ideal, mut console) = start.clone();
            ideal.poke(ram::BATTLE_RNG, 1);
            console.poke(ram::BATTLE_RNG, 1);
            meet(&mut ideal, formation);
            meet(&mut console, formation);
            watch_in_step(&mut ideal, &mut console, formation);
        }
    }
}

fn watch_in_step(ideal: &mut Fast, console: &mut Console, formation: u8) {
    let mut bot = Bot::default();
    let mut weakened = false;
    while ideal.peek(ram::BATTLE_PALETTES + 15) == 0x30 {
        let mut round = 0;
        let pad = bot.pad(ideal, &mut |turn| {
            round = turn.round;
            everything(turn)
        });
        if round == 3 && !std::mem::replace(&mut weakened, true) {
            for enemy in ideal.enemies() {
                ideal.set_enemy_hp(enemy.slot, 1);
                console.set_enemy_hp(enemy.slot, 1);
            }
        }
        console.frame(pad).unwrap();
        ideal.set_pad(pad);
        let mut ticks = 0;
        while !ideal.step().unwrap() {
            ticks += u32::from(ideal.cpu.pc == PLAY_MUSIC);
        }
        let place = format!("formation {formation:02X}, frame {}", ideal.frames());
        assert_eq!(ticks, 1, "{place}");
        if lit(&ideal.picture()) != lit(&console.picture()) {
            screenshot(ideal, "battle-ideal");
            screenshot(console, "battle-torn");
            panic!("{place}\n{}", screen_text(ideal));
        }
    }
    assert!(weakened && ideal.enemies().is_empty(), "formation {formation:02X}");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_fallen_keep_their_place() {
    for (pace, kept) in [(RETAIL, false), (FAST, true)] {
        let (_, mut nes) = started(pace);
        nes.make_party_strong();
        nes.edit_hero(0, |hero| (hero.ailments, hero.hp) = (1, 0));
        rout(&mut nes, IMPS);
        assert_eq!(nes.hero(0).ailments == 1, kept, "{pace}");
    }
}

/// Wins against Garland with a first hero who has `exp` already. Returns the EXP still needed.
fn win_with(nes: &mut Fast, exp: u32) -> u16 {
    nes.edit_hero(0, |hero| hero.exp = exp);
    rout(nes, GARLAND);
    nes.peek_word(ram::hero(0) + EXP_TO_NEXT)
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn every_level_earned_comes_at_once() {
    let (_, start) = started(FAST);
    let threshold = |level: u16| {
        let byte = |at| u32::from(start.rom(0x0B, 0x9000 + 3 * (level - 2) + at)) << (8 * at);
        (0..3).map(byte).sum::<u32>()
    };
    for level in [2, 3, 11, 49, 50] {
        let mut nes = start.clone();
        let needed = win_with(&mut nes, threshold(level));
        let hero = nes.hero(0);
        assert_eq!(u16::from(hero.level) + 1, level);
        assert!(hero.max_hp >= start.hero(0).max_hp + 3 * (level - 1));
        let next = if level < 50 { threshold(level + 1) } else { hero.exp };
        assert_eq!(u32::from(needed), next - hero.exp);
        assert_eq!(nes.hero(1).level, 0);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_spoils_and_each_heros_levels_stay_until_a_new_press() {
    let (_, mut nes) = started(FAST);
    nes.make_party_strong();
    nes.edit_hero(0, |hero| (hero.exp, hero.max_hp) = (12_000, 100));
    nes.force_battle(GARLAND);
    Bot::default().give_orders(&mut nes, Turn::mash).unwrap();
    for texts in [["EXP up", "250G", "Monsters perished"], ["Lev. up", "L10", "Str Agi"]] {
        nes.wait(1000).unwrap();
        assert!(texts.iter().all(|text| shows(&nes, text)), "{}", screen_text(&nes));
        screenshot(&mut nes, texts[0]);
        nes.hold(Pad::A, 30).unwrap();
    }
    nes.wait_for_map().unwrap();
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_hero_with_a_level_in_hand_needs_no_exp_for_it() {
    let needed = |rules| win_with(&mut started(rules).1, 293);
    assert_eq!(needed("pace = 'retail'; fixes = false"), 65407);
    assert_eq!(needed("pace = 'retail'; fixes = true"), 0);

    // A fallen hero gains no level, at any pace.
    let (_, mut nes) = started("pace = 'fast'; fixes = false");
    nes.edit_hero(0, |hero| (hero.ailments, hero.hp) = (1, 0));
    assert_eq!(win_with(&mut nes, 293), 0);
}
