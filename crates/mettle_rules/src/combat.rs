//! The strike, the timeline of a move, effects and turns, and whole fighters as plain data.

mod cooldowns;
mod creature;
mod effects;
mod guard;
mod melee;
mod mover;
mod moves;
mod pace;
mod poise;
mod prop;
mod ranged;
mod rule_set;
mod shape;
mod situation;
mod standing;
mod tactics;
mod timeline;
mod turn;

pub use self::{
    cooldowns::*, creature::*, effects::*, melee::*, mover::*, pace::*, poise::*, prop::*,
    ranged::*, rule_set::*, shape::*, situation::*, standing::*, tactics::*, timeline::*, turn::*,
};
