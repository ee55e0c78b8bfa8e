//! The strike, the timeline of a move, effects and turns, and whole fighters as plain data.

mod creature;
mod effects;
mod guard;
mod melee;
mod moves;
mod poise;
mod prop;
mod ranged;
mod rule_set;
mod shape;
mod standing;
mod timeline;
mod turn;

pub use self::{
    creature::*, effects::*, melee::*, poise::*, prop::*, ranged::*, rule_set::*, shape::*,
    standing::*, timeline::*, turn::*,
};
