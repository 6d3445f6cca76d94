//! Self-checks against `tables/legaia/retail.toml`, and what a failed one turns off.

use std::sync::LazyLock;

use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::archive::{Archive, Entry};
use super::exe::Exe;
use super::game::Legaia;
use super::items::EquipmentRow;
use super::layout::{LAYOUT, MEANINGS};
use super::man::Partition;
use super::monsters::{Monster, SLOT_BYTES};
use super::scene::Scene;
use crate::games::{Outcome, SelfCheck};
use crate::model::{Attacks, World};
use crate::rules::{Features, Knob, Part};

static RETAIL: LazyLock<Retail> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../tables/legaia/retail.toml"))
        .expect("the built-in self-checks are valid")
});

#[derive(Deserialize)]
struct Retail {
    executable_sha256: String,
    archive_sectors: [u32; 2],
    guards: Vec<Guard>,
    figures: Vec<Check>,
}

#[derive(Debug, Deserialize)]
pub struct Check {
    pub name: String,
    probe: Probe,
    /// The monsters, items or entries to look at.
    #[serde(default)]
    at: Vec<u16>,
    expect: Vec<u32>,
}

/// A check that keeps a table from being edited when it fails on the retail build.
#[derive(Debug, Deserialize)]
pub struct Guard {
    pub check: Check,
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

/// The guards that do not hold.
pub fn failures(game: &Legaia) -> Vec<&'static Guard> {
    RETAIL.guards.iter().filter(|Guard { check, .. }| check.found(game) != check.expect).collect()
}

pub fn report(game: &Legaia) -> impl Iterator<Item = SelfCheck> {
    let guards = RETAIL.guards.iter().map(|guard| (&guard.check, Some(&guard.sources)));
    guards.chain(RETAIL.figures.iter().map(|check| (check, None))).map(|(check, sources)| {
        let found = check.found(game);
        let mismatch = format!("found {found:?}, retail has {:?}", check.expect);
        let (outcome, detail) = match sources.filter(|_| game.is_retail) {
            _ if found == check.expect => (Outcome::Passed, format!("{found:?}")),
            Some(sources) => (Outcome::Failed, format!("{mismatch} ({})", sources.join(", "))),
            None => (Outcome::Differs, mismatch),
        };
        SelfCheck { name: check.name.clone(), outcome, detail }
    })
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
            intact: Some(&super::FEATURES),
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
                    || enemies.any(|(_, old, new)| super::game::record_differs(old, new))
            }
            Self::Attacks => enemies.any(|(_, old, new)| old.attacks != new.attacks),
            Self::Steals => enemies.any(|(_, old, new)| old.steal != new.steal),
            Self::Items => {
                new.items != base.items || new.chests != base.chests || new.shops != base.shops
            }
            Self::Equipment => new.outfits != base.outfits,
            Self::Healing => new.remedies != base.remedies,
            Self::Shops => new.shops != base.shops,
        }
    }
}

fn count(things: impl Iterator) -> u32 {
    things.count() as u32
}

impl Check {
    fn found(&self, game: &Legaia) -> Vec<u32> {
        let (world, tables) = (&game.world, &game.tables);
        let at = || self.at.iter().copied();
        let all_scenes = || game.scenes.iter().map(|linked| &linked.scene);
        let records = || game.monsters.iter().map(|monster| &monster.record);
        let of_monsters = |read: &dyn Fn(&Monster) -> Vec<u32>| {
            at().filter_map(|id| game.monster(id.into())).flat_map(read).collect()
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
                    Attacks::Budget { costs, .. } => std::collections::BTreeSet::from_iter(costs)
                        .into_iter()
                        .map(|&cost| cost.into())
                        .collect(),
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
                let mut stocks = world.shops.values().map(|shop| {
                    let mut ids: Vec<u32> = shop.stock.iter().map(|id| id.0.into()).collect();
                    ids.sort_unstable();
                    ids
                });
                stocks.find(|ids| *ids == self.expect).unwrap_or_default()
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
                vec![count(
                    world
                        .formations
                        .values()
                        .filter(|row| row.species().len() > world.limits.max_species.into()),
                )]
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::legaia::{BACK_END, recognise};
    use crate::games::{Game, SampleSpec};
    use crate::image::Image;
    use crate::model::Stat;

    /// The small sample holds the retail value of every guarding check but one: its archive is
    /// smaller, so the monsters start at another sector.
    fn sample() -> Legaia {
        let mut bytes = Vec::new();
        (BACK_END.write_sample)(SampleSpec::default(), &mut bytes).unwrap();
        Legaia::open(recognise::disc(&Image::from_bytes(bytes).unwrap()).unwrap()).unwrap()
    }

    #[test]
    fn every_guard_names_its_source() {
        assert!(RETAIL.guards.iter().all(|guard| !guard.sources.is_empty()));
    }

    #[test]
    fn rim_elms_shop_is_found_in_any_scene_and_missed_only_when_no_scene_has_it() {
        let mut game = sample();
        let first_town = game.world.places.iter().find(|(_, place)| &*place.key == "town01");
        let first_town = Some(first_town.unwrap().0);
        assert!(game.world.shops.values().all(|shop| shop.place != first_town), "as in retail");
        game.trust_as_retail();
        assert!(game.features().parts.contains(&Part::Shops));

        game.world.shops[0u8.into()].stock.pop();
        game.trust_as_retail();
        assert!(!game.features().parts.contains(&Part::Shops));
    }

    #[test]
    fn a_mismatch_on_the_retail_build_turns_off_only_what_depends_on_it() {
        let mut game = sample();
        assert!(!game.is_retail && game.failed.is_empty());
        assert_eq!(game.features().parts, Part::ALL);

        game.tables.steals[91].percent += 1;
        game.trust_as_retail();
        let names: Vec<_> = game.failed.iter().map(|guard| guard.check.name.as_str()).collect();
        assert_eq!(
            names,
            ["monster archive: first sector, slots", "chance and item of six steals"]
        );
        assert_eq!(game.features().parts, [Part::Shops, Part::Chests, Part::Gear]);
        assert!(
            game.features().knobs.contains(&Knob::Healing)
                && !game.features().knobs.contains(&Knob::Exp)
        );
        assert_eq!(report(&game).filter(|check| check.outcome == Outcome::Failed).count(), 2);

        let mut world = game.world.clone();
        world.items[0x77u8.into()].price += 1;
        assert!(game.refuse_unchecked(&world).is_ok());
        world.enemies[1u8.into()].stats[Stat::Hp] += 1;
        assert!(game.refuse_unchecked(&world).unwrap_err().to_string().contains("monster archive"));
    }
}
