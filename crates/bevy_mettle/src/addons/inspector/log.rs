//! The combat log, in which each strike, wound, effect and fall is a sentence.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_inspector_egui::egui::Ui;
use mettle_rules::{anatomy::Limb, melee::Outcome};

use super::pickers::Names;
use crate::{
    base::{Pushed, Refused},
    combat::{EffectEnded, EffectStarted, PainStageChanged, Struck, Treated, WasStaggered},
    life::{Died, Harmed, LimbChanged},
    space::{Blasted, Landed, MissileLanded},
};

const MOST_LINES: usize = 200;

#[derive(Resource, Default)]
pub(super) struct CombatLog(VecDeque<String>);

impl CombatLog {
    /// Takes only the last of a great many, so that a big battle costs no more than a small one.
    fn note<M: Message>(
        &mut self,
        messages: Option<MessageReader<M>>,
        explain: impl FnMut(&M) -> String,
    ) {
        let Some(mut messages) = messages else { return };
        let surplus = messages.len().saturating_sub(MOST_LINES);
        self.0.extend(messages.read().skip(surplus).map(explain));
        self.0.drain(..self.0.len().saturating_sub(MOST_LINES));
    }

    pub fn draw(&self, ui: &mut Ui) {
        if self.0.is_empty() {
            ui.weak("Nothing has happened yet.");
        }
        self.0.iter().for_each(|line| _ = ui.label(line));
    }
}

pub(super) fn build(app: &mut App) {
    app.init_resource::<CombatLog>().add_systems(Last, write_log);
}

fn write_log(
    mut log: ResMut<CombatLog>,
    names: Names,
    strikes: Option<MessageReader<Struck>>,
    landings: Option<MessageReader<Landed>>,
    harms: Option<MessageReader<Harmed>>,
    stages: Option<MessageReader<PainStageChanged>>,
    limbs: Option<MessageReader<LimbChanged>>,
    staggers: Option<MessageReader<WasStaggered>>,
    (starts, ends): (Option<MessageReader<EffectStarted>>, Option<MessageReader<EffectEnded>>),
    treatments: Option<MessageReader<Treated>>,
    deaths: Option<MessageReader<Died>>,
    refusals: Option<MessageReader<Refused>>,
    (missiles, blasts): (Option<MessageReader<MissileLanded>>, Option<MessageReader<Blasted>>),
    pushes: Option<MessageReader<Pushed>>,
) {
    log.note(missiles, |it| {
        format!("{}'s {} meets {}.", names.of(it.shooter), it.missile, names.of(it.met))
    });
    log.note(blasts, |it| format!("A blast of {} reaches {}.", it.name, it.targets));
    log.note(strikes, |struck| explain_strike(struck, &names));
    log.note(landings, |landed| {
        format!(
            "{} lands from {:.1} m, which counts as {:.1} m.",
            names.of(landed.entity),
            landed.height,
            landed.effective_height
        )
    });
    log.note(harms, |harmed| {
        let tier = harmed.tier.map_or(String::new(), |tier| format!(" ({tier:?} fall)"));
        let shield =
            harmed.shield_hit.map_or(String::new(), |hit| format!("{:.1} Quen and ", hit.amount));
        let means = harmed.means.map_or(String::new(), |means| format!(" ({means})"));
        let resisted = match harmed.resisted {
            ..0.0 => format!(", with {:.1} for a weakness to {}", -harmed.resisted, harmed.damage_type),
            resisted if resisted > 0.0 => format!(", having resisted {resisted:.1} {}", harmed.damage_type),
            _ => String::new(),
        };
        let Harmed { health_lost, pain_gained, .. } = harmed;
        format!(
            "    {} loses {shield}{health_lost:.1} Health, and gains {pain_gained:.0}% Pain{tier}{means}{resisted}.",
            names.of(harmed.target)
        )
    });
    log.note(limbs, |it| format!("    {}'s {} is {:?}.", names.of(it.entity), it.part, it.to));
    log.note(staggers, |it| format!("    {} is staggered ({:?}).", names.of(it.entity), it.cause));
    log.note(pushes, |it| format!("    {} is pushed at {:.1} m/s.", names.of(it.entity), it.speed));
    log.note(starts, |it| format!("    {} has {} ×{}.", names.of(it.entity), it.effect, it.stacks));
    log.note(ends, |it| format!("{}'s {} ends ({:?}).", names.of(it.entity), it.effect, it.cause));
    log.note(treatments, |treated| {
        let care = treated.medicine.as_deref().unwrap_or("hospital care");
        format!("{} gets {care}, and loses {:.0}% Pain.", names.of(treated.entity), treated.relief)
    });
    log.note(stages, |change| {
        format!("    {} goes from {:?} to {:?}.", names.of(change.entity), change.from, change.to)
    });
    log.note(deaths, |died| format!("{} dies ({:?}).", names.of(died.entity), died.cause));
    log.note(refusals, |refused| format!("{:?} refused: {}.", refused.request, refused.reason));
}

fn explain_strike(struck: &Struck, names: &Names) -> String {
    let with = struck.weapon.map_or_else(
        || {
            struck
                .arm
                .map(Limb::name)
                .or(struck.strike.weapon.map(|it| it.text()))
                .unwrap_or("own values")
                .to_owned()
        },
        |weapon| names.of(weapon),
    );
    let with = struck.with_move.map_or(with.clone(), |way| format!("{way}, {with}"));
    if struck.outcome == Outcome::Parried {
        return format!(
            "{} parries {} ({with}).",
            names.of(struck.target),
            names.of(struck.attacker)
        );
    }
    let mut line = format!(
        "{} strikes at {} ({with}): to-hit {:.1} against dodge {:.1}, luck {:+}%",
        names.of(struck.attacker),
        names.of(struck.target),
        struck.to_hit,
        struck.dodge_value,
        struck.success,
    );
    line += if struck.critical { ", critical. " } else { ". " };
    let (rolled, blocked) = (struck.rolled, struck.blocked());
    let resisted = match struck.resisted {
        0 => String::new(),
        ..0 => format!(" + {} for a weakness", struck.resisted.unsigned_abs()),
        resisted => format!(" − {resisted} resisted"),
    };
    line + &match (struck.outcome, struck.part) {
        (Outcome::Dodged, _) => "Dodged.".to_owned(),
        (_, None) => format!("{rolled} rolled, and blocked."),
        (_, Some(part)) => format!(
            "{rolled} rolled − {blocked} blocked − {} armour{resisted} = {} {} to the {part}.",
            struck.absorbed(),
            struck.damage,
            struck.damage_type
        ),
    }
}
