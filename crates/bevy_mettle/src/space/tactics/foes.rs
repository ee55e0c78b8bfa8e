//! Whom a fighter fights.

use bevy::prelude::*;
use mettle_rules::melee::Fighter;

use super::{Played, Thoughts, view::View};
use crate::{
    life::Harmed,
    space::{scene::Scene, targeting::Factions},
};

/// A foe is looked for within this many metres first, and then twice as far each time.
const FIRST_LOOK: f32 = 2.0;

impl<S: Scene> View<'_, '_, '_, S> {
    /// The one that the game names, or else the one that it has, or else the nearest enemy in sight.
    pub fn foe(&self, thoughts: &Thoughts) -> Option<Entity> {
        if !self.own.creature.is_up() {
            return None;
        }
        let chosen = self.own.chosen.map(|chosen| chosen.0).filter(|&it| self.is_up(it));
        let kept = || thoughts.foe.filter(|&foe| self.keeps(foe, thoughts));
        let has_lost_sight = || thoughts.foe.is_none_or(|foe| !self.sees(foe));
        let rival = || thoughts.rival.filter(|&it| self.is_up(it) && has_lost_sight());
        // One whose foe has just gone is still in a fight.
        let notice = thoughts.foe.map_or(self.own.tactics.notice, |_| self.farthest(thoughts));
        chosen.or_else(rival).or_else(kept).or_else(|| self.nearest_enemy(notice))
    }

    /// The metres beyond which it loses a foe.
    fn farthest(&self, thoughts: &Thoughts) -> f32 {
        let by_sight = self.own.tactics.notice * self.senses.factions.rules.tactics.lost_beyond;
        by_sight.max(thoughts.mind.as_ref().map_or(0.0, |mind| mind.range()))
    }

    fn sees(&self, other: Entity) -> bool {
        self.is_up(other)
            && self.may_see(other)
            && self.stand_of(other).is_some_and(|its| self.has_line_to(other, &its))
    }

    fn is_up(&self, other: Entity) -> bool {
        other != self.entity && self.senses.creatures.get(other).is_ok_and(|it| it.is_up())
    }

    fn keeps(&self, foe: Entity, thoughts: &Thoughts) -> bool {
        let factions = &self.senses.factions;
        let farthest = self.farthest(thoughts);
        let is_near = || {
            let place = self.senses.owners.places.of(foe).map(|it| self.frame.for_rules(it));
            place.is_some_and(|it| it.distance(self.place) <= farthest)
        };
        let is_enemy = || factions.are_enemies(self.own.faction.copied(), factions.of(foe));
        self.is_up(foe)
            && match thoughts.grudge > 0.0 {
                true => !factions.are_allies(self.entity, foe),
                false => is_enemy() && is_near() && self.may_see(foe),
            }
    }

    fn nearest_enemy(&self, notice: f32) -> Option<Entity> {
        let side = Some(*self.own.faction?);
        let (mut searched, mut found) = (-1.0, Vec::new());
        while searched < notice {
            let within = (2.0 * searched).max(FIRST_LOOK).min(notice);
            self.census.near(self.place, within, |other| {
                if other.faction != side && self.senses.factions.are_enemies(side, other.faction) {
                    let distance = other.place.distance(self.place);
                    found.extend(
                        (searched < distance && distance <= within)
                            .then_some((distance, other.entity)),
                    );
                }
            });
            found.sort_by_key(|(distance, _)| distance.to_bits());
            if let Some(enemy) = found.drain(..).map(|(_, other)| other).find(|&it| self.sees(it)) {
                return Some(enemy);
            }
            searched = within;
        }
        None
    }
}

/// One who harms a fighter that has no foe in sight becomes its foe, from anywhere.
pub(super) fn provoke(
    mut harms: MessageReader<Harmed>,
    mut thinkers: Query<&mut Thoughts, Played>,
    (fighters, factions): (Query<(), With<Fighter>>, Factions),
) {
    for &Harmed { target, source, .. } in harms.read() {
        let Some(source) = source.filter(|&it| it != target && fighters.contains(it)) else {
            continue;
        };
        let thoughts =
            thinkers.get_mut(target).ok().filter(|_| !factions.are_allies(target, source));
        let Some(mut thoughts) = thoughts else { continue };
        if thoughts.foe.is_some_and(|foe| foe != source) {
            thoughts.rival = Some(source);
        } else {
            thoughts.take_foe(Some(source));
            thoughts.grudge = factions.rules.tactics.grudge_seconds;
        }
    }
}
