//! How a fighter fights by itself, as a designer sets it.

use crate::base::{Validate, derives::*};

tunable! {
    /// Has a fighter fight by itself: it takes a foe, walks, picks among its `Moves`, and answers
    /// blows. The simulator plays it in the same way.
    ///
    /// ```
    /// # use mettle_rules::{tactics::Tactics, tunable::Tunable};
    /// let archer = Tactics::skilled(70.0).with(|archer| archer.keep = Some(8.0));
    /// ```
    #[derive(Copy)]
    pub struct Tactics: Component {
        /// How well it fights, from a masher to a master.
        pub skill: f32 = 30.0, 0.0..=100.0, "";
        /// How fast it walks, before its burden, its wounds and its effects.
        pub speed: f32 = 3.0, 0.0..=100.0, "m/s";
        /// How near a foe that it can see must be for it to take that one.
        pub notice: f32 = 15.0, 0.0..=1000.0, "m";
        /// The mean time from the end of one of its moves to the start of the next.
        pub pause: f32 = 0.4, 0.0..=3600.0, "s";
        /// How far from its foe it likes to be, in place of the reach of its moves.
        pub keep: Option<f64> = None, 0.0..=1000.0, "m";
        /// Whether the plugin moves and turns its dynamic body. If not, the game reads `Steering`.
        pub steers: bool = true;
    }
}

impl Tactics {
    /// The default tactics with this `skill`, from 0 to 100.
    pub fn skilled(skill: f32) -> Self {
        Self { skill, ..Self::default() }
    }
}

impl Validate for Tactics {}

tunable! {
    /// What one degree of skill means. The defaults are those of a masher.
    #[derive(Copy)]
    pub struct Prowess {
        /// How long a wind-up has gone on by the time that it is seen.
        pub reaction: f32 = 0.6, 0.0..=10.0, "s";
        /// The share of the wind-ups that it has seen which it answers.
        pub answers: f32 = 0.0, 0.0..=1.0, "";
        /// The most by which its answer is early or late.
        pub error: f32 = 0.2, 0.0..=10.0, "s";
        /// The share of its attacks that it saves for an opening, with the stamina for an answer.
        pub patience: f32 = 0.0, 0.0..=1.0, "";
        /// The share of its foe's motion that it allows for when it shoots.
        pub lead: f32 = 0.0, 0.0..=1.0, "";
    }
}

tunable! {
    /// How all who have [`Tactics`] think and walk.
    #[derive(Copy)]
    pub struct TacticsRules {
        /// What a `skill` of 0 means.
        pub masher: Prowess = Prowess::default();
        /// What a `skill` of 100 means. Any other goes evenly between the two.
        pub master: Prowess = Prowess { reaction: 0.15, answers: 0.95, error: 0.04, patience: 0.9, lead: 1.0 };
        /// The most who attack one foe at a time. The others keep their distance and circle.
        pub most_attackers: u32 = 1000, 1..=1000, "";
        /// The time between two thoughts. What has a set moment, such as a parry, keeps to that.
        pub thought_seconds: f32 = 0.125, 0.001..=10.0, "s";
        /// The longest that an attack is saved for an opening.
        pub longest_wait: f32 = 2.0, 0.0..=3600.0, "s";
        /// The longest that a fighter keeps its turn to attack without using it.
        pub longest_turn: f32 = 4.0, 0.0..=3600.0, "s";
        /// A pause is longer or shorter than its mean by up to this share.
        pub pause_spread: f32 = 0.5, 0.0..=1.0, "";
        /// A foe is lost beyond this many times `notice`.
        pub lost_beyond: f32 = 2.0, 1.0..=1000.0, "";
        /// How long one who has harmed a fighter is not lost, however far it is.
        pub grudge_seconds: f32 = 20.0, 0.0..=1e6, "s";
        /// The share of a move's reach within which it is made.
        pub sure_reach: f32 = 0.9, 0.0..=1.0, "";
        /// The share of its reach, or of a blast's radius, that a fighter walks up to.
        pub easy_reach: f32 = 0.7, 0.0..=1.0, "";
        /// One with a `keep` retreats rather than shoots within this share of it, while that gains ground.
        pub too_near: f32 = 0.75, 0.0..=1.0, "";
        /// A blow that falls short by up to this much is still answered.
        pub caution: f32 = 0.5, 0.0..=100.0, "m";
        /// How long a guard stays up after the blow that it was raised for is over.
        pub guard_seconds: f32 = 0.15, 0.0..=10.0, "s";
        /// How much farther off than usual those stay who wait for their turn.
        pub ring: f32 = 2.0, 0.0..=100.0, "m";
        /// The share of its speed at which one of them circles.
        pub circling: f32 = 0.5, 0.0..=1.0, "";
        /// The room that a fighter leaves between its body and another's.
        pub elbow_room: f32 = 0.6, 0.001..=100.0, "m";
        /// A fighter slows so as to arrive in this time, and looks for a drop as far ahead.
        pub foresight: f32 = 0.25, 0.001..=10.0, "s";
        /// A fighter stands still rather than walk at less than this share of its speed.
        pub least_pace: f32 = 0.1, 0.0..=1.0, "";
        /// How fast a fighter turns.
        pub turn_speed: f32 = 540.0, 0.0..=100_000.0, "°/s";
        /// How fast a dynamic body gets up to the velocity that its fighter wants.
        pub acceleration: f32 = 60.0, 0.0..=100_000.0, "m/s²";
        /// How fast the speed of a push wears off.
        pub push_drag: f32 = 8.0, 0.001..=100_000.0, "m/s²";
        /// The radius of a body with no collider, and of any in the simulator, as a share of its size.
        pub body_radius: f32 = 0.2, 0.01..=10.0, "";
        /// How far apart the two sides of a simulated fight start.
        pub simulated_distance: f32 = 6.0, 0.0..=1000.0, "m";
    }
}

impl TacticsRules {
    /// What a `skill` from 0 to 100 means.
    pub fn prowess(&self, skill: f32) -> Prowess {
        let between = |of: fn(&Prowess) -> f32| {
            of(&self.masher) + (of(&self.master) - of(&self.masher)) * skill / 100.0
        };
        Prowess {
            reaction: between(|it| it.reaction),
            answers: between(|it| it.answers),
            error: between(|it| it.error),
            patience: between(|it| it.patience),
            lead: between(|it| it.lead),
        }
    }

    /// The radius in metres of a body of `size` centimetres.
    #[doc(hidden)]
    pub fn radius(&self, size: u32) -> f32 {
        size as f32 / 100.0 * self.body_radius
    }
}
