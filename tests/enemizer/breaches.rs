//! Each rule of the checker catches a deliberate breach, and the writer refuses what a record
//! cannot hold even when no checker has seen it.

use rgpatch::model::{EnemyId, FormationId, Group, Look, ScriptId, Stat, Trigger, World};
use rgpatch::plan::{Plan, ResultHash, Stamp};
use rgpatch::rules::GameId;

use crate::support::{run, sample_patcher};

const STARTER: FormationId = FormationId(0x00);
const GARLAND: EnemyId = EnemyId(0x69);
const CHAOS: EnemyId = EnemyId(0x7F);

/// A sound plan, and a free record's two sides to spoil.
struct Case {
    plan: Plan,
    a: FormationId,
    b: FormationId,
}

impl Case {
    fn new() -> Self {
        let plan = run(sample_patcher(GameId::Ff1), "seed = 1; enemizer = true").plan;
        let is_free = |(id, it): &(FormationId, &rgpatch::model::Formation)| {
            *id != STARTER && it.trigger.is_none()
        };
        let a = plan.world.formations.iter().find(is_free).unwrap().0;
        Self { plan, a, b: FormationId(a.0 + 128) }
    }

    fn world(&mut self) -> &mut World {
        &mut self.plan.world
    }

    /// Ordinary enemies, other than the starting one.
    fn ordinary(&self) -> Vec<EnemyId> {
        let world = &self.plan.world;
        let ids = world.enemies.iter().map(|(id, _)| id);
        ids.filter(|&id| world.safety.enemy(id).is_none() && id != self.first_foe()).collect()
    }

    fn first_foe(&self) -> EnemyId {
        self.plan.world.formations[STARTER].groups[0].enemy
    }

    /// Fills the record with enemies of these (picture, palette), by index. They leave every
    /// other record, so that only this one is at fault.
    fn seat(&mut self, looks: &[(u8, u8)], a: &[usize], b: &[usize]) {
        let ids = &self.ordinary()[..looks.len()];
        let (a_id, b_id, world) = (self.a, self.b, self.world());
        for (&id, &(picture, palette)) in ids.iter().zip(looks) {
            world.enemies[id].look = Some(Look { picture, palette });
        }
        let base = sample_patcher(GameId::Ff1).world();
        let stand_in = Group { enemy: base.formations[STARTER].groups[0].enemy, min: 1, max: 1 };
        for number in 0..128 {
            let sides = [number, number + 128].map(FormationId);
            let holds = |side| world.formations[side].species().iter().any(|id| ids.contains(id));
            if sides.into_iter().any(holds) {
                sides
                    .into_iter()
                    .skip(usize::from(number == 0))
                    .for_each(|side| world.formations[side].groups = vec![stand_in]);
            }
        }
        for (side, members) in [(a_id, a), (b_id, b)] {
            let groups = members.iter().map(|&index| Group { enemy: ids[index], min: 1, max: 1 });
            world.formations[side].groups = groups.collect();
        }
    }

    fn breaches(&self, game: GameId) -> Vec<&'static str> {
        let plan = &self.plan;
        let verdict = sample_patcher(game).game().check(&plan.world, &plan.settings, plan.origin());
        verdict.err().map_or(Vec::new(), |found| found.0.iter().map(|it| it.rule).collect())
    }

    fn is_written(&self) -> bool {
        let stamp = Stamp { result: ResultHash([0; 16]), run_block: Vec::new() };
        sample_patcher(GameId::Ff1).game().write(&self.plan, &[], &stamp).is_ok()
    }
}

#[track_caller]
fn caught(rule: &str, spoil: impl FnOnce(&mut Case)) -> Case {
    let mut case = Case::new();
    spoil(&mut case);
    let found = case.breaches(GameId::Ff1);
    assert!(found.contains(&rule), "{rule} is not in {found:?}");
    case
}

#[track_caller]
fn caught_and_refused(rule: &str, spoil: impl FnOnce(&mut Case)) {
    assert!(!caught(rule, spoil).is_written(), "the writer took a breach of {rule}");
}

