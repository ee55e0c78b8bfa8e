//! Turning the swings that land into attacks.

use std::ops::Range;

use bevy::prelude::*;
use mettle_rules::{action::SwingState, melee::AttackOptions};

use super::Swung;
use crate::{
    cues::{Cue, Cues},
    melee::{Attack, PendingAttacks},
    places::Places,
    targeting::advice_without_physics,
    warnings::Warnings,
};

pub(super) struct Landing {
    pub attacker: Entity,
    pub options: AttackOptions,
    tag: u64,
    serial: u64,
    /// Its attacks among [`Landings::attacks`], once an engine has looked for targets.
    pub found: Option<Range<usize>>,
}

/// The swings that land in this tick. It is empty between ticks.
#[derive(Resource, Default)]
pub(super) struct Landings {
    pub swings: Vec<Landing>,
    pub attacks: Vec<Attack>,
}

impl Landings {
    pub fn add(&mut self, attacker: Entity, swing: &SwingState) {
        let (options, tag, serial) = (*swing.options(), swing.tag, swing.serial);
        self.swings.push(Landing { attacker, options, tag, serial, found: None });
    }
}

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
