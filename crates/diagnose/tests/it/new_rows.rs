//! What is said of new rows, against rows that really are new.

use diagnose::{Adding, Diagnosis, Remedy, Scale};
use nalgebra::DVector;
use numerics::matrix::as_column;

use super::*;
use crate::plain::{fit, inputs, learn, mse};
use crate::tables::Seeded;

/// White normal features with these weights, and noise of this deviation.
fn white(rows: usize, weights: &DVector<f64>, noise: f64, seed: u64) -> Seeded {
    let n = weights.len();
    let all = DMatrix::from_vec(rows, n + 1, normals(rows * (n + 1), seed));
    let y = all.columns(0, n) * weights + all.column(n) * noise;
    let (x, y) = (all.remove_column(n), as_column(y.as_slice()));
    Seeded { x, y }
}

/// Weights in proportion to 1/k, whose squares add up to 1.
fn falling(features: usize) -> DVector<f64> {
    DVector::from_fn(features, |k, _| 1.0 / (k + 1) as f64).normalize()
}

fn budget(diagnosis: Diagnosis, steps: usize, adding: Adding) -> Value {
    let budget = diagnosis.budget(steps, adding, |_, _| {}).unwrap();
    diagnosis.with_budget(budget).to_json()["budget"].take()
}

#[test]
fn regression_is_judged_on_each_row_left_out_or_on_later_rows() {
    let table = white(30, &falling(4), 0.5, 0);
    let (x, y) = (inputs(&table.x, Scale::None), table.target(0));
    let left_out = |row: usize| {
        let weights = fit(&x.clone().remove_column(row), &y.clone().remove_row(row));
        (y[row] - x.column(row).dot(&weights)).powi(2)
    };
    let said = number(&diagnosis(&table.problem())["regression"]["y0"]["new_mse"]);
    assert!((said - (0..30).map(left_out).sum::<f64>() / 30.0).abs() < 1e-12);

    let chosen = selection(data::SUNSPOTS, "sunspots", |it| it.lags = "9".into());
    let x = inputs(&chosen.features, Scale::None);
    let y = chosen.targets.column(0);
    let cut = y.len() * 3 / 4;
    let weights = fit(&x.columns(0, cut).into(), &y.rows(0, cut).into());
    let later = (x.columns_range(cut..).into(), y.rows_range(cut..).into());
    let json = diagnosis(&Problem::from_selection("", &chosen).unwrap());
    let said = number(&json["regression"]["sunspots"]["new_mse"]);
    assert_near(said, mse(&later.0, &later.1, &weights), 1e-9);
}

#[test]
fn with_few_rows_for_each_feature_the_advice_is_to_stop_early() {
    let (weights, mut stops, mut ratios) = (falling(55), 0, 0.0);
    for seed in 0..6 {
        let problem = white(70, &weights, 0.8, seed).problem();
        // The true error on new rows, where always answering the mean has 1.64.
        let truth = |model: &diagnose::Model| {
            0.64 + model.bias[0].powi(2) + (model.weights.transpose() - &weights).norm_squared()
        };
        let settled = train(&problem, Some(300_000));
        if truth(settled.model()) < 2.5 {
            continue;
        }
        assert!(!settled.is_good(), "{seed}");
        let best = diagnosis(&problem)["best"].take();
        let [.., Remedy::Steps(steps)] = *settled.remedies() else {
            assert!(settled.remedies().is_empty() && best["steps"].is_null());
            assert_has(&settled.warnings()[0], "with its mean");
            continue;
        };
        let early = train(&problem, Some(steps));
        assert_eq!(early.warnings(), [""; 0], "{seed}");
        assert!(early.is_good() && truth(early.model()) < 1.64, "{seed}");
        assert_eq!(best["stops_early"], true, "{seed}: {best}");
        ratios += number(&early.to_json()["model"]["y0"]["new_mse"]) / truth(early.model());
        stops += 1;
    }
    assert!(stops >= 4, "{stops}");
    assert_near(ratios / f64::from(stops), 1.0, 0.2);
}

#[test]
fn noise_is_not_worth_learning_and_forward_selection_finds_nothing_in_it() {
    let mut fooled = 0;
    for seed in 0..12 {
        let problem = white(40, &DVector::zeros(26), 1.0, seed).problem();
        assert!(!train(&problem, None).is_good(), "{seed}");
        let found = budget(problem.diagnose().unwrap(), 1000, Adding::Forward);
        fooled += usize::from(!found["rate"].is_null());
    }
    assert!(fooled <= 2, "{fooled}");
}

