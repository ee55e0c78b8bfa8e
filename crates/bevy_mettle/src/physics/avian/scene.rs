//! Avian's world, answering the seam's questions.

use avian3d::parry::{math::Pose, query::intersection_test, shape::Ball};
use bevy::{ecs::system::SystemParamItem, math::bounding::Aabb3d, prelude::*};

use super::{
    hull::{Solid, Traveller, bounds_of},
    world::{AvianScene, AvianWorld},
};
use crate::space::{Cast, Contact, Engine, Facts, Scene, Touch};

pub(crate) struct Avian;

impl Engine for Avian {
    type Param = AvianWorld<'static, 'static>;
    type Scene<'a> = AvianScene<'a>;

    fn scene<'a>(world: &'a SystemParamItem<Self::Param>, _: Entity) -> Option<AvianScene<'a>> {
        world.scene()
    }
}

impl AvianScene<'_> {
    /// The first collider that `counts` along `offset`, and the share of that after which it is met.
    fn first_along(
        &self,
        traveller: Traveller,
        offset: Vec3,
        counts: impl Fn(&Solid) -> bool,
    ) -> Option<(Entity, f32)> {
        let (direction, length) = Dir3::new_and_length(offset).ok()?;
        let touch = self.first_on_way(traveller, direction, length, counts)?;
        Some((touch.collider, touch.gap / length))
    }
}

impl<'a> Scene for AvianScene<'a> {
    type Collider = Entity;
    type Body = Entity;
    type Hull = Entity;
    type Solid = Solid<'a>;

    fn units_per_metre(&self) -> f32 {
        self.units_per_metre
    }

    fn collider_of(&self, entity: Entity) -> Option<Entity> {
        self.solid(entity).map(|_| entity)
    }

    fn facts(&self, collider: Entity) -> Option<Facts<Entity>> {
        let Solid { entity, body, is_sensor, .. } = self.solid(collider)?;
        Some(Facts { entity, body, is_sensor })
    }

    fn bounds(&self, collider: Entity) -> Option<Aabb3d> {
        self.solid(collider).map(|own| bounds_of(own.shape, &own.pose))
    }

    fn volume(&self, collider: Entity) -> f32 {
        self.solid(collider).map_or(0.0, |own| own.shape.mass_properties(1.0).mass())
    }

    fn nearest_point(&self, collider: Entity, point: Vec3) -> Option<Vec3> {
        self.solid(collider).map(|own| own.shape.project_point(&own.pose, point, true).point)
    }

    fn line_onto(&self, collider: Entity, from: Vec3, offset: Vec3) -> Option<f32> {
        Some(self.solid(collider)?.met_by(Traveller::Point(from), offset, 1.0)?.gap)
    }

    fn overlaps(&self, centre: Vec3, radius: f32, mut visit: impl FnMut(Entity)) {
        let (ball, pose) = (Ball::new(radius), Pose::from_translation(centre));
        self.near(bounds_of(&ball, &pose), |other| {
            if intersection_test(&pose, &ball, &other.pose, other.shape) == Ok(true) {
                visit(other.entity);
            }
        });
    }

    fn line(
        &self,
        from: Vec3,
        offset: Vec3,
        like: Option<Entity>,
        counts: &dyn Fn(Entity) -> bool,
    ) -> Option<f32> {
        let own = like.and_then(|like| self.solid(like));
        let stops = |other: &Solid| {
            !other.is_sensor
                && Some(other.entity) != like
                && own.is_none_or(|own| own.layers.interacts_with(other.layers))
                && counts(other.entity)
        };
        self.first_along(Traveller::Point(from), offset, stops).map(|(_, share)| share)
    }

