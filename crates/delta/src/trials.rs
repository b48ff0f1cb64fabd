//! A run of the delta rule: some thousands of trials at a time, with a test for divergence after each lot.

use nalgebra::DMatrix;
use numerics::lms::Trials;

use crate::divergence::{Monitor, Status};
use crate::recorder::{Plan, Recorder};
use crate::source::Source;
use crate::{Ending, Result, Run};

pub(crate) fn run(
    mut source: Source,
    mut weights: DMatrix<f64>,
    mut recorder: Recorder,
) -> Result<Run> {
    let plan = recorder.plan;
    let threads = match plan.threads {
        0 => numerics::parallel::threads(),
        chosen => chosen,
    };
    let mut monitor = Monitor::new(&weights, &source.pairs);
    let mut order = Vec::new();
    let mut before = DMatrix::zeros(weights.nrows(), weights.ncols());
    // The step since which the weights have been suspect.
    let mut onset = None;
    let mut ending = recorder.record(0, &weights);

    let ending = loop {
        if let Some(ending) = ending {
            break ending;
        }
        let trials = if plan.batch > 1 {
            mean_step(&mut source, plan, &mut weights, &mut monitor)?;
            recorder.sum.iter_mut().for_each(|sum| *sum += &weights);
            None
        } else {
            source.draw(recorder.leeway(), &mut order)?;
            let pairs = &*source.pairs;
            let trials = Trials {
                inputs: pairs.inputs(),
                targets: pairs.targets(),
                order: &order,
                eta: plan.rate.as_stone(),
            };
            monitor.see(pairs);
            before.as_mut_slice().copy_from_slice(weights.as_slice());
            trials.learn(&mut weights, recorder.sum.as_mut(), threads);
            Some(trials)
        };

        let status = monitor.status(&weights);
        if status == Status::Stable {
            onset = None;
        } else if onset.is_none() {
            let steps = trials.map_or(1, |trials| {
                trials_until_suspect(trials, &mut before, &monitor)
            });
            onset = Some(recorder.step + steps);
        }
        ending = match (status, onset) {
            (Status::Diverged, Some(step)) => Some(Ending::Diverged { step }),
            _ => recorder.record(trials.map_or(1, |trials| trials.order.len()), &weights),
        };
    };
    // An average can hold a burst from which the weights themselves have recovered.
    let exploded = |weights| monitor.has_exploded(weights, &source.pairs, plan.rate);
    let average = recorder.average();
    if ending == Ending::OutOfSteps && (exploded(&weights) || average.iter().any(exploded)) {
        let step = onset.unwrap_or(recorder.step);
        return recorder.finish(Ending::Diverged { step }, weights);
    }
    recorder.finish(ending, weights)
}

/// W ← W + η · mean(δ iᵀ), over the next batch.
fn mean_step(
    source: &mut Source,
    plan: &Plan,
    weights: &mut DMatrix<f64>,
    monitor: &mut Monitor,
) -> Result<()> {
    let (before, mut left) = (weights.clone(), plan.batch);
    let share = plan.rate.as_stone() / plan.batch as f64;
    while left > 0 {
        let mut order = Vec::new();
        source.draw(left.min(1024), &mut order)?;
        let pairs = &*source.pairs;
        monitor.see(pairs);
        let inputs = pairs.inputs().select_columns(&order);
        let errors = pairs.targets().select_columns(&order) - &before * &inputs;
        weights.gemm(share, &errors, &inputs.transpose(), 1.0);
        left -= order.len();
    }
    Ok(())
}

/// Replays trials that ended badly, one at a time.
fn trials_until_suspect(trials: Trials, weights: &mut DMatrix<f64>, monitor: &Monitor) -> usize {
    let found = trials.order.chunks(1).position(|order| {
        Trials { order, ..trials }.learn_plainly(weights, None);
        monitor.status(weights) != Status::Stable
    });
    found.map_or(trials.order.len(), |index| index + 1)
}
