//! Which rate to recommend for a rule, and what any rate will do.

use delta::{Rate, Rule};
use report::words::round_down;
use statlearn::{Approximation, Bounds, Curve, Lms};

use crate::error::{Error, Result};
use crate::problem::Problem;
use crate::rows::Jitter;
use crate::tolerance::NEAR;

/// What theory says of one rule on one problem, at any rate.
#[derive(Clone, Debug)]
pub(crate) struct Theory {
    /// For the mean error over the targets, and then two more if there are several.
    laws: Vec<Law>,
    /// Only of the delta rule.
    pub(crate) bounds: Option<Bounds>,
    /// The rate past which the expected error grows.
    pub(crate) bound: Rate,
    /// The highest rate at which every target's floor is near the rule's limit, and no step on
    /// random rows overshoots. That is at most half of the bound.
    pub(crate) recommended: Rate,
    /// The same for rows in any order. It is lower only for batches, which may then be all long rows.
    pub(crate) in_any_order: Rate,
}

/// How one error falls.
#[derive(Clone, Debug)]
struct Law {
    /// `None` for steepest descent.
    lms: Option<Lms>,
    bounds: Option<Bounds>,
    /// Each mode's eigenvalue and share.
    modes: Vec<(f64, f64)>,
    least: f64,
    /// The error to which the rule tends as its rate falls.
    limit: f64,
    slack: f64,
    /// How far above its floor the error has settled.
    settled: f64,
}

/// What theory says of one rule at one rate.
#[derive(Clone, Debug)]
pub(crate) struct Forecast {
    pub(crate) rate: Rate,
    /// Of the mean error over the targets.
    pub(crate) curve: Curve,
    /// Where that levels off, unless it grows.
    pub(crate) floor: Option<f64>,
    /// The steps until every target's error is near its floor.
    pub(crate) steps: Option<f64>,
    /// How many slacks the worst target's floor lies above least squares.
    pub(crate) excess: f64,
    pub(crate) approximation: Approximation,
}

impl Theory {
    pub(crate) fn new(problem: &Problem, rule: Rule, epsilon: f64) -> Result<Self> {
        if rule == Rule::Steepest && problem.batch > 1 {
            return Err(Error::BatchOfDescent);
        }
        let whole = Law::new(problem, rule, epsilon)?;
        let (bounds, mean) = (whole.bounds, problem.data().modes()?.mean_bound()?);
        let bound = whole.lms.as_ref().map_or(mean, Lms::mean_square_bound);
        let mut laws = vec![whole];
        if problem.targets.len() > 1 {
            laws.extend(Law::of_several(problem, rule, epsilon)?);
        }
        // A step overshoots if η times its curvature passes 1. A row's is ‖x‖², and the table's λmax.
        let of_table = 2.0 / mean.as_stone();
        let (of_row, of_step) = match bounds {
            Some(bounds) => {
                let of_row = 2.0 / bounds.every_row.as_stone();
                let part = 1.0 / problem.batch as f64;
                (of_row, part * of_row + (1.0 - part) * of_table)
            }
            None if rule == Rule::Normalized => (1.0, 1.0),
            None => (of_table, of_table),
        };
        let quiet = laws.iter().filter_map(Law::quiet_rate);
        let rate = quiet.fold(1.0 / of_step, f64::min);
        // Two digits, so that the rate shown is the rate used. The factor forgives rounding.
        let shown = |rate: f64| Rate::stone(round_down(rate * (1.0 + 1e-9), 2));
        Ok(Self {
            laws,
            bounds,
            bound: bounds.map_or(bound, |bounds| bounds.mean_square),
            recommended: shown(rate)?,
            in_any_order: shown(rate.min(1.0 / of_row))?,
        })
    }

    /// How many slacks above least squares the rule ends, however low its rate.
    pub(crate) fn least_excess(&self) -> f64 {
        let excess = |law: &Law| (law.limit - law.least) / law.settled;
        self.laws.iter().map(excess).fold(0.0, f64::max)
    }

    pub(crate) fn at(&self, rate: Rate) -> Forecast {
        let mut curves: Vec<_> = self.laws.iter().map(|law| law.curve(rate)).collect();
        let (mut steps, mut excess) = (Some(0.0_f64), 0.0_f64);
        for (law, curve) in self.laws.iter().zip(&curves) {
            let floor = curve.floor().filter(|_| rate < self.bound);
            let own = floor.and_then(|floor| curve.steps_to(floor + law.settled));
            steps = steps.zip(own).map(|(most, own)| most.max(own));
            excess = excess.max(floor.map_or(f64::INFINITY, |f| (f - law.least) / law.slack));
        }
        let (curve, lms) = (curves.swap_remove(0), self.laws[0].lms.as_ref());
        Forecast {
            rate,
            floor: curve.floor().filter(|_| rate < self.bound),
            curve,
            steps,
            excess,
            approximation: lms.map(Lms::approximation).unwrap_or_default(),
        }
    }
}

impl Law {
    /// For the mean error over the targets.
    fn new(problem: &Problem, rule: Rule, epsilon: f64) -> Result<Self> {
        let modes = problem.data().modes()?;
        let batched = (problem.batch > 1).then(|| problem.data().batched(problem.batch));
        let data = batched.as_ref().unwrap_or(problem.data());
        let (lms, bounds) = match rule {
            Rule::Steepest => (None, None),
            Rule::Normalized => (Some(data.normalized_lms_with(epsilon)?), None),
            _ => (Some(data.lms()?), Some(data.bounds()?)),
        };
        let limit = lms.as_ref().and_then(|lms| {
            lms.floor(Rate::stone(1e-12 * lms.mean_square_bound().as_stone()).ok()?)
        });
        let limit = limit.unwrap_or(modes.least_mse());
        let slacks = problem.slacks(&problem.regression()?.mse);
        let slack = slacks.mean().max(NEAR * limit);
        let values = modes.eigenvalues().iter().copied();
        Ok(Self {
            lms,
            bounds,
            modes: values.zip(modes.shares().iter().copied()).collect(),
            least: modes.least_mse(),
            limit,
            slack,
            settled: slack,
        })
    }

    /// A target in small units hardly shows in the mean error. So the rate must also suit the
    /// noisiest target alone, and the steps must suit all the targets in units of their slacks.
    fn of_several(problem: &Problem, rule: Rule, epsilon: f64) -> Result<[Self; 2]> {
        let fit = problem.regression()?;
        let slacks = problem.slacks(&fit.mse);
        let jitter = Jitter::of(problem, &problem.data().errors(fit)?, &slacks);
        let noisiest = problem.with_targets(&[(jitter.each.imax(), 1.0)])?;
        let unit = |o: usize| (o, slacks[o].max(f64::MIN_POSITIVE).sqrt());
        let level = problem.with_targets(&Vec::from_iter((0..slacks.len()).map(unit)))?;
        let noisiest = Self::new(&noisiest, rule, epsilon)?;
        let mut level = Self::new(&level, rule, epsilon)?;
        // Once the sum of what is left is within one slack, so is each target's part.
        level.settled /= slacks.len() as f64;
        Ok([noisiest, level])
    }

    /// The highest rate whose floor is near the limit.
    fn quiet_rate(&self) -> Option<f64> {
        let rate = self.lms.as_ref()?.rate_for_floor(self.limit + self.slack)?;
        Some(rate.as_stone())
    }

    fn curve(&self, rate: Rate) -> Curve {
        match &self.lms {
            Some(lms) => lms.curve(rate),
            None => Curve::descent(self.modes.iter().copied(), self.least, rate),
        }
    }
}
