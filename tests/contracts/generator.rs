//! The campaign as it is drawn and written, on the sample ROM.

use std::collections::{BTreeMap, BTreeSet};

use rgpatch::contracts::{Campaign, Stock, Test};
use rgpatch::plan::NoteKind;
use rgpatch::rules::{GameId, Pack};
use rgpatch::script::Event;
use rgpatch::spoiler::Spoiler;
use rgpatch::{Patcher, Run};

use crate::support::{self, Folder};
use crate::try_run;

fn sample() -> &'static Patcher {
    support::sample_patcher(GameId::Ff1)
}

fn run(rules: &str) -> Run {
    try_run(sample(), rules, &[]).unwrap_or_else(|error| panic!("{rules}: {error:#}"))
}

fn campaign_of(run: &Run) -> Campaign {
    run.spoiler.attachments.get::<Campaign>().unwrap().clone()
}

fn campaign(rules: &str) -> Campaign {
    campaign_of(&run(rules))
}

#[track_caller]
fn assert_refused(result: anyhow::Result<Run>, words: &str) {
    let message = format!("{:#}", result.err().unwrap_or_else(|| panic!("not refused: {words}")));
    assert!(message.contains(words), "{words:?} is not in {message:?}");
}

#[test]
fn four_regions_have_their_own_enemies_backdrop_and_clauses() {
    let campaign = campaign("seed = 1");
    let renown: Vec<_> = campaign.contracts.iter().map(|contract| contract.renown).collect();
    assert_eq!(renown, [14, 18, 16, 20, 18, 22, 20, 24]);
    let (mut met, mut backdrops) = (BTreeSet::new(), BTreeSet::new());
    let all_clauses: [&[&str]; 4] = [
        &["hush", "rally", "rearguard", "snare", "swift", "unbroken"],
        &["embers", "footwork", "steady", "swift", "thirst"],
        &["rally", "unbroken", "valve"],
        &["alternate", "preserve", "repeat"],
    ];
    for (region, wanted) in campaign.contracts.chunks(2).zip(all_clauses) {
        assert!(backdrops.insert(region[0].backdrop));
        let (mut enemies, mut clauses) = (BTreeSet::new(), BTreeSet::new());
        for contract in region {
            let (muster, markets) = contract.markets.split_last().unwrap();
            let [boss] = &muster.routes[..] else { panic!("{muster:?}") };
            assert_eq!((markets.len(), muster.stock.len(), boss.coin + boss.bonus), (6, 1, 0));
            assert!(boss.artifact.is_some());
            let plans = boss.rule.as_ref().map_or(0, |rule| rule.tests.len());
            assert_eq!(plans == 2, wanted.len() == 3);
            for market in markets {
                assert!(
                    market.routes.len() == 3
                        && market.routes.is_sorted_by(|a, b| a.coin < b.coin && a.exp < b.exp)
                );
                enemies.extend(
                    market.routes.iter().flat_map(|route| &route.enemies).map(|foes| foes.enemy.0),
                );
                clauses.extend(
                    market.routes.iter().map(|route| &*route.rule.as_ref().unwrap().clause),
                );
            }
        }
        assert!(clauses.iter().eq(wanted) && enemies.is_disjoint(&met));
        met.extend(enemies);
    }
}

#[test]
fn level_coin_exp_and_prices_follow_the_formula_whatever_the_seed() {
    let figures = |rules| -> Vec<_> {
        let campaign = campaign(rules);
        let rounds = campaign.markets().filter(|(.., market)| !market.is_muster());
        rounds
            .map(|(.., it)| (it.level, it.routes[0].coin, it.routes[0].exp, it.recruit_price))
            .collect()
    };
    let normal = figures("seed = 1");
    assert_eq!(normal, figures("seed = 2; enemizer = true"));
    assert_eq!((normal[0], normal[24]), ((2, 22, 75, 90), (16, 89, 338, 370)));
    let first_level = |rules| figures(rules)[0].0;
    assert_eq!(
        ["seed = 1; preset = 'hard'", "seed = 1; preset = 'nightmare'"].map(first_level),
        [5, 8]
    );
    assert_eq!(figures("seed = 1; preset = 'easy'")[0], (2, 32, 113, 72));
}

