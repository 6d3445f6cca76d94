//! Places key items, doors and shards so that a party can collect everything and finish.
//!
//! A random layout is repaired by swaps, each kept unless it leaves less within reach. A layout
//! that is complete therefore stays complete, and the image's own is the last one tried, so no
//! seed can fail.

mod layout;
mod reach;

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::{Context, Pass};
use crate::model::{Hiding, ItemId, ItemKind, Logic, Site, Task, VehicleId, World};
use crate::random::Stream;
use crate::rules::{Settings, Shuffle};
use layout::{Board, Layout};
use reach::Reach;

/// Random layouts that are tried before the image's own.
const DEALS: u32 = 40;
/// Swaps that make a random layout.
const DEALING_SWAPS: u32 = 200;
/// Swaps in a row that may fail to bring more within reach before a layout is given up.
const PATIENCE: u32 = 120;
/// Repair draws things towards the start. These further swaps spread them out again.
const MIXING_SWAPS: u32 = 100;
/// Shards placed for each one that is needed.
const SHARD_SURPLUS: u8 = 2;
/// With twice the need alone, even the smallest hunt would open half of the chests.
const FEWEST_SHARDS: usize = 32;

struct Placement {
    board: Board,
    moves_items: bool,
    moves_doors: bool,
}

pub(crate) fn pass(base: &World, logic: Arc<Logic>, settings: &Settings) -> Result<Box<dyn Pass>> {
    let board = Board::new(base, logic, settings);
    let reach = Reach::of(&board, &board.original());
    ensure!(
        reach.is_complete(),
        "rgpatch finds no way through this image as it is, so it cannot change its route; use the retail game, or leave the route as it is (out of reach: {})",
        reach.missed(&board).join(", ")
    );
    let [moves_items, moves_doors] =
        [Shuffle::KeyItems, Shuffle::Entrances].map(|it| settings.shuffles(it));
    Ok(Box::new(Placement { board, moves_items, moves_doors }))
}

impl Pass for Placement {
    fn run(&self, world: &mut World, context: &mut Context<'_>) -> Result<()> {
        let key = context.key.named("route");
        let mut layout = self.board.original();
        if self.moves_items || self.moves_doors {
            let reach;
            (layout, reach) = self.draw(&mut key.stream());
            self.place_doors_and_vehicles(world, &layout, &reach);
            if let Some((shop, cure)) = self.board.logic.home_cure
                && !world.shops[shop].stock.contains(&cure)
            {
                world.shops[shop].stock.push(cure);
            }
        }
        self.place_items(world, &layout, &mut key.named("displaced").stream());
        self.place_shards(world, &layout, &mut key.named("shards").stream())
    }
}

impl Placement {
    fn draw(&self, stream: &mut Stream) -> (Layout, Reach) {
        let board = &self.board;
        let everywhere = Reach::of(board, &board.original());
        let repaired = (0..DEALS).find_map(|_| {
            let mut layout = board.original();
            for _ in 0..DEALING_SWAPS {
                self.swap(&mut layout, &everywhere, stream);
            }
            let mut best = (layout.clone(), Reach::of(board, &layout));
            let mut failures = 0;
            while !best.1.is_complete() && failures < PATIENCE {
                failures = if self.improve(&mut best, stream) { 0 } else { failures + 1 };
            }
            best.1.is_complete().then_some(best)
        });
        let mut best = repaired.unwrap_or_else(|| (board.original(), everywhere));
        for _ in 0..MIXING_SWAPS {
            self.improve(&mut best, stream);
        }
        best
    }

    /// Tries one swap, and says whether it brought more within reach.
    fn improve(&self, best: &mut (Layout, Reach), stream: &mut Stream) -> bool {
        let mut layout = best.0.clone();
        if !self.swap(&mut layout, &best.1, stream) {
            return false;
        }
        let reach = Reach::of(&self.board, &layout);
        let (was, is) = (best.1.left(), reach.left());
        if is <= was {
            *best = (layout, reach);
        }
        is < was
    }

