//! Applies the knobs, after everything is drawn. A value that does not fit is capped and reported.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use anyhow::Result;
use itertools::Itertools;

use super::stat_changes::scale_attacks;
use super::{Context, ScenePart};
use crate::model::{
    Enemy, EnemyId, EnemyRole, Formation, FormationId, FormationRole, ItemId, ItemKind, ItemRole,
    Scale, Stat, World,
};
use crate::plan::NoteKind;
use crate::rules::{Carried, Dial, Hook, Knob};
use crate::script::{Names, Row};

/// What being elite does to stats and EXP, before the dials.
const ELITE: Scale = Scale(1500);
/// Earning a required purchase may take this many times as many steps as in the image.
const LONGEST_SAVING: u128 = 4;
pub(super) fn apply(world: &mut World, context: &mut Context<'_>) -> Result<()> {
    let first_met = first_enemies(world, context);
    for (id, enemy) in world.enemies.iter_mut() {
        scale_enemy(id, enemy, first_met.contains(&id), context);
    }
    cap_reward_sums(world, Stat::Exp, context);
    cap_reward_sums(world, Stat::Gold, context);
    scale_rates(world, context);
    scale_prices(world, context);
    keep_purchases_in_reach(world, context);
    let healing = context.settings.scale(Knob::Healing);
    for (_, remedy) in world.remedies.iter_mut() {
        remedy.amount = capped(healing.apply(remedy.amount), remedy.max, &remedy.name, context);
    }
    Ok(())
}

fn capped(value: u32, max: u32, subject: impl Display, context: &mut Context<'_>) -> u32 {
    if value > max {
        context.note(
            NoteKind::Capped,
            subject,
            format_args!("{value} does not fit, so it is {max}"),
        );
    }
    value.min(max)
}

fn new_game_plus_scale(carried: Carried, is_boss: bool) -> Scale {
    let per_level = if is_boss { 20 } else { 12 };
    let levels = u32::from(carried.top_level.saturating_sub(1));
    Scale((1000 + 250 * u32::from(carried.cycle) + per_level * levels).min(5000))
}

/// The enemies that a level 1 party must beat with its bare hands.
fn first_enemies(world: &World, context: &Context<'_>) -> Vec<EnemyId> {
    let is_new_party = context.settings.carried.is_none_or(|carried| carried.top_level == 1);
    let is_starter =
        |id| is_new_party && world.safety.formation(id) == Some(FormationRole::Starter);
    let starters = world.safety.formations.keys().filter(|&&id| is_starter(id));
    starters.filter_map(|&id| world.formations.get(id)).flat_map(Formation::species).collect()
}

fn scale_enemy(id: EnemyId, enemy: &mut Enemy, first_met: bool, context: &mut Context<'_>) {
    let Context { base, settings, .. } = *context;
    let role = base.safety.enemy(id);
    if role == Some(EnemyRole::Sparring) {
        if settings.carried.is_some() {
            enemy.stats[Stat::Hp] = base.limits.most_hp();
            let reason =
                "has the most HP, so that a carried hero cannot lock the tutorial by winning";
            context.note(NoteKind::Protected, &enemy.name, reason);
        }
        return;
    }
    let is_boss =
        matches!(role, Some(EnemyRole::Boss | EnemyRole::TimedBoss | EnemyRole::Guardian));
    let (rank_stats, rank_exp) = match (is_boss, enemy.elite) {
        (true, _) => (settings.dial(Dial::BossStats), settings.dial(Dial::BossExp)),
        (_, true) => {
            (ELITE * settings.dial(Dial::EliteStats), ELITE * settings.dial(Dial::BossExp))
        }
        _ => (Scale::ONE, Scale::ONE),
    };
    let cycle =
        settings.carried.map_or(Scale::ONE, |carried| new_game_plus_scale(carried, is_boss));
    let mut stats = settings.scale(Knob::EnemyStats) * cycle * rank_stats;
    let mut attacks = settings.scale(Knob::AttackCount);
    if role == Some(EnemyRole::TimedBoss)
        && !settings.has(Hook::NoBossTimer)
        && stats.max(attacks) > Scale::ONE
    {
        let reason = "not scaled up, so that its round limit can still be met";
        context.note(NoteKind::Capped, &enemy.name, reason);
        stats = stats.min(Scale::ONE);
        attacks = attacks.min(Scale::ONE);
    }
    let mut damage = stats;
    if first_met && stats.max(attacks) > Scale::ONE {
        let reason = "the difficulty adds no damage, so that a new party can win its first fight";
        context.note(NoteKind::Capped, &enemy.name, reason);
        damage = damage.min(Scale::ONE);
        attacks = attacks.min(Scale::ONE);
    }
    let folded_into_damage = scale_attacks(&mut enemy.attacks, attacks);
    for limit in &base.limits.stats {
        let scale = match limit.stat {
            Stat::Exp => settings.scale(Knob::Exp) * rank_exp,
            Stat::Gold => settings.scale(Knob::Gold),
            Stat::Attack => damage * folded_into_damage,
            _ if limit.scaled => stats,
            _ => Scale::ONE,
        };
        let value = enemy.stats[limit.stat];
        // An image whose own value is past the limit keeps it: no rules must mean no change.
        let max = limit.max.max(base.enemies[id].stats[limit.stat]);
        enemy.stats[limit.stat] = capped(
            scale.apply(value),
            max,
            format_args!("{} {}", enemy.name, limit.label),
            context,
        );
    }
}

