//! Final Fantasy (NES, USA).

#[path = "../../../tables/ff1/addresses.rs"]
mod at;
mod carry;
mod chains;
mod checks;
pub mod code;
pub mod contracts;
mod danger;
mod dialogue;
pub(super) mod dungeons;
mod enemizer;
mod fixes;
mod formations;
#[path = "../../../tables/ff1/free_space.rs"]
mod free_space;
mod generators;
mod gifts;
mod hooks;
mod layout;
mod limits;
mod logic;
mod maps;
mod modes;
mod pace;
mod pictures;
#[path = "../../../tables/ff1/places.rs"]
mod places;
mod read;
mod recognise;
mod records;
pub mod rom;
mod sample;
mod save;
mod sites;
#[path = "../../../tables/ff1/speeches.rs"]
mod speeches;
mod spells;
#[path = "../../../tables/ff1/story.rs"]
mod story;
mod survey;
mod terrain;
mod text;
mod write;
mod write_formations;
mod write_names;
mod write_scripts;
mod write_tables;

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use self::rom::{ROM_LEN, Rom};
use super::{BackEnd, FloorPicture, Game, Likeness, Picture, SelfCheck, Written};
use crate::image::{Cartridge, Image, Medium};
use crate::model::{AreaId, EnemyId, Logic, Look, Step, World};
use crate::passes::OwnPasses;
use crate::plan::{Note, Original, Plan, Stamp};
use crate::rules::{
    Carried, Dial, Features, GameId, Hook, Keep, Knob, NewGamePlus, Part, Rules, Settings,
};
use crate::safety::{self, Check};
use crate::script::Program;

pub const BACK_END: BackEnd = BackEnd {
    features: FEATURES,
    likeness: |image| {
        cartridge(image).map_or(Likeness::Nothing, |it| recognise::likeness(Rom(it.prg())))
    },
    open,
    run_block: |image| Ok(recognise::run_block(Rom(cartridge(image)?.prg())).map(<[u8]>::to_vec)),
    saves: save::list,
    write_sample: sample::write,
};

const FEATURES: Features = Features {
    game: GameId::Ff1,
    knobs: &[
        Knob::EnemyStats,
        Knob::AttackCount,
        Knob::Exp,
        Knob::Gold,
        Knob::EncounterRate,
        Knob::ShopPrices,
        Knob::Healing,
        Knob::SmartMonsters,
        Knob::NoEscape,
    ],
    parts: &[Part::Encounters, Part::Stats, Part::Shops, Part::Chests, Part::Gear],
    hooks: &[
        Hook::NoRevive,
        Hook::NoMinimap,
        Hook::OneChapter,
        Hook::RandomHeroes,
        Hook::AllSameHeroes,
        Hook::DayNight,
        Hook::DayOnly,
        Hook::NightOnly,
        Hook::ShortDays,
        Hook::BossAwakens,
        Hook::OpenWorld,
        Hook::ShardHunt,
        Hook::ShortFinale,
        Hook::EveryChest,
        Hook::Hints,
    ],
    dials: Dial::ALL,
    keeps: &[Keep::Levels, Keep::Equipment, Keep::Items, Keep::Magic, Keep::Gold],
    intact: None,
};

struct FinalFantasy {
    cartridge: Cartridge,
    world: World,
    retail: bool,
    logics: logic::Logics,
}

fn cartridge(image: &Image) -> Result<&Cartridge> {
    match image.medium() {
        Medium::Cartridge(cartridge) => Ok(cartridge),
        Medium::Disc(_) => bail!("this is a disc, not Final Fantasy's ROM"),
    }
}

fn open(image: &Image) -> Result<Box<dyn Game>> {
    let cartridge = cartridge(image)?.clone();
    let rom = Rom(cartridge.prg());
    recognise::recognise(rom)?;
    let world = sites::world(rom)
        .context("this ROM is a bad dump of Final Fantasy, or a hack whose tables rgpatch cannot read; use a clean dump")?;
    let (retail, logics) = (recognise::is_retail(rom), logic::Logics::default());
    Ok(Box::new(FinalFantasy { cartridge, world, retail, logics }))
}

impl FinalFantasy {
    fn rom(&self) -> Rom<'_> {
        Rom(self.cartridge.prg())
    }
}

impl Game for FinalFantasy {
    fn features(&self) -> Features {
        FEATURES
    }

    fn world(&self) -> &World {
        &self.world
    }

    fn passes(&self, rules: &Rules, settings: &Settings, program: &Program) -> Result<OwnPasses> {
        generators::passes(self.rom(), &self.world, rules, settings, program)
    }

    fn logic(&self, settings: &Settings) -> Result<Option<Arc<Logic>>> {
        self.logics.get(self.rom(), &self.world, settings).map(Some)
    }

    fn route(&self, plan: &Plan) -> Result<Vec<Step>> {
        let logic = self.logics.get(self.rom(), &self.world, &plan.settings)?;
        Ok(dungeons::show::on_new_floors(self.rom(), plan, safety::route(&logic, &plan.world)))
    }

    fn own_checks(&self) -> &'static [Check] {
        checks::CHECKS
    }

    fn area_dangers(&self, world: &World, settings: &Settings) -> Result<Vec<(AreaId, u64, u64)>> {
        danger::area_dangers(&self.world, world, settings)
    }

    fn is_retail(&self) -> bool {
        self.retail
    }

    fn original(&self) -> Original {
        if self.retail { Original::Retail } else { Original::of([self.cartridge.prg()]) }
    }

    fn self_checks(&self) -> Vec<SelfCheck> {
        recognise::self_checks(self.rom(), &self.world)
    }

    fn notes(&self, plan: &Plan) -> Vec<Note> {
        [hooks::notes(self.rom(), &self.world, plan), spells::notes(&self.world, plan)].concat()
    }

    fn write(&self, plan: &Plan, route: &[Step], stamp: &Stamp) -> Result<Written> {
        let edits = write::edits(self.rom(), &self.world, plan, route, stamp)?;
        Ok(Written { edits, save: None })
    }

    fn read_back(&self, patched: &Image) -> Result<World> {
        let patched = Rom(cartridge(patched)?.prg());
        ensure!(patched.0.len() >= ROM_LEN, "the patched ROM is truncated");
        let mut world = self.world.clone();
        read::values(patched, &mut world)?;
        read::additions(self.rom(), patched, &mut world)?;
        gifts::read_back(self.rom(), patched, &mut world)?;
        Ok(world)
    }

    fn check_written(&self, patched: &Image, settings: &Settings) -> Result<()> {
        // A mode may keep its own data where the maps were.
        if !settings.dungeons {
            return Ok(());
        }
        dungeons::store::check(self.rom(), Rom(cartridge(patched)?.prg()))
    }

    fn picture(&self, enemy: EnemyId, look: Look) -> Option<Picture> {
        pictures::picture(self.rom(), enemy, look)
    }

    fn map_picture(&self) -> Option<Picture> {
        pictures::overworld(self.rom())
    }

    fn floor_pictures(&self, plan: &Plan) -> Vec<FloorPicture> {
        dungeons::show::floor_pictures(self.rom(), plan)
    }

    fn carry(&self, new_game_plus: &NewGamePlus) -> Result<Carried> {
        Ok(carry::Carry::new(new_game_plus)?.carried())
    }
}
