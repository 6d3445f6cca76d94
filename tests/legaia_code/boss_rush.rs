//! Boss Rush, played in the model of the script machine.

use machines::psx::{Field, Prompt, address};
use rgpatch::games::legaia::man::{Man, Partition};
use rgpatch::model::{GearSlot, HeroId};
use rgpatch::rules::GameId;

use crate::disc::{BATTLE, Disc, notes, read_on, sample};
use crate::support::Folder;

pub const RUSH: &str = "mode = 'boss-rush'";
/// Boss, scene, row, monster and level.
pub const STAGES: [(&str, &str, u8, u8, u8); 8] = [
    ("Gimard", "town0b", 2, 10, 4),
    ("Caruban", "rikuroa", 17, 73, 7),
    ("Songi", "garmel", 8, 76, 11),
    ("Zeto", "garmel", 9, 75, 12),
    ("Xain", "tunnelc", 10, 139, 19),
    ("Dohati", "dohaty", 10, 138, 24),
    ("Koru", "nilboa", 32, 182, 28),
    ("Cort", "chitei2", 13, 180, 35),
];
/// The gold that the party has been paid after each stage.
const PAID: [u32; 8] = [1500, 4500, 13_500, 28_500, 43_500, 58_500, 103_500, 105_000];
pub const NEXT: usize = 0;
const REST: usize = 1;
const SHOP: usize = 2;
const GIVE_UP: usize = 3;
const SECOND: u32 = 60;

pub fn levels(field: &Field) -> [u8; 3] {
    [0, 1, 2].map(|hero| field.console.ram.byte(address::hero(hero) + 0x130))
}

/// Maximum and present.
fn hp(field: &Field, hero: u8) -> [u16; 2] {
    [0x104, 0x106].map(|offset| field.console.ram.half(address::hero(hero) + offset))
}

fn set_hp(field: &mut Field, hero: u8, hp: u16) {
    field.console.ram.write(address::hero(hero) + 0x106, &hp.to_le_bytes());
}

fn ending(field: &mut Field, prompt: Prompt) -> String {
    let (lines, next) = read_on(field, prompt);
    assert_eq!(next, Prompt::Title);
    lines.join(" / ")
}

/// Wins every battle in `seconds`. The monsters fought with the levels they were met at, and the end.
pub fn clear(field: &mut Field, seconds: u32) -> (Vec<(u8, u8)>, String) {
    let (mut prompt, mut fought) = (field.new_game(), Vec::new());
    loop {
        prompt = match prompt {
            Prompt::Battle { monsters, .. } => {
                fought.push((monsters[0], levels(field)[0]));
                field.end_battle(true, seconds * SECOND)
            }
            Prompt::Menu { .. } => field.choose(NEXT),
            last => return (fought, ending(field, last)),
        };
    }
}

/// Loses, wins and takes every choice at each stage.
pub fn walk_every_path(mut field: Field) {
    let mut prompt = field.new_game();
    for (won, (_, scene, row, monster, level)) in (0..).zip(STAGES) {
        let battle = Prompt::Battle { scene: scene.into(), row, monsters: vec![monster], music: 2 };
        assert_eq!(prompt, battle);
        assert_eq!((&field.party[..], levels(&field)), (&[0, 1, 2][..], [level; 3]));
        let fights = won + 1;
        let time = format!("Time {}m {}s", fights * 95 / 60, fights * 95 % 60);
        let records = |most| format!("{time} / Runs 1, clears 0 / Most stages {most}");

        let mut lost = field.clone();
        let end = lost.end_battle(false, 95 * SECOND);
        let expected = format!("The run is over. / Stages won: {won} of 8 / {}", records(won));
        assert_eq!(ending(&mut lost, end), expected);

        set_hp(&mut field, 0, 1);
        set_hp(&mut field, 2, 0);
        let menu = field.end_battle(true, 95 * SECOND);
        assert_eq!(field.console.ram.word(address::GOLD), 500 + PAID[won as usize]);
        let Some((next, ..)) = STAGES.get(fights as usize) else {
            let expected = "Boss Rush cleared! / Time 12m 40s / Fastest 12m 40s / \
                            Runs 1, clears 1 / Most stages 8";
            assert_eq!(ending(&mut field, menu), expected);
            break;
        };
        let choices = ["Next battle", "Rest", "Buy supplies", "Give up"].map(String::from).into();
        assert_eq!(menu, Prompt::Menu { question: format!("Next: {next}"), choices });

        field.pass(3600 * SECOND);
        assert_eq!(field.choose(SHOP), Prompt::Shop(vec![0x77, 0x78, 0x7C, 0x80]));
        assert_eq!((field.go_on(), hp(&field, 0)[1]), (menu.clone(), 1));
        assert_eq!(field.choose(REST), menu);
        assert!((0..3).map(|hero| hp(&field, hero)).all(|[max, now]| now == max));

        let mut quit = field.clone();
        let end = quit.choose(GIVE_UP);
        let expected = format!("You gave up. / Stages won: {fights} of 8 / {}", records(fights));
        assert_eq!(ending(&mut quit, end), expected);
        prompt = field.choose(NEXT);
    }
}

