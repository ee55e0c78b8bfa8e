//! Falls and swings under rollback, with rapier in the session's schedule and snapshotted.

use bevy::{ecs::system::ScheduleSystem, prelude::*};
use bevy_ggrs::prelude::*;
use bevy_mettle::{ggrs::MettleGgrsPlugin, prelude::*};
use bevy_rapier3d::{
    prelude::*,
    rapier::prelude::{CCDSolver, DefaultBroadPhase, IslandManager, NarrowPhase},
};

use super::{Mismatches, session_of};
use crate::{logs, sim::*};

type Context<'a> =
    (&'a mut RapierContextSimulation, &'a mut RapierRigidBodySet, &'a mut RapierContextColliders);

#[derive(Clone)]
struct World3d {
    phases: (IslandManager, DefaultBroadPhase, NarrowPhase, CCDSolver),
    bodies: RapierRigidBodySet,
    colliders: RapierContextColliders,
}

/// Rapier's world as the last frame left it.
#[derive(Resource, Clone, Default)]
struct Snapshot(Option<World3d>);

fn snapshot(context: Single<Context>, mut snapshot: ResMut<Snapshot>) {
    let (own, bodies, colliders) = context.into_inner();
    let phases = (
        own.islands.clone(),
        own.broad_phase.clone(),
        own.narrow_phase.clone(),
        own.ccd_solver.clone(),
    );
    snapshot.0 = Some(World3d { phases, bodies: bodies.clone(), colliders: colliders.clone() });
}

fn restore(context: Single<Context>, snapshot: Res<Snapshot>) {
    let (own, mut bodies, mut colliders) = context.into_inner();
    let (own, Some(saved)) = (own.into_inner(), snapshot.0.clone()) else { return };
    (own.islands, own.broad_phase, own.narrow_phase, own.ccd_solver) = saved.phases;
    (*bodies, *colliders) = (saved.bodies, saved.colliders);
}

fn swing_without_pause(
    idle: Query<(Entity, &Faction), Without<Swinging>>,
    mut swings: MessageWriter<Swing>,
) {
    let idle = idle.iter().sort_by_key::<&Faction, _>(|faction| faction.0);
    swings.write_batch(idle.map(|(fighter, _)| Swing::new(fighter)));
}

/// Two who fall from 8 and 8.5 m, and fight where they land.
fn drop_two(sim: &mut Sim) -> [Entity; 2] {
    sim.spawn((Collider::cuboid(20.0, 1.0, 20.0), Transform::from_xyz(0.0, -1.0, 0.0)));
    [(0, 8.0, Vec3::Z), (1, 8.5, Vec3::NEG_Z)].map(|(side, height, facing)| {
        let place = Transform::from_translation(Vec3::Y * (height + 0.9) - 0.6 * facing);
        sim.spawn((
            (
                Rollback,
                Fighter::default(),
                Health::new(500.0),
                Faction(side),
                FallTracker::default(),
            ),
            (RigidBody::Dynamic, Collider::capsule_y(0.5, 0.4), LockedAxes::ROTATION_LOCKED),
            (Sleeping::disabled(), place.looking_to(facing, Vec3::Y)),
            equipment![Slot::RIGHT_HAND => (Rollback, sword())],
        ))
    })
}

/// A session with rapier in it, in which `direct` begins each frame.
pub(super) fn session_with_rapier<M>(
    distance: usize,
    direct: impl IntoScheduleConfigs<ScheduleSystem, M>,
) -> Sim {
    session_of(distance, |app| {
        crate::blades::add_drivers(app);
        let rapier = RapierPhysicsPlugin::<NoUserData>::default().in_schedule(GgrsSchedule);
        let frame = (
            (restore, direct).before(PhysicsSet::SyncBackend),
            snapshot.after(MettleSystems::Resolve),
        );
        app.insert_resource(TimestepMode::Fixed { dt: 1.0 / 60.0, substeps: 1 })
            .add_plugins((rapier, MettleGgrsPlugin))
            .init_resource::<Snapshot>()
            .rollback_resource_with_clone::<Snapshot>()
            .rollback_component_with_copy::<Transform>()
            .rollback_component_with_copy::<GlobalTransform>()
            .add_systems(GgrsSchedule, frame)
            // Rapier leaves some of its own systems unordered, which bevy_ggrs would refuse.
            .edit_schedule(GgrsSchedule, |schedule| _ = schedule.set_build_settings(default()));
    })
}

/// Each one's Health, and the cues.
fn play(distance: usize) -> ([f32; 2], Vec<Cue>) {
    let mut sim = session_with_rapier(distance, swing_without_pause);
    let fighters = drop_two(&mut sim);
    sim.frames(400);
    assert_eq!(sim.rules::<Mismatches>().0, 0);
    (fighters.map(|fighter| sim.health(fighter)), sim.cues())
}

#[test]
fn falls_and_swings_are_the_same_with_rollback_as_without() {
    let (health, cues) = play(0);
    let count = |cue| cues.iter().filter(|&&own| own == cue).count();
    assert!(count(Cue::HardLanding) == 2 && count(Cue::Wound { critical: false }) > 4, "{cues:?}");
    assert_eq!(play(6), (health, cues));
}

#[test]
fn physics_outside_the_sessions_schedule_is_warned_of() {
    let plugins = (RapierPhysicsPlugin::<NoUserData>::default(), MettleGgrsPlugin);
    let mut sim = session_of(4, |app| _ = app.add_plugins(plugins));
    for fighter in drop_two(&mut sim) {
        sim.insert(fighter, Name::new("faller out of step"));
    }
    sim.frames(30);
    logs::assert_one("faller out of step", "GgrsSchedule");
}
