//! An animated figure cuts at posts and a dummy, high and low by turns. What its sword passes through is struck.

use std::time::Duration;

use bevy::{
    animation::{AnimatedBy, AnimationTargetId, animated_field},
    asset::RenderAssetUsages,
    mesh::PrimitiveTopology,
    prelude::*,
    time::common_conditions::on_timer,
};
use bevy_mettle::{action::*, prelude::*, swing::MoveSeconds};
use bevy_rapier3d::prelude::*;

/// Each move, with how far its cut points down, in radians.
const CUTS: [(&str, f32); 2] = [("high cut", 0.0), ("low cut", 0.6)];

#[derive(Component)]
struct Trail;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, RapierPhysicsPlugin::<NoUserData>::default()))
        .add_plugins((MettlePlugins::default().with_preset(Preset::Action), MettleFxPlugin))
        .add_systems(Startup, (define_moves, spawn_yard, spawn_figure))
        .add_systems(Update, (cut.run_if(on_timer(Duration::from_secs(2))), draw_trail, tell))
        .run()
}

fn define_moves(mut definitions: ResMut<Definitions>) -> Result {
    for (name, _) in CUTS {
        let timed = Move::default().with(|cut| cut.seconds = MoveSeconds::new(0.5, 0.15, 0.6));
        definitions.define_move(name, timed)?;
    }
    Ok(())
}

/// A clip in which the shoulder turns through these keys: seconds, and radians to the left and down.
fn arm_clip(shoulder: AnimationTargetId, keys: &[(f32, f32, f32)]) -> Result<AnimationClip> {
    let turns = keys
        .iter()
        .map(|&(time, left, down)| (time, Quat::from_euler(EulerRot::YXZ, left, -down, 0.0)));
    let curve = AnimatableCurve::new(
        animated_field!(Transform::rotation),
        AnimatableKeyframeCurve::new(turns)?,
    );
    let mut clip = AnimationClip::default();
    clip.add_curve_to_target(shoulder, curve);
    Ok(clip)
}

fn spawn_figure(mut commands: Commands, assets: Res<AssetServer>) -> Result {
    let bone = AnimationTargetId::from_name(&Name::new("shoulder"));
    let mut graph = AnimationGraph::new();
    let mut clips = MoveClips::default();
    for (name, down) in CUTS {
        let keys = [
            (0.0, 0.0, -0.8),
            (0.4, -1.6, down),
            (0.5, 0.0, down),
            (0.6, 1.6, down),
            (1.0, 0.0, -0.8),
        ];
        let node = graph.add_clip(assets.add(arm_clip(bone, &keys)?), 1.0, graph.root);
        clips = clips.with(name, node, 0.4..0.6);
    }
    let idle = arm_clip(bone, &[(0.0, 0.0, -0.8), (1.0, 0.0, -0.9), (2.0, 0.0, -0.8)])?;
    let mut player = AnimationPlayer::default();
    player.play(graph.add_clip(assets.add(idle), 1.0, graph.root)).repeat();

    let figure = commands
        .spawn((
            (BuiltIn::fighter("swordsman"), clips, player, AnimationGraphHandle(assets.add(graph))),
            (Collider::capsule_y(0.6, 0.25), Transform::from_xyz(0.0, 0.85, 0.0)),
            model(&assets, Capsule3d::new(0.25, 1.2), Color::srgb(0.2, 0.4, 0.8)),
        ))
        .id();
    let arm = (
        model(&assets, Cuboid::new(0.1, 0.1, 0.6), Color::srgb(0.9, 0.7, 0.6)),
        Transform::from_xyz(0.0, 0.0, -0.3),
    );
    let sword = (
        Blade::new(Vec3::Z * 0.5, Vec3::NEG_Z * 0.5, 0.03).of_limb(Limb::RIGHT_ARM),
        model(&assets, Cuboid::new(0.06, 0.02, 1.0), Color::WHITE),
        Transform::from_xyz(0.0, 0.0, -1.1),
    );
    commands.spawn((
        ChildOf(figure),
        bone,
        AnimatedBy(figure),
        Transform::from_xyz(0.2, 0.5, 0.0),
        Visibility::default(),
        children![arm, sword],
    ));
    Ok(())
}

fn model(assets: &AssetServer, mesh: impl Into<Mesh>, colour: Color) -> impl Bundle {
    (Mesh3d(assets.add(mesh.into())), MeshMaterial3d(assets.add(StandardMaterial::from(colour))))
}

fn spawn_yard(mut commands: Commands, assets: Res<AssetServer>) {
    let view = Transform::from_xyz(1.5, 3.5, 2.5).looking_at(Vec3::new(0.0, 0.6, -0.6), Vec3::Y);
    commands.spawn((Camera3d::default(), view));
    commands.spawn((DirectionalLight::default(), view));
    commands.spawn(model(
        &assets,
        Plane3d::new(Vec3::Y, Vec2::splat(4.0)),
        Color::srgb(0.2, 0.25, 0.2),
    ));
    for (name, height, x, z) in [
        ("tall post", 1.8, 1.3, -0.5),
        ("short post", 0.9, 0.9, -0.9),
        ("far post", 1.8, 0.2, -1.9),
    ] {
        commands.spawn((
            (Name::new(name), Attackable, Health::new(1e6)),
            (Collider::cylinder(height / 2.0, 0.04), Transform::from_xyz(x, height / 2.0, z)),
            model(&assets, Cylinder::new(0.04, height), Color::srgb(0.5, 0.3, 0.1)),
        ));
    }
    commands.spawn((
        (Name::new("dummy"), Fighter::default(), Health::new(1e6)),
        (Collider::capsule_y(0.6, 0.25), Transform::from_xyz(-0.7, 0.85, -1.0)),
        model(&assets, Capsule3d::new(0.25, 1.2), Color::srgb(0.8, 0.7, 0.3)),
    ));
    let glow = StandardMaterial {
        unlit: true,
        cull_mode: None,
        ..Color::srgba(0.6, 0.8, 1.0, 0.3).into()
    };
    commands.spawn((Trail, MeshMaterial3d(assets.add(glow))));
}

fn cut(
    figure: Single<Entity, With<MoveClips>>,
    mut swings: MessageWriter<Swing>,
    mut count: Local<usize>,
) {
    swings.write(Swing::new(*figure).with_move(CUTS[*count % CUTS.len()].0));
    *count += 1;
}

fn draw_trail(
    path: Single<&BladePath, Changed<BladePath>>,
    trail: Single<Entity, With<Trail>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut commands: Commands,
) {
    if path.steps.len() > 1 {
        let strip = Mesh::new(PrimitiveTopology::TriangleStrip, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, path.steps.concat());
        commands.entity(*trail).insert(Mesh3d(meshes.add(strip)));
    }
}

fn tell(mut strikes: MessageReader<Struck>, names: Query<&Name>) -> Result {
    for struck in strikes.read() {
        info!("the {}: {:?}", names.get(struck.target)?, struck.strike.outcome);
    }
    Ok(())
}
