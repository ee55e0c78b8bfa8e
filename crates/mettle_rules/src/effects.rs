//! Potions, rings, oils, poison, regeneration, curses and stuns, as one concept.
//!
//! ```
//! use std::time::Duration;
//!
//! use mettle_rules::{definitions::Definitions, effects::*};
//!
//! let (definitions, turn) = (Definitions::default(), Duration::from_secs(1));
//! let (mut effects, mut events) = (Effects::default(), Vec::new());
//! Bearer::new(&mut effects, &definitions, turn, &mut events).apply("venom".into(), None)?;
//! assert_eq!(effects.get("venom").unwrap().seconds_left, Some(50.0));
//! # Ok::<(), mettle_rules::refusal::Refusal>(())
//! ```

mod bearer;
mod clock;
mod events;
mod impose;

pub use bearer::Bearer;
pub use events::{EffectEnd, EffectEvent};

pub use crate::makeup::{
    Actor, Effect, EffectStatus, Effects, Factors, Harming, Healing, Imposed, Sums,
};