#[test]
fn a_preset_makes_the_same_battles_harder() {
    let enemies = |rules| -> Vec<_> {
        campaign(rules)
            .markets()
            .flat_map(|(.., it)| it.routes.clone())
            .map(|it| it.enemies)
            .collect()
    };
    assert_eq!(enemies("seed = 1"), enemies("seed = 1; preset = 'nightmare'"));
    assert_ne!(enemies("seed = 1"), enemies("seed = 2"));
}

fn every_text_fits(patcher: &Patcher, seeds: u32) {
    for seed in 0..seeds {
        let language = ["en", "es"][seed as usize % 2];
        let more = [
            "",
            "preset = 'easy'; enemizer = true",
            "preset = 'nightmare'; modifiers = { elite-chance = 0.3, all-same-heroes = true }",
            "tweaks = { gold = 10, exp = 10, enemy-stats = 3 }",
            "intensity = 3; formations = true",
        ];
        let rules =
            format!("seed = {seed}; language = '{language}'; {}", more[seed as usize % more.len()]);
        try_run(patcher, &rules, &[]).unwrap_or_else(|error| panic!("{rules}: {error:#}"));
    }
}

#[test]
fn seeds_build_in_both_languages() {
    every_text_fits(sample(), 12);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn seeds_build_on_the_retail_rom() {
    every_text_fits(support::retail_ff1(), 40);
}

#[test]
fn the_spoiler_lists_every_market_and_rebuilds_the_same_bytes() {
    let run = run("seed = 7; language = 'es'; modifiers = { one-chapter = true }");
    assert_eq!(run.spoiler.to_text().matches("  offers: ").count(), 3 * 7);
    let again = sample().rebuild(&Spoiler::from_json(&run.spoiler.to_json()).unwrap()).unwrap();
    assert!(
        !again.spoiler.edited
            && support::patched_bytes(sample(), &again) == support::patched_bytes(sample(), &run)
    );
}

#[test]
fn the_spoiler_gives_a_rule_in_the_games_words() {
    let text = run("seed = 7").spoiler.to_text();
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(text.contains("Steady, each round: All keep half their HP. Obey - "), "{text}");
    assert!(!text.contains("all-healthy") && !text.contains("penalty"));
}

#[test]
fn the_language_leaves_the_check_words_alone_and_an_edited_text_is_still_noticed() {
    for mode in ["contracts", "boss-rush"] {
        let [english, spanish] = ["en", "es"].map(|language| {
            support::run(sample(), &format!("seed = 7; mode = '{mode}'; language = '{language}'"))
        });
        assert_eq!(english.spoiler.words, spanish.spoiler.words, "{mode}");
        let mut edited = spanish.spoiler;
        edited.program.text.entry("next".to_owned()).and_modify(|text| *text = "Otro".to_owned());
        assert_eq!(sample().rebuild(&edited).unwrap().spoiler.edited, mode == "boss-rush");
    }
}

#[test]
fn only_the_prices_that_a_mode_asks_are_reported_as_capped() {
    let capped = |run: Run| -> Vec<_> {
        let notes = run.plan.notes.into_iter().filter(|note| note.kind == NoteKind::Capped);
        notes.map(|note| (note.subject, note.reason)).collect()
    };
    let dear = run("seed = 7; tweaks.shop-prices = 100");
    let at_the_cap = dear.spoiler.to_text().matches("recruit 9999").count();
    let [(subject, reason)] = &capped(dear)[..] else { panic!("one note is enough") };
    let count: usize = reason.split(' ').next().unwrap().parse().unwrap();
    assert!(subject == "Market prices" && 0 < at_the_cap && at_the_cap < count);
    let rush = support::run(sample(), "mode = 'boss-rush'; tweaks.shop-prices = 100");
    assert!(capped(rush).len() <= 3, "it sells three things");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn gear_is_priced_by_worth_and_fish_keep_to_the_water() {
    for seed in 1..=8 {
        let campaign =
            campaign_of(&try_run(support::retail_ff1(), &format!("seed = {seed}"), &[]).unwrap());
        let offers = campaign.markets().flat_map(|(.., it)| &it.stock).flat_map(Stock::offers);
        let prices: BTreeMap<_, _> = offers.map(|it| (&*it.gear.1, it.price)).collect();
        assert!(!prices.contains_key("Cloth") && prices["Wooden helmet"] < prices["Iron helmet"]);
        assert!(prices["Large knife"] < prices["Short sword"]);
        for (contract, _, market) in campaign.markets() {
            let mut enemies = market.routes.iter().flat_map(|route| &route.enemies);
            let has_fish =
                enemies.any(|it| it.enemy.1.contains("SHARK") || &*it.enemy.1 == "CARIBE");
            assert!(!has_fish || &*contract.region == "tidelock");
        }
    }
}

#[test]
fn a_pack_of_0_2_1_may_hold_retired_texts_and_ones_that_need_their_lines_close() {
    let long = format!("sure = 'Sure?'; poor = '{}'", "No coin at all. ".repeat(10));
    try_run(sample(), "seed = 1", &[("en", &long)]).unwrap();
}

#[test]
fn an_edited_campaign_is_built_if_the_game_can_hold_it() {
    let spoiler = run("seed = 7").spoiler;
    let edited = |edit: fn(&mut rgpatch::contracts::Market)| {
        let mut spoiler = spoiler.clone();
        let mut campaign = spoiler.attachments.get::<Campaign>().unwrap().clone();
        edit(&mut campaign.contracts[0].markets[0]);
        spoiler.attachments.insert(campaign);
        sample().rebuild(&spoiler)
    };
    assert!(edited(|market| market.recruit_price = 1).unwrap().spoiler.edited);
    assert_refused(edited(|market| market.routes[0].enemies[0].count = 0), "greenmarch 1, round 1");
    assert_refused(edited(|market| market.routes[0].enemies[0].count = 10), "seats");
    assert_refused(edited(|market| market.routes[0].enemies.clear()), "one or two kinds");
    assert_refused(
        edited(|market| market.routes[0].enemies[0].enemy.1 = "NOBODY".into()),
        "NOBODY",
    );
    assert_refused(
        edited(|market| market.routes[0].rule.as_mut().unwrap().tests = vec![Test::Holds(5)]),
        "1 to 4",
    );
    assert_refused(edited(|market| market.routes.truncate(2)), "three routes");
    assert_refused(edited(|market| market.stock.clear()), "its stock");
    assert_refused(edited(|market| market.level = 0), "1 to 50");
    assert_refused(edited(|market| market.rest_price = 10_000), "over 9999");
    let mut without = spoiler.clone();
    without.attachments = Default::default();
    assert_refused(sample().rebuild(&without), "campaign");
}

#[test]
fn a_pack_changes_the_shape_and_adds_a_language() {
    let files =
        [("campaign", crate::upkeep::BRIEF), ("fr", "poor = 'Pas assez.'; names.a = 'Ici'")];
    let campaign = campaign_of(&try_run(sample(), "seed = 1; language = 'fr'", &files).unwrap());
    assert_eq!(
        campaign.contracts.iter().map(|it| (it.markets.len(), it.renown)).collect::<Vec<_>>(),
        [(2, 14), (2, 18), (2, 16)]
    );
}

#[test]
fn a_faulty_pack_is_refused_by_file_and_cause() {
    let region = |rest| format!("regions = [{{ name = 'a', backdrop = 0, {rest} }}]");
    for (file, text, words) in [
        ("campaign", "rounds = 40", "lower `rounds`"),
        ("campaign", "ronds = 4", "test/contracts/campaign.toml"),
        ("campaign", "first-level = 40", "within 1 to 50"),
        ("campaign", "regions = []", "give 1 to 12"),
        ("campaign", &region("clauses = ['swfit'], bosses = [{ battle = 'lich' }]"), "swift"),
        ("campaign", &region("clauses = ['swift'], bosses = [{ battle = 'litch' }]"), "lich"),
        ("campaign", "clauses.valve = { every = [0, 1] }", "clause valve"),
        ("en", "pour = 'x'", "poor"),
        ("en", "poor = 'Señor'", "font has no"),
        ("en", "poor = '{hp:3}'", "cannot show"),
        ("en", "company = 'This title is far too long for its window'", "does not fit"),
        ("en", "hub = ['Go']", "10 texts"),
    ] {
        assert_refused(try_run(sample(), "seed = 1", &[(file, text)]), words);
    }
    assert_refused(try_run(sample(), "seed = 1; language = 'de'", &[]), "language");
}

#[test]
fn it_rolls_a_seed_and_is_refused_by_name_on_legaia() {
    let folder = Folder::with_sample(GameId::Ff1);
    folder.ok("--mode contracts in out.nes");
    assert!(Spoiler::from_json(&folder.text("out.spoiler.json")).unwrap().rules.seed.is_some());
    assert_refused(
        try_run(support::sample_patcher(GameId::Legaia), "seed = 1", &[]),
        "`contracts` is for ff1",
    );
}

fn with_modifier(rows: &str) -> anyhow::Result<Run> {
    let mut rules = support::rules("mode = 'contracts'; seed = 1; modifiers.own = true");
    let file = format!("id = 'own'\nname = 'Own'\ntext.en.t = 'Bye'\n{rows}");
    let files = [("own.toml".to_owned(), file)].into_iter().collect();
    rules.packs.push(Pack { name: "test".to_owned(), files });
    sample().job(rules)?.run()
}

#[test]
fn a_modifier_cannot_erase_the_records() {
    for rows in [
        "on.battle-round = [{ do = 'erase-save' }]",
        "on.battle-round = [{ do = 'end', outcome = 'defeat', text = 't' }]",
        "on.new-game = [{ do = 'call', routine = 'r' }]\nroutines.r = [{ do = 'erase-save' }]",
    ] {
        assert_refused(with_modifier(rows), "would erase the Records");
    }
}

#[test]
fn no_row_is_listed_on_an_event_that_never_fires() {
    for event in ["between-stages", "scene-entry", "battle-end", "wipe"] {
        let pay = |more| with_modifier(&format!("on.{event} = [{{ do = 'pay', gold = 1{more} }}]"));
        assert_refused(pay(""), &format!("rows on `{event}` cannot work in Contracts"));
        pay(", requires = '!run.contracts'").unwrap();
    }
    let events = run("seed = 1; ironman = true").spoiler.program.on.into_keys();
    assert_eq!(events.collect::<Vec<_>>(), [Event::NewGame, Event::BattleRound]);
}

#[test]
fn drink_and_item_cannot_be_taken_away() {
    let hardcore = try_run(sample(), "seed = 1; hardcore = true", &[]);
    assert_refused(hardcore, "--hardcore cannot be used in Contracts");
    assert_refused(with_modifier("on.battle-item = [{ do = 'refuse' }]"), "DRINK and ITEM");
}

#[test]
fn formations_are_skipped_with_a_note_and_elites_are_met() {
    let (plain, skipped) = (run("seed = 1"), run("seed = 1; formations = true"));
    let notes_it = |run: &Run| {
        let is_it = |line: &str| line.contains("formations") && line.contains("does not use it");
        run.spoiler.to_text().lines().any(is_it)
    };
    assert!(notes_it(&skipped) && !notes_it(&plain));
    assert!(campaign_of(&skipped) == campaign_of(&plain));
    // An elite's name is marked, so a route that holds one differs.
    assert!(campaign("seed = 1; modifiers.elite-chance = 0.3") != campaign_of(&plain));
}
