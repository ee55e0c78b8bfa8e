//! The constants of skills and of the growth of attributes.

use crate::base::derives::*;

const CLASS_HITS: [u32; 20] = [
    1500, 2000, 3000, 5000, 7500, 10_000, 15_000, 20_000, 30_000, 50_000, 75_000, 100_000, 150_000,
    200_000, 300_000, 500_000, 750_000, 1_000_000, 1_500_000, 2_000_000,
];
const SPECIFIC_HITS: [u32; 20] = [
    500, 750, 1000, 1500, 2000, 3000, 5000, 7500, 10_000, 15_000, 20_000, 30_000, 50_000, 75_000,
    100_000, 150_000, 200_000, 300_000, 500_000, 750_000,
];

tunable! {
    /// Skill with a class of weapons, and with one item.
    pub struct SkillRules {
        /// Either bonus with no skill.
        pub base_bonus: u32 = 1000, 1..=100_000, "‰";
        /// What a level adds to the class bonus.
        pub class_per_level: u32 = 50, 0..=10_000, "‰";
        /// What a level adds to the specific bonus.
        pub specific_per_level: u32 = 50, 0..=10_000, "‰";
        /// What the first level adds to the specific bonus on top of that.
        pub specific_head_start: u32 = 0, 0..=10_000, "‰";
        /// What a wound or a block is worth against an equal.
        pub hits_per_success: f64 = 100.0, 0.0..=1e6, "hits";
        /// The most that one is worth.
        pub most_hits_per_success: u32 = 1000, 0..=1_000_000, "hits";
        /// The hits needed for each class level.
        pub class_hits: [u32; 20] = CLASS_HITS, 1..=1_000_000_000, "hits";
        /// The hits needed for each specific level.
        pub specific_hits: [u32; 20] = SPECIFIC_HITS, 1..=1_000_000_000, "hits";
    }
}

/// The level reached with `hits` more than `start` took, and the hits at which the next is reached.
fn progress(table: &[u32; 20], start: u32, hits: u32) -> (u32, u32) {
    let start = (start as usize).min(table.len());
    let head_start = start.checked_sub(1).map_or(0, |last| table[last]);
    let total = head_start.saturating_add(hits);
    let level = start + table[start..].iter().take_while(|&&needed| needed <= total).count();
    (level as u32, table.get(level).map_or(u32::MAX, |needed| needed.saturating_sub(head_start)))
}

impl SkillRules {
    /// The class level of one who began at level `start` and has since earned `hits`.
    pub fn class_level(&self, start: u32, hits: u32) -> u32 {
        self.class_progress(start, hits).0
    }

    /// The specific level of one who began at level `start` and has since earned `hits`.
    pub fn specific_level(&self, start: u32, hits: u32) -> u32 {
        self.specific_progress(start, hits).0
    }

    pub(crate) fn class_progress(&self, start: u32, hits: u32) -> (u32, u32) {
        progress(&self.class_hits, start, hits)
    }

    pub(crate) fn specific_progress(&self, start: u32, hits: u32) -> (u32, u32) {
        progress(&self.specific_hits, start, hits)
    }

    /// What a level of skill with a class multiplies its values by, in thousandths.
    pub fn class_bonus(&self, level: u32) -> u32 {
        self.base_bonus.saturating_add(self.class_per_level.saturating_mul(level))
    }

    /// What a level of skill with one item multiplies its values by, in thousandths.
    pub fn specific_bonus(&self, level: u32) -> u32 {
        let head_start = if level == 0 { 0 } else { self.specific_head_start };
        let earned = self.specific_per_level.saturating_mul(level).saturating_add(head_start);
        self.base_bonus.saturating_add(earned)
    }

    /// The hits that a wound or a block earns, by the learner's and the opponent's threat ratings.
    #[inline]
    pub fn hits_earned(&self, own_threat: f64, opponent_threat: f64) -> u32 {
        ((self.hits_per_success * (opponent_threat / own_threat)) as u32)
            .min(self.most_hits_per_success)
    }
}

