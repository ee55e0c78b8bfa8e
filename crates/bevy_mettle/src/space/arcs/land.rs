//! Turning the swings that land into attacks.

use bevy::prelude::*;

use crate::{
    base::{Cue, Cues, Places, Warnings},
    combat::{Landing, Landings, PendingAttacks, Swung},
    space::targeting::advice_without_physics,
};

pub(super) fn any_lands(landings: Res<Landings>) -> bool {
    !landings.swings.is_empty()
}

pub(super) fn land_swings(
    mut landings: ResMut<Landings>,
    mut pending: ResMut<PendingAttacks>,
    mut outcomes: MessageWriter<Swung>,
    mut cues: Cues,
    places: Places,
    warnings: Warnings,
) {
    let Landings { swings, attacks } = &mut *landings;
    swings.sort_unstable_by_key(|swing| swing.serial);
    for Landing { attacker, options, tag, found, .. } in swings.drain(..) {
        if found.is_none() {
            warn_of_blind_swing(attacker, &places, &warnings);
        }
        let found = &attacks[found.unwrap_or_default()];
        pending.extend(found.iter().map(|attack| attack.tagged(tag)));
        outcomes.write(Swung {
            attacker,
            targets: found.len() as u32,
            with_move: options.with_move,
            tag,
        });
        cues.on(attacker, Cue::Swing);
    }
    attacks.clear();
}

#[cold]
fn warn_of_blind_swing(attacker: Entity, places: &Places, warnings: &Warnings) {
    let cannot = "its Swing cannot find any target";
    if places.pose(attacker).is_none() {
        let advice = "add a `Transform` to it, and to each of its ancestors";
        return warnings.once(attacker, "swing", format_args!("{cannot}: {advice}"));
    }
    let advice = advice_without_physics("`Attack`s");
    warnings.of_setup(attacker, "swing", format_args!("{cannot}: {advice}"));
}
