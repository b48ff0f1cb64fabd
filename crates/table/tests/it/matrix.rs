use nalgebra::dmatrix;
use table::{Matrix, Options};

use crate::{Refusal, square};

#[test]
fn every_form_gives_the_clean_matrix() {
    let names = |form| {
        let matrix = square(form).unwrap();
        assert_eq!(matrix.values.as_slice(), [2.0, 0.5, 0.5, 1.0]);
        matrix.names
    };
    for form in [
        "2,0.5\n0.5,1\n",
        "\u{feff}2;0,5\r\n\r\n0,5;1;\r\n",
        "2.0e+00 5.0e-01\n5.0e-01 1.0e+00\n",
        "Covariance\n\"2\"\t0.5\n 0.5 \t1\n",
        "2 .5\n1\n",
        "[[2.  0.5]\n [0.5 1. ]]\n",
        "array([[2. , 0.5],\n       [0.5, 1. ]], dtype=float32)",
        "A = [2 .5; .5 1];",
        "A =\n\n    2.0000    0.5000\n    0.5000    1.0000\n",
        "2,.5;.5,1",
        "2\n.5 1\n",
        "2,.5\n,1\n",
        "2,\n.5,1\n",
        "     [,1] [,2]\n[1,]  2.0  0.5\n[2,]  0.5  1.0\n",
    ] {
        assert_eq!(names(form), None);
    }
    for (form, last) in [
        ("a,b\n2,0.5\n0.5,1\n", "b"),
        ("a,2,0.5\nb,0.5,1\n", "b"),
        (",a,b\na,2,0.5\nb,0.5,1\n", "b"),
        ("a,b\na,2,0.5\nb,0.5,1\n", "b"),
        ("Title,,\nRows,2\nname,a,b\na,2,0.5\nb,0.5,1\n", "b"),
        (",0,1\n0,2,0.5\n1,0.5,1\n", "1"),
        ("0,1\n2,0.5\n0.5,1\n", "1"),
        ("10,2,.5\n20,.5,1\n", "20"),
        ("a,b\nm,kg\n2,.5\n.5,1\n", "b"),
        (",1.5,2.5\n1.5,2,.5\n2.5,.5,1\n", "2.5"),
        ("a b\na 2\nb .5 1\n", "b"),
        (",a,b\na,2,.5\nb,,1\n", "b"),
        (",1,2\n1,2,.5\n2,.5,1\n", "2"),
        ("year,1990,2000\n1990,2,.5\n2000,.5,1\n", "2000"),
        ("  1990 2000\n1990 2 .5\n2000 .5 1\n", "2000"),
        ("1990,2000\n2,.5\n.5,1\n", "2000"),
        ("1,2,.5\n2,.5,1\n", "2"),
        (",a,b\n0,2,.5\n1,.5,1\n", "b"),
        ("# a b\n2 .5\n# note\n.5 1\nSource: us, 2020\n", "b"),
        (
            "| | a | b |\n|--|--|--|\n| a | 2 | .5 |\n| b | .5 | 1 |\n",
            "b",
        ),
    ] {
        assert_eq!(names(form).unwrap()[1], last);
    }
}

#[test]
fn small_matrices_are_not_taken_for_names() {
    let read = |text: &str| square(text).unwrap().values;
    assert_eq!(read("7").as_slice(), [7.0]);
    assert_eq!(read("a\n7\n").as_slice(), [7.0]);
    assert_eq!(read(",a\na,7\n").as_slice(), [7.0]);
    assert_eq!(read("0,1\n1,0\n").as_slice(), [0.0, 1.0, 1.0, 0.0]);
}

