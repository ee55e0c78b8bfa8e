//! Those who have tactics, as they look over the field and decide.

use glam::Vec2;

use super::Field;
use crate::{
    analysis::GroupEvent,
    combat::{Foe, Mind, Neighbour, Outlook, Surroundings, Threat, Wish},
};

/// The field as one fighter sees it.
struct View<'a> {
    field: &'a Field<'a>,
    own: usize,
}

impl Field<'_> {
    pub(super) fn think(&mut self, watch: &mut impl FnMut(GroupEvent)) {
        for fighter in 0..self.spots.len() {
            match &mut self.all[fighter].mind {
                _ if !self.standing[fighter] => {}
                None => self.keep_in_reach(fighter),
                Some(mind) => {
                    mind.pass(self.tick);
                    if mind.due_in() == 0 {
                        self.decide(fighter, watch);
                    }
                }
            }
        }
    }

    fn decide(&mut self, fighter: usize, watch: &mut impl FnMut(GroupEvent)) {
        let Some(mut mind) = self.all[fighter].mind.take() else { return };
        if !self.standing[self.targets[fighter]] {
            self.targets[fighter] = self.nearest_enemy(fighter).unwrap_or(self.targets[fighter]);
            mind.start_over();
        }
        let wish = View { field: self, own: fighter }.wish_of(&mut mind);
        self.all[fighter].mind = Some(mind);
        self.all[fighter].press(&wish);
        self.spots[fighter].gait.follow(&wish);
        if let Some(choice) = wish.choice {
            watch(GroupEvent::Chose {
                fighter,
                tick: self.ticks,
                at: self.action_points(),
                choice,
            });
        }
    }

    /// Those who stand and attack `target` now.
    fn attackers_of(&self, target: usize) -> impl Iterator<Item = usize> {
        let has_turn = |fighter: usize| self.all[fighter].mind.as_ref().is_some_and(Mind::has_turn);
        self.enemies_of(target).filter(move |&it| self.targets[it] == target && has_turn(it))
    }
}

impl View<'_> {
    fn wish_of(&self, mind: &mut Mind) -> Wish {
        let Field { all, spots, targets, .. } = self.field;
        let (one, spot, target) = (&all[self.own], &spots[self.own], targets[self.own]);
        let Some(tactics) = &one.spec.tactics else { return Wish::default() };
        let its = &spots[target];
        let foe = Foe {
            sighting: all[target].sighting(its.bearing_of(spot.place)),
            place: its.place,
            radius: its.radius,
            gap: spot.gap_to(its),
            rise: its.middle - spot.middle,
        };
        let outlook = Outlook {
            is_on_a_line: false,
            tactics,
            moves: one.spec.moves,
            mover: one.mover(),
            quen: one.sighting(0.0).quen,
            pace: one.pace(),
            place: spot.place,
            facing: spot.facing,
            radius: spot.radius,
            front: spot.front,
            foe,
            // Its own mind is out of the field for now, and so is not counted.
            rivals: self.field.attackers_of(target).count() as u32,
        };
        mind.think(&outlook, self)
    }
}

impl Surroundings for View<'_> {
    fn neighbours(&self, _metres: f32, mut visit: impl FnMut(Neighbour)) {
        let Field { spots, standing, targets, .. } = self.field;
        for (other, spot) in spots.iter().enumerate() {
            if standing[other] && other != self.own && other != targets[self.own] {
                let is_friend = self.field.side_of(other) == self.field.side_of(self.own);
                visit(Neighbour { place: spot.place, radius: spot.radius, is_friend });
            }
        }
    }

    fn threats(&self, mut visit: impl FnMut(Threat)) {
        let Field { all, spots, targets, .. } = self.field;
        let foe = targets[self.own];
        for enemy in self.field.attackers_of(self.own).filter(|&it| it != foe).chain([foe]) {
            if let Some(timeline) = &all[enemy].timeline {
                visit(Threat { timeline, place: spots[enemy].place, radius: spots[enemy].radius });
            }
        }
    }

    fn sees_foe(&self) -> bool {
        true
    }

    fn has_ground(&self, _offset: Vec2) -> bool {
        true
    }
}
