//! The odds of a strike up to the body: success, the critical, the dodge and the blocks.

use crate::{
    authored::MeleeRules,
    base::{ARMS, Limb},
    combat::{Decision, Exchange, FighterView},
};

/// Which of the target's hands blocked a strike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Blockers {
    Neither,
    Right,
    Left,
    Both,
}

impl Blockers {
    pub const ALL: [Self; 4] = [Self::Neither, Self::Right, Self::Left, Self::Both];

    /// The hands, in the order in which they block.
    pub fn limbs(self) -> &'static [Limb] {
        match self {
            Self::Neither => &[],
            Self::Right => &ARMS[..1],
            Self::Left => &ARMS[1..],
            Self::Both => &ARMS,
        }
    }
}

/// What blocking a strike leaves of the target, for the next one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Toll {
    pub blockers: Blockers,
    /// Whether it was fresh before, and is exhausted now.
    pub tires: bool,
}

impl Toll {
    const NONE: Self = Self { blockers: Blockers::Neither, tires: false };

    pub fn all() -> impl Iterator<Item = Self> {
        Blockers::ALL
            .into_iter()
            .flat_map(|blockers| [false, true].map(|tires| Self { blockers, tires }))
    }

    fn index(self) -> usize {
        2 * self.blockers as usize + usize::from(self.tires)
    }
}

/// One way in which a strike reaches the body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Arrival {
    pub toll: Toll,
    /// The damage that meets the armour.
    pub left: u32,
    /// What it deals if the armour stops all of that.
    pub if_absorbed: u32,
    pub chance: f64,
}

/// All that can become of a strike before it meets the armour.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Defence {
    pub critical: f64,
    pub dodged: f64,
    /// The chance that it is blocked for good, by [`Toll`].
    pub blocked: [f64; 8],
    pub arrivals: Vec<Arrival>,
}

/// The chance of getting past the dodge with the hands' rolls succeeding so, by [`Blockers`].
type Routes = [f64; 4];

struct Reckoning<'a> {
    rules: &'a MeleeRules,
    exchange: &'a Exchange<'a>,
    weapon: Option<(&'a FighterView<'a>, Limb)>,
    target: &'a FighterView<'a>,
    defence: Defence,
}

impl Defence {
    pub fn new(
        rules: &MeleeRules,
        exchange: &Exchange,
        weapon: Option<(&FighterView, Limb)>,
        target: &FighterView,
    ) -> Self {
        let critical = match rules.strike.critical_one_in {
            0 => 0.0,
            one_in => 1.0 / f64::from(one_in),
        };
        let defence = Self { critical, arrivals: Vec::with_capacity(32), ..Self::default() };
        let mut reckoning = Reckoning { rules, exchange, weapon, target, defence };
        reckoning.add_successes(false, 1.0 - critical);
        reckoning.add_successes(true, critical);
        reckoning.defence
    }

    /// The chance that blocking takes just this toll, whatever follows.
    pub fn chance_of(&self, toll: Toll) -> f64 {
        let dodged = if toll == Toll::NONE { self.dodged } else { 0.0 };
        let arrivals = self.arrivals.iter().filter(|arrival| arrival.toll == toll);
        arrivals.fold(dodged + self.blocked[toll.index()], |sum, arrival| sum + arrival.chance)
    }
}

