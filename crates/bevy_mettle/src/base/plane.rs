//! The plane that a game is played in, and how its world is measured.

use bevy::{ecs::entity::EntityHashMap, math::Affine3A, prelude::*};

/// The plane that fights happen in. It follows the physics engine until the game inserts or changes it.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::{action::*, prelude::*};
/// App::new().add_plugins(MettlePlugins::default()).insert_resource(Plane::TopDown);
/// ```
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Resource, Default)]
#[type_path = "bevy_mettle"]
#[doc(alias = "2D")]
pub enum Plane {
    /// Three dimensions, with arcs and guards seen from above. The default on a 3D engine, or on none.
    #[default]
    Space,
    /// The XY plane seen from the side, with up against gravity. The default on a 2D engine with gravity.
    SideOn,
    /// The XY plane seen from above, where nothing falls. The default on a 2D engine without gravity.
    TopDown,
}

/// How many of the world's units a metre is, such as 32 pixels, in an app that has no physics engine
/// to say so. Without it that is 1.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct UnitsPerMetre(pub f32);

/// How many dimensions a physics engine has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dimensions {
    Two,
    Three,
}

/// How one world is measured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub plane: Plane,
    pub dimensions: Dimensions,
    /// How many of the world's units a metre is.
    pub units: f32,
    /// Of length 1, but zero in a top-down game, where nothing rises or sinks.
    pub up: Vec3,
}

impl Frame {
    pub const SPACE: Self =
        Self { plane: Plane::Space, dimensions: Dimensions::Three, units: 1.0, up: Vec3::Y };

    pub fn new(plane: Plane, dimensions: Dimensions, units: f32, gravity: Vec3) -> Self {
        let up = match plane {
            Plane::Space => Vec3::Y,
            Plane::SideOn => -gravity.with_z(0.0).normalize_or(Vec3::NEG_Y),
            Plane::TopDown => Vec3::ZERO,
        };
        let units = if units.is_normal() && units > 0.0 { units } else { 1.0 };
        Self { plane, dimensions, units, up }
    }

    /// A place without the layer of its sprite.
    pub fn point(self, place: Vec3) -> Vec3 {
        if self.dimensions == Dimensions::Two { place.with_z(0.0) } else { place }
    }

    /// A pose without the layer of its sprite, and whatever its scale along Z.
    pub fn pose(self, pose: GlobalTransform) -> GlobalTransform {
        if self.dimensions == Dimensions::Three {
            return pose;
        }
        let [x, y, _, place] =
            pose.affine().to_cols_array_2d().map(|it| Vec3A::from(it).with_z(0.0));
        Affine3A::from_cols(x, y, Vec3A::Z, place).into()
    }

    /// The part of an offset or a direction that lies in the plane.
    pub fn way(self, way: Vec3) -> Vec3 {
        if self.plane == Plane::Space { way } else { way.with_z(0.0) }
    }

    pub fn in_metres(self, place: Vec3) -> Vec3 {
        self.point(place) / self.units
    }

    /// The world's directions that the rules call X, Y and Z. They have level ground in XZ.
    fn basis(self) -> Mat3 {
        match self.plane {
            Plane::Space => Mat3::IDENTITY,
            Plane::SideOn => Mat3::from_cols(self.up.cross(Vec3::Z), self.up, Vec3::ZERO),
            Plane::TopDown => Mat3::from_cols(Vec3::X, Vec3::ZERO, Vec3::NEG_Y),
        }
    }

    /// One of the world's vectors as the rules have it, with level ground in XZ.
    pub fn for_rules(self, vector: Vec3) -> Vec3 {
        self.basis().transpose() * vector
    }

    /// The half size of a box along the rules' axes, in metres.
    pub fn extent(self, half_size: Vec3A) -> Vec3 {
        self.basis().abs().transpose() * Vec3::from(half_size) / self.units
    }

    /// One of the rules' vectors in the world.
    pub fn for_world(self, vector: Vec3) -> Vec3 {
        self.basis() * vector
    }

    /// One of the rules' vectors along the ground, in the world.
    pub fn level(self, way: Vec2) -> Vec3 {
        self.for_world(Vec3::new(way.x, 0.0, way.y))
    }
}

/// The frame of each entity.
#[derive(Resource)]
pub(crate) struct Frames {
    pub usual: Frame,
    /// In an app with both a 2D and a 3D engine: the frame of the first, and those who are in it,
    /// each with the ticks since it was last seen.
    pub flat: Option<(Frame, EntityHashMap<u16>)>,
}

impl Default for Frames {
    fn default() -> Self {
        Self { usual: Frame::SPACE, flat: None }
    }
}

impl Frames {
    pub fn of(&self, entity: Entity) -> Frame {
        match &self.flat {
            Some((frame, members)) if members.contains_key(&entity) => *frame,
            _ => self.usual,
        }
    }

    /// The frame of the engine with so many dimensions.
    pub fn of_engine(&self, dimensions: Dimensions) -> Frame {
        match &self.flat {
            Some((frame, _)) if dimensions == Dimensions::Two => *frame,
            _ => self.usual,
        }
    }

    /// False if `entity` is in the world of an engine with other dimensions.
    pub fn is_in(&self, dimensions: Dimensions, entity: Entity) -> bool {
        self.flat.is_none() || self.of(entity).dimensions == dimensions
    }
}
