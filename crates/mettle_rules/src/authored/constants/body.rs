//! The constants of a fighter's body: dodging, stamina, burden and parts.

use super::MeleeRules;
use crate::base::{Explain, Whole, derives::*};

tunable! {
    /// The dodge value.
    pub struct DodgeRules {
        /// Scales the dodge value.
        pub scale: f64 = 0.05, 0.0..=10.0, "";
        /// The least dodge value.
        pub least: f64 = 1.0, 0.01..=1000.0, "";
        /// Multiplies it in flight.
        pub flying: f64 = 2.0, 0.0..=100.0, "";
        /// Multiplies it with half of the legs usable, which is one of two.
        pub one_leg: f64 = 0.75, 0.0..=10.0, "";
        /// Multiplies it with no usable leg.
        pub no_legs: f64 = 0.375, 0.0..=10.0, "";
    }
}

choice! {
    /// What a block costs in stamina.
    pub enum BlockCost {
        /// The block scale divided by the blocking arm's strength. The wiki's.
        ByBlockingArm,
        /// The same as an attack. The game's.
        AsAttack,
    }
}

tunable! {
    /// Stamina and exhaustion.
    pub struct StaminaRules {
        /// The maximum for each point of endurance.
        pub per_endurance: u32 = 10_000, 1..=1_000_000, "stamina";
        /// Below the maximum divided by this, a fighter is exhausted.
        pub exhausted_divisor: u32 = 4, 1..=1000, "";
        /// Below the maximum divided by this, a fighter is fainting. Attacks and blocks stop there.
        pub fainting_divisor: u32 = 8, 1..=1000, "";
        /// An attack costs this divided by the logarithm of mean arm strength.
        pub attack_scale: f64 = 1000.0, 0.0..=1e7, "stamina";
        /// What an attack costs at a mean arm strength of 1 or less.
        pub feeble_attack: u32 = 5000, 0..=10_000_000, "stamina";
        /// What a block costs.
        pub block_cost: BlockCost = BlockCost::ByBlockingArm;
        /// A block by the arm costs this divided by the arm's strength.
        pub block_scale: u32 = 10_000, 0..=10_000_000, "stamina";
        /// How many times a turn restores the amount that burden allows.
        pub ticks_per_turn: u32 = 10, 0..=100_000, "";
        /// How long the unburdened take to recover all their stamina. At 0, those ticks decide.
        pub refill_turns: f64 = 0.0, 0.0..=1e6, "turns";
        /// Whether stamina returns all the time. If not, it returns as each turn ends.
        pub smooth: bool = false;
        /// Whether a block that leaves the defender exhausted breaks its guard, and staggers it.
        pub guard_break: bool = false;
        /// Whether a move is refused if it costs more than is left. It can then spend stamina down to 0.
        pub must_afford: bool = false;
        /// A block that stops this much costs what a block does, and others in proportion. At 0, all cost the same.
        pub usual_block: u32 = 0, 0..=1_000_000, "Health";
        /// How long after any spending stamina that returns all the time begins to.
        pub refill_delay: f64 = 0.0, 0.0..=1000.0, "turns";
    }
}

impl StaminaRules {
    /// The stamina that an attack costs at this mean strength of both arms.
    pub fn attack_cost(&self, mean_strength: u32) -> u32 {
        self.attack_terms::<()>("", mean_strength).narrow()
    }

    /// The cost of an attack that rests on an attribute of this `level`.
    pub(crate) fn attack_terms<I: Explain>(&self, label: &str, level: u32) -> Whole<I> {
        match level {
            0 | 1 => I::whole("the cost for the feeble,", self.feeble_attack),
            _ => (self.attack_scale / I::real(label, level).common_log()).floor(),
        }
    }
}

choice! {
    /// How a fighter's load weighs on it, from lightest to heaviest.
    pub enum BurdenState {
        /// Not at all.
        Unburdened,
        /// It hits, dodges and recovers less.
        Burdened,
        /// Less still.
        Stressed,
        /// It cannot attack.
        Overloaded,
    }
}

tunable! {
    /// What one state of burden allows.
    pub struct BurdenLevel {
        /// How freely one moves, which scales to-hit, speed and dodging.
        pub move_ease: u32 = 100, 1..=1000, "%";
        /// The stamina restored in a tick.
        pub recovery: u32 = 10, 0..=100_000, "stamina";
    }
}

