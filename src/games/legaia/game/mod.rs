//! An opened disc, as the pipeline uses it.

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

use super::archive::{Archive, BlockNames};
use super::checks::{self, Readings, TableGuard};
use super::code::{self, Code, SceneScript};
use super::descriptions::{self, Descriptions};
use super::exe::Exe;
use super::features::FEATURES;
use super::items::{Tables, Tier, prize_bytes};
use super::monsters::{self, Monster};
use super::places::LinkedScene;
use super::shuffles::PlayTables;
use super::{generators, recognise, safety, scene, world};
use crate::games::{Game, SelfCheck, Written};
use crate::image::{Disc, Image};
use crate::model::{EnemyId, PlaceId, Step, World};
use crate::output::Edits;
use crate::passes::OwnPasses;
use crate::plan::{Note, NoteKind, Original, Plan, Stamp};
use crate::rules::{Carried, Features, NewGamePlus, Rules, Settings};
use crate::safety::Check;
use crate::script::Program;

/// Fewer named items than this means that the executable keeps its tables somewhere else.
const MIN_ITEMS: usize = 128;

/// Between them, these touch every table and every hook.
const TRIAL_RULES: [&str; 7] = [
    "seed = 1; preset = 'hard'",
    "seed = 2; preset = 'easy'; loot = 'any'",
    "preset = 'nightmare'; modifiers = { no-boss-timer = true, no-revive = true }",
    "seed = 3; enemizer = true; modifiers = { elite-chance = 0.3 }",
    "seed = 4; shuffle = ['arts', 'gear-stats', 'spell-costs', 'elements', 'casino']",
    "seed = 5; preset = 'nightmare'; hardcore = true",
    "mode = 'boss-rush'; ironman = true",
];

pub struct Legaia {
    disc: Disc,
    exe: Exe,
    archive: Archive,
    names: BlockNames,
    tables: Tables,
    tiers: Vec<Tier>,
    /// In id order.
    monsters: Vec<Monster>,
    /// In entry order.
    scenes: Vec<LinkedScene>,
    world: World,
    is_retail: bool,
    /// The self-checks that keep a table from being edited.
    failed: Vec<&'static TableGuard>,
    features: Features,
}

struct PlannedMan {
    bytes: Vec<u8>,
    /// A mode's script is in it, so it has changed outside its sites.
    is_directed: bool,
}

impl Legaia {
    pub fn open(disc: &Disc) -> Result<Self> {
        recognise::require_usa(disc)?;
        let (exe, archive, names) =
            (Exe::open(disc)?, Archive::open(disc)?, BlockNames::open(disc)?);
        let tables = Tables::read(&exe)?;
        let items = tables.model(&exe);
        let (monsters, (scenes, is_retail)) = rayon::join(
            || monsters::read_all(&archive),
            || (scene::read_all(&archive, &names, &items), checks::is_retail(&exe, &archive)),
        );
        let (monsters, scenes) = (monsters?, scenes?);
        ensure!(
            is_retail || items.len() >= MIN_ITEMS && !monsters.is_empty() && !scenes.is_empty(),
            "this disc boots as Legend of Legaia, but only {} items, {} monsters and {} scenes are where the game keeps them; use an unmodified dump",
            items.len(),
            monsters.len(),
            scenes.len()
        );
        let tiers = tables.tiers(&items);
        let (mut world, scenes) = world::build(&tables, items, &monsters, scenes)?;
        world.remedies = tables.remedies(&tiers, &world.items);
        PlayTables { exe: &exe, archive: &archive, items: &tables }.read(&mut world);
        let mut game = Self {
            disc: disc.clone(),
            exe,
            archive,
            names,
            tables,
            tiers,
            monsters,
            scenes,
            world,
            is_retail: false,
            failed: Vec::new(),
            features: FEATURES,
        };
        if is_retail {
            game.trust_as_retail();
        }
        Ok(game)
    }

    /// Only the retail build's values are known, so only it is held to them.
    fn trust_as_retail(&mut self) {
        self.is_retail = true;
        self.failed = self.readings().failures();
        let subjects = self.failed.iter().map(|guard| guard.table);
        self.features = subjects.fold(FEATURES, |features, subject| subject.turn_off(features));
    }

    fn refuse_unchecked(&self, new: &World) -> Result<()> {
        match self.failed.iter().find(|guard| guard.table.is_edited(&self.world, new)) {
            Some(TableGuard { check, .. }) => bail!(
                "these rules edit a table whose self-check failed on this disc ({}); leave them out, and please report the output of `rgpatch inspect`",
                check.name
            ),
            None => Ok(()),
        }
    }

