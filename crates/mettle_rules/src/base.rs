//! What every other floor is written with: tunable fields, names, dice, and the terms of formulas.

#[macro_use]
pub(crate) mod tunable;

mod anatomy;
pub(crate) mod derives;
mod dice;
mod names;
mod refusal;
mod shared;
mod source;
mod terms;
mod time;
mod validate;

pub use self::{anatomy::*, dice::*, names::*, refusal::*, terms::*, tunable::*, validate::*};
pub(crate) use self::{shared::*, source::*, time::*};
