//! How self-checks turn parts off, which only a disc taken for the retail build shows.

use super::*;
use crate::games::legaia::sample;
use crate::games::{SampleSpec, Verdict};
use crate::model::Stat;
use crate::rules::{Knob, Part};

/// The small sample holds the retail value of every guarding check but one: its archive is
/// smaller, so the monsters start at another sector.
fn sample() -> Legaia {
    let mut bytes = Vec::new();
    sample::write(SampleSpec::default(), &mut bytes).unwrap();
    Legaia::open(recognise::disc(&Image::from_bytes(bytes).unwrap()).unwrap()).unwrap()
}

#[test]
fn rim_elms_shop_is_found_in_any_scene_and_missed_only_when_no_scene_has_it() {
    let mut game = sample();
    let first_town = game.world.places.iter().find(|(_, place)| &*place.key == "town01");
    let first_town = Some(first_town.unwrap().0);
    assert!(game.world.shops.values().all(|shop| shop.place != first_town), "as in retail");
    game.trust_as_retail();
    assert!(game.features().parts.contains(&Part::Shops));

    game.world.shops[0u8.into()].stock.pop();
    game.trust_as_retail();
    assert!(!game.features().parts.contains(&Part::Shops));
}

#[test]
fn a_mismatch_on_the_retail_build_turns_off_only_what_depends_on_it() {
    let mut game = sample();
    assert!(!game.is_retail && game.failed.is_empty());
    assert_eq!(game.features().parts, Part::ALL);

    game.tables.steals[91].percent += 1;
    game.trust_as_retail();
    let names: Vec<_> = game.failed.iter().map(|guard| guard.check.name.as_str()).collect();
    assert_eq!(names, ["monster archive: first sector, slots", "chance and item of six steals"]);
    assert_eq!(game.features().parts, [Part::Shops, Part::Chests, Part::Gear]);
    assert!(
        game.features().knobs.contains(&Knob::Healing)
            && !game.features().knobs.contains(&Knob::Exp)
    );
    assert_eq!(
        game.readings().report(true).filter(|check| check.outcome == Verdict::Failed).count(),
        2
    );

    let mut world = game.world.clone();
    world.items[0x77u8.into()].price += 1;
    assert!(game.refuse_unchecked(&world).is_ok());
    world.enemies[1u8.into()].stats[Stat::Hp] += 1;
    assert!(game.refuse_unchecked(&world).unwrap_err().to_string().contains("monster archive"));
}
