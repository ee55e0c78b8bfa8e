//! Whose a collider is: a fighter's, a thing that one holds, a prop's, or the world's.

use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemParam},
    prelude::*,
};
use mettle_rules::{anatomy::BodyPart, melee::Fighter};

use super::Hitbox;
use crate::{
    base::{EquippedBy, Places},
    combat::Attackable,
    life::Dead,
    space::scene::{Body, BodyKind, ColliderIn, Scene, Shape, Traveller, joined_with},
};

/// How many of a body's descendants are looked through for a fighter that lives in it.
const MOST_DESCENDANTS: usize = 64;
/// A fighter is in a collider if the point this far above its origin is, in metres. So one who
/// stands on a deck is not in it.
const ANKLE_HEIGHT: f32 = 0.04;
/// What is jointed to a fighter is its limb, unless it has this many times the volume of the fighter's
/// trunk. Nothing else tells a ragdoll from a rider who is tied to a boat.
const LARGEST_LIMB: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Owner {
    /// It is a part of this fighter.
    Fighter(Entity),
    /// It is a part of this `Attackable`, which covers what is behind it.
    Prop(Entity),
    /// It is neither target nor wall: an equipped item with a body of its own, or something disabled
    /// or despawned that a physics engine still has.
    Nobody,
    World,
}

impl Owner {
    pub fn target(self) -> Option<Entity> {
        match self {
            Self::Fighter(target) | Self::Prop(target) => Some(target),
            Self::Nobody | Self::World => None,
        }
    }

    /// Whether its solid colliders are in the way of one who aims at `target`.
    pub fn covers(self, target: Entity) -> bool {
        match self {
            Self::Prop(prop) => prop != target,
            owner => owner == Self::World,
        }
    }
}

#[derive(SystemParam)]
pub(crate) struct Owners<'w, 's> {
    roles: Query<'w, 's, (Has<Fighter>, Has<Attackable>, Has<EquippedBy>, Has<Dead>)>,
    hitboxes: Query<'w, 's, &'static Hitbox>,
    parents: Query<'w, 's, &'static ChildOf, Allow<Disabled>>,
    children: Query<'w, 's, &'static Children, Allow<Disabled>>,
    pub places: Places<'w, 's>,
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

    fn is_fighter(&self, entity: Entity) -> bool {
        self.roles.get(entity).is_ok_and(|(is_fighter, ..)| is_fighter)
    }

    pub fn of<S: Scene>(&self, scene: &S, collider: &ColliderIn<S>) -> Owner {
        let fighter = || self.inhabitant(scene, collider).or_else(|| self.ragdoll(scene, collider));
        let found = self.by_lineage(collider.entity);
        found.or_else(|| fighter().map(Owner::Fighter)).unwrap_or(Owner::World)
    }

    /// Whose an entity is, if it or an ancestor says so.
    pub fn by_lineage(&self, entity: Entity) -> Option<Owner> {
        let mut found = None;
        for entity in self.lineage(entity) {
            match self.roles.get(entity) {
                Ok((true, ..)) => return Some(Owner::Fighter(entity)),
                Err(_) => return Some(Owner::Nobody),
                Ok((_, _, true, _)) => found = Some(Owner::Nobody),
                Ok((_, true, ..)) => found = found.or(Some(Owner::Prop(entity))),
                Ok(_) => {}
            }
        }
        found
    }

    pub fn is_alive(&self, target: Entity) -> bool {
        self.roles.get(target).is_ok_and(|(.., is_dead)| !is_dead)
    }

    /// The part that the hitbox on `entity` names.
    pub fn part_of(&self, entity: Entity) -> Option<BodyPart> {
        self.hitboxes.get(entity).ok()?.part
    }

    /// A fighter with no collider of its own may be a child of its body. Of a level, only the
    /// collider that it is in is its own.
    fn inhabitant<S: Scene>(&self, scene: &S, collider: &ColliderIn<S>) -> Option<Entity> {
        let moves = |body: &Entity| scene.body(*body).is_some_and(|it| it.kind != BodyKind::Fixed);
        let lives_in_it = |fighter| {
            let home = self.home(scene, fighter);
            home.is_some_and(|home| {
                home.entity == collider.entity
                    || home.body.filter(moves).is_some_and(|it| Some(it) == collider.body)
            })
        };
        self.find_below(
            collider.body.unwrap_or(collider.entity),
            &mut { MOST_DESCENDANTS },
            &lives_in_it,
        )
    }

