//! The enemizer and generated rows on the sample disc.

use std::collections::BTreeSet;

use rgpatch::model::{EnemyId, FormationId, PlaceId, Stat, World};
use rgpatch::rules::GameId;

use crate::measure::{mean, rolled, share};
use crate::support::{run, sample_patcher};
use crate::worlds;

fn base() -> &'static World {
    sample_patcher(GameId::Legaia).world()
}

#[test]
fn monsters_vary_and_their_rewards_follow() {
    let world = &worlds(sample_patcher(GameId::Legaia), "enemizer = true", 1)[0];
    let changed: Vec<_> = world.enemies.changed_from(&base().enemies).collect();
    assert!(changed.iter().all(|(id, ..)| base().safety.enemy(*id).is_none()));
    assert!(share(changed.iter().map(|(_, old, new)| old.element != new.element)) > 0.7);
    assert!(share(changed.iter().map(|(_, old, new)| old.stats != new.stats)) > 0.7);
    assert!(share(changed.iter().map(|(_, old, new)| old.attacks != new.attacks)) > 0.3);
    let mut compared = 0;
    for (_, old, new) in changed.iter().filter(|(_, old, new)| old.attacks == new.attacks) {
        let ratio = |stats: &[Stat]| {
            let [old, new] =
                [old, new].map(|it| stats.iter().map(|&stat| it.stats[stat]).sum::<u32>());
            f64::from(new) / f64::from(old)
        };
        let might = ratio(&[Stat::Hp])
            * ratio(&[Stat::Attack])
            * ratio(&[Stat::Defence, Stat::LowerDefence]);
        let wanted = f64::from(old.stats[Stat::Exp]) * might.sqrt();
        assert!(
            (f64::from(new.stats[Stat::Exp]) - wanted).abs() <= 1.0 + wanted / 200.0,
            "{new:?}"
        );
        compared += 1;
    }
    assert!(compared > 20);
}

#[test]
fn rows_draw_on_the_whole_game_at_their_own_strength() {
    let strength = |world: &World, id: FormationId| -> f64 {
        let groups = world.formations[id].groups.iter().map(|group| {
            let stats = &base().enemies[group.enemy].stats;
            f64::from(group.max) * f64::from(stats[Stat::Hp]) * f64::from(stats[Stat::Attack])
        });
        groups.sum()
    };
    let residents = |world: &World| -> BTreeSet<(Option<PlaceId>, EnemyId)> {
        let rows = rolled(world).into_iter().map(|id| &world.formations[id]);
        rows.flat_map(|row| row.groups.iter().map(|group| (row.place, group.enemy))).collect()
    };
    let [low, even, high] = [0.5, 1.0, 2.0].map(|intensity| {
        let rules = format!("formations = true; intensity = {intensity}");
        let world = &worlds(sample_patcher(GameId::Legaia), &rules, 1)[0];
        let natives = residents(base());
        assert!(share(residents(world).iter().map(|it| !natives.contains(it))) > 0.3);
        mean(rolled(world).into_iter().map(|id| strength(world, id) / strength(base(), id)))
    });
    assert!(low < 0.7 && (0.85..1.15).contains(&even) && high > 1.6, "{low} {even} {high}");
}

#[test]
fn seeds_pass_the_checker_and_read_back() {
    let patcher = sample_patcher(GameId::Legaia);
    for (seed, preset) in (1..).zip(["easy", "normal", "hard", "nightmare"]) {
        let run = run(patcher, &format!("seed = {seed}; enemizer = true; preset = '{preset}'"));
        let read = patcher.game().read_back(&patcher.image().patched(&run.changes)).unwrap();
        assert!(read.enemies == run.plan.world.enemies, "{preset}");
        assert!(read.formations == run.plan.world.formations, "{preset}");
    }
}
