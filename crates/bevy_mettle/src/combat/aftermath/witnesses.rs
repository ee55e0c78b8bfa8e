//! Whether a fallen creature still has a conscious enemy or ally in its fight.

use bevy::ecs::entity::EntityIndexMap;
use mettle_rules::{aftermath::Attitude, melee::Readiness};

use super::{
    crowd::{Crowd, Range},
    roster::{Member, Relations, Roster},
};

pub(super) fn is_conscious(member: &Member) -> bool {
    member.readiness < Readiness::Senseless
}

/// Whom a search has to go through.
#[derive(Clone, Copy, Default, PartialEq)]
enum Listed {
    #[default]
    Nobody,
    Known,
    Everyone,
}

/// The conscious. Any one who will do is proof enough, so the last tick's answer to a question is
/// tried first, then those to other questions, and everyone only if none of them will do.
#[derive(Default)]
pub(super) struct Witnesses {
    /// Those who have been an answer, as they are now if they are still conscious.
    known: EntityIndexMap<Option<Member>>,
    /// How many were known a tick after all were last forgotten.
    needed: Option<usize>,
    /// For each question, the position in `known` of its last answer. That is only a guess, which is
    /// checked, so it does no harm that questions and positions shift.
    answers: Vec<usize>,
    crowd: Crowd,
    listed: Listed,
}

impl Witnesses {
    /// Makes ready for so many `questions`, which are numbered from 0.
    pub fn begin_tick(&mut self, roster: &Roster, questions: usize) {
        // As fighters move on, ever more of the known are of no use. All are forgotten once they
        // have doubled, or outnumber the questions.
        const SPARE: usize = 8;
        let needed = *self.needed.get_or_insert(self.known.len());
        if self.known.len() > questions.min(2 * needed) + SPARE {
            self.known.clear();
            self.needed = None;
        }
        for (&entity, member) in self.known.iter_mut() {
            *member = roster.member(entity).filter(is_conscious);
        }
        self.answers.resize(questions, 0);
        self.listed = Listed::Nobody;
    }

    /// Whether anyone conscious in `fallen`'s fight has such an attitude to it.
    #[inline]
    pub fn has(
        &mut self,
        (question, fallen): (usize, &Member),
        such: impl Fn(Attitude) -> bool,
        (roster, relations): (&Roster, &Relations),
    ) -> bool {
        let willing = |other: &Member| such(relations.attitude(other, fallen));
        let able = |other: &Member| relations.in_same_fight(other, fallen);
        let last = self.known.get_index(self.answers[question]).and_then(|(_, it)| it.as_ref());
        if last.is_some_and(|other| able(other) && willing(other)) {
            return true;
        }
        loop {
            let found =
                (self.listed != Listed::Nobody).then(|| self.crowd.find(fallen, willing, able));
            if let Some(&witness) = found.flatten() {
                self.answers[question] = self.known.insert_full(witness.entity, Some(witness)).0;
                return true;
            } else if self.listed == Listed::Everyone {
                return false;
            }
            self.list_more(roster, relations);
        }
    }

    fn list_more(&mut self, roster: &Roster, relations: &Relations) {
        self.crowd.reset(Range::Fight(relations.rules.fight_radius));
        let add = |member: Member| self.crowd.add(member, member.faction.0.into());
        if self.listed == Listed::Nobody {
            self.known.values().flatten().copied().for_each(add);
            self.listed = Listed::Known;
        } else {
            roster.everyone().filter(is_conscious).for_each(add);
            self.listed = Listed::Everyone;
        }
    }
}
