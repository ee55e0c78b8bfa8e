//! Enemies and allies that fight by themselves.
//!
//! Give a fighter [`Tactics`], a `Faction` and a body. It then takes a foe, walks, picks among its
//! `Moves` and answers blows, just as the balance tool plays it. In 3D the world's up is +Y.

mod census;
mod foes;
mod steer;
mod think;
mod view;

use bevy::{ecs::schedule::InternedScheduleLabel, prelude::*};
use mettle_rules::plumbing::{Gait, Mind};
pub use mettle_rules::tactics::Tactics;
use serde::{Deserialize, Serialize};

use super::scene::Engine;
use crate::{
    base::{
        Mirror, Step,
        derives::{apply, saved_marker, start_afresh},
    },
    life::Harmed,
};

/// Plays each fighter that has [`Tactics`].
#[derive(Clone, Copy, Debug, Default)]
pub struct TacticsPlugin;

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    // This fails only if a fighter has tactics already, and `wake` then adds it.
    _ = app.try_register_required_components::<Tactics, Thoughts>();
    let any_thinks = any_match_filter::<Or<(With<Tactics>, With<Thoughts>)>>;
    let systems = (
        think::wake.in_set(Step::Think).before(Deciding),
        steer::steer.in_set(Step::Steer),
        foes::provoke.run_if(on_message::<Harmed>).in_set(Step::Provoke),
    );
    app.init_resource::<think::Agenda>()
        .add_observer(think::forget_in_a_pool)
        .add_systems(schedule, systems.distributive_run_if(any_thinks));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Deciding;

/// Has fighters look about them in the worlds of `E`.
pub(crate) fn serve<E: Engine>(app: &mut App, schedule: InternedScheduleLabel) {
    let think = think::think::<E>.run_if(think::any_is_due).run_if(any_with_component::<Thoughts>);
    // Only one engine answers.
    app.add_systems(schedule, think.in_set(Step::Think).in_set(Deciding).ambiguous_with(Deciding));
}

/// Marks a fighter whom a person plays. Its [`Tactics`] then serve only the panel's predictions.
#[apply(saved_marker!)]
pub struct Manual;

/// Marks one whom a network client plays.
#[derive(Component, Default)]
pub(crate) struct Possessed;

/// Those whom the plugin plays.
type Played = (With<Tactics>, Without<Manual>, Without<Possessed>, Without<Mirror>);

/// Has a fighter with [`Tactics`] go for this entity, from any distance and whatever its side. While
/// that is down or gone, the fighter takes the nearest enemy as usual.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[reflect(Component)]
#[type_path = "bevy_mettle"]
pub struct ChosenFoe(#[entities] pub Entity);

/// Where a fighter with [`Tactics`] wants to go. The plugin writes it in each combat tick, and
/// applies it to a dynamic body. A character controller or a navmesh reads it.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::action::*;
/// fn walk(mut walkers: Query<(&Steering, &mut Transform)>, time: Res<Time>) {
///     for (steering, mut pose) in &mut walkers {
///         pose.translation += (steering.velocity + steering.momentum) * time.delta_secs();
///         if let Some(facing) = steering.facing {
///             pose.look_to(facing, Vec3::Y);
///         }
///     }
/// }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default, Serialize, Deserialize)]
#[type_path = "bevy_mettle"]
#[serde(default)]
#[non_exhaustive]
pub struct Steering {
    /// How it wants to walk, in the world's units a second. It is level.
    pub velocity: Vec3,
    /// What its pushes and the `travel` of its move add to that.
    pub momentum: Vec3,
    /// The way that it has turned to by now, at the rules' `turn_speed`; `None` while it does not turn.
    /// In a side-on game it is always to the left or to the right.
    pub facing: Option<Vec3>,
    /// Whom it fights.
    #[entities]
    pub foe: Option<Entity>,
}

/// What a fighter with [`Tactics`] has in mind. A clone starts afresh, with dice of its own.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(opaque, Component, Clone, Debug, Default, Serialize, Deserialize)]
#[component(clone_behavior = Custom(start_afresh))]
#[require(Steering)]
#[type_path = "bevy_mettle"]
#[serde(default)]
pub(crate) struct Thoughts {
    /// It has none until it first thinks, which gives it a seed.
    mind: Option<Mind>,
    /// Those who think in one tick do so in this order.
    rank: u64,
    gait: Gait,
    #[entities]
    foe: Option<Entity>,
    /// The seconds for which it keeps that foe however far off, since that has harmed it.
    grudge: f32,
    /// Who has harmed it since its last thought, other than its foe.
    #[entities]
    rival: Option<Entity>,
    /// The way that it faced in the last tick, if it was to turn.
    faced: Option<Vec2>,
    /// The way that it had turned to by then.
    turned: Option<Vec2>,
    has_raised_guard: bool,
    /// Of its body as last measured, in metres.
    radius: Option<f32>,
    is_dynamic: bool,
}

impl Thoughts {
    fn take_foe(&mut self, foe: Option<Entity>) {
        if std::mem::replace(&mut self.foe, foe) != foe {
            self.grudge = 0.0;
            self.mind.iter_mut().for_each(Mind::start_over);
        }
    }
}
