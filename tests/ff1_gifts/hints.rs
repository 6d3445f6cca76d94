//! The dancers' hints, followed from a new game to Chaos.

use machines::ff1::FinalFantasy;
use machines::nes::{Fast, Nes, Pad};
use rgpatch::Run;
use rgpatch::model::{GiverId, Site, Square, Step};

use crate::party::*;
use crate::play::{enter, patched, screenshot, squares, started, talk_to, taps};
use crate::support::retail_ff1;

/// By town.
const DANCERS: [u8; 7] = [0x35, 0x43, 0x4D, 0x6C, 0x83, 0xAE, 0x9E];
const ASK_AGAIN: &str = ". Ask again to hear more.";
const SHARD: u8 = 0x15;

fn needed_steps(run: &Run) -> Vec<Step> {
    let route = retail_ff1().game().route(&run.plan).unwrap();
    route.into_iter().filter(|step| step.is_needed).collect()
}

/// What a dancer says to a party, three times over.
fn ask(outside: &Fast, town: usize) -> [String; 3] {
    let mut nes = outside.clone();
    visit(&mut nes, town as u8, DANCERS[town]);
    [(); 3].map(|()| talk(&mut nes))
}

/// Takes a step with the game's own code, in a copy, and keeps what that does to the story.
fn take(outside: &mut Fast, step: &Step) {
    let mut nes = outside.clone();
    let map = step.place.unwrap().0 as u8;
    match step.site {
        Site::Shop(_) => crate::caravan::buy(&mut nes),
        Site::Event(0x104) => raise_the_airship(&mut nes, step.square),
        Site::Event(0x100..) => {
            enter(&mut nes, map, (step.square.x, step.square.y + 1));
            nes.walk(Pad::UP).unwrap();
        }
        Site::Chest(chest) => {
            enter(&mut nes, map, (step.square.x, step.square.y + 1));
            let square = squares(&nes, |tile| tile == [0x09, chest.0 as u8])[0];
            talk_to(&mut nes, square);
        }
        Site::Giver(GiverId(object)) | Site::Event(object) => {
            match object {
                // The pirates have been fought, and the BOTTLE opened.
                0x04 => nes.poke(FLAGS + object, 3),
                0x13 => nes.poke(FLAGS + object, 1),
                _ => {}
            }
            visit(&mut nes, map, object as u8);
            talk(&mut nes);
        }
        Site::Ending => {}
    }
    for (address, len) in [(0x6000, 0x40), (SHARDS, 1), (FLAGS, 0x100)] {
        outside.poke_bytes(address, &nes.peek_bytes(address, len));
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn each_hint_is_the_next_step_and_says_more_each_time() {
    let cases = [
        format!("{KEY_ITEMS}; {}", PACES[0]),
        format!(
            "seed = 2; shuffle = ['key-items', 'entrances']; modifiers.shard-hunt = 3; {}",
            PACES[1]
        ),
        // Ironman makes the ROM grow, and new code run from its upper half.
        "ironman = true; pace = 'fast'; fixes = true".to_owned(),
    ];
    for rules in cases {
        let (run, mut nes) = started(&format!("{rules}; modifiers.hints = true"));
        let world = &run.plan.world;
        for (index, step) in needed_steps(&run).iter().enumerate() {
            let [first, second, third] = ask(&nes, index % DANCERS.len());
            let case = format!("{}: {first} | {second} | {third}", step.name);
            let place = &world.places[step.place.unwrap()].name;
            let named = first.strip_prefix("Go to ").and_then(|it| it.strip_suffix(ASK_AGAIN));
            let named = named.expect(&case);
            assert!(place.starts_with(named) || step.door.is_none(), "{case}");
            assert!(!second.contains("You will get"), "{case}");
            let target = match step.site {
                Site::Chest(_) => &place[named.len()..],
                Site::Event(0x03) => "Princess",
                _ => &step.name,
            };
            let sought = second.split_once("Seek").unwrap().1.to_lowercase();
            assert!(sought.contains(&target.to_lowercase()), "{case}");
            let door = step.door.map(|door| &*world.entrances[door].name);
            assert!(door.is_none_or(|door| second.contains(door)), "{case}");
            let gift =
                step.gift.map(|gift| format!(" You will get {}", shown_name(&run, gift.0 as u8)));
            assert!(third.starts_with(&format!("{second}{}", gift.unwrap_or_default())), "{case}");
            take(&mut nes, step);
        }
        assert!(ask(&nes, 0)[2].ends_with("Seek Chaos."));
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn steps_taken_out_of_turn_and_shards_to_spare_are_passed_over() {
    let (run, mut nes) = started("seed = 1; modifiers.shard-hunt = 4; modifiers.hints = true");
    let steps = needed_steps(&run);
    let is_shard = |step: &&Step| step.gift == Some(SHARD.into());
    steps.iter().filter(|step| !is_shard(step)).for_each(|step| take(&mut nes, step));
    assert!(ask(&nes, 0)[2].ends_with("SHARD"));
    nes.poke(SHARDS, 4);
    assert!(ask(&nes, 0)[2].ends_with("Seek Chaos."));
}

fn raise_the_airship(nes: &mut Fast, Square { x, y }: Square) {
    const FLOATER: u8 = 0x0B;
    let before = (1..FLOATER).filter(|&item| nes.item_count(item) > 0).count();
    stand_outdoors(nes, (x, y));
    let cursor = vec![Pad::RIGHT; before];
    taps(nes, &[&[Pad::START, Pad::NONE, Pad::A], &cursor[..], &[Pad::A]].concat());
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn each_dancer_speaks_with_real_video_timing() {
    const GRADE: u16 = 0x60A6;
    let (_, rom) =
        patched("seed = 3; shuffle = ['key-items', 'entrances']; modifiers.hints = true");
    let outside = on_the_console(rom, &Vec::from_iter(DANCERS.into_iter().zip(0..)));
    for town in 0..DANCERS.len() as u8 {
        let mut nes = outside.clone();
        go_in(&mut nes, town);
        taps(&mut nes, &[Pad::UP]);
        screenshot(&mut nes, &format!("dancer-{town}"));
        taps(&mut nes, &vec![Pad::A; 1 + 2 * usize::from(town % 3)]);
        screenshot(&mut nes, &format!("hint-{town}"));
        assert_eq!(nes.peek(GRADE), town % 3);
    }
}
