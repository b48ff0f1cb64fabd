//! A run of the delta rule: batches of trials, with a look at the weights after each.

use nalgebra::DMatrix;

use crate::divergence::{Health, Watch};
use crate::recorder::Recorder;
use crate::source::Source;
use crate::{Ending, Pairs, Rate, Result, Run};

pub(crate) fn run(
    source: &mut dyn Source,
    mut weights: DMatrix<f64>,
    rate: Rate,
    mut recorder: Recorder,
) -> Result<Run> {
    let mut watch = Watch::new(&weights, source.pairs());
    let mut order = Vec::new();
    let mut before = weights.clone();
    // The step since which the weights have been suspect.
    let mut onset = None;
    let mut ending = recorder.record(0, &weights);

    while ending.is_none() {
        order.clear();
        source.draw(recorder.leeway(), &mut order)?;
        let pairs = source.pairs();
        watch.see(pairs);
        before.copy_from(&weights);
        learn(&mut weights, recorder.sum(), pairs, &order, rate);

        let health = watch.health(&weights);
        if health == Health::Sound {
            onset = None;
        } else if onset.is_none() {
            onset = Some(recorder.step() + first_suspect(&mut before, pairs, &order, rate, &watch));
        }
        ending = match (health, onset) {
            (Health::Lost, Some(step)) => Some(Ending::Diverged { step }),
            _ => recorder.record(order.len(), &weights),
        };
    }
    let ending = match (ending, onset) {
        (Some(Ending::OutOfSteps), Some(step))
            if watch.confirms(&weights, source.pairs(), rate) =>
        {
            Ending::Diverged { step }
        }
        _ => ending.unwrap_or(Ending::OutOfSteps),
    };
    Ok(recorder.finish(ending, weights))
}

/// Replays a batch that ended badly, and counts the trials until the weights first look suspect.
fn first_suspect(
    weights: &mut DMatrix<f64>,
    pairs: &Pairs,
    order: &[usize],
    rate: Rate,
    watch: &Watch,
) -> usize {
    let found = order.iter().position(|&pair| {
        learn(weights, None, pairs, &[pair], rate);
        watch.health(weights) != Health::Sound
    });
    found.map_or(order.len(), |index| index + 1)
}

fn learn(
    weights: &mut DMatrix<f64>,
    mut sum: Option<&mut DMatrix<f64>>,
    pairs: &Pairs,
    order: &[usize],
    rate: Rate,
) {
    let mut error = nalgebra::DVector::zeros(weights.nrows());
    for &pair in order {
        let input = pairs.inputs().column(pair);
        error.copy_from_slice(pairs.target(pair));
        error.gemv(-1.0, weights, &input, 1.0);
        weights.ger(rate.as_stone(), &error, &input, 1.0);
        if let Some(sum) = &mut sum {
            **sum += &*weights;
        }
    }
}
