//! All the rules as one value.

use crate::{
    authored::{AftermathRules, MeleeRules, Preset, RealTimeRules},
    base::derives::*,
    life::{FallRules, PainRules, QuenRules},
};

tunable! {
    /// All the rules: what a file's `rules` holds, and what a duel is fought under.
    pub struct RuleSet {
        /// Strikes, stamina, burden, items and learning.
        pub melee: MeleeRules = MeleeRules::default();
        /// Pain, its stages and its healing.
        pub pain: PainRules = PainRules::default();
        /// The heights of falls, and how they are measured.
        pub falls: FallRules = FallRules::default();
        /// How the shield meets harm other than falls.
        pub quen: QuenRules = QuenRules::default();
        /// What becomes of someone who blacks out in a fight.
        pub aftermath: AftermathRules = AftermathRules::default();
        /// The length of a turn in seconds, and the shape of a swing.
        pub real_time: RealTimeRules = RealTimeRules::default();
    }
}

impl RuleSet {
    /// The rules that a file's `preset` names. Only `Action` changes more than melee.
    pub fn preset(preset: Preset) -> Self {
        let mut rules = Self { melee: preset.rules(), ..Self::default() };
        if preset == Preset::Action {
            rules.pain.least_blackout_turns = 5;
            // Over twice the injury heights, which leaves a full shield room for every tier.
            (rules.falls.plain.death_base, rules.falls.roll.death_base) = (15.0, 19.0);
            rules.real_time.guard_arc = 160.0;
            rules.real_time.strike_allies = false;
            rules.real_time.tactics.most_attackers = 2;
            rules.real_time.moves_lower_guard = true;
            rules.real_time.immunity_only_to_wounds = true;
            rules.real_time.immunity_after_helplessness = true;
        }
        rules
    }

    /// Every group of rules, set for a real-time action game.
    ///
    /// ```
    /// assert!(mettle_rules::duel::RuleSet::action().melee.stamina.smooth);
    /// ```
    pub fn action() -> Self {
        Self::preset(Preset::Action)
    }
}
