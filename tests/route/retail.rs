//! The logic that flood fills find in the retail ROM, and placement on it.

use std::collections::BTreeSet;

use rgpatch::model::*;
use rgpatch::rules::{GameId, Settings};
use rgpatch::safety::{Origin, route, solve};

use crate::placement::{SHAPES, every_shape_holds, runs};
use crate::support::{retail_ff1, rules};

fn retail_logic() -> Logic {
    (*retail_ff1().game().logic(&Settings::retail(GameId::Ff1)).unwrap().unwrap()).clone()
}

/// How many chests a party can reach that has every fact but `lacking`.
fn chests_without(logic: &Logic, lacking: &str) -> usize {
    let is_open = |at: RegionIndex| logic.names(logic.regions[at].needs).all(|it| &**it != lacking);
    let (mut seen, mut ahead) = (BTreeSet::new(), vec![logic.start]);
    while let Some(at) = ahead.pop() {
        if is_open(at) && seen.insert(at) {
            ahead.extend(logic.regions[at].ways.iter().map(|way| way.to));
            ahead.extend(logic.doors.iter().filter(|it| it.threshold == at).map(|it| it.arrival));
        }
    }
    let chests = logic.tasks.iter().filter(|task| matches!(task.site, Site::Chest(_)));
    chests.filter(|task| task.at.iter().any(|at| seen.contains(at))).count()
}

/// The counts are those of a flood fill that was written apart from this one.
#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn each_gate_closes_off_its_chests() {
    let logic = retail_logic();
    assert_eq!(chests_without(&logic, "-"), 241);
    let gates = [
        ("KEY", 33),
        ("Vampire", 9),
        ("ROD", 8),
        ("CROWN", 9),
        ("OXYALE", 32),
        ("CHIME", 52),
        ("CUBE", 34),
        ("Earth altar", 7),
        ("LUTE", 5),
    ];
    assert_eq!(gates.map(|(gate, _)| (gate, 241 - chests_without(&logic, gate))), gates);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_retail_route_is_the_known_one() {
    let steps = route(&retail_logic(), retail_ff1().world());
    let at = |name: &str| steps.iter().position(|step| &*step.name == name).expect(name);
    let story = [
        "Garland",
        "Rescue",
        "King",
        "Bikke",
        "Astos",
        "Matoya",
        "Elf doctor",
        "Elf Prince",
        "Nerrick",
        "Vampire",
        "Titan",
        "Sarda",
        "Lich",
        "Earth altar",
        "Sage",
        "Airship",
        "Caravan",
        "Fairy",
        "Dr. Unne",
        "Lefeinian",
        "Tiamat",
        "Chaos",
        "Bahamut",
    ];
    assert!(story.map(at).is_sorted(), "{:?}", story.map(at));
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_retail_game_has_the_dead_ends_that_a_changed_route_closes() {
    let (mut logic, world) = (retail_logic(), retail_ff1().world());
    assert!(solve(&logic, world).unwrap_err().message.contains("CANAL shuts a way"));
    logic.regions.iter_mut().for_each(|region| region.barred_by = Facts::NONE);
    assert!(
        solve(&logic, world).unwrap_err().message.contains("undo a move from Temple of Fiends")
    );
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn a_new_party_is_not_sent_to_the_waterfall() {
    let (game, job) = (retail_ff1().game(), retail_ff1().job(rules(SHAPES[2])).unwrap());
    let mut world = game.world().clone();
    // The Waterfall takes the Temple's door, and the Robot has the bridge.
    for (door, leads_to) in [(13, 19), (19, 13)] {
        world.entrances[EntranceId(door)].leads_to = EntranceId(leads_to);
    }
    let [king, robot] = [0x01, 0x11].map(GiverId);
    (world.givers[king].item, world.givers[robot].item) = (Some(ItemId(0x0E)), Some(ItemId(0x12)));
    let breaches = game.check(&world, job.settings(), Origin::NEW).unwrap_err().0;
    assert_eq!(breaches[0].rule, "overmatched", "{breaches:?}");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn every_shape_gives_a_new_sound_route_each_seed() {
    every_shape_holds(retail_ff1(), 20);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_docs_list_every_chest_that_can_hold_a_key_item() {
    let settings = &runs(retail_ff1(), SHAPES[0], 1)[0].plan.settings;
    let (game, page) = (retail_ff1().game(), include_str!("../../docs/route.md"));
    let logic = game.logic(settings).unwrap().unwrap();
    let chests = logic.tasks.iter().filter(|it| it.hiding == Hiding::Always);
    let rows = chests.filter(|it| matches!(it.site, Site::Chest(_))).map(|task| {
        let (world, Square { x, y }) = (game.world(), task.square);
        let item = &world.items[world.gift(task.site).unwrap()].name;
        format!("| {} | {x}, {y} | {item} |", world.places[task.place.unwrap()].name)
    });
    let missing: Vec<_> = rows.filter(|row| !page.contains(row)).collect();
    assert!(missing.is_empty(), "{}", missing.join("\n"));
}
