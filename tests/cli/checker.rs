//! Each safety rule, broken on purpose.

use rgpatch::model::*;
use rgpatch::rules::GameId::{self, Ff1, Legaia};
use rgpatch::rules::Settings;
use rgpatch::safety::Origin;

use crate::support::{run, sample_patcher};

#[track_caller]
fn breaks(rule: &str, games: &[GameId], change: impl Fn(&mut World)) {
    for &game in games {
        let sample = sample_patcher(game).game();
        let mut world = sample.world().clone();
        change(&mut world);
        let breaches =
            sample.check(&world, &Settings::retail(game), Origin::NEW).expect_err(rule).0;
        assert!(breaches.iter().any(|breach| breach.rule == rule), "{game} {rule}: {breaches:?}");
    }
}

const BOTH: &[GameId] = GameId::ALL;

#[track_caller]
fn find<K: Id, T>(table: &Table<K, T>, wanted: impl Fn(K, &T) -> bool) -> K {
    table.iter().find(|&(id, row)| wanted(id, row)).expect("the sample has one").0
}

fn enemy_with(world: &World, role: Option<EnemyRole>) -> EnemyId {
    find(&world.enemies, |id, _| world.safety.enemy(id) == role)
}

fn is_ware(world: &World, id: ItemId) -> bool {
    let item = &world.items[id];
    item.price > 0
        && world.safety.item(id).is_none()
        && matches!(item.kind, ItemKind::Goods | ItemKind::Weapon | ItemKind::Armour)
}

fn is_quest_item(world: &World, id: ItemId) -> bool {
    world.items[id].price == 0 || world.items[id].kind == ItemKind::Key
}

/// A ware that `shop` does not sell.
fn other_ware(world: &World, shop: ShopId, kind: ItemKind) -> ItemId {
    find(&world.items, |id, item| {
        item.kind == kind && is_ware(world, id) && !world.shops[shop].stock.contains(&id)
    })
}

fn shop_slot(world: &World, wanted: impl Fn(ItemId) -> bool) -> (ShopId, usize) {
    let mut slots = world.shops.iter().filter_map(|(id, shop)| {
        Some((id, shop.stock.iter().take(shop.visible).position(|&item| wanted(item))?))
    });
    slots.next().expect("the sample has one")
}

fn random_battle(world: &World) -> FormationId {
    let slots = world.areas.values().filter(|area| !area.is_start).flat_map(|area| &area.slots);
    let is_plain = |formation: &Formation| {
        formation.trigger.is_none()
            && formation.species().iter().all(|&id| world.safety.enemy(id).is_none())
    };
    slots.map(|slot| slot.formation).find(|&id| is_plain(&world.formations[id])).unwrap()
}

fn seat(world: &mut World, enemies: &[EnemyId], count: u8) {
    let id = random_battle(world);
    world.formations[id].groups =
        enemies.iter().map(|&enemy| Group { enemy, min: count, max: count }).collect();
}

fn ordinary_by<T: Ord>(world: &World, key: impl Fn(&Enemy) -> T) -> Vec<EnemyId> {
    let mut ids: Vec<_> = world
        .enemies
        .iter()
        .map(|(id, _)| id)
        .filter(|&id| world.safety.enemy(id).is_none())
        .collect();
    ids.sort_by_key(|&id| std::cmp::Reverse(key(&world.enemies[id])));
    ids
}

#[test]
fn the_image_itself_and_many_seeds_pass() {
    for &game in BOTH {
        for (seed, preset) in
            ["easy", "normal", "hard", "nightmare"].into_iter().cycle().take(12).enumerate()
        {
            let loot = ["near", "any", "any"][seed % 3];
            let plan = run(
                sample_patcher(game),
                &format!("seed = {seed}; preset = '{preset}'; loot = '{loot}'"),
            )
            .plan;
            sample_patcher(game).game().check(&plan.world, &plan.settings, Origin::NEW).unwrap();
        }
    }
}

