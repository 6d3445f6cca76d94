//! The amounts of `patches/legaia/ap_gain.asm`.

use crate::games::link::Linker;
use crate::model::Scale;

const FULL_GAUGE: u32 = 100;
/// The game adds damage's AP as one byte, after boosts of a quarter and a tenth.
const MAX_FROM_DAMAGE: u32 = 188;

#[derive(Clone, Copy, PartialEq, Eq, derive_more::Display)]
#[display("{action} AP an action, {spirit} for Spirit, {damage} for a full bar of damage")]
pub struct ApGain {
    action: u32,
    spirit: u32,
    /// For losing all of one's HP.
    damage: u32,
}

impl ApGain {
    pub const RETAIL: Self = Self { action: 8, spirit: 32, damage: 100 };

    pub fn scaled(scale: Scale) -> Self {
        let Self { action, spirit, damage } = Self::RETAIL;
        Self {
            action: scale.apply(action),
            spirit: scale.apply(spirit),
            damage: scale.apply(damage),
        }
    }

    pub fn capped(self) -> Self {
        Self {
            action: self.action.min(FULL_GAUGE),
            spirit: self.spirit.min(FULL_GAUGE),
            damage: self.damage.min(MAX_FROM_DAMAGE),
        }
    }

    pub fn define(self, linker: &mut Linker) {
        linker.define("action_ap", self.action);
        linker.define("spirit_ap", self.spirit);
        linker.define("spirit_ap_boost_1", self.spirit + self.spirit / 10);
        linker.define("spirit_ap_boost_2", self.spirit + self.spirit / 4);
        linker.define("damage_ap", self.damage);
    }
}