#[test]
fn records_that_the_game_cannot_hold() {
    caught_and_refused("record-page", |it| it.seat(&[(0, 1), (4, 1)], &[0], &[1]));
    caught_and_refused("record-palettes", |it| {
        it.seat(&[(0, 1), (0, 2), (2, 3)], &[0, 1, 2], &[0])
    });
    caught_and_refused("record-slots", |it| it.seat(&[(0, 1); 3], &[0], &[0, 1, 2]));
    caught_and_refused("record-slots", |it| it.seat(&[(0, 1); 4], &[0, 1, 2, 3], &[3]));
    caught_and_refused("third-slot-palette", |it| {
        it.seat(&[(0, 1), (1, 1), (2, 2), (0, 2)], &[0, 1, 2, 3], &[0])
    });
    caught_and_refused("record-flags", |it| it.plan.world.formations[it.b].no_escape = true);
    caught_and_refused("seats", |it| it.plan.world.formations[it.a].groups[0].min = 10);
    caught_and_refused("look", |it| it.seat(&[(52, 1)], &[0], &[0]));
    caught_and_refused("look", |it| it.seat(&[(0, 64)], &[0], &[0]));
    caught_and_refused("look", |it| it.world().enemies[CHAOS].look.as_mut().unwrap().palette = 1);
    caught("record-seats", |it| {
        it.seat(&[(1, 1), (0, 1)], &[0], &[1]);
        it.plan.world.formations[it.a].groups[0].max = 3;
    });
    caught("seats", |it| {
        it.plan.world.formations[it.a].groups.iter_mut().for_each(|group| group.min = 0)
    });
    caught("seats", |it| {
        let rolled = it.world().areas.values().last().unwrap().slots[0].formation;
        it.world().formations[rolled].groups.clear();
    });
    caught("reward-sum", |it| {
        it.seat(&[(0, 1)], &[0], &[0]);
        let group = &mut it.plan.world.formations[it.a].groups[0];
        group.max = 3;
        it.plan.world.enemies[group.enemy].stats[Stat::Exp] = 30_000;
    });
}

/// The two were written apart, so each is the other's test: on every way to fill a record from
/// five species, they agree, and what is written reads back.
#[test]
fn the_checker_and_the_writer_agree_on_what_fits() {
    let looks = [(0, 1), (1, 2), (2, 1), (0, 2), (2, 2)];
    let mut sound = Case::new();
    sound.seat(&looks, &[0], &[0]);
    let ids = sound.ordinary();
    let patcher = sample_patcher(GameId::Ff1);
    let b_sides =
        (0..5).flat_map(|x| (0..5).map(move |y| if x == y { vec![x] } else { vec![x, y] }));
    let (mut taken, mut refused) = (0, 0);
    for b in b_sides {
        for a in
            [&[0][..], &[1, 0], &[0, 1, 2], &[1, 3, 2], &[0, 1, 2, 3], &[0, 1, 3, 2], &[0, 2, 3, 4]]
        {
            for (side, members) in [(sound.a, a), (sound.b, &b)] {
                let groups =
                    members.iter().map(|&index| Group { enemy: ids[index], min: 1, max: 1 });
                sound.plan.world.formations[side].groups = groups.collect();
            }
            let found = sound.breaches(GameId::Ff1);
            assert_eq!(found.is_empty(), sound.is_written(), "{a:?} {b:?}: {found:?}");
            refused += usize::from(!found.is_empty());
            if let Ok(run) = patcher.build(sound.plan.clone()) {
                let read =
                    patcher.game().read_back(&patcher.image().patched(&run.changes)).unwrap();
                assert!(read.formations == sound.plan.world.formations, "{a:?} {b:?}");
                taken += 1;
            }
        }
    }
    assert!(taken > 30 && refused > 30, "{taken} {refused}");
}

