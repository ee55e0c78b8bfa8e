//! The missiles and blasts of moves. The plugin flies those missiles itself.

use bevy::{ecs::schedule::InternedScheduleLabel, prelude::*};
use mettle_rules::{
    action::Deed, aftermath::Faction, definitions::Definitions, effects::Effects,
    real_time::RealTimeRules,
};

use super::{
    Blast,
    missile::{Flight, Missile},
};
use crate::{
    base::{Cue, Cues, Frames, Mirror, Places, Spot, Step},
    combat::{Landing, Landings, any_lands},
};

pub(super) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let any_flies = any_with_component::<Missile>;
    let systems = (
        fly.run_if(any_flies).in_set(Step::FlyMissiles),
        launch.run_if(any_lands).in_set(Step::Launch),
    );
    let show = show.run_if(any_flies).before(TransformSystems::Propagate).ambiguous_with_all();
    app.init_resource::<Landings>().add_systems(schedule, systems).add_systems(PostUpdate, show);
}

fn launch(
    landings: Res<Landings>,
    (definitions, rules): (Res<Definitions>, Res<RealTimeRules>),
    shooters: Query<(Option<&Faction>, Option<&Effects>)>,
    (places, mut cues): (Places, Cues),
    mut blasts: MessageWriter<Blast>,
    mut commands: Commands,
) {
    for landing @ &Landing { attacker, ref timeline, origin, .. } in &landings.0 {
        for &deed in landing.deeds().iter().filter(|deed| **deed != Deed::Strike) {
            let (scale, tag) = (timeline.options().damage_scale, timeline.tag());
            let Spot { place, axes, frame } = places.spot_or_origin(attacker);
            let (place, units) = (origin.unwrap_or(place), frame.units);
            if let Deed::Blast(name) = deed {
                let blast = Blast::new(name, place).by(attacker).tagged(tag);
                blasts.write(Blast { of_move: Some(scale), ..blast });
            }
            let Deed::Missile(name) = deed else { continue };
            let Some(kind) = definitions.missile(name).filter(|_| place.is_finite()) else {
                continue;
            };
            let toward = timeline.toward().and_then(|way| frame.way(way).try_normalize());
            let flight = Flight {
                place,
                velocity: toward.unwrap_or(axes.forward) * kind.speed * units,
                pull: -axes.up * kind.gravity * rules.missile_gravity * units,
                left: kind.range * units,
            };
            let (faction, effects) = shooters.get(attacker).unwrap_or_default();
            let missile = Missile {
                kind: Some(kind.oiled(effects)),
                faction: faction.copied(),
                place: Some(place),
                flight: Some(flight),
                ..Missile::new(name, attacker).scaled(scale).tagged(tag)
            };
            commands.spawn((missile, flight.pose(frame, default())));
            cues.write(attacker, Cue::Loosed, Some(place), 0.0);
        }
    }
}

fn fly(
    time: Option<Res<Time>>,
    mut missiles: Query<(Entity, &mut Missile), Without<Mirror>>,
    mut commands: Commands,
) {
    let seconds = time.map_or(0.0, |time| time.delta_secs());
    for (entity, mut missile) in missiles.iter_mut().filter(|(_, it)| it.flight.is_some()) {
        let Some(flight) = &mut missile.flight else { continue };
        // The last stretch of its range has been followed by now.
        if flight.left <= 0.0 || !(flight.place + flight.velocity).is_finite() {
            commands.entity(entity).try_despawn();
            continue;
        }
        let step = (flight.velocity + flight.pull * seconds / 2.0) * seconds;
        flight.place += step.clamp_length_max(flight.left);
        flight.velocity += flight.pull * seconds;
        flight.left -= step.length();
    }
}

/// A flight holds its own place, so that a save, a rollback and a client need no `Transform`.
fn show(
    mut missiles: Query<(Entity, &Missile, Option<&mut Transform>)>,
    frames: Res<Frames>,
    mut commands: Commands,
) {
    for (entity, missile, pose) in &mut missiles {
        let Some(flight) = missile.flight else { continue };
        let frame = frames.of(missile.shooter);
        match pose {
            Some(mut pose) => _ = pose.set_if_neq(flight.pose(frame, *pose)),
            None => _ = commands.entity(entity).try_insert(flight.pose(frame, default())),
        }
    }
}
