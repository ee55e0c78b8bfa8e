//! What a designer sets: rules, bodies, items and definitions. And what a creature has learned,
//! suffered and caught, from which its sheet is derived too.

mod aftermath;
mod body;
mod constants;
mod damage;
mod definitions;
mod effect;
mod effects;
mod game_component;
mod gear;
mod item;
mod modifier;
mod moves;
mod plan;
mod ranged;
mod real_time;
mod skills;
mod tactics;
mod training;
mod wounds;

pub use self::{
    aftermath::*, body::*, constants::*, damage::*, definitions::*, effect::*, effects::*,
    game_component::*, gear::*, item::*, modifier::*, moves::*, plan::*, ranged::*, real_time::*,
    skills::*, tactics::*, training::*, wounds::*,
};
