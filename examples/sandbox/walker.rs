//! Walking, jumping and falling on rapier's character controller, for the player and the others.

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_mettle::{
    action::{Manual, Pushed, Staggered, Steering},
    prelude::*,
    rules::melee::Readiness,
};
use bevy_rapier3d::prelude::*;

use crate::Play;

/// From a person's origin down to its feet, in metres.
pub const HALF_HEIGHT: f32 = 0.9;
pub const GRAVITY: f32 = 9.81;
/// How quickly speed and heading follow the wish, per second.
const AGILITY: f32 = 14.0;
/// How quickly the ground takes the speed out of a push, per second.
const FRICTION: f32 = 4.5;
/// A push of this many m/s takes a walker off its feet, with this share of it upward.
const THROWING_SPEED: f32 = 5.0;
const THROWN_UP: f32 = 0.6;
/// One who has stood on the ground for this many seconds is left out of the physics.
const SETTLED_SECONDS: f32 = 0.5;
/// The collision group of the fallen, whom others walk over.
const FALLEN: Group = Group::GROUP_2;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (take_pushes, walk).chain().in_set(Play::Move));
}

/// The upright capsule that a walker fills. Lengths are in metres.
#[derive(Component, Clone, Copy)]
pub struct Stature {
    pub half_height: f32,
    pub radius: f32,
    /// Whether no push moves it.
    pub is_rooted: bool,
}

impl Default for Stature {
    fn default() -> Self {
        Self { half_height: HALF_HEIGHT, radius: 0.35, is_rooted: false }
    }
}

impl Stature {
    pub fn collider(&self) -> Collider {
        Collider::capsule_y(self.half_height - self.radius, self.radius)
    }

    pub fn feet(&self, place: &Transform) -> Vec3 {
        place.translation - Vec3::Y * self.half_height
    }

    /// How far ahead of its middle its reach begins. A creature with no hands reaches from its front.
    pub fn muzzle(&self, sheet: &CombatSheet) -> f32 {
        if sheet.body.has_slot(Slot::RIGHT_HAND) { 0.0 } else { self.radius }
    }
}

#[derive(Component, Default)]
#[require(FallTracker, Stature, CollisionGroups, KinematicCharacterController = controller())]
pub struct Walker {
    /// The velocity that it wants along the ground, before its burden and its wounds, in m/s. In a
    /// fight, one whom the plugin plays goes by its `Steering` instead.
    pub wish: Vec3,
    /// Where it wants to face. Without this it faces where it goes.
    pub facing: Option<Vec3>,
    /// How far a lift raises it in this tick, in metres.
    pub carried: Option<f32>,
    pub velocity: Vec3,
    pub grounded: bool,
    /// Where it was a tick ago, for drawing it between ticks.
    before: Vec3,
    /// What is left of the pushes that it has had, in m/s.
    shove: Vec3,
    /// The seconds for which it has stood still on the ground.
    still: f32,
}

impl Walker {
    pub fn standing_at(place: Vec3) -> Self {
        Self { before: place, ..default() }
    }

    pub fn is_thrown(&self) -> bool {
        !self.grounded && self.shove.length() > THROWING_SPEED / 2.0
    }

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

    /// Whether the last tick took it nowhere.
    pub fn has_stalled(&self, place: &Transform) -> bool {
        self.before.distance(place.translation) < 0.01
    }

    /// Where to draw it, given where it is.
    pub fn shown_at(&self, place: &Transform, time: &Time<Fixed>) -> Vec3 {
        self.before.lerp(place.translation, time.overstep_fraction())
    }

    /// The same, as an offset in its own frame.
    pub fn drawn_offset(&self, place: &Transform, time: &Time<Fixed>) -> Vec3 {
        place.rotation.inverse() * (self.shown_at(place, time) - place.translation)
    }
}

