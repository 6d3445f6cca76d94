//! A route's enemies as one of the game's formation records.

use anyhow::{Context, Result, ensure};

use super::writer::CampaignWriter;
use crate::games::ff1::contracts::campaign::Foes;
use crate::games::ff1::records::{FORMATION_RECORDS, FormationRecord};
use crate::games::ff1::{at, limits, write_formations};
use crate::model::{EnemyId, Formation, Group, Look};

impl CampaignWriter<'_> {
    pub(super) fn formation(&self, enemies: &[Foes], is_boss: bool) -> Result<FormationRecord> {
        ensure!((1..=2).contains(&enemies.len()), "a route holds one or two kinds of enemy");
        let mut groups =
            enemies.iter().map(|foes| Ok((self.look(foes)?, foes))).collect::<Result<Vec<_>>>()?;
        // The mixed layout seats its large enemies first.
        groups.sort_by_key(|(look, _)| !look.is_large());
        let mut record = if groups.iter().any(|(look, _)| look.picture >= limits::PICTURES) {
            self.whole_screen(enemies)?
        } else {
            check_seats(&groups)?;
            let group = |(_, foes): &(Look, &Foes)| Group {
                enemy: EnemyId(foes.enemy.0),
                min: foes.count,
                max: foes.count,
            };
            let side =
                Formation { groups: groups.iter().map(group).collect(), ..Formation::default() };
            write_formations::built([&side, &Formation::default()], self.world)?
        };
        record.flags = record.flags & !FormationRecord::NO_ESCAPE | u8::from(is_boss);
        Ok(record)
    }

    pub(super) fn look(&self, foes: &Foes) -> Result<Look> {
        let (id, name) = (foes.enemy.0, &foes.enemy.1);
        let enemy = self.world.enemies.get(EnemyId(id)).filter(|enemy| enemy.name == *name);
        let enemy = enemy.with_context(|| {
            format!("enemy {id} is not {name:?}; give the id and the name of one enemy")
        })?;
        enemy.look.with_context(|| format!("{name} has no picture"))
    }

    /// A fiend and Chaos have a record of their own, which no pass changes.
    fn whole_screen(&self, enemies: &[Foes]) -> Result<FormationRecord> {
        let records: [FormationRecord; FORMATION_RECORDS] = self.rom.read(at::FORMATIONS)?;
        let is_theirs = |record: &FormationRecord| {
            matches!(enemies, [Foes { enemy, count: 1 }] if enemy.0 == u16::from(record.enemies[0]))
                && record.layout() >= FormationRecord::FIEND
        };
        records.into_iter().find(is_theirs).context("an enemy that fills the screen fights alone")
    }
}

/// The game drops whoever finds no seat, and freezes if nobody does.
fn check_seats(groups: &[(Look, &Foes)]) -> Result<()> {
    let heads = |large: bool| -> u32 {
        groups
            .iter()
            .filter(|(look, _)| look.is_large() == large)
            .map(|(_, foes)| u32::from(foes.count))
            .sum()
    };
    let [small, large] = limits::seats(heads(false) > 0 && heads(true) > 0);
    ensure!(
        groups.iter().all(|(_, foes)| foes.count > 0)
            && heads(false) <= small.into()
            && heads(true) <= large.into(),
        "each kind of enemy needs one or more, within {small} small and {large} large seats"
    );
    Ok(())
}