    fn write_monsters(&self, new: &World) -> Result<Vec<Edits>> {
        let write = |monster: &Monster| {
            let id = EnemyId::from(monster.id);
            let (old, new) = (&self.world.enemies[id], &new.enemies[id]);
            let edits = || {
                let drop = (new.drop != old.drop).then(|| prize_bytes(new.drop, &self.world));
                monster.write(&self.archive, new, drop.transpose()?)
            };
            monsters::record_differs(old, new)
                .then(|| edits().with_context(|| format!("writing monster {id}, {}", old.name)))
        };
        self.monsters.par_iter().filter_map(write).collect()
    }

    /// What a plan makes of scene `index`, or `None` if it leaves it alone.
    fn planned_man(&self, plan: &Plan, index: usize) -> Result<Option<PlannedMan>> {
        let scene = &self.scenes[index].scene;
        let mut edited = self.scenes[index].encode(&self.world, &plan.world)?;
        if plan.settings.fixes {
            let man = edited.as_deref().unwrap_or(scene.bytes());
            edited = code::mend_scene(&scene.label, man).or(edited);
        }
        let man = edited.as_deref().unwrap_or(scene.bytes());
        let directed =
            plan.program.mode.as_ref().map(|_| self.code().rewrite_scene(index, man, plan));
        let directed = directed.transpose()?.flatten();
        let is_directed = directed.is_some();
        Ok(directed.or(edited).map(|bytes| PlannedMan { bytes, is_directed }))
    }

    fn readings(&self) -> Readings<'_> {
        let Self { archive, tables, monsters, scenes, world, .. } = self;
        Readings { archive, tables, monsters, scenes, world }
    }

    fn play_tables(&self) -> PlayTables<'_> {
        PlayTables { exe: &self.exe, archive: &self.archive, items: &self.tables }
    }

    fn code(&self) -> Code<'_> {
        let scenes = self.scenes.iter().map(|linked| &linked.scene);
        Code {
            exe: &self.exe,
            archive: &self.archive,
            names: &self.names,
            world: &self.world,
            scenes: scenes
                .map(|scene| SceneScript { name: &scene.label, man: scene.bytes() })
                .collect(),
        }
    }

    fn descriptions(&self, new: &World) -> Descriptions {
        Descriptions::new(&self.exe, &self.tables, &self.tiers, &self.world, new)
    }
}

impl Game for Legaia {
    fn features(&self) -> Features {
        self.features
    }

    fn world(&self) -> &World {
        &self.world
    }

    fn passes(&self, _: &Rules, settings: &Settings, _: &Program) -> Result<OwnPasses> {
        generators::passes(&self.world, settings)
    }

