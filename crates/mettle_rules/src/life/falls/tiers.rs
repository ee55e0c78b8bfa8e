//! The figures of falls, and the four tiers.

use crate::{
    authored::Landing,
    base::{amount, derives::*, fraction},
};

choice! {
    /// Which height a landing is charged for.
    pub enum FallMeasure {
        /// The drop from the apex, but no more than the real speed is worth, unless that is over the safe speed.
        Impact,
        /// The plain drop from the highest point.
        FromApex,
        /// The plain drop from where the body left the ground, as in the Witcher.
        FromTakeOff,
    }
}

choice! {
    /// What happens at heights that both the shield's allowance and the death height claim.
    pub enum Overlap {
        /// The fall kills.
        DeathWins,
        /// The shield takes the fall.
        ShieldWins,
    }
}

choice! {
    /// The four tiers of a fall, from mildest to worst.
    pub enum FallTier {
        /// Tier 1: neither shield nor Health is touched.
        Harmless,
        /// Tier 2: the shield takes it all.
        Absorbed,
        /// Tier 3: the shield is lost, and some Health.
        Injuring,
        /// Tier 4: the shield is lost, and all Health.
        Lethal,
    }
}

tunable! {
    /// The heights from which a fall hurts and kills.
    pub struct Heights {
        /// The injury height before its bonus.
        pub injury_base: f32 = 5.0, 0.0..=1000.0, "m";
        /// The share of its base that is added to the injury height.
        pub injury_bonus: f32 = 0.4, -1.0..=10.0, "";
        /// The death height before its bonus.
        pub death_base: f32 = 7.0, 0.0..=1000.0, "m";
        /// The share of its base that is added to the death height.
        pub death_bonus: f32 = 0.3, -1.0..=10.0, "";
    }
}

impl Heights {
    /// The greatest harmless height, in metres.
    pub fn injury(&self) -> f32 {
        amount(self.injury_base + self.injury_base * self.injury_bonus)
    }

    /// The least lethal height, in metres.
    pub fn death(&self) -> f32 {
        amount(self.death_base + self.death_base * self.death_bonus)
    }
}

tunable! {
    /// Every figure of falls.
    ///
    /// ```
    /// use mettle_rules::falls::{FallRules, FallTier, Landing};
    ///
    /// let full_shield = 1.0;
    /// let cost = FallRules::default().cost(8.4, Landing::Plain, full_shield);
    /// assert_eq!((cost.tier, cost.health), (FallTier::Absorbed, 0.0));
    /// ```
    pub struct FallRules: Resource {
        /// The heights of a plain landing.
        pub plain: Heights = Heights::default();
        /// The heights of a landing in a roll.
        pub roll: Heights = Heights { injury_base: 7.0, death_base: 9.0, ..Heights::default() };
        /// The allowance of a full shield, in injury heights.
        pub shield_allowance: f32 = 1.0, 0.0..=100.0, "";
        /// Who wins where the shield's allowance passes the death height.
        pub overlap: Overlap = Overlap::DeathWins;
        /// The fraction of maximum Health below which a fall short of the death height cannot take it.
        pub health_floor: f32 = 0.0, 0.0..=1.0, "";
        /// Which height is charged.
        pub measure: FallMeasure = FallMeasure::Impact;
        /// Who meets the ground faster than this is charged for at least all the drop made at this speed or more.
        pub safe_speed: f32 = 8.0, 0.0..=1000.0, "m/s";
        /// The least height of a landing that is reported.
        pub least_height: f32 = 0.1, 0.001..=100.0, "m";
        /// The steepest slope that is ground. A controller that climbs steeper ones uses its own angle.
        pub ground_angle: f32 = 50.0, 0.0..=89.0, "°";
        /// How many steps of free fall are added to a speed before it bounds the height.
        pub speed_slack: f32 = 2.0, 0.0..=100.0, "steps";
        /// A contact holds a body if it takes off at least this share of gravity's pull.
        pub holding_share: f32 = 0.25, 0.01..=1.0, "";
        /// Below this speed, contacts too steep to be ground have stopped the body.
        pub stopped_speed: f32 = 0.1, 0.0..=10.0, "m/s";
        /// A fall that the game stops within this distance of the ground, as with a ground check of its own, is a landing.
        pub ground_check_distance: f32 = 0.3, 0.0..=10.0, "m";
        /// A move by the game of more than this, in one step, is a teleport and ends the fall.
        pub teleport_distance: f32 = 2.0, 0.0..=10_000.0, "m";
        /// How long a shove is remembered while its victim stays on the ground.
        pub credit_time: f32 = 2.0, 0.0..=1000.0, "s";
    }
}

