//! The systems that take pending harm through the shield to Health and Pain.

use bevy::{ecs::system::SystemParam, prelude::*};
use mettle_rules::harm::{Wound, is_dead, meet_shield, wound};

use super::{Credit, Vitals};
use crate::{
    checks::Warnings,
    cues::Cues,
    falls::FallRulesOf,
    prelude::*,
    requests::{Request, Requests},
};

pub(super) fn take_harm(mut requests: Requests<Harm>, mut pending: ResMut<PendingHarm>) {
    pending.extend(requests.drain());
}

#[cold]
fn refuse_senseless(harm: &Harm, warnings: &mut Warnings) -> Refused {
    warnings.once(harm.target, "harm", format_args!("a harm of {:?} was refused", harm.amount));
    Request::Harm.refused(harm.source, harm.target, Refusal::SenselessValue, harm.tag)
}

#[derive(SystemParam)]
pub(super) struct Tiers<'w, 's> {
    quen_rules: Res<'w, QuenRules>,
    falls: FallRulesOf<'w, 's>,
}

impl Tiers<'_, '_> {
    /// Takes a harm past `shield`, and says whether anything is left to report.
    fn pass(
        &self,
        harm: &mut Harm,
        shield: Option<&mut Quen>,
        health: Option<&Health>,
        cues: &mut Cues,
    ) -> bool {
        let is_fall = matches!(harm.amount, Amount::Fall { .. });
        if is_fall && self.falls.is_immune(harm.target) {
            return false;
        }
        let rules = if is_fall { self.falls.of(harm.target) } else { self.falls.shared() };
        let shielded = meet_shield(harm.amount, shield, health, &self.quen_rules, rules);
        if let Some(tier) = shielded.tier {
            if tier == FallTier::Harmless {
                return false;
            }
            harm.floor = harm.floor.max(rules.floor(tier));
            if !harm.bypass.cues {
                cues.write(harm.target, Cue::HardLanding, harm.place, harm.amount.value());
            }
        }
        if let Some(hit) = shielded.hit.filter(|hit| hit.broke || !harm.bypass.cues) {
            cues.write(harm.target, Cue::ShieldHit { broke: hit.broke }, harm.place, hit.amount);
        }
        (harm.amount, harm.shield_hit, harm.tier) = (shielded.passed, shielded.hit, shielded.tier);
        true
    }
}

pub(super) fn meet_shields(
    mut pending: ResMut<PendingHarm>,
    mut shields: Query<&mut Quen>,
    lives: Query<(Option<&Health>, Option<&Pain>)>,
    tiers: Tiers,
    mut cues: Cues,
    mut refusals: MessageWriter<Refused>,
    mut warnings: Warnings,
) {
    pending.retain_mut(|harm| {
        if !harm.amount.is_sensible() {
            refusals.write(refuse_senseless(harm, &mut warnings));
            return false;
        }
        let shield = shields.get_mut(harm.target).ok();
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
    mut vitals: Vitals,
    tiers: Tiers,
    mut outcomes: MessageWriter<Harmed>,
    mut warnings: Warnings,
) {
    let Vitals { lives, rules, reports, .. } = &mut vitals;
    for harm in pending.iter_mut() {
        let &mut Harm { target, source, kind, part, tag, .. } = harm;
        if !harm.amount.is_sensible() {
            reports.refusals.write(refuse_senseless(harm, &mut warnings));
            continue;
        }
        let Ok(mut life) = lives.get_mut(target) else {
            reports.refusals.write(Request::Harm.refused(source, target, Refusal::NoHealth, tag));
            continue;
        };
        if is_dead(life.health.as_deref(), life.pain.as_deref()) {
            reports.refusals.write(Request::Harm.refused(source, target, Refusal::TargetDead, tag));
            continue;
        }
        // A fall that the game added after the shield has not been through the tiers.
        if matches!(harm.amount, Amount::Fall { .. })
            && !tiers.pass(harm, None, None, &mut reports.cues)
        {
            continue;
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
