//! What every other floor stands on: stages, requests and outcomes, cues, warnings, equipment, and
//! noticing edits.

mod ahead;
#[cfg(any(feature = "ggrs", feature = "replicon"))]
pub(crate) mod backlog;
pub mod cues;
pub(crate) mod derives;
pub(crate) mod edits;
mod equipment;
mod mirror;
mod outcomes;
mod places;
mod plane;
mod pushes;
pub mod requests;
pub mod schedule;
mod threads;
mod warnings;

pub(crate) use self::{
    ahead::*, edits::*, mirror::*, outcomes::*, places::*, plane::*, threads::*, warnings::*,
};
pub use self::{
    cues::*,
    equipment::*,
    places::Facing,
    plane::{Plane, UnitsPerMetre},
    pushes::*,
    requests::*,
    schedule::*,
};
