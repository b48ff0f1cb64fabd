use delta::{Trace, hebb, trial};
use nalgebra::dmatrix;

use crate::*;

#[test]
fn hebb_has_crosstalk_that_the_delta_rule_mends() {
    let pairs = Pairs::new(dmatrix![1.0, 0.6; 0.0, 0.8], dmatrix![1.0, 0.0; 0.0, 1.0]).unwrap();
    let recalled = hebb(&pairs).unwrap() * pairs.inputs();
    assert_near(&recalled, &dmatrix![1.0, 0.6; 0.6, 1.0], 1e-15);

    let run = delta(1.0).sweeps(50).run(&pairs).unwrap();
    let recalled = run.weights().unwrap() * pairs.inputs();
    assert_near(&recalled, pairs.targets(), 1e-15);
}

#[test]
fn mse_is_the_mean_over_all_cells() {
    let pairs = Pairs::from_rows(&dmatrix![1.0; 2.0], &dmatrix![1.0, 3.0; 4.0, 0.0]).unwrap();
    assert_eq!(
        pairs.mse(&dmatrix![1.0; 1.0]),
        Ok((0.0 + 4.0 + 4.0 + 4.0) / 4.0)
    );
}

#[test]
fn dependent_keys_in_turn_end_each_sweep_short_of_least_squares() {
    let pairs = scalars(&[1.0, 2.0], &[1.0, 1.0]);
    for eta in [0.2, 0.02, 0.002] {
        let fixed_point = (3.0 - 4.0 * eta) / (5.0 - 4.0 * eta);
        let run = delta(eta).sweeps(5000).run(&pairs);
        assert_learns(run, &dmatrix![fixed_point], 1e-13);
    }
}

#[test]
fn training_equals_single_trials_for_both_rules() {
    for (inputs, outputs) in [(1, 1), (11, 1), (6, 3), (9, 21)] {
        let pairs = random_pairs(inputs, outputs, 13, 1);
        let start = noise(outputs, inputs, &mut rng(2));
        for rule in [Rule::Delta, Rule::Normalized] {
            let mut weights = start.clone();
            for pair in (0..13).cycle().take(101) {
                let input = pairs.inputs().column(pair).into_owned();
                let target = pairs.targets().column(pair).into_owned();
                let divisor = match rule {
                    Rule::Normalized => input.norm_squared(),
                    _ => 1.0,
                };
                trial(&mut weights, &input, &target, rate(0.2 / divisor)).unwrap();
            }
            let training = Training::new(rule, rate(0.2)).start(start.clone());
            let run = training.steps(101).run(&pairs);
            assert_learns(run, &weights, 1e-14 * weights.amax().max(1.0));
        }
    }
}

#[test]
fn the_normalized_rule_skips_silent_rows_in_any_order() {
    let pairs = scalars(&[0.0, 1e-200, 1.0], &[0.0, 0.0, 2.0]);
    let training = Training::new(Rule::Normalized, rate(1.0));
    assert_learns(training.run(&pairs), &dmatrix![2.0], 0.0);
    let training = training.steps(60);
    for seed in 0..20 {
        let run = training.run_random(&pairs, &mut rng(seed));
        assert_learns(run, &dmatrix![2.0], 0.0);
    }
}

#[test]
fn the_normalized_rule_learns_in_any_units() {
    for unit in [1e-200, 1.0, 1e200] {
        let pairs = scalars(&[unit, -3.0 * unit], &[2.0 * unit, -6.0 * unit]);
        let run = Training::new(Rule::Normalized, rate(1.0)).run(&pairs);
        assert_learns(run, &dmatrix![2.0], 1e-15);
    }
}

#[test]
fn random_order_is_uniform_with_replacement() {
    // At this rate the weight is the target of the pair last drawn.
    let pairs = scalars(&[1.0; 3], &[0.0, 1.0, 2.0]);
    let training = delta(1.0).steps(9000).trace(Trace::Every(1));
    let run = training.run_random(&pairs, &mut rng(3)).unwrap();
    let mut successions = [0.0_f64; 9];
    for two in run.trace()[1..].windows(2) {
        successions[(3.0 * two[0].weights[0] + two[1].weights[0]) as usize] += 1.0;
    }
    for count in successions {
        assert!((count - 1000.0).abs() < 150.0, "{successions:?}");
    }
}

#[test]
fn a_stream_teaches_what_the_same_pairs_teach_in_order() {
    let pairs = random_pairs(5, 2, 3000, 4);
    for rule in [Rule::Delta, Rule::Normalized] {
        for most in [1, 700, usize::MAX] {
            let training = Training::new(rule, rate(0.01)).steps(3000).average();
            let mut taken = 0;
            let streamed = training.run_stream(|count| {
                let range = taken..taken + count.min(most);
                taken = range.end;
                let inputs = pairs.inputs().columns_range(range.clone());
                Pairs::new(inputs.into(), pairs.targets().columns_range(range).into())
            });
            let in_order = training.run(&pairs).unwrap();
            assert_learns(streamed, in_order.weights().unwrap(), 1e-14);
            assert_eq!(taken, 3000);
        }
    }
}
