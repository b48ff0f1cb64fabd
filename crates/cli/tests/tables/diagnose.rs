use serde_json::json as literal;

use crate::{
    PENGUINS, assert_all_close, assert_close, assert_fit, assert_has, items, json, run, written,
};

const Y: &str = "diagnose --target y";
const MASS: &str = "diagnose --target body_mass_g";

#[test]
fn small_tables_that_trip_other_tools_get_the_right_regression() {
    let cases: [(&str, &[f64]); 5] = [
        ("x,y\n100,503\n200,1003\n300,1503\n", &[3.0, 5.0]),
        ("x,y\n0,0\n0.5,0.5\n1,1\n", &[0.0, 1.0]),
        (
            "a,b,y\n1,1e-7,2\n2,-1e-7,1\n3,-1e-7,2\n4,1e-7,5\n",
            &[0.0, 1.0, 1e7],
        ),
        ("x,y\n1e15,3\n2e15,5\n3e15,7\n4e15,9\n", &[1.0, 2e-15]),
        ("x,y\n1, 2\n3,4 \n", &[1.0, 1.0]),
    ];
    for (table, expected) in cases {
        for scale in ["none", "center", "standardize"] {
            let result = json(&format!("{Y} --scale {scale}"), table);
            assert_fit(&result["regression"]["y"], expected, 1e-13);
            assert_eq!(result["rank"], expected.len());
        }
    }
}

#[test]
fn hidden_rank_loss_gives_the_weights_of_least_norm() {
    let result = json(
        &format!("{Y} --no-bias"),
        "a,b,c,y\n1,0,-1,0\n1,1,1,1\n1,1,1,2\n1,1,1,3\n",
    );
    assert_eq!(result["rank"], 2);
    let third = 2.0 / 3.0;
    assert_fit(
        &result["regression"]["y"],
        &[0.0, third, third, third],
        1e-14,
    );
}

#[test]
fn the_spectrum_is_right_where_a_common_svd_is_wrong() {
    let eigenvalues = |table| json(&format!("{Y} --no-bias"), table)["eigenvalues"].take();
    let ones = format!("a,b,c,d,e,y\n{}", "1,1,1,1,1,1\n".repeat(3));
    assert_all_close(
        &eigenvalues(&ones),
        &[0.0, 0.0, 0.0, 0.0, 15.0 / 3.0],
        1e-14,
    );
    let square = eigenvalues("a,b,c,y\n1,2,2,1\n2,-1,-1,2\n2,1,-1,3\n");
    assert_all_close(&square, &[1.0 / 3.0, 10.0 / 3.0, 10.0 / 3.0], 1e-14);
}

#[test]
fn the_right_cause_is_blamed() {
    let scale = "a,b,y\n1e5,1,1\n1e5,-1,2\n-1e5,1,3\n-1e5,-1,5\n";
    let result = json(Y, scale);
    assert_close(&result["condition_number"], 1e10, 1e-12);
    let standardized = &result["scalings"]["standardize"];
    assert_close(&standardized["condition_number"], 1.0, 1e-12);
    assert_eq!(result["blame"], literal!(["scale"]));
    run(Y, scale).assert_prints("scale is most to blame");

    let far = "x,y\n999,1\n1001,2\n";
    assert_eq!(json(Y, far)["blame"], literal!(["offset"]));
    let together = "a,b,y\n1,1.1,1\n1,0.9,2\n-1,-1.1,3\n-1,-0.9,5\n";
    assert_eq!(json(Y, together)["blame"], literal!(["collinearity"]));
}

