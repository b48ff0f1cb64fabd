use serde_json::Value;

use crate::{PENGUINS, assert_close, assert_fit, assert_has, json, run, run_in, written};

const Y: &str = "train --target y";
const MASS: &str = "train --target body_mass_g --scale standardize";

fn excess(result: &Value) -> f64 {
    let mse = |key: &str| result[key]["body_mass_g"]["mse"].as_f64().unwrap();
    mse("model") / mse("regression") - 1.0
}

#[test]
fn one_large_row_diverges_and_the_default_rate_mends_it() {
    let table = format!("x,y\n{}33,33\n", "1,1\n".repeat(99));
    let flags = format!("{Y} --no-bias --order file --sweeps 200");
    let output = run(&format!("{flags} --rate 0.01"), &table);
    assert_eq!((output.status, output.stdout.as_str()), (1, ""));
    output.assert_notes("diverged at step ");
    output.assert_notes("--rate 0.00091 is safe");
    assert_fit(&json(&flags, &table)["model"]["y"], &[0.0, 1.0], 1e-12);
}

#[test]
fn unscaled_input_is_slow_and_scaling_is_advised() {
    let table = "x,y\n100,503\n200,1003\n300,1503\n";
    let output = run(&format!("{Y} --json"), table);
    output.assert_notes("very long");
    output.assert_notes("--scale standardize");
    let raw: Value = serde_json::from_str(&output.stdout).unwrap();
    assert_fit(&raw["model"]["y"], &[3.0, 5.0], 1e-6);
    let scaled = json(&format!("{Y} --scale standardize"), table);
    assert_fit(&scaled["model"]["y"], &[3.0, 5.0], 1e-10);
}

#[test]
fn no_rule_stops_early() {
    for rule in ["delta", "normalized", "steepest"] {
        let result = json(&format!("{Y} --rule {rule}"), "x,y\n0,0\n0.5,0.5\n1,1\n");
        assert_fit(&result["model"]["y"], &[0.0, 1.0], 1e-12);
    }
}

#[test]
fn silent_rows_teach_the_normalized_rule_nothing() {
    for order in ["file", "random"] {
        let flags = format!("{Y} --rule normalized --rate 1 --no-bias --order {order}");
        let result = json(&flags, "x,y\n0,0\n1e-200,0\n1,2\n");
        assert_close(&result["model"]["y"]["weights"]["x"], 2.0, 1e-15);
    }
}

#[test]
fn the_steps_are_the_rule_as_written_and_a_batch_takes_their_mean() {
    // 0 → 0.1·1·1 = 0.1 → 0.1 + 0.1·(1 − 0.2)·2 = 0.26. In one batch, 0.1·(1·1 + 1·2)/2 = 0.15.
    for (batch, steps, weight) in [("", 2, 0.26), (" --batch 2", 1, 0.15)] {
        let flags = format!("{Y} --no-bias --order file --rate 0.1 --sweeps 1{batch}");
        let result = json(&flags, "x,y\n1,1\n2,1\n");
        assert_eq!(result["steps"], steps);
        assert_close(&result["model"]["y"]["weights"]["x"], weight, 1e-15);
    }
}

#[test]
fn the_default_is_the_recommended_rate_and_ends_near_regression() {
    let result = json(MASS, PENGUINS);
    let diagnosis = json(&MASS.replace("train", "diagnose"), PENGUINS);
    assert_eq!(result["rate"], diagnosis["rate"]["recommended"]);
    assert!(result["good"] == true && excess(&result) < 0.05);
    assert!(excess(&json(&format!("{MASS} --average"), PENGUINS)) < 0.002);
    assert!(excess(&json(&format!("{MASS} --rule steepest"), PENGUINS)) < 1e-12);
}

#[test]
fn every_target_is_learned_whatever_its_units() {
    let table = "x,y,z\n1,900,0.003\n2,-400,0.005\n3,700,0.007\n";
    let result = json("train --target y,z", table);
    assert_fit(&result["model"]["z"], &[0.001, 0.002], 1e-9);
}

#[test]
fn the_distance_from_zero_weights_is_finite() {
    let result = json(&format!("{Y} --no-bias"), "x,y\n1,1\n-1,1\n");
    assert_close(&result["distance"], 1.0, 1e-9);
}

#[test]
fn the_seed_alone_decides_a_run() {
    let model = |seed| json(&format!("{MASS} --steps 500 --seed {seed}"), PENGUINS)["model"].take();
    assert_eq!(model(1), model(1));
    assert_ne!(model(1), model(2));
}

#[test]
fn a_poor_model_comes_with_the_flag_that_mends_it() {
    for (scale, flags, advice) in [
        ("standardize", "--steps 100", "Use --steps "),
        (
            "standardize",
            "--rate 1e-9 --steps 100",
            "Use --rate 0.0041",
        ),
        ("standardize", "--rate 0.25 --steps 1e4", "Or use --average"),
        ("standardize", "--rate 0.5 --steps 3", "grow without limit"),
        ("none", "--steps 1e4", "Use --scale standardize"),
    ] {
        let flags = format!("train --target body_mass_g --scale {scale} {flags}");
        let output = run(&flags, PENGUINS);
        assert_eq!(output.status, 0, "{flags}");
        output.assert_prints("not a good model");
        output.assert_notes(advice);
    }
}

#[test]
fn the_advised_steps_are_enough() {
    let advice = run(&format!("{MASS} --steps 100"), PENGUINS).stderr;
    let (_, steps) = advice.split_once("Use --steps ").unwrap();
    let flags = format!("{MASS} --steps {}", steps.trim_end_matches(['.', '\n']));
    assert_eq!(json(&flags, PENGUINS)["good"], true);
}

#[test]
fn the_figure_keeps_names_as_text() {
    let figure = written("train --target <y> --figure out", "x,<y>\n1,2\n2,3\n3,5\n");
    assert_has(&figure, "&lt;y&gt;");
    assert_has(&figure, "predicted");
}

#[test]
fn the_figure_shows_a_run_that_diverges_or_has_nothing_to_show() {
    let folder = tempfile::tempdir().unwrap();
    for (flags, table, status, caption) in [
        ("--rate 5", "x,y\n1,2\n2,3\n3,5\n", 1, "diverged"),
        ("--rate 1e300", "x,y\n1,2\n2,3\n3,5\n", 1, "diverged"),
        ("--steps 1", "x,y\n1,2\n2,3\n3,5\n", 0, "1 step of"),
        ("--steps 9", "x,y\n1,0\n2,0\n", 0, "Every target is zero"),
    ] {
        let output = run_in(folder.path(), &format!("{Y} --figure out {flags}"), table);
        assert_eq!(output.status, status, "{}", output.stderr);
        let figure = std::fs::read_to_string(folder.path().join("out")).unwrap();
        assert_has(&figure, caption);
        assert_has(&figure, "<circle");
    }
}

#[test]
fn bad_flags_are_refused() {
    for (flags, message) in [
        ("--rate 0", "a positive number"),
        ("--rate -1", "a positive number"),
        ("--rate nan", "a positive number"),
        ("--rate inf", "a positive number"),
        ("--steps 0", "a whole number"),
        ("--batch 0", "a whole number"),
        ("--steps 1 --sweeps 1", "cannot be used with"),
        ("--batch 2 --rule steepest", "takes no batch size"),
    ] {
        run(&format!("{Y} {flags}"), "x,y\n1,2\n").assert_refuses(message);
    }
}
