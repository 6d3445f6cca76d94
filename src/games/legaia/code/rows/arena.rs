//! Where the story fights a monster, and how to get there.

use anyhow::{Context, Result, ensure};

use super::bytecode::{Door, FOR_BATTLE};
use crate::games::legaia::code::memory::Code;
use crate::games::legaia::code_layout::CODE_LAYOUT;
use crate::games::legaia::encounters::{EncounterRow, Encounters};
use crate::games::legaia::man::Man;
use crate::games::legaia::script::{self, op};
use crate::model::EnemyRole;

/// The music operand that keeps the field's track playing.
const KEEP_MUSIC: u8 = 0xFF;
/// On both axes, the tile of a cutscene's change of scene, which places the party by itself.
const KEEP_POSITION: u8 = 0x7F;

#[derive(Clone, Copy)]
pub struct Arena {
    pub monster: u8,
    /// An index of [`Code::scenes`].
    pub scene: usize,
    pub row: u8,
    pub music: u8,
    tile: Option<[u8; 2]>,
}

fn battle_rows(man: &[u8]) -> Vec<EncounterRow> {
    let rows =
        Man::parse(man).and_then(|layout| Encounters::parse(&man[layout.sections[0].clone()]));
    rows.map(|encounters| encounters.rows).unwrap_or_default()
}

impl<'a> Code<'a> {
    /// A known boss must be in its known row. Any other is looked for in the rows that are marked
    /// as scripted, then in those that a script starts.
    pub(in crate::games::legaia::code) fn arena(&self, monster: u8) -> Result<Arena> {
        ensure!(
            self.world.safety.enemy(monster.into()) != Some(EnemyRole::Sparring),
            "monster {monster} belongs to the tutorial, which never ends outside it"
        );
        let known = CODE_LAYOUT.arenas.iter().find(|known| known.monster == monster);
        let scenes = self.scenes.iter().enumerate();
        let scenes =
            scenes.filter(|(_, scene)| known.is_none_or(|known| known.scene == scene.name));
        let mut candidates = Vec::new();
        for (index, scene) in scenes {
            for (number, row) in (0..=u8::MAX).zip(battle_rows(scene.man)) {
                let is_started = || scene.man.windows(3).any(|op| op == [op::BATTLE, 0xFF, number]);
                let is_story = || row.scripted != 0 || is_started();
                if row.monsters().contains(&monster)
                    && known.map_or_else(is_story, |known| known.row == number)
                {
                    candidates.push((row.scripted == 0, index, number));
                }
            }
        }
        let (_, scene, row) = candidates.into_iter().min().with_context(|| match known {
            Some(known) => {
                format!("row {} of scene {} does not hold {}", known.row, known.scene, known.boss)
            }
            None => format!("no scripted fight on this disc has monster {monster}"),
        })?;
        let music = story_music(self.scenes[scene].man, row)
            .unwrap_or(known.map_or(CODE_LAYOUT.boss_music, |known| known.music));
        Ok(Arena { monster, scene, row, music, tile: known.and_then(|known| known.tile) })
    }

    pub(in crate::games::legaia::code) fn door(&self, arena: &Arena) -> Result<Door<'a>> {
        let scene = self.scenes[arena.scene].name;
        let number = self.names.number(scene).with_context(|| format!("{scene} has no number"))?;
        if let Some(tile) = arena.tile {
            return Ok(Door { number, scene, tile, facing: 0 });
        }
        let retail = self.scenes.iter().find_map(|from| door_to(scene, from.man));
        retail.with_context(|| format!("no door on this disc leads to scene {scene}"))
    }
}

/// The first door of a MAN that leads to a tile of `scene`. A name behind its length is too long to
/// occur by chance, so this needs no walk.
fn door_to<'a>(scene: &'a str, man: &[u8]) -> Option<Door<'a>> {
    man.windows(scene.len() + 7).find_map(|bytes| match *bytes {
        [op::CHANGE_SCENE, low, high, len, ref name @ .., x, z, facing]
            if usize::from(len) == scene.len() && name == scene.as_bytes() =>
        {
            let is_marker = [x, z].map(|it| it & KEEP_POSITION) == [KEEP_POSITION; 2];
            let number = u16::from_le_bytes([low, high]);
            (!is_marker).then_some(Door { number, scene, tile: [x, z], facing })
        }
        _ => None,
    })
}

/// The battle music that the scene's own script picks before it fights `row`.
fn story_music(man: &[u8], row: u8) -> Option<u8> {
    Man::parse(man).ok()?.records.iter().find_map(|record| {
        let mut music = None;
        for instruction in script::walk(man, record.script.clone()) {
            if let (op::MUSIC, &[track, _, FOR_BATTLE]) = (instruction.opcode, instruction.operands)
            {
                music = Some(track).filter(|&track| track != KEEP_MUSIC);
            } else if instruction.battle_row() == Some(row) {
                return music;
            }
        }
        None
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cutscenes_marker_is_no_door() {
        let change =
            |tile: [u8; 2]| [&[op::CHANGE_SCENE, 12, 0, 6][..], b"town0b", &tile, &[0]].concat();
        let tile = |man: &[u8]| door_to("town0b", man).map(|door| door.tile);
        assert_eq!(tile(&change([0x7F, 0x7F])), None);
        assert_eq!(tile(&[change([0x7F, 0x7F]), change([0x7F, 20])].concat()), Some([0x7F, 20]));
    }
}
