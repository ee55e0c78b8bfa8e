//! Writing each fighter's `Steering`, and applying that to a dynamic body.

use bevy::prelude::*;
use mettle_rules::{melee::Readiness, plumbing::Gait};

use super::{Played, Steering, Tactics, Thoughts};
use crate::{
    base::{Facing, Mirror, Places, Pushed, RealTimeCopy},
    combat::Swinging,
    life::Awareness,
    space::{
        Steps,
        nudges::{Change, Nudge},
    },
};

fn level(way: Vec2) -> Vec3 {
    Vec3::new(way.x, 0.0, way.y)
}

pub(super) fn steer(
    mut pushes: MessageReader<Pushed>,
    mut walkers: Query<
        (Entity, &mut Thoughts, &mut Steering, Option<&Tactics>, Option<&Swinging>, Awareness),
        Without<Mirror>,
    >,
    played: Query<(), Played>,
    mut poses: ParamSet<(Places, Query<&mut Transform>)>,
    (time, rules, steps): (Option<Res<Time>>, Res<RealTimeCopy>, Res<Steps>),
    mut nudges: MessageWriter<Nudge>,
    mut turns: Local<Vec<(Entity, f32)>>,
) {
    let (seconds, rules, places) =
        (time.map_or(0.0, |time| time.delta_secs()), &rules.tactics, poses.p0());
    let units = places.units_per_metre();
    for pushed in pushes.read().filter(|pushed| played.contains(pushed.entity)) {
        if let Ok((_, mut thoughts, ..)) = walkers.get_mut(pushed.entity) {
            thoughts.gait.shove += pushed.velocity.xz() / units;
        }
    }
    walkers.iter_mut().for_each(|(entity, thoughts, mut steering, tactics, swing, awareness)| {
        let &mut Thoughts { ref mut gait, ref mut faced, foe, is_dynamic, .. } =
            thoughts.into_inner();
        let is_idle = gait.walk == Vec2::ZERO && gait.facing.is_none();
        let can_act = !is_idle && awareness.standing().readiness() == Readiness::Ready;
        let pose = gait.facing.filter(|_| can_act).and_then(|_| places.pose(entity));
        let facing = pose.and_then(|pose| Facing::of(&pose).forward.xz().try_normalize());
        // A game that turns it once a frame is owed the turns of all that frame's ticks.
        let owed = steering.facing.filter(|_| *faced == facing).map(Vec3::xz);
        *faced = facing;
        let turn = facing.and_then(|now| {
            let next = gait.turned(now, seconds, rules)?;
            Some((now, owed.map_or(next, |owed| gait.turned(owed, seconds, rules).unwrap_or(owed))))
        });
        let travel = Gait::travel(swing.filter(|_| played.contains(entity)).map(|swing| &swing.0));
        let (before, now) = (
            *steering,
            Steering {
                velocity: if can_act { level(gait.walk) * units } else { Vec3::ZERO },
                momentum: level(gait.slide(seconds, rules) + travel) * units,
                facing: turn.map(|(_, next)| level(next)),
                foe,
            },
        );
        steering.set_if_neq(now);
        let wanted = now.velocity + now.momentum + level(travel) * units * (steps.haste() - 1.0);
        if !(is_dynamic && tactics.is_none_or(|tactics| tactics.steers) && wanted.is_finite()) {
            return;
        }
        // One with no foe is left to physics, and so can come to rest and sleep.
        if foe.is_some() {
            let change = Change::Walk(wanted, rules.acceleration * units * seconds);
            nudges.write(Nudge { entity, change });
        } else if before.velocity != Vec3::ZERO {
            nudges.write(Nudge { entity, change: Change::Brake(before.velocity) });
        }
        turns.extend(
            turn.map(|(now, next)| (entity, ops::atan2(next.perp_dot(now), next.dot(now)))),
        );
    });
    for (entity, angle) in turns.drain(..) {
        if let Ok(mut pose) = poses.p1().get_mut(entity) {
            pose.rotation = (Quat::from_rotation_y(angle) * pose.rotation).normalize();
        }
    }
}
