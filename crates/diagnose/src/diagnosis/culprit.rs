//! The feature that slows learning most.
//!
//! Each feature, and each series with all its lags, is changed in two ways: it alone is
//! standardized, or it is left out. Steepest descent is timed before and after, to a goal that both
//! reach. The culprit is the one whose change divides the steps most, if by at least [`FASTER`].

use std::collections::BTreeMap;

use numerics::parallel;
use statlearn::Scale;

use super::features::{Compared, suspects};
use super::speed::Speed;
use crate::error::Result;
use crate::problem::Problem;
use crate::remedy::Remedy;

pub(crate) const FASTER: f64 = 1.5;

/// Standardizing a feature or dropping a series costs a decomposition. This is their total, in
/// inputs³, for each of the two. It goes to the likeliest suspects.
const WORK: f64 = 1e7;

#[derive(Clone, Debug)]
pub(crate) struct Culprit {
    pub(crate) name: String,
    pub(crate) features: Vec<usize>,
    /// Each of the two changes, if it helps, with the steps to the goal that is shared.
    pub(crate) standardized: Option<Compared>,
    pub(crate) dropped: Option<Compared>,
}

impl Culprit {
    /// `scaling_helps` says that standardizing every feature does, which earns even the widest
    /// table one decomposition.
    pub(crate) fn find(
        problem: &Problem,
        whole: &Speed,
        without: &[Compared],
        scaling_helps: bool,
    ) -> Result<Option<Self>> {
        let (data, count) = (problem.data(), problem.features.len());
        let affordable = (WORK / (problem.inputs() as f64).powi(3)) as usize;
        let afresh = |changed: statlearn::Result<_>| {
            let mut speed = Speed::afresh(problem, &changed.ok()?).ok()?;
            speed.steps = speed.shared_goal_steps(problem, &whole.errors);
            Some(Compared {
                shared_goal_steps: whole.shared_goal_steps(problem, &speed.errors),
                speed,
            })
        };
        let helps = |change: &Compared| change.gain() >= FASTER;
        let try_both = |(place, (name, features)): (usize, (&str, Vec<usize>))| {
            let rest: Vec<_> = (0..count).filter(|j| !features.contains(j)).collect();
            let dropped = match features[..] {
                _ if rest.is_empty() => None,
                [j] => Some(without[j].clone()),
                _ => (place <= affordable).then(|| afresh(data.select(&rest)))?,
            };
            let rescales = problem.scale != Scale::Standardize
                && place < affordable + usize::from(scaling_helps);
            let standardized =
                rescales.then(|| afresh(data.scaled_only(&features, Scale::Standardize)));
            Some(Self {
                name: name.to_owned(),
                standardized: standardized.flatten().filter(helps),
                dropped: dropped.filter(helps),
                features,
            })
        };
        let ranked = suspects(problem, whole)?;
        let singles = ranked.iter().map(|&j| (&*problem.features[j], vec![j]));
        let series = series(problem, &ranked).into_iter();
        let all = singles.enumerate().chain(series.enumerate());
        let tried = parallel::map(all, try_both).into_iter().flatten();
        // Of equal gains, that of the later column wins, as it repeats an earlier one.
        let order = |a: &Self, b: &Self| {
            let by_gain = a.gain().total_cmp(&b.gain());
            by_gain.then(a.features.cmp(&b.features))
        };
        Ok(tried.filter(|one| one.gain() > 0.0).max_by(order))
    }

    /// Leaving it out, if that saves steps and what is left still clearly beats the mean on new rows.
    pub(crate) fn exclusion(&self, problem: &Problem) -> Option<Remedy> {
        let (errors, new) = (&self.dropped.as_ref()?.speed.errors, problem.new_rows()?);
        let rise = errors - &problem.regression().ok()?.mse;
        let failing = new.failing(problem, &((rise + &new.regression) * 1.1));
        failing
            .is_empty()
            .then(|| problem.excluding(&self.features))
    }

    fn gain(&self) -> f64 {
        let changes = self.standardized.iter().chain(&self.dropped);
        changes.map(Compared::gain).fold(0.0, f64::max)
    }
}

/// Each series that has several lags, in the order of its first among the `ranked` features.
fn series<'a>(problem: &'a Problem, ranked: &[usize]) -> Vec<(&'a str, Vec<usize>)> {
    let mut lags: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for &feature in ranked {
        if let Some(name) = problem.series_of(feature) {
            lags.entry(name).or_default().push(feature);
        }
    }
    let mut all: Vec<_> = lags.into_iter().filter(|one| one.1.len() > 1).collect();
    all.sort_by_key(|one| ranked.iter().position(|&j| j == one.1[0]));
    all
}
