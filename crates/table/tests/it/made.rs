//! Features that are made from columns: indicators and lags.

use nalgebra::dmatrix;
use table::{Kind, Options};

use crate::{Refusal, assert_holds, select_with};

const PETS: &str = "name,kind,tame,x,y\nRex,dog,True,1,5\nTom,cat,False,2,6\nPip,dog,FALSE,3,7\n\
    Bo,emu,True,4,8\nAl,ant,True,NA,9\nJo,NA,True,6,1\nCy,cat,true,7,2\n";

fn encoding(targets: &str, bias: bool) -> Options {
    let mut options = Options::new(targets, "");
    (options.encode, options.bias) = (true, bias);
    options
}

fn lagging(targets: &str, features: &str, lags: &str) -> Options {
    let mut options = Options::new(targets, features);
    options.lags = lags.into();
    options
}

#[test]
fn the_bias_stands_for_the_first_level_that_occurs() {
    let data = select_with(PETS, &encoding("y", true)).unwrap();
    let names = ["kind=dog", "kind=emu", "tame=True", "x"];
    assert_eq!(data.feature_names, names);
    let expected = dmatrix![1, 0, 1, 1; 0, 0, 0, 2; 1, 0, 0, 3; 0, 1, 1, 4; 0, 0, 1, 7];
    assert_eq!(data.features, expected.cast::<f64>());
    assert_eq!(data.left_out_columns, [("name".into(), Kind::Identifier)]);
    assert!(data.notes[0].contains("a level for nearly every row"));

    let all = select_with(PETS, &encoding("y", false)).unwrap();
    let names = ["kind=cat", "kind=dog", "kind=emu", "tame=False"];
    assert_eq!(all.feature_names[..4], names);
}

#[test]
fn naming_a_text_feature_encodes_it() {
    let data = select_with(PETS, &Options::new("y", "tame,name")).unwrap();
    assert_eq!(data.feature_names, ["tame=True"]);
    assert_eq!(data.left_out_columns, [("name".into(), Kind::Identifier)]);
}

#[test]
fn a_target_keeps_every_level() {
    let data = select_with("kind,x\nb,1\na,2\nc,3\n", &encoding("kind", true)).unwrap();
    assert_eq!(data.target_names, ["kind=a", "kind=b", "kind=c"]);
    let expected = dmatrix![0, 1, 0; 1, 0, 0; 0, 0, 1];
    assert_eq!(data.targets, expected.cast::<f64>());
}

#[test]
fn levels_that_are_spelled_alike_are_pointed_out() {
    let file = "k,y\ncafé,1\ncafe\u{301},2\nAa,3\naa,4\naa,5\n";
    let data = select_with(file, &encoding("y", false)).unwrap();
    assert_eq!(data.feature_names, ["k=Aa", "k=aa", "k=café"]);
    assert!(data.notes[0].contains("the levels \"Aa\" and \"aa\""));
}

#[test]
fn encoding_hides_no_fault() {
    let select = |file| select_with(file, &encoding("y", true));
    select("x,y\n1,1\n1,2\nl,3\n").assert_says("\"l\" is not a number");
    select("k,k=b,y\na,1,1\nb,2,2\n").assert_says("\"k=b\" is asked for twice");
    select("k,y\na,1\na,2\n").assert_says("with only one level");
}

#[test]
fn a_series_is_predicted_from_its_past() {
    let series = "t,y\n1,10\n2,20\n3,30\n4,NA\n5,50\n6,60\n7,70\n";
    let data = select_with(series, &lagging("y", "", "2")).unwrap();
    assert_eq!(data.feature_names, ["y[-1]", "y[-2]"]);
    assert_eq!(data.features, dmatrix![20.0, 10.0; 60.0, 50.0]);
    assert_eq!(data.targets.as_slice(), [30.0, 70.0]);
    assert_eq!((data.lines, data.left_out_rows), (vec![4, 8], 5));
}

