//! What one fighter sees of a world with physics.

use std::borrow::Cow;

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    math::bounding::BoundingVolume,
    prelude::*,
};
use mettle_rules::{
    action::{Cooldowns, Moves},
    aftermath::Faction,
    definitions::Definitions,
    inventory::Inventory,
    melee::{Body, CombatSheet, MeleeRules, Readiness, Stamina},
    plumbing::{
        Foe, Mind, Mover, Neighbour, Outlook, Pace, Sighting, Standing, Surroundings, Threat, Wish,
        bearing,
    },
    quen::Quen,
};

use super::{ChosenFoe, Tactics, census::Census};
use crate::{
    base::{Frame, Plane},
    combat::{CannotSee, Swinging},
    life::{Awareness, FallRulesOf},
    space::{
        scene::Scene,
        targeting::{Factions, Owners, Stand},
    },
};

/// The least upward share of a dynamic body's own up, below which it has fallen over.
const UPRIGHT: f32 = 0.5;

/// A place in metres, with level ground in XZ.
fn for_rules(frame: Frame, units: Vec3) -> Vec3 {
    frame.for_rules(units) / frame.units
}

/// Anything that can be a foe.
#[derive(QueryData)]
pub(super) struct Creature {
    awareness: Awareness,
    build: Option<(&'static CombatSheet, &'static Body)>,
    stamina: Option<&'static Stamina>,
    quen: Option<&'static Quen>,
    swing: Option<&'static Swinging>,
}

impl<'w> CreatureItem<'w, '_> {
    fn sighting(&self, bearing: f32) -> Sighting<'w> {
        let standing =
            Standing { timeline: self.swing.map(|it| &it.0), ..self.awareness.standing() };
        Sighting { standing, stamina: self.stamina.copied(), quen: self.quen, bearing }
    }

    pub fn is_up(&self) -> bool {
        self.awareness.standing().readiness() < Readiness::Senseless
    }
}

/// One who thinks.
#[derive(QueryData)]
pub(super) struct Thinker {
    pub creature: Creature,
    pub tactics: &'static Tactics,
    pub faction: Option<&'static Faction>,
    pub chosen: Option<&'static ChosenFoe>,
    cannot_see: Option<&'static CannotSee>,
    moves: Option<&'static Moves>,
    inventory: Option<&'static Inventory>,
    cooldowns: Option<&'static Cooldowns>,
}

#[derive(SystemParam)]
pub(super) struct Senses<'w, 's> {
    pub thinkers: Query<'w, 's, Thinker>,
    pub creatures: Query<'w, 's, Creature>,
    pub factions: Factions<'w, 's>,
    pub owners: Owners<'w, 's>,
    falls: FallRulesOf<'w, 's>,
    melee: Res<'w, MeleeRules>,
    definitions: Res<'w, Definitions>,
}

/// One fighter's view of its scene.
pub(super) struct View<'a, 'w, 's, S: Scene> {
    pub senses: &'a Senses<'w, 's>,
    pub census: &'a Census,
    scene: &'a S,
    pub frame: Frame,
    pub entity: Entity,
    pub own: ThinkerItem<'a, 'a>,
    pub stand: Stand<'a, S>,
    /// In metres, with level ground in XZ.
    pub place: Vec3,
    /// In metres.
    half_height: f32,
}

/// The same, with its foe and those who have a turn to attack it.
struct Fray<'f, 'a, 'w, 's, S: Scene> {
    view: &'f View<'a, 'w, 's, S>,
    foe: Entity,
    foe_stand: Stand<'a, S>,
    attackers: &'f [Entity],
}

impl<'a, 'w, 's, S: Scene> View<'a, 'w, 's, S> {
    pub fn new(
        senses: &'a Senses<'w, 's>,
        census: &'a Census,
        scene: &'a S,
        entity: Entity,
    ) -> Option<Self> {
        let own = senses.thinkers.get(entity).ok()?;
        let stand = senses.owners.stand(scene, entity, Some(own.creature.build?))?;
        let frame = Frame { units: scene.units_per_metre(), ..senses.owners.places.frame(entity) };
        let place = Some(for_rules(frame, stand.origin)).filter(|it| it.is_finite())?;
        let half_height = stand.trunk.map_or(0.0, |it| frame.extent(it.bounds().half_size()).y);
        Some(Self { senses, census, scene, frame, entity, own, stand, place, half_height })
    }

    /// The way that one who stands so faces along the ground, at a length of up to 1.
    fn facing_of(&self, stand: &Stand<S>) -> Vec2 {
        self.frame.for_rules(stand.axes.forward).xz()
    }

    pub fn has_fallen_over(&self) -> bool {
        match self.frame.plane {
            Plane::Space => self.stand.axes.up.y < UPRIGHT,
            Plane::SideOn => self.facing_of(&self.stand).length() < UPRIGHT,
            Plane::TopDown => false,
        }
    }

