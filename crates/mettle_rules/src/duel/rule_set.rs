//! All the rules as one value.

use crate::{
    aftermath::AftermathRules, derives::*, falls::FallRules, melee::MeleeRules, pain::PainRules,
    quen::QuenRules, real_time::RealTimeRules,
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
