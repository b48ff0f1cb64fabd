//! Each feature added and dropped, by Bakker's Eq. 17, from one decomposition.

use border::Spectrum;
use nalgebra::{DMatrix, DVectorView};
use numerics::geometric::power;
use numerics::parallel;
use numerics::vector::largest;
use statlearn::Modes;

use super::speed::{Errors, Speed, gain};
use crate::error::Result;
use crate::problem::Problem;

/// Following every mode through every feature costs inputs⁴, so it stops here.
pub(crate) const MOST_FOLLOWED: usize = 600;

/// Past that, steps are found without the last feature, and without each of this many suspects.
const SUSPECTS: usize = 20;

/// Some of the inputs, compared with the same ones with or without a feature.
#[derive(Clone, Debug)]
pub(crate) struct Compared {
    pub(crate) speed: Speed,
    /// The steps with the feature, until the error is near the least without it.
    pub(crate) shared_goal_steps: Option<f64>,
}

impl Compared {
    /// The factor by which losing the feature divides the steps.
    pub(crate) fn gain(&self) -> f64 {
        gain(self.shared_goal_steps, self.speed.steps)
    }
}

/// The spectrum of R, with the digits that Eq. 17 needs beside an input such as a timestamp.
///
/// A huge input's part in a slow mode is tiny, and yet it decides what is left without that input.
/// The eigenvectors have it only to within 1e-16, but the whitener has it to its own size.
pub(crate) fn spectrum(problem: &Problem) -> Result<Spectrum> {
    let (modes, sizes) = (problem.data().modes()?, problem.sizes());
    let (values, zeros) = (modes.eigenvalues(), problem.inputs() - modes.rank());
    let refined = |input: usize, k: usize, part: f64| {
        let root = values[k].sqrt();
        match k >= zeros && part.abs() < 1e-3 && sizes[input] > 1e3 * root {
            true => modes.whitener()[(input, k - zeros)] * root,
            false => part,
        }
    };
    let vectors = modes.vectors().map_with_location(refined);
    Ok(Spectrum::from_parts(values, &vectors)?)
}

/// Whether Eq. 17 cannot drop this input. Among dependent inputs, a huge one's part in a mode of
/// zero is lost in rounding, so what is left gets a decomposition of its own.
fn is_delicate(problem: &Problem, whole: &Speed, input: usize) -> bool {
    let sizes = problem.sizes();
    let dwarfs = |&other: &f64| other > 0.0 && sizes[input] > 1e9 * other;
    whole.zeros() > 0 && sizes.iter().any(dwarfs)
}

fn afresh(problem: &Problem, features: impl Iterator<Item = usize>) -> Result<Speed> {
    let data = problem.data().select(&features.collect::<Vec<_>>())?;
    let errors = data.regression()?.mse;
    Ok(Speed::of_modes(problem, data.modes()?, &errors))
}

/// The features, by their part in the two modes that set the time: the fastest, which limits the
/// rate, and the one that holds the most error at the end.
pub(crate) fn suspects(problem: &Problem, whole: &Speed) -> Result<Vec<usize>> {
    let modes = problem.data().modes()?;
    let (shares, steps) = (modes.shares(), whole.steps.unwrap_or(1e300));
    let left = |(value, share): (&f64, &f64)| share * power(value / whole.largest(), 2.0 * steps);
    let last = largest(whole.values.iter().zip(&shares).map(left));
    let part = |j: usize| {
        let row = modes.vectors().row(problem.offset() + j);
        row[last].hypot(row[problem.inputs() - 1])
    };
    let mut features: Vec<_> = (0..problem.features.len()).collect();
    features.sort_by(|&a, &b| part(b).total_cmp(&part(a)));
    Ok(features)
}

