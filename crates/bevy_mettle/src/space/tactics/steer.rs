//! Writing each fighter's `Steering`, and applying that to a dynamic body.

use bevy::prelude::*;
use mettle_rules::melee::Readiness;

use super::{Played, Steering, Tactics, Thoughts};
use crate::{
    base::{Facing, Mirror, Places, Plane, Pushed, RealTimeCopy},
    combat::Swinging,
    life::Awareness,
    space::{
        Steps,
        nudges::{Change, Nudge},
    },
};

/// A dynamic body's turn from one of the world's directions to another.
pub(super) struct Turn {
    entity: Entity,
    plane: Plane,
    from: Vec3,
    to: Vec3,
    /// From its own space to the world.
    basis: Mat3A,
}

impl Turn {
    fn apply(&self, mut pose: Mut<Transform>, facing: Option<Mut<Facing>>) {
        let Self { plane, from, to, basis, .. } = *self;
        // Under a mirrored parent, left is right.
        let sense = if plane == Plane::Space {
            1.0
        } else {
            (basis.determinant() * pose.scale.x * pose.scale.y).signum()
        };
        let about = |axis: Vec3| {
            Quat::from_axis_angle(axis, sense * ops::atan2(from.cross(to).dot(axis), from.dot(to)))
        };
        match (plane, facing) {
            (Plane::SideOn, _) if from.dot(to) >= 0.0 => {}
            (Plane::Space, _) => pose.rotation = (about(Vec3::Y) * pose.rotation).normalize(),
            // Its sprite stays as it is, for the game to pick.
            (_, Some(mut facing)) => facing.0 = (basis.inverse() * to).normalize_or(facing.0),
            (Plane::SideOn, None) => pose.scale.x = -pose.scale.x,
            (Plane::TopDown, None) => pose.rotation = (about(Vec3::Z) * pose.rotation).normalize(),
        }
    }
}

pub(super) fn steer(
    mut pushes: MessageReader<Pushed>,
    mut walkers: Query<
        (Entity, &mut Thoughts, &mut Steering, Option<&Tactics>, Option<&Swinging>, Awareness),
        Without<Mirror>,
    >,
    played: Query<(), Played>,
    mut poses: ParamSet<(Places, Query<(&mut Transform, Option<&mut Facing>)>)>,
    (time, rules, steps): (Option<Res<Time>>, Res<RealTimeCopy>, Res<Steps>),
    mut nudges: MessageWriter<Nudge>,
    mut turns: Local<Vec<Turn>>,
) {
    let (seconds, rules, places) =
        (time.map_or(0.0, |time| time.delta_secs()), &rules.tactics, poses.p0());
    for pushed in pushes.read().filter(|pushed| played.contains(pushed.entity)) {
        if let Ok((_, mut thoughts, ..)) = walkers.get_mut(pushed.entity) {
            let frame = places.frame(pushed.entity);
            thoughts.gait.shove += frame.for_rules(pushed.velocity).xz() / frame.units;
        }
    }
    walkers.iter_mut().for_each(|(entity, thoughts, mut steering, tactics, swing, awareness)| {
        let &mut Thoughts { ref mut gait, ref mut faced, ref mut turned, foe, is_dynamic, .. } =
            thoughts.into_inner();
        let frame = places.frame(entity);
        let is_idle = gait.walk == Vec2::ZERO && gait.facing.is_none();
        let can_act = !is_idle && awareness.standing().readiness() == Readiness::Ready;
        let spot = gait.facing.filter(|_| can_act).and_then(|_| places.spot(entity));
        let facing = spot.and_then(|it| frame.for_rules(it.axes.forward).xz().try_normalize());
        // A game that turns it once a frame is owed the turns of all that frame's ticks.
        let owed = turned.filter(|_| *faced == facing);
        *faced = facing;
        *turned = facing.and_then(|now| {
            let next = gait.turned(now, seconds, rules)?;
            Some(owed.map_or(next, |owed| gait.turned(owed, seconds, rules).unwrap_or(owed)))
        });
        let swing = swing.filter(|_| played.contains(entity));
        let travel = swing.map_or(Vec2::ZERO, |swing| frame.for_rules(swing.velocity()).xz());
        let in_world = |velocity| frame.level(velocity) * frame.units;
        let (before, now) = (
            *steering,
            Steering {
                velocity: if can_act { in_world(gait.walk) } else { Vec3::ZERO },
                momentum: in_world(gait.slide(seconds, rules) + travel),
                facing: turned.and_then(|way| frame.level(way).try_normalize()),
                foe,
            },
        );
        steering.set_if_neq(now);
        let catching_up = in_world(travel) * (steps.of(frame.dimensions).haste() - 1.0);
        let wanted = now.velocity + now.momentum + catching_up;
        if !(is_dynamic && tactics.is_none_or(|tactics| tactics.steers) && wanted.is_finite()) {
            return;
        }
        // One with no foe is left to physics, and so can come to rest and sleep.
        if foe.is_some() {
            let (up, most) =
                (frame.up.normalize_or(Vec3::Z), rules.acceleration * frame.units * seconds);
            nudges.write(Nudge { entity, change: Change::Walk { wanted, up, most } });
        } else if before.velocity != Vec3::ZERO {
            nudges.write(Nudge { entity, change: Change::Brake(before.velocity) });
        }
        if let Some((from, to)) = facing.zip(now.facing) {
            let basis = places.pose(entity).unwrap_or_default().affine().matrix3;
            turns.push(Turn { entity, plane: frame.plane, from: frame.level(from), to, basis });
        }
    });
    for turn in turns.drain(..) {
        if let Ok((pose, facing)) = poses.p1().get_mut(turn.entity) {
            turn.apply(pose, facing);
        }
    }
}