#[test]
fn every_path_of_every_stage_goes_as_written() {
    for rules in [RUSH, "mode = 'boss-rush'; seed = 7; preset = 'nightmare'; hardcore = true"] {
        walk_every_path(Disc::patched(rules).field());
    }
}

#[test]
fn without_a_card_records_outlive_a_run_and_the_player_is_told_how_long() {
    let (disc, run) = Disc::with_run(RUSH);
    let field = &mut disc.field();
    let tail = |end: String| end.split_once(" / ").unwrap().1.to_owned();
    let ends = [30, 20, 40].map(|seconds| tail(clear(field, seconds).1));
    assert_eq!(
        ends,
        [
            "Time 4m 0s / Fastest 4m 0s / Runs 1, clears 1 / Most stages 8",
            "Time 2m 40s / Fastest 2m 40s / Runs 2, clears 2 / Most stages 8",
            "Time 5m 20s / Fastest 2m 40s / Runs 3, clears 3 / Most stages 8",
        ]
    );
    field.new_game();
    field.end_battle(true, SECOND);
    let end = field.choose(GIVE_UP);
    assert!(ending(field, end).ends_with("Time 0m 1s / Runs 4, clears 3 / Most stages 8"));
    assert!(notes(&run).contains("without it they last until a reset"));
}

#[test]
fn a_raise_follows_the_discs_growth_and_keeps_wounds() {
    let field = &mut Disc::patched(RUSH).field();
    field.new_game();
    // On the sample, Vahn's HP grows by 50 a level and his fighting stats by 2 to 5.
    let ram = &field.console.ram;
    let halves =
        |offset: u32| [0, 2, 4, 6, 8, 10].map(|at| ram.half(address::hero(0) + offset + at));
    assert_eq!(hp(field, 0), [330, 330]);
    assert_eq!([halves(0x110), halves(0x122)], [[106, 39, 28, 24, 31, 21]; 2]);
    assert_eq!([0, 4].map(|offset| ram.word(address::hero(0) + offset)), [1034, 1338]);
    assert_eq!([0x11C, 0x11E, 0x120].map(|at| ram.half(address::hero(0) + at)), [330, 38, 100]);

    set_hp(field, 0, 30);
    set_hp(field, 1, 0);
    field.console.ram.write(address::hero(2) + 0x130, &[9]);
    let gala = hp(field, 2);
    field.end_battle(true, SECOND);
    field.choose(NEXT);
    assert_eq!((hp(field, 0), hp(field, 1)[1], hp(field, 2)), ([480, 180], 0, gala));
    assert_eq!(levels(field), [7, 7, 9]);
}

