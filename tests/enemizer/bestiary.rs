//! New Final Fantasy enemies.

use std::collections::BTreeSet;

use rgpatch::model::{Attacks, Enemy, EnemyId, Stat, World};
use rgpatch::rules::GameId;

use crate::support::{retail_ff1, run, sample_patcher};
use crate::worlds;

const SEEDS: u64 = 60;
const ENEMIZER: &str = "enemizer = true";

const IMP: EnemyId = EnemyId(0x00);
const ZOMBIE: EnemyId = EnemyId(0x2B);
const MANCAT: EnemyId = EnemyId(0x37);
const EVILMAN: EnemyId = EnemyId(0x70);
const NITEMARE: EnemyId = EnemyId(0x75);
const WARMECH: EnemyId = EnemyId(0x76);
const FIRE: u8 = 0x10;
const ICE: u8 = 0x20;
const LIGHTNING: u8 = 0x40;
const EARTH: u8 = 0x80;
const DEATH_TOUCH: u8 = 0x01;
const STONE_TOUCH: u8 = 0x02;
const POISON_TOUCH: u8 = 0x04;
const STUN_TOUCH: u8 = 0x10;
const UNDEAD: u8 = 0x08;
const WERE: u8 = 0x10;
const WATER: u8 = 0x20;
const MAGE: u8 = 0x40;
const PREFIXES: [&str; 6] = ["Fr", "R.", "Sea", "Z.", "Wr", "Wz"];

fn ordinary(world: &World) -> impl Iterator<Item = (EnemyId, &Enemy)> {
    world.enemies.iter().filter(|(id, _)| world.safety.enemy(*id).is_none())
}

fn prefix(enemy: &Enemy) -> Option<&'static str> {
    PREFIXES.into_iter().find(|prefix| enemy.name.starts_with(prefix))
}

#[test]
fn every_enemy_has_a_name_and_a_look_of_its_own() {
    for world in worlds(sample_patcher(GameId::Ff1), ENEMIZER, 10) {
        let names: BTreeSet<_> = ordinary(&world).map(|(_, enemy)| &enemy.name).collect();
        let looks = ordinary(&world).filter_map(|(_, enemy)| enemy.look);
        let looks: BTreeSet<_> = looks.map(|look| (look.picture, look.palette)).collect();
        assert_eq!([names.len(), looks.len()], [ordinary(&world).count(); 2]);
    }
}

#[test]
fn what_is_written_reads_back() {
    let patcher = sample_patcher(GameId::Ff1);
    for seed in 1..=10 {
        for rules in ["formations = true", "enemizer = true; boss-scripts = true"] {
            let run = run(patcher, &format!("seed = {seed}; {rules}"));
            let read = patcher.game().read_back(&patcher.image().patched(&run.changes)).unwrap();
            assert!(read == run.plan.world, "seed {seed}, {rules}");
        }
    }
}

