//! A scene as it is now. An engine has each collider where its last step left that, so the ones that
//! the game has since spawned, moved or switched are read from their entities.

use bevy::{
    ecs::{
        entity::EntityHashMap,
        system::{StaticSystemParam, SystemChangeTick, SystemParam},
    },
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};
use rstar::{
    AABB, RTree,
    primitives::{GeomWithData, Rectangle},
};

use super::{Body, Collider, ColliderIn, Contact, Engine, Scene, Shape, Steps};
use crate::base::{Dimensions, Frame, Places};

/// Poses that differ by less than this are the same, in the world's units and in a quaternion's.
const SAME_POSE: f32 = 1e-4;

/// A collider as its entity's components describe it.
pub(crate) struct Authored<S: Shape> {
    pub body: Option<Entity>,
    pub shape: S,
    pub is_sensor: bool,
    pub filter: S::Filter,
}

/// A collider that its engine does not have as it is.
struct Stray<S: Shape> {
    /// `None` if it is switched off.
    authored: Option<Authored<S>>,
    world: Entity,
    pose: Isometry3d,
    /// How far the game has moved it since the last tick, if that is known.
    moved: Vec3,
}

struct Strays<S: Shape> {
    all: EntityHashMap<Stray<S>>,
    by_place: RTree<GeomWithData<Rectangle<[f32; 3]>, Entity>>,
}

impl<S: Shape> Default for Strays<S> {
    fn default() -> Self {
        Self { all: default(), by_place: default() }
    }
}

type Placing = (Ref<'static, Transform>, Option<Ref<'static, ChildOf>>);

/// The worlds of the engine `E`. Call [`look`](Self::look) once, and then ask for scenes.
#[derive(SystemParam)]
pub(crate) struct Lookout<'w, 's, E: Engine> {
    engine: StaticSystemParam<'w, 's, <E as Engine>::Param>,
    colliders: Query<
        'w,
        's,
        (Entity, Ref<'static, <E as Engine>::Collider>, Placing, Option<&'static GlobalTransform>),
    >,
    ancestors: Query<'w, 's, Placing>,
    places: Places<'w, 's>,
    steps: Res<'w, Steps>,
    ticks: SystemChangeTick,
    strays: Local<'s, Strays<<E as Engine>::Shape>>,
}

impl<E: Engine> Lookout<'_, '_, E> {
    pub fn look(&mut self) {
        if !self.steps.of(E::DIMENSIONS).is_running {
            return;
        }
        let mut strays = std::mem::take(&mut self.strays.all);
        strays.clear();
        let (steps, now) = (self.steps.of(E::DIMENSIONS), self.ticks.this_run());
        let is_switched = |entity| !steps.switched.is_empty() && steps.switched.contains(&entity);
        let is_moved = |entity, (pose, parent): &(Ref<Transform>, Option<Ref<ChildOf>>)| {
            steps.have_missed(pose, now)
                || parent.as_ref().is_some_and(|parent| steps.have_missed(parent, now))
                || is_switched(entity)
        };
        // The walls of a level have one parent, and come one after another.
        let mut last_parent = (Entity::PLACEHOLDER, false);
        let mut is_carried = |parent: Entity| {
            if last_parent.0 != parent {
                let placing = |entity| Some((entity, self.ancestors.get(entity).ok()?));
                let mut lineage = std::iter::successors(placing(parent), |(_, (_, above))| {
                    placing(above.as_ref()?.parent())
                });
                last_parent = (parent, lineage.any(|(entity, it)| is_moved(entity, &it)));
            }
            last_parent.1
        };
        // Neither 2D engine mirrors a child's rotation along with its body.
        let frame = self.frame();
        let is_mirrored = |pose: Option<&GlobalTransform>| {
            E::DIMENSIONS == Dimensions::Two
                && pose.is_some_and(|&pose| frame.pose(pose).affine().matrix3.determinant() < 0.0)
        };
        self.colliders.iter().for_each(|(entity, collider, placing, drawn)| {
            let is_reshaped = steps.have_missed(&collider, now) || is_switched(entity);
            if is_reshaped
                || is_moved(entity, &placing)
                || placing.1.is_some_and(|parent| is_carried(parent.parent()) || is_mirrored(drawn))
            {
                strays.extend(self.stray(entity, is_reshaped).map(|stray| (entity, stray)));
            }
        });
        let stripped = steps.switched.iter().filter(|&&entity| !self.colliders.contains(entity));
        strays.extend(stripped.filter_map(|&entity| Some((entity, self.stray(entity, true)?))));
        let boxes = strays.iter().filter_map(|(&entity, stray)| {
            let Aabb3d { min, max } = stray.authored.as_ref()?.shape.bounds(stray.pose);
            // The tree cannot hold what is endless, such as a half-space.
            let [min, max] = [min, max].map(|it| it.clamp(Vec3A::splat(-1e9), Vec3A::splat(1e9)));
            let rectangle = Rectangle::from_corners(min.to_array(), max.to_array());
            (min + max).is_finite().then(|| GeomWithData::new(rectangle, entity))
        });
        if !(strays.is_empty() && self.strays.by_place.size() == 0) {
            self.strays.by_place = RTree::bulk_load(boxes.collect());
        }
        self.strays.all = strays;
    }