tunable! {
    /// Carried weight.
    pub struct BurdenRules {
        /// The unburdened limit for each point of leg strength.
        pub per_leg_strength: u32 = 2500, 1..=1_000_000, "g";
        /// The same for each point of mean arm strength, in a creature that is no humanoid.
        pub per_beast_strength: u32 = 5000, 1..=1_000_000, "g";
        /// The burdened limit, in unburdened limits.
        pub burdened_limit: f64 = 2.0, 1.0..=100.0, "";
        /// The stressed limit, in unburdened limits. Past it a fighter is overloaded.
        pub stressed_limit: f64 = 3.0, 1.0..=100.0, "";
        /// Up to the first limit.
        pub unburdened: BurdenLevel = BurdenLevel::default();
        /// Up to the second.
        pub burdened: BurdenLevel = BurdenLevel { move_ease: 75, recovery: 7 };
        /// Up to the third.
        pub stressed: BurdenLevel = BurdenLevel { move_ease: 50, recovery: 5 };
        /// Past the third.
        pub overloaded: BurdenLevel = BurdenLevel { move_ease: 50, recovery: 2 };
    }
}

impl BurdenRules {
    /// The state of one who carries `weight` grams.
    pub fn state(&self, weight: u64, leg_strength: u32) -> BurdenState {
        self.state_within(weight, self.limit_terms::<()>(leg_strength).value)
    }

    /// The most that leaves one unburdened, in grams.
    pub(crate) fn limit_terms<I: Explain>(&self, leg_strength: u32) -> Whole<I> {
        self.per_leg_strength * I::whole("leg strength", leg_strength.max(1))
    }

    pub(crate) fn state_within(&self, weight: u64, unburdened_limit: u64) -> BurdenState {
        let limit = unburdened_limit as f64;
        match weight as f64 {
            weight if weight <= limit => BurdenState::Unburdened,
            weight if weight <= limit * self.burdened_limit => BurdenState::Burdened,
            weight if weight <= limit * self.stressed_limit => BurdenState::Stressed,
            _ => BurdenState::Overloaded,
        }
    }

    /// What a state allows.
    pub fn level(&self, state: BurdenState) -> &BurdenLevel {
        match state {
            BurdenState::Unburdened => &self.unburdened,
            BurdenState::Burdened => &self.burdened,
            BurdenState::Stressed => &self.stressed,
            BurdenState::Overloaded => &self.overloaded,
        }
    }
}

impl MeleeRules {
    /// The stamina that a turn restores under a burden, unless `stamina.refill_turns` is above 0.
    pub fn stamina_per_turn(&self, burden: BurdenState) -> u32 {
        self.tick_terms::<()>(burden).narrow()
    }

    /// The stamina that a turn restores under a burden, to one who can have `max`.
    pub(crate) fn recovery_terms<I: Explain>(&self, burden: BurdenState, max: u32) -> Whole<I> {
        let turns = self.stamina.refill_turns;
        if turns <= 0.0 {
            return self.tick_terms(burden);
        }
        let [own, unburdened] =
            [self.burden.level(burden), &self.burden.unburdened].map(|it| it.recovery);
        let share = I::real("recovery", own) / I::real("", unburdened.max(1));
        (I::real("stamina", max) / I::real("turns", turns)).if_it_counts(|it| it * share).floor()
    }

    fn tick_terms<I: Explain>(&self, burden: BurdenState) -> Whole<I> {
        I::whole("ticks", self.stamina.ticks_per_turn)
            * I::whole("recovery", self.burden.level(burden).recovery)
    }
}

tunable! {
    /// One kind of body part.
    pub struct PartRules {
        /// Its share of the body's volume without the head. The head itself has a fixed volume instead.
        pub shares: u32 = 3, 0..=1000, "shares";
        /// How tough it is, which with endurance gives its own resistance.
        pub toughness: u32 = 100, 0..=100_000, "";
        /// The share of the body armour's strength that is over it, rounded down.
        pub body_armour_share: f64 = 0.5, 0.0..=10.0, "";
    }
}

tunable! {
    /// Body parts and the armour over them.
    pub struct BodyRules {
        /// The volume of the head.
        pub head_volume: u32 = 4000, 1..=1_000_000, "cm³";
        /// How many shares the rest of the body has.
        pub total_shares: u32 = 30, 1..=1000, "shares";
        /// Divides toughness times endurance, for a part's own resistance.
        pub toughness_divisor: u32 = 2000, 1..=1_000_000, "";
        /// Divides volume times endurance squared, for the hit points that rank parts by weakness.
        pub hit_point_divisor: u32 = 200_000, 1..=100_000_000, "";
        /// The share of a held shield's strength that is over every part, rounded down.
        pub shield_share: f64 = 1.0, 0.0..=10.0, "";
        /// The head.
        pub head: PartRules = PartRules { shares: 0, toughness: 200, body_armour_share: 0.25 };
        /// Each arm.
        pub arm: PartRules = PartRules::default();
        /// The groin.
        pub groin: PartRules = PartRules { shares: 3, toughness: 150, body_armour_share: 1.0 };
        /// Each leg.
        pub leg: PartRules = PartRules { shares: 4, toughness: 125, body_armour_share: 0.5 };
        /// The torso.
        pub torso: PartRules = PartRules { shares: 13, toughness: 250, body_armour_share: 1.0 };
    }
}
