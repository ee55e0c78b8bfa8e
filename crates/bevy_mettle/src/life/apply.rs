//! The systems that take pending harm through the shield to Health and Pain.

use bevy::{ecs::entity::Entities, prelude::*};
use mettle_rules::{
    action::Poise,
    damage::DamageType,
    harm::{Amount, Wounded, Wounds},
    health::Health,
    names::NameList,
    pain::{Pain, PainRules},
    plumbing::{Shock, Wound, is_dead, wound},
    quen::Quen,
    refusal::Refusal,
};

use super::{
    Caught, Credit, Harm, HarmKind, Harmed, Life, PendingHarm, Reactions, Reports, Shaken, Wards,
    creature::Asleep, reactions::StaggerCause, tiers::Tiers,
};
use crate::base::{
    AHEAD, Cue, Cues, Mirror, Refusals, Request, Warnings, locate_ahead, read_ahead,
};

fn refuse_senseless(harm: &Harm, refusals: &mut Refusals, warnings: &Warnings) {
    warnings.once(harm.target, "harm", format_args!("a harm of {:?} was refused", harm.amount));
    refusals.refuse(Request::Harm, harm.source, harm.target, Refusal::SenselessValue, harm.tag);
}

pub(super) fn meet_shields(
    mut pending: ResMut<PendingHarm>,
    mut shields: Query<&mut Quen, Without<Mirror>>,
    lives: Query<(Option<&Health>, Option<&Pain>)>,
    tiers: Tiers,
    wards: Wards,
    mut cues: Cues,
    mut refusals: Refusals,
    warnings: Warnings,
    entities: &Entities,
) {
    let mut goes_on = |harm: &mut Harm| {
        if !harm.amount.is_sensible() {
            refuse_senseless(harm, &mut refusals, &warnings);
            return false;
        }
        let shield = shields.get_mut(harm.target).ok();
        let mut shield = shield.filter(|shield| !harm.bypass.shield && shield.remaining() > 0.0);
        let factor = wards.factor(harm);
        harm.met_resistances = true;
        if shield.is_none() && factor == 1.0 && !matches!(harm.amount, Amount::Fall { .. }) {
            return true;
        }
        let Ok((health, pain)) = lives.get(harm.target) else { return true };
        is_dead(health, pain) || tiers.pass(harm, factor, shield.as_deref_mut(), health, &mut cues)
    };
    let (mut position, mut dropped) = (0, Vec::new());
    for some in pending.chunks_mut(AHEAD) {
        locate_ahead(entities, some.iter().map(|harm| harm.target));
        for harm in some {
            if !goes_on(harm) {
                dropped.push(position);
            }
            position += 1;
        }
    }
    if !dropped.is_empty() {
        let mut positions = 0..;
        pending.retain(|_| positions.next().is_some_and(|it| dropped.binary_search(&it).is_err()));
    }
}

pub(super) fn deal_wounds(
    mut pending: ResMut<PendingHarm>,
    mut lives: Query<(Life, Has<Poise>), Without<Mirror>>,
    rules: Res<PainRules>,
    mut reports: Reports,
    tiers: Tiers,
    (wards, mut wounds, entities): (Wards, Query<&mut Wounds>, &Entities),
    mut reactions: ResMut<Reactions>,
    mut outcomes: MessageWriter<Harmed>,
    warnings: Warnings,
) {
    for index in 0..pending.len() {
        if index % AHEAD == 0 {
            let targets = pending[index..].iter().map(|harm| harm.target);
            read_ahead(entities, targets, |it| lives.get(it).ok()?.0.health, Health::is_dead);
        }
        let harm = &mut pending[index];
        let &mut Harm { target, source, kind, part, tag, .. } = harm;
        if !harm.amount.is_sensible() {
            refuse_senseless(harm, &mut reports.refusals, &warnings);
            continue;
        }
        let Ok((mut life, is_poised)) = lives.get_mut(target) else {
            reports.refusals.refuse(Request::Harm, source, target, Refusal::NoHealth, tag);
            continue;
        };
        if is_dead(life.health.as_deref(), life.pain.as_deref()) {
            reports.refusals.refuse(Request::Harm, source, target, Refusal::TargetDead, tag);
            continue;
        }
        // What the game added after the shield has not been through resistances or the tiers.
        if (!harm.met_resistances || matches!(harm.amount, Amount::Fall { .. }))
            && !tiers.pass(
                harm,
                wards.factor(harm),
                None,
                life.health.as_deref(),
                &mut reports.cues,
            )
        {
            continue;
        }
        let mut parts = part.and_then(|_| wounds.get_mut(target).ok());
        let mut dealt = Wound::new(harm.amount, part);
        (dealt.painless, dealt.floor) = (harm.bypass.pain, harm.floor);
        let done = life.operate_with(parts.as_deref_mut(), |victim| wound(&rules, dealt, victim));
        let Some(done) = done else { continue };

        let (health_lost, died) = (done.health_lost, done.settled.died.is_some());
        let lethal = died || (life.health.is_none() && done.fraction >= 1.0);
        outcomes.write(outcome(harm, &done, lethal));
        if let Some((cue, amount)) = cue(harm, &done) {
            if !harm.bypass.cues {
                reports.cues.write(target, cue, harm.place, amount);
            }
            if life.asleep {
                reports.commands.entity(target).try_remove::<Asleep>();
            }
        }
        let (entity, credit) = (target, Credit { source, kind: Some(kind), tag });
        if let Some(change) = done.limb {
            reports.limb_changed(entity, change, credit);
        }
        reports.settled(entity, done.settled, credit);
        if is_poised {
            let (cause, shock) = (StaggerCause::Wounds, Shock::Wound(health_lost * harm.impact));
            reactions.shocks.push(Shaken { entity, cause, shock, credit });
        }
        let on_wound = if died { NameList::default() } else { harm.on_wound };
        if !on_wound.is_empty() || died {
            reactions.caught.push(Caught { entity, on_wound, health_lost, credit });
        }
    }
    pending.clear();
}

fn outcome(harm: &Harm, done: &Wounded, lethal: bool) -> Harmed {
    let &Harm { target, source, kind, part, damage_type, weapon, arm, means, tag, .. } = harm;
    Harmed {
        target,
        source,
        kind,
        part,
        damage_type,
        weapon,
        arm,
        means,
        resisted: harm.resisted,
        shield_hit: harm.shield_hit,
        tier: harm.tier,
        passed: harm.amount,
        health_lost: done.health_lost,
        fraction: done.fraction,
        pain_gained: done.pain_gained,
        lethal,
        tag,
    }
}

/// The cue of a harm that was felt, with its amount.
fn cue(harm: &Harm, done: &Wounded) -> Option<(Cue, f32)> {
    if let Amount::Pain(_) = harm.amount {
        return (done.pain_gained > 0.0).then_some((Cue::Pain, done.pain_gained));
    }
    let cue = match (harm.kind == HarmKind::Effect).then_some(harm.damage_type) {
        Some(DamageType::FIRE) => Cue::Burning,
        Some(DamageType::POISON) => Cue::Poisoned,
        _ => Cue::Wound { critical: harm.critical },
    };
    (done.fraction > 0.0).then_some((cue, done.health_lost))
}
