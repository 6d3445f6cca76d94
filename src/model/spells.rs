//! Spells, in a game whose spells a run can change.

use super::{Id, ItemId, Name};

ids! {
    SpellId in spells,
    /// The number is that of the piece's item.
    GearSpellId in gear_spells,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spell {
    /// The item that holds its name, price, school and level.
    pub item: ItemId,
    pub effect: SpellEffect,
    pub target: SpellTarget,
    /// Of this and the next two, an effect uses one at most. The others are 0.
    pub power: u8,
    /// The ailments that it inflicts or cures.
    pub ailments: u8,
    /// The elements that it guards against.
    pub wards: u8,
    /// The elements by which it is resisted.
    pub element: u8,
    pub accuracy: u8,
    pub in_menu: Option<MenuUse>,
    /// Whether it is the one spell that a confused enemy casts on its own side.
    pub when_confused: bool,
    /// Bit n is set when hero n can learn it.
    pub learners: u8,
    pub promoted_learners: u8,
    pub picture: u8,
    pub colour: u8,
    /// What the battle says when it works; 0 for nothing.
    pub message: u8,
}

/// What a spell does in battle.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum SpellEffect {
    Nothing,
    /// One to two times its power, and twice that if it lands.
    Damage,
    DamageUndead,
    Inflict,
    /// Never misses a target of 300 HP or less that does not resist it, and never hits another.
    InflictWeak,
    Slow,
    Scare,
    EvadeDown,
    StripResistances,
    /// One to two times its power.
    Heal,
    /// All HP, and every ailment.
    Restore,
    Cure,
    AbsorbUp,
    EvadeUp,
    DamageUp,
    Haste,
    Ward,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum SpellTarget {
    AllFoes,
    OneFoe,
    Caster,
    AllAllies,
    OneAlly,
}

/// What a spell does outside battle.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum MenuUse {
    HealOne,
    HealParty,
    Restore,
    CurePoison,
    CureStone,
    Revive,
    ReviveFully,
    LeaveFloor,
    LeaveDungeon,
}

/// A weapon or armour that casts a spell when it is used in battle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GearSpell {
    pub name: Name,
    pub spell: SpellId,
}

impl SpellTarget {
    pub fn is_hostile(self) -> bool {
        matches!(self, Self::AllFoes | Self::OneFoe)
    }

    pub fn is_whole_side(self) -> bool {
        matches!(self, Self::AllFoes | Self::AllAllies)
    }
}
