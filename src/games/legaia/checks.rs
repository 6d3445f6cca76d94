//! Self-checks against `tables/legaia/retail.toml`, and what a failed one turns off.

use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::archive::Archive;
use super::exe::Exe;
use super::features::FEATURES;
use super::items::{EquipmentRow, Tables};
use super::layout::{Entry, LAYOUT, MEANINGS};
use super::man::Partition;
use super::monsters::{Monster, SLOT_BYTES, record_differs};
use super::places::LinkedScene;
use super::scene::Scene;
use crate::games::{SelfCheck, Verdict};
use crate::model::Shop;
use crate::model::{Attacks, World};
use crate::rules::{Features, Knob, Part};
use crate::text::built_in;

static RETAIL: LazyLock<Retail> = LazyLock::new(|| built_in!("tables/legaia/retail.toml").load());

#[derive(Deserialize)]
struct Retail {
    executable_sha256: String,
    archive_sectors: [u32; 2],
    guards: Vec<TableGuard>,
    figures: Vec<RetailCheck>,
}

#[derive(Debug, Deserialize)]
pub struct RetailCheck {
    pub name: String,
    probe: Probe,
    /// The monsters, items or entries to look at.
    #[serde(default)]
    at: Vec<u16>,
    expect: Vec<u32>,
}

/// A check that keeps a table from being edited when it fails on the retail build.
#[derive(Debug, Deserialize)]
pub struct TableGuard {
    pub check: RetailCheck,
    pub table: Subject,
    /// The files of legend-of-legaia-re that state the expected values.
    sources: Vec<String>,
}

/// A table that is edited only if its checks pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    Monsters,
    Attacks,
    Steals,
    Items,
    Equipment,
    Healing,
    Shops,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Probe {
    MonsterArchive,
    MonsterCounts,
    UnknownElements,
    HpMp,
    MonsterHead,
    AttackCosts,
    Rewards,
    Steals,
    Prices,
    MoreItemsThan,
    Gear,
    Restored,
    SomeShop,
    Carriers,
    OddEncounters,
    Stream,
    Encounters,
    Partitions,
    Gives,
    Takes,
    CrowdedRows,
}

pub fn is_retail(exe: &Exe, archive: &Archive) -> bool {
    let [first, last] = RETAIL.archive_sectors;
    (archive.starts().first(), archive.starts().last()) == (Some(&first), Some(&last))
        && data_encoding::HEXLOWER.encode(&Sha256::digest(exe.file_bytes()))
            == RETAIL.executable_sha256
}

/// What was read from a disc.
#[derive(Clone, Copy)]
pub struct Readings<'a> {
    pub archive: &'a Archive,
    pub tables: &'a Tables,
    pub monsters: &'a [Monster],
    pub scenes: &'a [LinkedScene],
    pub world: &'a World,
}

impl Readings<'_> {
    /// The guards that do not hold.
    pub fn failures(self) -> Vec<&'static TableGuard> {
        RETAIL.guards.iter().filter(|it| it.check.found(self) != it.check.expect).collect()
    }

    pub fn report(self, is_retail: bool) -> impl Iterator<Item = SelfCheck> {
        let guards = RETAIL.guards.iter().map(|guard| (&guard.check, Some(&guard.sources)));
        guards.chain(RETAIL.figures.iter().map(|check| (check, None))).map(
            move |(check, sources)| {
                let found = check.found(self);
                let mismatch = format!("found {found:?}, retail has {:?}", check.expect);
                let (outcome, detail) = match sources.filter(|_| is_retail) {
                    _ if found == check.expect => (Verdict::Passed, format!("{found:?}")),
                    Some(sources) => {
                        (Verdict::Failed, format!("{mismatch} ({})", sources.join(", ")))
                    }
                    None => (Verdict::Differs, mismatch),
                };
                SelfCheck { name: check.name.clone(), outcome, detail }
            },
        )
    }
}

impl Subject {
    pub fn parts(self) -> &'static [Part] {
        match self {
            Self::Monsters => &[Part::Encounters, Part::Stats, Part::Drops],
            Self::Steals => &[Part::Steals],
            Self::Items => &[Part::Drops, Part::Steals, Part::Shops, Part::Chests, Part::Gear],
            Self::Equipment => &[Part::Gear],
            Self::Shops => &[Part::Shops],
            Self::Attacks | Self::Healing => &[],
        }
    }

    pub fn knobs(self) -> &'static [Knob] {
        match self {
            Self::Monsters => &[Knob::EnemyStats, Knob::AttackCount, Knob::Exp, Knob::Gold],
            Self::Attacks => &[Knob::AttackCount],
            Self::Items => &[Knob::ShopPrices],
            Self::Healing => &[Knob::Healing],
            Self::Steals | Self::Equipment | Self::Shops => &[],
        }
    }

    /// `features` less what depends on this table.
    pub fn turn_off(self, features: Features) -> Features {
        // Leaked at most once for each check of an opened disc.
        fn without<T: Copy + PartialEq>(all: &[T], off: &[T]) -> &'static [T] {
            all.iter().copied().filter(|thing| !off.contains(thing)).collect::<Vec<_>>().leak()
        }
        Features {
            parts: without(features.parts, self.parts()),
            knobs: without(features.knobs, self.knobs()),
            dials: if self == Self::Monsters { &[] } else { features.dials },
            intact: Some(&FEATURES),
            ..features
        }
    }

    /// Whether going from `base` to `new` relies on this table. The enemizer and edited spoilers
    /// reach the tables without asking [`Features`].
    pub fn is_edited(self, base: &World, new: &World) -> bool {
        let mut enemies = new.enemies.changed_from(&base.enemies);
        match self {
            Self::Monsters => {
                new.formations != base.formations
                    || enemies.any(|(_, old, new)| record_differs(old, new))
            }
            Self::Attacks => enemies.any(|(_, old, new)| old.attacks != new.attacks),
            Self::Steals => enemies.any(|(_, old, new)| old.steal != new.steal),
            Self::Items => {
                new.items != base.items || new.chests != base.chests || new.shops != base.shops
            }
            Self::Equipment => new.outfits != base.outfits || new.gear_stats != base.gear_stats,
            Self::Healing => new.remedies != base.remedies,
            Self::Shops => new.shops != base.shops,
        }
    }
}

