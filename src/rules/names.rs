//! The closed sets of names that rules are written in.
//!
//! Share codes hold games, parts, shuffles, knobs, paces and things to keep by position, so a new one goes
//! at the end of its list.

use crate::text::named_enum;

named_enum! {
    GameId, "game" {
        Legaia = "Legend of Legaia",
        Ff1 = "Final Fantasy",
    }
}

impl GameId {
    pub fn title(self) -> &'static str {
        self.description()
    }

    /// Refuses a file of another game than this one, the image's. `subject` leads up to its title.
    pub(crate) fn require(self, theirs: Self, subject: &str) -> anyhow::Result<()> {
        let [ours, title] = [self, theirs].map(Self::title);
        anyhow::ensure!(
            self == theirs,
            "{subject} {title}, and the image is {ours}; give the other image"
        );
        Ok(())
    }
}

named_enum! {
    /// One thing that the randomizer redraws.
    Part, "part" {
        Encounters = "Random battles, redrawn from the same surroundings",
        Stats = "Each stat of each ordinary enemy, moved inside 0.8x to 1.25x",
        Drops = "What enemies drop; the chance stays",
        Steals = "What can be stolen; the chance stays",
        Shops = "What shops sell; basic supplies stay",
        Chests = "Chests and gifts; key items and gold stay",
        Gear = "The starting weapon and armour, from the weakest three",
    }
}

macro_rules! shuffles {
    ($($shuffle:ident in $game:ident = $description:literal,)*) => {
        named_enum! {
            /// A change to the route or to the rules of play. Unlike a [`Part`], none is a default.
            Shuffle, "shuffle" { $($shuffle = $description,)* }
        }

        impl Shuffle {
            /// The game that has it.
            pub fn game(self) -> GameId {
                match self { $(Self::$shuffle => GameId::$game,)* }
            }
        }
    };
}

shuffles! {
    KeyItems in Ff1 = "Key items, the bridge, ship, canal and canoe trade places",
    Entrances in Ff1 = "Towns, caves and castles trade their overworld doors",
    SpellLevels in Ff1 = "Spells trade levels within their school",
    Arts in Legaia = "Each hero's ordinary arts trade their inputs",
    GearStats in Legaia = "Weapons and armour trade their stats with pieces of a near price",
    SpellCosts in Legaia = "Seru spells trade their MP costs with near ones",
    Elements in Legaia = "Elements get other opposites, and heroes other gifts for their magic",
    Casino in Legaia = "The prizes of each casino counter trade their prices",
}

named_enum! {
    /// How far a drawn item may be from the original's price.
    #[derive(Default)]
    Loot, "loot rule" {
        #[default]
        Near = "A drawn item costs about as much as the one that it replaces",
        Any = "Any sellable item can turn up anywhere",
    }
}

named_enum! {
    /// How long the game keeps its player waiting.
    #[derive(Default)]
    Pace, "pace" {
        #[default]
        Retail = "Battles, walking and menus are as the game shipped",
        Fast = "Quick battles, walking and menus, and more help on the screen",
    }
}

named_enum! {
    /// A difficulty setting that players see: a preset sets it, and a tweak or a modifier adjusts it.
    Knob, "knob" {
        EnemyStats = "Enemies' HP and fighting stats, bosses too",
        AttackCount = "How many times an enemy strikes in a turn",
        Exp = "EXP from battles",
        Gold = "Gold from battles",
        EncounterRate = "How often random battles come",
        ShopPrices = "What shops charge and pay",
        Healing = "What healing items restore",
        ApGain = "AP gained in battle",
        SmartMonsters = "A single-target attack picks the weakest living hero",
        NoEscape = "Running from a battle always fails",
    }
}

named_enum! {
    /// A scale that no preset or tweak can reach: only a modifier sets it.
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
        OpenWorld,
        /// Its value is the number of shards.
        ShardHunt,
        ShortFinale,
        EveryChest,
        Hints,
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
