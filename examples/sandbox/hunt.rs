//! The hunt: a trail west of the arena, with a clearing for each kind of monster.

mod barrels;
mod grounds;

pub use barrels::BARRELS;
use bevy::prelude::*;
use bevy_mettle::prelude::*;

use crate::{
    Play,
    beast::Species,
    cast::{Casting, MONSTERS, Role, Shape},
    enemies::{Enemy, Temper},
    figure::Look,
    workshop::Workshop,
};

/// Where the trail leaves the yard, and where it turns north.
pub const GATE: Vec3 = Vec3::new(-19.5, 0.0, 10.5);
pub const BEND: Vec3 = Vec3::new(-37.0, 0.0, 10.5);
pub const CLEARING_RADIUS: f32 = 6.0;

pub struct Clearing {
    /// The fighter of the file that lives here.
    pub quarry: &'static str,
    pub title: &'static str,
    pub centre: Vec3,
    /// How to beat it.
    pub advice: &'static str,
    /// Where each of them stands, from the centre.
    posts: &'static [Vec3],
    shape: Shape,
    temper: Temper,
}

pub const CLEARINGS: [Clearing; 5] = [
    Clearing {
        quarry: "grey wolf",
        title: "Wolf pack",
        centre: Vec3::new(-47.0, 0.0, 6.0),
        advice: "Wolves go for the legs, one at a time. A bomb thins the pack: {bomb}",
        posts: &[Vec3::new(1.0, 0.0, 0.0), Vec3::new(-1.0, 0.0, 1.6), Vec3::new(-0.6, 0.0, -1.7)],
        shape: Shape::Beast(Species::Wolf),
        temper: Temper { notice: 6.0, speed: 5.2, pause: 1.6, aims_at: Some(BodyPart::LEFT_LEG) },
    },
    Clearing {
        quarry: "spider",
        title: "Venomous spider",
        centre: Vec3::new(-27.0, 0.0, -1.0),
        advice: "Its venom needs a wound, and Quen keeps wounds off: {Quen}",
        posts: &[Vec3::ZERO],
        shape: Shape::Beast(Species::Spider),
        temper: Temper { notice: 5.5, speed: 4.0, pause: 0.6, aims_at: None },
    },
    Clearing {
        quarry: "archer",
        title: "Archer",
        centre: Vec3::new(-49.5, 0.0, -11.0),
        advice: "Step out of the line, take cover, or hold {guard} as you close in",
        posts: &[Vec3::ZERO],
        shape: Shape::Figure(Look::archer()),
        temper: Temper { notice: 10.0, speed: 2.5, pause: 0.7, aims_at: None },
    },
    Clearing {
        quarry: "ghost",
        title: "Ghost",
        centre: Vec3::new(-27.5, 0.0, -18.0),
        advice: "Only silver wounds a ghost. Oil your blade: {silver oil}",
        posts: &[Vec3::ZERO],
        shape: Shape::Figure(Look::ghost()),
        temper: Temper { notice: 5.5, speed: 2.4, pause: 0.7, aims_at: Some(BodyPart::RIGHT_ARM) },
    },
    Clearing {
        quarry: "troll",
        title: "Troll",
        centre: Vec3::new(-37.0, 0.0, -32.0),
        advice: "Red cannot be blocked, so roll: {roll}. Yellow can be parried: {guard}",
        posts: &[Vec3::ZERO],
        shape: Shape::Figure(Look::troll()),
        temper: Temper { notice: 6.5, speed: 2.3, pause: 0.8, aims_at: None },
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

impl Clearing {
    /// Where its path leaves the trail.
    pub fn turning(&self) -> Vec3 {
        BEND.with_z(self.centre.z.max(-22.0))
    }

    /// Whether a player here is close enough to need its advice.
    pub fn is_near(&self, place: Vec3) -> bool {
        covers(place) && place.distance(self.centre) < self.temper.notice + 3.5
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
            let enemy = Enemy::new(clearing.temper, clearing.centre);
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
