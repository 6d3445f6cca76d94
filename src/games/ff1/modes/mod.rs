//! Compiles script rows for the interpreter in `patches/ff1/modes/`.

mod compile;
mod gear;
mod placement;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use indexmap::IndexSet;
use serde::Deserialize;

use super::layout::{Text, Value};
use super::rom::{BANK_LEN, Rom};
use super::{at, code, free_space, places, text};
use crate::games::link::{self, Blob};
use crate::model::{PlaceId, World};
use crate::plan::{Plan, Stamp};
use crate::rules::{DEFAULT_LANGUAGE, Hook};
use crate::script::Row;
use crate::text::built_in;
use crate::text::fold;

/// How much of the result hash tags a run's saves and records.
const RUN_TAG_LEN: usize = 4;

/// The fixed texts that come with the save. The rest come with any row that shows a screen.
const TITLE_TEXTS: [&str; 5] =
    ["outdoors", "run-over", "other-save", "replace-save", "keep-or-replace"];

static SCREENS: LazyLock<Screens> =
    LazyLock::new(|| built_in!("patches/modes/ff1/screens.toml").load());

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
struct Screens {
    default_backdrop: u8,
    backdrops: BTreeMap<String, u8>,
    music: BTreeMap<String, u8>,
    text: BTreeMap<String, BTreeMap<String, String>>,
}

/// Adds the interpreter, the plan's rows and the hooks that fire its events.
pub fn add(rom: Rom, plan: &Plan, stamp: &Stamp, code: &mut link::Linker) -> Result<()> {
    let program = &plan.program;
    if program.is_empty() {
        return Ok(());
    }
    program.check_for(plan.settings.game)?;
    let reachable = placement::check(program)?;
    compile::add(plan, &reachable.routines, code)?;

    let is_mode = program.mode.is_some();
    let uses = |wanted: fn(&Row) -> bool| reachable.rows.iter().any(|row| wanted(row));
    let saves = is_mode
        || uses(|row| matches!(row, Row::OwnSave {} | Row::Autosave {} | Row::EraseSave {}));
    let has_screens = is_mode
        || uses(|row| {
            matches!(row, Row::Say { .. } | Row::End { .. } | Row::Menu { .. } | Row::Shop { .. })
        });
    let objects = [
        ("battle_events", true),
        ("story", !is_mode),
        ("story_saves", saves && !is_mode),
        ("mode", is_mode),
        ("save", saves),
        ("title", saves),
    ];
    for (object, _) in objects.iter().filter(|(_, wanted)| *wanted) {
        code.add(&format!("ff1/modes/{object}"))?;
    }
    define_snapshot(plan.settings.fixes, code);
    code.define("has_backup", is_mode);
    code.define("rest_revives", !plan.settings.has(Hook::NoRevive));
    code.data(Blob::new("run_tag").bytes(&stamp.result.0[..RUN_TAG_LEN]));
    code.data(fixed_texts(plan, saves, has_screens)?);
    if is_mode
        || uses(|row| matches!(row, Row::Equip { .. } | Row::Teach { .. } | Row::RaiseParty { .. }))
    {
        code.data(gear::tables(rom, &plan.world)?);
    }
    if is_mode {
        reclaim_maps(code);
    } else if saves {
        code.add("ff1/floor_history")?;
        place_names(&plan.world)?.into_iter().for_each(|blob| code.data(blob));
    }
    Ok(())
}

/// The sizes in snapshot.asm. With fixes on, spells change each enemy's resistances too. The
/// snapshot is full, so these take the place of the turn order, which each round deals afresh.
fn define_snapshot(fixes: bool, code: &mut link::Linker) {
    const SEATS: u32 = 9;
    let added = u32::from(fixes);
    code.define("enemy_bytes", 10 + added);
    code.define("round_start", 0x6848 + SEATS * added);
    code.define("round_bytes", 99 - SEATS * added);
}

/// The interpreter's own texts. A pack may bring a language that they lack; they stay English then.
/// A run shows `<key>-in-<mode>` in place of `<key>` where there is one, or else `<key>-in-stages`
/// if it has stages.
fn fixed_texts(plan: &Plan, saves: bool, has_screens: bool) -> Result<Blob> {
    let table = SCREENS.text.get(&fold(plan.rules.language()));
    let table =
        table.or(SCREENS.text.get(DEFAULT_LANGUAGE)).context("screens.toml has no English")?;
    let cases = [Some(plan.rules.mode()), (!plan.program.stages.is_empty()).then_some("stages")];
    let mut plain = table.iter().filter(|(key, _)| {
        !key.contains("-in-")
            && if TITLE_TEXTS.contains(&key.as_str()) { saves } else { has_screens }
    });
    plain.try_fold(Blob::new("fixed texts"), |blob, (key, words)| {
        let own = cases.iter().flatten().find_map(|case| table.get(&format!("{key}-in-{case}")));
        let text = Text::new(own.unwrap_or(words), compile::WIDE, |name| match name {
            "place" => Ok(Value { routine: "print_place".to_owned(), argument: 0, width: 17 }),
            _ => compile::value(&plan.program, name),
        })?;
        Ok(text.append_to(blob.label(format!("text_{}", key.replace('-', "_")))))
    })
}

/// The tables of place.asm. ROM space is short, so places with no battle share one name.
fn place_names(world: &World) -> Result<[Blob; 2]> {
    let (mut names, mut maps) = (IndexSet::new(), Vec::new());
    for (map, (name, _)) in (0..).zip(places::MAPS) {
        let has_battles = places::STORY_FIGHTS.iter().any(|fight| fight.1 == map)
            || world.areas.values().any(|area| area.place == Some(PlaceId(map.into())));
        maps.push(names.insert_full(if has_battles { name } else { "town" }).0 as u8);
    }
    let list = names.into_iter().try_fold(Blob::new("place_names"), |list, name| {
        text::encode(name).map(|tiles| list.bytes(tiles).bytes([text::END]))
    })?;
    Ok([list, Blob::new("place_maps").bytes(maps)])
}

/// No mode enters a town or a dungeon, so their maps make room for it.
fn reclaim_maps(code: &mut link::Linker) {
    let (first, end) = (at::MAP_POINTERS, free_space::MAIN.0);
    for bank in first.bank()..=end.bank() {
        let start = super::rom::Address::new(bank, first.cpu());
        let len = (end.offset() - start.offset()).min(BANK_LEN);
        code.reclaim(code::region(start, len as u16));
    }
}
