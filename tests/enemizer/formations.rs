//! Generated Final Fantasy battles.

use rgpatch::model::{AreaId, Attacks, EnemyId, FormationId, Terrain, Trigger, World};
use rgpatch::rules::{GameId, Settings};

use crate::measure::{Figures, area_exp, battle_exp, enemies_met, mean, rolled, share};
use crate::support::{retail_ff1, sample_patcher};
use crate::worlds;

const GENERATORS: [&str; 2] = ["enemizer = true", "formations = true"];
const WARMECH: FormationId = FormationId(0x56);
const WATER: u8 = 0x20;

#[test]
fn no_intensity_or_preset_fails_a_seed_or_loses_an_enemy() {
    let patcher = sample_patcher(GameId::Ff1);
    let base = patcher.world();
    for rules in ["intensity = 0.1", "intensity = 10; preset = 'nightmare'", "preset = 'easy'"] {
        for generator in GENERATORS {
            for world in worlds(patcher, &format!("{generator}; {rules}"), 10) {
                assert!(enemies_met(&world) >= enemies_met(base));
            }
        }
    }
}

#[test]
fn formations_alone_leave_the_enemies() {
    let patcher = sample_patcher(GameId::Ff1);
    let (base, world) = (patcher.world(), &worlds(patcher, "formations = true", 1)[0]);
    assert!(world.enemies == base.enemies && world.enemy_scripts == base.enemy_scripts);
    assert!(world.formations.changed_from(&base.formations).count() > 200);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn every_seed_meets_the_targets() {
    let base = retail_ff1().world();
    assert!(!Figures::of(base, base).meets_the_targets());
    for generator in GENERATORS {
        for world in worlds(retail_ff1(), generator, 100) {
            let figures = Figures::of(base, &world);
            assert!(figures.meets_the_targets(), "{generator}: {figures:?}");
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn special_fights_stay_and_lend_their_other_sides() {
    let base = retail_ff1().world();
    let slots_of_warmech = |world: &World| -> Vec<_> {
        let slots = world.areas.values().flat_map(|area| &area.slots);
        slots.map(|slot| slot.formation == WARMECH).collect()
    };
    for world in GENERATORS.iter().flat_map(|generator| worlds(retail_ff1(), generator, 20)) {
        for number in [0x00, 0x1C, 0x46, 0x4B, 0x56, 0x69, 0x7C, 0x7D, 0x7E, 0x7F] {
            assert_eq!(world.formations[FormationId(number)], base.formations[FormationId(number)]);
            assert!(!world.formations[FormationId(number + 128)].groups.is_empty());
        }
        assert_eq!(slots_of_warmech(&world), slots_of_warmech(base));
        for id in rolled(&world).into_iter().filter(|&id| id != WARMECH) {
            assert_ne!(world.formations[id].trigger, Some(Trigger::Story));
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn traps_keep_their_strength_at_any_intensity() {
    let base = retail_ff1().world();
    for generator in GENERATORS {
        let worlds = worlds(retail_ff1(), &format!("{generator}; intensity = 3"), 40);
        let traps = base.formations.iter().filter(|(_, it)| it.trigger == Some(Trigger::Trap));
        let ratios = traps.flat_map(|(id, own)| {
            worlds.iter().map(move |it| battle_exp(it, &it.formations[id]) / battle_exp(base, own))
        });
        let ratios: Vec<_> = ratios.collect();
        assert!(ratios.iter().all(|ratio| (0.5..2.0).contains(ratio)), "{ratios:?}");
        assert!(share(ratios.iter().map(|ratio| (ratio - 1.0).abs() <= 0.3)) > 0.95);
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn seas_and_rivers_hold_only_aquatic_enemies() {
    let afloat = |world: &World| -> Vec<EnemyId> {
        let water =
            world.areas.values().filter(|it| matches!(it.terrain, Terrain::Sea | Terrain::River));
        let slots = water.flat_map(|area| &area.slots);
        slots.flat_map(|slot| world.formations[slot.formation].species()).collect()
    };
    let natives = afloat(retail_ff1().world());
    for generator in GENERATORS {
        for world in worlds(retail_ff1(), generator, 50) {
            for id in afloat(&world) {
                let is_native = generator == "formations = true" && natives.contains(&id);
                assert!(is_native || world.enemies[id].traits.families & WATER != 0, "{id}");
            }
        }
    }
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn intensity_moves_the_strength_of_areas() {
    let base = retail_ff1().world();
    let [low, even, high] = [0.25, 1.0, 4.0].map(|intensity| {
        let worlds = worlds(retail_ff1(), &format!("enemizer = true; intensity = {intensity}"), 5);
        mean(worlds.iter().flat_map(|world| {
            assert_eq!(enemies_met(world), 128);
            world
                .areas
                .iter()
                .map(|(id, area)| area_exp(world, area) / area_exp(base, &base.areas[id]))
        }))
    });
    assert!(low < 0.7 && (0.9..1.1).contains(&even) && high > 1.6, "{low} {even} {high}");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn the_danger_model_knows_the_fixes_and_ambushes() {
    const STUN_TOUCH: u8 = 0x10;
    const LOCK: u8 = 0x06;
    let game = retail_ff1().game();
    // The summed danger of all areas after a change, without the fixes and with them.
    let dangers = |change: &dyn Fn(&mut World)| {
        let mut world = game.world().clone();
        change(&mut world);
        [false, true].map(|fixes| {
            let mut settings = Settings::retail(GameId::Ff1);
            settings.fixes = fixes;
            game.area_dangers(&world, &settings).unwrap().iter().map(|it| it.2).sum::<u64>()
        })
    };
    let brawlers = |world: &mut World, touch| {
        for (_, enemy) in world.enemies.iter_mut() {
            (enemy.script, enemy.traits.touch, enemy.attacks) = (None, touch, Attacks::Hits(3));
        }
    };
    let [retail, fixed] = dangers(&|world| brawlers(world, 0));
    assert_eq!(retail, fixed);
    let [retail, fixed] = dangers(&|world| brawlers(world, STUN_TOUCH));
    assert!(fixed < retail, "a miss brings no ailment");
    let [retail, fixed] = dangers(&|world| {
        world.enemies.iter_mut().for_each(|(_, enemy)| enemy.traits.touch = 0);
        world.enemy_scripts.iter_mut().for_each(|(_, script)| script.spells.fill(LOCK));
    });
    assert!(fixed > retail, "LOCK works");
    let [calm, ambushed] = [0, 100].map(|surprise| {
        dangers(&|world| world.formations.iter_mut().for_each(|(_, it)| it.surprise = surprise))
    });
    assert!(ambushed[0] > calm[0]);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn no_early_area_gains_a_spell_that_hurts_or_kills_the_whole_party() {
    const SPELLS: usize = 16 + 0x301E0;
    const ALL_FOES: u8 = 1;
    const DAMAGE: u8 = 1;
    const AILMENT: u8 = 3;
    const DEAD: u8 = 1;
    let base = retail_ff1().world();
    let rom = retail_ff1().image().to_vec().unwrap();
    let is_deadly = |&spell: &u8| {
        let record = &rom[SPELLS + 8 * usize::from(spell)..];
        matches!(record, [_, _, _, ALL_FOES, DAMAGE, ..] | [_, DEAD, _, ALL_FOES, AILMENT, ..])
    };
    let holds_one = |world: &World, area: AreaId| {
        let slots = world.areas[area].slots.iter();
        let species = slots.flat_map(|slot| world.formations[slot.formation].species());
        let mut scripts = species.filter_map(|id| world.enemies[id].script);
        scripts.any(|id| world.enemy_scripts[id].spells.iter().any(is_deadly))
    };
    let (early, late): (Vec<_>, Vec<_>) =
        base.areas.iter().partition(|(_, area)| area_exp(base, area) < 600.0);
    for rules in
        ["enemizer = true; modifiers.rare-perk-chance = 3", "formations = true; intensity = 4"]
    {
        for world in worlds(retail_ff1(), rules, 50) {
            assert!(late.iter().any(|&(id, _)| holds_one(&world, id)));
            for &(id, area) in &early {
                assert!(holds_one(base, id) || !holds_one(&world, id), "{rules}: {}", area.name);
            }
        }
    }
}
