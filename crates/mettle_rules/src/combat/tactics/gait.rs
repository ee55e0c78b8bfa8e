//! How a fighter's wish, its pushes and its moves become motion, in a game and in the simulator.

use glam::Vec2;

use super::Wish;
use crate::{authored::TacticsRules, base::derives::*, combat::timeline::Timeline};

/// The motion of one who fights by itself. Velocities are in m/s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Gait {
    /// How it wants to walk.
    pub walk: Vec2,
    /// The way that it wants to face.
    pub facing: Option<Vec2>,
    /// What is left of the pushes that it has had.
    pub shove: Vec2,
}

impl Gait {
    /// Takes up a new wish.
    pub fn follow(&mut self, wish: &Wish) {
        self.walk = wish.velocity;
        self.facing = wish.facing;
    }

    /// The velocity that the move of a `timeline` carries it at.
    pub fn travel(timeline: Option<&Timeline>) -> Vec2 {
        timeline.map_or(Vec2::ZERO, |it| Vec2::new(it.velocity().x, it.velocity().z))
    }

    /// Lets its pushes wear off for `seconds`, and gives their mean velocity over that time.
    pub fn slide(&mut self, seconds: f32, rules: &TacticsRules) -> Vec2 {
        let before = self.shove;
        if before == Vec2::ZERO || seconds <= 0.0 {
            return before;
        }
        let sliding = (before.length() / rules.push_drag).min(seconds);
        self.shove = before.move_towards(Vec2::ZERO, rules.push_drag * seconds);
        before.midpoint(self.shove) * (sliding / seconds)
    }

    /// The way that one who is `facing` so faces after `seconds`, if it turns at all.
    pub fn turned(&self, facing: Vec2, seconds: f32, rules: &TacticsRules) -> Option<Vec2> {
        // Less is not worth waking a body for: the cosine of one degree.
        const NEARLY: f32 = 0.999_85;
        let wanted = self.facing.filter(|wanted| wanted.dot(facing) < NEARLY)?;
        let most = (rules.turn_speed * seconds).min(180.0).to_radians();
        let (sine, cosine) = libm::sincosf(most);
        if wanted.dot(facing) >= cosine {
            return Some(wanted);
        }
        Some(Vec2::new(cosine, sine.copysign(facing.perp_dot(wanted))).rotate(facing))
    }
}
