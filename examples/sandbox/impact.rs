//! What makes a blow felt: a moment's stop, and the trail of the player's blade.

use bevy::{
    asset::RenderAssetUsages, camera::visibility::NoFrustumCulling, light::NotShadowCaster,
    mesh::PrimitiveTopology, prelude::*,
};
use bevy_mettle::{action::*, prelude::*};

use crate::player::Player;

/// How long a blow that lands holds the game, in real seconds, and how fast time runs meanwhile.
const STOP_SECONDS: f32 = 0.06;
const STOPPED_SPEED: f32 = 0.05;
const TRAIL_SECONDS: f32 = 0.2;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_trail).add_systems(Update, (stop_on_hits, draw_trail));
}

/// The seconds for which it is still shown.
#[derive(Component)]
pub struct Trail(f32);

fn stop_on_hits(
    mut strikes: MessageReader<Struck>,
    player: Single<Entity, With<Player>>,
    (real, mut game): (Res<Time<bevy::time::Real>>, ResMut<Time<Virtual>>),
    mut left: Local<f32>,
) {
    let is_felt = |struck: &&Struck| {
        [struck.attacker, struck.target].contains(&player) && struck.outcome != Outcome::Dodged
    };
    *left -= real.delta_secs();
    // One long frame is stop enough.
    if strikes.read().filter(is_felt).count() > 0 && real.delta_secs() < STOP_SECONDS * 2.0 {
        *left = STOP_SECONDS;
    }
    game.set_relative_speed(if *left > 0.0 { STOPPED_SPEED } else { 1.0 });
}

fn spawn_trail(mut commands: Commands, mut materials: ResMut<Assets<StandardMaterial>>) {
    let material = materials.add(StandardMaterial {
        unlit: true,
        cull_mode: None,
        alpha_mode: AlphaMode::Blend,
        ..default()
    });
    commands.spawn((
        (Trail(0.0), Mesh3d::default(), MeshMaterial3d(material), Visibility::Hidden),
        (NotShadowCaster, NoFrustumCulling),
    ));
}

/// The outer half of the surface that a blade has swept. It fades toward the hilt and the start.
fn ribbon(steps: &[[Vec3; 2]]) -> Mesh {
    let places = steps.iter().flat_map(|&[hilt, tip]| [hilt.lerp(tip, 0.4), tip]);
    let colours = (0..steps.len()).flat_map(|step| {
        [0.0, 0.8 * (step + 1) as f32 / steps.len() as f32].map(|alpha| [0.85, 0.95, 1.0, alpha])
    });
    Mesh::new(PrimitiveTopology::TriangleStrip, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, Vec::from_iter(places))
        .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, vec![Vec3::Y; 2 * steps.len()])
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, Vec::from_iter(colours))
}

fn draw_trail(
    time: Res<Time>,
    paths: Query<&BladePath, Changed<BladePath>>,
    trail: Single<(&mut Trail, &mut Mesh3d, &mut Visibility)>,
    mut meshes: ResMut<Assets<Mesh>>,
) {
    let (mut trail, mut mesh, mut visibility) = trail.into_inner();
    trail.0 -= time.delta_secs();
    if let Some(path) = paths.iter().find(|path| path.steps.len() > 1) {
        mesh.0 = meshes.add(ribbon(&path.steps));
        trail.0 = TRAIL_SECONDS;
    }
    visibility.set_if_neq(if trail.0 > 0.0 { Visibility::Inherited } else { Visibility::Hidden });
}
