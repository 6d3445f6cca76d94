//! Drives the screen by keys, and reads what it draws at 80x24.

use std::path::Path;

use clap::Parser;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode::{
    self, Backspace, Char, Down, Enter, Esc, Home, Left, Right, Up,
};

use super::form::{Form, Outcome};
use super::{command_line, view};
use crate::Patcher;
use crate::cli::rule_args::RuleArgs;
use crate::games::{self, SampleSpec};
use crate::image::Image;
use crate::random::Key;
use crate::rules::{GameId, Rules};

fn sample(game: GameId) -> Patcher {
    let mut bytes = Vec::new();
    (games::back_end(game).unwrap().write_sample)(SampleSpec::default(), &mut bytes).unwrap();
    Patcher::new(Image::from_bytes(bytes).unwrap()).unwrap()
}

fn open(patcher: &Patcher) -> Form<'_> {
    Form::new(patcher, Vec::new(), "out".into()).unwrap()
}

fn press(form: &mut Form<'_>, keys: &[KeyCode]) -> Option<Outcome> {
    keys.iter().fold(None, |_, &key| form.press(key.into()))
}

fn go_to(form: &mut Form<'_>, label: &str) {
    press(form, &[Home]);
    let at = form
        .controls
        .iter()
        .position(|row| row.label == label)
        .unwrap_or_else(|| panic!("no row {label}"));
    press(form, &vec![Down; at]);
}

fn change(form: &mut Form<'_>, label: &str, keys: &[KeyCode]) {
    go_to(form, label);
    press(form, keys);
}

fn has_row(form: &Form<'_>, label: &str) -> bool {
    form.controls.iter().any(|row| row.label == label)
}

fn screen(form: &Form<'_>) -> String {
    let mut terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
    terminal.draw(|frame| view::draw(frame, form)).unwrap();
    terminal.backend().to_string()
}

#[test]
fn it_opens_on_a_new_seed_with_the_cursor_on_start() {
    let patcher = sample(GameId::Ff1);
    let mut form = open(&patcher);
    assert!(screen(&form).contains("> Start"), "{}", screen(&form));
    assert_eq!(press(&mut form, &[Enter]), Some(Outcome::Start));
    assert_eq!(form.accepted, Rules { seed: Some(form.rolled_seed.clone()), ..Rules::default() });
    change(&mut form, "Seed", &[Left]);
    assert_eq!(form.accepted, Rules::default());
    assert_eq!(press(&mut form, &[Up, Esc]), Some(Outcome::Leave));
}

#[test]
fn keys_change_the_rules_the_summary_and_the_explanation() {
    let patcher = sample(GameId::Ff1);
    let mut form = open(&patcher);
    change(&mut form, "Preset", &[Right]);
    change(&mut form, "Ironman", &[Right]);
    change(&mut form, "Seed", &[Enter, Char('R'), Char('x'), Backspace, Char('7'), Enter]);
    change(&mut form, "enemy-stats", &[Right, Right, Right, Right]);
    let shown = screen(&form);
    assert!(shown.contains("Hard (tweaked) / Ironman / Seed R7"), "{shown}");
    assert!(shown.contains("2.7 times retail"), "{shown}");
    let command = command_line::of(&form, &[], None, Path::new("my game.nes"));
    assert_eq!(
        command,
        "rgpatch --seed R7 --preset hard --tweak enemy-stats=2 --ironman 'my game.nes' out"
    );
}

#[test]
fn a_race_is_on_the_first_screen() {
    let patcher = sample(GameId::Legaia);
    let mut form = open(&patcher);
    assert!(screen(&form).contains("Race"), "{}", screen(&form));
    change(&mut form, "Race", &[Right]);
    assert!(form.accepted.race && screen(&form).contains("Normal / Race"));
}

#[test]
fn a_rule_that_tunes_another_goes_with_it() {
    let patcher = sample(GameId::Ff1);
    let mut form = open(&patcher);
    change(&mut form, "Enemizer", &[Right]);
    change(&mut form, "Intensity", &[Right]);
    assert_eq!(form.accepted.intensity.to_string(), "1.1");
    change(&mut form, "Enemizer", &[Left]);
    assert!(form.refusal.is_none() && !has_row(&form, "Intensity"));
}

#[test]
fn it_hides_what_the_game_or_the_mode_ignores() {
    let patcher = sample(GameId::Ff1);
    let mut form = open(&patcher);
    for label in ["ap-gain", "drops", "No boss timer", "Intensity", "Rare perk chance"] {
        assert!(!has_row(&form, label), "{label}");
    }
    for is_story in [true, false] {
        for label in ["encounter-rate", "chests", "No minimap"] {
            assert_eq!(has_row(&form, label), is_story, "{label}");
        }
        change(&mut form, "Mode", &[Right]);
    }
}

#[test]
fn a_seed_that_a_mode_brought_goes_with_it() {
    let patcher = sample(GameId::Ff1);
    let mut form = open(&patcher);
    change(&mut form, "Seed", &[Left]);
    change(&mut form, "Mode", &[Right, Right]);
    assert!(form.accepted.seed.is_some() && !has_row(&form, "New Game+"));
    press(&mut form, &[Left, Left]);
    assert_eq!(form.accepted.seed, None);
}

#[test]
fn rules_that_the_library_refuses_cannot_start() {
    let patcher = sample(GameId::Ff1);
    let mut form = open(&patcher);
    change(&mut form, "Day only", &[Right]);
    change(&mut form, "Night only", &[Right]);
    assert!(screen(&form).contains("day-only and night-only conflict"), "{}", screen(&form));
    assert_eq!(press(&mut form, &[Home, Enter]), None);
    change(&mut form, "Day only", &[Left]);
    assert_eq!(press(&mut form, &[Home, Enter]), Some(Outcome::Start));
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
        let mut form = open(&patcher);
        let mut stream = Key::new(1, 0).stream();
        let mut compared = 0;
        for _ in 0..150 {
            press(&mut form, &[*stream.pick(&[Down, Down, Right, Right, Left]).unwrap()]);
            screen(&form);
            if form.refusal.is_none() {
                let command = command_line::of(&form, &[], None, Path::new("in"));
                let parsed = Line::parse_from(shlex::split(&command).unwrap());
                assert_eq!(parsed.rules.read(game).unwrap().rules, form.accepted, "{command}");
                compared += 1;
            }
        }
        assert!(compared > 30, "{compared}");
    }
}