#[test]
fn other_parts_leave_the_bestiary_as_it_was() {
    let patcher = sample_patcher(GameId::Ff1);
    let alone = run(patcher, "seed = 7; enemizer = true; parts = []").plan.world;
    let with_parts = run(patcher, "seed = 7; enemizer = true").plan.world;
    assert!(alone.enemies == with_parts.enemies && alone.formations == with_parts.formations);
    assert!(alone.enemies != run(patcher, "seed = 8; enemizer = true").plan.world.enemies);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn slots_keep_their_worth_and_bosses_their_stats() {
    let base = retail_ff1().world();
    let mut pictures = BTreeSet::new();
    for world in worlds(retail_ff1(), ENEMIZER, SEEDS) {
        for (id, enemy) in world.enemies.iter() {
            let own = &base.enemies[id];
            if base.safety.enemy(id).is_some() || id == IMP {
                assert_eq!((enemy.stats, &enemy.attacks), (own.stats, &own.attacks));
                continue;
            }
            pictures.insert(enemy.look.unwrap().picture);
            for (stat, most) in [(Stat::Hp, 0.2), (Stat::Exp, 0.35), (Stat::Gold, 0.05)] {
                let slack = f64::from(own.stats[stat]) * most + 1.0;
                assert!(
                    f64::from(enemy.stats[stat].abs_diff(own.stats[stat])) <= slack,
                    "{enemy:?}"
                );
            }
            assert_eq!(enemy.stats[Stat::Morale], own.stats[Stat::Morale]);
            assert_eq!(enemy.script.is_some(), enemy.traits.families & MAGE != 0);
            assert_eq!(enemy.traits.weaknesses & enemy.traits.resistances, 0);
            if enemy.traits.families & UNDEAD != 0 {
                assert_eq!(enemy.traits.weaknesses, FIRE, "{}", enemy.name);
            }
        }
    }
    assert_eq!(pictures.len(), 52);
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn variants_are_what_their_names_say_and_come_once_a_class() {
    let zombie = retail_ff1().world().enemies[ZOMBIE].traits;
    let mut seen = BTreeSet::new();
    for world in worlds(retail_ff1(), ENEMIZER, SEEDS) {
        let mut given = BTreeSet::new();
        for (_, enemy) in ordinary(&world) {
            let Some(prefix) = prefix(enemy) else { continue };
            let it = enemy.traits;
            let has = |mask: u8, bits: u8| mask & bits == bits;
            let is_true = match prefix {
                "Fr" => has(it.resistances, ICE) && has(it.weaknesses, FIRE),
                "R." => has(it.resistances, FIRE) && has(it.weaknesses, ICE),
                "Sea" => {
                    has(it.resistances, FIRE | EARTH)
                        && has(it.weaknesses, LIGHTNING)
                        && has(it.families, WATER)
                }
                "Z." => {
                    (it.resistances, it.touch) == (zombie.resistances, STUN_TOUCH)
                        && has(it.families, UNDEAD)
                }
                "Wr" => it.touch == POISON_TOUCH && has(it.families, WERE),
                _ => world.enemy_scripts[enemy.script.unwrap()].spell_chance > 0,
            };
            assert!(is_true && given.insert((enemy.look.unwrap().picture, prefix)), "{enemy:?}");
            seen.insert(prefix);
        }
    }
    assert_eq!(seen.len(), PREFIXES.len());
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn rare_perks_come_once_a_seed_times_their_chance() {
    let base = retail_ff1().world();
    let elements = |enemy: &Enemy| (enemy.traits.resistances, enemy.traits.weaknesses);
    let mut variants = Vec::new();
    for times in [0, 1, 3] {
        let rules = format!("{ENEMIZER}; modifiers.rare-perk-chance = {times}");
        let worlds = worlds(retail_ff1(), &rules, 20);
        for world in &worlds {
            let count = |holds: &dyn Fn(EnemyId, &Enemy) -> bool| {
                ordinary(world).filter(|&(id, enemy)| holds(id, enemy)).count()
            };
            assert_eq!(count(&|_, it| it.traits.touch == DEATH_TOUCH), times);
            assert_eq!(count(&|_, it| it.traits.touch == STONE_TOUCH), times);
            assert_eq!(
                count(&|_, it| it.attacks == Attacks::Hits(8) && it.traits.touch == STUN_TOUCH),
                times
            );
            let is_mancat = |id: EnemyId, it: &Enemy| {
                elements(it) == elements(&base.enemies[MANCAT])
                    && it.stats[Stat::MagicDefence] < base.enemies[id].stats[Stat::MagicDefence]
            };
            assert_eq!(count(&is_mancat), times);
            // A Red spirit can come to the same resistances by itself.
            let is_nitemare = |_, it: &Enemy| elements(it) == elements(&base.enemies[NITEMARE]);
            assert!(count(&is_nitemare) >= times);
        }
        let named = worlds.iter().flat_map(ordinary).filter(|(_, enemy)| prefix(enemy).is_some());
        variants.push(named.count());
    }
    assert!(variants[0] == 0 && variants[1] * 2 < variants[2], "{variants:?}");
}

#[test]
#[ignore = "needs RGPATCH_FF1_ROM"]
fn spells_stay_in_their_tier_and_bosses_keep_theirs_unless_asked() {
    let base = retail_ff1().world();
    let table: toml::Table = include_str!("../../tables/ff1/enemizer.toml").parse().unwrap();
    let tier = |kind: &str, id: u8| {
        let mut rows = table["danger"][kind].as_array().unwrap().iter();
        let row = rows.find(|row| row["ids"].as_array().unwrap().contains(&id.into()));
        row.map_or(0, |row| row["tier"].as_integer().unwrap())
    };
    let tiers = |kind: &str, ids: &[u8]| ids.iter().map(|&id| tier(kind, id)).collect::<Vec<_>>();
    let of_bosses: Vec<_> =
        base.safety.enemies.keys().filter_map(|&id| base.enemies[id].script).collect();
    for bosses_too in [false, true] {
        let mut redrawn_for_bosses = 0;
        for world in worlds(retail_ff1(), &format!("{ENEMIZER}; boss-scripts = {bosses_too}"), 20) {
            for (id, script) in world.enemy_scripts.iter() {
                let own = &base.enemy_scripts[id];
                assert_eq!(script.skills, own.skills);
                assert_eq!(script.skill_chance, own.skill_chance.min(96), "it must also strike");
                if (of_bosses.contains(&id) && !bosses_too)
                    || base.enemies[WARMECH].script == Some(id)
                {
                    assert_eq!(script, own);
                } else if own.spells.is_empty() {
                    assert!(script.spell_chance > 0);
                    assert_eq!(tiers("spells", &script.spells), tiers("skills", &own.skills));
                } else {
                    assert_eq!(tiers("spells", &script.spells), tiers("spells", &own.spells));
                    redrawn_for_bosses += usize::from(of_bosses.contains(&id) && script != own);
                }
            }
            let nukers = ordinary(&world).filter(|(id, enemy)| {
                *id != EVILMAN && enemy.script == base.enemies[EVILMAN].script
            });
            assert!(nukers.count() <= 1);
        }
        assert_eq!(redrawn_for_bosses > 0, bosses_too);
    }
    // The ROM's own spell table says which spells reach a whole side.
    const SPELL_TARGETS: usize = 0x301E0 + 16 + 3;
    const ALL_FOES_OR_ALLIES: u8 = 0x09;
    let rom = retail_ff1().image().to_vec().unwrap();
    for spell in 0..64 {
        let is_area = rom[SPELL_TARGETS + 8 * usize::from(spell)] & ALL_FOES_OR_ALLIES != 0;
        assert!(!is_area || !matches!(tier("spells", spell), 1 | 2), "spell {spell}");
        let is_top =
            ["FADE", "NUKE"].contains(&&*base.limits.vocabulary.spells[usize::from(spell)]);
        assert_eq!(tier("spells", spell) == 5, is_top);
    }
}
