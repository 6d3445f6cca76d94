//! `--fixes`. They are a default, so one that does not fit a disc is left out, not refused.

use anyhow::{Context, Result, bail, ensure};

use super::memory::{Code, SceneScript};
use crate::binary::encode;
use crate::games::legaia::code_layout::CODE_LAYOUT;
use crate::games::legaia::encounters::{Condition, EncounterRegion, Encounters};
use crate::games::legaia::man::Man;
use crate::games::link::objects_of;
use crate::plan::{Note, NoteKind};

/// Each object, with the bug that it mends.
const CODE_FIXES: [(&str, &str); 2] = [
    ("legaia/fix_approach", "the battle that circles for ever"),
    ("legaia/fix_conkram", "the freeze in Conkram"),
];
const FORTRESS_BUG: &str = "the fortress without battles";

impl Code<'_> {
    fn fix_fits(&self, name: &str) -> bool {
        objects_of("legaia").any(|it| it.name == name && self.check_guards(it).is_ok())
    }

    /// The objects whose original code this disc has.
    pub(super) fn fitting_fixes(&self) -> impl Iterator<Item = &'static str> {
        CODE_FIXES.into_iter().map(|(name, _)| name).filter(|name| self.fix_fits(name))
    }

    pub(super) fn unfixed_notes(&self) -> Vec<Note> {
        let unfit = CODE_FIXES.into_iter().filter(|(name, _)| !self.fix_fits(name));
        let bugs =
            unfit.map(|(_, bug)| bug).chain(self.check_fortress().err().map(|_| FORTRESS_BUG));
        let note = |bug| {
            let reason = format!("{bug} stays, as this disc differs there; see `rgpatch inspect`");
            Note::new(NoteKind::Skipped, "fixes", reason)
        };
        bugs.map(note).collect()
    }

    pub(super) fn check_fortress(&self) -> Result<String> {
        let mut mended = 0;
        for SceneScript { name, man } in self.scenes.iter().filter(|it| is_fortress(it.name)) {
            let man = with_battles(man).with_context(|| format!("scene {name}"))?;
            mended += usize::from(man.is_some());
        }
        Ok(format!("{mended} of its {} scenes have the bug", CODE_LAYOUT.fortress.scenes.len()))
    }
}

fn is_fortress(scene: &str) -> bool {
    CODE_LAYOUT.fortress.scenes.iter().any(|name| name == scene)
}

/// What the fixes make of a scene's MAN, or `None` if they leave it alone.
pub fn mend_scene(name: &str, man: &[u8]) -> Option<Vec<u8>> {
    is_fortress(name).then(|| with_battles(man).ok()?)?
}

/// Makes the group that answers to the stale flag say what the next group says, and when. `None`
/// if no group does.
fn with_battles(man: &[u8]) -> Result<Option<Vec<u8>>> {
    let known = &CODE_LAYOUT.fortress;
    let section = Man::parse(man)?.sections[0].clone();
    let mut table = Encounters::parse(&man[section.clone()])?;
    if table.conditions.iter().all(|condition| condition.flag != known.stale_flag) {
        return Ok(None);
    }
    let ([stale, later, ..], [quiet, rest @ ..]) =
        (&mut table.conditions[..], &mut table.regions[..])
    else {
        bail!("it has too few groups of regions");
    };
    ensure!(
        *stale == Condition { flag: known.stale_flag, regions: 1 }
            && later.flag == known.later_flag
            && encode(quiet)? == known.quiet_region,
        "its first two groups of regions are not the retail ones"
    );
    let group = rest.get(..later.regions.max(0) as usize).unwrap_or_default();
    let is_alike = |it: &EncounterRegion, whole: &EncounterRegion| {
        *whole == EncounterRegion { tiles: whole.tiles, ..it.clone() }
    };
    let whole = group.iter().find(|region| region.tiles == quiet.tiles && region.rate == 0);
    let whole = whole.filter(|whole| group.iter().all(|region| is_alike(region, whole)));
    *quiet = whole.context("its second group is not one quiet region")?.clone();
    stale.flag = later.flag;

    let (mut man, bytes) = (man.to_vec(), table.to_bytes()?);
    man[section.start..][..bytes.len()].copy_from_slice(&bytes);
    Ok(Some(man))
}
