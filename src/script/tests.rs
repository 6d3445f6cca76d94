use super::*;
use crate::rules::{Carried, Features, GameId, Hook, Pack, Rules};

/// The program of `rules`, a rules file with `;` for a line end, in a second New Game+ cycle.
fn compose(game: GameId, rules: &str, files: &[(&str, &str)]) -> anyhow::Result<Program> {
    let files = files.iter().map(|&(path, text)| (path.into(), text.into())).collect();
    let packs = vec![Pack { name: "p".into(), files }];
    let rules = Rules { packs, ..toml::from_str(&rules.replace(';', "\n"))? };
    let (knobs, parts, dials, keeps) = (&[], &[], &[], &[]);
    let features = Features { game, hooks: Hook::ALL, knobs, parts, dials, keeps, intact: None };
    let mut resolved = rules.resolve(&features)?;
    resolved.settings.carried = Some(Carried { cycle: 2, top_level: 1 });
    program(&resolved.rules, &resolved.settings)
}

fn stage_names(program: &Program) -> Vec<&str> {
    program.stages.iter().map(|stage| stage.name.as_str()).collect()
}

/// A pack's mode whose `new-game` rows, on line 6, are `rows` and an `end`.
fn pack_mode(rows: &str, rest: &str) -> anyhow::Result<Program> {
    let text = format!(
        "id = 'm'\nname = 'M'\ngame = 'ff1'\nvars = ['round']\n[on]\nnew-game = [{rows},\n\
         {{ do = 'end', outcome = 'victory', text = 'done' }}]\n{rest}\n[text.en]\ndone = 'Done'\n"
    );
    compose(GameId::Ff1, "mode = 'm'; preset = 'hard'", &[("modes/m.toml", &text)])
}

#[test]
fn the_plain_story_has_no_rows() {
    assert!(compose(GameId::Ff1, "", &[]).unwrap().is_empty());
}

#[test]
fn boss_rush_loads_in_each_language_and_one_chapter_ends_it_early() {
    for (game, all, chapter_boss) in [(GameId::Ff1, 14, "Lich"), (GameId::Legaia, 8, "Zeto")] {
        for language in ["en", "es"] {
            let rules = format!("mode = 'boss-rush'; language = '{language}'");
            let full = compose(game, &rules, &[]).unwrap();
            assert_eq!(full.stages.len(), all);
            let short = compose(game, &(rules + "; modifiers.one-chapter = true"), &[]).unwrap();
            assert_eq!(stage_names(&short).last(), Some(&chapter_boss));
            let json = serde_json::to_string(&full).unwrap();
            assert_eq!(serde_json::from_str::<Program>(&json).unwrap(), full);
        }
    }
}

#[test]
fn run_rules_come_before_the_mode_and_hardcore_implies_ironman() {
    let program = compose(GameId::Ff1, "mode = 'boss-rush'; hardcore = true", &[]).unwrap();
    let wipe: Vec<String> = program.rows_on(Event::Wipe).iter().map(Row::to_string).collect();
    assert_eq!(wipe, ["erase-save", "end in defeat"]);
    assert_eq!(program.rows_on(Event::BattleItem), [Row::Refuse {}]);
}

#[test]
fn pack_bosses_follow_easiest_first_two_levels_up() {
    let bosses = [
        ("bosses/a", "name = 'Eye'\ngame = 'ff1'\nbattle = 'eye'\nlevel = 49"),
        ("bosses/b", "name = 'Ghost'\ngame = 'ff1'\nbattle = 0x46\nlevel = 40"),
        ("bosses/c", "name = 'Far'\ngame = 'legaia'\nbattle = 'cort'\nlevel = 9"),
    ];
    let program = compose(GameId::Ff1, "mode = 'boss-rush'", &bosses).unwrap();
    assert_eq!(stage_names(&program)[13..], ["Chaos", "Ghost", "Eye"]);
    assert_eq!([program.stages[14].level(), program.stages[15].level()], [Some(42), Some(50)]);
    assert_eq!(program.notes.len(), 2, "{:?}", program.notes);
}

#[test]
fn conditions_decide_which_rows_stay() {
    for (requires, kept) in [
        ("'run.hard'", true),
        ("'!run.hard'", false),
        ("['run.hard', 'run.ironman']", false),
        ("['run.ng_plus', '!run.randomizer']", true),
        ("'run.ng_plus_cycle >= 2'", true),
        ("'run.ng_plus_cycle>2'", false),
        ("'game.legaia'", false),
    ] {
        let program = pack_mode(&format!("{{ do = 'rest', requires = {requires} }}"), "").unwrap();
        assert_eq!(program.rows().any(|row| *row == Row::Rest {}), kept, "{requires}");
    }
}

#[test]
fn errors_give_the_file_the_line_and_the_nearest_name() {
    for (row, hint) in [
        ("{ do = 'batle' }", "did you mean `battle`"),
        ("{ do = 'pay', gld = 1 }", "did you mean `gold`"),
        ("{ do = 'battle', against = 'garlnd' }", "did you mean `garland`"),
        ("{ do = 'rest', requires = ['run.ironman', 'run.hrd'] }", "did you mean `run.hard`"),
        ("{ do = 'say', text = 'don' }", "did you mean `done`"),
        ("{ do = 'set', var = 'rund', to = 1 }", "did you mean `round`"),
        ("{ do = 'give', item = 3 }", "no item has the id"),
        ("{ do = 'raise-party', level = 51 }", "from 1 to 50"),
        ("{ do = 'custom', kind = 'x', args = [] }", "no kind"),
    ] {
        let error = format!("{:#}", pack_mode(row, "").unwrap_err());
        assert!(error.starts_with("p/modes/m.toml, line 6: ") && error.contains(hint), "{error}");
    }
}

#[test]
fn a_file_past_the_limits_is_refused() {
    for (count, limit) in [(5000, "4096 rows"), (100_000, "100000 brackets")] {
        let rows = vec!["{ do = 'rest' }"; count].join(",");
        assert!(format!("{:#}", pack_mode(&rows, "").unwrap_err()).contains(limit));
    }
}

#[test]
fn a_routine_may_loop_but_not_call_itself() {
    let with = |kind| {
        let routines = format!(
            "[routines]\na = [{{ do = 'say', text = 'done' }}, {{ do = '{kind}', routine = 'a' }}]"
        );
        pack_mode("{ do = 'call', routine = 'a' }", &routines)
    };
    assert!(with("goto").is_ok());
    assert!(format!("{:#}", with("call").unwrap_err()).contains("nest"));
}
