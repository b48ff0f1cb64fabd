//! What "near" means, which rate to recommend, and how long it will take.

use delta::{Rate, Rule};
use statlearn::{Approximation, Curve, Lms, Modes, Scale};

use crate::words::{digits, roughly};
use crate::{Problem, Result};

/// An error is near another when it is within this fraction of it.
pub(crate) const NEAR: f64 = 0.01;

/// Scaling is worth advising if it saves this factor in steps.
const WORTHWHILE: f64 = 10.0;

/// The size of some targets, which says what "near" means where a fit is exact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Yardstick {
    pub(crate) variance: f64,
    /// The error at zero weights.
    pub(crate) start: f64,
}

impl Yardstick {
    /// One for each target.
    pub(crate) fn each(problem: &Problem) -> Result<Vec<Self>> {
        let constant = problem.data.select(&[])?.with_bias(true);
        let means = constant.moments().target_mean();
        let variances = constant
            .model(&nalgebra::DMatrix::from_column_slice(
                means.len(),
                1,
                means.as_slice(),
            ))?
            .mse;
        let of_target = |(&variance, mean): (&f64, &f64)| Self {
            variance,
            start: variance + mean * mean,
        };
        Ok(variances.iter().zip(&means).map(of_target).collect())
    }

    /// For the mean error over the targets.
    pub(crate) fn mean(problem: &Problem) -> Result<Self> {
        let each = Self::each(problem)?;
        let mean =
            |part: fn(&Self) -> f64| each.iter().map(|one| part(one) / each.len() as f64).sum();
        Ok(Self {
            variance: mean(|one| one.variance),
            start: mean(|one| one.start),
        })
    }

    /// An error too small to matter: five digits of the spread, or twelve of the size.
    pub(crate) fn negligible(self) -> f64 {
        (1e-10 * self.variance).max(1e-24 * self.start)
    }

    /// How far above `error` still counts as near it.
    pub(crate) fn slack(self, error: f64) -> f64 {
        (NEAR * error).max(self.negligible())
    }

    /// Whether an error is too small for fractions of it to matter.
    pub(crate) fn is_exact(self, error: f64) -> bool {
        NEAR * error <= self.negligible()
    }

    /// The steps that steepest descent takes at 1/λmax to come near `least`, from each mode's
    /// eigenvalue and share. It has no jitter, so it measures the table alone.
    pub(crate) fn descent_steps(self, modes: &[(f64, f64)], least: f64) -> Option<f64> {
        let largest = modes.last()?.0;
        let curve = Curve::descent(modes.iter().copied(), 0.0, Rate::stone(1.0 / largest).ok()?);
        curve.steps_to(self.slack(least))
    }

    pub(crate) fn descent_steps_of(self, modes: &Modes) -> Option<f64> {
        let shares = modes.shares();
        let pairs = modes
            .eigenvalues()
            .iter()
            .copied()
            .zip(shares.iter().copied());
        self.descent_steps(&pairs.collect::<Vec<_>>(), modes.least_mse())
    }
}

/// What theory says of one rule on one problem, at any rate.
pub(crate) struct Theory<'a> {
    modes: &'a Modes,
    /// `None` for steepest descent.
    lms: Option<Lms>,
    yardstick: Yardstick,
    /// The error to which the rule tends as its rate falls.
    pub(crate) limit: f64,
    /// The rate past which the expected error grows.
    pub(crate) bound: Rate,
    pub(crate) recommended: Rate,
}

/// What theory says of one rule at one rate.
#[derive(Clone, Debug)]
pub(crate) struct Forecast {
    pub(crate) rate: Rate,
    pub(crate) curve: Curve,
    /// Where the error levels off, unless it grows.
    pub(crate) floor: Option<f64>,
    /// The steps until it is near that floor.
    pub(crate) steps: Option<f64>,
    pub(crate) approximation: Approximation,
}

