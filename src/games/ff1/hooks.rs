//! Picks the objects of `patches/ff1/` that a plan needs, and gives them their values.

use anyhow::Result;

use super::carry::{self, Carry};
use super::rom::Rom;
use super::{at, code, gifts, text};
use crate::games::link::{Blob, Linker};
use crate::model::{Scale, World};
use crate::plan::{Note, NoteKind, Plan, Stamp};
use crate::rules::{DEFAULT_MODE, Hook, Keep, Knob};

const STEPS_IN_A_HALF_DAY: u8 = 96;
const STEPS_IN_A_SHORT_HALF_DAY: u8 = 32;
/// As in check_words.asm.
const CHECK_WORDS_WIDTH: usize = 20;
const CHECK_WORDS: &str = "ff1/check_words";
const FLOOR_HISTORY: &str = "ff1/floor_history";

/// The hooks that only the story has a use for.
const STORY_HOOKS: [Hook; 7] = [
    Hook::NoMinimap,
    Hook::DayNight,
    Hook::BossAwakens,
    Hook::OpenWorld,
    Hook::ShardHunt,
    Hook::ShortFinale,
    Hook::Hints,
];

pub fn add(rom: Rom, base: &World, plan: &Plan, stamp: &Stamp, linker: &mut Linker) -> Result<()> {
    let settings = &plan.settings;
    let story = plan.rules.mode() == DEFAULT_MODE;
    let wanted = [
        ("ff1/smart_monsters", settings.gate(Knob::SmartMonsters)),
        ("ff1/no_escape", settings.gate(Knob::NoEscape)),
        ("ff1/no_revive", settings.has(Hook::NoRevive)),
        ("ff1/no_minimap", story && settings.has(Hook::NoMinimap)),
        // The other modes end where their own rows say.
        ("ff1/one_chapter", story && settings.has(Hook::OneChapter)),
    ];
    for (object, _) in wanted.into_iter().filter(|(_, wanted)| *wanted) {
        linker.add(object)?;
    }
    if plan.world.outfits != base.outfits && !plan.rules.carries(Keep::Equipment) {
        linker.add("ff1/starting_gear")?;
        linker.add("ff1/wear_gear")?;
    }
    if let Some(request) = &plan.rules.new_game_plus {
        carry::add(&Carry::new(request)?, rom, &plan.world, linker)?;
    }
    if story {
        add_clock(rom, plan, linker)?;
    }
    // Nobody asked for these two, so a hack's own code there is no reason to refuse a run.
    let [has_history, has_words] = fit(rom, [FLOOR_HISTORY, CHECK_WORDS]);
    if has_history {
        linker.add(FLOOR_HISTORY)?;
    }
    if has_words {
        let words = format!("{:^CHECK_WORDS_WIDTH$}", stamp.result.words().join(" "));
        linker.add(CHECK_WORDS)?;
        linker.data(Blob::new("check_words").bytes(text::encode(&words)?));
    }
    Ok(())
}

fn fit<const N: usize>(rom: Rom, objects: [&str; N]) -> [bool; N] {
    let takes_hooks = code::takes_hooks(rom);
    objects.map(|object| takes_hooks && code::check_objects(rom, &[object]).is_ok())
}

fn add_clock(rom: Rom, plan: &Plan, linker: &mut Linker) -> Result<()> {
    let settings = &plan.settings;
    let sleep = settings.hooks.get(&Hook::BossAwakens).map_or(0, |value| value.0 / Scale::ONE.0);
    if sleep > 0 {
        linker.add("ff1/boss_awakens")?;
        linker.define("half_days_asleep", sleep);
    }
    let cycles = [Hook::DayNight, Hook::DayOnly, Hook::NightOnly, Hook::ShortDays]
        .iter()
        .any(|&hook| settings.has(hook));
    if cycles {
        linker.add("ff1/day_night")?;
        linker.define("night_can_fall", !settings.has(Hook::DayOnly));
        linker.define("always_night", settings.has(Hook::NightOnly));
        linker.data(Blob::new("day_palette").bytes(rom.bytes(at::OVERWORLD_PALETTE, 16)));
    }
    if cycles || sleep > 0 {
        linker.add("ff1/clock")?;
        let short = settings.has(Hook::ShortDays);
        linker.define(
            "half_day_steps",
            if short { STEPS_IN_A_SHORT_HALF_DAY } else { STEPS_IN_A_HALF_DAY },
        );
    }
    Ok(())
}

/// What [`add`] leaves out of this plan.
pub fn notes(rom: Rom, base: &World, plan: &Plan) -> Vec<Note> {
    let mut notes = Vec::new();
    if plan.rules.mode() != DEFAULT_MODE {
        let idle = STORY_HOOKS.into_iter().filter(|&hook| plan.settings.has(hook));
        notes.extend(
            idle.map(|hook| {
                Note::new(NoteKind::Skipped, hook, "this mode never walks the overworld")
            }),
        );
    }
    if plan.world.outfits != base.outfits && plan.rules.carries(Keep::Equipment) {
        notes.push(Note::new(
            NoteKind::Skipped,
            "starting gear",
            "the party wears what it carries over",
        ));
    }
    if fit(rom, [CHECK_WORDS]) == [false] {
        notes.push(Note::new(
            NoteKind::Skipped,
            "check words",
            "this hack's own code is where they would be drawn from, so the game does not show them",
        ));
    }
    notes
}

/// How to run without the object `owner`.
pub fn way_around(owner: &str) -> &'static str {
    match owner.trim_start_matches("ff1/") {
        "smart_monsters" => "run with --tweak smart-monsters=off",
        "no_escape" => "run with --tweak no-escape=off",
        "starting_gear" => "leave gear out of --parts",
        "wear_gear" => "leave gear out of --parts, and run without --new-game-plus",
        "spellbook" => "run without --spellbook and --shuffle spell-levels",
        "no_revive" => "run without --modifier no-revive",
        "no_minimap" => "run without --modifier no-minimap",
        "one_chapter" => "run without --modifier one-chapter",
        "boss_awakens" => "run without --modifier boss-awakens",
        "day_night" | "clock" => "run without the modifiers of day and night, and boss-awakens",
        "new_game_plus" | "carried_heroes" => "run without --new-game-plus",
        "exits" => "leave entrances out of --shuffle",
        "gifts/shard_hunt" => "run without --modifier shard-hunt",
        gift if gift.starts_with("gifts/") => gifts::WAY_AROUND,
        pace if pace.starts_with("pace/") => "run with --pace retail",
        fix if fix.starts_with("fixes/") => "run with --fixes=off",
        "far" | "swap_256" | "swap_512" => {
            "only rules that add no code can work: --tweak smart-monsters=off, --parts without gear, and no mode or modifier"
        }
        _ => "run in story mode without --ironman, or use the retail ROM",
    }
}
