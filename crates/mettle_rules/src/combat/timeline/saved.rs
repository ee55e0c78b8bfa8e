//! A timeline as it is saved, sent and shown. Its times are in seconds there.

use std::fmt;

use glam::Vec3;

use super::{AttackOptions, Details, Hold, SwingOrder};
use crate::{
    authored::Move,
    base::{Name, Shared, as_seconds, derives::*},
};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Timeline {
    #[serde(with = "as_seconds")]
    elapsed: u64,
    #[serde(with = "as_seconds")]
    wind_up: u64,
    #[serde(with = "as_seconds")]
    duration: u64,
    landed: bool,
    timed_by_game: bool,
    signalled: bool,
    options: AttackOptions,
    tag: u64,
    serial: u64,
    opener: Option<Name>,
    waiting: Option<Box<SwingOrder>>,
    speed: Option<f32>,
    way: Option<Shared<Move>>,
    #[serde(with = "as_seconds")]
    active: u64,
    hold: Hold,
    #[serde(with = "as_seconds")]
    charged: u64,
    cut_from: Option<f64>,
    toward: Option<Vec3>,
    heading: Vec3,
    stride: f32,
    reach: f32,
    arc: f32,
}

/// Converts both ways, given the fields of a timeline, of its details and of its order.
macro_rules! convert {
    ($($own:ident)+; $($detail:ident)+; $($asked:ident)+) => {
        impl From<super::Timeline> for Timeline {
            fn from(super::Timeline { $($own,)+ details }: super::Timeline) -> Self {
                let Details { $($detail,)+ order: SwingOrder { $($asked),+ } } = (*details).clone();
                Self { $($own,)+ $($detail,)+ $($asked),+ }
            }
        }

        impl From<Timeline> for super::Timeline {
            fn from(Timeline { $($own,)+ $($detail,)+ $($asked),+ }: Timeline) -> Self {
                let details = Details { $($detail,)+ order: SwingOrder { $($asked),+ } };
                Self { $($own,)+ details: Shared::new(details) }
            }
        }
    };
}
convert! {
    elapsed wind_up active duration landed serial speed way cut_from stride;
    signalled waiting charged heading reach arc;
    options timed_by_game tag opener hold toward
}

impl fmt::Debug for super::Timeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Timeline::from(self.clone()).fmt(f)
    }
}
