//! How a fighter answers a wind-up that it has seen.

use glam::{Vec2, Vec3};

use super::{Ask, Choice, Surroundings, Thought, Threat, Why, bearing};
use crate::{
    authored::{Deed, Move, Phase},
    base::{ARMS, Name, derives::*, nanos, seconds},
    combat::melee::{Decision, Fighter, FighterView, Stance, Vigour},
};

/// Two wind-ups whose starts are within this many nanoseconds count as one.
const SAME_START: u64 = 10_000_000;
/// The most wind-ups that a fighter keeps in mind.
const MOST_JUDGED: usize = 8;

/// What a fighter has made up its mind to do about a blow.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Answer {
    choice: Choice,
    from: u64,
    until: u64,
    /// The way to the attacker, of length 1.
    toward: Vec2,
    /// The way that it evades.
    heading: Vec2,
    has_begun: bool,
}

/// A blow that would reach a fighter.
#[derive(Clone, Copy)]
struct Blow {
    /// When its wind-up began, on the fighter's clock.
    began_at: u64,
    /// The seconds for which that has gone on.
    age: f32,
    /// The seconds until it arrives.
    lands_in: f32,
    /// The seconds for which it can still arrive after that.
    lasts: f32,
    toward: Vec2,
    deed: Deed,
    is_blockable: bool,
}

