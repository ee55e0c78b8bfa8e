//! Avian, as the shared tests see it.

pub use super::bevy_avian::prelude::{
    Collider, ColliderDisabled, GravityScale, LockedAxes, RigidBody, RigidBodyDisabled, Sensor,
};
pub use super::dimension::{IS_FLAT, avian_shapes::*};
use super::{bevy_avian::prelude::*, dimension::*};
pub use crate::engines::view::*;
use bevy::{
    ecs::{schedule::ScheduleLabel, system::SystemParam},
    prelude::*,
};

pub const ENGINE: &str = NAMES[1];
/// Of a long row of like cases, one in this many is run, since an unoptimised step is slow.
pub const ONE_CASE_IN: u32 = if IS_FLAT { 6 } else { 3 };
pub const FIXED: RigidBody = RigidBody::Static;
pub const MOVED_BY_POSE: RigidBody = RigidBody::Kinematic;
pub const MOVED_BY_VELOCITY: RigidBody = RigidBody::Kinematic;
/// The schedule of [`add_fixed`], and the end of the step in it.
pub const STEPS_IN: FixedPostUpdate = FixedPostUpdate;
pub const WRITEBACK: PhysicsSystems = PhysicsSystems::Writeback;

/// Avian follows the app's fixed clock. Without more than one substep, it takes its usual six.
pub fn add_fixed(app: &mut App, _hertz: f32, substeps: usize) {
    add_in(app, FixedPostUpdate, FixedUpdate, 1.0);
    if substeps > 1 {
        app.insert_resource(SubstepCount(substeps as u32));
    }
}

pub fn add_by_frames(app: &mut App) {
    add_in(app, PostUpdate, Update, 1.0);
}

pub fn add_in_centimetres(app: &mut App) {
    add_in(app, FixedPostUpdate, FixedUpdate, 100.0);
    app.insert_resource(Gravity(lower(Vec3::NEG_Y * 981.0)));
}

pub fn add_in(app: &mut App, steps: impl ScheduleLabel, walks: impl ScheduleLabel, unit: f32) {
    let avian = PhysicsPlugins::new(steps).with_length_unit(unit);
    app.add_plugins(avian.with_collision_hooks::<Ghosts>());
    app.add_systems(walks, walk.before(PhysicsSystems::First));
}

#[derive(SystemParam)]
struct Ghosts<'w, 's> {
    colliders: Query<'w, 's, (&'static Position, &'static RigidBody)>,
}

impl CollisionHooks for Ghosts<'_, '_> {
    /// A one-way platform holds only what is above it.
    fn modify_contacts(&self, pair: &mut ContactPair, _: &mut Commands) -> bool {
        let [mut platform, mut body] =
            self.colliders.get_many([pair.collider1, pair.collider2]).unwrap();
        if body.1.is_static() {
            std::mem::swap(&mut platform, &mut body);
        }
        body.0.y > platform.0.y + 0.9
    }

    fn filter_pairs(&self, _: Entity, _: Entity, _: &mut Commands) -> bool {
        false
    }
}

/// Moves a character as avian's own examples do, and has it keep up with a lift.
fn walk(
    (time, physics, gravity): (Res<Time>, Res<Time<Physics>>, Res<Gravity>),
    slide: MoveAndSlide,
    lifts: Query<&LinearVelocity, Without<CustomPositionIntegration>>,
    mut walkers: Query<
        (
            (Entity, &Collider, &CollisionLayers, Option<&GravityScale>),
            (&mut Transform, &mut LinearVelocity),
        ),
        With<CustomPositionIntegration>,
    >,
) {
    if physics.is_paused() || time.delta_secs() == 0.0 {
        return;
    }
    let step = time.delta().mul_f64(physics.relative_speed_f64());
    for ((entity, shape, layers, scale), (mut pose, mut velocity)) in &mut walkers {
        let gravity = gravity.0 * scale.map_or(1.0, |scale| scale.0);
        let mut carried = lower(Vec3::ZERO);
        let moved = slide.move_and_slide(
            shape,
            lower(pose.translation),
            angle(pose.rotation),
            velocity.0 + gravity * step.as_secs_f32(),
            step,
            &MoveAndSlideConfig::default(),
            &SpatialQueryFilter::from_mask(layers.filters).with_excluded_entities([entity]),
            |hit| {
                carried = lifts.get(hit.entity).map_or(carried, |lift| lift.0);
                MoveAndSlideHitResponse::Accept
            },
        );
        let layer = pose.translation - lift(lower(pose.translation));
        pose.translation = lift(moved.position) + layer;
        velocity.0 = moved.projected_velocity + carried;
    }
}

pub fn character() -> impl Bundle {
    (RigidBody::Kinematic, CustomPositionIntegration)
}

/// Makes a collider something that stays put and stops bodies.
pub fn scenery() -> impl Bundle {
    FIXED
}

pub fn moving(velocity: Vec3) -> impl Bundle {
    LinearVelocity(lower(seen(velocity)))
}

pub fn velocity(body: EntityRef) -> Vec3 {
    unseen(lift(body.get::<LinearVelocity>().unwrap().0))
}

pub fn set_velocity(mut body: EntityWorldMut, velocity: Vec3) {
    body.get_mut::<LinearVelocity>().unwrap().0 = lower(seen(velocity));
}

pub fn set_gravity(world: &mut World, gravity: Vec3) {
    world.insert_resource(Gravity(lower(seen(gravity))));
}

pub fn set_physics_paused(world: &mut World, paused: bool) {
    let mut time = world.resource_mut::<Time<Physics>>();
    if paused { time.pause() } else { time.unpause() }
}

pub fn may_sleep() -> impl Bundle {}

pub fn is_asleep(body: EntityRef) -> bool {
    body.contains::<Sleeping>()
}

/// What a game must do for a sleeper whose floor has gone.
pub fn wake(mut body: EntityWorldMut) {
    body.remove::<Sleeping>();
}

/// Has it meet only what is in the same layer.
pub fn put_in_layer(mut entity: EntityWorldMut, layer: u32) {
    entity.insert(CollisionLayers::from_bits(1 << layer, 1 << layer));
}

/// Queries find it, and bodies pass through it.
pub fn ghostly() -> impl Bundle {
    ActiveCollisionHooks::FILTER_PAIRS
}

/// Bodies rise through it, and stand on it.
pub fn one_way() -> impl Bundle {
    ActiveCollisionHooks::MODIFY_CONTACTS
}

pub fn slippery() -> impl Bundle {
    Friction::ZERO.with_combine_rule(CoefficientCombine::Min)
}

pub fn dense(density: f32) -> impl Bundle {
    ColliderDensity(density)
}

pub fn bouncy(coefficient: f32) -> impl Bundle {
    Restitution::new(coefficient).with_combine_rule(CoefficientCombine::Max)
}

/// Fixes `limb` to `body`, at `offset` from it. The two do not collide.
pub fn weld(world: &mut World, body: Entity, limb: Entity, offset: Vec3) {
    world.spawn((
        FixedJoint::new(body, limb).with_local_anchor1(lower(seen(offset))),
        JointCollisionDisabled,
    ));
}

pub fn in_no_layer() -> impl Bundle {
    CollisionLayers::NONE
}

/// The engine's other way to place a body.
pub fn placed_at(place: Vec3) -> impl Bundle {
    Position(lower(seen(place)))
}

pub fn compound(parts: Vec<(Vec3, Collider)>) -> Collider {
    Collider::compound(
        parts.into_iter().map(|(place, part)| (lower(seen(place)), LEVEL, part)).collect(),
    )
}
