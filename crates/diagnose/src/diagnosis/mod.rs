//! What both papers say about learning a table.

pub(crate) mod culprit;
pub(crate) mod features;
pub(crate) mod redundancy;
pub(crate) mod scalings;
pub(crate) mod speed;

use delta::{Rate, Rule};
use numerics::parallel;
use statlearn::{Bounds, Model, Modes, Scale};

use crate::error::Result;
use crate::new_rows::{Advice, Budget};
use crate::plan::Plan;
use crate::problem::Problem;
use crate::rows::{FarTargets, LongestRows};
use crate::theory::Forecast;
use crate::weights::{expected_model, slowest_inputs, unsettled};
use culprit::{Culprit, FASTER};
use features::Compared;
use redundancy::Redundancy;
use scalings::Cause;
use speed::Speed;

/// A recommendation for a [`Problem`], five answers, and the detail behind them.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    pub(crate) problem: Problem,
    pub(crate) modes: Modes,
    /// The delta rule on random rows, with the features as they stand.
    pub(crate) plan: Plan,
    pub(crate) best: Advice,
    /// Those two with one row at a step, for libraries that have no batches.
    pub(crate) unbatched: [Forecast; 2],
    /// At the user's own rate, and within the user's own steps.
    pub(crate) asked: Option<Forecast>,
    pub(crate) budget: Option<Budget>,
    /// With the features as they stand, and as the best plan has them.
    pub(crate) longest: [LongestRows; 2],
    pub(crate) far_targets: Vec<FarTargets>,
    /// The inputs whose expected weights are still far off when the error has settled.
    pub(crate) unsettled: Vec<usize>,
    pub(crate) slowest_inputs: Vec<usize>,
    pub(crate) speed: Speed,
    pub(crate) culprit: Option<Culprit>,
    /// One for each feature, and one for each input.
    pub(crate) without: Vec<Compared>,
    pub(crate) added: Vec<Compared>,
    pub(crate) scalings: [Option<Speed>; 3],
    pub(crate) blame: Vec<Cause>,
    pub(crate) redundancy: Redundancy,
}

impl Problem {
    /// Predicts how learning will go, without running it.
    pub fn diagnose(&self) -> Result<Diagnosis> {
        self.diagnose_with_progress(|_, _| {})
    }

    /// The same, calling `progress(stages done, stages in all)` as each stage begins.
    pub fn diagnose_with_progress(&self, progress: impl Fn(usize, usize)) -> Result<Diagnosis> {
        Diagnosis::new(self, &progress).map_err(|error| self.explain(error))
    }
}

impl Diagnosis {
    fn new(problem: &Problem, progress: &dyn Fn(usize, usize)) -> Result<Self> {
        let mut stages = 0..5;
        let mut begin = || progress(stages.next().unwrap_or(0), stages.end);
        begin();
        // Both of these are needed, and each takes one thread a long time on a wide table.
        parallel::map([Scale::None, Scale::Standardize], |scale| {
            problem.scaled(scale).data().modes().is_ok()
        });
        let (modes, regression) = (problem.data().modes()?, problem.regression()?);
        let speed = problem.speed()?;
        begin();
        let plan = Plan::new(problem, Rule::Delta, 0.0)?;
        begin();
        let without = features::without_each(problem, &speed)?;
        let added = features::adding_each(problem, &speed)?;
        begin();
        let scalings = scalings::scalings(problem);
        let standardized = scalings[Scale::Standardize as usize].as_ref();
        let helps = speed::gain(speed.steps, standardized.and_then(|it| it.steps)) >= FASTER;
        let culprit = Culprit::find(problem, &speed, &without, helps)?;
        begin();
        let best = Advice::new(plan.quicker().unwrap_or_else(|| plan.clone()));
        let unbatched = |plan: &Plan| match problem.batch {
            1 => Ok(plan.forecast.clone()),
            _ => Result::Ok(plan.on(&plan.problem.with_batch(1))?.forecast),
        };
        let longest = parallel::map([problem, &best.plan.problem], LongestRows::of);
        let rate = plan.forecast.rate.as_stone();
        let settled = expected_model(problem.data(), rate, plan.steps().min(1e300))?;
        Ok(Self {
            problem: problem.clone(),
            modes: modes.clone(),
            unbatched: [unbatched(&plan)?, unbatched(&best.plan)?],
            asked: None,
            budget: None,
            longest: longest.try_into().expect("one for each problem"),
            far_targets: (0..problem.targets.len())
                .filter_map(|o| FarTargets::find(problem, regression, o))
                .collect(),
            unsettled: unsettled(problem, &settled)?,
            slowest_inputs: slowest_inputs(problem)?,
            blame: scalings::blame(problem, &scalings),
            redundancy: Redundancy::new(problem)?,
            plan,
            best,
            speed,
            culprit,
            without,
            added,
            scalings,
        })
    }

    /// The same diagnosis, which also says what will happen at this rate.
    #[must_use]
    pub fn at_rate(&self, rate: Rate) -> Self {
        Self {
            asked: Some(self.plan.theory.at(rate)),
            ..self.clone()
        }
    }

    /// The same diagnosis, which also gives the answer of its [`budget`](Self::budget).
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        let budget = Some(budget);
        Self { budget, ..self }
    }

    /// The three limits on the rate.
    pub fn bounds(&self) -> Bounds {
        self.plan.theory.bounds.expect("the delta rule has bounds")
    }

    /// The highest rate, to two digits, at which no step overshoots and each target's error levels
    /// off within 1% of least squares. It is for the features as they stand.
    pub fn recommended_rate(&self) -> Rate {
        self.plan.forecast.rate
    }

    /// The scaling under which learning is quickest.
    pub fn best_scale(&self) -> Scale {
        self.best.plan.problem.scale
    }

    /// The problem as the recommendation has it: under that scaling, and perhaps with a bias.
    pub fn advised(&self) -> &Problem {
        &self.best.plan.problem
    }

    /// The least-squares fit, in the table's own units.
    pub fn regression(&self) -> &Model {
        &self.plan.regression
    }
}
