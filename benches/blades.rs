//! What a tick of active blades costs beside one in which as many arcs land, and what blades cost at rest.

use bevy::{
    animation::{AnimatedBy, AnimationTargetId, animated_field},
    prelude::*,
};
use bevy_mettle::{
    action::*,
    prelude::*,
    swing::{MoveSeconds, Phase},
};
use bevy_rapier3d::prelude::*;
use mettle_bench::{PhysicsTick, physics_app};

const FIGHTERS: usize = 1000;
/// From a fighter to its blade, as in a usual rig.
const BONES: usize = 8;
const SWINGS: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Aim {
    Arcs,
    /// The game turns each arm in its ticks.
    Posed,
    Clips,
}

#[derive(Component)]
struct Arm(Entity);

fn turn(share: f32) -> Quat {
    Quat::from_rotation_y(std::f32::consts::PI * share)
}

fn pose(mut arms: Query<(&Arm, &mut Transform)>, swings: Query<&Swinging>) {
    for (arm, mut pose) in &mut arms {
        let now = swings.get(arm.0).map(|swing| swing.progress(default()));
        pose.rotation =
            turn(now.map_or(0.0, |now| (now.phase as u8 as f32 - 1.0 + now.share).clamp(0.0, 1.0)));
    }
}

/// Pairs who face each other.
fn field(aim: Aim) -> (App, Vec<Entity>) {
    let mut app = physics_app();
    app.add_plugins((AssetPlugin::default(), AnimationPlugin)).add_systems(FixedPreUpdate, pose);
    let (world, mut clip) = (app.world_mut(), AnimationClip::default());
    let ids = Vec::from_iter(
        (0..BONES).map(|bone| AnimationTargetId::from_name(&bone.to_string().into())),
    );
    for &id in &ids {
        let keys = (0..=30).map(|key| key as f32 / 30.0);
        let turns = keys
            .clone()
            .map(|time| (time, turn(((time - 0.4) / 0.2).clamp(0.0, 1.0) / BONES as f32)));
        let places = AnimatableKeyframeCurve::new(keys.map(|time| (time, Vec3::X * 0.03))).unwrap();
        clip.add_curve_to_target(
            id,
            AnimatableCurve::new(animated_field!(Transform::translation), places),
        );
        let turns = AnimatableKeyframeCurve::new(turns).unwrap();
        clip.add_curve_to_target(
            id,
            AnimatableCurve::new(animated_field!(Transform::rotation), turns),
        );
    }
    let (graph, node) =
        AnimationGraph::from_clip(world.resource_mut::<Assets<AnimationClip>>().add(clip));
    let graph = AnimationGraphHandle(world.resource_mut::<Assets<AnimationGraph>>().add(graph));
    for (name, active) in [("arc", 0.0), ("cut", 0.15)] {
        let way = Move::default().with(|way| way.seconds = MoveSeconds::new(0.2, active, 0.2));
        world.resource_mut::<Definitions>().define_move(name, way).unwrap();
    }
    let fighters = Vec::from_iter((0..FIGHTERS).map(|index| {
        let facing = if index % 2 == 0 { Vec3::Z } else { Vec3::NEG_Z };
        let place =
            Vec3::new((index / 2 % 25) as f32, 0.0, (index / 50) as f32) * 5.0 - 0.6 * facing;
        let body = (
            Collider::capsule_y(0.5, 0.4),
            Transform::from_translation(place).looking_to(facing, Vec3::Y),
        );
        let fighter = world
            .spawn((
                Fighter::default(),
                Health::new(1e6),
                body,
                equipment![Slot::RIGHT_HAND => Weapon::default()],
            ))
            .id();
        let mut above = fighter;
        for &id in &ids {
            above =
                world.spawn((ChildOf(above), Transform::default(), id, AnimatedBy(fighter))).id();
            if aim == Aim::Posed && id == ids[0] {
                world.entity_mut(above).insert(Arm(fighter));
            }
        }
        if aim != Aim::Arcs {
            world.entity_mut(above).insert(Blade::new(Vec3::X * 0.3, Vec3::X * 1.3, 0.03));
        }
        if aim == Aim::Clips {
            let clips = MoveClips::default().with("cut", node, 0.4..0.6);
            world.entity_mut(fighter).insert((AnimationPlayer::default(), graph.clone(), clips));
        }
        fighter
    }));
    (app, fighters)
}

fn median(mut all: Vec<f64>) -> f64 {
    all.sort_by(f64::total_cmp);
    all[all.len() / 2]
}

/// The milliseconds of the mean tick of a swing's active phase.
fn measure(aim: Aim) -> f64 {
    let (mut app, fighters) = field(aim);
    let resting = median((0..200).map(|_| PhysicsTick::run(&mut app).combat / 1e6).collect());
    let mut cursor = app.world().resource::<Messages<Struck>>().get_cursor();
    let swings = (0..SWINGS).map(|_| {
        let name = if aim == Aim::Arcs { "arc" } else { "cut" };
        app.world_mut()
            .write_message_batch(fighters.iter().map(|&it| Swing::new(it).with_move(name)));
        let (mut ticks, mut strikes) = (Vec::new(), 0);
        for _ in 0..40 {
            let tick = PhysicsTick::run(&mut app).combat / 1e6;
            let struck = cursor.read(app.world().resource()).count();
            let phase = app.world().get::<Swinging>(fighters[0]).map(Swinging::phase);
            ticks.extend((struck > 0 || phase == Some(Phase::Active)).then_some(tick));
            strikes += struck;
        }
        assert_eq!(strikes, FIGHTERS);
        [ticks.iter().sum::<f64>() / ticks.len() as f64, ticks.into_iter().fold(0.0, f64::max)]
    });
    let (means, worst): (Vec<_>, Vec<_>) = swings.map(<(f64, f64)>::from).unzip();
    let (mean, worst) = (median(means), median(worst));
    println!("{:>6}{resting:>13.3}{mean:>17.2}{worst:>16.2}", format!("{aim:?}"));
    mean
}

fn main() {
    println!("   aim  at rest, ms  active tick, ms  worst tick, ms");
    let [arcs, posed, clips] = [Aim::Arcs, Aim::Posed, Aim::Clips].map(measure);
    println!("posed blades/arcs at {FIGHTERS}: {:.2}", posed / arcs);
    println!("clips' blades/arcs at {FIGHTERS}: {:.2}", clips / arcs);
}
