//! Making coloured shapes, from which everything in the sandbox is built.

use bevy::{
    ecs::system::SystemParam, light::NotShadowCaster, platform::collections::HashMap, prelude::*,
};
use bevy_rapier3d::prelude::Collider;

pub const STONE: Srgba = Srgba::rgb(0.62, 0.6, 0.57);
pub const WOOD: Srgba = Srgba::rgb(0.5, 0.33, 0.18);
pub const LEATHER: Srgba = Srgba::rgb(0.3, 0.19, 0.12);
pub const STEEL: Srgba = Srgba::rgb(0.8, 0.83, 0.88);
pub const STRAW: Srgba = Srgba::rgb(0.9, 0.76, 0.33);
pub const BRASS: Srgba = Srgba::rgb(0.85, 0.63, 0.2);

pub fn plugin(app: &mut App) {
    app.init_resource::<Paints>();
}

/// A shape with its colour and its place.
pub type Part = (Mesh3d, MeshMaterial3d<StandardMaterial>, Transform);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Finish {
    Lit,
    Glowing,
}

#[derive(Resource, Default)]
struct Paints(HashMap<([u8; 4], Finish), Handle<StandardMaterial>>);

#[derive(SystemParam)]
pub struct Workshop<'w> {
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
    paints: ResMut<'w, Paints>,
}

impl Workshop<'_> {
    fn paint(&mut self, colour: Srgba, finish: Finish) -> MeshMaterial3d<StandardMaterial> {
        let paint = self.paints.0.entry((colour.to_u8_array(), finish)).or_insert_with(|| {
            let perceptual_roughness =
                if colour == STEEL || colour.alpha < 1.0 { 0.3 } else { 0.9 };
            let unlit = finish == Finish::Glowing;
            self.materials.add(StandardMaterial {
                perceptual_roughness,
                unlit,
                ..Color::from(colour).into()
            })
        });
        MeshMaterial3d(paint.clone())
    }

    pub fn part(&mut self, shape: impl Into<Mesh>, colour: Srgba, place: Transform) -> Part {
        (Mesh3d(self.meshes.add(shape)), self.paint(colour, Finish::Lit), place)
    }

    /// A part that is as bright in the shade as in the sun.
    pub fn glow(&mut self, shape: impl Into<Mesh>, colour: Srgba, place: Transform) -> Part {
        (Mesh3d(self.meshes.add(shape)), self.paint(colour, Finish::Glowing), place)
    }

    /// A part that lies on the ground.
    pub fn floor(
        &mut self,
        shape: impl Into<Mesh>,
        colour: Srgba,
        place: Transform,
    ) -> (Part, NotShadowCaster) {
        (self.part(shape, colour, place), NotShadowCaster)
    }

    /// A capsule between two points.
    pub fn bone(&mut self, radius: f32, colour: Srgba, from: Vec3, to: Vec3) -> Part {
        let along = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize());
        let place = Transform::from_translation(from.midpoint(to)).with_rotation(along);
        self.part(limb(radius, from.distance(to)), colour, place)
    }

    /// A box that can be stood on.
    pub fn block(&mut self, size: Vec3, colour: Srgba, centre: Vec3) -> (Part, Collider) {
        let part = self.part(Cuboid::from_size(size), colour, Transform::from_translation(centre));
        (part, Collider::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0))
    }
}

/// Spawns a point of a body that can be turned, with the parts that it carries.
pub fn joint(
    commands: &mut Commands,
    parent: Entity,
    place: Transform,
    parts: Vec<Part>,
) -> Entity {
    commands.spawn((place, Visibility::default(), Children::spawn(parts), ChildOf(parent))).id()
}

pub fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

/// A cylinder with few sides, which is cheap to draw.
pub fn rod(radius: f32, length: f32) -> Mesh {
    Cylinder::new(radius, length).mesh().resolution(10).build()
}

pub fn ball(radius: f32) -> Mesh {
    Sphere::new(radius).mesh().uv(14, 10)
}

pub fn limb(radius: f32, length: f32) -> Mesh {
    Capsule3d::new(radius, length).mesh().longitudes(10).latitudes(6).build()
}

/// A ball with a few flat faces.
pub fn boulder(radius: f32) -> Mesh {
    Sphere::new(radius).mesh().uv(6, 4).with_duplicated_vertices().with_computed_flat_normals()
}

/// A cone with flat faces.
pub fn spire(radius: f32, height: f32, sides: u32) -> Mesh {
    let cone = Cone { radius, height }.mesh().resolution(sides).build();
    cone.with_duplicated_vertices().with_computed_flat_normals()
}
