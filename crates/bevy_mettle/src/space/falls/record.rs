//! Handing a tick's motion to the tracker.

use bevy::{ecs::system::SystemParam, prelude::*};
use mettle_rules::falls::{FallRules, Footing, Landing, Surface, Touchdown};

use super::{
    Cushion, FallTracker, Landed,
    motion::{Motion, Support},
};

/// If the combat schedule is run by hand, only this many landings wait for it, the highest.
const MOST_UNPAID: usize = 16;

#[derive(SystemParam)]
pub(super) struct Grounds<'w, 's> {
    surfaces: Query<'w, 's, &'static Surface>,
    cushions: Query<'w, 's, (), With<Cushion>>,
}

impl FallTracker {
    /// Whether it is on the ground, with nothing to report or to forget.
    pub(super) fn is_quiet(&self) -> bool {
        !(self.is_airborne() || self.next_landing_free || self.has_unpaid()) && self.cause.is_none()
    }

    pub(super) fn record(
        &mut self,
        entity: Entity,
        motion: &Motion,
        grounds: &Grounds,
        rules: &FallRules,
    ) {
        let mut sample = motion.sample;
        if let Some(descent) = motion.to_ground {
            (sample.footing, sample.descent) = (Footing::Ground, descent);
        }
        let touchdown = self.fall.advance(&sample, rules);
        self.height = self.fall.height(rules.measure);
        if self.fall.is_airborne() {
            return;
        }
        let free = sample.footing != Footing::Air && std::mem::take(&mut self.next_landing_free);
        let touchdown =
            touchdown.filter(|touchdown| !free && touchdown.height >= rules.least_height);
        if let Some((touchdown, support)) = touchdown.zip(motion.support) {
            self.land(entity, touchdown, support, grounds, rules);
        }
        if self.cause.is_some() {
            self.cause_age += sample.seconds;
            self.cause = self.cause.filter(|_| self.cause_age <= rules.credit_time);
        }
    }

    fn land(
        &mut self,
        entity: Entity,
        touchdown: Touchdown,
        support: Support,
        grounds: &Grounds,
        rules: &FallRules,
    ) {
        let owners = std::iter::once(support.collider).chain(support.body);
        if owners.clone().any(|owner| grounds.cushions.contains(owner)) {
            return self.cushion(touchdown.height, rules);
        }
        let surface = owners.filter_map(|owner| grounds.surfaces.get(owner).ok()).next();
        let Touchdown { height, drop, speed, .. } = touchdown;
        self.unpaid.push(Landed {
            entity,
            height,
            effective_height: surface.map_or(height, |surface| surface.soften(height)),
            drop,
            speed,
            place: support.place,
            normal: support.normal,
            ground: support.collider,
            landing: self.landing(),
            cause: self.cause,
        });
        if self.unpaid.len() > MOST_UNPAID {
            let heights = self.unpaid.iter().map(|landed| landed.effective_height).enumerate();
            let lowest = heights.min_by(|a, b| a.1.total_cmp(&b.1));
            self.unpaid.remove(lowest.map_or(0, |(position, _)| position));
        }
        self.set_landing(Landing::Plain);
        // A shove that makes its victim hop before the edge keeps its credit.
        if height > rules.plain.injury() {
            self.cause = None;
        }
    }

    /// Ends a fall of `height` metres with no landing.
    pub(super) fn cushion(&mut self, height: f32, rules: &FallRules) {
        if height >= rules.least_height {
            self.cushioned = Some(height);
        }
        self.next_landing_free = false;
        self.end_fall();
    }
}
