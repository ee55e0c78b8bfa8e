//! How many hits it takes to kill.

use super::{AttackOdds, DamageRun, Sufferer, runs::Pile};
use crate::life::{Quen, QuenRules};

/// Up to this many points are followed one by one.
const MOST_POINTS: u32 = 4096;
/// Past that, so many hits or more are reckoned by their mean and variance alone.
const MANY_HITS: f64 = 64.0;

impl AttackOdds {
    /// The mean number of hits like these that take `target` through its shield to no Health. A hit
    /// is a strike that deals damage, and comes from each of [`strikes`](Self::strikes) as often as
    /// that hits. Pain, effects and breakage are left out. It is exact up to 4096 points of Health.
    ///
    /// It is `None` if no strike can deal damage, or the target has no `Health`.
    pub fn hits_to_kill(&self, quen_rules: &QuenRules, target: &Sufferer) -> Option<f64> {
        let (health, shield) = (target.health?.current(), target.quen.map_or(0.0, Quen::remaining));
        let hits = self.strikes.iter().flat_map(|strike| strike.distribution());
        let mut pile = Pile::default();
        hits.filter(|run| run.least > 0).for_each(|run| pile.add(run));
        let mut runs = pile.into_runs();
        let chance =
            Some(runs.iter().map(DamageRun::chance).sum::<f64>()).filter(|&it| it > 0.0)?;
        runs.iter_mut().for_each(|run| run.chance_each /= chance);
        let stages = if quen_rules.overflow { [shield + health, 0.0] } else { [shield, health] };
        Some(stages.map(|points| hits_to_deal(libm::ceilf(points) as u32, &runs)).iter().sum())
    }
}

/// The mean number of draws from `runs` that add up to at least `points`.
fn hits_to_deal(points: u32, runs: &[DamageRun]) -> f64 {
    if points <= MOST_POINTS {
        return point_by_point(points, runs);
    }
    let [mean, square] =
        [DamageRun::mean, DamageRun::mean_square].map(|of| runs.iter().map(of).sum::<f64>());
    if f64::from(points) >= MANY_HITS * mean {
        // The renewal theorem.
        return f64::from(points - 1) / mean + (square + mean) / (2.0 * mean * mean);
    }
    let unit = points.div_ceil(MOST_POINTS);
    let coarse = runs.iter().map(|run| {
        let [least, most] =
            [run.least, run.most].map(|it| (it.saturating_add(unit / 2) / unit).max(1));
        DamageRun { least, most, chance_each: run.chance() / f64::from(most - least + 1) }
    });
    point_by_point(points.div_ceil(unit), &Vec::from_iter(coarse))
}

fn point_by_point(points: u32, runs: &[DamageRun]) -> f64 {
    // `sums[n]` adds up the hits that each of 1 to n points takes.
    let (mut sums, mut hits) = (vec![0.0], 0.0);
    for left in 1..=points {
        let sum_to = |dealt: u32| sums[left.saturating_sub(dealt) as usize];
        let short_of_it = runs.iter().take_while(|run| run.least < left);
        let after = short_of_it
            .map(|run| run.chance_each * (sum_to(run.least) - sum_to(run.most.saturating_add(1))));
        hits = 1.0 + after.sum::<f64>();
        sums.push(sum_to(1) + hits);
    }
    hits
}
