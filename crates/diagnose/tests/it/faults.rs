//! Tables on which plausible advice is untrue.

use diagnose::{Order, Rate, Remedy};
use serde_json::json;

use super::*;

const X: [f64; 5] = [1.0, 2.0, 3.0, 4.0, 5.0];
const DIGITS: [f64; 5] = [3.0, 1.0, 4.0, 1.0, 5.0];

#[test]
fn each_target_is_judged_on_its_own_scale() {
    let x = DMatrix::from_row_slice(5, 1, &X);
    let targets = DMatrix::from_fn(5, 2, |i, o| [1e6 * X[i], DIGITS[i]][o]);
    let both = diagnosis(&Problem::new(&["x"], &x, &["a", "b"], &targets).unwrap());
    let verdict = "For \"a\", yes: that fit is exact. For the rest, only on average";
    assert_has(answer(&both, 4), verdict);
    let alone = diagnosis(&problem(&[("x", &X)], &DIGITS));
    assert_eq!(both["rate"]["recommended"], alone["rate"]["recommended"]);
}

#[test]
fn an_offset_is_not_accuracy() {
    for offset in [1.7e9, 1.7e12, 1.7e15] {
        let with = |y: &[f64]| problem(&[("x", &X)], &mix(offset, &[(1.0, y)]));
        assert_has(answer(&diagnosis(&with(&DIGITS)), 4), "On average, yes");
        assert_has(answer(&diagnosis(&with(&X)), 4), "The fit is exact");
    }
    let far = problem(&[("x", &X)], &mix(1.7e15, &[(4.0, &X), (1.0, &DIGITS)]));
    let said = far.diagnose().unwrap();
    assert_has(said, "First subtract the mean from \"y\"");
    let outcome = train(&far, None);
    assert!(!outcome.is_good());
    assert_has(&outcome.warnings()[0], "rounding stalls learning");
}

#[test]
fn a_bounded_error_is_not_called_good() {
    let x = [1.0, -1.0, 1.0, -1.0, 1.0];
    let problem = problem(&[("x", &x)], &[11.0, -8.0, 14.0, -7.0, 10.0]);
    let json = diagnosis(&problem);
    assert_has(answer(&json, 0), "it may end far above the least");
    let outcome = problem.train(&settings(|s| {
        (s.order, s.rate) = (Order::File, Rate::stone(0.99).ok())
    }));
    assert_has(&outcome.unwrap().warnings()[0], "The rate is too high");
}

#[test]
fn a_run_that_has_grown_in_file_order_is_told_to_lower_its_rate() {
    let problem = from_csv(data::SUNSPOTS, "sunspots", |it| it.lags = "30".into());
    let bound = problem.diagnose().unwrap().bounds().mean_square.as_stone();
    let mut grown = 0;
    for (fraction, sweeps) in [
        (0.7, 1),
        (0.9, 1),
        (0.99, 1),
        (0.9, 3),
        (0.99, 3),
        (0.99, 20),
    ] {
        let run = problem.train(&settings(|s| {
            (s.order, s.rate) = (Order::File, Rate::stone(fraction * bound).ok());
            s.length = Some(Length::Sweeps(sweeps));
        }));
        if let Ok(outcome) = run {
            assert_has(&outcome.warnings()[0], "The rate is too high");
            let is_rate = |remedy: &Remedy| matches!(remedy, Remedy::Rate(_));
            assert!(outcome.remedies().iter().any(is_rate));
            grown += usize::from(outcome.warnings()[0].contains("bursts"));
        }
    }
    assert!(grown > 0);
}

#[test]
fn the_column_in_odd_units_is_blamed() {
    let [a, b, noise] = [1, 2, 3].map(|seed| normals(200, seed));
    let price = mix(300.0, &[(60.0, &a), (20.0, &b), (20.0, &noise)]);
    for (mean, deviation) in [(2000.0, 600.0), (0.0, 5e4), (0.0, 1e-5), (1.0, 1e-3)] {
        let (area, rooms) = (mix(mean, &[(deviation, &a)]), mix(3.0, &[(1.0, &b)]));
        let json = diagnosis(&problem(&[("area", &area), ("rooms", &rooms)], &price));
        assert_eq!(json["culprit"], "area");
        assert_has(answer(&json, 2), "\"area\" does, by its units");
    }
}

