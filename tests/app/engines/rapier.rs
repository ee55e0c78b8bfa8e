//! Rapier, as the shared tests see it.

pub use super::bevy_rapier::prelude::{
    Collider, ColliderDisabled, GravityScale, LockedAxes, RigidBody, RigidBodyDisabled, Sensor,
};
pub use super::dimension::{IS_FLAT, rapier_shapes::*};
use super::{bevy_rapier::prelude::*, dimension::*};
pub use crate::engines::view::*;
use bevy::{
    ecs::{schedule::ScheduleLabel, system::SystemParam},
    prelude::*,
};

pub const ENGINE: &str = NAMES[0];
/// Of a long row of like cases, one in this many is run.
pub const ONE_CASE_IN: u32 = if IS_FLAT { 3 } else { 1 };
pub const FIXED: RigidBody = RigidBody::Fixed;
pub const MOVED_BY_POSE: RigidBody = RigidBody::KinematicPositionBased;
pub const MOVED_BY_VELOCITY: RigidBody = RigidBody::KinematicVelocityBased;
/// The schedule of [`add_fixed`], and the end of the step in it.
pub const STEPS_IN: FixedUpdate = FixedUpdate;
pub const WRITEBACK: PhysicsSet = PhysicsSet::Writeback;

pub fn add_fixed(app: &mut App, hertz: f32, substeps: usize) {
    add_in(app, FixedUpdate, TimestepMode::Fixed { dt: hertz.recip(), substeps }, 1.0);
}

/// As the README has it: rapier steps once a frame, by that frame's length.
pub fn add_by_frames(app: &mut App) {
    let mode = TimestepMode::Variable { max_dt: 1.0 / 60.0, time_scale: 1.0, substeps: 1 };
    add_in(app, PostUpdate, mode, 1.0);
}

pub fn add_in_centimetres(app: &mut App) {
    add_in(app, FixedUpdate, TimestepMode::Fixed { dt: 1.0 / 60.0, substeps: 1 }, 100.0);
}

pub fn add_in(app: &mut App, schedule: impl ScheduleLabel + Clone, mode: TimestepMode, unit: f32) {
    let rapier = RapierPhysicsPlugin::<OneWay>::default().with_length_unit(unit);
    app.insert_resource(mode).add_plugins(rapier.in_schedule(schedule.clone()));
    app.add_systems(schedule, walk.before(PhysicsSet::SyncBackend));
}

#[derive(SystemParam)]
struct OneWay<'w, 's> {
    platforms: Query<'w, 's, (), With<ActiveHooks>>,
}

impl BevyPhysicsHooks for OneWay<'_, '_> {
    fn modify_solver_contacts(&self, context: ContactModificationContextView) {
        let up = if self.platforms.contains(context.collider1()) { Vec3::Y } else { Vec3::NEG_Y };
        context.raw.update_as_oneway_platform(lower(up), 0.1);
    }
}

/// Moves a controller as a game would: gravity, less what was in the way.
#[derive(Component, Default)]
pub struct Walker(pub Vec3);

fn walk(
    time: Res<Time>,
    contexts: Query<&RapierConfiguration>,
    mut walkers: Query<(
        &mut Walker,
        &mut KinematicCharacterController,
        &RapierContextEntityLink,
        Option<&KinematicCharacterControllerOutput>,
        Option<&GravityScale>,
    )>,
) {
    for (mut walker, mut controller, link, output, scale) in &mut walkers {
        let physics = contexts.get(link.0).unwrap();
        if !physics.physics_pipeline_active || time.delta_secs() == 0.0 {
            continue;
        }
        let gravity = lift(physics.gravity) * scale.map_or(1.0, |scale| scale.0);
        let up = -gravity.normalize_or(Vec3::NEG_Y);
        controller.up = lower(up);
        if let Some(output) = output {
            let [wanted, made] = [output.desired_translation, output.effective_translation]
                .map(|step| lift(step).dot(up));
            let speed = walker.0.dot(up);
            if wanted * speed > 0.0 && made / wanted < 0.5 {
                walker.0 -= up * speed * (1.0 - made / wanted).min(1.0);
            }
        }
        walker.0 += gravity * time.delta_secs();
        controller.translation = Some(lower(walker.0) * time.delta_secs());
    }
}

