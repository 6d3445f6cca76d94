//! A route's enemies as one of the game's formation records.

use anyhow::{Context, Result, ensure};

use super::writer::CampaignWriter;
use crate::games::ff1::contracts::campaign::Foes;
use crate::games::ff1::pictures::mosaic_record;
use crate::games::ff1::records::FormationRecord;
use crate::games::ff1::{limits, write_formations};
use crate::model::World;
use crate::model::{EnemyId, Formation, Group, Look};

impl CampaignWriter<'_> {
    pub(super) fn formation(&self, enemies: &[Foes], is_boss: bool) -> Result<FormationRecord> {
        ensure!((1..=2).contains(&enemies.len()), "a route holds one or two kinds of enemy");
        let looks = enemies.iter().map(|foes| self.look(foes)).collect::<Result<Vec<_>>>()?;
        let group = |foes: &Foes| Group::exactly(EnemyId(foes.enemy.0), foes.count);
        let mut groups: Vec<_> = enemies.iter().map(group).collect();
        // The mixed layout seats its large enemies first.
        groups.sort_by_key(|group| std::cmp::Reverse(limits::size(self.world, group)));
        let mut record = if looks.iter().any(|look| look.picture >= limits::PICTURES) {
            // A fiend and Chaos have a record of their own, which no pass changes.
            let is_alone = matches!(groups[..], [Group { max: 1, .. }]);
            let record = mosaic_record(self.rom, groups[0].enemy).filter(|_| is_alone);
            record.context("an enemy that fills the screen fights alone")?
        } else {
            check_seats(self.world, &groups)?;
            let side = Formation { groups, ..Formation::default() };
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
}

/// The game drops whoever finds no seat, and freezes if nobody does.
fn check_seats(world: &World, groups: &[Group]) -> Result<()> {
    let mut heads = [0, 0];
    groups.iter().for_each(|group| heads[limits::size(world, group)] += u32::from(group.max));
    let [small, large] = limits::seats_for(world, groups.iter());
    ensure!(
        groups.iter().all(|group| group.max > 0)
            && heads[0] <= small.into()
            && heads[1] <= large.into(),
        "each kind of enemy needs one or more, within {small} small and {large} large seats"
    );
    Ok(())
}
