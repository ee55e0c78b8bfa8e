//! The Pain to expect from a strike, given the shield and the Health that it meets.

use smallvec::SmallVec;

use super::{
    DamageRun, StrikeOdds,
    defence::Toll,
    runs::{CappedMeans, MOST_STEPS, Pile},
};
use crate::{
    base::USUAL_PARTS,
    life::{Health, Pain, PainRules, Quen, QuenRules},
    sheet::CombatSheet,
};

/// The parts of a target that decide how much Pain its wounds cause. It may lack any of them, and
/// gains no Pain without both `Health` and `Pain`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Sufferer<'a> {
    /// Its Health. Damage past what is left causes no Pain.
    pub health: Option<&'a Health>,
    /// Its Pain.
    pub pain: Option<&'a Pain>,
    /// Its shield. What that takes causes no Pain.
    pub quen: Option<&'a Quen>,
}

impl<'a> Sufferer<'a> {
    /// A sufferer of these parts.
    pub fn new(health: Option<&'a Health>, pain: Option<&'a Pain>, quen: Option<&'a Quen>) -> Self {
        Self { health, pain, quen }
    }
}

/// The points of a strike's damage that cost Health: those past the shield, up to the last of Health.
#[derive(Clone, Copy, PartialEq)]
struct Window {
    from: f64,
    to: f64,
}

/// A target that can gain Pain.
pub(super) struct Nerves<'a> {
    quen_rules: &'a QuenRules,
    health: &'a Health,
    quen: Option<&'a Quen>,
    /// The Pain of each point of Health lost, by the position of the part.
    per_point: SmallVec<[f64; USUAL_PARTS]>,
}

impl<'a> Nerves<'a> {
    pub fn new(
        rules: &PainRules,
        quen_rules: &'a QuenRules,
        sheet: &CombatSheet,
        sufferer: &Sufferer<'a>,
    ) -> Option<Self> {
        let (health, pain) = sufferer.health.zip(sufferer.pain)?;
        let per_point = sheet.body.organs().iter().map(|organ| {
            let whole_life = rules.wound_pain(1.0, Some(organ.part), pain, Some(sheet));
            f64::from(whole_life) / f64::from(health.max())
        });
        (health.current() > 0.0).then_some(Self {
            quen_rules,
            health,
            quen: sufferer.quen,
            per_point: per_point.collect(),
        })
    }

    /// The window for a strike of at most `most` points, after an `earlier` one has been dealt.
    fn window(&self, earlier: u32, most: u32) -> Window {
        let mut quen = self.quen.cloned();
        let mut stopped = |damage: u32| {
            let points = damage as f32;
            let hit = quen.as_mut().and_then(|quen| quen.take(points));
            hit.map_or(0.0, |hit| f64::from(self.quen_rules.stopped(points, hit)))
        };
        let lost = f64::from(earlier) - stopped(earlier);
        let from = stopped(most);
        let health = (f64::from(self.health.current()) - lost).max(0.0);
        Window { from, to: (from + health).min(f64::from(most)) }
    }

    fn pain_within(&self, strike: &StrikeOdds, Window { from, to }: Window) -> f64 {
        let mut pain = 0.0;
        strike.for_each_weighted_run(
            |at| self.per_point[at],
            |_, run| {
                pain += run.mean_up_to(to) - run.mean_up_to(from);
            },
        );
        pain.max(0.0)
    }

    /// The mean Pain of the first strike of an attack.
    pub fn first(&self, strike: &StrikeOdds) -> f64 {
        self.pain_within(strike, self.window(0, strike.max_damage()))
    }

    /// What `second` adds to the mean Pain in the cases where blocking `first` took this `toll`.
    pub fn second(&self, first: &StrikeOdds, toll: Toll, second: &StrikeOdds) -> f64 {
        let (chance, most) = (first.defence.chance_of(toll), second.max_damage());
        let untouched = self.window(0, most);
        let shielded = self.quen.is_some_and(|quen| quen.remaining() > 0.0);
        if !shielded && untouched == self.window(first.max_damage(), most) {
            return chance * self.pain_within(second, untouched);
        }

        let (mut earlier, mut later) = (Pile::default(), Pile::default());
        let mut missed = chance;
        first.for_each_weighted_run(
            |_| 1.0,
            |met, run| {
                if met == toll {
                    missed -= run.chance();
                    earlier.add(run);
                }
            },
        );
        earlier.add(DamageRun::single(0, missed));
        second.for_each_weighted_run(|at| self.per_point[at], |_, run| later.add(run));
        let later = CappedMeans::new(later);
        let steps = earlier.into_runs().into_iter().flat_map(|run| run.cut(MOST_STEPS));
        steps.fold(0.0, |pain, step| {
            let Window { from, to } = self.window(step.least.midpoint(step.most), most);
            pain + step.chance() * (later.up_to(to) - later.up_to(from)).max(0.0)
        })
    }
}