#[test]
fn a_feature_that_gets_as_far_sooner_is_called_faster() {
    let order = |options: &mut Options| options.features = "acidconc,watertemp,airflow".into();
    let json = diagnosis(&from_csv(data::STACKLOSS, "stackloss", order));
    assert_has(answer(&json, 3), "gets faster: 311 steps instead of 4.1e6");
    let json = diagnosis(&from_csv(data::PENGUINS, "body_mass_g", |_| {}));
    let added = &json["added"];
    assert_eq!(added["year"]["shared_goal_steps"], 74_535.0);
    assert_eq!(added["flipper_length_mm"]["descent_steps"], 54_525_779.0);
    assert!(!answer(&json, 2).contains("Without it"));
}

#[test]
fn the_cause_that_is_named_is_the_one_whose_mending_helps() {
    let constant = "const,x,y\n1,-1,1\n1,1.1,7.2\n1,-0.9,1.4\n1,1,7.1\n";
    let json = diagnosis(&from_csv(constant, "y", |_| {}));
    assert_has(answer(&json, 2), "\"const\" does: it is constant");

    let sign = |k: usize| Vec::from_iter((0..16).map(|i| 1.0 - 2.0 * f64::from(i >> k & 1)));
    let [a, gap, c, noise] = [0, 1, 2, 3].map(sign);
    let y = mix(0.0, &[(1.0, &a), (1.0, &c), (0.1, &gap), (0.1, &noise)]);
    let b = mix(0.0, &[(1.0, &a), (0.014, &gap)]);
    let c = mix(0.0, &[(10.0, &c)]);
    let json = diagnosis(&problem(&[("a", &a), ("b", &b), ("c", &c)], &y));
    assert!(["a", "b"].contains(&json["culprit"].as_str().unwrap()));
    assert!(!answer(&json, 2).contains("units"));
}

#[test]
fn each_feature_is_added_and_dropped_rightly_beside_columns_of_any_size() {
    let [a, b, c, noise] = [12, 13, 14, 15].map(|seed| normals(40, seed));
    let ramp = Vec::from_iter((0..40).map(f64::from));
    let y = mix(3.0, &[(1.0, &a), (1.0, &b), (1.0, &noise)]);
    let time = |start, tick| mix(start, &[(tick, &ramp)]);
    for [first, second] in [
        [time(1.7e15, 1e6), b.clone()],
        [time(1.7e18, 1e9), b.clone()],
        [time(1.7e18, 1e9), mix(1.7e18, &[(1e9, &ramp), (1e8, &c)])],
        [time(1.7e18, 1e9), time(1.7e18 + 4096e9, 1e9)],
        [time(9e15, 1e3), vec![2.0; 40]],
        [mix(0.0, &[(1e9, &c)]), mix(0.0, &[(1e-12, &b)])],
    ] {
        for turn in 0..3 {
            let mut features = [("a", &*a), ("first", &first), ("second", &second)];
            features.rotate_left(turn);
            let of = |features: &[_]| diagnosis(&problem(features, &y));
            let whole = of(&features);
            for (j, (name, _)) in features.iter().enumerate() {
                let rest = [&features[..j], &features[j + 1..]].concat();
                for (said, fresh) in [
                    (&whole["without"][name], of(&rest)),
                    (&whole["added"][name], of(&features[..=j])),
                ] {
                    let fresh = &fresh["scalings"]["none"];
                    for key in ["condition_number", "descent_steps", "mse"] {
                        let ratio = number(&said[key]) / number(&fresh[key]);
                        assert!((ratio - 1.0).abs() < 1e-3, "{name} {turn}: {said} {fresh}");
                    }
                }
            }
        }
    }
}

#[test]
fn the_best_scaling_does_not_depend_on_the_tables_size() {
    for (rows, extra) in [(100_000, 0), (100_001, 0), (5000, 16)] {
        let [z, noise] = [16, 17].map(|seed| normals(rows, seed));
        let year = Vec::from_iter((0..rows).map(|i| 2000.0 + (i % 3) as f64));
        let flag = Vec::from_iter((0..rows).map(|i| f64::from(i == 7)));
        let y = mix(0.0, &[(1.0, &z), (1.0, &noise)]);
        let extra = Vec::from_iter((0..extra).map(|j| (format!("x{j}"), normals(rows, 20 + j))));
        let mut features = vec![("year", &*year), ("z", &z), ("flag", &flag)];
        features.extend(extra.iter().map(|(name, column)| (&**name, &**column)));
        let json = diagnosis(&problem(&features, &y));
        assert_eq!(json["best"]["scale"], "center", "{rows}");
    }
}

