use delta::Correlations;
use nalgebra::dmatrix;

use crate::*;

#[test]
fn a_step_is_the_mean_of_the_delta_rules_changes() {
    let pairs = random_pairs(4, 2, 2500, 1);
    let start = noise(2, 4, &mut rng(2));
    let change = pairs.errors(&start).unwrap() * pairs.inputs().transpose() * (0.3 / 2500.0);
    let run = steepest(0.3).start(start.clone()).run(&pairs);
    assert_learns(run, &(start + change), 1e-15);
}

#[test]
fn the_edge_of_stability_is_bakkers_eq_9_in_any_units() {
    for unit in [1e-150, 1.0, 1e150] {
        let r = dmatrix![2.0, 1.0; 1.0, 2.0] * unit;
        let correlations = Correlations::new(r, dmatrix![1.0, 0.0] * unit).unwrap();
        let at = |fraction: f64| {
            let rate = Rate::bakker(fraction / (3.0 * unit)).unwrap();
            let training = Training::new(Rule::Steepest, rate).steps(100_000);
            ending(training.tolerance(1e-9).run_descent(&correlations))
        };
        assert_eq!(at(0.999), Ending::Converged);
        assert!(matches!(at(1.001), Ending::Diverged { .. }));
    }
}

#[test]
fn rounding_at_the_bottom_is_not_divergence() {
    for seed in 0..20 {
        let pairs = random_pairs(3, 1, 9, seed);
        let training = steepest(1.0).start(least_squares(&pairs)).steps(100);
        assert_eq!(ending(training.run(&pairs)), Ending::OutOfSteps);
    }
}

#[test]
fn from_zero_it_reaches_the_weights_of_least_norm() {
    let inputs = dmatrix![1.0, 0.0, -1.0; 1.0, 1.0, 1.0; 1.0, 1.0, 1.0; 1.0, 1.0, 1.0];
    let pairs = Pairs::from_rows(&inputs, &dmatrix![0.0; 1.0; 2.0; 3.0]).unwrap();
    let run = steepest(0.5).steps(1000).tolerance(1e-13).run(&pairs);
    let least = DMatrix::repeat(1, 3, 2.0 / 3.0);
    assert_eq!(assert_learns(run, &least, 1e-12), Ending::Converged);
}
