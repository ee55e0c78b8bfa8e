//! The figures of Pain, and the formulas that need nothing else.

use super::{Pain, PainStage};
use crate::{
    authored::{ArmourClass, HUMANOID},
    base::{BodyPart, Region, amount, derives::*},
    sheet::CombatSheet,
};

tunable! {
    /// What the wounded part multiplies Pain by.
    pub struct PartFactors {
        /// The head.
        pub head: f32 = 1.5, 0.0..=10.0, "";
        /// The torso.
        pub torso: f32 = 1.0, 0.0..=10.0, "";
        /// The groin.
        pub groin: f32 = 1.0, 0.0..=10.0, "";
        /// An arm, a leg, a wing or a tail.
        pub limb: f32 = 0.4, 0.0..=10.0, "";
        /// Harm with no part, such as a fall.
        pub whole_body: f32 = 1.0, 0.0..=10.0, "";
    }
}

tunable! {
    /// What the best armour class over a part multiplies Pain by.
    pub struct ClassFactors {
        /// Nothing worn.
        pub bare: f32 = 1.0, 0.0..=10.0, "";
        /// Light clothes.
        pub light_clothes: f32 = 0.95, 0.0..=10.0, "";
        /// Heavy clothes.
        pub heavy_clothes: f32 = 0.9, 0.0..=10.0, "";
        /// Armour class 1.
        pub class1: f32 = 0.8, 0.0..=10.0, "";
        /// Armour class 2.
        pub class2: f32 = 0.65, 0.0..=10.0, "";
        /// Armour class 3.
        pub class3: f32 = 0.5, 0.0..=10.0, "";
        /// Armour class 4.
        pub class4: f32 = 0.3, 0.0..=10.0, "";
        /// Armour class 5.
        pub class5: f32 = 0.15, 0.0..=10.0, "";
    }
}

tunable! {
    /// Every figure of Pain.
    ///
    /// ```
    /// # use mettle_rules::{pain::*, tunable::Tunable};
    /// let stoic = PainRules::default().with(|rules| rules.blackout_threshold = 130.0);
    /// assert_eq!(Pain::default().thresholds(&stoic).death, 180.0);
    /// ```
    pub struct PainRules: Resource {
        /// The Pain of losing all Health, before part, armour class and sensitivity.
        pub pain_per_life: f32 = 150.0, 0.0..=10_000.0, "%";
        /// Where Hurt begins.
        pub hurt_from: f32 = 40.0, 0.0..=10_000.0, "%";
        /// Where Agony begins.
        pub agony_from: f32 = 70.0, 0.0..=10_000.0, "%";
        /// The level at which one blacks out, before modifiers.
        pub blackout_threshold: f32 = 100.0, 1.0..=10_000.0, "%";
        /// How far the death threshold lies above the blackout threshold, before modifiers.
        pub death_margin: f32 = 50.0, 0.0..=10_000.0, "%";
        /// The least that modifiers can make of either threshold.
        pub least_threshold: f32 = 1.0, 0.001..=10_000.0, "%";
        /// How many turns must end before one who has blacked out wakes untreated.
        pub least_blackout_turns: u32 = 0, 0..=1_000_000, "turns";
        /// What 2d6 must beat to hit. Pain scales to-hit by what a higher threshold does to those odds.
        pub failure_threshold: u32 = 6, 2..=11, "";
        /// Added to the failure threshold when Hurt.
        pub hurt_penalty: u32 = 1, 0..=10, "";
        /// Added to the failure threshold in Agony.
        pub agony_penalty: u32 = 2, 0..=10, "";
        /// Natural healing, before modifiers.
        pub healing: f32 = 2.0, 0.0..=1000.0, "% a turn";
        /// The nutrition that a point of natural healing costs.
        pub nutrition_per_point: f32 = 5.0, 0.0..=1000.0, "ntri";
        /// The Fatigue that a point of natural healing adds.
        pub fatigue_per_point: f32 = 0.1, 0.0..=100.0, "%";
        /// The Fatigue that sleep removes.
        pub fatigue_per_sleep: f32 = 1.0, 0.0..=100.0, "% a turn";
        /// What a hospital charges for a point of Pain.
        pub hospital_fee: f32 = 5.0, 0.0..=1e6, "coins";
        /// What the wounded part multiplies Pain by.
        pub parts: PartFactors = PartFactors::default();
        /// What armour multiplies Pain by.
        pub classes: ClassFactors = ClassFactors::default();
    }
}

