//! `train --test` and `--predict`.

use crate::{assert_close, assert_has, shell};

/// Learns y = 1 + 2x + 10 [kind = b] exactly, with `test.csv` holding these rows.
fn train(flags: &str, test: &str) -> String {
    let table = "x,kind,y\n1,a,3\n2,b,15\n3,a,7\n4,b,19\n";
    let train = "deltalab train t.csv --target y --encode --scale standardize --rule steepest";
    shell(&format!(
        "printf '{table}' > t.csv; printf '{test}' > test.csv; {train} {flags}"
    ))
}

#[test]
fn new_rows_are_scaled_and_encoded_as_the_tables_were() {
    // The model answers 211 and 411, and the table's mean is 11.
    let test = "Y;Kind;X\n212;b;100\n408;b;200\n1;c;1\n2;a;NA\n";
    let printed = train("--test test.csv --json", test);
    let result: serde_json::Value = serde_json::from_str(printed.lines().next().unwrap()).unwrap();
    assert_close(&result["test"]["y"]["mse"], 5.0, 1e-4);
    assert_close(&result["test"]["y"]["regression_mse"], 5.0, 1e-10);
    assert_close(&result["test"]["y"]["mean_mse"], 99_005.0, 1e-15);
    let unseen = "line 4, column \"Kind\": the model never saw \"c\"";
    assert_has(&printed, unseen);
    assert_has(&printed, "for --test, left out 2 rows of 4");
    let printed = train("--test test.csv", "x,y\n1,2\n");
    assert_has(&printed, "no column is named \"kind\"");
}

#[test]
fn predictions_keep_their_lines_and_need_no_target() {
    let rounded =
        "> /dev/null; awk -F, 'NR == 1; NR > 1 { printf \"%d %.3f\\n\", $1, $2 }' out.csv";
    let flags = format!("--test test.csv --predict out.csv {rounded}");
    let printed = train(&flags, "kind,x\n\na,0\nb,\nb,5\n");
    assert_has(&printed, "line,predicted_y\n3 1.000\n5 21.000\n");
    let note = "for --predict, left out 1 row of 3, starting at line 4";
    assert_has(&printed, note);

    // The last row's value is not known yet, and the lags give it.
    let series =
        "printf '=y\\n1\\n2\\n4\\n8\\nNA\\n' | deltalab train - --target =y --lags 1 --no-bias";
    let printed = shell(&format!("{series} --predict out.csv {rounded}"));
    let expected = "line,predicted_=y\n3 2.000\n4 4.000\n5 8.000\n6 16.000\n";
    assert_has(&printed, expected);
}