    fn own_checks(&self) -> &'static [Check] {
        safety::CHECKS
    }

    fn is_retail(&self) -> bool {
        self.is_retail
    }

    /// A hack of the monsters or the scenes passes for the retail build, so every disc is summed.
    fn original(&self) -> Original {
        let layout: Vec<_> = self.archive.starts().iter().flat_map(|it| it.to_le_bytes()).collect();
        let overlays = self.code().overlays();
        let code = overlays.iter().map(Vec::as_slice).chain([self.exe.file_bytes(), &layout]);
        let monsters = self.monsters.iter().map(Monster::description);
        Original::of(code.chain(monsters).chain(self.scenes.iter().map(|it| it.scene.bytes())))
    }

    fn self_checks(&self) -> Vec<SelfCheck> {
        let tables = self.readings().report(self.is_retail);
        tables
            .chain(self.play_tables().self_checks(&self.world))
            .chain(self.code().checks())
            .collect()
    }

    fn notes(&self, plan: &Plan) -> Vec<Note> {
        let mut notes = self.code().notes(plan);
        for TableGuard { check, table: subject, .. } in &self.failed {
            let parts = subject.parts().iter().map(|part| part.name());
            let off: Vec<_> = parts.chain(subject.knobs().iter().map(|knob| knob.name())).collect();
            let reason = format!(
                "a self-check failed on this disc ({}); `rgpatch inspect` shows it",
                check.name
            );
            notes.push(Note::new(NoteKind::Skipped, off.join(", "), reason));
        }
        for item in self.descriptions(&plan.world).stale {
            let reason = "its description has no room for the new amount, and still shows the old";
            notes.push(Note::new(NoteKind::Caveat, &self.world.items[item.into()].name, reason));
        }
        if descriptions::carrier_text(&self.exe, &self.tables).is_none() {
            notes.push(Note::new(
                NoteKind::Caveat,
                "check words",
                "this disc has no free space to show them in the game",
            ));
        }
        notes
    }

    fn packed_places(&self) -> Vec<PlaceId> {
        self.world.places.ids().collect()
    }

    fn pack_place(&self, plan: &Plan, place: PlaceId) -> Result<Option<Edits>> {
        let index =
            self.scenes.binary_search_by_key(&place, |linked| LinkedScene::place_id(&linked.scene));
        let index = index.ok().with_context(|| format!("there is no scene {place}"))?;
        let linked = &self.scenes[index];
        let writing = || format!("writing {}", self.world.places[place].name);
        let packed = match self.planned_man(plan, index).with_context(writing)? {
            Some(man) if man.is_directed => linked.scene.write_whole(&self.archive, &man.bytes),
            Some(man) => linked.scene.write_sites(&self.archive, &man.bytes),
            None => Ok(Some(Edits::new())),
        };
        packed.with_context(writing)
    }

    fn write(&self, plan: &Plan, _: &[Step], stamp: &Stamp) -> Result<Written> {
        self.refuse_unchecked(&plan.world)?;
        let code = self.code();
        let mut edits = code.edits(plan, stamp)?;
        for monster in self.write_monsters(&plan.world)? {
            edits.merge(monster)?;
        }
        self.play_tables().write(&self.world, &plan.world, &mut edits)?;
        let mut tables = self.tables.encode(&self.tiers, &self.world, &plan.world)?;
        self.descriptions(&plan.world).write(&self.exe, stamp.result, &mut tables, &mut edits)?;
        self.tables.write_changes(&tables, &self.exe, &mut edits)?;
        recognise::write_run_block(&self.disc, &stamp.run_block, &mut edits)?;
        Ok(Written { edits, save: code.new_save(plan, stamp)? })
    }

    fn read_back(&self, patched: &Image) -> Result<World> {
        let disc = recognise::disc(patched)?;
        recognise::require_usa(disc)?;
        let (exe, archive) = (Exe::open(disc)?, Archive::open(disc)?);
        let tables = Tables::read(&exe)?;
        let mut world = self.world.clone();
        world.items = tables.model(&exe);
        world.remedies = tables.remedies(&self.tiers, &self.world.items);
        code::read_outfits(&exe, &mut world)?;
        let play_tables = PlayTables { exe: &exe, archive: &archive, items: &tables };
        self.play_tables().read_back(play_tables, &self.world, &mut world)?;

        let enemy = |monster: &Monster| {
            let enemy = world::enemy(monster, &monster.block_in(&archive)?, &tables, &world.items)?;
            Ok((EnemyId::from(monster.id), enemy))
        };
        let enemies: Vec<_> = self.monsters.par_iter().map(enemy).collect::<Result<_>>()?;
        world.enemies = enemies.into_iter().collect();

        let mans: Vec<_> = self
            .scenes
            .par_iter()
            .map(|linked| linked.scene.bytes_in(&archive))
            .collect::<Result<_>>()?;
        for (linked, (bytes, man)) in self.scenes.iter().zip(&mans) {
            linked
                .read_back(bytes, man, &mut world)
                .with_context(|| format!("reading scene {}", linked.scene.label))?;
        }
        Ok(world)
    }

    fn trial_rules(&self) -> &'static [&'static str] {
        &TRIAL_RULES
    }

    fn compare_packed(&self, patched: &Image, plan: &Plan) -> Result<()> {
        let archive = Archive::open(recognise::disc(patched)?)?;
        self.monsters.par_iter().try_for_each(|it| it.compare_rest(&self.archive, &archive))?;
        self.scenes.par_iter().enumerate().try_for_each(|(index, LinkedScene { scene, .. })| {
            let planned = self.planned_man(plan, index)?;
            let planned = planned.as_ref().map_or(scene.bytes(), |man| &man.bytes);
            ensure!(
                scene.bytes_in(&archive)?.0 == planned,
                "{} unpacks to other bytes",
                scene.room.entry
            );
            Ok(())
        })
    }

    fn carry(&self, new_game_plus: &NewGamePlus) -> Result<Carried> {
        self.code().carry(new_game_plus)
    }
}

#[cfg(test)]
mod tests;
