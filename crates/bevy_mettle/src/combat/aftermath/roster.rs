//! Everyone who takes part, in an order that owes nothing to queries or `Entity` values.

use bevy::{
    ecs::{entity::EntityHashMap, query::QueryData, system::SystemParam},
    prelude::*,
};
use mettle_rules::{
    aftermath::{AftermathRules, Attitude, Faction, Standings},
    melee::Readiness,
    pain::Pain,
};

use super::{Defeated, Downed, Fight, Undefeatable, WantedDead};
use crate::{
    base::{Mirror, Places, within},
    life::{Awareness, Dead},
};

/// A place in a `Fight`'s list.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub fight: Entity,
    position: u32,
}

/// What earlier judging has left on a creature.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Marks {
    pub defeated: Option<Defeated>,
    pub downed: Option<Downed>,
    pub held_down: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub entity: Entity,
    pub readiness: Readiness,
    /// Whether it is blacked out, and can be defeated.
    pub is_down: bool,
    pub marks: Marks,
    pub faction: Faction,
    wanted: Option<WantedDead>,
    /// In metres.
    pub place: Option<Vec3>,
    pub seat: Option<Seat>,
}

impl Member {
    /// Where several could act, the one of the least rank does.
    pub fn rank(&self) -> impl Ord + use<> {
        let place = self.place.map(|place| place.to_array().map(f32::to_bits));
        (self.seat.map(|seat| seat.position), place, self.faction)
    }

    /// Orders others by how near they are to this one, and equals by rank.
    pub fn nearness(&self, other: &Self) -> impl Ord + use<> {
        let distance = self.place.zip(other.place).map_or(0.0, |(a, b)| a.distance_squared(b));
        (distance.to_bits(), other.rank())
    }
}

#[derive(QueryData)]
struct Creature {
    entity: Entity,
    faction: &'static Faction,
    wanted: Option<&'static WantedDead>,
    awareness: Awareness,
    defeated: Option<&'static Defeated>,
    downed: Option<&'static Downed>,
    transform: Option<&'static Transform>,
    has_parent: Has<ChildOf>,
    undefeatable: Has<Undefeatable>,
    dead: Has<Dead>,
}

/// Those who have a mark of defeat.
pub(super) type Marked = (Or<(With<Defeated>, With<Downed>)>, Without<Mirror>);
/// Those whom a blackout can defeat.
pub(super) type Liable = (With<Faction>, Without<Undefeatable>, Without<Dead>);

/// Reads creatures as members. [`seat_everyone`](Self::seat_everyone) comes first.
#[derive(SystemParam)]
pub(super) struct Roster<'w, 's> {
    creatures: Query<'w, 's, Creature, Without<Mirror>>,
    marked: Query<'w, 's, Creature, Marked>,
    unmarked: Query<'w, 's, (Entity, &'static Pain), (Liable, Without<Defeated>, Without<Downed>)>,
    fights: Query<'w, 's, (Entity, &'static Fight), Without<Mirror>>,
    places: Places<'w, 's>,
    seats: Local<'s, EntityHashMap<Seat>>,
}

impl Roster<'_, '_> {
    pub fn seat_everyone(&mut self) {
        self.seats.clear();
        for (fight, listed) in &self.fights {
            let seats = (0..).map(|position| Seat { fight, position });
            self.seats.extend(listed.members.iter().copied().zip(seats));
        }
    }

    pub fn member(&self, entity: Entity) -> Option<Member> {
        self.creatures.get(entity).ok().map(|creature| self.read(creature))
    }

    /// In no particular order.
    pub fn everyone(&self) -> impl Iterator<Item = Member> {
        self.creatures.iter().map(|creature| self.read(creature))
    }

    /// Visits all who are down, and all who have a mark of defeat.
    pub fn for_each_fallen(&self, mut visit: impl FnMut(Member)) {
        for creature in &self.marked {
            visit(self.read(creature));
        }
        self.unmarked.iter().for_each(|(entity, pain)| {
            if pain.is_blacked_out() {
                self.member(entity).into_iter().for_each(&mut visit);
            }
        });
    }

    #[inline(always)]
    fn read(&self, creature: CreatureItem) -> Member {
        let CreatureItem { entity, awareness, undefeatable, dead, .. } = &creature;
        let pain = awareness.standing().pain;
        let is_down = !undefeatable && !dead && pain.is_some_and(Pain::is_blacked_out);
        Member {
            entity: *entity,
            readiness: if is_down {
                Readiness::Senseless
            } else {
                awareness.standing().readiness()
            },
            is_down,
            marks: Marks {
                defeated: creature.defeated.copied(),
                downed: creature.downed.copied(),
                held_down: pain.is_some_and(Pain::is_held_down),
            },
            faction: *creature.faction,
            wanted: creature.wanted.copied(),
            place: match creature.transform {
                Some(_) if creature.has_parent => self.places.of(*entity),
                transform => {
                    transform.map(|root| self.places.frame(*entity).in_metres(root.translation))
                }
            },
            seat: self.seats.get(entity).copied(),
        }
    }
}

/// What members are to each other.
#[derive(SystemParam)]
pub(super) struct Relations<'w> {
    pub rules: Res<'w, AftermathRules>,
    standings: Res<'w, Standings>,
}

impl Relations<'_> {
    /// It is the same for every judge of one faction.
    pub fn attitude(&self, judge: &Member, judged: &Member) -> Attitude {
        let attitude = self.standings.attitude(judge.faction, judged.faction, &self.rules);
        let marked = judged.wanted.is_some_and(|wanted| {
            wanted.by.map_or(attitude.is_hostile(), |by| by == judge.faction)
        });
        if marked { Attitude::WantsDead } else { attitude }
    }

    /// Whether anyone could want one of `members` dead.
    pub fn may_be_wanted(&self, members: &[Member]) -> bool {
        self.standings.has_mortal_enemies(&self.rules)
            || members.iter().any(|member| member.wanted.is_some())
    }

    pub fn in_same_fight(&self, a: &Member, b: &Member) -> bool {
        match (a.seat, b.seat) {
            (Some(seat), Some(other)) => seat.fight == other.fight,
            (None, None) => {
                a.place.is_some()
                    && b.place.is_some()
                    && within(a.place, b.place, self.rules.fight_radius)
            }
            _ => false,
        }
    }

    /// Whether `actor` can act on `fallen` from where it is.
    pub fn reaches(&self, actor: &Member, fallen: &Member) -> bool {
        actor.readiness == Readiness::Ready
            && self.in_same_fight(actor, fallen)
            && within(actor.place, fallen.place, self.rules.reach)
    }
}
