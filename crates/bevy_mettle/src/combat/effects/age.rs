//! Letting time pass for effects.

use bevy::prelude::*;
use mettle_rules::effects::Effects;

use crate::{
    base::{EquippedBy, Mirror},
    combat::turn::Passing,
    life::{Credit, Manner, Vitals},
};

/// Those with an effect that is to harm, heal or end. It is empty between ticks.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct DueEffects(Vec<Entity>);

pub(super) fn age_effects(
    passing: Passing,
    mut bearers: Query<(Entity, &mut Effects), Without<Mirror>>,
    items: Query<&EquippedBy>,
    due: ResMut<DueEffects>,
) {
    let due = due.into_inner();
    match passing.by_clock().map(Effects::passing) {
        // A network client counts this time itself, so it is no change.
        Some(pass) => bearers.iter_mut().for_each(move |(entity, mut effects)| {
            if pass(effects.bypass_change_detection()) {
                due.push(entity);
            }
        }),
        None => {
            for (entity, mut effects) in &mut bearers {
                let time = passing.of(items.get(entity).map_or(entity, EquippedBy::owner));
                if !time.is_zero() && effects.is_timed() {
                    due.extend(effects.pass(time).then_some(entity));
                }
            }
        }
    }
}

pub(super) fn carry_out(mut due: ResMut<DueEffects>, mut vitals: Vitals) {
    for entity in due.drain(..) {
        vitals.bear(entity, Manner::Aloud, Credit::default(), |bearer, _| bearer.update());
    }
}
