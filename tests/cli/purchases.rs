//! What the story makes the party buy stays within reach.

use rgpatch::model::{ItemId, ItemRole, Stat, World};
use rgpatch::rules::{GameId, LOGIC_VERSION, Settings};
use rgpatch::safety::Origin;

use crate::support::{Folder, run, sample_patcher};

fn required(world: &World) -> ItemId {
    world.items.ids().find(|&id| world.safety.item(id) == Some(ItemRole::KeptAtPrice)).unwrap()
}

/// The required purchase's price in the image, and under `rules`.
fn prices(game: GameId, rules: &str) -> [u32; 2] {
    let patcher = sample_patcher(game);
    [patcher.world(), &run(patcher, rules).plan.world].map(|it| it.items[required(it)].price)
}

#[test]
fn with_no_income_it_costs_the_least_that_a_shop_can_charge() {
    for (game, least) in [(GameId::Ff1, 0), (GameId::Legaia, 1)] {
        for rules in ["gold = 0", "encounter-rate = 0", "gold = 0; tweaks.shop-prices = 100"] {
            assert_eq!(prices(game, &format!("seed = 1; tweaks.{rules}"))[1], least, "{rules}");
        }
    }
}

#[test]
fn its_price_follows_a_tiny_income_and_ignores_the_presets() {
    for &game in GameId::ALL {
        for preset in ["easy", "hard", "nightmare"] {
            let [was, is] = prices(game, &format!("seed = 1; preset = '{preset}'"));
            assert_eq!(was, is, "{game} {preset}");
        }
    }
    // A twentieth of the gold, and four times as long to save for it.
    let [was, is] = prices(GameId::Ff1, "tweaks.gold = 0.05");
    assert!(is.abs_diff(was / 5) < was / 100, "{was} became {is}");
    let [_, rarer] = prices(GameId::Ff1, "tweaks.gold = 0.05; tweaks.encounter-rate = 0.5");
    assert!(rarer.abs_diff(is / 2) < is / 8, "{is} became {rarer}");
    // Each enemy still pays 1, where the sample's middling one paid hundreds.
    assert!(prices(GameId::Ff1, "seed = 1; enemizer = true; tweaks.gold = 0.001")[1] < was / 20);
}

#[test]
fn a_packs_modifier_cannot_take_the_income_away_either() {
    let folder = Folder::with_sample(GameId::Ff1);
    std::fs::create_dir_all(folder.path("pack/modifiers")).unwrap();
    let modifier =
        "id = 'poor'\nname = 'Poor'\ndescription = 'No gold'\n[effects]\nknobs = { gold = 0 }";
    folder.write("pack/modifiers/poor.toml", modifier);
    let report = folder.json("--pack pack --modifier poor --json in out.nes");
    assert!(report["notes"].to_string().contains("so it costs 0"), "{report}");
}

#[test]
fn the_checker_refuses_a_price_out_of_reach_unless_an_earlier_release_planned_it() {
    let losses: [fn(&mut World); 2] = [
        |world| world.enemies.iter_mut().for_each(|(_, it)| it.stats[Stat::Gold] /= 100),
        |world| world.rates.iter_mut().for_each(|(_, rate)| rate.values.fill(0)),
    ];
    for (&game, lose) in GameId::ALL.iter().flat_map(|game| losses.map(|lose| (game, lose))) {
        let sample = sample_patcher(game).game();
        let mut world = sample.world().clone();
        lose(&mut world);
        for (logic, edited, is_refused) in
            [(LOGIC_VERSION, false, true), (1, true, true), (1, false, false)]
        {
            let verdict = sample.check(&world, &Settings::retail(game), Origin { logic, edited });
            let breaches = verdict.err().map_or(Vec::new(), |it| it.0);
            let found = breaches.iter().any(|it| it.rule == "required-purchase");
            assert_eq!(found, is_refused, "{game}, logic {logic}: {breaches:?}");
        }
    }
}
