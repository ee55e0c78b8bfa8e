//! What effects do to Health and Pain, which are not read through a sheet.

use crate::{
    authored::{Effects, Modifier, Stat, affected},
    base::{Explain, Tunable},
    life::{Health, Pain},
};

impl Effects {
    pub(super) fn impose_on_health(&self, health: &mut Health) {
        // The sums alone and the factors alone, since the maximum may be edited while they last.
        const SUMS: Stat = Stat(|effect| (Stat::MAX_HEALTH.0(effect).0, 1.0));
        const FACTORS: Stat = Stat(|effect| (0.0, Stat::MAX_HEALTH.0(effect).1));
        let total =
            |stat, none: f64| affected(self.active(), stat, <()>::real("", none)).value as f32;
        health.set_boost(total(SUMS, 0.0), total(FACTORS, 1.0));
    }

    pub(super) fn impose_on_pain(&self, pain: &mut Pain) {
        let mut sum = Modifier::default();
        for active in self.active() {
            let (own, stacks) = (&active.effect.pain, active.stacks() as f32);
            sum.sensitivity += own.sensitivity * stacks;
            sum.blackout_threshold += own.blackout_threshold * stacks;
            sum.death_threshold += own.death_threshold * stacks;
            sum.healing += own.healing * stacks;
            sum.wakefulness |= own.wakefulness;
        }
        sum.repair();
        pain.impose(sum);
    }
}