    fn sweep(
        &self,
        from: Vec3,
        offset: Vec3,
        radius: f32,
        counts: &dyn Fn(Entity) -> bool,
    ) -> Option<(Entity, f32)> {
        let (ball, pose) = (Ball::new(radius), Pose::from_translation(from));
        let traveller = match radius > 0.0 {
            true => Traveller::Shape { shape: &ball, pose, leaves_freely: false },
            false => Traveller::Point(from),
        };
        self.first_along(traveller, offset, |other| counts(other.entity))
    }

    fn interact(&self, a: Entity, b: Entity) -> bool {
        self.solid(a).zip(self.solid(b)).is_some_and(|(a, b)| a.layers.interacts_with(b.layers))
    }

    fn entity_of(&self, body: Entity) -> Option<Entity> {
        Some(body)
    }

    fn is_dynamic(&self, body: Entity) -> bool {
        self.rigid(body).is_some_and(|body| body.kind.is_dynamic())
    }

    fn velocity_at(&self, body: Entity, place: Vec3) -> Vec3 {
        self.rigid(body).filter(|body| !body.kind.is_static()).map_or(Vec3::ZERO, |body| {
            let centre = body.position.0 + body.rotation.0 * body.centre_of_mass.0;
            body.linear.0 + body.angular.0.cross(place - centre)
        })
    }

    fn contacts(&self, body: Entity) -> impl Iterator<Item = Contact<Entity>> {
        let (graph, metres) = (self.contacts, self.units_per_metre.recip());
        let pairs = self.colliders_of(body).flat_map(move |own| {
            let pairs = graph.into_iter().flat_map(move |graph| graph.contact_pairs_with(own));
            pairs.filter(|pair| pair.generates_constraints()).map(move |pair| (own, pair))
        });
        pairs.flat_map(move |(own, pair)| {
            let (other, outward) =
                if pair.collider1 == own { (pair.collider2, -1.0) } else { (pair.collider1, 1.0) };
            pair.manifolds.iter().filter_map(move |manifold| {
                let deepest = manifold.find_deepest_contact()?;
                let (normal, apart) = (manifold.normal * outward, -deepest.penetration);
                // The point is midway between the two, which may be a whole step apart.
                let place = deepest.point - normal * apart / 2.0;
                let push = (manifold.max_normal_impulse() > 0.0).then_some((place, apart * metres));
                Some(Contact { other, normal, push })
            })
        })
    }

    fn jointed_to(&self, body: Entity) -> impl Iterator<Item = Entity> {
        let joints = self.joints.into_iter().flat_map(move |graph| graph.joints_of(body));
        joints.map(move |joint| if joint.body1 == body { joint.body2 } else { joint.body1 })
    }

    fn hull_of(&self, body: Entity) -> Entity {
        body
    }

    fn origin(&self, hull: Entity) -> Option<Vec3> {
        self.rigid(hull).map(|body| body.position.0)
    }

    fn solids(&self, hull: Entity) -> impl Iterator<Item = Solid<'a>> {
        self.colliders_of(hull).filter_map(|own| self.solid(own)).filter(|own| !own.is_sensor)
    }

    fn extent(&self, solid: Solid<'a>, shift: Vec3) -> Aabb3d {
        bounds_of(solid.shape, &solid.shifted(shift))
    }

    fn cast(
        &self,
        solid: Solid<'a>,
        cast: Cast,
        direction: Vec3,
        reach: f32,
        counts: &dyn Fn(Entity) -> bool,
    ) -> Option<Touch<Entity>> {
        self.cast_for(solid, cast, direction, reach, counts)
    }

    fn meets(
        &self,
        solid: Solid<'a>,
        offset: Vec3,
        path: Aabb3d,
        counts: &dyn Fn(Entity) -> bool,
    ) -> bool {
        let Solid { shape, pose, layers, .. } = solid;
        let (traveller, mut met) = (Traveller::Shape { shape, pose, leaves_freely: false }, false);
        self.near(path, |other| {
            met |= counts(other.entity)
                && layers.interacts_with(other.layers)
                && other.met_by(traveller, offset, 1.0).is_some();
        });
        met
    }
}
