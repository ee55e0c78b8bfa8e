//! Which move a fighter makes, and when.

use glam::Vec3;
use smallvec::SmallVec;

use super::{Ask, Choice, Neighbour, Surroundings, Thought, Why, bearing};
use crate::{
    authored::{Deed, MissileKind, Move, Phase},
    base::{Name, seconds},
    combat::{
        melee::{AttackOptions, Readiness},
        mover::Costs,
        shape::SwingShape,
        situation::{Sighting, Situation},
        timeline::{Hold, Timeline},
    },
};

/// Where a combo that goes round in a circle gives the other moves a chance.
pub(crate) const LONGEST_COMBO: u32 = 16;
/// A shot is aimed for the last time this many seconds before it is loosed.
const LAST_AIM: f32 = 0.04;

/// A move that a fighter could make, if it had the stamina and were near enough.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    /// `None` for a plain attack.
    pub name: Option<Name>,
    pub way: Option<&'a Move>,
    pub stamina: u32,
    /// How far it strikes from the fighter's middle, in metres, and how wide, in degrees.
    shape: (f32, f32),
    /// In seconds.
    wind_up: f32,
}

impl Candidate<'_> {
    fn deeds(&self) -> &[Deed] {
        self.way.map_or(&[Deed::Strike], |way| &way.does)
    }

    fn harms(&self) -> bool {
        self.way.is_none_or(Move::harms)
    }

    fn travel(&self) -> f32 {
        self.way.map_or(0.0, |way| way.travel)
    }

    fn weight(&self) -> f32 {
        self.way.map_or(1.0, |way| way.weight)
    }
}

impl<'a, S: Surroundings> Thought<'a, S> {
    /// Asks for a move, if it is time for one.
    pub(super) fn attack(&mut self) {
        let ready_at = self.mind.ready_at.unwrap_or_else(|| self.pause());
        self.mind.ready_at = Some(ready_at);
        if self.mind.turn_since.is_some_and(|at| self.since(at) > self.rules.longest_turn) {
            self.mind.turn_since = None;
            self.mind.ready_at = None;
        } else if self.has_come(ready_at) || self.mind.near.is_none() {
            let (all, reserve) = self.candidates();
            if self.has_come(ready_at) {
                self.choose(all, reserve);
            }
        }
    }

    /// Rolls the pause before its next move, and whether it saves that for an opening.
    fn pause(&mut self) -> u64 {
        self.mind.turn_since = None;
        self.mind.waiting_since = None;
        self.mind.is_careful = self.share() < self.prowess.patience;
        let pause = self.own.tactics.pause * (1.0 + self.spread(self.rules.pause_spread));
        self.after(pause)
    }