    /// Brings some item or dungeon to a site or a door within `reach`, if the rules let it be there.
    fn swap(&self, layout: &mut Layout, reach: &Reach, stream: &mut Stream) -> bool {
        let board = &self.board;
        let mut index = |len: usize| stream.below(len as u32) as usize;
        if self.moves_items && (!self.moves_doors || index(2) == 0) {
            let thing = index(board.things.len());
            let site = draw_where(&board.sites, &mut index, |&site| reach.can_do(board, site));
            site.is_some_and(|&site| layout.move_thing(board, thing, site))
        } else {
            let other = board.movable_doors.get(index(board.movable_doors.len()));
            let is_open = |&door: &usize| reach.has(board.logic.doors[door].threshold);
            let door = draw_where(&board.movable_doors, &mut index, is_open);
            door.zip(other).is_some_and(|(&door, &other)| layout.swap_doors(board, door, other))
        }
    }

    fn place_doors_and_vehicles(&self, world: &mut World, layout: &Layout, reach: &Reach) {
        let doors = &self.board.logic.doors;
        for (door, &behind) in doors.iter().zip(&layout.behind) {
            world.entrances[door.id].leads_to = doors[behind].id;
        }
        for (id, dock) in (0..).map(VehicleId).zip(&reach.docks) {
            if let Some((vehicle, dock)) = world.vehicles.get_mut(id).zip(*dock) {
                vehicle.start = dock.square;
            }
        }
    }

    /// What a thing displaces goes to a site that a thing has left, so no loot is lost.
    fn place_items(&self, world: &mut World, layout: &Layout, stream: &mut Stream) {
        let Board { logic, things, homes, .. } = &self.board;
        let site = |task: usize| logic.tasks[task].site;
        let taken = layout.sites.iter().filter(|task| !homes.contains(task));
        let mut displaced: Vec<_> = taken.map(|&task| world.gift(site(task))).collect();
        stream.shuffle(&mut displaced);
        // A thing that the party starts with leaves one site more than there is loot for.
        let is_gold = |&item: &ItemId| world.items[item].kind == ItemKind::Gold;
        let gold: Vec<_> = world.chests.values().map(|chest| chest.item).filter(is_gold).collect();
        for &task in homes.iter().filter(|task| !layout.sites.contains(task)) {
            let purse = stream.pick(&gold).copied().filter(|_| self.moves_items);
            world.set_gift(site(task), displaced.pop().unwrap_or(purse));
        }
        for (thing, &task) in things.iter().zip(&layout.sites) {
            world.set_gift(site(task), Some(thing.item));
        }
    }

    /// In a complete layout every chest that may hide something is within reach.
    fn place_shards(&self, world: &mut World, layout: &Layout, stream: &mut Stream) -> Result<()> {
        let logic = &self.board.logic;
        let Some((shard, needed)) = self.board.shards else { return Ok(()) };
        let is_free = |&(index, task): &(usize, &Task)| {
            matches!(task.site, Site::Chest(_))
                && task.hiding != Hiding::Never
                && !layout.sites.contains(&index)
        };
        let mut chests: Vec<_> = logic.tasks.iter().enumerate().filter(is_free).collect();
        ensure!(
            chests.len() >= needed.into(),
            "this image has too few chests for {needed} shards; ask for fewer"
        );
        stream.shuffle(&mut chests);
        let hidden = (usize::from(needed) * usize::from(SHARD_SURPLUS)).max(FEWEST_SHARDS);
        for (_, task) in chests.into_iter().take(hidden) {
            world.set_gift(task.site, Some(shard));
        }
        Ok(())
    }
}

/// One of the `choices` that are wanted, evenly.
fn draw_where<'a, T>(
    choices: &'a [T],
    index: &mut impl FnMut(usize) -> usize,
    is_wanted: impl Fn(&T) -> bool,
) -> Option<&'a T> {
    // Most are wanted once a layout is nearly complete, and then the first draw will do.
    choices.get(index(choices.len())).filter(|it| is_wanted(it)).or_else(|| {
        let wanted: Vec<_> = choices.iter().filter(|it| is_wanted(it)).collect();
        wanted.get(index(wanted.len())).copied()
    })
}
