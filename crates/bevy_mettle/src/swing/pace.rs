//! Starting swings, and taking them through wind-up and recovery.

use bevy::prelude::*;

use super::{SwingCount, targets::Targets};
use crate::{
    cues::Cues,
    melee::Fighters,
    prelude::*,
    requests::{Request, Requests},
};

pub(super) fn start_swings(
    mut requests: Requests<Swing>,
    mut fighters: ParamSet<(Fighters, Query<&mut Stamina>)>,
    swinging: Query<(), With<Swinging>>,
    (melee, real_time): (Res<MeleeRules>, Res<RealTimeRules>),
    mut count: ResMut<SwingCount>,
    mut refusals: MessageWriter<Refused>,
    mut commands: Commands,
    mut begun: Local<bevy::ecs::entity::EntityHashSet>,
) {
    begun.clear();
    for Swing { attacker, mut options, timed_by_game, tag } in requests.drain() {
        let cost = match fighters.p0().view(attacker, Entity::PLACEHOLDER, false) {
            None => Err(Refusal::AttackerNotFighter),
            Some(_) if swinging.contains(attacker) || begun.contains(&attacker) => {
                Err(Refusal::TooSoon)
            }
            Some(view) => options.cost(Some(&view)),
        };
        let cost = match cost {
            Ok(cost) => cost,
            Err(reason) => {
                refusals.write(Request::Swing.refused(attacker, None, reason, tag));
                continue;
            }
        };
        if let Some(mut stamina) = fighters.p1().get_mut(attacker).ok().filter(|_| !options.prepaid)
        {
            stamina.exert(cost.stamina, &melee.stamina);
        }
        options.prepaid = true;
        count.0 = count.0.wrapping_add(1);
        let duration = real_time.seconds(&melee, cost.action_points);
        let wind_up = duration * real_time.wind_up_share;
        begun.insert(attacker);
        commands.entity(attacker).try_insert(Swinging {
            wind_up,
            duration,
            timed_by_game,
            options,
            tag,
            serial: count.0,
            ..default()
        });
    }
}

pub(super) fn advance_swings(
    time: Option<Res<Time>>,
    mut signals: Requests<SwingSignal>,
    mut swings: Query<(Entity, &mut Swinging)>,
    fighters: Fighters,
    mut targets: Targets,
    mut attacks: ResMut<PendingAttacks>,
    mut outcomes: MessageWriter<Swung>,
    mut cues: Cues,
    mut commands: Commands,
    mut landing: Local<Vec<(u64, Entity)>>,
) {
    for signal in signals.drain() {
        let (SwingSignal::Land(entity) | SwingSignal::Cancel(entity)) = signal;
        let Ok((_, mut swing)) = swings.get_mut(entity) else { continue };
        if signal == SwingSignal::Cancel(entity) {
            (swing.landed, swing.duration) = (true, 0.0);
        } else if !swing.landed {
            let recovery = if swing.timed_by_game { 0.0 } else { swing.duration - swing.wind_up };
            (swing.wind_up, swing.duration) = (swing.elapsed, swing.elapsed + recovery);
        }
        swing.timed_by_game = false;
    }

    let delta = time.map_or(0.0, |time| time.delta_secs());
    for (entity, mut swing) in &mut swings {
        let view = fighters.view(entity, Entity::PLACEHOLDER, false);
        let able = view.is_some_and(|view| view.stance.readiness.can_act().is_ok());
        swing.elapsed += delta;
        // Written so that a NaN from the inspector ends the swing.
        let is_before = |moment: f32| swing.timed_by_game || swing.elapsed < moment;
        let (winding_up, under_way) = (is_before(swing.wind_up), is_before(swing.duration));
        if able && !swing.landed && !winding_up {
            swing.landed = true;
            landing.push((swing.serial, entity));
        }
        if !(able && under_way) {
            commands.entity(entity).try_remove::<Swinging>();
        }
    }

    landing.sort_unstable();
    for (_, attacker) in landing.drain(..) {
        let Ok((_, swing)) = swings.get(attacker) else { continue };
        let before = attacks.len();
        attacks
            .extend(targets.find(attacker, &swing.options).map(|attack| attack.tagged(swing.tag)));
        outcomes.write(Swung {
            attacker,
            targets: (attacks.len() - before) as u32,
            tag: swing.tag,
        });
        cues.on(attacker, Cue::Swing);
    }
}