    fn find_below(
        &self,
        parent: Entity,
        left: &mut usize,
        test: &impl Fn(Entity) -> bool,
    ) -> Option<Entity> {
        for child in self.children.get(parent).ok()?.iter() {
            *left = left.checked_sub(1)?;
            let found = match self.is_fighter(child) {
                true => test(child).then_some(child),
                false => self.find_below(child, left, test),
            };
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// The solid collider of an ancestor's that `entity` is in, if it has none of its own.
    pub fn home<'s, S: Scene>(&self, scene: &'s S, entity: Entity) -> Option<ColliderIn<'s, S>> {
        if !self.parents.contains(entity) || self.own_colliders(scene, entity).next().is_some() {
            return None;
        }
        let spot = self.places.spot(entity)?;
        let ankle = spot.place + spot.axes.up * ANKLE_HEIGHT * scene.units_per_metre();
        let mut home: Option<ColliderIn<S>> = None;
        scene.near(
            ankle.is_finite().then(|| Traveller::<S::Shape>::Point(ankle).bounds())?,
            |other| {
                let is_ancestors =
                    self.lineage(entity).any(|it| it == other.body.unwrap_or(other.entity));
                let is_smaller =
                    || home.is_none_or(|home| other.shape.volume() < home.shape.volume());
                if is_ancestors && !other.is_sensor && other.contains(ankle) && is_smaller() {
                    home = Some(other);
                }
            },
        );
        home
    }

    /// The fighter whose jointed limb it is.
    fn ragdoll<S: Scene>(&self, scene: &S, limb: &ColliderIn<S>) -> Option<Entity> {
        let loose = limb.body.filter(|&body| scene.body(body).is_some_and(Body::is_dynamic))?;
        joined_with(scene, loose).into_iter().find_map(|body| {
            let fighter = self.lineage(body).find(|&entity| self.is_fighter(entity))?;
            let trunk = self.trunk(scene, fighter)?;
            (limb.shape.volume() <= LARGEST_LIMB * trunk.shape.volume()).then_some(fighter)
        })
    }

    /// The colliders on `entity` and its descendants.
    pub fn own_colliders<'s, S: Scene>(
        &self,
        scene: &'s S,
        entity: Entity,
    ) -> impl Iterator<Item = ColliderIn<'s, S>> {
        self.family(entity).filter_map(|entity| scene.collider(entity))
    }

    /// The living target that can be struck on a collider, and the part that its hitbox names.
    pub fn target_on<S: Scene>(
        &self,
        scene: &S,
        collider: &ColliderIn<S>,
    ) -> Option<(Entity, Option<BodyPart>)> {
        self.target_of(self.of(scene, collider), scene, collider)
    }

    /// The same for a collider whose `owner` is known.
    pub fn target_of<S: Scene>(
        &self,
        owner: Owner,
        scene: &S,
        collider: &ColliderIn<S>,
    ) -> Option<(Entity, Option<BodyPart>)> {
        let target = owner.target().filter(|&it| self.is_alive(it))?;
        self.is_flesh(scene, collider, target).then(|| (target, self.part_of(collider.entity)))
    }

    /// False for a sensor beside a solid body or a hitbox, which is a range of sight or the like.
    pub fn is_flesh<S: Scene>(&self, scene: &S, collider: &ColliderIn<S>, owner: Entity) -> bool {
        let has_a_body = || {
            self.family(owner).any(|entity| self.hitboxes.contains(entity))
                || self.trunk(scene, owner).is_some()
        };
        !collider.is_sensor || self.hitboxes.contains(collider.entity) || !has_a_body()
    }

    /// The largest solid collider of a creature, which is its trunk and not its sword or its foot.
    pub fn trunk<'s, S: Scene>(&self, scene: &'s S, creature: Entity) -> Option<ColliderIn<'s, S>> {
        let is_own = |collider: &ColliderIn<S>| {
            let mut is_below_a_fighter = false;
            let mut lineage = self.lineage(collider.entity);
            !collider.is_sensor
                && lineage.all(|entity| {
                    let (is_fighter, _, is_gear, _) = self.roles.get(entity).unwrap_or_default();
                    let is_anothers = is_below_a_fighter && entity == creature;
                    is_below_a_fighter |= is_fighter;
                    !(is_gear || is_anothers)
                })
        };
        let own = self.own_colliders(scene, creature).filter(is_own);
        let largest = own.reduce(|a, b| if b.shape.volume() > a.shape.volume() { b } else { a });
        largest.or_else(|| self.home(scene, creature))
    }
}
