//! Attacks, equipment and the sheets derived from them.

mod attack;
#[cfg(feature = "inspector")]
mod explain;
mod inputs;
mod item_skills;
mod odds;
mod props;
mod refresh;
mod reports;
mod resolve;
mod view;

pub(crate) use attack::option_builders;
pub use attack::{Attack, CannotSee, ItemDamaged, PendingAttacks, Struck};
use bevy::{ecs::schedule::InternedScheduleLabel, prelude::*};
#[cfg(feature = "inspector")]
pub(crate) use explain::Explainer;
pub(crate) use inputs::WornEffects;
#[doc(hidden)]
pub use item_skills::ItemSkills;
use mettle_rules::melee::{Fighter, Training};
pub use odds::Odds;
pub use props::Attackable;
pub(crate) use view::Fighters;

#[doc(hidden)]
pub use crate::base::equipped;
use crate::base::{
    AddRequest, CatchUp, Step, clear_the_slot, take, unequip_the_others, vouched, waiting,
};
pub use crate::base::{Equipment, EquippedBy};

/// Keeps each fighter's `CombatSheet` fresh, and resolves each [`Attack`].
#[derive(Clone, Copy, Debug, Default)]
pub struct MeleePlugin;

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    // Added later, they would move each fighter to another table, and leave the first one's memory idle.
    // This fails if a fighter exists already, and then the refresh does add them later.
    _ = app.try_register_required_components::<Fighter, inputs::Hands>();
    _ = app.try_register_required_components::<Training, ItemSkills>();
    let any_pending = |pending: Res<PendingAttacks>| !pending.is_empty();
    app.init_resource::<PendingAttacks>()
        .add_request::<Attack>()
        .add_message::<Struck>()
        .add_message::<ItemDamaged>()
        .add_observer(clear_the_slot)
        .add_observer(unequip_the_others)
        .add_observer(refresh::derive_at_once)
        .add_observer(refresh::refresh_at_once)
        .add_systems(CatchUp, refresh::refresh_sheets.in_set(Step::RefreshSheets))
        .add_systems(
            schedule,
            (
                take::<Attack, PendingAttacks>.run_if(waiting::<Attack>).in_set(Step::TakeAttacks),
                vouched(resolve::resolve_attacks).run_if(any_pending).in_set(Step::ResolveAttacks),
            ),
        );
}