fn count(things: impl Iterator) -> u32 {
    things.count() as u32
}

impl RetailCheck {
    fn found(&self, game: Readings) -> Vec<u32> {
        let (world, tables) = (game.world, game.tables);
        let at = || self.at.iter().copied();
        let all_scenes = || game.scenes.iter().map(|linked| &linked.scene);
        let records = || game.monsters.iter().map(|monster| &monster.record);
        let of_monsters = |read: &dyn Fn(&Monster) -> Vec<u32>| {
            let with_id = |id| game.monsters.iter().find(|monster| u16::from(monster.id) == id);
            at().filter_map(with_id).flat_map(read).collect()
        };
        let of_scenes = |read: &dyn Fn(&Scene) -> Vec<usize>| {
            let scenes = at()
                .filter_map(|entry| all_scenes().find(|scene| scene.room.entry == Entry(entry)));
            scenes.flat_map(read).map(|number| number as u32).collect()
        };
        match self.probe {
            Probe::MonsterArchive => {
                let entry = LAYOUT.entries.monsters;
                vec![
                    game.archive.starts()[usize::from(entry.0)],
                    (game.archive.size(entry) / SLOT_BYTES) as u32,
                ]
            }
            Probe::MonsterCounts => {
                vec![count(records()), count(records().filter(|record| record.seru != 0))]
            }
            Probe::UnknownElements => {
                let known = MEANINGS.elements.len();
                vec![count(records().filter(|record| usize::from(record.element) >= known))]
            }
            Probe::HpMp => {
                of_monsters(&|Monster { record, .. }| vec![record.hp.into(), record.mp.into()])
            }
            Probe::Rewards => of_monsters(&|Monster { record, .. }| {
                [record.hp, record.gold, record.exp].map(u32::from).into()
            }),
            Probe::MonsterHead => of_monsters(&|Monster { record, .. }| {
                let bytes =
                    [record.drop_item, record.drop_percent, record.action_count].map(u32::from);
                [
                    &[record.agility.into(), record.element.into(), record.gold.into()][..],
                    &bytes,
                    &[record.model_at],
                ]
                .concat()
            }),
            Probe::AttackCosts => {
                of_monsters(&|monster| match &world.enemies[monster.id.into()].attacks {
                    Attacks::Budget { costs, .. } => {
                        costs.iter().sorted().dedup().map(|&it| it.into()).collect()
                    }
                    Attacks::Hits(_) => Vec::new(),
                })
            }
            Probe::Steals => at()
                .map(|id| tables.steals[usize::from(id)])
                .flat_map(|row| [row.percent, row.item])
                .map(u32::from)
                .collect(),
            Probe::Prices => at().map(|id| tables.items[usize::from(id)].price.into()).collect(),
            Probe::MoreItemsThan => {
                at().map(|least| (world.items.len() > least.into()).into()).collect()
            }
            Probe::Gear => at()
                .filter_map(|id| world.items.get(id.into())?.gear)
                .flat_map(|gear| {
                    let slot =
                        count(EquipmentRow::SLOTS.iter().take_while(|&&slot| slot != gear.slot));
                    [slot, gear.power, gear.wearers.into()]
                })
                .collect(),
            Probe::Restored => {
                tables.restored.iter().flatten().map(|&amount| amount.into()).collect()
            }
            Probe::SomeShop => {
                let ids = |shop: &Shop| shop.stock.iter().map(|id| id.0.into()).sorted().collect();
                world.shops.values().map(ids).find(|ids| *ids == self.expect).unwrap_or_default()
            }
            Probe::Carriers => [true, false]
                .map(|packed| {
                    count(all_scenes().filter(|scene| scene.packed_len().is_some() == packed))
                })
                .into(),
            Probe::OddEncounters => {
                vec![count(all_scenes().filter(|scene| match &scene.encounters {
                    Some(encounters) => !encounters.conditions_add_up(),
                    None => !scene.man.sections[0].is_empty(),
                }))]
            }
            Probe::Stream => of_scenes(&|scene| {
                vec![scene.room.offset, scene.packed_len().unwrap_or(0), scene.bytes().len()]
            }),
            Probe::Encounters => of_scenes(&|scene| {
                scene
                    .encounters
                    .iter()
                    .flat_map(|all| [all.rows.len(), all.conditions.len(), all.regions.len()])
                    .collect()
            }),
            Probe::Partitions => of_scenes(&|scene| {
                Partition::ALL.map(|partition| scene.man.partition(partition).count()).into()
            }),
            Probe::Gives => of_scenes(&|scene| {
                vec![scene.survey.gifts.iter().map(|gift| gift.gives.len()).sum()]
            }),
            Probe::Takes => {
                let takes = || all_scenes().map(|scene| scene.survey.takes as u32);
                vec![takes().sum(), count(takes().filter(|&takes| takes > 0))]
            }
            Probe::CrowdedRows => {
                let most = usize::from(world.limits.max_species);
                vec![count(world.formations.values().filter(|row| row.species().len() > most))]
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_guard_names_its_source() {
        assert!(RETAIL.guards.iter().all(|guard| !guard.sources.is_empty()));
    }
}
