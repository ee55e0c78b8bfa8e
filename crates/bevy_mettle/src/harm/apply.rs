//! The systems that take pending harm through the shield to Health and Pain.

use bevy::{ecs::system::SystemChangeTick, prelude::*};
use mettle_rules::{
    harm::{Amount, Wound, is_dead, wound},
    health::Health,
    pain::{Pain, PainRules},
    quen::Quen,
    refusal::Refusal,
};

use super::{Credit, Harm, Harmed, Life, PendingHarm, Reports, life::Asleep, tiers::Tiers};
use crate::{
    cues::{Cue, Cues},
    edits::{Edits, Writer},
    requests::{Refusals, Request},
    warnings::Warnings,
};

#[cold]
fn refuse_senseless(harm: &Harm, refusals: &mut Refusals, warnings: &Warnings) {
    warnings.once(harm.target, "harm", format_args!("a harm of {:?} was refused", harm.amount));
    refusals.refuse(Request::Harm, harm.source, harm.target, Refusal::SenselessValue, harm.tag);
}

pub(super) fn meet_shields(
    mut pending: ResMut<PendingHarm>,
    mut shields: Query<&mut Quen>,
    lives: Query<(Option<&Health>, Option<&Pain>)>,
    tiers: Tiers,
    mut cues: Cues,
    mut refusals: Refusals,
    warnings: Warnings,
) {
    let any_shield = !shields.is_empty();
    pending.retain_mut(|harm| {
        if !harm.amount.is_sensible() {
            refuse_senseless(harm, &mut refusals, &warnings);
            return false;
        }
        let shield = if any_shield { shields.get_mut(harm.target).ok() } else { None };
        let mut shield = shield.filter(|shield| !harm.bypass.shield && shield.remaining() > 0.0);
        if shield.is_none() && !matches!(harm.amount, Amount::Fall { .. }) {
            return true;
        }
        let Ok((health, pain)) = lives.get(harm.target) else { return true };
        is_dead(health, pain) || tiers.pass(harm, shield.as_deref_mut(), health, &mut cues)
    });
}

pub(super) fn deal_wounds(
    mut pending: ResMut<PendingHarm>,
    mut lives: Query<Life>,
    rules: Res<PainRules>,
    mut reports: Reports,
    mut edits: ResMut<Edits>,
    ticks: SystemChangeTick,
    tiers: Tiers,
    mut outcomes: MessageWriter<Harmed>,
    warnings: Warnings,
) {
    let (edits, rules, now) = (&mut *edits, &*rules, ticks.this_run());
    edits.begin_writing(Writer::Wounds, now);
    for harm in pending.iter_mut() {
        let &mut Harm { target, source, kind, part, tag, .. } = harm;
        if !harm.amount.is_sensible() {
            refuse_senseless(harm, &mut reports.refusals, &warnings);
            continue;
        }
        let Ok(mut life) = lives.get_mut(target) else {
            reports.refusals.refuse(Request::Harm, source, target, Refusal::NoHealth, tag);
            continue;
        };
        if is_dead(life.health.as_deref(), life.pain.as_deref()) {
            reports.refusals.refuse(Request::Harm, source, target, Refusal::TargetDead, tag);
            continue;
        }
        // A fall that the game added after the shield has not been through the tiers.
        if matches!(harm.amount, Amount::Fall { .. })
            && !tiers.pass(harm, None, None, &mut reports.cues)
        {
            continue;
        }
        let health_changed = life.health.as_ref().map(Mut::last_changed);
        for changed in [health_changed, life.pain.as_ref().map(Mut::last_changed)] {
            changed.inspect(|&changed| edits.before_writing(target, changed, now));
        }
        let mut dealt = Wound::new(harm.amount, part);
        (dealt.painless, dealt.floor) = (harm.bypass.pain, harm.floor);
        let Some(done) = life.operate(|victim| wound(rules, dealt, victim)) else { continue };

        outcomes.write(Harmed {
            target,
            source,
            kind,
            part,
            shield_hit: harm.shield_hit,
            tier: harm.tier,
            passed: harm.amount,
            health_lost: done.health_lost,
            fraction: done.fraction,
            pain_gained: done.pain_gained,
            lethal: done.settled.died.is_some() || (life.health.is_none() && done.fraction >= 1.0),
            tag,
        });
        let cue = match harm.amount {
            Amount::Pain(_) => (done.pain_gained > 0.0).then_some((Cue::Pain, done.pain_gained)),
            _ => (done.fraction > 0.0)
                .then_some((Cue::Wound { critical: harm.critical }, done.health_lost)),
        };
        if let Some((cue, amount)) = cue {
            if !harm.bypass.cues {
                reports.cues.write(target, cue, harm.place, amount);
            }
            if life.asleep {
                reports.commands.entity(target).try_remove::<Asleep>();
            }
        }
        reports.settled(target, done.settled, Credit { source, kind: Some(kind), tag });
    }
    pending.clear();
}
