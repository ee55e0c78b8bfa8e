//! Whether a fallen creature still has a conscious enemy or ally in its fight.

use bevy::ecs::entity::EntityIndexSet;
use mettle_rules::{aftermath::Attitude, melee::Readiness};

use super::{
    crowd::{Crowd, Range},
    roster::{Member, Relations, Roster},
};

pub(super) fn is_conscious(member: &Member) -> bool {
    member.readiness < Readiness::Senseless
}

/// The conscious. One who is found is proof enough, so those who were found in the last tick are
/// asked first, and the rest are listed only when none of them will do.
#[derive(Default)]
pub(super) struct Witnesses {
    listed: Crowd,
    is_everyone_listed: bool,
    /// Those who have been found in this tick.
    found: EntityIndexSet,
    /// The last two of them.
    latest: [Option<Member>; 2],
}

impl Witnesses {
    pub fn begin_tick(&mut self, roster: &Roster, relations: &Relations) {
        (self.is_everyone_listed, self.latest) = (false, [None; 2]);
        list(&mut self.listed, relations, self.found.drain(..).filter_map(|it| roster.member(it)));
    }

    /// Whether anyone conscious in `fallen`'s fight has such an attitude to it.
    #[inline(always)]
    pub fn has(
        &mut self,
        fallen: &Member,
        such: impl Fn(Attitude) -> bool + Copy,
        (roster, relations): (&Roster, &Relations),
    ) -> bool {
        let willing = |other: &Member| such(relations.attitude(other, fallen));
        let able = |other: &Member| relations.in_same_fight(other, fallen);
        if self.latest.iter().flatten().any(|other| able(other) && willing(other)) {
            return true;
        }
        let mut found = self.listed.find(fallen, willing, able).copied();
        if found.is_none() && !std::mem::replace(&mut self.is_everyone_listed, true) {
            list(&mut self.listed, relations, roster.everyone());
            found = self.listed.find(fallen, willing, able).copied();
        }
        let Some(witness) = found else { return false };
        self.found.insert(witness.entity);
        self.latest = [found, self.latest[0]];
        true
    }
}

fn list(crowd: &mut Crowd, relations: &Relations, members: impl Iterator<Item = Member>) {
    crowd.reset(Range::Fight(relations.rules.fight_radius));
    members.filter(is_conscious).for_each(|member| crowd.add(member, member.faction.0.into()));
}
