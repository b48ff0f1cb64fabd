use std::sync::mpsc;

use delta::Trace;
use nalgebra::dmatrix;

use crate::*;

/// One pair, on which each trial at rate η leaves 1 − η of the error.
fn ones() -> Pairs {
    scalars(&[1.0], &[1.0])
}

#[test]
fn a_trace_holds_the_chosen_steps() {
    let cases: [(Trace, &[usize]); 5] = [
        (Trace::Every(20), &[0, 20, 40]),
        (Trace::Every(0), &[0]),
        (Trace::At(vec![50, 7, 99, 7]), &[7, 50]),
        (Trace::PerDecade(3), &[0, 1, 2, 5, 10, 22, 46, 50]),
        (Trace::PerDecade(0), &[0, 50]),
    ];
    for (trace, expected) in cases {
        let run = delta(0.1).steps(50).trace(trace).run(&ones()).unwrap();
        let steps: Vec<_> = run.trace().iter().map(|snapshot| snapshot.step).collect();
        assert_eq!(steps, expected);
        for snapshot in run.trace() {
            let exact = 1.0 - 0.9_f64.powi(snapshot.step as i32);
            assert_near(&snapshot.weights, &dmatrix![exact], 1e-15);
        }
    }
}

#[test]
fn the_average_is_the_mean_of_the_later_iterates() {
    for rule in [Rule::Delta, Rule::Normalized, Rule::Steepest] {
        for (outputs, steps) in [(1, 1), (2, 101), (18, 40), (1, 20_001)] {
            let pairs = random_pairs(3, outputs, 7, 1);
            let training = Training::new(rule, rate(0.1)).steps(steps);
            let run = |training: Training| training.run_random(&pairs, &mut rng(2)).unwrap();

            let every = run(training.clone().trace(Trace::Every(1)));
            let later = &every.trace()[steps / 2 + 1..];
            let mean = later.iter().map(|s| &s.weights).sum::<DMatrix<f64>>() / later.len() as f64;

            let averaged = run(training.average().trace(Trace::At(vec![steps / 2, steps])));
            assert_near(averaged.weights().unwrap(), &mean, 1e-12);
            let averages = [0, 1].map(|k| averaged.trace()[k].average.as_ref());
            assert_eq!(averages, [None, averaged.weights().ok()]);
        }
    }
}

#[test]
fn no_steps_leave_the_start() {
    let training = delta(1.0).start(dmatrix![5.0]).steps(0).average();
    let ending = assert_learns(training.run(&ones()), &dmatrix![5.0], 0.0);
    assert_eq!(ending, Ending::OutOfSteps);
}

#[test]
fn progress_runs_from_the_start_to_the_last_step() {
    let (sender, receiver) = mpsc::channel();
    let report = move |step, last| sender.send((step, last)).unwrap();
    let training = delta(0.1).sweeps(10_000).on_progress(report);
    training.run(&scalars(&[1.0; 2], &[1.0; 2])).unwrap();
    let expected = [0, 8192, 16_384, 20_000].map(|step| (step, 20_000));
    assert_eq!(Vec::from_iter(receiver.try_iter()), expected);
}

#[test]
fn threads_change_nothing() {
    let pairs = random_pairs(64, 70, 50, 1);
    let training = || delta(0.01).steps(3000);
    let run = |threads| training().threads(threads).run(&pairs).unwrap();
    assert_eq!(run(3), run(1));
    assert_eq!(run(0), run(1));
}

#[test]
fn a_batch_takes_the_mean_of_its_pairs_changes() {
    let pairs = random_pairs(3, 2, 7, 1);
    for size in [2, 5, 7, 1500] {
        let (mut weights, mut sum) = (DMatrix::zeros(2, 3), DMatrix::zeros(2, 3));
        let steps = 3 * 7_usize.div_ceil(size);
        for step in 0..steps {
            let errors = pairs.errors(&weights).unwrap();
            for k in (step * size..(step + 1) * size).map(|k| k % 7) {
                weights +=
                    0.3 / size as f64 * errors.column(k) * pairs.inputs().column(k).transpose();
            }
            sum += &weights;
        }
        let training = || delta(0.3).batch(size).sweeps(3);
        assert_learns(training().run(&pairs), &weights, 1e-13);
        let streamed = training().steps(steps).run_stream(|_| Ok(pairs.clone()));
        assert_learns(streamed, &weights, 1e-13);
        let averaged = training().average_after(0).run(&pairs);
        assert_learns(averaged, &(sum / steps as f64), 1e-13);
        let wild = delta(30.0).batch(size).steps(99).run(&pairs);
        assert!(matches!(ending(wild), Ending::Diverged { .. }));
    }
}