#[test]
fn names_scripts_and_stats_that_the_game_cannot_hold() {
    let enemy = Case::new().ordinary()[0];
    let script = ScriptId(0);
    caught_and_refused("name-length", |it| it.world().enemies[enemy].name = "NINELETTR".into());
    caught_and_refused("name-length", |it| it.world().enemies[enemy].name = "".into());
    caught_and_refused("name-room", |it| {
        it.world()
            .enemies
            .iter_mut()
            .for_each(|(id, enemy)| enemy.name = format!("LONG{:04}", id.0).into());
    });
    caught_and_refused("empty-script", |it| {
        let script = &mut it.world().enemy_scripts[script];
        (script.spell_chance, script.spells) = (1, Vec::new());
    });
    caught_and_refused("script-list", |it| it.world().enemy_scripts[script].spells = vec![4; 9]);
    caught_and_refused("script-list", |it| it.world().enemy_scripts[script].skills = vec![26]);
    caught("idle-spell", |it| it.world().enemy_scripts[script].spells = vec![0x26]);
    caught("stat-limit", |it| it.world().enemies[enemy].stats[Stat::Hp] = 32_768);
    caught_and_refused("stat-limit", |it| it.world().enemies[enemy].stats[Stat::Attack] = 256);
    caught("evasion", |it| it.world().enemies[enemy].stats[Stat::Evasion] = 250);
    caught("morale", |it| it.world().enemies[enemy].stats[Stat::Morale] = 10);
}

#[test]
fn names_that_end_others_take_no_room() {
    let mut case = Case::new();
    for (id, enemy) in case.world().enemies.iter_mut() {
        let name = format!("XLONG{:02}", id.0 / 2);
        enemy.name = name[usize::from(id.0 % 2)..].into();
    }
    let patcher = sample_patcher(GameId::Ff1);
    let run = patcher.build(case.plan).unwrap();
    let read = patcher.game().read_back(&patcher.image().patched(&run.changes)).unwrap();
    assert!(read.enemies == run.plan.world.enemies);
}

#[test]
fn special_fights_that_were_touched() {
    let foe = Case::new().first_foe();
    caught("starting-fight", |it| it.world().formations[STARTER].groups[0].max += 1);
    caught("starting-fight", |it| it.world().formations[STARTER].surprise = 90);
    caught("starting-fight", |it| it.world().enemies[foe].traits.touch ^= 1);
    caught("starting-fight", |it| it.world().enemies[foe].stats[Stat::Attack] += 10);
    caught("starting-area", |it| {
        let (_, start) = it.plan.world.areas.iter_mut().find(|(_, area)| area.is_start).unwrap();
        start.slots[0].formation = it.a;
    });
    caught("elite", |it| it.world().enemies[foe].elite = true);
    caught("story-traits", |it| it.world().enemies[GARLAND].traits.touch ^= 1);
    caught("story-enemy-at-random", |it| it.plan.world.formations[it.a].groups[0].enemy = GARLAND);
    caught("boss-script", |it| {
        let world = it.world();
        let script = world.safety.enemies.keys().find_map(|&id| world.enemies[id].script).unwrap();
        world.enemy_scripts[script].spells = vec![4, 4, 7];
    });
    for (rule, trigger) in [("trap-escape", Trigger::Trap), ("scripted-fight", Trigger::Story)] {
        caught(rule, |it| {
            let mut fights = it.world().formations.iter_mut();
            fights.find(|(_, fight)| fight.trigger == Some(trigger)).unwrap().1.no_escape ^= true;
        });
    }
}

#[test]
fn a_generated_row_stronger_than_its_region() {
    let plan =
        run(sample_patcher(GameId::Legaia), "seed = 1; formations = true; intensity = 4").plan;
    let mut case = Case { plan, a: STARTER, b: STARTER };
    assert!(case.breaches(GameId::Legaia).is_empty());
    case.plan.settings.intensity = rgpatch::model::Scale::ONE;
    assert!(case.breaches(GameId::Legaia).contains(&"row-strength"));
}