#[test]
fn each_stage_dresses_each_hero_in_the_best_within_its_worth() {
    let items = &sample().world().items;
    let field = &mut Disc::patched(RUSH).field();
    field.new_game();
    for _ in 0..5 {
        field.end_battle(true, SECOND);
        field.choose(NEXT);
    }
    let dohatis_worth = 15_600;
    for (hero, arm) in [(0, 2), (1, 3), (2, 2)] {
        let worn = field.console.ram.read(address::hero(hero) + 0x196, 8);
        for (index, slot) in [(0, GearSlot::Body), (1, GearSlot::Head), (4, GearSlot::Feet)] {
            let affordable =
                items.values().filter(|item| (1..=dohatis_worth).contains(&item.price));
            let fitting = affordable.filter_map(|item| item.gear).filter(|gear| gear.slot == slot);
            let best = fitting.filter(|gear| gear.fits(hero.into())).max_by_key(|gear| gear.power);
            assert_eq!(items[worn[index].into()].gear, best);
        }
        let weapon = &items[worn[arm].into()];
        assert!(weapon.price <= dohatis_worth && weapon.gear.unwrap().suits(HeroId::from(hero)));
        assert_eq!([worn[5 - arm], worn[5], worn[6], worn[7]], [0; 4], "Ra-Seru and accessories");
    }
}

#[test]
fn only_the_stage_scenes_change_and_each_keeps_its_entry_script() {
    let (old, new) = (
        Disc::of(sample().image()).scenes(),
        Disc::patched("mode = 'boss-rush'; fixes = false").scenes(),
    );
    let changed: Vec<_> = old.keys().filter(|&name| old[name] != new[name]).collect();
    let scenes =
        ["chitei2", "dohaty", "garmel", "nilboa", "opdeene", "rikuroa", "town0b", "tunnelc"];
    assert_eq!(changed, scenes);
    for name in changed {
        let (old, new) = (&old[name].1, &new[name].1);
        let (before, after) = (Man::parse(old).unwrap(), Man::parse(new).unwrap());
        let entry = |man: &Man| man.partition(Partition::Actors).next().unwrap().script.clone();
        assert!(new[entry(&after)].ends_with(&old[entry(&before)]), "{name}");
        let kept = before.records.iter().filter(|record| record.partition != Partition::Events);
        for bytes in kept.map(|record| record.bytes.clone()).chain(before.sections.clone()) {
            assert_eq!(old[bytes.clone()], new[bytes], "{name}");
        }
    }
}

#[test]
fn koru_has_no_round_limit_in_a_run_that_reaches_him() {
    let limit = |rules| Disc::patched(rules).console(&[BATTLE]).ram.word(0x801E_B540);
    assert_eq!(limit(RUSH), limit("modifiers = { no-boss-timer = true }"));
    assert_ne!(limit(RUSH), limit("seed = 1"));
}

#[test]
fn one_chapter_ends_in_victory_at_zeto() {
    let disc = Disc::patched("mode = 'boss-rush'; modifiers = { one-chapter = true }");
    let (fought, end) = clear(&mut disc.field(), 1);
    assert_eq!(fought, [(10, 4), (73, 7), (76, 11), (75, 12)]);
    assert!(end.starts_with("Boss Rush cleared!"), "{end}");
    let message = Folder::with_sample(GameId::Legaia).refused("--modifier one-chapter in out.bin");
    assert!(message.contains("add --mode boss-rush"), "{message}");
}

#[test]
fn the_spanish_texts_fit_their_boxes() {
    let (_, end) = clear(&mut Disc::patched("mode = 'boss-rush'; language = 'es'").field(), 1);
    assert!(end.starts_with("Victoria! / Tiempo 0m 8s / Mejor tiempo 0m 8s"), "{end}");
}

#[test]
fn pack_bosses_follow_the_retail_ones_easiest_first() {
    let folder = Folder::with_sample(GameId::Legaia);
    let boss = |name: &str, battle: &str, level: u8| {
        let text = format!("name = '{name}'\ngame = 'legaia'\nbattle = {battle}\nlevel = {level}");
        folder.write(&format!("pack/bosses/{name}.toml"), text);
    };
    boss("Again", "'gimard'", 50);
    boss("Juggernaut", "186", 40);
    let (fought, _) = clear(&mut Disc::written(&folder, "--mode boss-rush --pack pack").field(), 1);
    assert_eq!(fought[7..], [(180, 35), (186, 42), (10, 52)]);
    folder.ok("verify in out.bin");

    for (battle, expected) in [("167", "no scripted fight on this disc has"), ("79", "tutorial")] {
        boss("Juggernaut", battle, 40);
        let message = folder.refused("--mode boss-rush --pack pack in other.bin");
        assert!(message.contains(expected), "{message}");
    }
}
