//! Blades: what an animated weapon passes through is struck, in place of what is in a move's arc.

mod cut;
mod follow;
mod hits;
mod screw;
mod sweep;

use bevy::{
    ecs::{entity::MapEntities, entity_disabling::Disabled, schedule::InternedScheduleLabel},
    prelude::*,
};
#[cfg(feature = "animation")]
pub(crate) use cut::Mark;
pub(crate) use cut::{Cuts, Posing};
pub(crate) use follow::Peers;
use mettle_rules::{anatomy::Limb, names::Name};
use serde::{Deserialize, Serialize};

use super::scene::Engine;
use crate::{
    base::{
        AddRequest, Step,
        derives::{apply, outcome, saved_marker},
        waiting,
    },
    combat::{PendingAttacks, Staggered, Swinging, any_lands},
    life::Dead,
};

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let is_armed = any_match_filter::<Or<(With<Blade>, With<OwnHits>)>>;
    let follows = any_with_component::<Swinging>.or_else(any_lands).and_then(is_armed);
    let hear =
        hits::hear_hits.run_if(waiting::<SwingHit>).run_if(resource_exists::<PendingAttacks>);
    let lands = hits::any_told.or_else(any_cuts).and_then(resource_exists::<PendingAttacks>);
    let note = follow::note_poses.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop);
    app.init_resource::<hits::Contacts>()
        .init_resource::<hits::Told>()
        .init_resource::<follow::Noted>()
        .add_request::<SwingHit>()
        .add_message::<Rebounded>()
        .add_observer(cut_short)
        .add_systems(RunFixedMainLoop, note.run_if(any_cuts).ambiguous_with_all())
        .add_systems(Last, follow::mark_frames.run_if(any_cuts).ambiguous_with_all())
        .add_systems(
            schedule,
            (
                follow::follow_cuts.run_if(follows.or_else(any_cuts)).in_set(Step::FollowCuts),
                hear.in_set(Step::FollowCuts),
                hits::land_cuts.run_if(lands).in_set(Step::LandCuts),
            ),
        );
}

/// Has blades find their targets in the worlds of `E`.
pub(crate) fn serve<E: Engine>(app: &mut App, schedule: InternedScheduleLabel) {
    let (sweep, vet) = (sweep::sweep_blades::<E>, hits::vet_hits::<E>);
    let sweep = (sweep.run_if(any_cuts), vet.run_if(hits::any_told)).in_set(Step::SweepBlades);
    // Only one engine answers.
    app.add_systems(schedule, sweep.ambiguous_with(Step::SweepBlades));
}

pub(crate) fn any_cuts(cuts: Query<(), With<Cuts>>) -> bool {
    !cuts.is_empty()
}

fn cut_short(
    add: On<Add, (Disabled, Staggered, Dead)>,
    cutting: Query<(), (With<Cuts>, Allow<Disabled>)>,
    mut commands: Commands,
) {
    if cutting.contains(add.entity) {
        commands.entity(add.entity).try_remove::<Cuts>();
    }
}

/// A capsule in its entity's own space, which strikes what it passes through while a move is active.
///
/// Put it on an equipped item, or on any descendant of a fighter, such as a bone. A move with no
/// `active` time, or with no blade on the limbs that it uses, strikes what is in its arc.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::{action::*, prelude::*};
/// fn arm(commands: &mut Commands, hand_bone: Entity) {
///     let sword = Blade::new(Vec3::Y * 0.1, Vec3::Y * 1.1, 0.04);
///     commands.entity(hand_bone).insert(sword.of_limb(Limb::RIGHT_ARM));
/// }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default, Serialize, Deserialize)]
#[require(Transform, BladePath)]
#[type_path = "bevy_mettle"]
#[serde(default)]
#[non_exhaustive]
#[doc(alias = "hurtbox", alias = "trace")]
pub struct Blade {
    /// One end of its axis, in its entity's own units.
    pub hilt: Vec3,
    /// The other end.
    pub tip: Vec3,
    /// Half its thickness, in the same units.
    pub radius: f32,
    /// If it is on no item: the one arm whose moves it serves.
    pub limb: Option<Limb>,
    /// If it is on no item: the one natural weapon whose moves it serves.
    pub weapon: Option<Name>,
}

impl Blade {
    /// A capsule from `hilt` to `tip`. If it is on no item, it serves every move.
    pub fn new(hilt: Vec3, tip: Vec3, radius: f32) -> Self {
        Self { hilt, tip, radius, limb: None, weapon: None }
    }

    /// The same, for the moves in which `limb` strikes.
    #[must_use]
    pub fn of_limb(self, limb: Limb) -> Self {
        Self { limb: Some(limb), ..self }
    }

    /// The same, for the moves that are made with this natural weapon, such as `"bite"`.
    #[must_use]
    pub fn of_weapon(self, weapon: impl Into<Name>) -> Self {
        Self { weapon: Some(weapon.into()), ..self }
    }

    fn makes_sense(&self) -> bool {
        let length = self.hilt.distance(self.tip);
        self.radius >= 0.0 && (length + self.radius).is_normal()
    }
}

/// Where a [`Blade`] has been in its latest cut, for a trail or a gizmo. It is not saved.
#[derive(Component, Clone, Debug, Default, PartialEq)]
#[component(clone_behavior = Ignore)]
#[non_exhaustive]
pub struct BladePath {
    /// Its hilt and its tip in the world, at each small step.
    pub steps: Vec<[Vec3; 2]>,
    /// Who cut.
    pub wielder: Option<Entity>,
    /// The farthest that it got from its wielder's middle, in metres.
    pub reach: f32,
    /// How far to the right and to the left of ahead its tip got, in degrees, where left is positive.
    pub bearings: Option<[f32; 2]>,
    /// The reach in metres and the arc in degrees by which the odds and tactics judge that move.
    pub expected: [f32; 2],
}

/// Marks a fighter whose hits the game finds itself, and tells with [`SwingHit`]. Its moves that have
/// an `active` time then strike nothing else.
#[apply(saved_marker!)]
pub struct OwnHits;

/// Tells the move of a fighter with [`OwnHits`] that its weapon has met something.
///
/// The move strikes each target once, by all its usual rules, and at no more cost. A hit outside its
/// active phase, through a wall or on a mere sensor does nothing, so a game can pass on every touch.
#[derive(Message, Clone, Copy, Debug, PartialEq, MapEntities)]
#[non_exhaustive]
pub struct SwingHit {
    /// Who swings.
    #[entities]
    pub attacker: Entity,
    /// A fighter, an `Attackable`, or a descendant of one such as a hitbox. Anything else is a wall.
    #[entities]
    pub met: Entity,
    /// Where in the world, if not at the origin of `met`.
    pub place: Option<Vec3>,
}

impl SwingHit {
    /// The weapon of `attacker` has met the entity `met`.
    pub fn new(attacker: Entity, met: Entity) -> Self {
        Self { attacker, met, place: None }
    }

    /// The same at this place in the world.
    #[must_use]
    pub fn at(self, place: Vec3) -> Self {
        Self { place: Some(place), ..self }
    }
}

/// A blade has met a wall, and strikes nothing more in this move. The move itself goes on.
#[apply(outcome!)]
pub struct Rebounded {
    /// Who swung.
    #[entities]
    #[event_target]
    pub attacker: Entity,
    /// The collider that it met.
    #[entities]
    pub wall: Entity,
    /// Where in the world.
    pub place: Vec3,
    /// The move that it was made with, if any.
    pub with_move: Option<Name>,
    /// The swing's tag.
    pub tag: u64,
}
