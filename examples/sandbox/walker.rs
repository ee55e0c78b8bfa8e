//! Walking, jumping and falling on rapier's character controller, for the player and the others.

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_mettle::{prelude::*, rules::melee::Readiness};
use bevy_rapier3d::prelude::*;

use crate::Play;

/// From a walker's origin down to its feet, in metres.
pub const HALF_HEIGHT: f32 = 0.9;
const RADIUS: f32 = 0.35;
const GRAVITY: f32 = 9.81;
/// How quickly speed and heading follow the wish, per second.
const AGILITY: f32 = 14.0;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, walk.in_set(Play::Move));
}

#[derive(Component, Default)]
#[require(FallTracker, KinematicCharacterController = controller())]
#[require(Collider = Collider::capsule_y(HALF_HEIGHT - RADIUS, RADIUS))]
pub struct Walker {
    /// The velocity that it wants along the ground, before its burden, in m/s.
    pub wish: Vec3,
    /// Where it wants to face. Without this it faces where it goes.
    pub facing: Option<Vec3>,
    /// How far a lift raises it in this tick, in metres.
    pub carried: Option<f32>,
    pub velocity: Vec3,
    pub grounded: bool,
    /// Where it was a tick ago, for drawing it between ticks.
    pub before: Vec3,
}

impl Walker {
    pub fn leap(&mut self, speed: f32) {
        (self.velocity.y, self.grounded) = (speed, false);
    }

    pub fn is_rising(&self) -> bool {
        self.velocity.y > 0.0
    }

    /// Heads along `offset` at `speed`, until it is within `near` metres. Says whether it is.
    pub fn approach(&mut self, offset: Vec3, near: f32, speed: f32) -> bool {
        let way = offset.with_y(0.0);
        self.wish = if way.length() > near { way.normalize() * speed } else { Vec3::ZERO };
        self.facing = Some(way);
        offset.length() <= near
    }

    /// Where to draw it, given where it is.
    pub fn shown_at(&self, place: &Transform, time: &Time<Fixed>) -> Vec3 {
        self.before.lerp(place.translation, time.overstep_fraction())
    }
}

/// Whether a creature is on its feet.
#[derive(QueryData)]
pub struct Wits {
    health: Option<&'static Health>,
    pain: Option<&'static Pain>,
    conditions: Option<&'static Conditions>,
}

impl WitsItem<'_, '_> {
    pub fn can_act(&self) -> bool {
        Readiness::of(self.health, self.pain, self.conditions, false) == Readiness::Ready
    }
}

fn controller() -> KinematicCharacterController {
    KinematicCharacterController {
        offset: CharacterLength::Absolute(0.02),
        autostep: Some(CharacterAutostep {
            max_height: CharacterLength::Absolute(0.45),
            min_width: CharacterLength::Absolute(0.1),
            include_dynamic_bodies: false,
        }),
        filter_flags: QueryFilterFlags::EXCLUDE_SENSORS,
        ..default()
    }
}

fn walk(
    time: Res<Time>,
    mut walkers: Query<(
        &mut Walker,
        &mut Transform,
        &mut KinematicCharacterController,
        Option<&KinematicCharacterControllerOutput>,
        &CombatSheet,
        Wits,
    )>,
) {
    let seconds = time.delta_secs();
    for (mut walker, mut place, mut controller, moved, sheet, wits) in &mut walkers {
        walker.before = place.translation;
        if let Some(moved) = moved {
            walker.grounded = moved.grounded && !walker.is_rising();
            let hit_ceiling = moved.desired_translation.y > moved.effective_translation.y + 0.02;
            if walker.grounded || hit_ceiling {
                walker.velocity.y = walker.velocity.y.clamp(-0.5, 0.0);
            }
        }

        let ease = if wits.can_act() { sheet.move_ease as f32 / 100.0 } else { 0.0 };
        let wish = (walker.wish * ease).with_y(walker.velocity.y);
        walker.velocity =
            walker.velocity.lerp(wish, AGILITY * seconds) - Vec3::Y * GRAVITY * seconds;
        let step = walker.velocity * seconds;
        if walker.carried.is_some() {
            walker.velocity.y = 0.0;
        }
        controller.translation = Some(step.with_y(walker.carried.take().unwrap_or(step.y)));

        let heading = Dir3::new(walker.facing.unwrap_or(walker.wish).with_y(0.0));
        if let (Ok(heading), true) = (heading, wits.can_act()) {
            let turned = Transform::default().looking_to(heading, Vec3::Y).rotation;
            place.rotation = place.rotation.slerp(turned, AGILITY * seconds).normalize();
        }
    }
}