#[test]
fn weights_are_named_as_unsettled_however_long_the_error_takes() {
    let json = diagnosis(&from_csv(data::MACRODATA, "unemp", |_| {}));
    let unsettled = json["unsettled"].as_array().unwrap();
    for name in ["year", "tbilrate", "infl"] {
        assert!(unsettled.contains(&json!(name)), "{name}");
    }
}

#[test]
fn the_raw_penguins_lead_with_what_to_do() {
    let penguins = from_csv(data::PENGUINS, "body_mass_g", |_| {});
    let diagnosis = penguins.diagnose().unwrap();
    assert_eq!(
        diagnosis.to_string().lines().next().unwrap(),
        "Standardize the features, then use a rate of 0.0041: about 2,200 steps. As it stands, it needs 1e15."
    );
    let json = diagnosis.to_json();
    assert_eq!(json["culprit"], "year");
    assert_eq!(json["source"], json!({"file": "table.csv", "rows": 344}));
    assert_eq!(json["left_out"]["rows"], 2);
    assert_eq!(json["left_out"]["columns"]["species"], "text");
    assert_has(diagnosis.report().unwrap(), "3 text columns");
}

#[test]
fn typos_are_named_by_their_lines_and_clean_rows_are_not() {
    let [mut a, b, noise] = [4, 5, 6].map(|seed| normals(3000, seed));
    let y = mix(0.0, &[(1.0, &a), (1.0, &b), (1.0, &noise)]);
    let csv = |a: &[f64]| {
        let rows = (0..a.len()).map(|i| format!("{},{},{}\n", a[i], b[i], y[i]));
        let rows: String = rows.collect();
        from_csv(&format!("a,b,y\nNA,1,1\n{rows}"), "y", |_| {})
    };
    assert_eq!(diagnosis(&csv(&a))["notes"], json!([]));
    (a[10], a[2000], a[77]) = (58.9, -31.8, 12.5);
    let json = diagnosis(&csv(&a));
    let mut gapped = a.clone();
    gapped[500] = f64::NAN;
    assert_eq!(diagnosis(&csv(&gapped))["limiting_rows"][1]["line"], 2003);
    let named =
        r#"times: line 13 ("a" is 58.9), line 2003 ("a" is -31.8) and line 80 ("a" is 12.5)."#;
    assert_has(json["notes"][0].as_str().unwrap(), named);
    let longest = number(&json["limiting_rows"][0]["squared_length"]);
    assert_eq!(json["limiting_rows"][0]["line"], 13);
    assert!((longest * number(&json["rate"]["every_row"]) - 2.0).abs() < 1e-12);
}

#[test]
fn settled_predictions_are_told_from_settled_weights() {
    let [a, gap, c, noise] = [7, 8, 9, 10].map(|seed| normals(3000, seed));
    let b = mix(0.0, &[(1.0, &a), (0.02, &gap)]);
    let y = mix(0.0, &[(2.0, &a), (1.0, &c), (0.5, &noise)]);
    let problem = problem(&[("a", &a), ("b", &b), ("c", &c)], &y);
    assert_eq!(diagnosis(&problem)["unsettled"], json!(["a", "b"]));
    let early = train(&problem, Some(10_000));
    let verdict = r#"The predictions have settled, but the weights of "a" and "b" have not."#;
    assert_has(&early, verdict);
    let [Remedy::Steps(steps)] = *early.remedies() else {
        panic!("{:?}", early.warnings());
    };
    assert_has(train(&problem, Some(steps)), "This is a good model.");
}

#[test]
fn a_falling_condition_number_is_explained() {
    let level = |k: usize| (0..30).map(|i| f64::from(i % 3 == k)).collect::<Vec<_>>();
    let ([a, b, c], y) = ([0, 1, 2].map(level), normals(30, 11));
    let json = diagnosis(&problem(&[("a", &a), ("b", &b), ("c", &c)], &y));
    let reason = "adds a zero eigenvalue. The condition number leaves that out";
    assert_has(answer(&json, 3), "The condition number falls");
    assert_has(answer(&json, 3), reason);
}

#[test]
fn limits_are_rounded_towards_safety() {
    // Each of the three bounds is 2/3.
    let problem = problem(&[("x", &[3f64.sqrt(); 2])], &[1.0, 2.0]).with_bias(false);
    let text = problem.diagnose().unwrap().to_string();
    assert_has(&text, "0.6666");
    assert!(!text.contains("0.6667"), "{text}");
}
