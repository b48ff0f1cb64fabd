use crate::{assert_all_close, assert_close, assert_has, items, json, run, written};

const BAKKER: &str = "5,1,2,1\n1,10,3,2\n2,3,15,3\n1,2,3,20\n";

#[test]
fn bakkers_matrix_gives_his_eigenvalues() {
    let result = json("border", BAKKER);
    assert_all_close(&result["before"], &[4.576749, 8.595650, 16.827602], 2e-7);
    let after = [4.569872, 8.566105, 14.415794, 22.448229];
    assert_all_close(&result["after"], &after, 2e-7);
    assert_close(&result["condition_before"], 3.677, 2e-4);
    assert_close(&result["condition_after"], 4.912, 2e-4);
    let output = run("border", BAKKER);
    output.assert_prints("14.41579");
    assert_eq!(output.stderr, "");
    assert_has(&written("border --figure out", BAKKER), "<svg");
}

#[test]
fn the_figure_names_the_new_feature() {
    let figure = written("border --figure out", "age,<mass>\n2,1\n1,3\n");
    assert_has(&figure, "&lt;mass&gt;");
}

#[test]
fn zero_and_repeated_rows_have_no_condition_number() {
    let matrix = "0,0,0,0\n0,1,0,1\n0,0,0,0\n0,1,0,1\n";
    let result = json("border", matrix);
    assert_all_close(&result["after"], &[0.0, 0.0, 0.0, 2.0], 1e-15);
    assert!(result["condition_after"].is_null());
    assert_eq!(run("border", matrix).stderr, "");
}

#[test]
fn one_number_is_a_matrix() {
    let result = json("border", "7");
    assert!(items(&result["before"]).is_empty() && result["condition_before"].is_null());
    assert_all_close(&result["after"], &[7.0], 0.0);
    assert!(!written("border --figure out", "7").contains("NaN"));
}

#[test]
fn a_negative_eigenvalue_gets_a_warning() {
    let output = run("border", ";a;b\na;1;2,5\nb;2,5;1\n");
    assert_eq!(output.status, 0);
    output.assert_prints("adding \"b\"");
    output.assert_notes("cannot be a correlation matrix");
    assert_eq!(run("border", "1,0.1\n0.1,0.01\n").stderr, "");
    let rounded = "1,0,0.707107\n0,1,0.707107\n0.707107,0.707107,1\n";
    run("border", rounded).assert_notes("zero, within the rounding");
    run("border", "1\n0,1\n0.70712,0.70712,1\n").assert_notes("cannot be");
}

#[test]
fn a_bad_matrix_is_refused_with_its_row_and_column() {
    run("border", "1,2\n3,4\n")
        .assert_refuses("row 1, column 2 is 2.0, but row 2, column 1 is 3.0");
    run("border", "1,2,3\n2,4\n3,5,6\n").assert_refuses("row 2, column 3");
    run("border", "1,inf\ninf,1\n").assert_refuses("row 1, column 2");
    run("border", "").assert_refuses("empty");
}
