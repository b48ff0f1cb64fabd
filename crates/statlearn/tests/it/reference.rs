//! Certified and outside values, from the folder that `DELTALAB_REFERENCE` names.

use serde_json::Value;

use super::*;

fn read(path: &str) -> String {
    let folder = std::env::var("DELTALAB_REFERENCE").expect("DELTALAB_REFERENCE is set");
    std::fs::read_to_string(std::path::Path::new(&folder).join(path)).unwrap()
}

fn json(path: &str) -> Value {
    serde_json::from_str(&read(path)).unwrap()
}

#[test]
#[ignore = "needs DELTALAB_REFERENCE"]
fn regression_has_the_certified_digits_of_every_nist_set() {
    let certified = json("nist/certified.json");
    assert_eq!(certified.as_object().unwrap().len(), 11);
    for (name, set) in certified.as_object().unwrap() {
        let (mut x, y) = columns(&read(&format!("nist/{name}.csv")), "y");
        let degree = set["degree"].as_u64().unwrap() as usize;
        if degree > 1 {
            x = DMatrix::from_fn(x.nrows(), degree, |i, j| x[i].powf(j as f64 + 1.0));
        }
        let bias = set["intercept"].as_bool().unwrap();
        let number = |value: &Value| value.as_str().unwrap().parse::<f64>().unwrap();
        let expected = Vec::from_iter(set["coefficients"].as_array().unwrap().iter().map(number));
        for &scale in &SCALES[..if bias { 3 } else { 1 }] {
            let data = dataset(&x, &y).with_bias(bias).scaled(scale);
            let fit = data.regression().unwrap();
            let found = fit.bias.iter().filter(|_| bias).chain(&fit.weights);
            let errors = found
                .zip(&expected)
                .map(|(found, exact)| (found / exact - 1.0).abs());
            let digits = -errors.fold(1e-15, f64::max).log10();
            println!("{name} {scale:?}: {digits:.1} digits");
            let fewest = if name == "Filip" { 7.0 } else { 13.0 };
            assert!(digits >= fewest, "{name}: {digits}");

            let freedom = (x.nrows() - expected.len()) as f64;
            let deviation = (fit.mse[0] * x.nrows() as f64 / freedom).sqrt();
            let certified = number(&set["residual_sd"]);
            assert!(
                (deviation - certified).abs() <= 1e-8 * certified + 1e-14,
                "{name}"
            );
        }
    }
}

#[test]
#[ignore = "needs DELTALAB_REFERENCE"]
fn four_tables_give_what_numpy_does() {
    let cases = json("tables/expected.json");
    assert_eq!(cases.as_array().unwrap().len(), 12);
    for case in cases.as_array().unwrap() {
        let text = |key: &str| case[key].as_str().unwrap();
        let scale = ["none", "center", "standardize"]
            .iter()
            .position(|&s| s == text("scale"));
        let csv = read(&format!("tables/{}", text("table")));
        let data = table(&csv, text("target")).scaled(SCALES[scale.unwrap()]);
        let check =
            |found: f64, expected: &Value| assert_near(found, expected.as_f64().unwrap(), 1e-7);

        let (modes, bounds) = (data.modes().unwrap(), data.bounds().unwrap());
        check(data.rows() as f64, &case["rows"]);
        check(modes.rank() as f64, &case["rank"]);
        check(modes.condition_number().unwrap(), &case["condition_number"]);
        for least in [modes.least_mse(), data.regression().unwrap().mse[0]] {
            check(least, &case["least_squares_mse"]);
        }
        check(bounds.mean.as_stone(), &case["rate"]["mean"]);
        check(bounds.mean_square.as_stone(), &case["rate"]["mean_square"]);
        check(bounds.every_row.as_stone(), &case["rate"]["every_row"]);

        let names = case["features"].as_array().unwrap();
        for (left_out, name) in names.iter().enumerate() {
            let others: Vec<usize> = (0..names.len()).filter(|&j| j != left_out).collect();
            let rest = data.select(&others).unwrap();
            let ratio = rest.modes().unwrap().condition_number().unwrap();
            let without = &case["without"][name.as_str().unwrap()];
            check(ratio, &without["condition_number"]);
        }
    }
}

#[test]
#[ignore = "needs DELTALAB_REFERENCE"]
fn the_floor_on_diabetes_is_1_665_times_least_squares() {
    let data = table(&read("tables/diabetes.csv"), "progression").scaled(Scale::Standardize);
    let half = rate(mean_square(&data) / 2.0);
    let ratio = data.lms().unwrap().floor(half).unwrap() / data.modes().unwrap().least_mse();
    assert!((ratio - 1.665).abs() < 0.0005, "{ratio}");
}
