use delta::{Rule, Trace, Training};
use nalgebra::{dmatrix, dvector};
use statlearn::{Ensemble, Error, Moments, Normal, Sampler, Summary, TrialTypes};

use super::*;

fn penguins() -> Dataset {
    table(data::PENGUINS, "body_mass_g").scaled(Scale::Standardize)
}

/// Runs on the standardized penguins.
fn simulate(training: Training, trace: Trace, runs: usize, seed: u64) -> Summary {
    let ensemble = Ensemble::new(training.trace(trace), runs);
    ensemble.run(&penguins(), &mut rng(seed)).unwrap()
}

#[test]
fn predictions_lie_within_simulations_confidence_band_on_penguins() {
    let data = penguins();
    let (plain, normalized) = (data.lms().unwrap(), data.normalized_lms_with(0.0).unwrap());
    for (rule, rate, lms) in [
        (Rule::Delta, rate(mean_square(&data) / 4.0), plain),
        (Rule::Normalized, rate(0.5), normalized),
    ] {
        let training = Training::new(rule, rate).steps(200);
        let summary = simulate(training, Trace::PerDecade(3), 2000, 1);
        assert_eq!((summary.diverged, summary.stages.len()), (0, 9));
        let curve = lms.curve(rate);
        for stage in &summary.stages[1..] {
            let gap = stage.mse() - curve.at(stage.step() as f64);
            let error = stage.mse_standard_error();
            assert!(gap.abs() < 4.0 * error, "{stage:?}");
            assert!(error < 0.03 * stage.mse(), "{stage:?}");
        }
    }
}

#[test]
fn mean_weights_follow_the_expected_path() {
    let modes = penguins().moments().modes().unwrap();
    let training = Training::new(Rule::Delta, rate(0.05)).steps(60);
    let summary = simulate(training, Trace::At(vec![1, 10]), 1000, 2);
    let steps = Vec::from_iter(summary.stages.iter().map(|stage| stage.step()));
    assert_eq!(steps, [1, 10, 60]);
    for stage in &summary.stages {
        let expected = modes.expected_weights(rate(0.05), stage.step()).unwrap();
        let scores = (stage.weights() - expected).component_div(&stage.weights_standard_error());
        assert!(scores.amax() < 4.0 && scores.amax() > 0.1, "{scores}");
        assert!(stage.mse_quantile(0.1) < stage.mse() && stage.mse() < stage.mse_quantile(0.95));
    }
}

#[test]
fn the_result_depends_on_the_seed_and_not_on_the_threads() {
    let (data, training) = (penguins(), Training::new(Rule::Delta, rate(0.05)).steps(30));
    let run = |threads, seed| {
        let ensemble = Ensemble::new(training.clone(), 37).threads(threads);
        ensemble.run(&data, &mut rng(seed)).unwrap()
    };
    for threads in [0, 2, 3, 50] {
        assert_eq!(run(threads, 1), run(1, 1));
    }
    assert_ne!(run(1, 1), run(1, 2));
    let lonely = Ensemble::new(training, 1).run(&data, &mut rng(1));
    assert_eq!(lonely, Err(Error::TooFewRuns(1)));
}

#[test]
fn diverged_runs_are_counted_and_top_the_quantiles() {
    let training = Training::new(Rule::Delta, rate(0.9)).steps(2000);
    let summary = simulate(training, Trace::PerDecade(10), 50, 3);
    assert_eq!(summary.diverged, 50);
    let last = summary.stages.last().unwrap();
    assert!(summary.stages[0].each_weights().len() == 50 && last.each_mse().len() < 50);
    assert!(last.mse().is_finite());
    assert_eq!(last.mse_quantile(1.0), f64::INFINITY);
}

#[test]
fn normal_pairs_have_their_moments_even_if_singular() {
    // A bias, an input, twice that input, and a target.
    let covariance =
        dmatrix![0.0, 0.0, 0.0, 0.0; 0.0, 1.0, 2.0, 0.5; 0.0, 2.0, 4.0, 1.0; 0.0, 0.5, 1.0, 1.0];
    let given = Moments::from_covariance(&dvector![1.0, 0.5, 1.0, -1.0], &covariance, 3).unwrap();
    let normal = Normal::new(given.clone());
    let pairs = normal.sample(40_000, &mut rng(4)).unwrap();
    let drawn = Moments::of(&pairs).unwrap();
    assert!(pairs.inputs().row(0).iter().all(|&x| x == 1.0));
    assert_eq!((given.rank(), drawn.rank()), (2, 2));
    assert_matrix_near(&drawn.r_i(), &given.r_i(), 0.03);
    assert_matrix_near(&drawn.r_io(), &given.r_io(), 0.03);
}

#[test]
fn trial_types_are_a_table_with_repeated_rows() {
    let pairs = awkward_pairs(3, 2, 4, 5);
    let [x, t] = [pairs.inputs(), pairs.targets()].map(|m| m.select_columns(&[0, 0, 0, 1, 3, 3]));
    let table = Moments::of(&Pairs::new(x, t).unwrap()).unwrap();
    let types = TrialTypes::new(pairs.clone(), &[3.0, 1.0, 0.0, 2.0]).unwrap();
    let training = Training::new(Rule::Delta, rate(0.02)).steps(20);
    let summary = Ensemble::new(training, 500).run(&types, &mut rng(6));
    let stage = &summary.unwrap().stages[0];
    let gaps = stage.weights() - table.expected_weights(rate(0.02), 20).unwrap();
    assert!(gaps.component_div(&stage.weights_standard_error()).amax() < 4.0);
    for (weights, &mse) in stage.each_weights().iter().zip(stage.each_mse()) {
        assert_near(mse, table.mse(weights).unwrap(), 1e-12);
    }
    for bad in [
        &[1.0; 3][..],
        &[0.0; 4],
        &[1.0, -1.0, 1.0, 1.0],
        &[f64::MAX; 4],
    ] {
        let refused = TrialTypes::new(pairs.clone(), bad).unwrap_err();
        assert_eq!(refused, Error::Frequencies(4));
    }
}

#[test]
fn an_ensemble_on_one_thread_leaves_its_runs_only_that_thread() {
    struct Watched(Dataset);
    impl statlearn::Sampler for Watched {
        fn sample(&self, count: usize, rng: &mut dyn rand::Rng) -> delta::Result<Pairs> {
            let ids = numerics::parallel::map_on(4, 0..64, |_| {
                std::thread::yield_now();
                std::thread::current().id()
            });
            assert!(ids.iter().all(|id| *id == std::thread::current().id()));
            assert_eq!(numerics::parallel::threads(), 1);
            self.0.sample(count, rng)
        }
        fn moments(&self) -> &statlearn::Moments {
            self.0.moments()
        }
    }
    let data = Watched(Dataset::new(awkward_pairs(2, 1, 9, 0)).unwrap());
    let training = Training::new(Rule::Delta, rate(0.01)).steps(5);
    let ensemble = Ensemble::new(training, 4).threads(1);
    assert_eq!(ensemble.run(&data, &mut rng(0)).unwrap().runs, 4);
}
