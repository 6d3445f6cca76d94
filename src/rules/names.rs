//! The closed sets of names that rules are written in.

use crate::text::{fold, named_enum, unknown};

named_enum! {
    GameId, "game" {
        Legaia,
        Ff1,
    }
}

impl GameId {
    pub fn title(self) -> &'static str {
        match self {
            Self::Legaia => "Legend of Legaia",
            Self::Ff1 => "Final Fantasy",
        }
    }
}

named_enum! {
    /// One thing that the randomizer redraws.
    Part, "part" {
        Encounters,
        Stats,
        Drops,
        Steals,
        Shops,
        Chests,
        Gear,
    }
}

impl Part {
    pub fn description(self) -> &'static str {
        match self {
            Self::Encounters => "Random battles, redrawn from the same surroundings",
            Self::Stats => "Each stat of each ordinary enemy, moved inside 0.8x to 1.25x",
            Self::Drops => "What enemies drop; the chance stays",
            Self::Steals => "What can be stolen; the chance stays",
            Self::Shops => "What shops sell; basic supplies stay",
            Self::Chests => "Chests and gifts; key items and gold stay",
            Self::Gear => "The starting weapon and armour, from the weakest three",
        }
    }
}

named_enum! {
    /// How far a drawn item may be from the original's price.
    #[derive(Default)]
    Loot, "loot rule" {
        #[default]
        Near,
        Any,
    }
}

named_enum! {
    /// How long the game keeps its player waiting.
    Pace, "pace" {
        Retail,
        Fast,
    }
}

named_enum! {
    /// One thing that a preset sets.
    Knob, "knob" {
        EnemyStats,
        AttackCount,
        Exp,
        Gold,
        EncounterRate,
        ShopPrices,
        Healing,
        ApGain,
        SmartMonsters,
        NoEscape,
    }
}

named_enum! {
    /// A scale that only modifiers turn.
    Dial, "dial" {
        BossStats,
        /// EXP of bosses and elites.
        BossExp,
        RarePerkChance,
        EliteStats,
        /// The share of random formations that are elite. The only dial that rests at 0.
        EliteChance,
    }
}

named_enum! {
    /// Behaviour that a modifier switches on in a back end or a pass.
    Hook, "hook" {
        NoBossTimer,
        NoRevive,
        NoMinimap,
        OneChapter,
        RandomHeroes,
        AllSameHeroes,
        DayNight,
        DayOnly,
        NightOnly,
        ShortDays,
        /// Its value is the number of half-days.
        BossAwakens,
    }
}

named_enum! {
    /// Something that New Game+ can carry.
    Keep, "thing to keep" {
        Levels,
        Equipment,
        Items,
        Magic,
        Arts,
        Gold,
    }
}

/// Something that a mode can have no use for, by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(try_from = "String")]
pub enum Lever {
    Knob(Knob),
    Part(Part),
    Hook(Hook),
    Dial(Dial),
    /// Generated formations, unless the enemizer needs them.
    Formations,
    NewGamePlus,
}

impl TryFrom<String> for Lever {
    type Error = anyhow::Error;

    fn try_from(name: String) -> anyhow::Result<Self> {
        let knobs = Knob::ALL.iter().map(|&knob| (knob.name(), Self::Knob(knob)));
        let parts = Part::ALL.iter().map(|&part| (part.name(), Self::Part(part)));
        let hooks = Hook::ALL.iter().map(|&hook| (hook.name(), Self::Hook(hook)));
        let dials = Dial::ALL.iter().map(|&dial| (dial.name(), Self::Dial(dial)));
        let rest = [("formations", Self::Formations), ("new-game-plus", Self::NewGamePlus)];
        let all = knobs.chain(parts).chain(hooks).chain(dials).chain(rest);
        let found = all.clone().find(|(own, _)| *own == fold(&name)).map(|(_, lever)| lever);
        found.ok_or_else(|| unknown("rule to ignore", &name, all.map(|(own, _)| own)))
    }
}