    /// The moves whose conditions hold, and the stamina of its cheapest way to evade. It notes how
    /// near they ask it to be.
    fn candidates(&mut self) -> (SmallVec<[Candidate<'a>; 8]>, u32) {
        let (mut all, mut reserve) = (SmallVec::<[_; 8]>::new(), None::<u32>);
        let (mut can_harm, mut shoots) = (false, false);
        for name in self.own.moves.iter() {
            let Some(way) = self.own.pace.definitions.move_called(name) else { continue };
            can_harm |= way.harms();
            shoots |= way.missiles().next().is_some();
            match self.weigh(Some((name, way))) {
                Some(it) if way.only_evades() => {
                    reserve = Some(it.stamina.min(reserve.unwrap_or(u32::MAX)))
                }
                it => all.extend(it.filter(|it| it.weight() > 0.0)),
            }
        }
        if !can_harm {
            all.extend(self.weigh(None));
        }
        let spans = all.iter().filter_map(|it| self.span(it));
        let (near, far) = spans.fold((None::<f32>, 0.0_f32), |(near, far), span| {
            (Some(near.map_or(span.easy, |near| near.min(span.easy))), far.max(span.sure))
        });
        let has_shot =
            all.iter().any(|it| it.way.is_some_and(|way| way.missiles().next().is_some()));
        self.mind.far = far;
        // With nothing to make from here, it closes in: a `when` may ask for that.
        self.mind.near = near.or(self.mind.near).or(Some(0.0));
        self.mind.shoots = has_shot || (shoots && !self.is_at_bay());
        (all, reserve.unwrap_or(0))
    }

    /// A move, or a plain attack, if it can be made and its conditions hold.
    pub(super) fn weigh(&self, with: Option<(Name, &'a Move)>) -> Option<Candidate<'a>> {
        let ((name, way), own) = (with.unzip(), self.own);
        if way.is_some_and(|way| !way.when.is_empty() && !self.situation().meets(&way.when)) {
            return None;
        }
        let options = AttackOptions { with_move: name, ..AttackOptions::PLAIN };
        let options = options.made_with(way, own.pace.real_time);
        let Costs { plain, stamina } = own.mover.cost_of(&options, way, &own.pace).ok()?;
        let rules = own.pace.real_time;
        let by_weapon =
            way.map_or(rules.wind_up_share, |way| way.weapon_phases(rules.wind_up_share).0);
        let wind_up = by_weapon * rules.seconds(own.pace.melee, plain.action_points)
            + way.and_then(|way| way.seconds.wind_up).unwrap_or(0.0) as f32;
        let shape = way.is_none_or(Move::strikes).then(|| {
            let SwingShape { reach, arc, .. } = SwingShape::of_move(
                &options,
                own.mover.sheet,
                own.mover.body,
                way,
                own.pace.real_time,
            );
            (reach + own.front, arc)
        });
        Some(Candidate { name, way, stamina, wind_up, shape: shape.unwrap_or_default() })
    }

    fn situation(&self) -> Situation<'a> {
        let own = Sighting {
            standing: self.own.mover.standing,
            stamina: Some(self.own.mover.stamina),
            quen: self.own.quen,
            bearing: bearing(self.own.facing, self.toward),
        };
        let (foe, rules) = (self.foe.sighting, self.own.pace.real_time);
        Situation { own, foe, distance: self.distance, rules }
    }

    pub(super) fn can_pay(&self, stamina: u32) -> bool {
        let mut copy = self.own.mover.stamina;
        copy.pay_for_move(stamina, &self.own.pace.melee.stamina).is_ok()
    }

    fn choose(&mut self, mut all: SmallVec<[Candidate<'a>; 8]>, reserve: u32) {
        let reserve = if self.mind.is_careful { reserve } else { 0 };
        all.retain(|it| self.can_pay(it.stamina.saturating_add(reserve)));
        let wants_turn = all.iter().any(Candidate::harms) && !self.must_wait();
        let is_at_hand = self.too_far() < self.rules.ring + self.rules.elbow_room;
        all.retain(|it| !it.harms() || (wants_turn && self.would_reach(it)));
        let has_attack = all.iter().any(Candidate::harms);
        let takes_turn = has_attack || (wants_turn && is_at_hand);
        self.mind.turn_since = takes_turn.then(|| self.mind.turn_since.unwrap_or(self.mind.clock));
        if has_attack && self.holds_back() {
            return;
        }
        all.retain(|it| self.is_safe(it));
        let mut roll = match all.iter().map(Candidate::weight).sum::<f32>() {
            0.0 => return,
            whole => self.share() * whole,
        };
        let picked = all.iter().find(|it| {
            roll -= it.weight();
            roll < 0.0
        });
        if let Some(picked) = picked.or(all.last()) {
            self.begin(picked, self.reason_for(picked));
        }
    }

    /// Whether it saves its attack for an opening, or for when it has got away.
    fn holds_back(&mut self) -> bool {
        if !(self.would_rather_flee() || self.mind.is_careful && !self.sees_opening()) {
            return false;
        }
        let since = *self.mind.waiting_since.get_or_insert(self.mind.clock);
        self.since(since) < self.rules.longest_wait
    }

    fn sees_opening(&self) -> bool {
        let standing = self.foe.sighting.standing;
        standing.readiness() != Readiness::Ready
            || standing.timeline.is_some_and(|timeline| timeline.phase() == Phase::Recovery)
    }

    fn reason_for(&self, picked: &Candidate) -> Why {
        match picked.way {
            Some(way) if !way.when.is_empty() => Why::Condition,
            _ if !picked.harms() => Why::Ready,
            _ if !self.mind.is_careful => Why::InReach,
            _ if self.sees_opening() => Why::Opening,
            _ => Why::NoOpening,
        }
    }

    fn begin(&mut self, picked: &Candidate, why: Why) {
        let hold = picked.way.map_or(0.0, |way| way.charge.seconds);
        let shot = picked.way.and_then(|way| self.missile_of(way));
        let ask =
            Ask { with_move: picked.name, held: hold > 0.0, toward: shot.map(|it| self.aim(it)) };
        self.wish.ask = Some(ask);
        self.wish.choice = Some(Choice { with_move: picked.name, why });
        self.mind.ready_at = None;
        self.mind.release_at = u64::MAX;
        self.mind.combo = if why == Why::Combo { self.mind.combo.saturating_add(1) } else { 0 };
        self.mind.turn_since = self.mind.turn_since.filter(|_| picked.harms());
    }

    /// Aims, charges or continues the move that it is in, and wakes when that is over.
    pub(super) fn follow_through(&mut self, timeline: &Timeline, is_answering: bool) {
        let way = timeline.way();
        if timeline.phase() == Phase::WindUp {
            let left = timeline.seconds_until_active();
            if let Some(kind) = way.and_then(|way| self.missile_of(way)) {
                self.wish.aim = Some(self.aim(kind));
                self.has_come(self.after(left - LAST_AIM));
            }
            if timeline.details.order.hold == Hold::Held {
                if self.mind.release_at == u64::MAX {
                    let hold = self.share() * seconds(timeline.longest_hold()) as f32;
                    self.mind.release_at = self.after(left + hold);
                }
                self.wish.release = is_answering || self.has_come(self.mind.release_at);
            }
        } else if timeline.phase() == Phase::Recovery && timeline.details.waiting.is_none() {
            let goes_on = !is_answering && self.mind.has_turn() && self.mind.combo < LONGEST_COMBO;
            match way.and_then(|way| way.then).filter(|_| goes_on).and_then(|it| self.follower(it))
            {
                Some(next) => {
                    self.begin(&next, Why::Combo);
                    // A combo goes on when the move that it is in is asked for again.
                    self.wish
                        .ask
                        .iter_mut()
                        .for_each(|ask| ask.with_move = timeline.options().with_move);
                }
                None => self.mind.turn_since = None,
            }
        }
        let end = timeline.duration.saturating_sub(timeline.elapsed).saturating_add(1);
        self.has_come(self.mind.clock.saturating_add(end));
    }

    fn follower(&self, name: Name) -> Option<Candidate<'a>> {
        let next = self.weigh(Some((name, self.own.pace.definitions.move_called(name)?)))?;
        let is_good = self.can_pay(next.stamina) && (!next.harms() || self.would_reach(&next));
        (is_good && self.is_safe(&next)).then_some(next)
    }

    /// The gaps within which a move is made and which it walks up to; `None` if it harms nobody.
    fn span(&self, it: &Candidate) -> Option<Span> {
        let (rules, definitions) = (self.rules, self.own.pace.definitions);
        let spans = it.deeds().iter().filter_map(|deed| match *deed {
            Deed::Strike => {
                Some([rules.sure_reach, rules.easy_reach].map(|share| it.shape.0 * share))
            }
            Deed::Blast(name) => Some([definitions.blast(name)?.radius * rules.easy_reach; 2]),
            Deed::Missile(name) => {
                let range = self.range_of(definitions.missile(name)?);
                Some([
                    range * rules.sure_reach,
                    range.min(self.own.tactics.notice) * rules.easy_reach,
                ])
            }
            _ => None,
        });
        let [sure, easy] = spans.reduce(|a, b| if b[0] > a[0] { b } else { a })?;
        // Only a blow that stays active is carried to its target.
        let carried = if it.deeds().contains(&Deed::Strike) { it.travel().max(0.0) } else { 0.0 };
        // One who flees has to be caught up with first, as far as its body allows.
        let lost = (self.flight() * it.wind_up)
            .min(sure + carried - self.own.radius - rules.caution)
            .max(0.0);
        Some(Span { sure: sure + carried - lost, easy: easy + carried * rules.easy_reach - lost })
    }

    fn would_reach(&self, it: &Candidate) -> bool {
        self.span(it).is_some_and(|span| self.foe.gap <= span.sure)
    }

    /// Whether a move would meet no wall, no friend and no drop.
    fn is_safe(&self, it: &Candidate) -> bool {
        self.can_travel(self.toward * it.travel())
            && (!it.harms() || self.around.sees_foe())
            && it.deeds().iter().all(|&deed| self.spares_friends(it, deed))
    }

    fn spares_friends(&self, it: &Candidate, deed: Deed) -> bool {
        let pace = &self.own.pace;
        let (metres, arc) = match deed {
            Deed::Blast(name) => (pace.definitions.blast(name).map_or(0.0, |it| it.radius), 360.0),
            Deed::Strike if pace.real_time.strike_allies => {
                (it.shape.0 + it.travel().max(0.0), it.shape.1)
            }
            Deed::Missile(_) if pace.real_time.strike_allies => (self.distance, 0.0),
            _ => return true,
        };
        let mut is_clear = true;
        self.around.neighbours(metres, |Neighbour { place, radius, is_friend }| {
            let offset = place - self.own.place;
            let width = libm::atan2f(radius, offset.length()).to_degrees();
            let is_covered = bearing(self.toward, offset) - width <= arc / 2.0;
            is_clear &= !(is_friend && is_covered && offset.length() - radius < metres);
        });
        is_clear
    }

    fn missile_of(&self, way: &Move) -> Option<&'a MissileKind> {
        self.own.pace.definitions.missile(way.missiles().next()?)
    }

    /// How far it can be shot over level ground, in metres.
    fn range_of(&self, kind: &MissileKind) -> f32 {
        let pull = kind.gravity * self.own.pace.real_time.missile_gravity;
        kind.range.min(kind.speed * kind.speed / pull)
    }

    /// The way to shoot so as to meet its foe's middle, on the flatter of the two curves that do.
    fn aim(&self, kind: &MissileKind) -> Vec3 {
        let level = self.foe.place + self.motion * self.prowess.lead * self.distance / kind.speed
            - self.own.place;
        let (pull, square) =
            (kind.gravity * self.own.pace.real_time.missile_gravity, kind.speed * kind.speed);
        let need = pull * level.length_squared() + 2.0 * self.foe.rise * square;
        let root = libm::sqrtf((square * square - pull * need).max(0.0));
        let way = Vec3::new(level.x, need / (square + root), level.y);
        way.normalize_or(Vec3::new(self.toward.x, 0.0, self.toward.y))
    }
}

/// Gaps to a foe, in metres.
struct Span {
    sure: f32,
    easy: f32,
}