/// Lowers the rewards of enemies whose fullest battle would wrap the game's sum.
fn cap_reward_sums(world: &mut World, stat: Stat, context: &mut Context<'_>) {
    let Some(limit) = world.limits.reward_sum else { return };
    let sum = |world: &World, formation: &Formation| -> u64 {
        formation
            .groups
            .iter()
            .map(|group| u64::from(group.max) * u64::from(world.enemies[group.enemy].stats[stat]))
            .sum()
    };
    let mut lowered: BTreeMap<EnemyId, u64> = BTreeMap::new();
    for (id, formation) in world.formations.iter() {
        let total = sum(world, formation);
        if total <= u64::from(limit) || total == sum(context.base, &context.base.formations[id]) {
            continue;
        }
        for group in &formation.groups {
            let share =
                u64::from(world.enemies[group.enemy].stats[stat]) * u64::from(limit) / total;
            let least = lowered.entry(group.enemy).or_insert(share);
            *least = share.min(*least);
        }
    }
    let label =
        world.limits.stats.iter().find(|limit| limit.stat == stat).map_or("", |limit| limit.label);
    for (id, share) in lowered {
        let enemy = &mut world.enemies[id];
        let reason =
            format_args!("a battle can pay {limit} at most, so {} is {share}", enemy.stats[stat]);
        context.note(NoteKind::Capped, format_args!("{} {label}", enemy.name), reason);
        enemy.stats[stat] = share as u32;
    }
}

fn scale_rates(world: &mut World, context: &mut Context<'_>) {
    let scale = context.settings.scale(Knob::EncounterRate);
    for (_, rate) in world.rates.iter_mut() {
        if context.place_key(rate.place, ScenePart::EncounterRate).is_none() {
            continue;
        }
        let highest = scale.apply(rate.values.iter().copied().max().unwrap_or(0).into());
        let ceiling =
            capped(highest, u8::MAX.into(), format_args!("{} encounter rate", rate.name), context);
        for value in &mut rate.values {
            *value = scale.apply((*value).into()).min(ceiling) as u8;
        }
    }
}

fn scale_prices(world: &mut World, context: &mut Context<'_>) {
    let scale = context.settings.scale(Knob::ShopPrices).max(Scale(1));
    let max = world.limits.max_price;
    // A mode has no shops but its own, so other caps are not worth a note.
    let Context { program, settings, .. } = *context;
    let is_story = program.mode.is_none();
    let stock =
        program.rows().flat_map(|row| if let Row::Shop { stock } = row { &stock[..] } else { &[] });
    let id_of = |name| Names::of(settings.game).item(name).ok();
    let stock: Vec<_> = stock.filter_map(id_of).map(ItemId::from).collect();
    let mut scaled = |price, is_met: bool, subject: fmt::Arguments| match is_met {
        true => capped(scale.apply(price), max, subject, context),
        false => scale.apply(price).min(max),
    };
    for (id, item) in world.items.iter_mut() {
        // A gold chest pays its item's price and shows its name, so the two must stay equal.
        let is_fixed = matches!(item.kind, ItemKind::Gold | ItemKind::Key)
            || world.safety.item(id) == Some(ItemRole::KeptAtPrice);
        if !is_fixed {
            let is_sold = is_story || stock.contains(&id);
            item.price = scaled(item.price, is_sold, format_args!("{} price", item.name));
        }
    }
    for (_, fee) in world.fees.iter_mut() {
        fee.price = scaled(fee.price, is_story, format_args!("{}", fee.name));
    }
}

/// The gold that a step earns in the middling area, in no particular unit. Chests do not count,
/// because a player may have spent what they hold.
fn income(world: &World) -> u128 {
    let gold = |id: FormationId| -> u64 {
        let groups = world.formations[id].groups.iter();
        groups.map(|it| it.halves() * u64::from(world.enemies[it.enemy].stats[Stat::Gold])).sum()
    };
    let rates = world.rates.values().filter_map(|it| Some((it.place, *it.values.iter().max()?)));
    let rates = Vec::from_iter(rates.sorted_unstable());
    let incomes = world.areas.values().map(|area| {
        let lowest = rates.get(rates.partition_point(|it| it.0 < area.place));
        let rate = lowest.filter(|it| it.0 == area.place).map(|it| it.1);
        area.mean(|id| gold(id) * 1000) * u64::from(rate.unwrap_or(0))
    });
    let mut incomes: Vec<u64> = incomes.collect();
    incomes.sort_unstable();
    incomes.get(incomes.len() / 2).map_or(0, |&income| income.into())
}

fn keep_purchases_in_reach(world: &mut World, context: &mut Context<'_>) {
    let base = context.base;
    let (was, is) = (income(base), income(world) * LONGEST_SAVING);
    for (id, item) in world.items.iter_mut().filter(|_| is < was) {
        if base.safety.item(id) == Some(ItemRole::KeptAtPrice) {
            let price = u128::from(base.items[id].price) * is / was;
            item.price = (price as u32).max(base.limits.least_price);
            let reason = format_args!(
                "the story needs it and battles pay too little, so it costs {}",
                item.price
            );
            context.note(NoteKind::Capped, format!("{} price", item.name), reason);
        }
    }
}
