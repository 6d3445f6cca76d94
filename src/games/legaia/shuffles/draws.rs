//! What each shuffle draws. All of them trade values between rows, so none is lost or doubled.

use anyhow::{Result, ensure};

use crate::model::{GearStats, Id, Table, World};
use crate::passes::measures;
use crate::passes::trade::Trades;
use crate::passes::{Context, Pass};
use crate::plan::NoteKind;
use crate::random::Key;
use crate::rules::{Settings, Shuffle};

/// A value goes only to a row whose price or cost is within this many times that of its own row.
const NEAR: u32 = 2;
/// The casino's prices lie further apart.
const NEAR_IN_COINS: u32 = 4;

pub fn passes(base: &World, settings: &Settings) -> Result<Vec<Box<dyn Pass>>> {
    let mut passes = Vec::new();
    for &shuffle in &settings.shuffle {
        let (rows, pass) = match shuffle {
            Shuffle::Arts => (base.arts.len(), arts(base)),
            Shuffle::GearStats => (base.gear_stats.len(), gear_stats(base)),
            Shuffle::SpellCosts => (base.spell_costs.len(), spell_costs(base)),
            Shuffle::Elements => (base.affinities.len(), Box::new(elements) as Box<dyn Pass>),
            Shuffle::Casino => (base.casino_prizes.len(), casino(base)),
            _ => continue,
        };
        ensure!(
            rows > 0,
            "this disc's table for `{shuffle}` is not as expected; leave it out of --shuffle, \
             and see `rgpatch inspect`"
        );
        passes.push(pass);
    }
    Ok(passes)
}

/// Rows that trade with each other.
struct Traders<K> {
    ids: Vec<K>,
    trades: Trades,
}

impl<K: Id> Traders<K> {
    fn new<T>(rows: &Table<K, T>, can_trade: impl Fn((K, &T), (K, &T)) -> bool) -> Self {
        let rows: Vec<_> = rows.iter().filter(|&row| can_trade(row, row)).collect();
        let trades = Trades::new(&rows, |row| row.0.into(), |&own, &other| can_trade(own, other));
        Self { ids: rows.iter().map(|row| row.0).collect(), trades }
    }

    /// Each row, with the row whose value it gets. That is one that it could trade with directly.
    fn deal(&self, key: Key) -> impl Iterator<Item = (K, K)> {
        let mut held: Vec<_> = (0..self.ids.len()).collect();
        self.trades.shuffle(&mut held, key, |held, at| self.trades.are_partners(at, held[at]));
        self.ids.iter().copied().zip(held.into_iter().map(|source| self.ids[source]))
    }
}

fn is_near(a: impl Into<u32>, b: impl Into<u32>, times: u32) -> bool {
    let (a, b) = (a.into(), b.into());
    a.max(b) <= a.min(b).saturating_mul(times)
}

fn arts(base: &World) -> Box<dyn Pass> {
    let traders = Traders::new(&base.arts, |(_, a), (_, b)| {
        a.fixed.is_none()
            && b.fixed.is_none()
            && (a.hero, a.inputs.len()) == (b.hero, b.inputs.len())
    });
    Box::new(move |world: &mut World, context: &mut Context<'_>| {
        for (id, source) in traders.deal(context.key.named("arts")) {
            world.arts[id].inputs = context.base.arts[source].inputs.clone();
        }
        let reason = "a Super Art is a chain of the old inputs, so most can no longer be made; \
                      people in the game still tell the old inputs";
        context.note(NoteKind::Caveat, "arts", reason);
        Ok(())
    })
}

fn gear_stats(base: &World) -> Box<dyn Pass> {
    let traders = Traders::new(&base.gear_stats, |(a, _), (b, _)| {
        let (a, b) = (&base.items[a], &base.items[b]);
        a.gear.map(|it| it.slot) == b.gear.map(|it| it.slot) && is_near(a.price, b.price, NEAR)
    });
    Box::new(move |world: &mut World, context: &mut Context<'_>| {
        let old = &context.base.gear_stats;
        for (id, source) in traders.deal(context.key.named("gear-stats")) {
            world.gear_stats[id] = GearStats { name: old[id].name.clone(), ..old[source].clone() };
        }
        Ok(())
    })
}

fn spell_costs(base: &World) -> Box<dyn Pass> {
    let traders = Traders::new(&base.spell_costs, |(_, a), (_, b)| is_near(a.mp, b.mp, NEAR));
    Box::new(move |world: &mut World, context: &mut Context<'_>| {
        for (id, source) in traders.deal(context.key.named("spell-costs")) {
            world.spell_costs[id].mp = context.base.spell_costs[source].mp;
        }
        Ok(())
    })
}

/// The elements trade their places in the chart, so each still has as many opposites. Each hero's
/// gifts for their magic are dealt apart from that. The last element, none, stays as it is.
fn elements(world: &mut World, context: &mut Context<'_>) -> Result<()> {
    let old: Vec<_> = context.base.affinities.values().collect();
    let order = |key: Key| {
        let mut order: Vec<_> = (0..old.len()).collect();
        key.stream().shuffle(&mut order[..old.len() - 1]);
        order
    };
    let key = context.key.named("elements");
    let chart = order(key);
    let gifts: Vec<_> = context.base.heroes.ids().map(|hero| order(key.at(hero.0))).collect();
    for (element, (_, affinity)) in world.affinities.iter_mut().enumerate() {
        affinity.against =
            chart.iter().map(|&target| old[chart[element]].against[target]).collect();
        let gift = |(hero, order): (usize, &Vec<usize>)| old[order[element]].cast_by[hero];
        affinity.cast_by = gifts.iter().enumerate().map(gift).collect();
    }
    Ok(())
}

/// No source says which counters the game opens, so a prize stays at its own.
fn casino(base: &World) -> Box<dyn Pass> {
    let traders = Traders::new(&base.casino_prizes, |(_, a), (_, b)| {
        let is_open = [a, b].iter().all(|prize| {
            let is_kept = measures::is_kept(base, prize.item);
            !prize.is_one_off && !is_kept && base.items[prize.item].price > 0
        });
        is_open && a.counter == b.counter && is_near(a.coins, b.coins, NEAR_IN_COINS)
    });
    Box::new(move |world: &mut World, context: &mut Context<'_>| {
        for (id, source) in traders.deal(context.key.named("casino")) {
            world.casino_prizes[id].item = context.base.casino_prizes[source].item;
        }
        Ok(())
    })
}