#[test]
fn a_model_that_lacks_only_a_bias_is_told_so() {
    let mut table = white(100, &falling(2), 0.3, 0);
    table.y.add_scalar_mut(5.0);
    let problem = table.problem().with_bias(false);
    let outcome = train(&problem, None);
    assert!(!outcome.is_good() && outcome.remedies().contains(&Remedy::Bias));
    assert_has(problem.diagnose().unwrap(), "add a bias");
}

#[test]
fn the_budget_is_within_5_percent_of_the_known_best() {
    let weights = falling(120);
    let problem = white(3000, &weights, 0.5, 1).problem().with_bias(false);
    let diagnosis = problem.diagnose().unwrap();
    for (steps, least) in [(10, 0.641), (100, 0.359), (1000, 0.280)] {
        let found = budget(diagnosis.clone(), steps, Adding::InOrder);
        let n = found["keep"].as_array().unwrap().len();
        let rate = number(&found["rate"]);
        // The mean-square recursion for white normal features.
        let start = weights.rows(0, n).norm_squared();
        let (noise, n) = (1.25 - start, n as f64);
        let step =
            |e: f64, _| (1.0 - 2.0 * rate + (n + 2.0) * rate * rate) * e + n * rate * rate * noise;
        let truth = noise + (0..steps).fold(start, step);
        assert!(truth < 1.05 * least, "{steps}: {truth} with {n} at {rate}");
        let miss = (number(&found["mse"]) - truth) / number(&found["standard_error"]);
        assert!(miss.abs() < 3.0, "{steps}: {miss}");
        assert!(number(&found["by_count"][119]["mse"]) > truth, "{steps}");
    }
}

#[test]
fn a_budget_that_is_followed_gives_its_error_on_fresh_rows() {
    let mut ratios = Vec::new();
    for seed in 0..40 {
        let all = Seeded::with_rows(seed, 2400);
        let first_half = Seeded {
            x: all.x.rows(0, 1200).into(),
            y: all.y.view((0, 0), (1200, 1)).into(),
        };
        let steps = [30, 200, 1500][seed as usize % 3];
        let batch = [1, 1, 1, 8][seed as usize % 4];
        let problem = first_half.problem().with_batch(batch);
        let found = budget(problem.diagnose().unwrap(), steps, Adding::Forward);
        let (said, Some(rate)) = (number(&found["mse"]), found["rate"].as_f64()) else {
            continue;
        };
        if said < 1e-3 * number(&found["mean_mse"]) {
            continue;
        }
        let index = |name: &Value| name.as_str().unwrap()[1..].parse().unwrap();
        let keep = found["keep"].as_array().unwrap().iter().map(index);
        let mut x = inputs(&all.x.select_columns(&Vec::from_iter(keep)), Scale::None);
        for mut feature in x.row_iter_mut().skip(1) {
            let learned = feature.columns(0, 1200);
            let (mean, deviation) = (learned.mean(), learned.variance().sqrt());
            let is_centred = found["scale"] == "center";
            let unit = if is_centred { 1.0 } else { deviation };
            feature.apply(|x| *x = (*x - mean) / unit);
        }
        let y = all.y.column(0);
        let [learned, fresh] =
            [0, 1200].map(|first| (x.columns(first, 1200).into(), y.rows(first, 1200).into()));
        let run = |seed| learn(&learned.0, &learned.1, rate, batch, [steps as f64], seed);
        let errors = (0..100).map(|seed| mse(&fresh.0, &fresh.1, &run(seed)[0]));
        let truth = errors.sum::<f64>() / 100.0;
        ratios.push(truth / said);
    }
    // The jitter is predicted from a few moments, and both sets of rows are samples.
    let typical = ratios.iter().map(|ratio| (ratio - 1.0).abs()).sum::<f64>() / ratios.len() as f64;
    assert!(ratios.len() >= 20 && typical < 0.1, "{ratios:.2?}");
    assert!(
        ratios.iter().all(|ratio| (0.67..1.5).contains(ratio)),
        "{ratios:.2?}"
    );
}