#[test]
fn enemy_rules() {
    let raise = |role, stat| {
        move |world: &mut World| {
            let id = enemy_with(world, Some(role));
            world.enemies[id].stats[stat] += 20;
        }
    };
    breaks("sparring-partner", &[Legaia], raise(EnemyRole::Sparring, Stat::Attack));
    breaks("timed-boss", &[Legaia], raise(EnemyRole::TimedBoss, Stat::Hp));
    breaks("story-stats", &[Legaia], raise(EnemyRole::Tutorial, Stat::Attack));
    breaks("story-stats", BOTH, raise(EnemyRole::Boss, Stat::Defence));
    for hp in [0, 70_000] {
        breaks("stat-limit", BOTH, |world| {
            let id = enemy_with(world, None);
            world.enemies[id].stats[Stat::Hp] = hp;
        });
    }
    breaks("attack-cost", &[Legaia], |world| {
        for (_, enemy) in world.enemies.iter_mut() {
            if let Attacks::Budget { costs, .. } = &mut enemy.attacks {
                costs.fill(0);
            }
        }
    });
}

#[test]
fn battle_rules() {
    breaks("scripted-fight", BOTH, |world| {
        let id = find(&world.formations, |_, formation| formation.trigger == Some(Trigger::Story));
        world.formations[id].groups = world.formations[random_battle(world)].groups.clone();
    });
    breaks("story-enemy-at-random", BOTH, |world| {
        seat(world, &[enemy_with(world, Some(EnemyRole::Boss))], 1)
    });
    for count in [0, 10] {
        breaks("seats", BOTH, |world| seat(world, &[enemy_with(world, None)], count));
    }
    breaks("species", &[Legaia], |world| seat(world, &ordinary_by(world, |_| 0)[..3], 1));
    breaks("heap", &[Legaia], |world| {
        seat(world, &ordinary_by(world, |enemy| enemy.heap_cost)[..2], 1)
    });
    breaks("row-strength", &[Legaia], |world| {
        seat(world, &ordinary_by(world, |enemy| enemy.stats[Stat::Hp])[..1], 4)
    });
    breaks("reward-sum", &[Ff1], |world| {
        world.enemies.iter_mut().for_each(|(_, enemy)| enemy.stats[Stat::Gold] = 30_000)
    });
    breaks("quiet-ground", &[Legaia], |world| {
        world.rates.iter_mut().for_each(|(_, rate)| rate.values.fill(9))
    });
}

#[test]
fn area_rules() {
    let roll = |world: &mut World, is_start, formation| {
        let id = find(&world.areas, |_, area| area.is_start == is_start);
        world.areas[id].slots[0].formation = formation;
    };
    breaks("starting-area", &[Ff1], |world| {
        let start = find(&world.areas, |_, area| area.is_start);
        let other = find(&world.formations, |id, _| id != world.areas[start].slots[0].formation);
        roll(world, true, other);
    });
    breaks("barred-formation", &[Ff1], |world| {
        let barred = find(&world.formations, |id, _| {
            world.safety.formation(id) == Some(FormationRole::Barred)
        });
        roll(world, false, barred);
    });
    breaks("story-enemy-at-random", &[Ff1], |world| {
        let boss = enemy_with(world, Some(EnemyRole::Boss));
        let fight = find(&world.formations, |_, formation| formation.species().contains(&boss));
        roll(world, false, fight);
    });
}

#[test]
fn item_rules() {
    let fill = |world: &mut World, chest: ChestId, item: ItemId| world.chests[chest].item = item;
    let ware = |world: &World| find(&world.items, |id, _| is_ware(world, id));
    breaks("kept-item-moved", BOTH, |world| {
        fill(world, find(&world.chests, |_, chest| is_quest_item(world, chest.item)), ware(world))
    });
    breaks("kept-item-moved", &[Ff1], |world| {
        fill(
            world,
            find(&world.chests, |_, chest| world.items[chest.item].kind == ItemKind::Gold),
            ware(world),
        )
    });
    breaks("kept-item-drawn", BOTH, |world| {
        let quest_item = find(&world.items, |id, _| is_quest_item(world, id));
        fill(world, find(&world.chests, |_, chest| is_ware(world, chest.item)), quest_item);
    });
    breaks("fixed-gift", &[Legaia], |world| {
        let chest = find(&world.chests, |_, chest| chest.fixed.is_some());
        fill(
            world,
            chest,
            find(&world.items, |id, _| is_ware(world, id) && id != world.chests[chest].item),
        );
    });
    breaks("prize-chance", &[Legaia], |world| {
        world.enemies.iter_mut().for_each(|(_, enemy)| enemy.drop = None)
    });
    breaks("starting-gear", BOTH, |world| {
        let id = find(&world.outfits, |_, outfit| outfit.slot == GearSlot::Weapon);
        let wearable = world.items.iter().filter_map(|(item, row)| {
            let gear = row.gear.filter(|gear| {
                gear.slot == GearSlot::Weapon && gear.fits(world.outfits[id].hero)
            })?;
            is_ware(world, item).then_some((gear.power, item))
        });
        world.outfits[id].item = wearable.max().map(|(_, item)| item);
    });
    breaks("shape", BOTH, |world| fill(world, find(&world.chests, |_, _| true), ItemId(999)));
}

