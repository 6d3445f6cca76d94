//! The solver against the plainest search there is, on small random worlds.

use std::collections::{BTreeMap, BTreeSet};

use rgpatch::model::*;
use rgpatch::random::{Key, Stream};

use crate::toy::*;

const SHARD: ItemId = ItemId(1);
const SHARDS: u8 = 4;

fn random_world(stream: &mut Stream) -> Toy {
    let mut toy = Toy::new();
    let pick = |stream: &mut Stream, len: usize| stream.below(len as u32) as usize;
    let maybe = |stream: &mut Stream, in_thousand| match stream.chance(in_thousand) {
        true => Facts::one(stream.below(5) as u8),
        false => NONE,
    };
    toy.logic.facts[usize::from(SHARDS)].item = Some((SHARD, 2));
    let lands = 3 + pick(stream, 4);
    for land in 1..lands {
        let region = toy.region(maybe(stream, 300));
        toy.logic.regions[region].barred_by = maybe(stream, 40);
        let other = pick(stream, land);
        match stream.below(8) {
            0 => {}
            1 | 2 => toy.logic.link(other, region, None),
            _ => toy.join(other, region),
        }
    }
    for _ in 0..pick(stream, 3) {
        toy.logic.link(pick(stream, lands), pick(stream, lands), None);
    }
    for _ in 0..pick(stream, 3) {
        let shores = Vec::from_iter((0..2 + pick(stream, 2)).map(|_| pick(stream, lands)));
        let medium = toy.vehicle(maybe(stream, 500), &shores);
        if stream.chance(300) {
            toy.logic.link(pick(stream, lands), medium, Some(toy.logic.berths.len() - 1));
        }
        if stream.chance(100) {
            toy.logic.regions[medium].ways.remove(0);
        }
    }
    for number in 0..3 + stream.below(4) as u16 {
        let gives = Facts::one(stream.below(SHARDS.into()) as u8);
        let warp = Some(pick(stream, lands)).filter(|&to| toy.logic.regions[to].needs == NONE);
        let task = toy.task(pick(stream, lands), maybe(stream, 300), gives);
        task.uses_up = if stream.chance(400) { task.needs } else { NONE };
        task.barred_by = maybe(stream, 60);
        task.moves_to = warp.filter(|_| stream.chance(80));
        if stream.chance(350) {
            (task.site, task.gives) = (Site::Giver(GiverId(number)), NONE);
            let giver = Giver { name: "".into(), place: PlaceId(0), item: Some(SHARD) };
            toy.world.givers.insert(GiverId(number), giver);
        }
    }
    toy.ending(pick(stream, lands), maybe(stream, 600));
    toy
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    at: RegionIndex,
    facts: u64,
    done: BTreeSet<usize>,
    left_at: Vec<BerthIndex>,
}

/// `None` stands for the ending.
fn next_states(logic: &Logic, state: &State) -> Vec<Option<State>> {
    let allows = |needs: Facts, bar: Facts| needs.0 & !state.facts == 0 && bar.0 & state.facts == 0;
    let mut all = Vec::new();
    for &Way { to, berth } in &logic.regions[state.at].ways {
        let mut next = State { at: to, ..state.clone() };
        if let Some(berth) = berth {
            let Berth { vehicle, medium, .. } = logic.berths[berth];
            if medium == to && state.left_at[vehicle] != berth {
                continue;
            }
            next.left_at[vehicle] = berth;
        }
        if allows(logic.regions[to].needs, logic.regions[to].barred_by) {
            all.push(Some(next));
        }
    }
    for (index, task) in logic.tasks.iter().enumerate() {
        let mut next = State { at: task.moves_to.unwrap_or(state.at), ..state.clone() };
        if task.at == [state.at] && allows(task.needs, task.barred_by) && next.done.insert(index) {
            let is_shard = |index: &&usize| matches!(logic.tasks[**index].site, Site::Giver(_));
            let is_enough = is_shard(&&index) && next.done.iter().filter(is_shard).count() >= 2;
            next.facts =
                next.facts & !task.uses_up.0 | task.gives.0 | u64::from(is_enough) << SHARDS;
            all.push((task.site != Site::Ending).then_some(next));
        }
    }
    all
}

/// Whether the ending can be reached from the start, and whether it can from every state.
fn brute_force(logic: &Logic) -> (bool, bool) {
    let start = State { at: START, facts: 0, done: BTreeSet::new(), left_at: logic.parked.clone() };
    let (mut graph, mut unseen) = (BTreeMap::new(), vec![start.clone()]);
    while let Some(state) = unseen.pop() {
        graph.entry(state).or_insert_with_key(|state| {
            let next = next_states(logic, state);
            unseen.extend(next.iter().flatten().cloned());
            next
        });
    }
    let mut winners = BTreeSet::new();
    loop {
        let known = winners.len();
        for (state, next) in graph.iter().rev() {
            if next.iter().any(|next| next.as_ref().is_none_or(|it| winners.contains(it))) {
                winners.insert(state);
            }
        }
        if winners.len() == known {
            return (winners.contains(&start), winners.len() == graph.len());
        }
    }
}

fn compare(worlds: u64) {
    let mut verdicts = BTreeMap::<String, u64>::new();
    for seed in 0..worlds {
        let toy = random_world(&mut Key::new(seed, 0).stream());
        let ((can_win, is_sound), verdict) = (brute_force(&toy.logic), toy.solve());
        let verdict = verdict.map_or_else(|flaw| flaw.rule.to_owned(), |it| format!("{it:?}"));
        let expected: &[_] = match (can_win, is_sound) {
            (_, true) => &["Induction", "Search"],
            (true, false) => &["dead-end"],
            (false, false) => &["dead-end", "no-way-through"],
        };
        assert!(expected.contains(&&*verdict), "world {seed}: {verdict}\n{:#?}", toy.logic);
        *verdicts.entry(verdict).or_default() += 1;
    }
    println!("{verdicts:?}");
    // Agreement would mean little if some verdict hardly came up.
    assert!(
        verdicts.len() == 4 && verdicts.values().all(|&count| count > worlds / 50),
        "{verdicts:?}"
    );
}

#[test]
fn the_solver_agrees_with_brute_force() {
    let worlds = std::env::var("RGPATCH_WORLDS").map_or(1_000, |count| count.parse().unwrap());
    compare(worlds);
}
