//! A run of steepest descent.

use nalgebra::DMatrix;
use numerics::vector::norm;

use crate::recorder::Recorder;
use crate::{Correlations, Ending, Result, Run};

/// A stable rate shrinks every mode of the gradient, so growth by this factor proves divergence.
const GROWTH: f64 = 10.0;

pub(crate) fn run(
    correlations: &Correlations,
    mut weights: DMatrix<f64>,
    mut recorder: Recorder,
) -> Result<Run> {
    let mut downhill = correlations.downhill(&weights);
    // A start at the very bottom has a gradient of pure rounding, which may well grow tenfold.
    let terms = weights.abs() * correlations.r.abs() + correlations.r_io.abs();
    let rounding = f64::EPSILON.sqrt() * norm(terms.as_slice());
    let limit = GROWTH * norm(downhill.as_slice()).max(rounding);

    let mut ending = recorder.record(0, &weights);
    loop {
        if let Some(ending) = ending {
            return recorder.finish(ending, weights);
        }
        weights += downhill * recorder.plan.rate.as_stone();
        downhill = correlations.downhill(&weights);
        if let Some(sum) = &mut recorder.sum {
            *sum += &weights;
        }
        let slope = norm(downhill.as_slice());
        if !slope.is_finite() || slope > limit {
            let step = recorder.step + 1;
            return recorder.finish(Ending::Diverged { step }, weights);
        }
        ending = recorder.record(1, &weights);
    }
}