impl<S: Surroundings> Thought<'_, S> {
    /// Makes up its mind about the soonest blow that it has just seen.
    pub(super) fn watch(&mut self) {
        self.mind.answer = self.mind.answer.filter(|answer| self.mind.clock < answer.until);
        if self.prowess.answers <= 0.0 || self.mind.answer.is_some() {
            return;
        }
        let mut soonest = None::<Blow>;
        self.around.threats(|threat| {
            let blow = self.blow_of(threat);
            soonest =
                soonest.into_iter().chain(blow).min_by(|a, b| a.lands_in.total_cmp(&b.lands_in));
        });
        let Some(blow) = soonest else { return };
        if !self.has_come(self.after(self.prowess.reaction - blow.age)) {
            return;
        }
        let judged = &mut self.mind.judged;
        judged.drain(..judged.len().saturating_sub(MOST_JUDGED));
        judged.push(blow.began_at);
        if self.share() < self.prowess.answers {
            self.mind.answer = Some(self.best_answer(blow));
        }
    }

    /// The blow of a wind-up in sight that it has yet to judge, if that would reach it.
    fn blow_of(&self, Threat { timeline, place, radius }: Threat) -> Option<Blow> {
        let age = timeline.elapsed.saturating_add(timeline.details.charged);
        // Wrapping, since a wind-up may be older than the mind.
        let began_at = self.mind.clock.wrapping_sub(age);
        let is_judged = self.mind.judged.iter().any(|it| it.abs_diff(began_at) < SAME_START);
        if timeline.phase() != Phase::WindUp || is_judged {
            return None;
        }
        let (offset, pace) = (place - self.own.place, &self.own.pace);
        if bearing(self.own.facing, offset) > pace.real_time.field_of_view / 2.0 {
            return None;
        }
        let (gap, way) = (offset.length() - self.own.radius, timeline.way());
        let (travel, [_, active, _]) =
            (way.map_or(0.0, |way| way.travel.max(0.0)), timeline.lengths());
        let is_blockable = timeline.options().block != Decision::Never;
        let arrival = |deed: &Deed| match *deed {
            Deed::Strike => {
                let short = gap - timeline.details.reach;
                let delay =
                    if travel > 0.0 { active * (short / travel).clamp(0.0, 1.0) } else { 0.0 };
                (short <= travel + radius + self.rules.caution).then_some((
                    *deed,
                    delay,
                    is_blockable,
                ))
            }
            Deed::Missile(name) => {
                let kind = pace.definitions.missile(name).filter(|kind| gap <= kind.range)?;
                Some((*deed, gap / kind.speed, !kind.unblockable))
            }
            Deed::Blast(name) => {
                (gap < pace.definitions.blast(name)?.radius).then_some((*deed, 0.0, false))
            }
            _ => None,
        };
        let deeds = way.map_or(&[Deed::Strike][..], |way| &way.does);
        let (deed, delay, is_blockable) = deeds.iter().find_map(arrival)?;
        let hold = seconds(timeline.longest_hold().saturating_sub(timeline.details.charged)) as f32;
        Some(Blow {
            began_at,
            age: seconds(age) as f32,
            lands_in: timeline.seconds_until_active() + delay,
            lasts: (active - delay).max(0.0) + hold,
            toward: offset.normalize_or(self.toward),
            deed,
            is_blockable,
        })
    }

    /// A parry, a move that is invulnerable, its guard or a step: the first that it has and can pay for.
    fn best_answer(&mut self, blow: Blow) -> Answer {
        let lands_in = blow.lands_in + self.spread(self.prowess.error);
        let over = self.after(blow.lands_in + blow.lasts + self.rules.guard_seconds);
        let answer = |why, with_move, from: f32, heading| Answer {
            choice: Choice { with_move, why },
            from: self.after(from),
            until: over,
            toward: blow.toward,
            heading,
            has_begun: false,
        };
        let standing = self.own.mover.standing;
        let can_guard = blow.is_blockable && self.free_in(None) < blow.lands_in;
        let window = standing.guard.map_or(0.0, |guard| guard.parry);
        let rested_in = standing.guard_timer.map_or(0, |timer| timer.cooldown_left);
        if can_guard && window > 0.0 && rested_in <= nanos(blow.lands_in - window / 2.0) {
            return answer(Why::Parry, None, lands_in - window / 2.0, Vec2::ZERO);
        }
        if let Some((name, lead, heading)) = self.evasion(blow) {
            return answer(Why::Evade, Some(name), lands_in - lead, heading);
        }
        let why = if can_guard && self.can_block() { Why::Guard } else { Why::Step };
        answer(why, None, 0.0, Vec2::ZERO)
    }

    /// The seconds until it could begin a move that can cut a recovery short at this share.
    fn free_in(&self, cut_from: Option<f64>) -> f32 {
        let timeline = self.own.mover.standing.timeline;
        timeline.map_or(0.0, |it| seconds(it.end_for(cut_from).saturating_sub(it.elapsed)) as f32)
    }

    fn can_block(&self) -> bool {
        let (mover, rules) = (&self.own.mover, self.own.pace.melee);
        let view =
            FighterView::new(mover.sheet, Fighter::default(), mover.stamina, Stance::default());
        let breaks =
            rules.stamina.guard_break && mover.stamina.vigour(&rules.stamina) != Vigour::Fresh;
        !breaks && ARMS.into_iter().any(|limb| view.can_block(rules, limb))
    }

    /// A move that would be invulnerable in time, the seconds from its start to the middle of that, and its way.
    fn evasion(&self, blow: Blow) -> Option<(Name, f32, Vec2)> {
        self.own.moves.iter().find_map(|name| {
            let way =
                self.own.pace.definitions.move_called(name).filter(|way| way.only_evades())?;
            self.weigh(Some((name, way))).filter(|it| self.can_pay(it.stamina))?;
            let [from, to] = self.safe_time(way);
            let heading = self.way_out(way, blow)?;
            let is_in_time = self.free_in(way.cancel_from) + from <= blow.lands_in;
            is_in_time.then_some((name, from.midpoint(to), heading))
        })
    }

    /// The seconds after a move's start at which its first invulnerable phase begins and ends.
    fn safe_time(&self, way: &Move) -> [f32; 2] {
        let lengths = way.lengths(self.own.pace.real_time.wind_up_share);
        let first = way.invulnerable.iter().min().map_or(0, |&phase| phase as usize);
        let speed = self.own.mover.standing.speed();
        [first, first + 1].map(|phases| lengths[..phases].iter().sum::<f32>() / speed)
    }

    /// Away from a blast, on toward an archer, and past the side of any other, if there is ground.
    fn way_out(&self, way: &Move, blow: Blow) -> Option<Vec2> {
        let (toward, side) = (blow.toward, blow.toward.perp());
        let (left, right) = ((toward + side).normalize(), (toward - side).normalize());
        let ways = match blow.deed {
            _ if self.own.is_on_a_line => [-toward, toward, -toward, toward],
            Deed::Strike if self.own.tactics.keep.is_none() => [left, right, -toward, toward],
            Deed::Missile(_) if self.own.tactics.keep.is_none() => [toward, left, right, -toward],
            _ => [-toward, side, -side, toward],
        };
        // A move that goes backward is asked for the other way round.
        let found = ways.into_iter().find(|&heading| self.can_travel(heading * way.travel.abs()));
        found.map(|heading| heading * 1_f32.copysign(way.travel))
    }

    /// Carries out its answer, and says whether it has one.
    pub(super) fn answer(&mut self) -> bool {
        let Some(mut answer) = self.mind.answer else { return false };
        let is_free = self.own.mover.standing.timeline.is_none();
        self.has_come(answer.until);
        if is_free {
            self.wish.facing = Some(answer.toward);
        }
        if !self.has_come(answer.from) {
            return true;
        }
        match (answer.choice.why, answer.choice.with_move) {
            (_, Some(name)) => return self.evade(name, answer),
            (Why::Step, _) if is_free => self.go(-answer.toward * self.speed()),
            (Why::Step, _) => {}
            _ => self.wish.guard = true,
        }
        if !std::mem::replace(&mut answer.has_begun, true) {
            self.wish.choice = Some(answer.choice);
        }
        self.mind.answer = Some(answer);
        true
    }

    /// Asks for the move once that would not be refused.
    fn evade(&mut self, name: Name, answer: Answer) -> bool {
        let way = self.own.pace.definitions.move_called(name);
        let evasion =
            way.and_then(|way| self.weigh(Some((name, way)))).filter(|it| self.can_pay(it.stamina));
        let free_in = self.free_in(way.and_then(|way| way.cancel_from));
        let timeline = self.own.mover.standing.timeline;
        let is_too_soon =
            timeline.is_some_and(|it| !it.landed) || free_in > self.own.pace.real_time.swing_buffer;
        if evasion.is_some() && is_too_soon {
            self.has_come(self.after(free_in));
            return true;
        }
        self.mind.answer = None;
        if evasion.is_some() {
            let toward = Some(Vec3::new(answer.heading.x, 0.0, answer.heading.y));
            self.wish.ask = Some(Ask { with_move: Some(name), held: false, toward });
            self.wish.choice = Some(answer.choice);
            self.mind.turn_since = None;
        }
        evasion.is_some()
    }
}
