use delta::{Error, Trace};
use nalgebra::dmatrix;

use crate::*;

fn one_large_row(unit: f64) -> Pairs {
    let values = [vec![unit; 99], vec![33.0 * unit]].concat();
    scalars(&values, &values)
}

#[test]
fn one_large_row_diverges_while_the_weight_is_still_finite() {
    // A sweep multiplies the error by 0.99⁹⁹ (1 − 10.89) = −3.66, which passes 1000 in the sixth.
    for unit in [1e-120, 1.0, 1e120] {
        for sweeps in [10, 200, 1_000_000_000] {
            let training = delta(0.01 / unit / unit).sweeps(sweeps);
            let run = training.run(&one_large_row(unit)).unwrap();
            assert_eq!(run.ending(), Ending::Diverged { step: 600 });
            assert_eq!(run.steps(), 600);
            assert_eq!(run.weights(), Err(Error::Diverged { step: 600 }));
        }
    }
}

#[test]
fn one_large_row_is_learned_at_a_safe_rate() {
    let training = delta(0.001).sweeps(200).tolerance(1e-12);
    let run = training.run(&one_large_row(1.0));
    assert_eq!(assert_learns(run, &dmatrix![1.0], 1e-12), Ending::Converged);
}

#[test]
fn every_rule_reports_a_wild_rate_and_keeps_a_finite_trace() {
    let pairs = random_pairs(3, 20, 10, 1);
    for rule in [Rule::Delta, Rule::Normalized, Rule::Steepest] {
        for eta in [20.0, 1e30, f64::MAX] {
            for stride in [1, 50] {
                let training = Training::new(rule, rate(eta)).steps(5000).average_after(0);
                let training = training.trace(Trace::Every(stride));
                let run = training.run_random(&pairs, &mut rng(2)).unwrap();
                assert_eq!(run.weights(), Err(Error::Diverged { step: run.steps() }));
                assert_eq!(run.trace().len(), run.steps().div_ceil(stride));
                let mut weights = run.trace().iter().flat_map(|snapshot| &snapshot.weights);
                assert!(weights.all(|weight| weight.abs() < 1e5));
            }
        }
    }
}

#[test]
fn a_large_output_does_not_hide_a_small_ones_explosion() {
    let pairs = Pairs::new(dmatrix![1.0], dmatrix![1e30; 1.0]).unwrap();
    let run = delta(3.0).start(dmatrix![1e30; 0.0]).steps(30).run(&pairs);
    assert_eq!(ending(run), Ending::Diverged { step: 10 });
}

#[test]
fn noise_near_the_mean_square_bound_is_not_divergence() {
    // The bound is 2 E[x²] / E[x⁴] = 0.263, and the large row overshoots ninefold at it.
    for unit in [1e-100, 1.0, 1e100] {
        let inputs = [vec![unit; 199], vec![6.0 * unit]].concat();
        let pairs = scalars(&inputs, noise(1, 200, &mut rng(1)).as_slice());
        let training = delta(0.25 / unit / unit).steps(20_000);
        for seed in 0..30 {
            let run = training.run_random(&pairs, &mut rng(seed));
            assert_eq!(ending(run), Ending::OutOfSteps);
        }
    }
}

#[test]
fn a_burst_that_dies_away_is_not_divergence_unless_it_is_averaged_in() {
    let pairs = scalars(&[300.0, 1.0], &[0.0, 1.0]);
    for trace in [Trace::Every(1), Trace::Every(0)] {
        let training = delta(1.0).sweeps(20).trace(trace);
        assert_learns(training.run(&pairs), &dmatrix![1.0], 1e-7);
        assert!(training.average().run(&pairs).unwrap().weights().is_err());
    }
}

#[test]
fn a_streams_explosion_is_not_excused_by_harmless_pairs_after_it() {
    // The weight goes 10, −980, …, so the second response is past 1000 times the target.
    let mut inputs = [10.0; 4].into_iter().chain(std::iter::repeat(0.1));
    let stream = |_| Ok(scalars(&[inputs.next().unwrap()], &[1.0]));
    let run = delta(1.0).steps(6).run_stream(stream);
    assert_eq!(ending(run), Ending::Diverged { step: 2 });
}

#[test]
fn a_distant_start_is_not_divergence() {
    let training = delta(0.1).start(dmatrix![1e40]).steps(20);
    let run = training.run(&scalars(&[1.0], &[0.0]));
    assert_learns(run, &dmatrix![1e40 * 0.9_f64.powi(20)], 1e25);
}

#[test]
fn a_small_change_is_not_convergence() {
    let inputs = dmatrix![1.0, 1.0, 1.0; 0.0, 0.5, 1.0];
    let pairs = Pairs::new(inputs, dmatrix![0.0, 0.5, 1.0]).unwrap();
    for rule in [Rule::Delta, Rule::Normalized, Rule::Steepest] {
        let at = |eta| Training::new(rule, rate(eta)).sweeps(2000).tolerance(1e-8);
        assert_eq!(ending(at(1e-12).run(&pairs)), Ending::OutOfSteps);

        let run = at(0.5).run(&pairs).unwrap();
        assert_eq!(run.ending(), Ending::Converged);
        assert!(run.steps() < 1000);
        assert_near(run.weights().unwrap(), &dmatrix![0.0, 1.0], 1e-7);
    }
}

#[test]
fn an_unlearned_input_in_small_units_is_not_convergence() {
    let inputs = dmatrix![1.0, 1.0; 1e-12, -1e-12];
    let pairs = Pairs::new(inputs, dmatrix![3.0, 1.0]).unwrap();
    let run = steepest(1.0).steps(100).tolerance(0.1).run(&pairs);
    assert_eq!(ending(run), Ending::OutOfSteps);
}

#[test]
fn convergence_is_within_the_tolerance_of_least_squares() {
    let pairs = random_pairs(4, 2, 30, 5);
    let training = delta(0.01)
        .steps(2_000_000)
        .average_after(2000)
        .tolerance(0.02);
    let run = training.run_random(&pairs, &mut rng(6)).unwrap();
    assert_eq!(run.ending(), Ending::Converged);

    let best = least_squares(&pairs) * pairs.inputs();
    let gaps = run.weights().unwrap() * pairs.inputs() - &best;
    let gap = |output| gaps.row(output).norm() / best.row(output).norm();
    assert!((0.01..=0.02).contains(&gap(0).max(gap(1))));
}

#[test]
fn nothing_to_learn_has_converged_at_once() {
    let pairs = scalars(&[0.0, 0.0], &[1.0, 0.0]);
    let run = delta(1.0).tolerance(1e-9).run(&pairs).unwrap();
    assert_eq!((run.ending(), run.steps()), (Ending::Converged, 0));
}
