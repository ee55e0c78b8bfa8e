//! Results as straight lines through one point, and the least change that meets the goals on them.
//! That is a linear programme.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

/// What a unit of score costs outside a goal's range, and outside the part of it that is aimed for. A
/// value that is changed by a factor of e costs 1.
const MISS_COSTS: [f64; 2] = [60.0, 6.0];

/// One goal.
pub struct Line {
    pub score: f64,
    /// By each value's place.
    pub slopes: Vec<f64>,
    /// The scores that meet it, and those that are aimed for.
    pub bounds: [[f64; 2]; 2],
}

pub struct Model {
    /// Where the lines were measured.
    pub places: Vec<f64>,
    /// Where the values are today.
    pub origins: Vec<f64>,
    pub ends: Vec<[f64; 2]>,
    pub lines: Vec<Line>,
}

/// What it costs to have a `score`.
pub fn miss_cost(score: f64, bounds: [[f64; 2]; 2]) -> f64 {
    bounds
        .iter()
        .zip(MISS_COSTS)
        .map(|([low, high], cost)| cost * (low - score).max(score - high).max(0.0))
        .sum()
}

impl Model {
    /// The best places within `radius`, and what they would cost.
    pub fn best(&self, radius: f64) -> Option<(Vec<f64>, f64)> {
        self.solve(radius, 1.0, MISS_COSTS, &Vec::from_iter(0..self.lines.len()))
    }

    /// Sets of goals that cannot be met together, each with none to spare; if `with_room`, not with room for other dice.
    pub fn conflicts(&self, with_room: bool) -> Vec<Vec<usize>> {
        let clash = |goals: &[usize]| {
            self.solve(f64::INFINITY, 0.0, [1.0, f64::from(with_room)], goals)
                .is_some_and(|(_, cost)| cost > 1e-6)
        };
        let (mut rest, mut all) = (Vec::from_iter(0..self.lines.len()), Vec::new());
        while clash(&rest) {
            let mut conflict = rest.clone();
            for &goal in &rest {
                let others = Vec::from_iter(conflict.iter().copied().filter(|&it| it != goal));
                if clash(&others) {
                    conflict = others;
                }
            }
            rest.retain(|goal| !conflict.contains(goal));
            all.push(conflict);
        }
        all
    }

    fn solve(
        &self,
        radius: f64,
        change_cost: f64,
        miss_costs: [f64; 2],
        goals: &[usize],
    ) -> Option<(Vec<f64>, f64)> {
        let (mut problem, from_zero) =
            (Problem::new(OptimizationDirection::Minimize), (0.0, f64::INFINITY));
        let steps = Vec::from_iter(self.places.iter().zip(&self.origins).zip(&self.ends).map(
            |((place, origin), [low, high])| {
                let step =
                    problem.add_var(0.0, ((low - place).max(-radius), (high - place).min(radius)));
                let change = problem.add_var(change_cost, from_zero);
                for side in [-1.0, 1.0] {
                    problem.add_constraint(
                        [(change, 1.0), (step, side)],
                        ComparisonOp::Ge,
                        side * (origin - place),
                    );
                }
                step
            },
        ));
        for line in goals.iter().map(|&goal| &self.lines[goal]) {
            for ([low, high], cost) in line.bounds.into_iter().zip(miss_costs) {
                let miss = problem.add_var(cost, from_zero);
                for (side, bound) in
                    [(1.0, low), (-1.0, high)].into_iter().filter(|it| it.1.is_finite())
                {
                    let terms = steps
                        .iter()
                        .zip(&line.slopes)
                        .filter(|it| *it.1 != 0.0)
                        .map(|(&step, slope)| (step, side * slope));
                    problem.add_constraint(
                        Vec::from_iter(terms.chain([(miss, 1.0)])),
                        ComparisonOp::Ge,
                        side * (bound - line.score),
                    );
                }
            }
        }
        let solution = problem.solve().ok()?.into_solution().ok()?;
        let places =
            steps.iter().zip(&self.places).map(|(&step, place)| place + solution.var_value(step));
        Some((places.collect(), solution.objective()))
    }
}