#[test]
fn penguins_open_with_five_answers_and_say_what_was_left_out() {
    let output = run("diagnose --target Body_Mass_G", PENGUINS);
    output.assert_notes(r#"3 text columns: "species", "island" and "sex""#);
    output.assert_notes("2 rows of 344");
    let opening = output.stdout.split("\nRates\n").next().unwrap();
    assert_eq!(opening.matches("?\n").count(), 5);
    assert_has(opening, "on 342 rows");
    assert_has(opening, "\"year\" does");
    assert_has(opening, "offset is most to blame");
}

#[test]
fn adding_and_dropping_agree_with_starting_afresh() {
    let whole = json(MASS, PENGUINS);
    for (key, features) in [
        ("without", "bill_length_mm,flipper_length_mm,year"),
        ("added", "bill_length_mm,bill_depth_mm"),
    ] {
        let bordered = &whole[key]["bill_depth_mm"];
        let fresh = json(&format!("{MASS} --features {features}"), PENGUINS);
        for (key, expected) in [
            ("condition_number", &fresh["condition_number"]),
            ("descent_steps", &fresh["descent_steps"]),
            ("mse", &fresh["regression"]["body_mass_g"]["mse"]),
        ] {
            assert_close(&bordered[key], expected.as_f64().unwrap(), 1e-9);
        }
    }
}

#[test]
fn the_bounds_and_the_recommended_rate_follow_their_formulas() {
    // For one input: 2/E[x²], 2 E[x²]/E[x⁴] and 2/max x².
    let result = json(&format!("{Y} --no-bias"), "x,y\n1,1\n2,2\n");
    assert_all_close(&result["rate"], &[0.8, 10.0 / 17.0, 0.5, 0.25], 1e-12);
    assert_all_close(&result["eigenvalues"], &[2.5], 1e-14);
    assert_eq!(result["recommended_as"]["river"], 0.125);

    let noisy = json(&format!("{MASS} --scale standardize"), PENGUINS);
    let least = noisy["regression"]["body_mass_g"]["mse"].as_f64().unwrap();
    assert_close(&noisy["floor"], 1.0095 * least, 0.0005);
}

#[test]
fn a_batch_and_a_rate_of_ones_own_follow_their_formulas() {
    // For one input, E[x⁴] gives way to E[x⁴]/B + (1 − 1/B) E[x²]².
    let flags = format!("{Y} --no-bias --batch 4");
    let bound = 2.0 * 2.5 / (8.5 / 4.0 + 0.75 * 6.25);
    let at = |rate: f64| json(&format!("{flags} --rate {rate}"), "x,y\n1,1\n2,1\n");
    let (below, above) = (at(0.99 * bound), at(1.01 * bound));
    assert_close(&below["rate"]["mean_square"], bound, 1e-12);
    assert_eq!(below["at_rate"]["stable"], true);
    assert!(below["at_rate"]["floor"].as_f64() > below["floor"].as_f64());
    let unstable = literal!({"rate": 1.01 * bound, "stable": false, "floor": null, "steps": null});
    assert_eq!(above["at_rate"], unstable);
    let rate = below["rate"]["recommended"].as_f64().unwrap();
    assert_eq!(below["recommended_as"]["pytorch"], rate / 2.0);
}

#[test]
fn the_best_way_is_what_its_flags_give() {
    let raw = json(MASS, PENGUINS);
    let answer = raw["answers"][1].as_str().unwrap();
    assert_has(answer, "use --scale standardize and --rate 0.0041");
    let scaled = json(&format!("{MASS} --scale standardize"), PENGUINS);
    assert_eq!(raw["best"], scaled["best"]);
    assert_eq!(raw["best"]["steps"], scaled["steps"]);
}

#[test]
fn a_budget_names_flags_that_train_can_follow() {
    for (target, flags, table) in [
        ("body_mass_g", "--steps 20", PENGUINS),
        ("sunspots", "--lags 12 --steps 40", data::SUNSPOTS),
    ] {
        let flags = format!("--target {target} {flags}");
        let text = run(&format!("diagnose {flags}"), table).stdout;
        let (_, answer) = text.split_once(" steps?\n").unwrap();
        let advice = answer.split(". Use ").nth(1).unwrap();
        let advice = advice.split(". On new").next().unwrap().replace('\'', "");
        let advice = advice.replace(", --", " --").replace(" and --", " --");
        let trained = json(&format!("train {flags} {advice}"), table);
        let budget = &json(&format!("diagnose {flags}"), table)["budget"];
        let weights = trained["model"][target]["weights"].as_object().unwrap();
        let keep = items(&budget["keep"]);
        assert!(weights.len() == keep.len() && keep.len() < items(&budget["by_count"]).len());
        assert!(weights.keys().all(|name| keep.contains(&literal!(name))));
        assert_eq!(trained["rate"], budget["rate"]);
    }
    let flags = format!("{MASS} --features year,flipper_length_mm --steps 99");
    let named = json(&flags, PENGUINS);
    assert_eq!(named["budget"]["by_count"][0]["keep"], literal!(["year"]));
    run(&format!("{Y} --steps 9"), "x,y\n2,3\n").assert_refuses("at least two rows");
}

#[test]
fn redundant_columns_are_named() {
    let table = "a,k,b,twin,sum,y\n1,5,0,2,1,1\n2,5,1,4,3,0\n4,5,7,8,11,3\n5,5,2,10,7,9\n";
    let result = json(Y, table);
    assert_eq!(result["rank"], 3);
    assert_eq!(result["constant"], literal!(["k"]));
    assert_eq!(result["duplicates"], literal!({"twin": "a"}));
    assert_eq!(result["dependent"], literal!(["a", "b", "sum"]));
    let least = result["regression"]["y"]["mse"].as_f64().unwrap();
    assert_close(&result["added"]["twin"]["mse"], least, 1e-14);
    run(Y, table).assert_prints(r#""k" is constant. "twin" duplicates "a""#);
}

#[test]
fn degenerate_tables_get_answers() {
    let cases: [(&str, &[f64]); 4] = [
        ("x,y\n2,3\n", &[0.6, 1.2]),
        ("x,y\n1,0\n2,0\n", &[0.0, 0.0]),
        ("x,y\n1,7\n2,7\n4,7\n", &[7.0, 0.0]),
        ("a,b,c,y\n1,0,0,3\n0,1,0,3\n", &[2.0, 1.0, 1.0, 0.0]),
    ];
    for (table, expected) in cases {
        assert_fit(&json(Y, table)["regression"]["y"], expected, 1e-14);
        let report = written(&format!("{Y} --report out"), table);
        assert!(!report.contains("NaN") && !report.contains("1e308"));
    }
}

#[test]
fn several_targets_each_get_a_regression_in_the_tables_units() {
    for scale in ["none", "center", "standardize"] {
        let flags = format!("diagnose --target y,z --scale {scale}");
        let result = json(&flags, "x,y,z\n1,3,-1\n2,5,-2\n3,7,-3\n");
        assert!(result["scale"] == scale && result["rank"] == 2);
        assert_fit(&result["regression"]["y"], &[1.0, 2.0], 1e-14);
        assert_fit(&result["regression"]["z"], &[0.0, -1.0], 1e-14);
    }
}

#[test]
fn values_near_the_ends_of_f64_get_an_answer_or_the_fix() {
    let huge = "x,y\n1e200,1\n2e200,2\n";
    run(Y, huge).assert_refuses("use --scale standardize");
    let result = json(&format!("{Y} --scale standardize"), huge);
    assert_fit(&result["regression"]["y"], &[0.0, 1e-200], 1e-14);
    run(Y, "x,y\n1,1e-200\n2,3e-200\n").assert_refuses("the target \"y\"");
    run(&format!("{Y} --no-bias"), "x,y\n0,1\n").assert_refuses("always zero");
}

#[test]
fn the_report_is_whole_and_keeps_names_as_text() {
    let table = "<script>&,b,y\n1,0,1\n2,1,0\n4,7,3\n5,2,9\n";
    let report = written(&format!("{Y} --report out"), table);
    assert_eq!(report.matches("<figure").count(), 3);
    assert_has(&report, "&lt;script&gt;&amp;");
    assert!(!report.contains("<script"));
    let count = |text| report.matches(text).count();
    assert_eq!(count("src="), count("src=\"data:"));
}

#[test]
fn bad_input_is_refused_with_its_place() {
    run(Y, "x,y\n1,2\nl,3\n").assert_refuses("standard input: line 3, column \"x\"");
    run("diagnose --target bodymass", PENGUINS).assert_refuses("the nearest is \"body_mass_g\"");
    run(&format!("{Y} --features ,"), "x,y\n1,2\n").assert_refuses("names no column");
}

#[test]
fn the_table_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let table = folder.path().join("t.csv");
    std::fs::write(&table, PENGUINS).unwrap();
    let words = ["diagnose", "t.csv", "--target=year", "--report=./t.csv"];
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_deltalab"));
    let output = command.current_dir(&folder).args(words).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(std::fs::read_to_string(table).unwrap(), PENGUINS);
}
