//! Asking for a swing, and its time from the start to the end of its recovery.

mod pace;

use std::ops::Range;

use bevy::{
    ecs::{entity::MapEntities, entity_disabling::Disabled, schedule::InternedScheduleLabel},
    prelude::*,
};
use mettle_rules::{
    anatomy::Limb,
    melee::{AttackOptions, CombatSheet},
    names::Name,
    plumbing::Timeline,
};
use serde::{Deserialize, Serialize};

use super::{
    melee::{PendingAttacks, option_builders},
    poise::Staggered,
};
use crate::base::{AddRequest, Step, taggable, take, waiting};

/// Carries out [`Swing`] and [`SwingSignal`].
#[derive(Clone, Copy, Debug, Default)]
pub struct SwingPlugin;

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let take = take::<Swing, pace::AskedSwings>.run_if(waiting::<Swing>);
    app.init_resource::<Landings>()
        .add_request::<Swing>()
        .add_request::<SwingSignal>()
        .add_message::<Swung>()
        .add_systems(
            schedule,
            take.run_if(resource_exists::<PendingAttacks>).in_set(Step::TakeSwings),
        );
}

/// Steps timelines. A server paces its clients' attacks with them, so melee has this without swings too.
pub(crate) fn keep_time(app: &mut App, schedule: InternedScheduleLabel) {
    let is_asked = |asked: Res<pace::AskedSwings>, signals: Option<Res<Messages<SwingSignal>>>| {
        !asked.is_empty() || signals.is_some_and(|signals| !signals.is_empty())
    };
    let pace = pace::pace_swings.run_if(is_asked.or_else(any_with_component::<Swinging>));
    app.init_resource::<pace::AskedSwings>()
        .init_resource::<Landings>()
        .add_observer(cut_short)
        .add_systems(schedule, pace.in_set(Step::PaceSwings));
}

/// A disabled fighter's blow would otherwise land when it is next taken from its pool.
fn cut_short(
    add: On<Add, (Disabled, Staggered)>,
    swinging: Query<(), (With<Swinging>, Allow<Disabled>)>,
    mut commands: Commands,
) {
    if swinging.contains(add.entity) {
        commands.entity(add.entity).try_remove::<Swinging>();
    }
}

/// Asks that a fighter swing at whatever is in front of it (its −Z) when the wind-up ends. The
/// stamina is paid at once, hit or miss. It is refused while the fighter is [`Swinging`], unless it has
/// a move and continues a combo, or comes at the very end of the recovery; then it waits.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// fn heavy_blow(hero: Entity, swings: &mut MessageWriter<Swing>) {
///     swings.write(Swing::new(hero).with_move("heavy"));
/// }
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq, MapEntities)]
#[non_exhaustive]
pub struct Swing {
    /// Who swings.
    #[entities]
    pub attacker: Entity,
    /// The options of the attack on each target.
    pub options: AttackOptions,
    /// Whether the game's [`SwingSignal`]s time it, in place of its action points.
    pub timed_by_game: bool,
    /// The caller's tag.
    pub tag: u64,
    /// The one target that it may strike, if a network client has named one.
    #[entities]
    pub(crate) only: Option<Entity>,
}

option_builders!(Swing);
taggable!(Swing);

impl Swing {
    /// A swing with each arm that can strike, paced by its action points.
    pub fn new(attacker: Entity) -> Self {
        Self { attacker, options: default(), timed_by_game: false, tag: 0, only: None }
    }

    /// The same, winding up until a [`SwingSignal`], as from an animation event.
    #[must_use]
    pub fn timed_by_game(self) -> Self {
        Self { timed_by_game: true, ..self }
    }
}

/// The game's say in a fighter's swing. A signal to one who is not swinging does nothing.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, MapEntities)]
#[non_exhaustive]
pub enum SwingSignal {
    /// Ends the wind-up now. A swing that the game times is then over, unless it has a move.
    Land(#[entities] Entity),
    /// Ends the swing that is under way, and not one asked for in the same tick. If it has not
    /// landed, it never does; its stamina stays spent.
    Cancel(#[entities] Entity),
}

/// On a fighter from the start of its swing to the end of its recovery, for animation. A fighter
/// who can no longer act loses it.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(opaque, Component, Clone, Debug, Default, Serialize, Deserialize)]
#[component(storage = "SparseSet")]
#[type_path = "bevy_mettle"]
#[serde(transparent)]
pub struct Swinging(pub(crate) Timeline);

impl Swinging {
    /// How far the wind-up has come, from 0 to 1. The swing lands at 1, unless the game times it.
    pub fn wind_up(&self) -> f32 {
        self.0.wind_up()
    }

    /// How far the recovery has come, from 0 to 1; `None` before the swing lands.
    pub fn recovery(&self) -> Option<f32> {
        self.0.recovery()
    }

    /// The time that the attack's action points come to, in seconds.
    pub fn duration(&self) -> f32 {
        self.0.duration()
    }

    /// Whether `limb` strikes in this swing.
    pub fn uses(&self, limb: Limb, sheet: &CombatSheet) -> bool {
        self.0.options().strikes_with(sheet, limb)
    }

    /// The move that it is made with, if any. In a combo, that is not the one that was asked for.
    pub fn with_move(&self) -> Option<Name> {
        self.0.options().with_move
    }
}

/// Written when a swing lands, before its attacks resolve.
#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, MapEntities)]
#[non_exhaustive]
pub struct Swung {
    /// Who swung.
    #[entities]
    pub attacker: Entity,
    /// How many targets it found; 0 for a miss. Allies are among them, unless
    /// `RealTimeRules::strike_allies` is off.
    pub targets: u32,
    /// The move that it was made with, if any.
    pub with_move: Option<Name>,
    /// The swing's tag.
    pub tag: u64,
}

/// How many swings have begun. It orders those that land together, and so is saved.
#[derive(Resource, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Resource, Default)]
#[type_path = "bevy_mettle"]
pub(crate) struct SwingCount(u64);

/// A blow that lands in this tick, and has yet to find its targets.
pub(crate) struct Landing {
    pub attacker: Entity,
    pub timeline: Timeline,
    /// The one target that it may strike.
    pub only: Option<Entity>,
    /// The attacks that it makes, once a physics engine has looked for targets.
    pub found: Option<Range<usize>>,
}

/// The one target of the swing that has this serial number. It says nothing of any later swing.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component)]
#[type_path = "bevy_mettle"]
pub(crate) struct Aim {
    #[entities]
    target: Entity,
    serial: u64,
}

/// It is empty between ticks.
#[derive(Resource, Default)]
pub(crate) struct Landings(pub Vec<Landing>);
