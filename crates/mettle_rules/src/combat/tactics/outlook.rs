//! What a fighter can see. It is only what a player could.

use glam::Vec2;

use crate::{
    authored::{Moves, Tactics},
    combat::{
        mover::{Mover, Pace},
        situation::Sighting,
        timeline::Timeline,
    },
    life::Quen,
};

/// A fighter and its foe.
#[derive(Clone, Debug)]
pub struct Outlook<'a> {
    /// How it fights.
    pub tactics: &'a Tactics,
    /// What it picks among.
    pub moves: Moves,
    /// It as one who makes moves, with the one that it is in.
    pub mover: Mover<'a>,
    /// Its shield.
    pub quen: Option<&'a Quen>,
    /// The rules and the definitions.
    pub pace: Pace<'a>,
    /// Where it is.
    pub place: Vec2,
    /// The way that it faces, of length 1.
    pub facing: Vec2,
    /// Whether it can go only left and right, as in a side-on game.
    pub is_on_a_line: bool,
    /// Of its body, in metres.
    pub radius: f32,
    /// What its body adds to its reach, in metres.
    pub front: f32,
    /// Whom it fights.
    pub foe: Foe<'a>,
    /// How many others have a turn to attack that foe.
    pub rivals: u32,
}

/// A fighter's foe.
#[derive(Clone, Copy, Debug)]
pub struct Foe<'a> {
    /// How it stands.
    pub sighting: Sighting<'a>,
    /// Where it is.
    pub place: Vec2,
    /// Of its body, in metres.
    pub radius: f32,
    /// From the fighter's middle to the nearest point of its body, in metres.
    pub gap: f32,
    /// How far its middle is above the fighter's, in metres.
    pub rise: f32,
}

/// Another who is up.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour {
    /// Where it is.
    pub place: Vec2,
    /// Of its body, in metres.
    pub radius: f32,
    /// Whether the fighter takes it for no enemy.
    pub is_friend: bool,
}

/// An enemy who is in a move that may be meant for the fighter.
#[derive(Clone, Copy, Debug)]
pub struct Threat<'a> {
    /// Its move.
    pub timeline: &'a Timeline,
    /// Where it is.
    pub place: Vec2,
    /// Of its body, in metres.
    pub radius: f32,
}

/// What a fighter looks at only when it needs to.
pub trait Surroundings {
    /// Visits at least those whose bodies are within `metres` of its middle, but for it and its foe.
    fn neighbours(&self, metres: f32, visit: impl FnMut(Neighbour));
    /// Visits its foe, and those who have a turn to attack it, if they are in a move.
    fn threats(&self, visit: impl FnMut(Threat));
    /// Whether no wall is between it and its foe.
    fn sees_foe(&self) -> bool;
    /// Whether it would have no harmful fall from the place at `offset` from it.
    fn has_ground(&self, offset: Vec2) -> bool;
}

/// The angle between the way that someone is `facing` and an `offset`, from 0 to 180 degrees.
pub fn bearing(facing: Vec2, offset: Vec2) -> f32 {
    libm::atan2f(facing.perp_dot(offset).abs(), facing.dot(offset) + 0.0).to_degrees()
}
