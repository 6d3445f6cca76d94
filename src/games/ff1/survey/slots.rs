//! What the image says of each enemy slot and each record, whatever the seed.

use anyhow::{Context, Result};

use super::table::{Bestiary, Class, Danger, EnemizerData};
use crate::games::ff1::limits::{PICTURES, RECORDS, b_side};
use crate::model::{
    Enemy, EnemyId, FormationId, FormationRole, Look, Spell, SpellId, Stat, Table, Terrain,
    Trigger, World,
};
use crate::passes::measures::{doubled_exp, is_protected, roams};
use crate::rules::Settings;

/// A battle usually holds about this many enemies.
const USUAL_PACK: u64 = 3;

pub struct Survey {
    pub bestiary: Bestiary,
    pub danger: Danger,
    pub slots: Table<EnemyId, EnemySlot>,
    /// The image's own, which `danger` lists by id.
    pub spells: Table<SpellId, Spell>,
    /// By A side: what may be done with it. A record that must stay whole is not here.
    pub open_records: Vec<(FormationId, Side)>,
}

#[derive(Clone, Copy)]
pub struct EnemySlot {
    pub level: u32,
    /// The image has it on a sea or a river.
    pub met_on_water: bool,
    /// It may stand in a generated battle.
    pub roams: bool,
    pub freedom: Freedom,
}

/// How much of an enemy the enemizer may redraw.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Freedom {
    Nothing,
    /// A small boss.
    Look,
    /// It stands in the starting fight, which must stay as easy as it is.
    LookAndName,
    Everything,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    /// One species in fixed numbers. Only the B side is generated.
    Special,
    Trap,
    Free,
}

impl Survey {
    /// `zones` replaces the table's levels at which battles are rated.
    pub fn new(base: &World, settings: &Settings, zones: Option<Vec<u32>>) -> Result<Self> {
        let EnemizerData { bestiary, mut danger } =
            EnemizerData::load().context("the built-in enemizer table is faulty")?;
        danger.fixes = settings.fixes;
        danger.zones = zones.unwrap_or(danger.zones);
        let slots = base.enemies.iter().map(|(id, enemy)| {
            let freedom = match base.safety.enemy(id) {
                _ if !has_class(enemy) => Freedom::Nothing,
                None => Freedom::Everything,
                Some(_) if bestiary.small_bosses.contains(&id) => Freedom::Look,
                Some(_) => Freedom::Nothing,
            };
            let level = danger.level_for(u64::from(enemy.stats[Stat::Exp]) * USUAL_PACK);
            let roams = roams(base, id) && has_class(enemy);
            (id, EnemySlot { level, met_on_water: false, roams, freedom })
        });
        let slots = slots.collect();
        let mut survey =
            Self { bestiary, danger, slots, spells: base.spells.clone(), open_records: Vec::new() };
        survey.walk_areas(base);
        for a_side in (0..RECORDS).map(FormationId) {
            survey.sort_record(base, a_side);
        }
        Ok(survey)
    }

    /// A slot's level lies halfway between that of the areas where it is met and that which its
    /// own EXP suggests, so that a mere escort is not raised to its leader's level.
    fn walk_areas(&mut self, base: &World) {
        let mut met: Table<EnemyId, (u32, u32)> =
            base.enemies.iter().map(|(id, _)| (id, (0, 0))).collect();
        for area in base.areas.values() {
            let level = self.danger.level_for(area.mean(|id| doubled_exp(base, id) / 2));
            for slot in &area.slots {
                let (weight, battle) = (u32::from(slot.weight), &base.formations[slot.formation]);
                for group in &battle.groups {
                    let (levels, weights) = &mut met[group.enemy];
                    *levels += level * weight;
                    *weights += weight;
                    self.slots[group.enemy].met_on_water |=
                        matches!(area.terrain, Terrain::Sea | Terrain::River);
                }
            }
        }
        for (id, slot) in self.slots.iter_mut() {
            if let Some(place) = met[id].0.checked_div(met[id].1) {
                slot.level = (slot.level + place) / 2;
            }
        }
    }

    fn sort_record(&mut self, base: &World, a_id: FormationId) {
        let b_id = b_side(a_id);
        let (Some(a), Some(b)) = (base.formations.get(a_id), base.formations.get(b_id)) else {
            return;
        };
        let members = || a.groups.iter().chain(&b.groups).map(|group| group.enemy);
        let is_special = is_protected(base, a_id);
        let stays_whole = is_protected(base, b_id)
            || b.trigger.is_some()
            || (is_special && a.groups.len() != 1)
            || !members().all(|id| has_class(&base.enemies[id]));
        let mut limit =
            |id: EnemyId, most| self.slots[id].freedom = self.slots[id].freedom.min(most);
        let side = if stays_whole {
            return members().for_each(|id| limit(id, Freedom::Nothing));
        } else if is_special {
            let is_starter = base.safety.formation(a_id) == Some(FormationRole::Starter);
            limit(a.groups[0].enemy, if is_starter { Freedom::LookAndName } else { Freedom::Look });
            Side::Special
        } else if a.trigger == Some(Trigger::Trap) {
            Side::Trap
        } else {
            Side::Free
        };
        self.open_records.push((a_id, side));
    }

    pub fn class(&self, look: Look) -> &Class {
        &self.bestiary.classes[usize::from(look.picture)]
    }

    pub fn is_aquatic(&self, id: EnemyId, enemy: &Enemy) -> bool {
        self.slots[id].met_on_water
            || enemy.traits.families & self.bestiary.aquatic_family.bits != 0
    }
}

/// Whether its picture is one of those that can stand in any battle.
fn has_class(enemy: &Enemy) -> bool {
    enemy.look.is_some_and(|look| look.picture < PICTURES)
}
