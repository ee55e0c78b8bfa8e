//! The hunt: a trail west of the arena, with a clearing for each kind of monster, and the boss at its end.

mod barrels;
mod grounds;

pub use barrels::BARRELS;
use bevy::prelude::*;
use bevy_mettle::prelude::*;

use crate::{
    Play,
    beast::Species,
    cast::{Casting, MONSTERS, Role, Shape},
    enemies::Enemy,
    figure::Look,
    workshop::Workshop,
};

/// Where the trail leaves the yard, and where it turns north.
pub const GATE: Vec3 = Vec3::new(-19.5, 0.0, 10.5);
pub const BEND: Vec3 = Vec3::new(-37.0, 0.0, 10.5);
pub const BOSS: &str = "warden";
/// Where the boss's yard begins.
pub const THRESHOLD: Vec3 = Vec3::new(-37.0, 0.0, -22.0);

pub struct Clearing {
    /// The fighter of the file that lives here.
    pub quarry: &'static str,
    pub title: &'static str,
    pub centre: Vec3,
    /// In metres.
    pub radius: f32,
    /// How to beat it.
    pub advice: &'static str,
    /// Where each of them stands, from the centre.
    posts: &'static [Vec3],
    shape: Shape,
}

pub const CLEARINGS: [Clearing; 6] = [
    Clearing {
        quarry: "grey wolf",
        title: "Wolf pack",
        centre: Vec3::new(-47.0, 0.0, 6.0),
        radius: 6.0,
        advice: "Wolves go for the legs. A bomb thins the pack: {bomb}",
        posts: &[Vec3::new(1.0, 0.0, 0.0), Vec3::new(-1.0, 0.0, 1.6), Vec3::new(-0.6, 0.0, -1.7)],
        shape: Shape::Beast(Species::Wolf),
    },
    Clearing {
        quarry: "spider",
        title: "Venomous spider",
        centre: Vec3::new(-27.0, 0.0, -1.0),
        radius: 6.0,
        advice: "Its venom needs a wound, and Quen keeps wounds off: {Quen}",
        posts: &[Vec3::ZERO],
        shape: Shape::Beast(Species::Spider),
    },
    Clearing {
        quarry: "archer",
        title: "Archer",
        centre: Vec3::new(-49.5, 0.0, -11.0),
        radius: 6.0,
        advice: "Step out of the line, take cover, or hold {guard} as you close in",
        posts: &[Vec3::ZERO],
        shape: Shape::Figure(Look::archer()),
    },
    Clearing {
        quarry: "ghost",
        title: "Ghost",
        centre: Vec3::new(-27.5, 0.0, -18.0),
        radius: 6.0,
        advice: "Only silver wounds a ghost. Oil your blade: {silver oil}",
        posts: &[Vec3::ZERO],
        shape: Shape::Figure(Look::ghost()),
    },
    Clearing {
        quarry: "troll",
        title: "Troll",
        centre: Vec3::new(-50.5, 0.0, -25.0),
        radius: 6.0,
        advice: "Red cannot be blocked, so roll: {roll}. Yellow can be parried: {guard}",
        posts: &[Vec3::ZERO],
        shape: Shape::Figure(Look::troll()),
    },
    Clearing {
        quarry: BOSS,
        title: "The Warden",
        centre: Vec3::new(-33.0, 0.0, -33.0),
        radius: 8.0,
        advice: "Parry or roll, and strike as he recovers. Or watch the plugin play: {autoplay}",
        posts: &[Vec3::ZERO],
        shape: Shape::Figure(Look::warden()),
    },
];

pub fn plugin(app: &mut App) {
    app.init_resource::<Trophies>()
        .add_plugins((grounds::plugin, barrels::plugin))
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, take_trophies.in_set(Play::Others));
}

/// Whether a place is on the hunt's side of its gate.
pub fn covers(place: Vec3) -> bool {
    place.x < GATE.x
}

/// Where one who respawns at a `place` in the hunt starts again.
pub fn start_for(place: Vec3) -> Option<Vec3> {
    covers(place).then_some(if place.z < THRESHOLD.z + 1.0 { THRESHOLD } else { BEND })
}

impl Clearing {
    /// Where its path leaves the trail.
    pub fn turning(&self) -> Vec3 {
        BEND.with_z(self.centre.z.max(THRESHOLD.z))
    }

    /// Whether a player here is close enough to need its advice.
    pub fn is_near(&self, place: Vec3) -> bool {
        covers(place) && place.distance(self.centre) < self.radius + 4.5
    }
}

/// Which of the clearings the player has ever emptied.
#[derive(Resource, Default)]
pub struct Trophies(pub [bool; CLEARINGS.len()]);

fn spawn(mut casting: Casting, mut shop: Workshop) {
    for clearing in &CLEARINGS {
        for &post in clearing.posts {
            let home = Transform::from_translation(clearing.centre + post)
                .looking_at(clearing.turning(), Vec3::Y);
            let enemy = Enemy::new(clearing.centre);
            casting
                .spawn(&mut shop, clearing.quarry, home, clearing.shape)
                .insert((enemy, MONSTERS));
        }
    }
}

fn take_trophies(fallen: Query<&Role, With<Dead>>, mut trophies: ResMut<Trophies>) {
    for (clearing, taken) in CLEARINGS.iter().zip(&mut trophies.0) {
        let dead = fallen.iter().filter(|role| role.name == clearing.quarry).count();
        *taken |= dead == clearing.posts.len();
    }
}