/// Whether a creature is on its feet, and whether it can act.
#[derive(QueryData)]
pub struct Wits {
    health: Option<&'static Health>,
    pain: Option<&'static Pain>,
    conditions: Option<&'static Conditions>,
    staggered: Has<Staggered>,
}

impl WitsItem<'_, '_> {
    pub fn can_act(&self) -> bool {
        self.is_up() && !self.staggered
    }

    pub fn is_up(&self) -> bool {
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
        filter_groups: Some(CollisionGroups::new(Group::ALL, !FALLEN)),
        ..default()
    }
}

fn take_pushes(mut pushes: MessageReader<Pushed>, mut walkers: Query<(&mut Walker, &Stature)>) {
    for pushed in pushes.read() {
        let walker = walkers.get_mut(pushed.entity).ok().filter(|(_, stature)| !stature.is_rooted);
        let Some((mut walker, stature)) = walker else { continue };
        walker.shove += pushed.velocity.with_y(0.0);
        if pushed.speed >= THROWING_SPEED && stature.half_height <= HALF_HEIGHT {
            walker.leap(THROWN_UP * pushed.speed);
        }
    }
}

fn walk(
    time: Res<Time>,
    mut walkers: Query<(
        &mut Walker,
        &mut Transform,
        &mut KinematicCharacterController,
        Option<&KinematicCharacterControllerOutput>,
        (&Stature, &mut CollisionGroups),
        (Entity, &CombatSheet, Wits, Option<&Swinging>),
    )>,
    played: Query<&Steering, Without<Manual>>,
) {
    let seconds = time.delta_secs();
    for (
        mut walker,
        mut place,
        mut controller,
        moved,
        (stature, mut groups),
        (entity, sheet, wits, swing),
    ) in &mut walkers
    {
        walker.before = place.translation;
        let group = if wits.is_up() { Group::ALL } else { FALLEN };
        groups.set_if_neq(CollisionGroups::new(group, Group::ALL));
        if let Some(moved) = moved {
            walker.grounded = moved.grounded && !walker.is_rising();
            let hit_ceiling = moved.desired_translation.y > moved.effective_translation.y + 0.02;
            if walker.grounded || hit_ceiling {
                walker.velocity.y = walker.velocity.y.clamp(-0.5, 0.0);
            }
        }

        let ease = if wits.can_act() { sheet.walk_factor } else { 0.0 };
        let steering = played.get(entity).ok();
        let fighting = steering.filter(|steering| steering.foe.is_some());
        let wish = fighting.map_or(walker.wish * ease, |it| it.velocity).with_y(walker.velocity.y);
        walker.velocity =
            walker.velocity.lerp(wish, AGILITY * seconds) - Vec3::Y * GRAVITY * seconds;
        let travel = swing.map_or(Vec3::ZERO, Swinging::velocity);
        let momentum = steering.map_or(walker.shove + travel, |steering| steering.momentum);
        let step = (walker.velocity + momentum) * seconds;
        if walker.grounded {
            walker.shove *= 1.0 - FRICTION * seconds;
        }
        if walker.carried.is_some() {
            walker.velocity.y = 0.0;
        }
        let step = step.with_y(walker.carried.take().unwrap_or(step.y));
        let is_still =
            walker.grounded && stature.feet(&place).y < 0.06 && step.xz().length() < 1e-4;
        walker.still = if is_still { walker.still + seconds } else { 0.0 };
        controller.translation = (walker.still < SETTLED_SECONDS).then_some(step);

        let heading = Dir3::new(walker.facing.unwrap_or(walker.wish).with_y(0.0));
        if let Some(steering) = fighting {
            steering.facing.into_iter().for_each(|facing| place.look_to(facing, Vec3::Y));
        } else if let (Ok(heading), true) = (heading, wits.can_act()) {
            let turned = Transform::default().looking_to(heading, Vec3::Y).rotation;
            place.rotation = place.rotation.slerp(turned, AGILITY * seconds).normalize();
        }
    }
}