pub fn character() -> impl Bundle {
    let controller = KinematicCharacterController { snap_to_ground: None, ..default() };
    (MOVED_BY_POSE, controller, Walker::default())
}

/// Makes a collider something that stays put and stops bodies. Here any collider does.
pub fn scenery() -> impl Bundle {}

pub fn moving(velocity: Vec3) -> impl Bundle {
    Velocity::linear(lower(seen(velocity)))
}

pub fn velocity(body: EntityRef) -> Vec3 {
    let own = || lift(body.get::<Velocity>().unwrap().linear);
    unseen(body.get::<Walker>().map_or_else(own, |walker| walker.0))
}

pub fn set_velocity(mut body: EntityWorldMut, velocity: Vec3) {
    match body.get_mut::<Walker>() {
        Some(mut walker) => walker.0 = seen(velocity),
        None => body.get_mut::<Velocity>().unwrap().linear = lower(seen(velocity)),
    }
}

fn configuration(world: &mut World) -> Mut<'_, RapierConfiguration> {
    let mut default = world.query_filtered::<Entity, With<DefaultRapierContext>>();
    let context = default.single(world).unwrap();
    world.get_mut(context).unwrap()
}

pub fn set_gravity(world: &mut World, gravity: Vec3) {
    configuration(world).gravity = lower(seen(gravity));
}

pub fn set_physics_paused(world: &mut World, paused: bool) {
    configuration(world).physics_pipeline_active = !paused;
}

pub fn may_sleep() -> impl Bundle {
    Sleeping::default()
}

pub fn is_asleep(body: EntityRef) -> bool {
    body.get::<Sleeping>().unwrap().sleeping
}

/// What a game must do for a sleeper whose floor has gone. Rapier wakes it by itself.
pub fn wake(_: EntityWorldMut) {}

/// Has it meet only what is in the same layer.
pub fn put_in_layer(mut entity: EntityWorldMut, layer: u32) {
    let group = Group::from_bits_retain(1 << layer);
    let groups = CollisionGroups::new(group, group);
    if let Some(mut controller) = entity.insert(groups).get_mut::<KinematicCharacterController>() {
        controller.filter_groups = Some(groups);
    }
}

/// Queries find it, and bodies pass through it.
pub fn ghostly() -> impl Bundle {
    SolverGroups::new(Group::NONE, Group::NONE)
}

/// Bodies rise through it, and stand on it.
pub fn one_way() -> impl Bundle {
    ActiveHooks::MODIFY_SOLVER_CONTACTS
}

pub fn slippery() -> impl Bundle {
    Friction { coefficient: 0.0, combine_rule: CoefficientCombineRule::Min }
}

pub fn dense(density: f32) -> impl Bundle {
    ColliderMassProperties::Density(density)
}

pub fn bouncy(coefficient: f32) -> impl Bundle {
    Restitution { coefficient, combine_rule: CoefficientCombineRule::Max }
}

/// Fixes `limb` to `body`, at `offset` from it. The two do not collide.
pub fn weld(world: &mut World, body: Entity, limb: Entity, offset: Vec3) {
    let mut joint = FixedJointBuilder::new().local_anchor1(lower(seen(offset))).build();
    joint.set_contacts_enabled(false);
    world.entity_mut(limb).insert(ImpulseJoint::new(body, joint));
}

pub fn in_no_layer() -> impl Bundle {
    CollisionGroups::new(Group::NONE, Group::NONE)
}

/// Rapier has no other way to place a body.
pub fn placed_at(place: Vec3) -> impl Bundle {
    placed(place)
}

pub fn compound(parts: Vec<(Vec3, Collider)>) -> Collider {
    Collider::compound(
        parts.into_iter().map(|(place, part)| (lower(seen(place)), LEVEL, part)).collect(),
    )
}
