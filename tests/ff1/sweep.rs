//! Every battle that can be met, fought to the end.

use machines::ff1::{FinalFantasy, Outcome, ram};
use machines::nes::Nes;
use rgpatch::model::{Attacks, FormationId, Stat};

use crate::play::started;

fn fight_everything(rules: &str) {
    let (run, mut map) = started(rules);
    let world = &run.plan.world;
    map.make_party_strong();
    let rolled = |id: FormationId| {
        world.areas.values().flat_map(|area| &area.slots).any(|slot| slot.formation == id)
    };
    let reachable: Vec<_> = world
        .formations
        .iter()
        .filter(|(id, formation)| formation.trigger.is_some() || rolled(*id))
        .collect();
    assert!(reachable.len() > 200, "{}", reachable.len());
    for (id, formation) in reachable {
        let mut nes = map.clone();
        nes.poke(ram::BATTLE_RNG, id.0 as u8);
        nes.force_battle(id.0 as u8);
        nes.wait_for_commands().unwrap_or_else(|freeze| panic!("formation {id}: {freeze}"));
        for met in nes.enemies() {
            let planned = &world.enemies[met.id.into()];
            assert!(formation.species().contains(&met.id.into()), "formation {id}");
            let stats = [
                Stat::Hp,
                Stat::Attack,
                Stat::Accuracy,
                Stat::Defence,
                Stat::Evasion,
                Stat::MagicDefence,
                Stat::Exp,
                Stat::Gold,
            ];
            let seen = [
                met.max_hp,
                met.damage.into(),
                met.hit_rate.into(),
                met.absorb.into(),
                met.evade.into(),
                met.magic_defence.into(),
                met.exp,
                met.gold,
            ];
            // A surprise round can already have changed absorb and evade.
            let untouched = |(stat, _): &(Stat, u16)| {
                !met.has_script || !matches!(stat, Stat::Defence | Stat::Evasion | Stat::Attack)
            };
            for (stat, seen) in stats.into_iter().zip(seen).filter(untouched) {
                assert_eq!(u32::from(seen), planned.stats[stat], "{} {stat:?}", planned.name);
            }
            assert!(met.hp >= met.max_hp || met.has_script, "{}", planned.name);
            assert_eq!(Attacks::Hits(met.hits), planned.attacks, "{}", planned.name);
        }
        let report = nes
            .fight_with(|turn| turn.attack())
            .unwrap_or_else(|freeze| panic!("formation {id}: {freeze}"));
        // Even this party can lose to a boss's spells; what matters is that the battle ends.
        if report.outcome == Outcome::Won {
            nes.wait_for_map().unwrap_or_else(|freeze| panic!("after formation {id}: {freeze}"));
        } else {
            assert!(formation.trigger.is_some(), "formation {id}: {:?}", report.outcome);
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn every_battle_on_easy_has_the_spoilers_enemies_and_ends() {
    for pace in ["retail", "fast"] {
        fight_everything(&format!("seed = 1; preset = 'easy'; fixes = false; pace = '{pace}'"));
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn every_battle_on_nightmare_has_the_spoilers_enemies_and_ends() {
    fight_everything("seed = 2; preset = 'nightmare'; fixes = true; pace = 'fast'");
}
