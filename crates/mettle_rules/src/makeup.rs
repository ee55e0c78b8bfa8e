//! What a creature and its items are made of: what a designer sets, and what it has learned.

mod body;
mod item;
mod skills;
mod training;
mod wounds;

pub use body::{Arm, Arms, Attributes, Body, Burden, LimbState};
pub use item::{Armour, ArmourClass, Coverage, Gear, Item, Weapon, WeaponClass};
pub use skills::Skills;
pub use training::{Trained, Training};
pub(crate) use wounds::HurtPart;
pub use wounds::Wounds;
