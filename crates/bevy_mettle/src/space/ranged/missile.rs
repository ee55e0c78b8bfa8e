//! A missile, from being loosed to the end of its flight.

use bevy::{
    ecs::{
        entity::{ComponentCloneCtx, EntityHashSet, SourceComponent},
        entity_disabling::Disabled,
        lifecycle::HookContext,
        world::DeferredWorld,
    },
    platform::collections::HashMap,
    prelude::*,
};
use mettle_rules::{
    action::MissileKind, aftermath::Faction, definitions::Definitions, melee::Outcome, names::Name,
    refusal::Refusal,
};
use serde::{Deserialize, Serialize};

use crate::{
    base::{
        Announce, Cue, Cues, Frame, Mirror, Places, Plane, Refusals, Request, Warnings,
        derives::{apply, outcome},
        taggable, warn_of_missing_plugin,
    },
    combat::Struck,
    space::targeting::advice_without_physics,
};

/// Makes an entity that the game or physics moves an arrow, a bolt or a stone. Each tick the plugin
/// follows its path. That starts where the entity is placed when this is inserted, or when the entity is
/// enabled, in any order. The first wall or target that it meets and that does not dodge ends it: this is then
/// removed, with a [`MissileLanded`].
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::action::*;
/// fn shoot(commands: &mut Commands, archer: Entity, bow: Transform) {
///     commands.spawn((Missile::new("arrow", archer), bow)).observe(
///         |landed: On<MissileLanded>, mut commands: Commands| commands.entity(landed.entity).despawn(),
///     );
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(opaque, Component, Clone, Debug, Default, Serialize, Deserialize)]
#[component(on_add = warn_without_the_plugin, clone_behavior = Custom(copy))]
#[type_path = "bevy_mettle"]
#[serde(default)]
pub struct Missile {
    pub(super) name: Name,
    #[entities]
    pub(super) shooter: Entity,
    /// Its values, as they were defined when it was loosed.
    pub(super) kind: Option<MissileKind>,
    pub(super) damage_scale: f32,
    /// Its shooter's side, then.
    pub(super) faction: Option<Faction>,
    /// How far its path has been followed.
    pub(super) place: Option<Vec3>,
    /// Those whom it has met, and flown on from.
    #[entities]
    pub(super) passed: Vec<Entity>,
    pub(super) tag: u64,
    /// Whether its flight has yet to begin, so that the game may still place it.
    #[serde(skip)]
    pub(super) fresh: bool,
    /// Its motion, if a move has loosed it.
    pub(super) flight: Option<Flight>,
}

/// The motion of a missile that the plugin flies, in the world's units and in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Flight {
    pub place: Vec3,
    pub velocity: Vec3,
    pub pull: Vec3,
    /// What is left of its range.
    pub left: f32,
}

impl Flight {
    /// It points along its way, with its −Z or in a flat plane with its +X. It keeps the scale and the
    /// sprite's layer that it had `before`.
    pub fn pose(self, frame: Frame, before: Transform) -> Transform {
        let layer = before.translation - frame.point(before.translation);
        let pose = before.with_translation(self.place + layer);
        let Vec3 { x, y, .. } = self.velocity;
        match frame.plane {
            Plane::Space => pose.looking_to(self.velocity, Vec3::Y),
            Plane::SideOn | Plane::TopDown => {
                pose.with_rotation(Quat::from_rotation_z(ops::atan2(y, x)))
            }
        }
    }
}

taggable!(Missile);

/// A copy may be placed elsewhere.
fn copy(source: &SourceComponent, context: &mut ComponentCloneCtx) {
    if let Some(missile) = source.read::<Missile>() {
        context.write_target_component(Missile { fresh: true, ..missile.clone() });
    }
}

impl Default for Missile {
    fn default() -> Self {
        Self::new("", Entity::PLACEHOLDER)
    }
}

impl Missile {
    /// A missile of the kind called `name`. It never meets its `shooter`, who gets the credit.
    pub fn new(name: impl Into<Name>, shooter: Entity) -> Self {
        Self {
            name: name.into(),
            shooter,
            kind: None,
            damage_scale: 1.0,
            faction: None,
            place: None,
            passed: Vec::new(),
            tag: 0,
            fresh: false,
            flight: None,
        }
    }

    /// The same, with its damage multiplied by `factor`, as for a bow that is half drawn.
    #[must_use]
    pub fn scaled(mut self, factor: f32) -> Self {
        self.damage_scale *= factor;
        self
    }

    /// The name of its kind.
    pub fn name(&self) -> Name {
        self.name
    }

    /// Who loosed it. That entity may have been despawned since.
    pub fn shooter(&self) -> Entity {
        self.shooter
    }

    /// Whether a move loosed it, so that the plugin flies it and despawns it.
    pub fn is_flown(&self) -> bool {
        self.flight.is_some()
    }

    /// The effects that its wounds start.
    #[cfg(feature = "assets")]
    pub(crate) fn on_wound(&self) -> mettle_rules::names::NameList {
        self.kind.as_ref().map(|kind| kind.on_wound).unwrap_or_default()
    }

