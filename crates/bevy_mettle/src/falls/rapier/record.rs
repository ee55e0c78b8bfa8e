//! Handing a step's motion to the tracker.

use bevy::{ecs::system::SystemParam, prelude::*};
use mettle_rules::falls::{Footing, Touchdown};

use super::world::{Motion, Physics};
use crate::prelude::*;

/// If the combat schedule never runs, as on a network client, no more landings than this wait for it.
const MOST_UNPAID: usize = 16;

#[derive(SystemParam)]
pub(super) struct Grounds<'w, 's> {
    surfaces: Query<'w, 's, &'static Surface>,
    cushions: Query<'w, 's, (), With<Cushion>>,
}

impl FallTracker {
    #[inline]
    pub(super) fn record(
        &mut self,
        entity: Entity,
        motion: &Motion,
        physics: &Physics,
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
        if let Some(touchdown) =
            touchdown.filter(|touchdown| !free && touchdown.height >= rules.least_height)
        {
            self.land(entity, touchdown, motion, physics, grounds, rules);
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
        motion: &Motion,
        physics: &Physics,
        grounds: &Grounds,
        rules: &FallRules,
    ) {
        let Some(touch) = motion.touch else { return };
        let Some(ground) = physics.collider_entity(touch.collider) else { return };
        let owners = [Some(ground), physics.body_entity(touch.collider)].into_iter().flatten();
        if owners.clone().any(|owner| grounds.cushions.contains(owner)) {
            return self.cushion(touchdown.height, rules);
        }
        let surface = owners.filter_map(|owner| grounds.surfaces.get(owner).ok()).next();
        let Touchdown { height, drop, speed, .. } = touchdown;
        if self.unpaid.len() < MOST_UNPAID {
            self.unpaid.push(Landed {
                entity,
                height,
                effective_height: surface.map_or(height, |surface| surface.soften(height)),
                drop,
                speed,
                place: touch.place,
                normal: touch.normal,
                ground,
                landing: self.landing(),
                cause: self.cause,
            });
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
