//! Where a fighter walks between its moves.

use glam::Vec2;

use super::{Neighbour, Surroundings, Thought};

impl<S: Surroundings> Thought<'_, S> {
    pub(super) fn walk(&mut self) {
        let (rules, speed) = (self.rules, self.speed());
        let must_wait = self.must_wait();
        let too_far =
            self.too_far() - if must_wait && !self.mind.shoots { rules.ring } else { 0.0 };
        let backs_off = must_wait || (self.own.tactics.keep.is_some() && !self.darts_in());
        let apart = self.distance - self.own.radius - self.foe.radius;
        let way = match too_far {
            0.0.. => too_far.min(apart).max(0.0),
            _ if backs_off => (too_far + rules.elbow_room).min(0.0),
            _ => 0.0,
        };
        let chase = if way > 0.0 { self.flight() } else { 0.0 };
        let mut velocity = self.toward * (way / rules.foresight + chase).clamp(-speed, speed);
        // All circle the same way round, so that no two meet head on.
        if must_wait && !self.mind.shoots && too_far < rules.ring {
            velocity += self.toward.perp() * speed * rules.circling;
        }
        self.go(velocity);
        let retreats = self.wish.velocity.dot(self.toward) < 0.0;
        // One who cannot retreat gains no ground.
        let fled_from = if retreats { self.distance } else { f32::MAX };
        self.mind.fled_from = (way < 0.0).then_some(fled_from);
    }

    /// Walks as nearly so as others and the ground allow.
    pub(super) fn go(&mut self, wanted: Vec2) {
        let (rules, speed) = (self.rules, self.speed());
        let mut velocity = wanted;
        self.around.neighbours(self.own.radius + rules.elbow_room, |other| {
            velocity += self.make_room(other, wanted) * speed;
        });
        if self.own.is_on_a_line {
            velocity.y = 0.0;
        }
        let velocity = velocity.clamp_length_max(speed);
        let ahead = velocity.normalize_or_zero() * self.own.radius + velocity * rules.foresight;
        let is_worth_it = velocity.length() > speed * rules.least_pace;
        if is_worth_it && self.around.has_ground(ahead) {
            self.wish.velocity = velocity;
        }
    }

    /// Away from another who is too near, and round it if it is in the way, as a share of its speed.
    fn make_room(&self, other: Neighbour, wanted: Vec2) -> Vec2 {
        let offset = other.place - self.own.place;
        let room = offset.length() - self.own.radius - other.radius;
        let press = (1.0 - room / self.rules.elbow_room).clamp(0.0, 1.0);
        let at_it = offset.normalize_or(self.toward.perp());
        let head_on = wanted.dot(at_it).max(0.0) / self.speed().max(f32::EPSILON);
        let round = at_it.perp() * 1_f32.copysign(at_it.perp_dot(wanted));
        (round * head_on - at_it * press) * press
    }

    /// In m/s.
    pub(super) fn speed(&self) -> f32 {
        self.own.tactics.speed * self.own.mover.sheet.walk_factor
    }

    /// Whether others have all the turns to attack its foe.
    pub(super) fn must_wait(&self) -> bool {
        !self.mind.has_turn() && self.own.rivals >= self.rules.most_attackers
    }

    /// Whether it leaves the distance that it keeps, since it has nothing to shoot from there.
    fn darts_in(&self) -> bool {
        self.mind.has_turn() && !self.mind.shoots
    }

    /// How many metres farther from its foe it is than it likes to be.
    pub(super) fn too_far(&self) -> f32 {
        match self.own.tactics.keep.filter(|_| !self.darts_in()) {
            Some(keep) => self.distance - keep as f32,
            None => self.foe.gap - self.mind.near.unwrap_or(self.foe.gap),
        }
    }

    /// Whether it has to shoot from too near, and could still get away.
    pub(super) fn would_rather_flee(&self) -> bool {
        self.mind.shoots && self.is_too_near() && self.gains_ground()
    }

    /// Whether it is too near and cannot get away, or has turned to fight for that reason.
    pub(super) fn is_at_bay(&self) -> bool {
        self.is_too_near() && (self.darts_in() || !self.gains_ground())
    }

    fn is_too_near(&self) -> bool {
        self.own.tactics.keep.is_some_and(|keep| self.distance < keep as f32 * self.rules.too_near)
    }

    fn gains_ground(&self) -> bool {
        self.mind.fled_from.is_none_or(|before| self.distance > before)
    }

    /// Whether there is ground all along an `offset`.
    pub(super) fn can_travel(&self, offset: Vec2) -> bool {
        const LOOKS: u8 = 4;
        let whole = offset + offset.normalize_or_zero() * self.own.radius;
        offset == Vec2::ZERO
            || (1..=LOOKS)
                .all(|look| self.around.has_ground(whole * f32::from(look) / f32::from(LOOKS)))
    }
}