    /// Has its path start wherever it is next found, unless its flight has begun.
    pub(crate) fn place_anew(&mut self) {
        self.place = self.place.filter(|_| !self.fresh);
    }

    /// Returns where that stretch of its path starts.
    pub(super) fn fly_to(&mut self, place: Vec3) -> Vec3 {
        self.fresh = false;
        self.place.replace(place).unwrap_or(place)
    }

    pub(super) fn take_values(
        &mut self,
        definitions: &Definitions,
        side_of: impl FnOnce(Entity) -> Option<Faction>,
    ) {
        self.kind = definitions.missile(self.name).cloned();
        self.faction = side_of(self.shooter);
    }
}

/// Written and triggered on a [`Missile`] whose flight has ended. The plugin then despawns it if a
/// move loosed it.
#[apply(outcome!)]
pub struct MissileLanded {
    /// The missile.
    #[entities]
    pub entity: Entity,
    /// The name of its kind.
    pub missile: Name,
    /// Who loosed it.
    #[entities]
    pub shooter: Entity,
    /// The target that it struck, or the collider of the wall.
    #[entities]
    pub met: Entity,
    /// Where in the world.
    pub place: Vec3,
    /// How its strike ended; `None` for a wall.
    pub outcome: Option<Outcome>,
    /// The missile's tag.
    pub tag: u64,
}

fn warn_without_the_plugin(world: DeferredWorld, _: HookContext) {
    if !world.contains_resource::<Arrivals>() {
        warn_of_missing_plugin(&world, "a `Missile` does nothing: add `RangedPlugin`");
    }
}

/// What a missile has met in this tick.
pub(super) struct Arrival {
    pub missile: Entity,
    pub met: Entity,
    pub place: Vec3,
    /// Whether it attacks that.
    pub strikes: bool,
}

/// It is empty between ticks.
#[derive(Resource, Default)]
pub(super) struct Arrivals {
    pub all: Vec<Arrival>,
    /// Whether an engine has looked.
    pub followed: bool,
}

pub(super) fn loose(
    insert: On<Insert, Missile>,
    mut missiles: Query<&mut Missile, Allow<Disabled>>,
    factions: Query<&Faction, Allow<Disabled>>,
    definitions: Res<Definitions>,
    places: Places,
) {
    // One that has its values comes from a save, a rollback or a server.
    if let Some(mut missile) = missiles.get_mut(insert.entity).ok().filter(|it| it.kind.is_none()) {
        missile.take_values(&definitions, |shooter| factions.get(shooter).ok().copied());
        missile.place = places.pose(insert.entity).map(|pose| pose.translation());
        missile.fresh = true;
    }
}

pub(super) fn land(
    mut arrivals: ResMut<Arrivals>,
    mut strikes: MessageReader<Struck>,
    mut missiles: Query<(Entity, &mut Missile), Without<Mirror>>,
    (mut refusals, mut cues, warnings): (Refusals, Cues, Warnings),
    mut commands: Commands,
    mut outcomes: Local<HashMap<[Entity; 2], Outcome>>,
) {
    outcomes.clear();
    if !arrivals.all.is_empty() {
        let by_missiles = strikes.read().filter_map(|struck| {
            let missile = struck.weapon.filter(|&weapon| missiles.contains(weapon))?;
            Some(([missile, struck.target], struck.outcome))
        });
        outcomes.extend(by_missiles);
    }
    strikes.clear();
    let mut landed = EntityHashSet::new();
    for Arrival { missile: entity, met, place, strikes } in arrivals.all.drain(..) {
        let flying = missiles.get_mut(entity).ok().filter(|_| !landed.contains(&entity));
        let Some((_, mut missile)) = flying else { continue };
        let outcome = outcomes.get(&[entity, met]).copied();
        // It flies on past one who dodges, and past one whom the game's edits spare.
        if strikes && outcome.is_none_or(|outcome| outcome == Outcome::Dodged) {
            missile.passed.push(met);
            continue;
        }
        landed.insert(entity);
        let is_flown = missile.is_flown();
        let Missile { name: missile, shooter, tag, .. } = *missile;
        commands.entity(entity).try_remove::<Missile>();
        commands.announce(MissileLanded { entity, missile, shooter, met, place, outcome, tag });
        if is_flown {
            commands.entity(entity).try_despawn();
        }
        cues.write(met, Cue::MissileLanded, Some(place), 0.0);
    }

    let followed = std::mem::take(&mut arrivals.followed);
    for (entity, missile) in &mut missiles {
        if missile.kind.is_none() {
            let reason = Refusal::UnknownMissile;
            refusals.refuse(Request::Missile, missile.shooter, None, reason, missile.tag);
            commands.entity(entity).try_remove::<Missile>();
        } else if !(followed || missile.is_added()) {
            let advice = advice_without_physics("an `Attack::shot` for each hit");
            let text = format_args!("its Missile cannot meet anything: {advice}");
            warnings.of_setup(entity, "missile", text);
        }
    }
}
