//! What marks a creature as a fighter.

#[cfg(feature = "bevy")]
use super::Conditions;
use super::Stamina;
#[cfg(feature = "bevy")]
use crate::{authored::Arms, authored::Attributes, authored::Body, authored::Skills};
use crate::{
    authored::Burden,
    base::{PerLimb, derives::*},
    sheet::CombatSheet,
};

/// One who can attack and be attacked. It brings a plain human's arms, attributes, body, skills,
/// burden, stamina and Health; give any of them to have it otherwise.
#[apply(saved_component!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", require(Arms, Attributes, Body, Skills, Burden, Stamina, Conditions))]
#[cfg_attr(feature = "bevy", require(CombatSheet, crate::life::Health, crate::base::Dice))]
#[serde(default)]
pub struct Fighter {
    pub(crate) blocks: u32,
    /// Items that broke since the sheet was made, so that none breaks twice.
    #[serde(skip)]
    #[cfg_attr(feature = "bevy", reflect(ignore))]
    pub(crate) just_broke: PerLimb<bool>,
}

impl Fighter {
    /// A fighter that has blocked `blocks` times since its last turn ended.
    pub fn having_blocked(blocks: u32) -> Self {
        Self { blocks, ..Self::default() }
    }

    /// How often it has blocked since its last turn ended.
    pub fn blocks(&self) -> u32 {
        self.blocks
    }
}

impl CombatSheet {
    /// Brings a fighter's live state in line with this sheet, which has just been made for it.
    pub fn apply_to(&self, fighter: &mut Fighter, stamina: &mut Stamina, burden: &mut Burden) {
        fighter.just_broke = PerLimb::default();
        stamina.set_max(self.max_stamina);
        burden.state = self.burden;
    }
}
