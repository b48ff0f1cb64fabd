//! Which features to keep, and at what rate, if only so many steps are allowed.
//!
//! Each fold scales and orders the features by the rows that it learns. For each count and rate,
//! the expected weights are then judged on the rows held out, and their jitter is added.

use delta::Rate;
use numerics::parallel;
use numerics::vector::largest;
use report::words::round_down;
use statlearn::Scale;

use super::folds::{Tally, baseline, splits};
use super::learners::Learners;
use crate::diagnosis::Diagnosis;
use crate::error::{Error, Result};
use crate::problem::Problem;

/// The rates that are tried for each count.
const RATES: usize = 24;

/// Every count up to this is tried. Each further one is a quarter more than the last.
const EVERY_COUNT: usize = 128;

/// The order in which a [`Budget`] adds the features.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adding {
    /// The problem's own.
    InOrder,
    /// Forward selection: next comes the one that lowers the least error most.
    Forward,
}

/// The features and the rate that do best on new rows within a number of steps.
#[derive(Clone, Debug)]
pub struct Budget {
    pub(crate) steps: usize,
    pub(crate) adding: Adding,
    /// Under the scaling that is advised.
    pub(crate) problem: Problem,
    pub(crate) adds_bias: bool,
    /// The features, of which each choice keeps the first so many.
    pub(crate) order: Vec<usize>,
    pub(crate) by_count: Vec<Choice>,
    /// Always answering the mean, which keeps no feature.
    pub(crate) mean: Choice,
    /// The best by count, unless none clearly beats the mean.
    pub(crate) best: Choice,
}

/// A number of features at its best rate, and the error on new rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub(crate) count: usize,
    pub(crate) rate: Option<Rate>,
    pub(crate) mse: f64,
    pub(crate) standard_error: f64,
}

impl Diagnosis {
    /// Says which features to keep, and at what rate, if the delta rule may take only this many
    /// steps. It calls `progress(folds done, folds in all)` as each fold begins.
    pub fn budget(
        &self,
        steps: usize,
        adding: Adding,
        progress: impl Fn(usize, usize),
    ) -> Result<Budget> {
        if self.problem.rows() < 2 {
            return Err(Error::OneRow);
        }
        // Beside centred features the bias is a mode of its own, whose jitter is known exactly.
        let problem = match self.advised() {
            raw if raw.bias && raw.scale == Scale::None => raw.scaled(Scale::Center),
            scaled => scaled.clone(),
        };
        let whole = Learners::new(&problem, problem.data(), adding)?;
        let order = whole.order.clone();
        let next = |&count: &usize| {
            let step = if count < EVERY_COUNT { 1 } else { count / 4 };
            (count < order.len()).then(|| order.len().min(count + step))
        };
        let counts: Vec<_> = std::iter::successors(Some(1), next).collect();
        // The rates fall from the limit to one at which all the steps together hardly move a weight.
        let fall = |k: usize| (4.0 * steps.max(1) as f64).powf(k as f64 / (RATES - 1) as f64);
        let rates = |&count: &usize| {
            let limit = whole.limit(count);
            std::array::from_fn(|k| round_down(limit / fall(k), 2))
        };
        let rates: Vec<[f64; RATES]> = counts.iter().map(rates).collect();
        let (splits, mut folds) = (splits(&problem, 10)?, Vec::new());
        for split in &splits {
            progress(folds.len(), splits.len());
            let (learned, new) = problem.data().split(split)?;
            let fold = Learners::new(&problem, &learned, adding)?;
            let (mean, new) = (baseline(&learned, &new)?, fold.arranged(&new)?);
            let each = parallel::map(counts.iter().zip(&rates), |(&count, rates)| {
                let limit = fold.limit(count);
                let rates = rates.map(|rate| rate.min(limit));
                fold.judge(count, &rates, steps as f64, &new, &mean)
            });
            let mut tallies = each.into_iter().collect::<Result<Vec<_>>>()?.concat();
            tallies.push(Tally::of(&problem, &mean, |o, row| mean[(o, row)]));
            folds.push(tallies);
        }
        let tallies = Tally::totals(folds);
        let choice = |count, rate, tally: &Tally| Choice {
            count,
            rate,
            mse: tally.errors().mean(),
            standard_error: tally.standard_error(),
        };
        let mean = choice(0, None, &tallies[counts.len() * RATES]);
        let (mut by_count, mut best) = (Vec::new(), (mean, 0.0));
        for ((&count, rates), tallies) in counts.iter().zip(&rates).zip(tallies.chunks(RATES)) {
            let k = largest(tallies.iter().map(Tally::gain));
            let own = choice(count, Some(Rate::stone(rates[k])?), &tallies[k]);
            if tallies[k].beats_the_mean() && tallies[k].gain() > best.1 {
                best = (own, tallies[k].gain());
            }
            by_count.push(own);
        }
        Ok(Budget {
            steps,
            adding,
            adds_bias: problem.bias != self.problem.bias,
            problem,
            order,
            by_count,
            mean,
            best: best.0,
        })
    }
}
