//! Tests of a whole `App`, through the public API. They are one binary, since each links Bevy.

mod aftermath;
mod assets;
mod brawl;
mod determinism;
mod duel_replay;
mod equipment;
mod falls;
mod frequencies;
mod fx;
mod games;
mod harm;
mod logs;
mod medicine;
mod melee;
mod pain;
mod pain_properties;
mod replication;
mod rollback;
mod saves;
mod senseless_values;
mod sim;
mod skirmish;
mod stored;
mod swings;
