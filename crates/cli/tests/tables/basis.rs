use serde_json::json as literal;

use crate::{assert_all_close, assert_close, assert_has, items, json, run, written};

/// Three independent keys of unit length, of which only the last two overlap, and their targets.
const PAIRS: &str = "a,b,c,t,u,v\n1,0,0,1,2,0\n0,1,0,0,1,1\n0,0.8,0.6,3,0,-1\n";
const BASIS: &str = "basis --target t,u,v";

/// The columns from `first` to `last`, by position.
fn list(first: usize, last: usize) -> String {
    (first..=last).map(|column| format!("{column},")).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The weights and each sweep's errors, by the rule as Stone states it, written out here.
fn plain_rule(keys: &[&[f64]], targets: &[&[f64]], rate: f64, sweeps: usize) -> [Vec<f64>; 2] {
    let mut weights = vec![vec![0.0; keys[0].len()]; targets[0].len()];
    let mut errors = Vec::new();
    for _ in 0..sweeps {
        for (key, target) in keys.iter().zip(targets) {
            for (row, wanted) in weights.iter_mut().zip(*target) {
                let step = rate * (wanted - dot(row, key));
                row.iter_mut().zip(*key).for_each(|(w, x)| *w += step * x);
            }
        }
        errors.extend(keys.iter().zip(targets).map(|(key, target)| {
            let square = |(row, t): (&Vec<f64>, &f64)| (t - dot(row, key)).powi(2);
            weights.iter().zip(*target).map(square).sum::<f64>()
        }));
    }
    [weights.concat(), errors]
}

#[test]
fn it_follows_the_plain_rule_for_any_shape() {
    for (pairs, features, outputs) in [(1, 1, 1), (4, 7, 5), (9, 3, 2), (3, 6, 1)] {
        let value = |i: usize| (f64::sin((i * i + 1) as f64) * 100.0).round() / 100.0;
        let width = features + outputs;
        let values: Vec<_> = (0..pairs * width).map(value).collect();
        let pair = |row| <[f64]>::split_at(row, features);
        let (keys, targets): (Vec<_>, Vec<_>) = values.chunks(width).map(pair).unzip();
        let line = |row: &[f64]| format!("{row:?}\n").replace(['[', ']'], "");
        let table: String = values.chunks(width).map(line).collect();
        let flags = "basis --no-header --rate 0.2 --sweeps 6 --target";
        let result = json(&format!("{flags} {}", list(features + 1, width)), &table);

        let [weights, errors] = plain_rule(&keys, &targets, 0.2, 6);
        assert_all_close(&result["weights"], &weights, 1e-11);
        assert_all_close(&result["errors"], &errors, 1e-11);
        let overlaps = keys.iter().flat_map(|a| keys.iter().map(|b| dot(a, b)));
        assert_all_close(&result["overlaps"], &Vec::from_iter(overlaps), 1e-12);

        // W* answers key j with the mixture of targets in its column j, as W itself does.
        let mixtures = result["pattern_weights"].as_array();
        assert_eq!(mixtures.is_some(), pairs <= features.min(outputs));
        for (j, key) in keys.iter().enumerate().filter(|_| mixtures.is_some()) {
            for (output, row) in weights.chunks(features).enumerate() {
                let share = |k: usize| result["pattern_weights"][k][j].as_f64().unwrap();
                let mixed: f64 = (0..pairs).map(|k| share(k) * targets[k][output]).sum();
                assert_close(&mixed.into(), dot(row, key), 1e-10);
            }
        }
    }
}

#[test]
fn it_says_which_pairs_interfere_and_which_is_learned_last() {
    // After n sweeps, pair 2's error is 0.8 × 0.64ⁿ⁻¹ × |t₃ − 0.8 t₂|, and 0.01 √2 is enough.
    let result = json(BASIS, PAIRS);
    assert_eq!(result["learned_after"], literal!([1, 13, 1]));
    assert_eq!(items(&result["errors"]).len(), 13);
    assert_close(&result["rate"], 1.0, 1e-15);
    let output = run(BASIS, PAIRS);
    output.assert_prints("Pairs 2 and 3 most: the cosine between their keys is 0.8,");
    output.assert_prints("Pair 2, after 13 sweeps.");

    let orthogonal = run("basis --target t", "a,b,t\n1,0,2\n0,1,0\n");
    orthogonal.assert_prints("the keys are orthogonal");
    orthogonal.assert_prints("one sweep learns every pair");
    orthogonal.assert_prints("the target of pair 2 is zero, or a combination");
}

#[test]
fn pairs_that_contradict_each_other_are_not_learned() {
    let table = "a,t\n1,1\n1,2\n";
    let output = run("basis --target t", table);
    output.assert_prints("Pair 1 is not learned");
    output.assert_prints("the key of pair 2 is zero, or a combination");
    assert_has(&written("basis --target t --figure out", table), "<svg");
}

#[test]
fn a_rate_that_is_too_high_is_told() {
    for rate in ["3", "1e300"] {
        let output = run(&format!("{BASIS} --rate {rate} --json"), PAIRS);
        assert_eq!(output.status, 1);
        output.assert_prints(r#""diverged":true"#);
        output.assert_notes("use a --rate under 2");
    }
    let brief = run(&format!("{BASIS} --rate 3 --sweeps 2"), PAIRS);
    assert_eq!(brief.status, 0);
    brief.assert_notes("warning: at the rate 3");
}

#[test]
fn its_limits_are_kept() {
    let rows = |n: usize| format!("a,t\n{}", "1,1\n".repeat(n));
    assert_eq!(run("basis --target t", rows(500)).status, 0);
    run("basis --target t", rows(501)).assert_refuses("the limit is 500");
    run("basis --target t --sweeps 2001", rows(500)).assert_refuses("is 2,000");
    let wide = format!("{}\n", "5,".repeat(200));
    let flags = format!("basis --no-header --sweeps 1e6 --target {}", list(1, 100));
    run(&flags, &wide).assert_refuses("the limit on --sweeps is 100,000");
    run("basis --target t", "a,t\n1e200,1\n").assert_refuses("1e60");
    run("basis --target t", "a,t\n0,1\n").assert_refuses("every key is zero");
}