    fn stray(&self, entity: Entity, is_reshaped: bool) -> Option<Stray<E::Shape>> {
        let scene = E::scene(&self.engine, entity)?;
        let (scale, rotation, translation) =
            self.frame().pose(self.places.drawn_pose(entity)?).to_scale_rotation_translation();
        let is_sound = translation.is_finite() && rotation.is_finite() && scale.is_finite();
        let authored = is_sound.then(|| E::authored(&self.engine, entity, scale)).flatten();
        let (pose, known) = (Isometry3d::new(translation, rotation), scene.collider(entity));
        // An engine that idles may take a new pose, but does not search there.
        let known = known.filter(|_| !self.steps.of(E::DIMENSIONS).idled);
        let is_known = known.zip(authored.as_ref()).is_some_and(|(known, authored)| {
            let [was, is] = [known.bounds(), authored.shape.bounds(pose)];
            was.min.abs_diff_eq(is.min, SAME_POSE)
                && was.max.abs_diff_eq(is.max, SAME_POSE)
                && 1.0 - known.pose.rotation.dot(rotation).abs() < SAME_POSE / 100.0
        });
        let moved =
            known.map_or(Vec3::ZERO, |known| translation - Vec3::from(known.pose.translation));
        (is_reshaped || !is_known).then(|| Stray { authored, world: scene.id(), pose, moved })
    }

    pub fn frame(&self) -> Frame {
        self.places.frames.of_engine(E::DIMENSIONS)
    }

    /// The world that `entity` is in, if this engine has one.
    pub fn scene(&self, entity: Entity) -> Option<Now<'_, E::Scene<'_>>> {
        let is_own = self.places.frames.is_in(E::DIMENSIONS, entity);
        let stepped = E::scene(&self.engine, entity).filter(|_| is_own)?;
        Some(Now {
            stepped,
            frame: self.frame(),
            strays: &self.strays,
            seconds: self.steps.of(E::DIMENSIONS).seconds,
        })
    }
}

pub(crate) struct Now<'a, S: Scene> {
    stepped: S,
    pub frame: Frame,
    strays: &'a Strays<S::Shape>,
    /// The time that physics has simulated since the last tick.
    pub seconds: f32,
}

impl<S: Scene> Now<'_, S> {
    fn stray(&self, entity: Entity) -> Option<&Stray<S::Shape>> {
        (!self.strays.all.is_empty()).then(|| self.strays.all.get(&entity))?
    }

    /// How far a collider has come since the last tick.
    pub fn way_of(&self, collider: &ColliderIn<S>) -> Vec3 {
        let by_game = self.stray(collider.entity).map(|stray| stray.moved);
        by_game.filter(|&moved| moved != Vec3::ZERO).unwrap_or_else(|| {
            let body = collider.body.and_then(|body| self.body(body));
            let middle = || collider.bounds().center().into();
            body.map_or(Vec3::ZERO, |body| body.velocity_at(middle()) * self.seconds)
        })
    }
}

impl<S: Scene> Scene for Now<'_, S> {
    type Shape = S::Shape;

    fn id(&self) -> Entity {
        self.stepped.id()
    }

    fn units_per_metre(&self) -> f32 {
        self.stepped.units_per_metre()
    }

    fn collider(&self, entity: Entity) -> Option<ColliderIn<'_, Self>> {
        let Some(stray) = self.stray(entity) else { return self.stepped.collider(entity) };
        let &Authored { body, ref shape, is_sensor, filter } =
            stray.authored.as_ref().filter(|_| stray.world == self.id())?;
        Some(Collider { entity, body, shape, pose: stray.pose, is_sensor, filter })
    }

    fn read_ahead(&self, entities: impl Iterator<Item = Entity>) {
        self.stepped.read_ahead(entities);
    }

    fn near<'s>(&'s self, bounds: Aabb3d, mut visit: impl FnMut(ColliderIn<'s, Self>)) {
        self.stepped.near(bounds, |collider| {
            if self.stray(collider.entity).is_none() {
                visit(collider);
            }
        });
        if !self.strays.all.is_empty() {
            let bounds = AABB::from_corners(bounds.min.to_array(), bounds.max.to_array());
            let found = self.strays.by_place.locate_in_envelope_intersecting(bounds);
            found.filter_map(|stray| self.collider(stray.data)).for_each(visit);
        }
    }

    fn body(&self, entity: Entity) -> Option<Body> {
        self.stepped.body(entity)
    }

    fn colliders_of(&self, body: Entity) -> impl Iterator<Item = ColliderIn<'_, Self>> {
        self.stepped.colliders_of(body).filter_map(|collider| self.collider(collider.entity))
    }

    fn contacts(&self, body: Entity) -> impl Iterator<Item = Contact> {
        self.stepped.contacts(body)
    }

    fn jointed_to(&self, body: Entity) -> impl Iterator<Item = Entity> {
        self.stepped.jointed_to(body)
    }
}
