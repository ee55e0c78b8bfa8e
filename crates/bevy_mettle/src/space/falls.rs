//! Falls: measuring them in a physics engine's world, and charging for the landing.

mod components;
mod follow;
mod footing;
mod forecast;
mod motion;
mod record;
mod setup;
mod tracker;

use bevy::{
    ecs::{entity_disabling::Disabled, schedule::InternedScheduleLabel, system::SystemChangeTick},
    prelude::*,
};
pub use components::{Cushion, OwnGravity};
pub use forecast::FallForecast;
pub use mettle_rules::falls::Hover;
use mettle_rules::harm::Amount;
pub use tracker::{FallTracker, Landed};

pub(crate) use self::motion::{Probe, Still};
use super::scene::PhysicsSchedules;
pub use crate::life::{FallImmune, OwnFallRules};
use crate::{
    base::{Brief, Cue, Cues, Mirror, Pushed, Step, for_each_changed},
    combat::Swinging,
    life::{Harm, PendingHarm},
};

/// What an engine hands its samples to.
pub(crate) mod measuring {
    pub(crate) use super::{
        follow::{Follower, Tracked, Whereabouts},
        motion::{BodyStep, PhysicsStep, Stride},
        setup::{Embodiment, Shapes, check_newcomers_with},
    };
}

/// Measures the falls of each [`FallTracker`], in whichever schedule physics runs in, and turns
/// their landings into harm. `Harm::fall` needs neither this plugin nor physics.
#[derive(Clone, Copy, Debug, Default)]
pub struct FallPlugin;

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let warn_without_physics = setup::warn_without_physics
        .run_if(|schedules: Res<PhysicsSchedules>| schedules.0.is_empty())
        .run_if(setup::any_newcomer);
    app.init_resource::<setup::Newcomers>()
        .add_message::<Landed>()
        .add_observer(setup::welcome)
        .add_observer(notice_pooling::<Add>)
        .add_observer(notice_pooling::<Remove>)
        .add_systems(Last, warn_without_physics.ambiguous_with_all())
        .add_systems(
            schedule,
            (
                charge_landings.run_if(any_with_component::<FallTracker>).in_set(Step::ChargeFalls),
                blame_pushers.run_if(on_message::<Pushed>).in_set(Step::Shove),
            ),
        );
}

/// A landing that was not yet charged waits for the body's return, unless `end_fall` comes first.
/// On the return, this write is also what has it noticed.
fn notice_pooling<E: EntityEvent>(
    event: On<E, Disabled>,
    mut trackers: Query<&mut FallTracker, Allow<Disabled>>,
) {
    let tracker = trackers.get_mut(event.event_target()).ok();
    if let Some(mut tracker) = tracker.filter(|tracker| tracker.has_unpaid()) {
        tracker.pooled = true;
    }
}

fn blame_pushers(mut pushes: MessageReader<Pushed>, mut trackers: Query<&mut FallTracker>) {
    for pushed in pushes.read() {
        if let Some((source, mut tracker)) = pushed.source.zip(trackers.get_mut(pushed.entity).ok())
        {
            tracker.blame(source);
        }
    }
}

fn charge_landings(
    mut trackers: Query<(Entity, &mut FallTracker), Without<Mirror>>,
    ticks: SystemChangeTick,
    swings: Query<&Swinging>,
    mut harm: ResMut<PendingHarm>,
    mut landings: MessageWriter<Landed>,
    mut cues: Cues,
    _: Brief,
) {
    for_each_changed(&mut trackers, [ticks.last_run(), ticks.this_run()], |entity, mut tracker| {
        if !tracker.has_unpaid() {
            return;
        }
        tracker.pooled = false;
        if let Some(height) = tracker.cushioned.take() {
            cues.write(entity, Cue::Cushioned, None, height);
        }
        for mut landed in tracker.unpaid.drain(..) {
            // A tracker can be cloned onto another entity.
            landed.entity = entity;
            landed.landing =
                swings.get(entity).map_or(landed.landing, |it| it.0.landing(landed.landing));
            landings.write(landed);
            let amount = Amount::Fall { height: landed.effective_height, landing: landed.landing };
            let mut fall = Harm::of(entity, amount).at(landed.place);
            fall.source = landed.cause;
            harm.push(fall);
        }
    });
}
