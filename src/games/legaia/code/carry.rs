//! New Game+: a save that starts the story over with what the player keeps.

use anyhow::{Context, Result};
use itertools::Itertools;

use super::ironman::save_prefix;
use super::memory::Code;
use super::new_game::give_gifts;
use super::run_rules::RunRules;
use crate::games::NewSave;
use crate::games::legaia::code_layout::CODE_LAYOUT;
use crate::games::legaia::saves::{Hero, MAX_STACK, PARTY, SaveSummary, Stack, State, card};
use crate::model::Item;
use crate::model::ItemKind;
use crate::passes::measures::is_kept;
use crate::plan::{Note, NoteKind, Plan, Stamp};
use crate::rules::{Carried, Keep, NewGamePlus};

/// Vahn alone has 128 slots, and the game loses what it adds to a full bag, key items included.
const MAX_STACKS: usize = 100;

fn source(carry: &NewGamePlus) -> Result<State> {
    State::from_block(&carry.save).context("the save is damaged; pick another with --slot")
}

impl Code<'_> {
    pub fn carry(&self, carry: &NewGamePlus) -> Result<Carried> {
        let old = source(carry)?;
        let levels =
            old.party().iter().map(|hero| hero.level).filter(|_| carry.keeps(Keep::Levels));
        Ok(Carried { cycle: old.cycle().saturating_add(1), top_level: levels.max().unwrap_or(1) })
    }

    /// A new memory card, if the plan carries a save.
    pub fn new_save(&self, plan: &Plan, stamp: &Stamp) -> Result<Option<NewSave>> {
        let Some(carry) = &plan.rules.new_game_plus else { return Ok(None) };
        let run = RunRules::of(&plan.program)?.own_save.then_some(stamp);
        let block = self.carried_state(carry, plan)?.to_block()?;
        let bytes = card::with_one_file(&format!("{}00", save_prefix(run)), &block)?;
        Ok(Some(NewSave { extension: "mcr", bytes }))
    }

    pub(super) fn carried_state(&self, carry: &NewGamePlus, plan: &Plan) -> Result<State> {
        let old = source(carry)?;
        let mut new = self.new_game(plan)?;
        for (index, (hero, was)) in (0..).zip(new.heroes.iter_mut().zip(old.party())) {
            self.carry_hero(index, hero, was, carry)?;
        }
        if carry.keeps(Keep::Gold) {
            new.gold = 0;
            new.add_gold(old.gold);
        }
        if carry.keeps(Keep::Items) {
            let (kept, sold) = self.sort_bag(&old);
            kept.iter().for_each(|stack| new.add_item(stack.item, stack.count));
            new.add_gold(self.proceeds(&sold));
        }
        give_gifts(&mut new, plan)?;
        new.set_cycle(self.carry(carry)?.cycle);

        let scene = &CODE_LAYOUT.opening.scene;
        new.scene_number = self.names.number(scene).context("this disc has no opening scene")?;
        new.scene[..scene.len()].copy_from_slice(scene.as_bytes());
        (new.card_header, new.options) = (old.card_header, old.options);
        for (at, digit) in CODE_LAYOUT.saves.title_digits {
            new.card_header[at] = digit;
        }
        summarise(&mut new);
        Ok(new)
    }

    fn carry_hero(&self, index: u8, new: &mut Hero, old: &Hero, carry: &NewGamePlus) -> Result<()> {
        if carry.keeps(Keep::Levels) {
            (new.exp, new.next_level_exp) = (old.exp, old.next_level_exp);
            (new.level, new.beside_level) = (old.level, old.beside_level);
            new.set_stats(old.base);
        }
        if carry.keeps(Keep::Magic) {
            (new.spell_count, new.spells) = (old.spell_count, old.spells);
            (new.spell_levels, new.spell_exp) = (old.spell_levels, old.spell_exp);
        }
        if carry.keeps(Keep::Arts) {
            // The story teaches the books' arts again, and a list that had them would overflow.
            let class = CODE_LAYOUT.effects.first_book + index;
            let books = self.effects()?;
            let is_taught = |art| books.iter().any(|book| (book.class, book.tier) == (class, art));
            for &art in old.arts[..old.art_count.into()].iter().filter(|&&art| !is_taught(art)) {
                new.arts[usize::from(new.art_count)] = art;
                new.art_count += 1;
            }
        }
        if carry.keeps(Keep::Equipment) {
            // A Ra-Seru has no price, so it stays behind with the key items.
            let worn = new.gear.iter_mut().zip(old.gear);
            worn.filter(|&(_, item)| self.worth(item).is_some())
                .for_each(|(slot, item)| *slot = item);
        }
        Ok(())
    }

    /// An item's price, unless it belongs to the story.
    fn worth(&self, item: u8) -> Option<u32> {
        let Item { kind, price, .. } = *self.world.items.get(item.into())?;
        (price > 0 && kind != ItemKind::Key && !is_kept(self.world, item.into())).then_some(price)
    }

    /// The stacks that carry, in their order, and those sold for want of room: cheap gear first.
    fn sort_bag(&self, old: &State) -> (Vec<Stack>, Vec<Stack>) {
        let carries = |stack: &Stack| stack.count > 0 && self.worth(stack.item).is_some();
        let mut kept: Vec<_> = old.bag.into_iter().filter(carries).collect();
        let mut sold = kept.clone();
        sold.sort_by_key(|stack| {
            let item = &self.world.items[stack.item.into()];
            (item.gear.is_none(), item.price)
        });
        sold.truncate(kept.len().saturating_sub(MAX_STACKS));
        kept.retain(|stack| sold.iter().all(|gone| gone.item != stack.item));
        (kept, sold)
    }

    /// A shop pays half.
    fn proceeds(&self, sold: &[Stack]) -> u32 {
        let paid = |stack: &Stack| {
            Some(self.worth(stack.item)? / 2 * u32::from(stack.count.min(MAX_STACK)))
        };
        sold.iter().filter_map(paid).sum()
    }

    pub(super) fn carry_notes(&self, plan: &Plan) -> Vec<Note> {
        let Some(carry) = &plan.rules.new_game_plus else { return Vec::new() };
        let Ok(old) = source(carry) else { return Vec::new() };
        let mut notes = Vec::new();
        let (_, sold) = self.sort_bag(&old);
        if carry.keeps(Keep::Items) && !sold.is_empty() {
            let names = sold.iter().map(|it| &self.world.items[it.item.into()].name).join(", ");
            let reason = format!(
                "{MAX_STACKS} kinds carry, to leave room for key items; sold for {} gold: {names}",
                self.proceeds(&sold)
            );
            notes.push(Note::new(NoteKind::Capped, "New Game+ items", reason));
        }
        if carry.keeps(Keep::Arts) {
            let reason = "Hyper Arts do not carry, because the story teaches them again";
            notes.push(Note::new(NoteKind::Caveat, "New Game+ arts", reason));
        }
        notes
    }
}

fn summarise(state: &mut State) {
    let place = format!("New Game Plus {}", state.cycle());
    let heroes = &state.heroes;
    let mut summary = SaveSummary {
        place: [0; _],
        play_time: 0,
        party_size: PARTY,
        members: state.members,
        levels: heroes.each_ref().map(|hero| hero.level),
        mp: heroes.each_ref().map(|hero| hero.mp.now),
        hp: heroes.each_ref().map(|hero| hero.hp.now),
        max_mp: heroes.each_ref().map(|hero| hero.mp.max),
        max_hp: heroes.each_ref().map(|hero| hero.hp.max),
        names: [[0; _]; _],
    };
    summary.place[..place.len()].copy_from_slice(place.as_bytes());
    for (name, hero) in summary.names.iter_mut().zip(heroes) {
        name[..hero.name.len()].copy_from_slice(&hero.name);
    }
    state.summary = summary;
}
