//! Real-time melee: a swing winds up, finds its targets in an arc, and attacks each once.

mod aim;
mod land;
mod owners;
mod pace;
mod targets;

use bevy::{
    ecs::{entity_disabling::Disabled, schedule::InternedScheduleLabel},
    prelude::*,
};
use mettle_rules::{
    anatomy::{BodyPart, Limb},
    melee::{AttackOptions, CombatSheet},
};
use serde::{Deserialize, Serialize};

use crate::{
    melee::{PendingAttacks, option_builders},
    requests::{AddRequest, taggable, take, waiting},
    schedule::Step,
    space::Engine,
};

/// Carries out [`Swing`] and [`SwingSignal`].
#[derive(Clone, Copy, Debug, Default)]
pub struct SwingPlugin;

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let has_work = (|asked: Res<pace::AskedSwings>| !asked.is_empty())
        .or_else(any_with_component::<Swinging>)
        .or_else(waiting::<SwingSignal>);
    let systems = (
        take::<Swing, pace::AskedSwings>.run_if(waiting::<Swing>).in_set(Step::TakeSwings),
        pace::pace_swings.run_if(has_work).in_set(Step::PaceSwings),
        land::land_swings.run_if(land::any_lands).in_set(Step::LandSwings),
    );
    app.init_resource::<pace::AskedSwings>()
        .init_resource::<land::Landings>()
        .add_request::<Swing>()
        .add_request::<SwingSignal>()
        .add_message::<Swung>()
        .add_observer(
            |add: On<Add, Disabled>,
             swinging: Query<(), (With<Swinging>, Allow<Disabled>)>,
             mut commands: Commands| {
                // Or it would land when the fighter is next taken from its pool.
                if swinging.contains(add.entity) {
                    commands.entity(add.entity).try_remove::<Swinging>();
                }
            },
        )
        .add_systems(schedule, systems.run_if(resource_exists::<PendingAttacks>));
}

/// Has swings find their targets in the worlds of `E`.
pub(crate) fn serve<E: Engine>(app: &mut App, schedule: InternedScheduleLabel) {
    let find = targets::find_targets::<E>.run_if(land::any_lands);
    app.add_systems(schedule, find.in_set(Step::FindTargets));
}

/// Asks that a fighter swing at whatever is in front of it (its −Z) when the wind-up ends. The
/// stamina is paid at once, hit or miss. It is refused while the fighter is [`Swinging`].
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// fn heavy_blow(hero: Entity, swings: &mut MessageWriter<Swing>) {
///     swings.write(Swing::new(hero).scaled(1.5).unblockable());
/// }
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Swing {
    /// Who swings.
    pub attacker: Entity,
    /// The options of the attack on each target.
    pub options: AttackOptions,
    /// Whether the game's [`SwingSignal`]s time it, in place of its action points.
    pub timed_by_game: bool,
    /// The caller's tag.
    pub tag: u64,
}

option_builders!(Swing);
taggable!(Swing);

impl Swing {
    /// A swing with each arm that can strike, paced by its action points.
    pub fn new(attacker: Entity) -> Self {
        Self { attacker, options: AttackOptions::default(), timed_by_game: false, tag: 0 }
    }

    /// The same, winding up until a [`SwingSignal`], as from an animation event.
    #[must_use]
    pub fn timed_by_game(self) -> Self {
        Self { timed_by_game: true, ..self }
    }
}

/// The game's say in a fighter's swing. A signal to one who is not swinging does nothing.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SwingSignal {
    /// Ends the wind-up now. A swing that the game times is then over.
    Land(Entity),
    /// Ends the swing that is under way, and not one asked for in the same tick. If it has not
    /// landed, it never does; its stamina stays spent.
    Cancel(Entity),
}

/// On a fighter from the start of its swing to the end of its recovery, for animation. A fighter
/// who can no longer act loses it.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(opaque, Component, Clone, Debug, Default, Serialize, Deserialize)]
#[component(storage = "SparseSet")]
#[type_path = "bevy_mettle"]
#[serde(default)]
pub struct Swinging {
    elapsed: f32,
    wind_up: f32,
    duration: f32,
    landed: bool,
    timed_by_game: bool,
    /// Whether the game has said that it lands now.
    signalled: bool,
    options: AttackOptions,
    tag: u64,
    /// Swings that land in one tick attack in the order in which they began.
    serial: u64,
}

impl Swinging {
    /// How far the wind-up has come, from 0 to 1. The swing lands at 1, unless the game times it.
    pub fn wind_up(&self) -> f32 {
        if self.landed { 1.0 } else { share(self.elapsed, self.wind_up) }
    }

    /// How far the recovery has come, from 0 to 1; `None` before the swing lands.
    pub fn recovery(&self) -> Option<f32> {
        self.landed.then(|| share(self.elapsed - self.wind_up, self.duration - self.wind_up))
    }

    /// The time that the attack's action points come to, in seconds.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// Whether `limb` strikes in this swing.
    pub fn uses(&self, limb: Limb, sheet: &CombatSheet) -> bool {
        self.options.strikes_with(sheet, limb)
    }
}

fn share(part: f32, whole: f32) -> f32 {
    if part < whole { (part / whole).max(0.0) } else { 1.0 }
}

/// Written when a swing lands, before its attacks resolve.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Swung {
    /// Who swung.
    pub attacker: Entity,
    /// How many fighters it found; 0 for a miss. Allies are among them: drop those attacks in
    /// `MettleSystems::EditAttacks` to spare them.
    pub targets: u32,
    /// The swing's tag.
    pub tag: u64,
}

/// Makes a collider a part of its fighter that swings strike, even if it is a sensor. Any other sensor
/// is struck only on a fighter that has no solid collider and no hitbox.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::{prelude::*, swing::Hitbox};
/// fn mark_the_head(commands: &mut Commands, head_collider: Entity) {
///     commands.entity(head_collider).insert(Hitbox::new(BodyPart::HEAD));
/// }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default, Serialize, Deserialize)]
#[type_path = "bevy_mettle"]
#[serde(default)]
#[non_exhaustive]
pub struct Hitbox {
    /// The part that a swing strikes if this is the nearest collider that it meets; `None` leaves
    /// that to the dice. A part that the swing names comes first.
    pub part: Option<BodyPart>,
}

impl Hitbox {
    /// The hitbox of one body part.
    pub fn new(part: BodyPart) -> Self {
        Self { part: Some(part) }
    }
}

/// How many swings have begun. It orders those that land together, and so is saved.
#[derive(Resource, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Resource, Default)]
#[type_path = "bevy_mettle"]
pub(crate) struct SwingCount(u64);
