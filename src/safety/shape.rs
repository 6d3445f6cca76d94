//! A plan changes values. It adds and removes no entry, and names nothing that the game lacks.

use super::Checker;
use crate::model::{Attacks, EncounterStyle, Id, ItemId, Table, World};

impl Checker<'_> {
    pub(super) fn shape(&mut self) {
        let Self { base, world, .. } = *self;
        // Naming every field makes a new table fail to compile until it is checked here.
        let World {
            limits,
            safety,
            places,
            heroes,
            spells,
            gear_spells,
            enemies,
            enemy_scripts,
            formations,
            areas,
            rates,
            items,
            shops,
            fees,
            chests,
            givers,
            entrances,
            vehicles,
            arts,
            gear_stats,
            spell_costs,
            affinities,
            casino_prizes,
            outfits,
            remedies,
            roll_tables,
            party,
        } = world;
        let is_same_game = (limits, safety, places, heroes)
            == (&base.limits, &base.safety, &base.places, &base.heroes);
        if !is_same_game {
            self.breach(
                "shape",
                "limits",
                0,
                format_args!("a game's limits, safety lists, places and heroes never change"),
            );
        }
        let is_item = |id: ItemId| base.items.get(id).is_some();
        self.same_entries(&base.enemies, enemies, |old, new| {
            let same_attacks = match (&old.attacks, &new.attacks) {
                (Attacks::Budget { costs: old, .. }, Attacks::Budget { costs: new, .. }) => {
                    old.len() == new.len()
                }
                (Attacks::Hits(_), Attacks::Hits(_)) => true,
                _ => false,
            };
            same_attacks
                && old.heap_cost == new.heap_cost
                && [new.drop, new.steal].iter().flatten().all(|prize| is_item(prize.item))
                && new.script.is_none_or(|script| enemy_scripts.get(script).is_some())
        });
        self.same_entries(&base.formations, formations, |_, new| {
            new.groups.iter().all(|group| base.enemies.get(group.enemy).is_some())
        });
        self.same_entries(&base.areas, areas, |old, new| {
            let slots_can_move = base.limits.encounters == EncounterStyle::SharedTable;
            slots_can_move
                && old
                    .slots
                    .iter()
                    .map(|slot| slot.weight)
                    .eq(new.slots.iter().map(|slot| slot.weight))
                && new.slots.iter().all(|slot| base.formations.get(slot.formation).is_some())
        });
        self.same_entries(&base.spells, spells, |old, new| old.item == new.item);
        self.same_entries(&base.gear_spells, gear_spells, |_, new| spells.get(new.spell).is_some());
        self.same_entries(&base.enemy_scripts, enemy_scripts, |_, _| true);
        self.same_entries(&base.rates, rates, |old, new| old.values.len() == new.values.len());
        self.same_entries(&base.items, items, |old, new| {
            (old.kind, old.gear) == (new.kind, new.gear)
        });
        let home_cure = self.logic.and_then(|logic| logic.home_cure);
        let home_cure = home_cure.map(|(shop, cure)| (&base.shops[shop], cure));
        self.same_entries(&base.shops, shops, |old, new| {
            let fits = match new.stock.split_at_checked(old.stock.len()) {
                Some((_, [])) => true,
                Some((own, &[added])) => home_cure == Some((old, added)) && !own.contains(&added),
                _ => false,
            };
            fits && new.stock.iter().copied().all(is_item)
        });
        self.same_entries(&base.fees, fees, |_, _| true);
        self.same_entries(&base.chests, chests, |_, new| is_item(new.item));
        self.same_entries(&base.givers, givers, |_, new| new.item.is_none_or(is_item));
        self.same_entries(&base.entrances, entrances, |_, new| {
            base.entrances.get(new.leads_to).is_some()
        });
        self.same_entries(&base.vehicles, vehicles, |_, _| true);
        self.same_entries(&base.arts, arts, |old, new| old.hero == new.hero);
        self.same_entries(&base.gear_stats, gear_stats, |_, _| true);
        self.same_entries(&base.spell_costs, spell_costs, |_, _| true);
        self.same_entries(&base.affinities, affinities, |old, new| {
            (old.against.len(), old.cast_by.len()) == (new.against.len(), new.cast_by.len())
        });
        self.same_entries(&base.casino_prizes, casino_prizes, |old, new| {
            (old.counter, old.coins) == (new.counter, new.coins) && is_item(new.item)
        });
        self.same_entries(&base.outfits, outfits, |_, new| new.item.is_none_or(is_item));
        self.same_entries(&base.remedies, remedies, |_, _| true);
        // Only the order may change: the game's odds, and its loops that wait for a roll, need them all.
        self.same_entries(&base.roll_tables, roll_tables, |old, new| {
            let tally = |rolls: &[u8]| {
                let mut tally = [0; 256];
                rolls.iter().for_each(|&roll| tally[usize::from(roll)] += 1);
                tally
            };
            tally(&old.rolls) == tally(&new.rolls)
        });
        let is_party = party.len() == usize::from(base.limits.party_size)
            && party.iter().all(|&hero| base.heroes.get(hero).is_some());
        let size = base.limits.party_size;
        if !(party.is_empty() || is_party) {
            self.breach(
                "shape",
                "party",
                0,
                format_args!("a party is {size} of the game's own heroes"),
            );
        }
    }

    fn same_entries<K: Id, T: PartialEq>(
        &mut self,
        before: &Table<K, T>,
        after: &Table<K, T>,
        is_sound: impl Fn(&T, &T) -> bool,
    ) {
        for (id, old) in before.iter() {
            let holds = after.get(id).is_some_and(|new| is_sound(old, new) || old == new);
            let message = format_args!(
                "it is missing, has another length or kind, or names something that the game lacks"
            );
            self.require(holds, "shape", id, message);
        }
        for (id, _) in after.iter() {
            let message = format_args!("the game has no such entry");
            self.require(before.get(id).is_some(), "shape", id, message);
        }
    }
}