#[test]
fn a_tapped_delay_line_starts_with_the_present_value() {
    let file = "\"in, V\",z,y\n1,7,10\n2,8,20\n3,9,30\n";
    let data = select_with(file, &lagging("y", "z,in, V", "in, V=2,Y=1")).unwrap();
    let names = ["in, V", "in, V[-1]", "in, V[-2]", "y[-1]", "z"];
    assert_eq!(data.feature_names, names);
    assert_eq!(data.features, dmatrix![3.0, 2.0, 1.0, 20.0, 9.0]);
}

#[test]
fn one_column_is_read_in_every_form() {
    for (file, target) in [
        ("y\n1.5\n2\n0.25\n", "y"),
        ("y\n1,5\n2\n0,25\n", "y"),
        ("y\r\r\n1,50\r\r\n2,00\r\r\n0,25\r\r\n", "y"),
        ("Sun spots 2020\nmean count\n1.5\n2\n0.25\n", "mean count"),
        ("# y\n1.5\n2\n0.25\n", "y"),
        ("\"x\"\n\"1\" 1.5\n\"2\" 2\n\"3\" 0.25\n", "x"),
        ("y\n7\n\"\"\n1.5\n2\n0.25\n", "y"),
        ("1.5\n2\n0.25\n", "1"),
        (
            "day,y\nMo,1.5\nTu,2\nWe,0.25\n\nSales in one short week,\n",
            "y",
        ),
        ("Title\n1990,1.5\n1991,2\n1992,0.25\n", "2"),
    ] {
        let data = select_with(file, &lagging(target, "", "1")).unwrap();
        assert_holds(&data, &[1.5, 2.0], &[2.0, 0.25]);
    }
}

#[test]
fn chosen_lags_are_just_those() {
    let file = "x,y\n1,10\n2,20\n3,30\n4,40\n5,50\n";
    for (lags, exclude, expected) in [
        ("4,2", "", [30.0, 10.0]),
        ("3..4", "", [20.0, 10.0]),
        ("4..4,x=0..0", "", [10.0, 5.0]),
        ("4,x=1", "Y[-1],y[-3],x", [30.0, 10.0]),
    ] {
        let mut options = lagging("y", "", lags);
        options.exclude = exclude.into();
        let data = select_with(file, &options).unwrap();
        assert_eq!(data.features.as_slice(), expected);
    }
}

#[test]
fn no_lag_crosses_a_blank_line_or_a_new_start_and_time_must_run_forwards() {
    let read = |name: &str, times: &str| {
        let row = |(y, time)| format!("{y},{time}\n");
        let rows: String = (1..).zip(times.split(',')).map(row).collect();
        select_with(format!("y,{name}\n{rows}"), &lagging("y", "", "1"))
    };
    for (name, times) in [
        ("Year", "2001,2002,2003,2001,2002"),
        ("when", "30.1.2020,31.1.2020,1.2.2020,30.1.2020,31.1.2020"),
        ("note", "a,b,c\n,d,e"),
    ] {
        let data = read(name, times).unwrap();
        assert_eq!(data.features.as_slice(), [1.0, 2.0, 4.0]);
    }
    for times in [
        "2020-01-02,2020-01-01,2019-12-31",
        "2/1/2020,1/31/2020,1/30/2020",
        "Apr 2020,Mar 2020",
    ] {
        read("when", times).assert_says("goes back at line 3");
    }
    assert!(read("year", "2001,2001,2002,2002").unwrap().notes[1].contains("take turns"));
    assert_eq!(read("firm", "a,a,a,b,b,b").unwrap().lines, [3, 4, 6, 7]);
    assert_eq!(read("month", "11,12,1,2").unwrap().lines, [3, 4, 5]);
}

#[test]
fn bad_lags_are_refused() {
    let select = |lags| select_with("x,y\n1,2\n3,4\n5,6\n", &lagging("y", "", lags));
    select("0").assert_says("\"0\" is no lag");
    select("-1").assert_says("\"-1\" is no lag");
    select("x").assert_says("\"x\" is no lag");
    select("1,x=1.5").assert_says("\"x=1.5\" is no lag");
    select("z=1").assert_says("no column is named \"z\"");
    select("2..1").assert_says("is no lag");
    select("0,1").assert_says("is no lag");
    select("3").assert_says("needs more than 3 rows");
}