/// The odds, for to against, that 2d6 beats each threshold.
const ODDS_TO_BEAT: [f64; 13] = {
    const WAYS: [f64; 13] = [36., 36., 35., 33., 30., 26., 21., 15., 10., 6., 3., 1., 0.];
    let (mut odds, mut threshold) = ([0.0; 13], 0);
    while threshold < 13 {
        odds[threshold] = WAYS[threshold] / (36.0 - WAYS[threshold]);
        threshold += 1;
    }
    odds
};

impl PainRules {
    /// What a stage multiplies the to-hit value by: 25/49 when Hurt and 25/91 in Agony.
    pub fn accuracy(&self, stage: PainStage) -> f64 {
        let penalty = match stage {
            PainStage::Ok => return 1.0,
            PainStage::Hurt => self.hurt_penalty,
            _ => self.agony_penalty,
        };
        let normal = self.failure_threshold.clamp(2, 11);
        ODDS_TO_BEAT[normal.saturating_add(penalty).min(12) as usize]
            / ODDS_TO_BEAT[normal as usize]
    }

    /// The Pain, in per cent, of losing `fraction` of maximum Health on `part`.
    #[inline]
    pub fn wound_pain(
        &self,
        fraction: f32,
        part: Option<BodyPart>,
        pain: &Pain,
        sheet: Option<&CombatSheet>,
    ) -> f32 {
        let factors = self.part_factor(part, sheet) * self.protection(part, pain, sheet);
        amount(self.pain_per_life * fraction * factors * pain.effective_sensitivity())
    }

    /// What `level` per cent of Pain with no wound comes to. Armour counts only if it names a part.
    pub(crate) fn direct_pain(
        &self,
        level: f32,
        part: Option<BodyPart>,
        pain: &Pain,
        sheet: Option<&CombatSheet>,
    ) -> f32 {
        let protection = part.map_or(1.0, |_| self.protection(part, pain, sheet));
        amount(amount(level) * protection * pain.effective_sensitivity())
    }

    fn part_factor(&self, part: Option<BodyPart>, sheet: Option<&CombatSheet>) -> f32 {
        let Some(part) = part else { return self.parts.whole_body };
        let own = sheet.and_then(|sheet| sheet.body.organs().get(sheet.body.position(part)?));
        let Some(organ) = own.or_else(|| HUMANOID.get(part.index())) else {
            return self.parts.limb;
        };
        organ.pain.unwrap_or(match organ.region {
            Region::Head => self.parts.head,
            Region::Torso => self.parts.torso,
            Region::Groin => self.parts.groin,
            Region::Arm | Region::Leg | Region::Other => self.parts.limb,
        })
    }

    fn class_factor(&self, class: ArmourClass) -> f32 {
        let classes = &self.classes;
        match class {
            ArmourClass::Bare => classes.bare,
            ArmourClass::LightClothes => classes.light_clothes,
            ArmourClass::HeavyClothes => classes.heavy_clothes,
            ArmourClass::Class1 => classes.class1,
            ArmourClass::Class2 => classes.class2,
            ArmourClass::Class3 => classes.class3,
            ArmourClass::Class4 => classes.class4,
            ArmourClass::Class5 => classes.class5,
        }
    }

    /// The class factor over `part`, or averaged over the body by volume.
    #[inline]
    fn protection(&self, part: Option<BodyPart>, pain: &Pain, sheet: Option<&CombatSheet>) -> f32 {
        let factor = |worn: ArmourClass| self.class_factor(worn.max(pain.natural_class));
        match (sheet, part) {
            (None, _) => factor(ArmourClass::Bare),
            (Some(sheet), Some(part)) => factor(sheet.body.part(part).armour_class),
            (Some(sheet), None) => {
                let parts = sheet.body.parts();
                let sum: f32 =
                    parts.map(|(_, part)| part.volume as f32 * factor(part.armour_class)).sum();
                sum / sheet.body.volume().max(1) as f32
            }
        }
    }
}
