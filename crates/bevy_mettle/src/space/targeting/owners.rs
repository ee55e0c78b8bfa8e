//! Whose a collider is: a fighter's, a thing that one holds, a prop's, or the world's.

use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemParam},
    math::bounding::BoundingVolume,
    prelude::*,
};
use mettle_rules::{
    anatomy::BodyPart,
    melee::{Body, Fighter},
};

use super::Hitbox;
use crate::{
    combat::{Attackable, EquippedBy},
    life::Dead,
    space::scene::{Scene, joined_with},
};

/// How many of a collider's descendants are looked through for a fighter that it is the body of.
const MOST_DESCENDANTS: usize = 64;
/// A collider longer than this many times a fighter's size is a vehicle or a room, and not its body.
const LARGEST_BODY: f32 = 2.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Owner {
    /// It is a part of this fighter.
    Fighter(Entity),
    /// It is an equipped item with a body of its own.
    Gear,
    /// It is a part of this `Attackable`, which covers what is behind it.
    Prop(Entity),
    /// It waits `Disabled` in a pool, where a physics engine may still have it.
    Pool,
    World,
}

impl Owner {
    pub fn target(self) -> Option<Entity> {
        match self {
            Self::Fighter(target) | Self::Prop(target) => Some(target),
            Self::Gear | Self::Pool | Self::World => None,
        }
    }
}

#[derive(SystemParam)]
pub(crate) struct Owners<'w, 's> {
    fighters: Query<'w, 's, &'static Body, (With<Fighter>, Allow<Disabled>)>,
    equipped: Query<'w, 's, (), (With<EquippedBy>, Allow<Disabled>)>,
    props: Query<'w, 's, (), With<Attackable>>,
    living: Query<'w, 's, (), (Or<(With<Fighter>, With<Attackable>)>, Without<Dead>)>,
    pooled: Query<'w, 's, (), With<Disabled>>,
    hitboxes: Query<'w, 's, &'static Hitbox>,
    parents: Query<'w, 's, &'static ChildOf, Allow<Disabled>>,
    children: Query<'w, 's, &'static Children, Allow<Disabled>>,
}

impl Owners<'_, '_> {
    /// `entity` and its ancestors.
    pub fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::once(entity).chain(self.parents.iter_ancestors(entity))
    }

    /// `entity` and its descendants. It allocates only if it has children.
    fn family(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let descendants =
            self.children.contains(entity).then(|| self.children.iter_descendants(entity));
        std::iter::once(entity).chain(descendants.into_iter().flatten())
    }

    fn fighter_above(&self, entity: Entity) -> Option<Entity> {
        self.lineage(entity).find(|&entity| self.fighters.contains(entity))
    }

    #[inline]
    pub fn of<S: Scene>(&self, scene: &S, collider: S::Collider) -> Owner {
        let Some(facts) = scene.facts(collider) else { return Owner::World };
        if let Some(fighter) = self.fighter_above(facts.entity) {
            return Owner::Fighter(fighter);
        }
        if self.lineage(facts.entity).any(|entity| self.equipped.contains(entity)) {
            return Owner::Gear;
        }
        if self.lineage(facts.entity).any(|entity| self.pooled.contains(entity)) {
            return Owner::Pool;
        }
        if let Some(prop) = self.lineage(facts.entity).find(|&it| self.props.contains(it)) {
            return Owner::Prop(prop);
        }
        // A fighter with no collider of its own may be a child of its body.
        let root = facts.body.and_then(|body| scene.entity_of(body)).unwrap_or(facts.entity);
        let below = self.family(root).take(MOST_DESCENDANTS).filter(|&entity| {
            self.fighters.contains(entity) && self.own_colliders(scene, entity).next().is_none()
        });
        // A ragdoll's limbs are tied to it by joints.
        let loose = facts.body.filter(|&body| scene.is_dynamic(body));
        let joined = loose.into_iter().flat_map(|body| joined_with(scene, body));
        let joined = joined.filter_map(|body| self.fighter_above(scene.entity_of(body)?));
        let fighter = below.chain(joined).find(|&fighter| self.fits(scene, collider, fighter));
        fighter.map_or(Owner::World, Owner::Fighter)
    }

    fn fits<S: Scene>(&self, scene: &S, collider: S::Collider, fighter: Entity) -> bool {
        let size = self.fighters.get(fighter).map_or(0.0, |body| body.size as f32 / 100.0);
        scene.bounds(collider).is_some_and(|bounds| {
            2.0 * bounds.half_size().max_element() <= LARGEST_BODY * size * scene.units_per_metre()
        })
    }

    /// The colliders on `fighter` and its descendants.
    pub fn own_colliders<S: Scene>(
        &self,
        scene: &S,
        fighter: Entity,
    ) -> impl Iterator<Item = S::Collider> {
        self.family(fighter).filter_map(|entity| scene.collider_of(entity))
    }

    /// The living target that can be struck on a collider, and the part that its hitbox names.
    #[inline]
    pub fn target_on<S: Scene>(
        &self,
        scene: &S,
        collider: S::Collider,
    ) -> Option<(Entity, Option<BodyPart>)> {
        let target = self.of(scene, collider).target().filter(|&it| self.living.contains(it))?;
        let part = self.hitboxes.get(scene.facts(collider)?.entity).ok().and_then(|it| it.part);
        self.is_flesh(scene, collider, target).then_some((target, part))
    }

    /// False for a sensor beside a solid body or a hitbox, which is a range of sight or the like.
    pub fn is_flesh<S: Scene>(&self, scene: &S, collider: S::Collider, owner: Entity) -> bool {
        let is_solid = |collider| scene.facts(collider).is_some_and(|facts| !facts.is_sensor);
        let has_a_body = || {
            self.family(owner).any(|it| self.hitboxes.contains(it))
                || match self.fighters.contains(owner) {
                    true => self.trunk(scene, owner).is_some(),
                    false => self.own_colliders(scene, owner).any(is_solid),
                }
        };
        is_solid(collider)
            || scene.facts(collider).is_some_and(|facts| self.hitboxes.contains(facts.entity))
            || !has_a_body()
    }

    /// The entity of the rigid body that carries a fighter, which may be its parent.
    pub fn body_of<S: Scene>(&self, scene: &S, fighter: Entity) -> Option<Entity> {
        scene.entity_of(scene.facts(self.trunk(scene, fighter)?)?.body?)
    }

    /// The largest solid collider of a fighter, which is its trunk and not its sword or its foot.
    pub fn trunk<S: Scene>(&self, scene: &S, fighter: Entity) -> Option<S::Collider> {
        let largest_under = |entity| {
            let solid = self.own_colliders(scene, entity).filter(|&collider| {
                scene.facts(collider).is_some_and(|facts| {
                    !facts.is_sensor
                        && !self.lineage(facts.entity).any(|it| self.equipped.contains(it))
                }) && self.of(scene, collider).target() == Some(fighter)
            });
            solid.reduce(|a, b| if scene.volume(b) > scene.volume(a) { b } else { a })
        };
        largest_under(fighter).or_else(|| {
            let body = self.lineage(fighter).skip(1).find(|&it| scene.collider_of(it).is_some());
            largest_under(body.or_else(|| self.lineage(fighter).nth(1))?)
        })
    }
}
