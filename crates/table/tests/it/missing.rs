//! Missing values, gaps in a series, and names or numbers that only look like faults.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use table::{Finding, Options};

use crate::{Refusal, assert_holds, select, select_with};

fn options(missing: Option<&str>) -> Options {
    let mut options = Options::new("y", "");
    (options.missing, options.encode, options.bias) = (missing.map(String::from), true, false);
    options
}

#[test]
fn none_is_a_level_among_words_and_missing_among_numbers_or_booleans() {
    // The first word comes long after the rows from which the layout is told.
    let nones = "None,1,True,1\n".repeat(300);
    let file = format!("dose,x,ok,y\n{nones}Low,2,False,2\nHigh,None,True,3\nLow,3,None,4\n");
    let data = select_with(file, &options(None)).unwrap();
    assert_eq!(data.feature_names[..2], ["dose=Low", "dose=None"]);
    assert_eq!(data.features.column(1).sum(), 300.0);
    assert_eq!(data.left_out_rows, 2);
    assert!(data.notes[0].ends_with("\"x\" (1) and \"ok\" (1), taking \"None\" as missing"));
}

#[test]
fn the_users_list_replaces_the_usual_one() {
    let regions = "region,y\nNA,1\nEU,2\nAPAC,3\nNA,4\nEU,5\n,6\nEU,7\n";
    let usual = select_with(regions, &options(None)).unwrap();
    assert!(usual.notes[0].ends_with("taking \"NA\" as missing"));
    let own = select_with(regions, &options(Some(""))).unwrap();
    assert_eq!((own.feature_names.len(), own.left_out_rows), (3, 1));

    let codes = "x,y\nmissing,missing\n0.5,1.5\n2.5,-999.0\n-999,3\n4,5\n";
    let data = select_with(codes, &options(Some(" -999, Missing"))).unwrap();
    assert_eq!(data.targets.as_slice(), [1.5, 5.0]);
    assert_eq!(data.source_rows, 5);
    select_with("x,y\n1,2\n3,NA\n4,5\n", &options(Some("-999")))
        .assert_says("\"NA\" is not a number");
}

#[test]
fn lags_never_reach_across_a_gap_and_the_counts_are_those_of_brute_force() {
    for seed in 0..200 {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let lag = rng.random_range(1..4);
        let (mut file, mut rows) = ("x,y\n".to_owned(), Vec::new());
        for i in 0..40 {
            // Each cell is its row's number, and is missing at times.
            let row = [(); 2].map(|()| i % 39 == 0 || rng.random_bool(0.92));
            let number = (i + 7).to_string();
            let [x, y] = row.map(|is| if is { &*number } else { "" });
            file += &format!("{x},{y}\n");
            rows.push(row);
        }
        let whole = |columns: &[usize]| {
            let is_filled = |row: &[bool; 2]| columns.iter().all(|&column| row[column]);
            let is_whole = |&i: &usize| rows[i - lag..=i].iter().all(is_filled);
            Vec::from_iter((lag..40).filter(is_whole).map(|i| i + 2))
        };
        let mut options = options(None);
        options.lags = format!("{lag},x={lag}");
        let data = select_with(&file, &options).unwrap();
        assert_eq!(data.lines, whole(&[0, 1]));
        let mut counted = 0;
        for finding in &data.account {
            let (Finding::LagWindow { rows }
            | Finding::Gaps { rows, .. }
            | Finding::Incomplete { rows, .. }) = finding
            else {
                panic!("{finding}");
            };
            counted += rows;
            if let Finding::Incomplete { columns, .. } = finding
                && let Some(x) = columns.iter().find(|column| column.name == "x")
            {
                assert_eq!(x.regained, Some(whole(&[1]).len() - data.lines.len()));
            }
        }
        assert_eq!(counted, data.left_out_rows);
    }
}

#[test]
fn a_repeated_name_matters_only_if_it_is_used() {
    let file = "note,x,z,note,z,y\na,1,2,b,3,4\nc,5,6,d,7,8\n";
    let select = |features| select_with(file, &Options::new("y", features));
    assert_eq!(select("x").unwrap().features.as_slice(), [1.0, 5.0]);
    select("").assert_says("columns 3 and 5 are both named");
    select("z").assert_says("columns 3 and 5 are both named");
}

#[test]
fn any_column_can_be_asked_for() {
    let file = ",a,b,\"a,b\",y\n0,1,2,3,4\n1,5,6,7,8\n";
    let select = |list| select_with(file, &Options::new("y", list)).unwrap();
    let names = |list| select(list).feature_names;
    assert_eq!(names("a,b"), ["a,b"]);
    assert_eq!(names("\"a\",\"b\", \"a,b\""), ["a", "b", "a,b"]);
    assert_eq!(names("column 1"), ["column 1"]);
}

#[test]
fn fortrans_exponent_is_read_but_a_label_is_not() {
    let data = select("x,room,y\n-2.9D+00,3D2,1.5d2\n1D-3,4D1,2\n").unwrap();
    assert_holds(&data, &[-2.9, 1e-3], &[150.0, 2.0]);
}
