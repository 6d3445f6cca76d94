//! The run's summary line, on the title screen and in the menu.

use machines::ff1::{FinalFantasy, screen_text, shows};
use machines::nes::{Fast, Pad};
use rgpatch::Patcher;
use rgpatch::image::Image;
use rgpatch::rules::GameId;

use crate::places::FAST;
use crate::play::{patched, screenshot, started, taps};
use crate::support::{patched_bytes, rules, run, sample, sample_patcher};

fn title(rules: &str) -> Fast {
    let (run, rom) = patched(&format!("{FAST}; {rules}"));
    let mut nes = Fast::new(&rom);
    nes.to_title().unwrap();
    assert!(shows(&nes, &run.spoiler.result().words().join(" ")), "{}", screen_text(&nes));
    nes
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_title_shows_the_summary_above_the_check_words() {
    let long_seed = format!("seed = '{}'", "z".repeat(100));
    for (rules, lines) in [
        ("seed = '0x2A'; preset = 'hard'", &["Hard / Seed 42"][..]),
        ("mode = 'contracts'; seed = 1", &["Contracts / Normal / Seed 1"]),
        (
            "mode = 'boss-rush'; preset = 'nightmare'; hardcore = true; seed = 'RIM-0042-TOVA'",
            &["Boss Rush / Nightmare", "Hardcore", "Seed RIM-0042-TOVA"],
        ),
        ("seed = 'añejo 種#1'", &["Normal / Seed a?ejo ??1"]),
        (&long_seed, &["Normal", "Seed zzzzzzzzzzzzzzzzzzzzzz"]),
    ] {
        let mut nes = title(rules);
        screenshot(&mut nes, &format!("title-{}", lines.len()));
        assert!(lines.iter().all(|line| shows(&nes, line)), "{}", screen_text(&nes));
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_race_shows_no_seed() {
    let nes = title("seed = 'hidden'; race = true");
    assert!(shows(&nes, "Normal / Race") && !shows(&nes, "hidden"), "{}", screen_text(&nes));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_menu_shows_the_summary_and_all_that_it_showed_before() {
    let menu = |pace: &str| {
        let (_, mut nes) = started(&format!("pace = '{pace}'; preset = 'hard'; ironman = true"));
        taps(&mut nes, &[Pad::START]);
        taps(&mut nes, &[Pad::NONE]);
        screenshot(&mut nes, &format!("menu-{pace}"));
        let mut words: Vec<_> = screen_text(&nes).split_whitespace().map(str::to_owned).collect();
        words.sort();
        words
    };
    let mut expected =
        [menu("retail"), ["Hard", "/", "Ironman", "/", "Fast", "pace"].map(str::to_owned).into()]
            .concat();
    expected.sort();
    assert_eq!(menu("fast"), expected);
}

#[test]
fn a_number_gives_the_same_bytes_however_it_is_written() {
    let patcher = sample_patcher(GameId::Ff1);
    let bytes =
        |seed: &str| patched_bytes(patcher, &run(patcher, &format!("{FAST}; seed = '{seed}'")));
    assert!(bytes("42") == bytes("0x2A"));
}

#[test]
fn a_hack_may_have_its_own_title_screen_but_not_code_where_the_fast_pace_puts_some() {
    const TITLE_HOOK: usize = 0x3A1BD;
    const COLOUR_CYCLING: usize = 0x3DA00;
    let outcome = |changed: usize, text: &str| {
        let mut hack = std::fs::read(sample(GameId::Ff1)).unwrap();
        hack[changed] ^= 0x55;
        let patcher = Patcher::new(Image::from_bytes(hack).unwrap()).unwrap();
        let run = patcher.job(rules(text)).and_then(|job| job.run());
        run.map(drop).map_err(|error| format!("{error:#}"))
    };
    outcome(TITLE_HOOK, FAST).unwrap();
    assert!(outcome(COLOUR_CYCLING, FAST).unwrap_err().contains("run with --pace retail"));
    outcome(COLOUR_CYCLING, "preset = 'hard'; pace = 'retail'").unwrap();
}
