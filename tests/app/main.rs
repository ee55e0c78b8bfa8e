//! Tests of a whole `App`, through the public API. They are one binary, since each links Bevy.

mod action;
mod aftermath;
mod assets;
mod avian;
mod brawl;
mod content;
mod creatures;
mod crowds;
mod determinism;
mod effects;
mod engines;
mod equipment;
#[path = "falls/all.rs"]
mod falls;
mod frequencies;
mod fx;
mod games;
mod given;
mod harm;
mod hunt;
mod hunting;
mod life_cycle;
mod logs;
mod medicine;
mod melee;
mod mid_fight;
mod one_fight;
mod pain;
mod pain_properties;
mod panel;
mod ranged;
mod ranged_without_physics;
mod rapier;
mod replication;
mod rollback;
mod saves;
mod senseless_values;
mod setups;
mod sim;
mod skirmish;
mod storage;
mod stored;
mod swing_targets;
mod swings;
mod untidy;

use engines::rapier as engine;