tunable! {
    /// The growth of attributes. A lesson's value is how many per cent above its natural level it can take one.
    pub struct TrainingRules {
        /// The points in one level of an attribute.
        pub points_per_level: f64 = 5e7, 1.0..=1e12, "points";
        /// The highest level of an attribute.
        pub most_level: u32 = 1000, 1..=1000, "";
        /// Scales all growth.
        pub growth_scale: f64 = 2e-8, 0.0..=1e-4, "";
        /// How far past its border a new level starts, so that it does not flicker.
        pub level_margin: f64 = 0.05, 0.0..=0.5, "levels";
        /// The value to dexterity is this divided by the item's weight.
        pub dexterity_weight: f64 = 75_000.0, 0.0..=1e7, "g";
        /// The value to strength of each 200 g of the item's weight.
        pub strength_per_200_grams: f64 = 15.0, 0.0..=1000.0, "%";
        /// The least value of a lesson with an item.
        pub least_value: u32 = 75, 0..=10_000, "%";
        /// The greatest value of a lesson with an item.
        pub most_value: u32 = 300, 0..=10_000, "%";
        /// The value of a punch.
        pub unarmed_value: u32 = 50, 0..=10_000, "%";
        /// The value of a dodge to agility.
        pub dodge_agility_value: u32 = 150, 0..=10_000, "%";
        /// The value of a dodge to perception.
        pub dodge_perception_value: u32 = 75, 0..=10_000, "%";
        /// How fast a strike teaches.
        pub strike_speed: f64 = 512.0, 0.0..=100_000.0, "";
        /// How fast a block teaches.
        pub block_speed: f64 = 256.0, 0.0..=100_000.0, "";
        /// How fast a dodge teaches.
        pub dodge_speed: f64 = 128.0, 0.0..=100_000.0, "";
    }
}

impl TrainingRules {
    /// The attribute that `points` make.
    pub fn level(&self, points: f64) -> u32 {
        ((points / self.points_per_level) as u32).min(self.most_level).max(1)
    }

    /// An attribute's points after a lesson. `speed` includes the learner's rate.
    pub fn train(&self, points: f64, natural_points: f64, value: f64, speed: f64) -> f64 {
        let grown = self.grow(points, natural_points, value, speed);
        // A game can write a senseless rate just before a strike, and it is mended only after.
        let Some(grown) = grown.filter(|grown| grown.is_finite()) else { return points };
        let most = self.points_per_level * f64::from(self.most_level);
        let trained = grown.min(most).max(self.points_per_level);
        let (before, after) = (self.level(points), self.level(trained));
        let at = |offset: f64| (f64::from(after) + offset) * self.points_per_level;
        match after.cmp(&before) {
            std::cmp::Ordering::Equal => trained,
            std::cmp::Ordering::Greater => trained.max(at(self.level_margin)).min(most),
            std::cmp::Ordering::Less => trained.min(at(1.0 - self.level_margin)),
        }
    }

    /// The points after a lesson, before any bound; `None` if it has nothing left to teach.
    fn grow(&self, points: f64, natural_points: f64, value: f64, speed: f64) -> Option<f64> {
        let gap = natural_points * (100.0 + value) - 100.0 * points;
        if gap * value <= 0.0 { None } else { Some(points + gap * speed * self.growth_scale) }
    }

    /// The value to strength and to dexterity of a lesson with an item of `weight` grams, or with none.
    pub fn lesson(&self, weight: Option<u32>) -> (u32, u32) {
        let bounded = |value: f64| (value as u32).max(self.least_value).min(self.most_value);
        match weight.map(f64::from) {
            None => (self.unarmed_value, self.unarmed_value),
            Some(weight) => (
                bounded(self.strength_per_200_grams * weight / 200.0),
                bounded(self.dexterity_weight / weight),
            ),
        }
    }
}
