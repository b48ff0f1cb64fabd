//! Raw, centred and standardized side by side, and what is to blame.

use nalgebra::DMatrix;
use statlearn::Scale;

use super::features::{MOST_FOLLOWED, spectrum};
use super::speed::{Errors, Speed, gain};
use crate::error::Result;
use crate::problem::{Problem, SCALES};

/// Mending a cause must divide the steps by this much for it to be blamed.
const NOTABLE: f64 = 10.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cause {
    Offset,
    Scale,
    Collinearity,
}

/// The speed under each of [`SCALES`], where it can be found.
pub(crate) fn scalings(problem: &Problem) -> [Option<Speed>; 3] {
    let speed = |scale| -> Result<Speed> {
        let (view, raw) = (problem.scaled(scale), problem.scaled(Scale::None));
        // With a bias, every scaling has the same fit.
        let fitted = if problem.bias { problem } else { &view };
        let errors = &fitted.regression()?.mse;
        let wide = problem.bias && problem.inputs() > MOST_FOLLOWED;
        let is_full = || raw.data().modes().is_ok_and(|m| m.rank() == raw.inputs());
        if wide && scale == Scale::Center && problem.scale != scale && is_full() {
            return centred(&raw, errors);
        }
        Ok(Speed::of_modes(problem, view.data().modes()?, errors))
    };
    SCALES.map(|scale| speed(scale).ok())
}

/// What slows the raw table, the worst first. Each cause is mended in turn, and timed
/// to the raw table's goal. A mended table has a bias, since its features are centred.
pub(crate) fn blame(problem: &Problem, own: &[Option<Speed>; 3]) -> Vec<Cause> {
    let with_bias = (!problem.bias).then(|| scalings(&problem.with_bias(true)));
    let [_, centred, standardized] = with_bias.as_ref().unwrap_or(own);
    let steps = |speed: &Option<Speed>| {
        let speed = speed.as_ref()?;
        speed.shared_goal_steps(problem, &own[0].as_ref().unwrap_or(speed).errors)
    };
    let mut so_far = steps(&own[0]);
    // Uncorrelated inputs of one size are learned in a single step.
    let mut causes = Vec::new();
    for (cause, mended) in [
        (Cause::Offset, steps(centred)),
        (Cause::Scale, steps(standardized)),
        (Cause::Collinearity, Some(1.0)),
    ] {
        causes.push((cause, gain(so_far, mended)));
        so_far = so_far.into_iter().chain(mended).reduce(f64::min);
    }
    causes.retain(|(_, factor)| *factor >= NOTABLE);
    causes.sort_by(|a, b| b.1.total_cmp(&a.1));
    causes.into_iter().map(|(cause, _)| cause).collect()
}

/// The speed of the centred table from the modes of the raw one, which has a bias and full rank.
///
/// The inverse of the features' covariance is R⁻¹ without the bias's row and column. So Eq. 17
/// gives its modes in O(n²), where a new decomposition would take O(n³).
fn centred(raw: &Problem, errors: &Errors) -> Result<Speed> {
    let (modes, n) = (raw.data().modes()?, raw.inputs());
    let (values, correlations) = (modes.eigenvalues(), modes.target_correlations());
    let inverse = border::Spectrum::from_parts(&values.map(f64::recip), spectrum(raw)?.vectors())?;
    // The least-squares weights along the modes of R⁻¹, which come in the opposite order.
    let weights = DMatrix::from_fn(n, errors.len(), |k, o| {
        correlations[(n - 1 - k, o)] / values[n - 1 - k]
    });
    let rest = inverse.modes_without(0, &weights)?;
    let of_features = rest.values.iter().zip(rest.shares.row_iter());
    let mut modes: Vec<_> = of_features.map(|(v, w)| (v.recip(), w / *v)).collect();
    modes.push((1.0, raw.data().moments().target_mean().transpose()));
    modes.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (values, rows): (Vec<_>, Vec<_>) = modes.into_iter().unzip();
    Ok(Speed::new(raw, &values, DMatrix::from_rows(&rows), errors))
}