impl<'a> Theory<'a> {
    /// The recommended rate is the highest whose floor is near the rule's limit, and at which no
    /// step overshoots its own row. That is at most half of each bound.
    pub(crate) fn new(problem: &'a Problem, rule: Rule) -> Result<Self> {
        let (data, yardstick) = (&problem.data, Yardstick::mean(problem)?);
        let modes = data.modes()?;
        let (lms, overshoots) = match rule {
            Rule::Steepest => (None, modes.mean_bound()?.as_stone() / 2.0),
            Rule::Normalized => (Some(data.normalized_lms()?), 1.0),
            _ => (Some(data.lms()?), data.bounds()?.every_row.as_stone() / 2.0),
        };
        let (mut limit, mut bound, mut rate) = (modes.least_mse(), modes.mean_bound()?, overshoots);
        if let Some(lms) = &lms {
            bound = lms.mean_square_bound();
            limit = lms.floor(Rate::stone(1e-12 * rate)?).unwrap_or(limit);
            let quiet = lms.rate_for_floor(limit + yardstick.slack(limit));
            rate = quiet.map_or(rate, |quiet| quiet.as_stone().min(rate));
        }
        Ok(Self {
            modes,
            lms,
            yardstick,
            limit,
            bound,
            recommended: Rate::stone(rounded_down(rate))?,
        })
    }

    pub(crate) fn at(&self, rate: Rate) -> Forecast {
        let curve = self
            .lms
            .as_ref()
            .map_or_else(|| self.modes.descent(rate), |lms| lms.curve(rate));
        let floor = curve.floor();
        let steps =
            floor.and_then(|floor| curve.steps_to(floor + self.yardstick.slack(self.limit)));
        let approximation = self
            .lms
            .as_ref()
            .map(Lms::approximation)
            .unwrap_or_default();
        Forecast {
            rate,
            curve,
            floor,
            steps,
            approximation,
        }
    }
}

/// Two digits, so that the rate shown is the rate used.
fn rounded_down(rate: f64) -> f64 {
    let round = |value: f64| digits(value, 2).parse().unwrap_or(value);
    let unit = 10f64.powf(rate.log10().floor() - 1.0);
    round((rate / unit + 1e-9).floor() * unit)
}

/// The sentence that advises standardizing, if that would save most of these steps.
pub(crate) fn scaling_advice(
    problem: &Problem,
    standardized: &Problem,
    rule: Rule,
    steps: Option<f64>,
) -> Option<String> {
    let yardstick = Yardstick::mean(problem).ok()?;
    let descent = |problem: &Problem| yardstick.descent_steps_of(problem.data.modes().ok()?);
    // Steepest descent is quick to ask, and spares most tables a second set of fourth moments.
    if descent(problem)? < 3.0 * descent(standardized)?.max(1.0) {
        return None;
    }
    let theory = Theory::new(standardized, rule).ok()?;
    let fewer = theory.at(theory.recommended).steps?;
    let bias = if problem.bias {
        ""
    } else {
        ", and without --no-bias,"
    };
    (steps? >= WORTHWHILE * fewer.max(100.0)).then(|| {
        format!(
            "With --scale standardize{bias} it would take about {}.",
            roughly(fewer)
        )
    })
}

/// Centred features cannot give a target its mean, so this always has a bias.
pub(crate) fn standardized(problem: &Problem) -> Problem {
    match (problem.scale, problem.bias) {
        (Scale::Standardize, true) => problem.clone(),
        _ => problem.scaled(Scale::Standardize).with_bias(true),
    }
}

/// About as many steps of single trials as take a second.
pub(crate) fn steps_per_second(problem: &Problem) -> f64 {
    let weights = problem.data.moments().inputs() * problem.data.moments().outputs();
    let far_apart = problem.data.rows() * problem.inputs() > 1 << 19;
    1e9 / (weights as f64 / 2.0
        + if far_apart {
            100.0 + problem.inputs() as f64
        } else {
            20.0
        })
}
