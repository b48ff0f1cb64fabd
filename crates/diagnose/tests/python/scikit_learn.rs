//! Runs the Python that `diagnose` prints, and checks the model that it leaves.

use nalgebra::DMatrix;
use serde_json::json;
use table::Table;

use crate::tables::Seeded;

/// Prints each target's error for each case. Any warning is an error.
const DRIVER: &str = "
import json, sys
import numpy as np
errors = []
for case in json.load(sys.stdin):
    X, Y = np.array(case['x']).T, np.array(case['y']).T
    scope = {'X': X, 'y': Y.squeeze()}
    exec(case['code'], scope)
    errors.append(((scope['model'].predict(X).reshape(Y.shape) - Y) ** 2).mean(axis=0).tolist())
print(json.dumps(errors))
";

fn public(csv: &str, target: &str) -> Seeded {
    let table = Table::from_reader(csv.as_bytes()).unwrap();
    let chosen = table.select(&[target], &[]).unwrap();
    let (x, y) = (chosen.features, chosen.targets);
    Seeded { x, y }
}

#[test]
#[ignore = "needs scikit-learn: run `cargo xtask advice-check`"]
fn the_printed_code_leaves_a_model_near_regression() {
    let mut tables = vec![
        public(data::PENGUINS, "body_mass_g"),
        public(data::MACRODATA, "realcons"),
        public(data::STACKLOSS, "stackloss"),
        // The powers of x are too collinear for the rule, so the code must turn to regression.
        Seeded {
            x: DMatrix::from_fn(40, 8, |i, j| (1.0 + i as f64 / 40.0).powi(j as i32 + 1)),
            y: DMatrix::from_fn(40, 1, |i, _| (i as f64 / 3.0).sin()),
        },
    ];
    tables.extend((0..60).map(Seeded::new));
    let columns = |m: &DMatrix<f64>| json!(m.as_slice().chunks(m.nrows()).collect::<Vec<_>>());
    let diagnose = |(i, table): (usize, &Seeded)| {
        let batch = if i % 5 == 4 { 8 } else { 1 };
        let problem = table.problem().with_bias(i % 7 != 6).with_batch(batch);
        problem.diagnose().unwrap()
    };
    let diagnoses: Vec<_> = tables.iter().enumerate().map(diagnose).collect();
    let cases = tables.iter().zip(&diagnoses).map(|(table, diagnosis)| {
        let code = &diagnosis.to_json()["code"]["scikit_learn"];
        json!({"x": columns(&table.x), "y": columns(&table.y), "code": code})
    });
    let cases: Vec<_> = cases.collect();
    assert!(cases[0]["code"].to_string().contains("eta0=0.0041"));
    assert!(cases[3]["code"].to_string().contains("LinearRegression"));

    let args = ["-W", "error", "-c", DRIVER];
    let output = crate::python("DELTALAB_SCIKIT_LEARN", &args, &json!(cases).to_string());
    let errors: Vec<Vec<f64>> = serde_json::from_slice(&output).unwrap();
    assert_eq!(errors.len(), tables.len());
    for (i, errors) in errors.iter().enumerate() {
        // Where regression is not the goal, the error on the table only has to be finite.
        let best = &diagnoses[i].to_json()["best"];
        if best["stops_early"] == true || best["steps"].is_null() {
            continue;
        }
        for (o, &least) in diagnoses[i].regression().mse.iter().enumerate() {
            let (error, code) = (errors[o], &cases[i]["code"]);
            let slacks = (error - least) / tables[i].slack(o, least);
            assert!(slacks < 5.0, "table {i}: {error} against {least}\n{code}");
        }
    }
}
