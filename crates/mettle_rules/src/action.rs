//! Real-time combat over the same strike: moves and combos, guards and parries, poise, missiles and
//! blasts.

mod guard;
mod moves;
mod poise;
mod prop;
mod ranged;
mod shape;
mod swing;

pub use poise::{Poise, Stagger};
pub use prop::Prop;
pub use ranged::BlastHit;
pub use shape::SwingShape;
pub use swing::{Pace, SwingOrder, SwingProgress, SwingState};

pub use crate::makeup::{BlastKind, MissileKind, Move};
