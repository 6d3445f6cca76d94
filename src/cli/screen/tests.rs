//! Drives the screen by keys, and reads what it draws at 80x24.

use std::path::Path;
use std::rc::Rc;

use clap::Parser;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode::{
    self, Backspace, Char, Down, Enter, Esc, Home, Left, Right, Up,
};

use super::state::{Outcome, Screen};
use super::{command_line, view};
use crate::Patcher;
use crate::cli::rule_args::RuleArgs;
use crate::form::Form;
use crate::games::{self, SampleSpec};
use crate::image::Image;
use crate::random::Key;
use crate::rules::{GameId, Rules};

fn sample(game: GameId) -> Rc<Patcher> {
    let mut bytes = Vec::new();
    (games::back_end(game).unwrap().write_sample)(SampleSpec::default(), &mut bytes).unwrap();
    Patcher::new(Image::from_bytes(bytes).unwrap()).unwrap().into()
}

fn open(patcher: &Rc<Patcher>) -> Screen {
    Screen::new(Form::new(patcher.clone(), Vec::new()).unwrap(), "out".into())
}

fn press(screen: &mut Screen, keys: &[KeyCode]) -> Option<Outcome> {
    keys.iter().fold(None, |_, &key| screen.press(key.into()))
}

fn go_to(screen: &mut Screen, label: &str) {
    press(screen, &[Home]);
    let at = screen
        .lines()
        .iter()
        .position(|row| row.label() == label)
        .unwrap_or_else(|| panic!("no row {label}"));
    press(screen, &vec![Down; at]);
}

fn change(screen: &mut Screen, label: &str, keys: &[KeyCode]) {
    go_to(screen, label);
    press(screen, keys);
}

fn has_row(screen: &Screen, label: &str) -> bool {
    screen.lines().iter().any(|row| row.label() == label)
}

fn drawn(screen: &Screen) -> String {
    let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
    terminal.draw(|frame| view::draw(frame, screen)).unwrap();
    terminal.backend().to_string()
}

#[test]
fn it_opens_on_a_new_seed_with_the_cursor_on_start() {
    let patcher = sample(GameId::Ff1);
    let mut screen = open(&patcher);
    assert!(drawn(&screen).contains("> Start"), "{}", drawn(&screen));
    assert_eq!(press(&mut screen, &[Enter]), Some(Outcome::Start));
    let seed = screen.form.rules().seed.clone().unwrap();
    assert_eq!(*screen.form.rules(), Rules { seed: Some(seed), ..Rules::default() });
    change(&mut screen, "Seed", &[Left]);
    assert_eq!(*screen.form.rules(), Rules::default());
    assert_eq!(press(&mut screen, &[Up, Esc]), Some(Outcome::Leave));
}

#[test]
fn keys_change_the_rules_the_summary_and_the_explanation() {
    let patcher = sample(GameId::Ff1);
    let mut screen = open(&patcher);
    change(&mut screen, "Preset", &[Right]);
    change(&mut screen, "Ironman", &[Right]);
    change(&mut screen, "Seed", &[Enter, Char('R'), Char('x'), Backspace, Char('7'), Enter]);
    change(&mut screen, "enemy-stats", &[Right, Right, Right, Right]);
    let shown = drawn(&screen);
    assert!(shown.contains("Hard (tweaked) / Ironman / Seed R7"), "{shown}");
    assert!(shown.contains("2.7 times retail"), "{shown}");
    let command = command_line::of(&screen, &[], None, Path::new("my game.nes"));
    assert_eq!(
        command,
        "rgpatch --seed R7 --preset hard --tweak enemy-stats=2 --ironman 'my game.nes' out"
    );
}

#[test]
fn a_race_is_on_the_first_screen() {
    let patcher = sample(GameId::Legaia);
    let mut screen = open(&patcher);
    assert!(drawn(&screen).contains("Race"), "{}", drawn(&screen));
    change(&mut screen, "Race", &[Right]);
    assert!(screen.form.rules().race && drawn(&screen).contains("Normal / Race"));
}

#[test]
fn a_rule_that_tunes_another_goes_with_it() {
    let patcher = sample(GameId::Ff1);
    let mut screen = open(&patcher);
    change(&mut screen, "Enemizer", &[Right]);
    change(&mut screen, "Intensity", &[Right]);
    assert_eq!(screen.form.rules().intensity.to_string(), "1.1");
    change(&mut screen, "Enemizer", &[Left]);
    assert!(screen.form.refusal().is_none() && !has_row(&screen, "Intensity"));
}

#[test]
fn it_hides_what_the_game_or_the_mode_ignores() {
    let patcher = sample(GameId::Ff1);
    let mut screen = open(&patcher);
    for label in ["ap-gain", "drops", "No boss timer", "Intensity", "Rare perk chance"] {
        assert!(!has_row(&screen, label), "{label}");
    }
    for is_story in [true, false] {
        for label in ["encounter-rate", "chests", "No minimap"] {
            assert_eq!(has_row(&screen, label), is_story, "{label}");
        }
        change(&mut screen, "Mode", &[Right]);
    }
}

#[test]
fn a_seed_that_a_mode_brought_goes_with_it() {
    let patcher = sample(GameId::Ff1);
    let mut screen = open(&patcher);
    change(&mut screen, "Seed", &[Left]);
    change(&mut screen, "Mode", &[Right, Right]);
    assert!(screen.form.rules().seed.is_some() && !has_row(&screen, "New Game+"));
    press(&mut screen, &[Left, Left]);
    assert_eq!(screen.form.rules().seed, None);
}

#[test]
fn rules_that_the_library_refuses_cannot_start() {
    let patcher = sample(GameId::Ff1);
    let mut screen = open(&patcher);
    change(&mut screen, "Day only", &[Right]);
    change(&mut screen, "Night only", &[Right]);
    assert!(drawn(&screen).contains("day-only and night-only conflict"), "{}", drawn(&screen));
    assert_eq!(press(&mut screen, &[Home, Enter]), None);
    change(&mut screen, "Day only", &[Left]);
    assert_eq!(press(&mut screen, &[Home, Enter]), Some(Outcome::Start));
}

#[test]
fn after_any_keys_the_printed_command_gives_the_same_rules() {
    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        rules: RuleArgs,
        files: Vec<String>,
    }

    for &game in GameId::ALL {
        let patcher = sample(game);
        let mut screen = open(&patcher);
        let mut stream = Key::new(1, 0).stream();
        let mut compared = 0;
        for _ in 0..150 {
            press(&mut screen, &[*stream.pick(&[Down, Down, Right, Right, Left]).unwrap()]);
            drawn(&screen);
            if screen.form.refusal().is_none() {
                let command = command_line::of(&screen, &[], None, Path::new("in"));
                let parsed = Line::parse_from(shlex::split(&command).unwrap());
                assert_eq!(
                    parsed.rules.read(game).unwrap().rules,
                    *screen.form.rules(),
                    "{command}"
                );
                compared += 1;
            }
        }
        assert!(compared > 30, "{compared}");
    }
}
