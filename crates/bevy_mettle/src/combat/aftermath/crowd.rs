//! Members sorted into small groups, so that a search looks only at those who are near and willing.

use bevy::{platform::collections::HashMap, prelude::*};

use super::roster::Member;

/// How far a search goes.
#[derive(Clone, Copy, Default)]
pub(super) enum Range {
    /// All of a `Fight`, or this many metres for one who is in none.
    Fight(f32),
    /// This many metres, or all of a `Fight` for one without a place.
    Reach(f32),
    #[default]
    Nothing,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Spot {
    /// Everyone in the `Fight`.
    Anywhere,
    /// Those in it who have no place.
    Nowhere,
    Cell(IVec3),
}

/// A `Fight` or none, and a part of it.
type Area = (Option<Entity>, Spot);

/// Members of one kind in one area.
#[derive(Default)]
struct Group {
    /// Positions in `Crowd::members`.
    members: Vec<u32>,
    /// How many from the start are known to be taken.
    spent: usize,
    /// Another group in the same area.
    next: Option<usize>,
}

/// Its buffers are kept from tick to tick.
#[derive(Default)]
pub(super) struct Crowd {
    range: Range,
    members: Vec<Member>,
    taken: Vec<bool>,
    groups: Vec<Group>,
    by_kind: HashMap<(Area, u64), usize>,
    by_area: HashMap<Area, usize>,
}

impl Crowd {
    pub fn reset(&mut self, range: Range) {
        self.range = range;
        self.members.clear();
        self.taken.clear();
        self.by_kind.clear();
        self.by_area.clear();
    }

    /// Adds one of a `kind`, all of which are equally willing in any search.
    pub fn add(&mut self, member: Member, kind: u64) {
        let (fight, cell) = (member.seat.map(|seat| seat.fight), self.cell_of(&member));
        let (position, reaches) =
            (self.members.len() as u32, matches!(self.range, Range::Reach(_)));
        self.members.push(member);
        self.taken.push(false);
        if fight.is_some() {
            self.join((fight, Spot::Anywhere), kind, position);
        }
        if reaches || fight.is_none() {
            self.join((fight, cell.map_or(Spot::Nowhere, Spot::Cell)), kind, position);
        }
    }

    /// Puts each group in the order of rank, which [`Self::first`] and [`Self::take_nearest`] need.
    pub fn sort(&mut self) {
        for group in &mut self.groups[..self.by_kind.len()] {
            group.members.sort_unstable_by_key(|&one| self.members[one as usize].rank());
        }
    }

    /// Someone near `seeker` who is of a `willing` kind, and `able`.
    pub fn find(
        &self,
        seeker: &Member,
        willing: impl Fn(&Member) -> bool,
        able: impl Fn(&Member) -> bool,
    ) -> Option<&Member> {
        let mut groups = self.groups_near(seeker, &willing);
        groups.find_map(|(_, group)| self.members_of(group).find(|one| able(one)))
    }

    /// Fills `found` with the first `most` by rank of those who are willing and able.
    pub fn first(
        &self,
        seeker: &Member,
        most: usize,
        willing: impl Fn(&Member) -> bool,
        able: impl Fn(&Member) -> bool,
        found: &mut Vec<Member>,
    ) {
        found.clear();
        for (_, group) in self.groups_near(seeker, &willing) {
            found.extend(self.members_of(group).filter(|one| able(one)).take(most));
        }
        found.sort_unstable_by_key(Member::rank);
        found.truncate(most);
    }

    /// The nearest who is willing and able, and whom no later search finds.
    pub fn take_nearest(
        &mut self,
        seeker: &Member,
        willing: impl Fn(&Member) -> bool,
        able: impl Fn(&Member) -> bool,
    ) -> Option<Member> {
        if self.members.is_empty() {
            return None;
        }
        let candidates = self.groups_near(seeker, &willing).flat_map(|(spot, group)| {
            // With no distance between them, the first is the nearest.
            let most = if matches!(spot, Spot::Cell(_)) { usize::MAX } else { 1 };
            let Group { members, spent, .. } = &self.groups[group];
            let free = members[*spent..].iter().map(|&one| one as usize);
            let free = free.filter(|&one| !self.taken[one] && able(&self.members[one]));
            free.take(most).map(move |one| (group, one))
        });
        let (group, one) =
            candidates.min_by_key(|&(_, one)| seeker.nearness(&self.members[one]))?;
        self.taken[one] = true;
        let Group { members, spent, .. } = &mut self.groups[group];
        *spent += members[*spent..].iter().take_while(|&&one| self.taken[one as usize]).count();
        Some(self.members[one])
    }

    fn cell_of(&self, member: &Member) -> Option<IVec3> {
        let (Range::Fight(metres) | Range::Reach(metres)) = self.range else { return None };
        // A little wider, so that rounding never puts two who are in range two cells apart.
        member.place.map(|place| (place / (metres * 1.01 + 0.01)).floor().as_ivec3())
    }

    fn join(&mut self, area: Area, kind: u64, member: u32) {
        let unused = self.by_kind.len();
        let index = *self.by_kind.entry((area, kind)).or_insert(unused);
        if index == unused {
            if index == self.groups.len() {
                self.groups.push(Group::default());
            }
            let group = &mut self.groups[index];
            group.members.clear();
            (group.spent, group.next) = (0, self.by_area.insert(area, index));
        }
        self.groups[index].members.push(member);
    }

    fn members_of(&self, group: usize) -> impl Iterator<Item = &Member> {
        self.groups[group].members.iter().map(|&one| &self.members[one as usize])
    }

    fn groups_near(
        &self,
        seeker: &Member,
        willing: &impl Fn(&Member) -> bool,
    ) -> impl Iterator<Item = (Spot, usize)> {
        let fight = seeker.seat.map(|seat| seat.fight);
        let (whole, centre) = match (fight, self.cell_of(seeker), self.range) {
            (None, cell, _) => (None, cell),
            (Some(_), Some(cell), Range::Reach(_)) => (Some(Spot::Nowhere), Some(cell)),
            (Some(_), ..) => (Some(Spot::Anywhere), None),
        };
        // Its own cell comes first, where a search most likely ends.
        let steps = (0..27).map(|index| {
            IVec3::from_array([index % 3, index / 3 % 3, index / 9].map(|axis| [0, -1, 1][axis]))
        });
        let cells = steps.map_while(move |step| Some(Spot::Cell(centre?.saturating_add(step))));
        let groups = whole.into_iter().chain(cells).flat_map(move |spot| {
            let first = self.by_area.get(&(fight, spot)).copied();
            std::iter::successors(first, |&group| self.groups[group].next)
                .map(move |group| (spot, group))
        });
        groups.filter(move |&(_, group)| self.members_of(group).next().is_some_and(willing))
    }
}
