//! Cases in which plausible advice is false.

use diagnose::{Adding, Error, Rate, Remedy, Rule, Scale};

use super::*;

fn columns<const N: usize>(rows: usize, seed: u64) -> [Vec<f64>; N] {
    let all = normals(N * rows, seed);
    std::array::from_fn(|j| all[j * rows..][..rows].to_vec())
}

#[test]
fn a_strong_feature_is_not_blamed_for_the_looser_goal_without_it() {
    for seed in 0..20 {
        let [a, b, c, d, noise] = columns(300, seed);
        let parts = [(1.0, &*a), (1.0, &b), (1.0, &c), (5.0, &d), (0.1, &noise)];
        let features = [("a", &*a), ("b", &b), ("c", &c), ("d", &d)];
        let json = diagnosis(&problem(&features, &mix(0.0, &parts)).scaled(Scale::Standardize));
        assert!(json["culprit"].is_null(), "{seed}: {}", json["answers"][2]);
    }
}

#[test]
fn a_series_is_blamed_as_a_whole_and_left_out_by_its_lags() {
    let [a, b, noise] = columns(300, 0);
    let rows =
        (1..300).map(|i| format!("{},{},{}\n", a[i], 500.0 + 40.0 * b[i], a[i - 1] + noise[i]));
    let file = format!("a,b,y\n{}", rows.collect::<String>());
    let series = |exclude: String| {
        from_csv(&file, "y", |options| {
            options.lags = "a=1,b=2".into();
            options.exclude = exclude;
        })
    };
    let whole = series(String::new()).diagnose().unwrap();
    assert_eq!(whole.to_json()["culprit"], "b");
    assert_has(&whole.to_json()["answers"][2], "does, as a whole");
    let budget = whole.budget(30, Adding::Forward, |_, _| {}).unwrap();
    let said = whole.with_budget(budget).to_string();
    let (_, names) = said.split_once("Use every feature but ").unwrap();
    let names = Vec::from_iter(names.split('"').skip(1).step_by(2).take(4));
    let kept = diagnosis(&series(names.join(",")));
    assert_eq!(kept["features"], serde_json::json!(["a[-1]"]), "{said}");
}

#[test]
fn a_scaling_that_gains_nothing_is_not_advised() {
    let [a, b, noise] = columns(2000, 1);
    let y = mix(0.0, &[(1.0, &a), (1.0, &noise)]);
    let problem = problem(&[("a", &a), ("b", &b)], &y);
    assert_eq!(problem.diagnose().unwrap().best_scale(), Scale::None);
}

/// An echo with a little noise, of a signal that is almost silent for a third of the time.
fn echo() -> Problem {
    let [signal, noise] = columns(3000, 2);
    let x = |i: usize| signal[i] * if i / 500 % 3 == 2 { 1e-4 } else { 1.0 };
    let y = |i: usize| 0.8 * x(i) - 0.3 * x(i - 1) + 3e-3 * noise[i];
    let rows: String = (1..3000).map(|i| format!("{},{}\n", x(i), y(i))).collect();
    from_csv(&format!("x,y\n{rows}"), "y", |it| it.lags = "x=3".into()).with_bias(false)
}

#[test]
fn quiet_passages_call_for_an_epsilon() {
    for rate in [None, Some(0.5)] {
        let mut settings =
            settings(|it| (it.rule, it.length) = (Rule::Normalized, Some(Length::Sweeps(5))));
        settings.rate = rate.map(|rate| Rate::stone(rate).unwrap());
        let ruined = echo().train(&settings).unwrap();
        assert_has(&ruined.warnings()[0], "quiet passages");
        let Remedy::Epsilon(epsilon) = ruined.remedies()[0] else {
            panic!("{:?}", ruined.remedies());
        };
        settings.epsilon = epsilon;
        let mended = echo().train(&settings).unwrap();
        let (before, after) = (ruined.model().mse[0], mended.model().mse[0]);
        assert!(before > 1e-3 && after < 2e-5, "{before} {after}");
    }
}

#[test]
fn epsilon_is_added_to_the_squared_length() {
    let one_row = problem(&[("x", &[3.0])], &[10.0]).with_bias(false);
    let mut settings = settings(|it| (it.rule, it.epsilon) = (Rule::Normalized, 16.0));
    (settings.rate, settings.length) = (Some(Rate::stone(0.5).unwrap()), Some(Length::Steps(1)));
    let json = one_row.train(&settings).unwrap().to_json();
    let weight = number(&json["model"]["y"]["weights"]["x"]);
    assert!((weight - 0.5 * 10.0 * 3.0 / 25.0).abs() < 1e-14);
    assert!((number(&json["predicted_mse"]) - 8.2 * 8.2).abs() < 1e-10);
}

#[test]
fn past_the_mean_square_bound_most_runs_may_converge() {
    let table = from_csv("x,y\n3,6\n1,2\n1,2\n1,2\n", "y", |_| {}).with_bias(false);
    let rate = Rate::stone(0.33).unwrap();
    let said = table.diagnose().unwrap().at_rate(rate);
    assert_has(said, "most runs may still converge");
    let outcome = table.train(&settings(|it| it.rate = Some(rate))).unwrap();
    assert!(outcome.is_good() && outcome.warnings()[0].starts_with("This run converged"));
}

#[test]
fn a_step_that_would_not_end_is_refused() {
    let refused = echo().with_batch(usize::MAX).train(&settings(|_| {}));
    assert_eq!(
        refused.unwrap_err(),
        Error::BatchTooLarge { limit: 10_000_000 }
    );
}