/// The inputs without each feature.
pub(crate) fn without_each(problem: &Problem, whole: &Speed) -> Result<Vec<Compared>> {
    let (modes, fit) = (problem.data().modes()?, problem.regression()?);
    let (spectrum, count) = (spectrum(problem)?, problem.features.len());
    let (correlations, mean_errors) = (modes.target_correlations(), modes.least_mse_without());
    let (mut followed, mut ends) = (suspects(problem, whole)?, Vec::new());
    if problem.inputs() > MOST_FOLLOWED {
        followed.splice(SUSPECTS.., [count - 1]);
        ends = spectrum.drop_each();
    }
    let without = |(j, weights): (usize, DVectorView<f64>)| {
        // Losing a feature raises each target's error in proportion to its weight squared.
        let input = problem.offset() + j;
        let parts = (weights / weights.amax().max(f64::MIN_POSITIVE)).map(|w| w * w);
        let rise = (mean_errors[input] - modes.least_mse()) / parts.mean().max(f64::EPSILON);
        let errors = &(&fit.mse + parts * rise);
        let speed = if !followed.contains(&j) {
            Speed::untimed(errors, ends[input].condition_on_range())
        } else if is_delicate(problem, whole, input) {
            afresh(problem, (0..count).filter(|&other| other != j))?
        } else {
            let rest = spectrum.modes_without(input, &correlations)?;
            Speed::new(problem, rest.values.as_slice(), rest.shares, errors)
        };
        let shared_goal_steps = speed
            .steps
            .and_then(|_| whole.shared_goal_steps(problem, &speed.errors));
        Ok(Compared {
            speed,
            shared_goal_steps,
        })
    };
    let each = fit.weights.column_iter().enumerate();
    parallel::map(each, without).into_iter().collect()
}

/// The first input, the first two, and so on, unless there are too many.
pub(crate) fn adding_each(problem: &Problem, whole: &Speed) -> Result<Vec<Compared>> {
    if problem.inputs() > MOST_FOLLOWED {
        return Ok(Vec::new());
    }
    let (modes, spectrum) = (problem.data().modes()?, spectrum(problem)?);
    let leading = spectrum.leading_modes(&modes.target_correlations())?;
    let errors = leading_errors(modes, &spectrum, &whole.errors, &leading);
    // The leading inputs are found by dropping the last again and again.
    let delicate = (0..problem.inputs()).rfind(|&input| is_delicate(problem, whole, input));
    let starts = problem.tolerances.iter().map(|one| one.start);
    let (mut before, mut added) = (Errors::from_vec(starts.collect()), Vec::new());
    for (last, (first, errors)) in leading.into_iter().zip(errors).enumerate() {
        let speed = match Some(last) < delicate {
            true => afresh(problem, 0..last + 1 - problem.offset())?,
            false => Speed::new(problem, first.values.as_slice(), first.shares, &errors),
        };
        let shared_goal_steps = speed.shared_goal_steps(problem, &before);
        before.clone_from(&speed.errors);
        added.push(Compared {
            speed,
            shared_goal_steps,
        });
    }
    Ok(added)
}

/// Each target's least error with the first input, the first two, and so on.
///
/// Subtracting the shares from the error at the start would cancel. So this is Gram–Schmidt on
/// Λ^½ Qᵀ, whose columns have the same inner products as the inputs, and it sums what is left.
fn leading_errors(
    modes: &Modes,
    spectrum: &Spectrum,
    least: &Errors,
    leading: &[border::Modes],
) -> Vec<Errors> {
    let (n, correlations) = (leading.len(), modes.target_correlations());
    let roots = modes.eigenvalues().map(f64::sqrt);
    let mut columns = DMatrix::from_fn(n, n + least.len(), |k, j| match j.checked_sub(n) {
        _ if roots[k] == 0.0 => 0.0,
        None => roots[k] * spectrum.vectors()[(j, k)],
        Some(output) => correlations[(k, output)] / roots[k],
    });
    let mut rank = 0;
    let errors = |(j, first): (usize, &border::Modes)| {
        let new_rank = first.values.iter().filter(|value| **value > 0.0).count();
        let direction = columns.column(j).try_normalize(0.0);
        if let Some(direction) = direction.filter(|_| new_rank > rank) {
            let mut rest = columns.columns_range_mut(j..);
            rest.ger(-1.0, &direction, &rest.tr_mul(&direction), 1.0);
        }
        rank = new_rank;
        let left = |o: usize| f64::from(rank < modes.rank()) * columns.column(n + o).norm_squared();
        least.map_with_location(|o, _, least| least + left(o))
    };
    leading.iter().enumerate().map(errors).collect()
}