    pub fn stand_of(&self, other: Entity) -> Option<Stand<'a, S>> {
        let build = self.senses.creatures.get(other).ok()?.build;
        self.senses.owners.stand(self.scene, other, build).filter(|it| it.origin.is_finite())
    }

    /// The level radius of a creature's body, in metres.
    pub fn radius_of(&self, stand: &Stand<S>, body: Option<&Body>) -> f32 {
        let by_size =
            || self.senses.factions.rules.tactics.radius(body.map_or(0, |body| body.size));
        stand.trunk.map_or_else(by_size, |trunk| {
            let half = self.frame.extent(trunk.bounds().half_size());
            if self.frame.plane == Plane::SideOn { half.x } else { half.x.midpoint(half.z) }
        })
    }

    pub fn radius(&self) -> f32 {
        self.radius_of(&self.stand, self.own.creature.build.map(|(_, body)| body))
    }

    pub fn is_dynamic(&self) -> bool {
        let body = self.stand.trunk.and_then(|trunk| trunk.body).unwrap_or(self.entity);
        self.scene.body(body).is_some_and(|body| body.is_dynamic())
    }

    /// Whether the game lets it see another at all.
    pub fn may_see(&self, other: Entity) -> bool {
        self.own.cannot_see.is_none_or(|unseen| !unseen.0.contains(&other))
    }

    /// Whether no wall is between their middles, or between their shoulders.
    pub fn has_line_to(&self, other: Entity, its: &Stand<S>) -> bool {
        let Stand { origin, shoulder, trunk, .. } = self.stand;
        let is_open = |(from, to): (Vec3, Vec3)| {
            self.senses.owners.wall(self.scene, from, to - from, trunk, other).is_none()
        };
        [(origin, its.origin), (shoulder, its.shoulder)].into_iter().any(is_open)
    }

    /// What it wants to do about a `foe`, at whom so many `rivals` have a turn.
    pub fn wish(
        &self,
        mind: &mut Mind,
        foe: Option<Entity>,
        rivals: u32,
        attackers: &[Entity],
    ) -> Wish {
        let (senses, own, units) = (self.senses, &self.own, self.scene.units_per_metre());
        let seen =
            foe.and_then(|foe| Some((foe, senses.creatures.get(foe).ok()?, self.stand_of(foe)?)));
        let (Some((foe, creature, its)), Some((sheet, body))) = (seen, own.creature.build) else {
            mind.idle(&senses.factions.rules.tactics);
            return Wish::default();
        };
        let nearest = its.trunk.map_or(its.origin, |trunk| trunk.nearest_point(self.stand.origin));
        let (place, sighting) = (for_rules(self.frame, its.origin), own.creature.sighting(0.0));
        let outlook = Outlook {
            tactics: own.tactics,
            moves: own.moves.copied().unwrap_or_default(),
            mover: Mover {
                sheet,
                body,
                standing: sighting.standing,
                inventory: own.inventory,
                stamina: sighting.stamina.unwrap_or_default(),
                cooldowns: own.cooldowns.map(Cow::Borrowed),
            },
            quen: sighting.quen,
            pace: Pace {
                melee: &senses.melee,
                real_time: &senses.factions.rules,
                definitions: &senses.definitions,
            },
            place: self.place.xz(),
            facing: self.facing_of(&self.stand).normalize_or(Vec2::NEG_Y),
            is_on_a_line: self.frame.plane == Plane::SideOn,
            radius: self.radius(),
            front: self.stand.front / units,
            foe: Foe {
                sighting: creature
                    .sighting(bearing(self.facing_of(&its), (self.place - place).xz())),
                place: place.xz(),
                radius: self.radius_of(&its, creature.build.map(|(_, body)| body)),
                gap: nearest.distance(self.stand.origin) / units,
                rise: place.y - self.place.y,
            },
            rivals,
        };
        mind.think(&outlook, &Fray { view: self, foe, foe_stand: its, attackers })
    }

    /// Whether there is ground within a harmless drop of its feet, at a level `offset` in metres.
    fn finds_ground(&self, offset: Vec2) -> bool {
        let (&Stand { origin, trunk, .. }, units) = (&self.stand, self.scene.units_per_metre());
        let depth = (self.half_height + self.senses.falls.of(self.entity).plain.injury()) * units;
        let from = origin + self.frame.level(offset) * units;
        self.senses
            .owners
            .wall(self.scene, from, -self.frame.up * depth, trunk, self.entity)
            .is_some()
    }
}

impl<S: Scene> Surroundings for Fray<'_, '_, '_, '_, S> {
    fn neighbours(&self, metres: f32, mut visit: impl FnMut(Neighbour)) {
        let View { senses, census, entity, place, ref own, .. } = *self.view;
        census.near(place, metres, |other| {
            // One on another floor is no neighbour.
            let is_near =
                place.distance(other.place) <= metres + 2.0 * other.radius + self.view.half_height;
            if is_near && other.entity != entity && other.entity != self.foe {
                let is_friend = !senses.factions.are_enemies(own.faction.copied(), other.faction);
                visit(Neighbour { place: other.place.xz(), radius: other.radius, is_friend });
            }
        });
    }

    fn threats(&self, mut visit: impl FnMut(Threat)) {
        let others = self.attackers.iter().copied().filter(|&it| it != self.foe);
        for enemy in others.chain([self.foe]).filter(|&it| self.view.may_see(it)) {
            let Ok(creature) = self.view.senses.creatures.get(enemy) else { continue };
            let Some(Swinging(timeline)) = creature.swing.filter(|it| it.recovery().is_none())
            else {
                continue;
            };
            if let Some(its) = self.view.stand_of(enemy) {
                let radius = self.view.radius_of(&its, creature.build.map(|(_, body)| body));
                visit(Threat {
                    timeline,
                    place: for_rules(self.view.frame, its.origin).xz(),
                    radius,
                });
            }
        }
    }

    fn sees_foe(&self) -> bool {
        self.view.has_line_to(self.foe, &self.foe_stand)
    }

    // One with nothing under it flies, or falls already.
    fn has_ground(&self, offset: Vec2) -> bool {
        self.view.finds_ground(offset) || !self.view.finds_ground(Vec2::ZERO)
    }
}