impl Reckoning<'_> {
    fn add_successes(&mut self, critical: bool, chance: f64) {
        let sides = self.rules.strike.success_die() as i32;
        let each_pair = chance / f64::from(sides * sides);
        let mut routes = Routes::default();
        let mut this_damage = self.exchange.rolled_damage(1 - sides, false, false);
        for success in 1 - sides..sides {
            let chance = each_pair * f64::from(sides - success.abs());
            let dodge = self.chance_to_defend(self.exchange.dodge_decision(critical), || {
                self.exchange.dodge_sides(success)
            });
            self.defence.dodged += chance * dodge;
            for (sum, route) in routes.iter_mut().zip(self.routes(success, critical)) {
                *sum += chance * (1.0 - dodge) * route;
            }
            // Successes that round to the same damage fare alike from here, so they go on together.
            let next_damage = self.exchange.rolled_damage(success + 1, false, false);
            if next_damage != this_damage || success + 1 == sides {
                self.add_damage(success, critical, std::mem::take(&mut routes));
            }
            this_damage = next_damage;
        }
    }

    fn chance_to_defend(&self, decision: Decision, sides: impl FnOnce() -> u64) -> f64 {
        match decision {
            Decision::Always => 1.0,
            Decision::Never => 0.0,
            Decision::Roll => (self.exchange.defence_sides() as f64 / sides() as f64).min(1.0),
        }
    }

    fn routes(&self, success: i32, critical: bool) -> Routes {
        let block = |limb, blocks| {
            if !self.target.can_block(self.rules, limb) {
                return 0.0;
            }
            self.chance_to_defend(self.exchange.block_decision(critical), || {
                self.exchange.block_sides(success, self.target.sheet.arm(limb).block_value, blocks)
            })
        };
        let blocks = self.target.fighter.blocks();
        let (right, left) = (block(Limb::RIGHT_ARM, blocks), block(Limb::LEFT_ARM, blocks));
        let left_too = if right > 0.0 {
            block(Limb::LEFT_ARM, self.exchange.count_block(blocks))
        } else {
            0.0
        };
        [
            (1.0 - right) * (1.0 - left),
            right * (1.0 - left_too),
            (1.0 - right) * left,
            right * left_too,
        ]
    }

    fn add_damage(&mut self, success: i32, critical: bool, routes: Routes) {
        let no_extra = 1.0 / self.rules.strike.extra_die() as f64;
        for (extra, share) in [(false, no_extra), (true, 1.0 - no_extra)] {
            let rolled = self.exchange.rolled_damage(success, extra, critical);
            for (blockers, chance) in Blockers::ALL.into_iter().zip(routes) {
                // No hand tries to block a strike of no damage.
                let blockers = if rolled == 0 { Blockers::Neither } else { blockers };
                if chance * share > 0.0 {
                    self.add_blocks(blockers, rolled, critical, chance * share);
                }
            }
        }
    }

    fn add_blocks(&mut self, blockers: Blockers, mut left: u32, critical: bool, mut chance: f64) {
        let (mut stamina, mut toll) = (self.target.stamina, Toll::NONE);
        let rules = &self.rules.stamina;
        for &limb in blockers.limbs() {
            let stopped = self.target.stopped_by(limb, left);
            stamina.exert(self.target.block_cost(self.rules, limb, stopped), rules);
            toll.tires = stamina.vigour(rules) != self.target.stamina.vigour(rules);
            left -= stopped;
            let ends = match self.weapon {
                _ if left == 0 => 1.0,
                Some((attacker, limb)) => attacker.break_chance(self.rules, limb, stopped),
                None => 0.0,
            };
            // If the right hand ends the strike, the left does not try.
            toll.blockers = if limb == Limb::RIGHT_ARM { Blockers::Right } else { blockers };
            self.defence.blocked[toll.index()] += chance * ends;
            chance *= 1.0 - ends;
        }
        if chance > 0.0 {
            let if_absorbed = self.exchange.absorbed_damage(critical);
            self.arrive(Arrival { toll, left, if_absorbed, chance });
        }
    }

    fn arrive(&mut self, arrival: Arrival) {
        // A damage with the extra point is the next one without it, so a twin is among the latest.
        let key = |it: &Arrival| (it.toll, it.left, it.if_absorbed);
        let mut latest = self.defence.arrivals.iter_mut().rev().take(2 * Blockers::ALL.len());
        match latest.find(|twin| key(twin) == key(&arrival)) {
            Some(twin) => twin.chance += arrival.chance,
            None => self.defence.arrivals.push(arrival),
        }
    }
}
