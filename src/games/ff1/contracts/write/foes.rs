//! What a player is told of each enemy before taking its route.

use anyhow::{Context, Result};

use super::rooms::FOE;
use super::writer::{CampaignWriter, listed};
use crate::games::ff1::at;
use crate::games::ff1::contracts::campaign::Contract;
use crate::games::ff1::layout::Text;
use crate::games::ff1::records::{ClassRecord, ENEMY_COUNT, FIRST_SPELL};
use crate::games::link::{Blob, Linker};
use crate::model::{Attacks, Enemy, EnemyId, GearSlot, ItemId, Stat};

/// From this much evade, about half of all blows miss.
const ELUSIVE: u32 = 100;
/// The elements of the spells that deal damage.
const FIRE_ICE_AND_BOLT: u8 = 0x70;

impl CampaignWriter<'_> {
    pub(super) fn add_foes(&self, linker: &mut Linker) -> Result<()> {
        let mut labels = vec![None; ENEMY_COUNT];
        for (contract, _, market) in self.campaign.markets() {
            for foes in market.routes.iter().flat_map(|route| &route.enemies) {
                let id = foes.enemy.0;
                let Some(label @ None) = labels.get_mut(usize::from(id)) else { continue };
                let Some(enemy) = self.world.enemies.get(EnemyId(id)) else { continue };
                let words = self.describe(enemy, self.mean_blow(contract, market.level)?);
                let text = words.and_then(|words| Text::plain(&words, FOE));
                let text = text.with_context(|| format!("the description of {}", enemy.name))?;
                linker.data(text.append_to(Blob::new(&*label.insert(format!("foe {id}")))));
            }
        }
        linker.data(listed("contracts_foes", labels));
        Ok(())
    }

    /// Of a Fighter of `level` with a founder's weapon. A blow rolls one to two times the damage,
    /// which grows by about one in two levels.
    fn mean_blow(&self, contract: &Contract, level: u8) -> Result<u32> {
        let fighter: ClassRecord = self.rom.read(at::CLASSES)?;
        let kit = contract.kits.first().into_iter().flatten();
        let mut gear = kit.filter_map(|piece| self.world.items.get(ItemId(piece.0))?.gear);
        let weapon = gear.find(|gear| gear.slot == GearSlot::Weapon).map_or(0, |gear| gear.power);
        Ok((u32::from(fighter.damage) + u32::from(level) / 2 + weapon) * 3 / 2)
    }

    /// Its name and HP, and then what matters most, a line each.
    fn describe(&self, enemy: &Enemy, blow: u32) -> Result<String> {
        let (words, stats, traits) = (&self.words, &enemy.stats, enemy.traits);
        let hits = if let Attacks::Hits(hits) = enemy.attacks { hits } else { 1 };
        let damage = stats[Stat::Attack];
        let strikes = if hits > 1 { "foe-blows" } else { "foe-blow" };
        let warning = |key, applies: bool| applies.then(|| words.fill(key, &[])).transpose();
        let lines = [
            Some(words.fill("foe", &[("name", &enemy.name), ("hp", &stats[Stat::Hp])])?),
            warning("foe-armoured", stats[Stat::Defence] >= blow)?,
            self.foe_list("foe-touch", words.named_bits("ailments", traits.touch)?)?,
            self.foe_list("foe-uses", self.repertoire(enemy))?,
            Some(
                words
                    .fill(strikes, &[("hits", &hits), ("from", &damage), ("to", &(2 * damage))])?,
            ),
            self.foe_list("foe-weak", words.named_bits("elements", traits.weaknesses)?)?,
            warning("foe-elusive", stats[Stat::Evasion] >= ELUSIVE)?,
            self.foe_list(
                "foe-resists",
                words.named_bits("elements", traits.resistances & FIRE_ICE_AND_BOLT)?,
            )?,
        ];
        Ok(lines.into_iter().flatten().take(FOE.1).collect::<Vec<_>>().join("\n"))
    }

    /// Its skills and spells, each once, in the order that it uses them.
    fn repertoire(&self, enemy: &Enemy) -> Vec<&str> {
        let Some(script) = enemy.script.and_then(|id| self.world.enemy_scripts.get(id)) else {
            return Vec::new();
        };
        let skill = |&id: &u8| self.world.limits.vocabulary.skills.get(usize::from(id));
        let spell = |&id: &u8| {
            Some(&self.world.items.get(ItemId(u16::from(FIRST_SPELL) + u16::from(id)))?.name)
        };
        let skills = script.skills.iter().filter(|_| script.skill_chance > 0).filter_map(skill);
        let spells = script.spells.iter().filter(|_| script.spell_chance > 0).filter_map(spell);
        let names: indexmap::IndexSet<&str> = skills.chain(spells).map(|name| &**name).collect();
        names.into_iter().collect()
    }

    /// A line with as many of `names` as it holds, and dots for the rest.
    fn foe_list(&self, key: &str, names: Vec<&str>) -> Result<Option<String>> {
        for count in (1..=names.len()).rev() {
            let rest = if count < names.len() { ".." } else { "" };
            let line = self.words.fill(key, &[("list", &(names[..count].join(", ") + rest))])?;
            if line.len() <= FOE.0 || count == 1 {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }
}
