//! The plain tables: gear's stats, spells' costs, affinities and the casino's prizes.

use anyhow::{Context, Result, ensure};
use binrw::binrw;

use super::{PLACES, PlayTables};
use crate::binary::decode;
use crate::games::legaia::code::{BATTLE, MENU, in_overlay};
use crate::games::legaia::items::{EQUIPMENT, EquipmentRow, name_at, write_rows};
use crate::games::legaia::layout::{Address, LAYOUT, MEANINGS};
use crate::model::{
    Affinity, AffinityId, CasinoPrize, CasinoPrizeId, GearStats, ItemId, SpellCost, SpellCostId,
    Table, World,
};
use crate::output::Edits;

const PRIZE_BYTES: usize = 8;

#[binrw]
#[derive(Clone, Default, PartialEq, Eq)]
pub struct SpellRow {
    pub kind_and_target: [u8; 3],
    pub mp: u8,
    pub description: u32,
    pub name: Address,
}

#[binrw]
#[derive(Clone, Default)]
pub struct PrizeRow {
    /// 0 ends a counter's list.
    pub item: u16,
    pub won_flag: u16,
    pub coins: u32,
}

impl PlayTables<'_> {
    fn in_overlay(self, space: &str, address: Address, len: usize) -> Result<Vec<u8>> {
        let (entry, offset) = in_overlay(space, address)?;
        self.archive.read(entry, offset, len)
    }

    /// The priced gear that has a row of its own.
    pub(super) fn gear_stats(self, world: &World) -> Table<ItemId, GearStats> {
        let mut users = [0u16; 256];
        for row in world.items.ids().map(|id| self.items.items[usize::from(id.0)]) {
            users[usize::from(row.row)] += u16::from(row.kind == EQUIPMENT);
        }
        let priced = world.items.iter().filter(|(_, item)| item.gear.is_some() && item.price > 0);
        let own = priced.filter(|(id, _)| users[self.gear_row(*id)] == 1).map(|(id, item)| {
            let EquipmentRow { intelligence, attack, upper_defence, lower_defence, speed, .. } =
                self.items.equipment[self.gear_row(id)];
            let name = item.name.clone();
            (id, GearStats { name, intelligence, attack, upper_defence, lower_defence, speed })
        });
        own.collect()
    }

    fn gear_row(self, item: ItemId) -> usize {
        self.items.items[usize::from(item.0)].row.into()
    }

    pub(super) fn spell_costs(self) -> Result<Table<SpellCostId, SpellCost>> {
        let rows: Vec<SpellRow> = self.exe.table(PLACES.spells.table)?;
        let spell = |(id, row): (u16, SpellRow)| {
            let name = name_at(self.exe, row.name).filter(|_| row.mp > 0);
            let name = name.with_context(|| format!("spell {id} has no name or no cost"))?;
            Ok((SpellCostId(id), SpellCost { name, mp: row.mp }))
        };
        (0..).zip(rows).skip(PLACES.spells.first.into()).map(spell).collect()
    }

    pub(super) fn affinities(self) -> Result<Table<AffinityId, Affinity>> {
        let (known, count) = (&PLACES.elements, MEANINGS.elements.len());
        let against = self.in_overlay(BATTLE, known.against, count * count)?;
        let cast_by = self.in_overlay(BATTLE, known.cast_by, count * MEANINGS.heroes.len())?;
        let [least, most] = known.plausible;
        let is_sound = against.iter().chain(&cast_by).all(|it| (least..=most).contains(it));
        ensure!(is_sound, "its percentages are not all from {least} to {most}");
        let rows = MEANINGS.elements.iter().zip(against.chunks(count)).enumerate();
        Ok(rows
            .map(|(index, (element, against))| {
                let cast_by = cast_by.chunks(count).map(|hero| hero[index]).collect();
                let name = element.name.clone();
                (AffinityId(index as u16), Affinity { name, against: against.into(), cast_by })
            })
            .collect())
    }

    pub(super) fn casino_prizes(self, world: &World) -> Result<Table<CasinoPrizeId, CasinoPrize>> {
        let known = &PLACES.casino;
        let bytes = self.in_overlay(MENU, known.table.address, known.table.rows * PRIZE_BYTES)?;
        let mut prizes = Table::default();
        for (counter, list) in (0u8..).zip(bytes.chunks(known.rows_of_counter * PRIZE_BYTES)) {
            let rows = list.chunks(PRIZE_BYTES).flat_map(decode::<PrizeRow>);
            for (line, row) in rows.take_while(|row| row.item != 0).enumerate() {
                let (item, coins) = (ItemId(row.item), row.coins);
                ensure!(world.items.get(item).is_some(), "counter {counter} offers no known item");
                let id = (usize::from(counter) * known.rows_of_counter + line) as u16;
                let name = format!("Counter {}, {coins} coins", counter + 1).into();
                let is_one_off = row.won_flag != 0;
                prizes.insert(id.into(), CasinoPrize { name, counter, coins, item, is_one_off });
            }
        }
        ensure!(!prizes.is_empty(), "no counter offers anything");
        Ok(prizes)
    }

    pub(super) fn write_tables(self, base: &World, new: &World, edits: &mut Edits) -> Result<()> {
        if new.gear_stats != base.gear_stats {
            let mut rows = self.items.equipment.clone();
            for (id, _, stats) in new.gear_stats.changed_from(&base.gear_stats) {
                let row = &mut rows[self.gear_row(id)];
                (row.intelligence, row.attack, row.speed) =
                    (stats.intelligence, stats.attack, stats.speed);
                (row.upper_defence, row.lower_defence) = (stats.upper_defence, stats.lower_defence);
            }
            let (table, old) = (LAYOUT.exe.equipment, &self.items.equipment);
            write_rows(self.exe, table, old, &rows, "gear's stats", edits)?;
        }
        if new.spell_costs != base.spell_costs {
            let old: Vec<SpellRow> = self.exe.table(PLACES.spells.table)?;
            let mut rows = old.clone();
            new.spell_costs.iter().for_each(|(id, spell)| rows[usize::from(id.0)].mp = spell.mp);
            write_rows(self.exe, PLACES.spells.table, &old, &rows, "spells' costs", edits)?;
        }

        let mut put = |space, Address(start), offset: usize, bytes: &[u8], owner| {
            let (entry, at) = in_overlay(space, Address(start + offset as u32))?;
            edits.write(self.archive.address(entry, at), bytes, owner)
        };
        let (known, count) = (&PLACES.elements, MEANINGS.elements.len());
        for (id, _, affinity) in new.affinities.changed_from(&base.affinities) {
            let element = usize::from(id.0);
            put(BATTLE, known.against, element * count, &affinity.against, "affinities")?;
            for (hero, &percent) in affinity.cast_by.iter().enumerate() {
                put(BATTLE, known.cast_by, hero * count + element, &[percent], "affinities")?;
            }
        }
        for (id, _, prize) in new.casino_prizes.changed_from(&base.casino_prizes) {
            let (table, row) = (PLACES.casino.table.address, usize::from(id.0) * PRIZE_BYTES);
            put(MENU, table, row, &prize.item.0.to_le_bytes(), "the casino's prizes")?;
        }
        Ok(())
    }
}
