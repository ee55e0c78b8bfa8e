//! Sides, and what they think of one another.

use crate::base::derives::*;

/// A creature's side. Only a creature that has one is defeated, rescued, looted or executed, or
/// does any of that to others.
///
/// ```
/// use mettle_rules::aftermath::{AftermathRules, Attitude, Faction, Standings};
///
/// let (town, guards) = (Faction(0), Faction(1));
/// let mut standings = Standings::default();
/// standings.set_mutual(town, guards, 80);
/// assert_eq!(standings.attitude(guards, town, &AftermathRules::default()), Attitude::Ally);
/// ```
#[apply(saved_component!)]
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Faction(pub u32);

/// How one side treats another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Attitude {
    /// Fights beside it, and spends medicine on it.
    Ally,
    /// Takes no part.
    Neutral,
    /// Fights and loots it.
    Enemy,
    /// An enemy that also executes it.
    WantsDead,
}

impl Attitude {
    /// Whether this is either kind of enemy.
    pub fn is_hostile(self) -> bool {
        matches!(self, Self::Enemy | Self::WantsDead)
    }
}

tunable! {
    /// What becomes of someone who blacks out in a fight.
    pub struct AftermathRules: Resource {
        /// Whether the plugin spends the doses, moves the loot and kills. If not, it only reports its decisions.
        pub carry_out: bool = true;
        /// How near a medic or an executioner must be.
        pub reach: f32 = 2.0, 0.0..=1000.0, "m";
        /// How near others must be to count as in the same fight.
        pub fight_radius: f32 = 20.0, 0.0..=10_000.0, "m";
        /// How long an executioner must stay within reach.
        pub execution_turns: u32 = 1, 1..=1000, "turns";
        /// The standing between two factions for which none is set.
        pub default_standing: i32 = -10, -1000..=1000, "";
        /// From this standing up, a faction is an ally.
        pub ally_from: i32 = 50, -1000..=1000, "";
        /// Below this standing, a faction is an enemy.
        pub enemy_below: i32 = 0, -1000..=1000, "";
        /// Below this standing, an enemy is wanted dead.
        pub wanted_dead_below: i32 = -50, -1000..=1000, "";
        /// The most looters who search one victim.
        pub most_looters: u32 = 16, 1..=1000, "";
        /// The weight of a coin.
        pub coin_weight: f32 = 1.0, 0.0..=1000.0, "g";
    }
}

/// What each faction thinks of each other one. A faction is always its own ally.
#[apply(saved_resource!)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standings(Vec<(Faction, Faction, i32)>);

impl Standings {
    /// Sets what `judge` thinks of `judged`. It need not be returned.
    pub fn set(&mut self, judge: Faction, judged: Faction, standing: i32) {
        self.0.retain(|&(a, b, _)| (a, b) != (judge, judged));
        self.0.push((judge, judged, standing));
    }

    /// Sets what `a` and `b` think of each other.
    pub fn set_mutual(&mut self, a: Faction, b: Faction, standing: i32) {
        self.set(a, b, standing);
        self.set(b, a, standing);
    }

    /// What `judge` thinks of `judged`, if that has been set.
    pub fn get(&self, judge: Faction, judged: Faction) -> Option<i32> {
        self.0.iter().find(|&&(a, b, _)| (a, b) == (judge, judged)).map(|&(.., standing)| standing)
    }

    /// Whether any faction can want another dead.
    #[doc(hidden)]
    pub fn has_mortal_enemies(&self, rules: &AftermathRules) -> bool {
        let mut standings = self.0.iter().map(|&(.., standing)| standing);
        rules.default_standing < rules.wanted_dead_below
            || standings.any(|standing| standing < rules.wanted_dead_below)
    }

    /// How `judge` treats `judged`.
    pub fn attitude(&self, judge: Faction, judged: Faction, rules: &AftermathRules) -> Attitude {
        match self.get(judge, judged).unwrap_or(rules.default_standing) {
            _ if judge == judged => Attitude::Ally,
            standing if standing < rules.wanted_dead_below => Attitude::WantsDead,
            standing if standing < rules.enemy_below => Attitude::Enemy,
            standing if standing >= rules.ally_from => Attitude::Ally,
            _ => Attitude::Neutral,
        }
    }
}
