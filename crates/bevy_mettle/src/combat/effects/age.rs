//! Letting time pass for effects.

use bevy::prelude::*;
use mettle_rules::effects::Effects;

use crate::{
    base::{EquippedBy, Mirror},
    combat::turn::Passing,
    life::{Credit, Manner, Vitals},
};

pub(super) fn age_effects(
    passing: Passing,
    mut creatures: ParamSet<(Query<(Entity, &mut Effects), Without<Mirror>>, Vitals)>,
    items: Query<&EquippedBy>,
    mut due: Local<Vec<Entity>>,
) {
    match passing.by_clock() {
        // A network client counts this time itself, so it is no change.
        Some(time) => creatures.p0().iter_mut().for_each(|(entity, mut effects)| {
            if effects.bypass_change_detection().pass(time) {
                due.push(entity);
            }
        }),
        None => {
            for (entity, mut effects) in &mut creatures.p0() {
                let time = passing.of(items.get(entity).map_or(entity, EquippedBy::owner));
                if !time.is_zero() && effects.is_timed() {
                    due.extend(effects.pass(time).then_some(entity));
                }
            }
        }
    }
    let mut vitals = creatures.p1();
    for entity in due.drain(..) {
        vitals.bear(entity, Manner::Aloud, Credit::default(), |bearer, _| bearer.update());
    }
}
