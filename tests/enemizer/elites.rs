//! Elites, on both games.

use rgpatch::model::Stat;
use rgpatch::plan::NoteKind;
use rgpatch::rules::GameId;

use crate::measure::{rolled, share};
use crate::support::{run, sample_patcher};
use crate::worlds;

#[test]
fn about_the_asked_share_of_battles_hold_an_elite() {
    for &game in GameId::ALL {
        for generator in ["", "enemizer = true"] {
            for chance in [0.1, 0.5] {
                let rules = format!("modifiers.elite-chance = {chance}; {generator}");
                for world in worlds(sample_patcher(game), &rules, 3) {
                    let held = share(rolled(&world).into_iter().map(|id| {
                        world.formations[id].groups.iter().any(|it| world.enemies[it.enemy].elite)
                    }));
                    assert!((held - chance).abs() < 0.03, "{game}, {rules}: {held}");
                }
            }
        }
    }
}

#[test]
fn an_elite_is_stronger_pays_more_and_shows_it() {
    for &game in GameId::ALL {
        let patcher = sample_patcher(game);
        let rules = "modifiers = { elite-chance = 0.3, elite-difficulty = 2, difficulty-xp = 2 }";
        let run = run(patcher, &format!("seed = 1; parts = []; {rules}"));
        let read = patcher.game().read_back(&patcher.image().patched(&run.changes)).unwrap();
        let mut shown = 0;
        for (id, _) in run.plan.world.enemies.iter().filter(|(_, enemy)| enemy.elite) {
            let (own, elite) = (&patcher.world().enemies[id], &read.enemies[id]);
            assert_eq!(elite.stats[Stat::Hp], own.stats[Stat::Hp] * 3);
            assert!(elite.stats[Stat::Exp] > own.stats[Stat::Exp]);
            shown += usize::from(elite.name != own.name);
        }
        assert!(shown > 0, "{game}");
    }
}

#[test]
fn a_share_that_cannot_be_reached_is_reported() {
    let run = run(sample_patcher(GameId::Ff1), "seed = 1; modifiers.elite-chance = 1");
    let held = share(rolled(&run.plan.world).into_iter().map(|id| {
        run.plan.world.formations[id].groups.iter().any(|it| run.plan.world.enemies[it.enemy].elite)
    }));
    let mut notes = run.plan.notes.iter();
    assert!(held < 1.0);
    assert!(notes.any(|note| note.kind == NoteKind::Capped && note.subject == "elite-chance"));
}
