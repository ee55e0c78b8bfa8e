//! Attacks, equipment and the sheets derived from them.

mod attack;
mod equipment;
mod odds;
mod refresh;
mod resolve;

pub use attack::{Attack, CannotSee, ItemDamaged, PendingAttacks, Struck};
use bevy::prelude::*;
#[doc(hidden)]
pub use equipment::equipped;
pub use equipment::{Equipment, EquippedBy};
#[cfg(any(feature = "rapier3d", feature = "replicon"))]
pub(crate) use odds::Fighters;
pub use odds::Odds;
pub use refresh::ItemSkills;

use crate::{
    checks::touch,
    plugins::combat_schedule,
    prelude::*,
    requests::{AddRequest, Requests},
    schedule::Step,
};

/// Keeps each fighter's `CombatSheet` fresh, and resolves each [`Attack`].
#[derive(Clone, Copy, Debug, Default)]
pub struct MeleePlugin;

impl Plugin for MeleePlugin {
    fn build(&self, app: &mut App) {
        let schedule = combat_schedule(app);
        // Added later, they would move each fighter to another table, and leave the first one's memory idle.
        // This fails if a fighter exists already, and then the refresh does add them later.
        _ = app.try_register_required_components::<Fighter, refresh::Hands>();
        _ = app.try_register_required_components::<Training, ItemSkills>();
        app.init_resource::<PendingAttacks>()
            .add_request::<Attack>()
            .add_message::<Struck>()
            .add_message::<ItemDamaged>()
            .add_observer(
                touch::<
                    Insert,
                    (Fighter, Arms, Attributes, Body, Skills, Burden, Stamina, Training, Inventory),
                >,
            )
            .add_observer(touch::<Remove, (Training, Inventory)>)
            .add_observer(equipment::touch_owner::<Insert>)
            .add_observer(equipment::touch_owner::<Discard>)
            .add_observer(equipment::clear_the_slot)
            .add_systems(
                schedule,
                (
                    refresh::refresh_sheets.in_set(Step::RefreshSheets),
                    take_attacks.in_set(Step::TakeAttacks),
                    resolve::resolve_attacks.in_set(MettleSystems::Strike),
                ),
            );
    }
}

fn take_attacks(mut requests: Requests<Attack>, mut pending: ResMut<PendingAttacks>) {
    pending.extend(requests.drain());
}
