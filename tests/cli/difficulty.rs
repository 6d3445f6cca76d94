//! What each knob does to the numbers.

use rgpatch::model::{Attacks, Enemy, EnemyId, FormationId, ItemKind, ItemRole, Stat, World};
use rgpatch::plan::{NoteKind, Plan};
use rgpatch::rules::GameId::{self, Ff1, Legaia};

use crate::support::{run, sample_patcher};

const TETSU: EnemyId = EnemyId(79);
const KORU: EnemyId = EnemyId(182);

fn plan(game: GameId, rules: &str) -> (&'static World, Plan) {
    (sample_patcher(game).world(), run(sample_patcher(game), rules).plan)
}

/// All but the first fight's enemies, whose damage never rises.
fn later_enemies(base: &World) -> impl Iterator<Item = (EnemyId, &Enemy)> {
    let first = base.formations[FormationId(0)].species();
    base.enemies.iter().filter(move |(id, _)| !first.contains(id))
}

fn percent(value: u32, percent: u32) -> u32 {
    (value * percent + 50) / 100
}

#[test]
fn on_final_fantasy_only_hp_damage_and_hit_rate_scale() {
    let (base, plan) = plan(Ff1, "tweaks.enemy-stats = 1.35");
    for (id, old) in later_enemies(base) {
        for (stat, &value) in &old.stats {
            let expected = match stat {
                Stat::Hp => percent(value, 135).min(32_767),
                Stat::Attack | Stat::Accuracy => percent(value, 135).min(255),
                _ => value,
            };
            assert_eq!(plan.world.enemies[id].stats[stat], expected, "{} {stat:?}", old.name);
        }
    }
}

#[test]
fn a_fraction_of_a_hit_becomes_damage() {
    let (base, plan) = plan(Ff1, "tweaks.attack-count = 1.5");
    for (hits, new_hits, damage_percent) in [(1, 1, 150), (2, 3, 100)] {
        let (id, old) =
            later_enemies(base).find(|(_, enemy)| enemy.attacks == Attacks::Hits(hits)).unwrap();
        let new = &plan.world.enemies[id];
        assert_eq!(new.attacks, Attacks::Hits(new_hits));
        assert_eq!(new.stats[Stat::Attack], percent(old.stats[Stat::Attack], damage_percent));
    }
}

#[test]
fn on_legaia_more_attacks_means_cheaper_ones() {
    let (base, plan) = plan(Legaia, "tweaks.attack-count = 2");
    let Attacks::Budget { budget, costs } = base.enemies[EnemyId(10)].attacks.clone() else {
        panic!()
    };
    assert!(!costs.is_empty());
    let costs = costs.iter().map(|cost| cost.div_ceil(2)).collect();
    assert_eq!(plan.world.enemies[EnemyId(10)].attacks, Attacks::Budget { budget, costs });
}

#[test]
fn tetsu_never_scales_and_koru_only_down_or_without_his_timer() {
    let hp = |rules: &str| {
        let (base, plan) = plan(Legaia, rules);
        assert_eq!(plan.world.enemies[TETSU], base.enemies[TETSU], "{rules}");
        plan.world.enemies[KORU].stats[Stat::Hp]
    };
    let retail = hp("");
    assert_eq!(hp("seed = 1; preset = 'nightmare'; modifiers.boss-difficulty = 2"), retail);
    assert_eq!(hp("preset = 'easy'"), percent(retail, 75));
    assert_eq!(hp("preset = 'hard'; modifiers.no-boss-timer = true"), percent(retail, 135));
}

#[test]
fn what_does_not_fit_is_capped_and_reported() {
    let (base, plan) = plan(Legaia, "preset = 'nightmare'");
    let (id, boss) =
        base.enemies.iter().find(|(_, enemy)| enemy.stats[Stat::Hp] == 65_535).unwrap();
    assert_eq!(plan.world.enemies[id].stats[Stat::Hp], 65_535);
    assert!(
        plan.notes.iter().any(
            |note| note.kind == NoteKind::Capped && note.subject == format!("{} HP", boss.name)
        )
    );
}

#[test]
fn no_battle_pays_more_than_the_game_can_add_up() {
    let (_, plan) = plan(Ff1, "tweaks.exp = 100; tweaks.gold = 100");
    for stat in [Stat::Exp, Stat::Gold] {
        let sums = plan.world.formations.values().map(|formation| {
            formation
                .groups
                .iter()
                .map(|group| u32::from(group.max) * plan.world.enemies[group.enemy].stats[stat])
                .sum::<u32>()
        });
        assert!((65_000..=65_535).contains(&sums.max().unwrap()), "{stat:?}");
    }
}

#[test]
fn prices_scale_but_not_gold_chests_or_what_the_story_must_buy() {
    for &game in GameId::ALL {
        let (base, plan) = plan(game, "tweaks.shop-prices = 1.5");
        for (id, item) in base.items.iter() {
            let is_fixed = matches!(item.kind, ItemKind::Gold | ItemKind::Key)
                || base.safety.item(id) == Some(ItemRole::KeptAtPrice);
            let expected = if is_fixed { item.price } else { percent(item.price, 150).min(65_535) };
            assert_eq!(plan.world.items[id].price, expected, "{game} {}", item.name);
        }
    }
}

#[test]
fn healing_and_encounter_rates_scale() {
    for &game in GameId::ALL {
        let (base, plan) = plan(game, "tweaks.healing = 0.5; tweaks.encounter-rate = 0.5");
        assert!(!base.remedies.is_empty() && !base.rates.is_empty());
        for (id, remedy) in base.remedies.iter() {
            assert_eq!(plan.world.remedies[id].amount, remedy.amount.div_ceil(2));
        }
        let was_refitted = |name: &str| {
            plan.notes.iter().any(|note| note.kind == NoteKind::Refitted && note.subject == name)
        };
        for (id, rate) in base.rates.iter().filter(|(_, rate)| {
            !rate.place.is_some_and(|place| was_refitted(&base.places[place].name))
        }) {
            assert_eq!(
                plan.world.rates[id].values,
                Vec::from_iter(rate.values.iter().map(|value| value.div_ceil(2)))
            );
        }
    }
}

#[test]
fn scaling_comes_after_drawing() {
    let (_, drawn) = plan(Ff1, "seed = 3");
    let (_, scaled) = plan(Ff1, "seed = 3; tweaks.enemy-stats = 2");
    for (id, enemy) in drawn.world.enemies.iter() {
        assert_eq!(scaled.world.enemies[id].stats[Stat::Hp], enemy.stats[Stat::Hp] * 2);
    }
}