#[test]
fn shop_rules() {
    let replace = |role, kind| {
        move |world: &mut World| {
            let (shop, slot) = shop_slot(world, |item| world.safety.item(item) == Some(role));
            world.shops[shop].stock[slot] = other_ware(world, shop, kind);
        }
    };
    breaks("essential-stock", BOTH, replace(ItemRole::Essential, ItemKind::Weapon));
    breaks("kept-item-moved", BOTH, replace(ItemRole::KeptAtPrice, ItemKind::Weapon));
    let restock = |kind: fn(ItemKind) -> bool, with: fn(&World, ShopId) -> ItemId| {
        move |world: &mut World| {
            let (shop, slot) = shop_slot(world, |item| {
                kind(world.items[item].kind) && world.safety.item(item).is_none()
            });
            world.shops[shop].stock[slot] = with(world, shop);
        }
    };
    let is_weapon = |kind| kind == ItemKind::Weapon;
    breaks(
        "repeated-stock",
        BOTH,
        restock(is_weapon, |world, shop| *world.shops[shop].stock.last().unwrap()),
    );
    breaks(
        "shop-kind",
        &[Ff1],
        restock(is_weapon, |world, shop| other_ware(world, shop, ItemKind::Armour)),
    );
    breaks(
        "token-price",
        &[Ff1],
        restock(
            |kind| kind == ItemKind::Armour,
            |world, _| {
                find(&world.items, |id, _| {
                    matches!(world.safety.item(id), Some(ItemRole::Worth(_)))
                })
            },
        ),
    );
    breaks(
        "spell-stock",
        &[Ff1],
        restock(
            |kind| matches!(kind, ItemKind::Spell { .. }),
            |world, _| {
                world
                    .items
                    .iter()
                    .filter(|(_, item)| matches!(item.kind, ItemKind::Spell { .. }))
                    .last()
                    .unwrap()
                    .0
            },
        ),
    );
}

#[test]
fn price_rules() {
    breaks("fixed-price", BOTH, |world| {
        let id = find(&world.items, |id, _| world.safety.item(id) == Some(ItemRole::KeptAtPrice));
        world.items[id].price += 1;
    });
    breaks("amount-limit", BOTH, |world| {
        let id = find(&world.items, |id, _| is_ware(world, id));
        world.items[id].price = 70_000;
    });
    breaks("amount-limit", BOTH, |world| {
        world.remedies.iter_mut().for_each(|(_, remedy)| remedy.amount = remedy.max + 1)
    });
}

#[test]
fn default_seed_rules() {
    breaks("escape-odds", &[Ff1], |world| {
        let rolled = random_battle(world);
        world.formations[rolled].no_escape = true;
    });
    breaks("shape", &[Ff1], |world| {
        let id = find(&world.roll_tables, |_, _| true);
        world.roll_tables[id].rolls[0] ^= 1;
    });
    // Both spells are still sold, but two levels from their own.
    breaks("spell-stock", &[Ff1], |world| {
        let [low, high] = [2, 4].map(|level| {
            shop_slot(world, |item| world.items[item].kind == ItemKind::Spell { school: 1, level })
        });
        let spells = [low, high].map(|(shop, slot)| world.shops[shop].stock[slot]);
        for ((shop, slot), spell) in [high, low].into_iter().zip(spells) {
            world.shops[shop].stock[slot] = spell;
        }
    });
}
