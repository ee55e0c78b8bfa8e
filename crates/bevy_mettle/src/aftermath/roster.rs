//! Everyone who takes part, in an order that owes nothing to queries or `Entity` values.

use bevy::{
    ecs::{entity::EntityHashMap, system::SystemParam},
    prelude::*,
};
use mettle_rules::{aftermath::Attitude, melee::Readiness};

use crate::{
    harm::Vitals,
    places::{Places, within},
    prelude::*,
};

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub entity: Entity,
    pub readiness: Readiness,
    faction: Faction,
    wanted: Option<WantedDead>,
    place: Option<Vec3>,
    /// The `Fight` that lists it, and where in the list.
    seat: Option<(Entity, usize)>,
}

impl Member {
    fn distance_squared(&self, other: &Self) -> f32 {
        self.place.zip(other.place).map_or(0.0, |(a, b)| a.distance_squared(b))
    }
}

#[derive(SystemParam)]
pub(super) struct Roster<'w, 's> {
    pub rules: Res<'w, AftermathRules>,
    standings: Res<'w, Standings>,
    creatures: Query<'w, 's, (Entity, &'static Faction, Option<&'static WantedDead>)>,
    fights: Query<'w, 's, (Entity, &'static Fight)>,
    places: Places<'w, 's>,
    members: Local<'s, Vec<Member>>,
    seats: Local<'s, EntityHashMap<(Entity, usize)>>,
}

impl Roster<'_, '_> {
    /// Lists everyone anew.
    pub fn call(&mut self, vitals: &Vitals) {
        self.seats.clear();
        for (fight, listed) in &self.fights {
            self.seats.extend(
                listed.members.iter().enumerate().map(|(seat, &member)| (member, (fight, seat))),
            );
        }
        self.members.clear();
        self.members.extend(self.creatures.iter().map(|(entity, &faction, wanted)| Member {
            entity,
            readiness: vitals.readiness(entity),
            faction,
            wanted: wanted.copied(),
            place: self.places.of(entity),
            seat: self.seats.get(&entity).copied(),
        }));
        self.members.sort_unstable_by_key(|member| {
            let place = member.place.map(|place| place.to_array().map(f32::to_bits));
            (member.seat.map(|(_, seat)| seat), place, member.faction)
        });
    }

    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn attitude(&self, judge: &Member, judged: &Member) -> Attitude {
        let attitude = self.standings.attitude(judge.faction, judged.faction, &self.rules);
        let marked = judged.wanted.is_some_and(|wanted| {
            wanted.by.map_or(attitude.is_hostile(), |by| by == judge.faction)
        });
        if marked { Attitude::WantsDead } else { attitude }
    }

    fn in_same_fight(&self, a: &Member, b: &Member) -> bool {
        match (a.seat, b.seat) {
            (Some((fight, _)), Some((other, _))) => fight == other,
            (None, None) => {
                a.place.is_some()
                    && b.place.is_some()
                    && within(a.place, b.place, self.rules.fight_radius)
            }
            _ => false,
        }
    }

    /// The others in `member`'s fight who are conscious, each with its attitude to `member`.
    pub fn around<'a>(
        &'a self,
        member: &'a Member,
    ) -> impl Iterator<Item = (&'a Member, Attitude)> {
        let others = self.members.iter().filter(move |other| {
            other.readiness < Readiness::Senseless
                && other.entity != member.entity
                && self.in_same_fight(member, other)
        });
        others.map(move |other| (other, self.attitude(other, member)))
    }

    /// Those who can act and have `member` within reach, and hold this attitude to it.
    pub fn reaching<'a>(
        &'a self,
        member: &'a Member,
        attitude: Attitude,
    ) -> impl Iterator<Item = &'a Member> {
        let reaching = self.around(member).filter(move |&(other, theirs)| {
            theirs == attitude
                && other.readiness == Readiness::Ready
                && within(member.place, other.place, self.rules.reach)
        });
        reaching.map(|(other, _)| other)
    }
}

/// The one of `others` who is nearest to `member`; of equals, the first.
pub(super) fn nearest<'a>(
    member: &Member,
    others: impl Iterator<Item = &'a Member>,
) -> Option<&'a Member> {
    others.min_by(|a, b| a.distance_squared(member).total_cmp(&b.distance_squared(member)))
}
