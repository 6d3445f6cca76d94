//! Where an enemy may be met.

/// What an enemy or a battle asks of the place where it is met.
#[derive(Clone, Copy)]
pub struct Needs {
    /// A sum of [`Self::STRANDS`] and [`Self::SWIMS`].
    pub kind: u8,
    /// The least level of party that should face its spells, skills and touch.
    pub least_level: u32,
}

impl Needs {
    pub const KINDS: usize = 4;
    /// Someone would look stranded on dry ground.
    const STRANDS: u8 = 1;
    /// Everyone is aquatic.
    const SWIMS: u8 = 2;
    /// Of an empty battle.
    pub const NONE: Self = Self { kind: Self::SWIMS, least_level: 0 };

    pub fn new(is_aquatic: bool, needs_water: bool, least_level: u32) -> Self {
        let kind = u8::from(is_aquatic) * Self::SWIMS + u8::from(needs_water) * Self::STRANDS;
        Self { kind, least_level }
    }

    /// Those of a battle that holds both.
    pub fn with(self, other: Self) -> Self {
        let (either, both) = (self.kind | other.kind, self.kind & other.kind);
        Self {
            kind: either & Self::STRANDS | both & Self::SWIMS,
            least_level: self.least_level.max(other.least_level),
        }
    }
}