#[test]
fn each_fault_has_its_row_and_column() {
    square("").assert_says("row 1, column 1");
    square("a,b\n").assert_says("row 1, column 1");
    square(",.6,.3\n.6,1,.5\n.3,.5,1\n").assert_says("the cell is empty");
    square("#REF!,1,2\n1,10,3\n2,3,15\n").assert_says("\"#REF!\" is not");
    square("1 .5\n.5 1\n120\n").assert_says("has 3 rows, and this one has 2");
    square("120\n1 .5\n.5 1\n").assert_says("has 3 rows, and this one has 1");
    square("120\nTitle\n7\n").assert_says("has 3 rows");
    square("4,3\n3,2\n2,9\n").assert_says("has 3 rows");
    square("a,b,c\n.5\n.3,.4\n").assert_says("the header has 3 names");
    square("1,2,3\n2,4\n3,5,6\n")
        .assert_says("row 2, column 3 (line 2): the matrix must be square");
    square(",a,b,c\na,,,\nb,.45,,\nc,.12,.30,\n").assert_says("needs its diagonal");
    square("a b c\na .45 .12\nb .3\nc\n").assert_says("needs its diagonal");
    square(",a,b\nb,.5,1\na,1,.5\n").assert_says("the row is \"b\", but the column is \"a\"");
    square("1.0e+03 *\n\n2 .5\n.5 1\n").assert_says("has 3 rows");
    square("1,2,3\n2,4,5\n").assert_says("row 1, column 3");
    square("a,b\n1,2\n2,NaN\n")
        .assert_says("row 2, column 2 (line 3): \"NaN\" is not a finite number");
    square("a,1,inf\nb,2,3\n").assert_says("row 1, column 2 (line 1): \"inf\"");
    square("x,2\n2,3\n").assert_says("row 1, column 1 (line 1): \"x\"");
    square(",1,7\n1,10,3\n2,3,15\n").assert_says("row 1, column 1 (line 1): the cell is empty");
    square("1;2,5\n2.5;3\n").assert_says("row 2, column 1 (line 2): \"2.5\" is ambiguous");
}

#[test]
fn every_triangle_is_the_same_matrix() {
    let full = square("1,2,3\n2,4,5\n3,5,6\n").unwrap();
    for triangle in [
        "1\n2,4\n3,5,6\n",
        "1 2 3\n  4 5\n    6\n",
        "1;2;3\n;4;5\n;;6\n",
        "1 NA NA\n2 4 NA\n3 5 6\n",
    ] {
        let matrix = square(triangle).unwrap();
        assert_eq!(matrix.values, full.values);
        assert!(matrix.notes[0].contains("triangle"));
    }
}

#[test]
fn only_rounding_is_symmetrised() {
    let read = |text: &str| {
        let mut matrix = square(text).unwrap();
        matrix.symmetrize();
        let Matrix { values, notes, .. } = matrix;
        (values[(0, 1)], values[(1, 0)], notes.len())
    };
    let mean = (0.30000001 + 0.3) / 2.0;
    assert_eq!(read("1,.30000001\n.3,1\n"), (mean, mean, 1));
    assert_eq!(read("1,.3001\n.3,1\n"), (0.3001, 0.3, 0));
}

#[test]
fn a_rectangle_is_read_as_it_stands_or_refused() {
    let read = |text: &str| Matrix::rectangle(text.as_bytes(), &Options::default());
    let wide = dmatrix![0.5, 1.0, 2.0; 3.0, 4.0, 5.0];
    assert_eq!(read("0,5\t1\t2\r\n3\t4\t5\r\n").unwrap().values, wide);
    assert_eq!(read(".5,1,2;3,4,5").unwrap().values, wide);
    assert_eq!(read("[[.5 1\n 2]\n [3 4 5]]").unwrap().values, wide);
    assert_eq!(read("1\n2\n3").unwrap().values, dmatrix![1.0; 2.0; 3.0]);
    read("0,5\n1,5\n0,25").assert_says("write decimals with a point");
    read("0,5").assert_says("write decimals with a point");
    read("5,1;1,10").assert_says("put the matrix in brackets");
    read("1\n\n2\n3").assert_says("row 2, column 1 (line 2): the row is empty");
    read("1\t\t3\n4\t5\t6").assert_says("the cell is empty");
    read("1\t\n2\t3").assert_says("the first row has 1 number");
}