/// What a fall costs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FallCost {
    /// Its tier.
    pub tier: FallTier,
    /// The fraction that the shield loses of what it has left.
    pub shield: f32,
    /// The fraction of maximum Health lost.
    pub health: f32,
}

impl FallRules {
    /// The pair of heights for a kind of landing.
    pub fn heights(&self, landing: Landing) -> &Heights {
        match landing {
            Landing::Plain => &self.plain,
            Landing::Roll => &self.roll,
        }
    }

    /// The metres past the injury height that a shield takes, with the fraction `shield` of it left.
    pub fn allowance(&self, landing: Landing, shield: f32) -> f32 {
        amount(self.heights(landing).injury() * self.shield_allowance * fraction(shield, 1.0))
    }

    /// The heights in metres at which tiers 1, 2 and 3 end, with the fraction `shield` of a shield
    /// left. Two are equal where there is no room for the tier between them.
    pub fn tier_heights(&self, landing: Landing, shield: f32) -> [f32; 3] {
        let (injury, death) = (self.heights(landing).injury(), self.heights(landing).death());
        let border = injury + self.allowance(landing, shield);
        let shield_wins = self.overlap == Overlap::ShieldWins && injury < death;
        let lethal = if shield_wins { death.max(border) } else { death };
        [injury.min(lethal), border.min(lethal), lethal]
    }

    /// The cost of falling `height` metres with the fraction `shield` of a shield left.
    pub fn cost(&self, height: f32, landing: Landing, shield: f32) -> FallCost {
        let [injury, border, lethal] = self.tier_heights(landing, shield);
        let (height, allowance) = (amount(height), self.allowance(landing, shield));
        let (tier, shield, health) = if height >= lethal {
            (FallTier::Lethal, 1.0, 1.0)
        } else if height <= injury {
            (FallTier::Harmless, 0.0, 0.0)
        } else if height < border {
            (FallTier::Absorbed, fraction(height - injury, allowance), 0.0)
        } else {
            (FallTier::Injuring, 1.0, fraction(height - border, lethal - injury))
        };
        FallCost { tier, shield, health }
    }

    /// The fraction of maximum Health that a fall of this tier must leave.
    pub fn floor(&self, tier: FallTier) -> f32 {
        if tier == FallTier::Lethal { 0.0 } else { self.health_floor }
    }
}

tunable! {
    /// Makes landing on a collider, or on any collider of a body, softer or harder.
    pub struct Surface: Component {
        /// Multiplies the height: below 1 for hay, above 1 for spikes.
        pub scale: f32 = 1.0, 0.0..=100.0, "";
        /// Taken off the height after scaling. A negative one adds to it.
        pub safe_height: f32 = 0.0, -1000.0..=1000.0, "m";
    }
}

impl Surface {
    /// A surface that multiplies the height by `scale`.
    pub fn scaled(scale: f32) -> Self {
        Self { scale, ..Self::default() }
    }

    /// A surface on which `metres` more are safe.
    pub fn safe_for(metres: f32) -> Self {
        Self { safe_height: metres, ..Self::default() }
    }

    /// What a fall of `height` metres onto it counts as, in metres.
    pub fn soften(&self, height: f32) -> f32 {
        amount(height * self.scale - self.safe_height)
    }
}
