//! What a creature and its items are made of: what a designer sets, and what it has learned.

mod body;
mod effect;
mod effects;
mod game_component;
mod item;
mod modifier;
mod moves;
mod ranged;
mod skills;
mod training;
mod wounds;

pub use body::{Arm, Arms, Attributes, Body, Burden, LimbState};
pub(crate) use effect::{BUILT_IN_EFFECTS, Stat};
pub use effect::{Effect, Factors, Harming, Healing, Imposed, Sums};
pub(crate) use effects::{Active, affected};
pub use effects::{Actor, EffectStatus, Effects};
pub use game_component::GameComponent;
pub use item::{Armour, ArmourClass, Coverage, Gear, Item, Weapon, WeaponClass};
pub use modifier::Modifier;
pub(crate) use moves::BUILT_IN_MOVES;
pub use moves::Move;
pub use ranged::{BlastKind, MissileKind};
pub use skills::Skills;
pub use training::{Trained, Training};
pub(crate) use wounds::HurtPart;
pub use wounds::Wounds;
