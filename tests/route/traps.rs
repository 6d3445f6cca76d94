//! Each way in which a shuffle of Final Fantasy can strand a player, planted in a small world that
//! is sound without it. `edits` has the traps that a spoiler can plant in the game itself.

use rgpatch::model::RegionIndex;

use crate::toy::*;

/// The world is sound, and has a dead end once `plant` has changed it.
fn springs(mut toy: Toy, plant: impl FnOnce(&mut Toy), named: &str) {
    toy.solve().unwrap();
    plant(&mut toy);
    let flaw = toy.solve().unwrap_err();
    assert_eq!(flaw.rule, "dead-end", "{flaw:?}");
    assert!(
        flaw.message.contains("can no longer finish") && flaw.message.contains(named),
        "{flaw:?}"
    );
}

/// A is found at the start, where the second task gives the B that the ending needs.
fn two_finds() -> Toy {
    let mut toy = Toy::new();
    toy.task(START, NONE, A);
    toy.task(START, NONE, B);
    toy.ending(START, A | B);
    toy
}

#[test]
fn a_giver_falls_silent_or_the_caravan_leaves_once_its_own_item_is_found_elsewhere() {
    springs(two_finds(), |toy| toy.logic.tasks[1].barred_by = A, "A can come first");
}

#[test]
fn the_caravan_may_leave_over_the_bottle_that_it_has_sold() {
    let mut toy = two_finds();
    toy.logic.tasks[1].barred_by = B;
    assert_eq!(toy.solve(), Ok(rgpatch::safety::Proof::Induction));
}

#[test]
fn the_crown_is_used_up_before_its_second_use() {
    let mut toy = Toy::new();
    let ordeals = toy.beyond(START, A);
    toy.task(START, NONE, A);
    toy.task(START, A, B);
    toy.task(ordeals, NONE, C);
    toy.ending(START, B | C);
    springs(toy, |toy| toy.logic.tasks[1].uses_up = A, "uses up A");
}

/// The ship, which needs A, and two islands. The ending is at the start, and needs B.
fn islands() -> (Toy, [RegionIndex; 2]) {
    let mut toy = Toy::new();
    let islands = [toy.region(NONE), toy.region(NONE)];
    toy.task(START, NONE, A);
    toy.ending(START, B);
    (toy, islands)
}

#[test]
fn the_canal_cuts_a_party_off_from_the_ship_that_it_left_across_the_land_bridge() {
    let (mut toy, [elfland, dwarves]) = islands();
    toy.vehicle(A, &[START, elfland, dwarves]);
    let land_bridge = toy.beyond(elfland, NONE);
    toy.join(land_bridge, dwarves);
    toy.task(dwarves, NONE, B);
    springs(toy, |toy| toy.logic.regions[land_bridge].barred_by = B, "B shuts a way");
}

#[test]
fn an_exit_that_does_not_follow_its_entrance_parts_the_party_from_the_ship() {
    let (mut toy, [door, old_door]) = islands();
    toy.vehicle(A, &[START, door, old_door]);
    let cave = toy.beyond(door, NONE);
    toy.task(cave, NONE, B);
    springs(toy, |toy| toy.logic.link(cave, old_door, None), "unable to undo");
}

#[test]
fn the_rescue_takes_the_party_to_a_castle_across_the_sea() {
    let (mut toy, [temple, _]) = islands();
    toy.vehicle(A, &[START, temple]);
    let castle = toy.beyond(START, NONE);
    toy.task(temple, NONE, C);
    toy.task(temple, NONE, B);
    springs(toy, |toy| toy.logic.tasks[2].moves_to = Some(castle), "unable to undo");
}

#[test]
fn the_airship_cannot_land_again_where_the_party_left_something_behind() {
    let (mut toy, [desert, _]) = islands();
    toy.vehicle(A, &[START, desert]);
    let air = toy.vehicle(NONE, &[desert, START]);
    toy.task(desert, NONE, B);
    springs(
        toy,
        |toy| toy.logic.regions[air].ways.retain(|way| way.to != desert),
        "unable to undo",
    );
}

/// A drop from the start into a region with no way out.
fn pit(toy: &mut Toy) -> RegionIndex {
    let pit = toy.region(NONE);
    toy.logic.link(START, pit, None);
    pit
}

#[test]
fn the_last_dungeon_lets_a_party_in_without_the_lute() {
    let mut toy = Toy::new();
    let finale = pit(&mut toy);
    toy.logic.regions[finale].needs = A;
    let under_plate = toy.beyond(finale, A);
    toy.task(START, NONE, A);
    toy.ending(under_plate, NONE);
    springs(toy, |toy| toy.logic.regions[finale].needs = NONE, "with nothing");
}

#[test]
fn a_chest_of_the_last_dungeon_holds_something_that_is_needed_outside() {
    let mut toy = Toy::new();
    let finale = pit(&mut toy);
    toy.logic.regions[finale].needs = B;
    toy.task(START, NONE, A);
    toy.task(START, A, B);
    toy.ending(finale, B);
    let plant = |toy: &mut Toy| {
        toy.logic.regions[finale].needs = NONE;
        toy.logic.tasks[0].at = vec![finale];
    };
    springs(toy, plant, "unable to undo");
}

#[test]
fn a_hole_leads_to_no_exit_or_to_one_that_is_locked() {
    let mut toy = two_finds();
    let hole = pit(&mut toy);
    let exit = toy.beyond(hole, NONE);
    toy.logic.link(exit, START, None);
    springs(toy.clone(), |toy| toy.logic.regions[exit].ways.clear(), "unable to undo");
    springs(toy, |toy| toy.logic.regions[exit].needs = A, "with nothing");
}

#[test]
fn a_fight_far_above_the_level_on_offer_is_refused_until_some_area_trains_for_it() {
    let mut toy = two_finds();
    toy.logic.regions[START].trains = vec![3, 30];
    toy.logic.tasks[1].level = 13;
    let flaw = toy.solve().unwrap_err();
    assert_eq!(flaw.rule, "overmatched");
    assert!(
        flaw.message.contains("level 13 or more (task 1)") && flaw.message.ends_with("level 3"),
        "{flaw:?}"
    );
    let cave = toy.beyond(START, A);
    toy.logic.regions[cave].trains = vec![7];
    toy.solve().unwrap();
}
