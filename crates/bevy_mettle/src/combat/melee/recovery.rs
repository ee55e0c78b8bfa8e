//! The time that an attack takes, for attacks that are paced without a swing.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// The seconds left of the last attack that a network client asked of a fighter.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[reflect(Component, Default)]
#[type_path = "bevy_mettle"]
pub(crate) struct Recovering(pub f32);

impl Recovering {
    pub fn is_under_way(&self) -> bool {
        self.0 > 0.0
    }
}

pub(super) fn recover(time: Option<Res<Time>>, mut fighters: Query<&mut Recovering>) {
    let delta = time.map_or(0.0, |time| time.delta_secs());
    fighters.iter_mut().filter(|left| left.is_under_way()).for_each(|mut left| left.0 -= delta);
}
