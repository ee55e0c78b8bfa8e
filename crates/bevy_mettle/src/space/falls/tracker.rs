//! One body's fall, and its landings.

use bevy::{ecs::entity::MapEntities, prelude::*};
use mettle_rules::falls::{Fall, Landing};
use serde::{Deserialize, Serialize};

/// Measures the falls of a dynamic rigid body, or of a character: one with rapier's
/// `KinematicCharacterController`, or a kinematic body in avian. Put it on that very entity.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// fn shove(bully: Entity, victim: &mut FallTracker) {
///     // Whoever pushes gets the credit if the fall kills.
///     victim.blame(bully);
/// }
/// ```
#[derive(
    Component, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize, MapEntities,
)]
#[reflect(Component, Default, Serialize, Deserialize)]
#[type_path = "bevy_mettle"]
#[require(super::Probe, super::Still)]
#[serde(default)]
pub struct FallTracker {
    pub(super) fall: Fall,
    pub(super) height: f32,
    landing: Landing,
    suspended: bool,
    pub(super) next_landing_free: bool,
    #[entities]
    pub(super) cause: Option<Entity>,
    /// The seconds spent on the ground since `cause` was set.
    pub(super) cause_age: f32,
    /// Landings that wait for the combat schedule.
    #[entities]
    pub(super) unpaid: Vec<Landed>,
    /// The height of a fall that a cushion ended, whose cue waits likewise.
    pub(super) cushioned: Option<f32>,
    /// Whether the body was `Disabled` while those waited, so that they may be a past life's.
    #[reflect(ignore)]
    #[serde(skip)]
    pub(super) pooled: bool,
}

impl FallTracker {
    /// A tracker whose first landing is neither reported nor charged, for one who spawns in the air.
    pub fn first_landing_free() -> Self {
        Self { next_landing_free: true, ..Self::default() }
    }

    /// Whether the body is off the ground, rising or falling.
    pub fn is_airborne(&self) -> bool {
        self.fall.is_airborne()
    }

    /// The height that landing now would be charged, in metres. `FallForecast` gives its tier.
    pub fn height(&self) -> f32 {
        self.height
    }

    /// Forgets the fall so far, as for a respawn or a ledge grab. If the body is still in the air, a
    /// new fall starts from there.
    pub fn end_fall(&mut self) {
        self.fall.end();
        (self.height, self.landing, self.cause) = (0.0, Landing::Plain, None);
        if std::mem::take(&mut self.pooled) {
            self.unpaid.clear();
            self.cushioned = None;
        }
    }

    pub(super) fn has_unpaid(&self) -> bool {
        !self.unpaid.is_empty() || self.cushioned.is_some()
    }

    /// Stops or resumes tracking, as for flying or climbing. Stopping ends the fall.
    pub fn set_suspended(&mut self, suspended: bool) {
        self.suspended = suspended;
        if suspended {
            self.end_fall();
        }
    }

    /// Whether tracking is suspended.
    pub fn is_suspended(&self) -> bool {
        self.suspended
    }

    /// Says how the next landing is made. It is `Plain` again after that one.
    pub fn set_landing(&mut self, landing: Landing) {
        self.landing = landing;
    }

    /// How the next landing will be made.
    pub fn landing(&self) -> Landing {
        self.landing
    }

    /// Credits `cause` with this fall, or with one that begins before the body has spent
    /// `FallRules::credit_time` on the ground: a shove off a cliff then credits the kill.
    pub fn blame(&mut self, cause: Entity) {
        (self.cause, self.cause_age) = (Some(cause), 0.0);
    }

    /// Who would be credited with the fall.
    pub fn cause(&self) -> Option<Entity> {
        self.cause
    }
}

/// Written for each landing of at least `FallRules::least_height`, harmless or not, in the first
/// combat tick after it. A `Harm` of the kind `Fall` follows in that tick.
#[derive(Message, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, MapEntities)]
#[type_path = "bevy_mettle"]
#[non_exhaustive]
pub struct Landed {
    /// Who landed.
    #[entities]
    pub entity: Entity,
    /// The height of the fall by the rules' measure, in metres.
    pub height: f32,
    /// What that counts as on this `Surface`, in metres. The four tiers get this.
    pub effective_height: f32,
    /// The plain drop from the highest point, in metres.
    pub drop: f32,
    /// The speed toward the ground, in m/s.
    pub speed: f32,
    /// The point of contact in the world.
    pub place: Vec3,
    /// The ground's normal there.
    pub normal: Vec3,
    /// The entity of the collider landed on. It may have been despawned since.
    #[entities]
    pub ground: Entity,
    /// Whether it was a roll.
    pub landing: Landing,
    /// Who is credited with the fall.
    #[entities]
    pub cause: Option<Entity>,
}
