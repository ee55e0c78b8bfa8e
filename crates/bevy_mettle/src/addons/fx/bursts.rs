//! Starting the sparks, dust, shards and rings of each cue, and moving them.

use bevy::{camera::Camera3d, light::NotShadowCaster, platform::collections::HashMap, prelude::*};

use super::{
    BubbleShape, FxSettings,
    looks::{Burst, Shape},
};
use crate::base::{Cue, VfxCue};

/// More effects than this at once are not drawn, so the farthest from the camera make way.
const MOST_AT_ONCE: usize = 48;
/// Past this many the stock starts over, since each creature's blood may have a colour of its own.
const MOST_MATERIALS: usize = 256;

/// The colour of what flies from this entity's wounds, such as straw or splinters. Without it that is red.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Blood(pub Color);

impl Default for Blood {
    fn default() -> Self {
        Self(Color::srgb(0.75, 0.05, 0.05))
    }
}

/// On the parent entity of each effect that a cue starts. It is despawned when the effect is over.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CueEffect {
    /// The cue.
    pub cue: Cue,
    age: f32,
    seconds: f32,
}

#[derive(Component)]
pub(super) struct Piece {
    burst: Burst,
    start: Vec3,
    velocity: Vec3,
}

impl Piece {
    fn pose(&self, age: f32) -> Transform {
        let Burst { shape, size, gravity, seconds, .. } = self.burst;
        let left = (1.0 - age / seconds).max(0.0);
        let pose = Transform::from_translation(
            self.start + self.velocity * age - Vec3::Y * gravity * age * age / 2.0,
        );
        match shape {
            Shape::Ring if left > 0.0 => pose.with_scale(
                Vec3::new(1.0 - 0.8 * left * left, left, 1.0 - 0.8 * left * left) * size,
            ),
            Shape::Shard => pose
                .with_rotation(Quat::from_scaled_axis(self.velocity * (1.0 + 3.0 * age)))
                .with_scale(Vec3::splat(size * left.sqrt())),
            _ => pose
                .looking_to(self.velocity - Vec3::Y * gravity * age, Vec3::Y)
                .with_scale(Vec3::splat(size * left.sqrt())),
        }
    }
}

/// The meshes and materials made so far.
#[derive(Default)]
pub(super) struct Stock {
    meshes: HashMap<Shape, Handle<Mesh>>,
    materials: HashMap<(Shape, [u8; 4]), Handle<StandardMaterial>>,
}

pub(super) fn start(
    mut cues: MessageReader<VfxCue>,
    settings: Res<FxSettings>,
    under_way: Query<(Entity, &Transform), With<CueEffect>>,
    cameras: Query<&GlobalTransform, With<Camera3d>>,
    (shields, bloods): (Query<(&GlobalTransform, Option<&BubbleShape>)>, Query<&Blood>),
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut stock: Local<Stock>,
    mut commands: Commands,
) {
    if stock.materials.len() > MOST_MATERIALS {
        stock.materials.clear();
    }
    let shown = cues.read().filter(|cue| !settings.hidden.contains(&cue.cue)).filter_map(|cue| {
        match (cue.cue, shields.get(cue.entity)) {
            // The whole bubble shatters, wherever it was hit.
            (Cue::ShieldHit { broke: true }, Ok((pose, shape))) => {
                Some((*cue, pose.transform_point(shape.map_or(Vec3::ZERO, |shape| shape.offset))))
            }
            _ => Some((*cue, cue.place?)),
        }
    });
    let distance =
        |place: Vec3| cameras.iter().map(|eye| eye.translation().distance(place).to_bits()).min();
    let mut shown = Vec::from_iter(shown);
    shown.sort_by_cached_key(|&(_, place)| distance(place));
    let mut under_way =
        Vec::from_iter(under_way.iter().map(|(it, at)| (distance(at.translation), it)));
    under_way.sort_unstable();
    for (started, (VfxCue { cue, entity, .. }, place)) in shown.into_iter().enumerate() {
        if started + under_way.len() >= MOST_AT_ONCE {
            let Some((_, farthest)) = under_way.pop_if(|it| it.0 > distance(place)) else { break };
            commands.entity(farthest).try_despawn();
        }
        let bursts = Burst::of(cue, bloods.get(entity).copied().unwrap_or_default().0.into());
        let seconds = bursts.iter().map(|burst| burst.seconds).fold(0.0, f32::max);
        let mut effect = commands.spawn((
            CueEffect { cue, age: 0.0, seconds },
            Transform::from_translation(place),
            Visibility::default(),
        ));
        for burst in bursts {
            let Burst { shape, colour, .. } = burst;
            let mesh = stock.meshes.entry(shape).or_insert_with(|| meshes.add(shape.mesh()));
            let mesh = Mesh3d(mesh.clone());
            let material = stock.materials.entry((shape, colour.to_u8_array()));
            let material = material.or_insert_with(|| materials.add(shape.material(colour)));
            for (start, velocity) in (0..burst.count).map(|index| burst.launch(index)) {
                let piece = Piece { burst, start, velocity };
                effect.with_child((
                    piece.pose(0.0),
                    piece,
                    mesh.clone(),
                    MeshMaterial3d(material.clone()),
                    NotShadowCaster,
                ));
            }
        }
    }
}

pub(super) fn advance(
    time: Res<Time>,
    mut effects: Query<(Entity, &mut CueEffect, &Children)>,
    mut pieces: Query<(&Piece, &mut Transform)>,
    mut commands: Commands,
) {
    for (entity, mut effect, children) in &mut effects {
        if effect.age >= effect.seconds {
            commands.entity(entity).try_despawn();
        }
        let mut pieces = pieces.iter_many_mut(children);
        while let Some((piece, mut transform)) = pieces.fetch_next() {
            *transform = piece.pose(effect.age);
        }
        effect.age += time.delta_secs();
    }
}
