use table::Table;

use crate::select;

#[test]
fn every_form_gives_the_clean_numbers() {
    let forms = [
        "x,y\n1.5,2\n-3,4.25\n",
        "x,y\n1.5,2\n-3,4.25",
        "x;y\n1,5;2\n-3;4,25\n",
        "x;y\n1.5;2\n-3;4.25\n",
        "x\ty\n1.5\t2\n-3\t4.25\n",
        "x\ty\n1,5\t2\n-3\t4,25\n",
        "x  y\n 1.5  2\n-3    4.25 \n",
        "\u{feff}x,y\r\n1.5,2\r\n-3,4.25\r\n",
        "\u{feff}\"x\",\"y\"\r1.5,2\r-3,4.25\r",
        "Results\n\nx,y\n1.5,2\n-3,4.25\n",
        "Results, spring 2024\nx,y\n1.5,2\n-3,4.25\n",
        "Results, 2024\nx;y\n1,5;2\n-3;4,25\n",
        "Results,\n,\nRows,2\nx,y\n1.5,2\n-3,4.25\n,\n",
        "Survey, site A, spring\nx,y\n1.5,2\n-3,4.25\n",
        "sep=;\nx;y\n1,5;2\n-3;4,25\n",
        "\n\nx,y\n\n1.5,2\n  \n-3,4.25\n\n\n",
        " x , y \n1.5, 2\n -3 ,4.25\u{a0}\n",
        "\"x\", \"y\"\n\"1.5\", \" 2\"\n\"-3\" ,\"4.25\"\n",
        "x,y\n\"1,5\",2\n−3,\"4,25\"\n",
        "x,y,\n1.5,2,\n-3,4.25,\n",
        "x,y\n1.5,2,\n-3,4.25,,\n",
        "X,Y\n15e-1,+2.\n-3.0,4.25E0\n",
        ",x,y\n0,1.5,2\n1,-3,4.25\n",
        "x,y\nNA,NA\n1.5,2\n7,\nnan,1\n-3,4.25\n",
        "who,x,y\nx^2 5\" tall,1.5,2\n\"a,\n\"\"b\"\"\",-3,4.25\n",
        "tags,x,y\na;b,1.5,2\nc;d,-3,4.25\n",
        "x,gap,y\n1.5,,2\n-3,,4.25\n",
    ];
    for form in forms {
        let data = select(form).unwrap_or_else(|error| panic!("{form:?}: {error}"));
        assert_eq!(data.features.as_slice(), [1.5, -3.0], "{form:?}");
        assert_eq!(data.targets.as_slice(), [2.0, 4.25], "{form:?}");
    }
}

#[test]
fn a_mark_that_could_be_thousands_follows_the_rest_of_the_file() {
    for form in [
        "x,y\n1.234,2\n",
        "x;y\n1,234;2\n",
        "x;y\n1.234;2.5\n",
        "x\ty\n1,234\t2,5\n",
    ] {
        assert_eq!(select(form).unwrap().features[0], 1.234, "{form:?}");
    }
}

#[test]
fn late_rows_may_change_a_columns_type() {
    for (early, late, value) in [("1", "2.1", 2.1), ("0.5", " 7 ", 7.0), ("1", "1e30", 1e30)] {
        for rows in [100, 30_000] {
            let data = select(format!(
                "x,y\n{}{late},1\n",
                format!("{early},1\n").repeat(rows)
            ));
            let x = data.unwrap().features;
            assert_eq!((x.len(), x[rows]), (rows + 1, value));
        }
    }
}

#[test]
fn numbers_survive_every_block_exactly() {
    let value = |i: i32| f64::from(i).sin() * 10f64.powi(i % 600 - 300);
    let rows: String = (0..12_000)
        .map(|i| format!("{:e},{i}\n", value(i)))
        .collect();
    let data = select(format!("x,y\n{rows}")).unwrap();
    assert!(data.features.iter().copied().eq((0..12_000).map(value)));
    assert!(data.targets.iter().copied().eq((0..12_000).map(f64::from)));
}

#[test]
fn what_is_left_out_is_named_and_counted() {
    let data = select("Birds\n,kind,x,gap,y\n0,a,1,,2\n1,b,NA,,3\n2,NA,4,,5\n").unwrap();
    assert_eq!(data.targets.as_slice(), [2.0, 5.0]);
    assert_eq!(
        data.notes,
        [
            "skipped 1 row above the header on line 2",
            "left out 1 text column: \"kind\"",
            "left out 1 empty column: \"gap\"",
            "left out 1 unnamed column: column 1",
            "left out 1 row of 3, starting at line 4, for missing values in \"x\" (1)",
        ]
    );
}

#[test]
fn a_row_of_totals_is_pointed_out() {
    let data = select("x,y\n1,2\n3,5\n4,1\n8,8\n").unwrap();
    assert!(data.notes[0].starts_with("line 5 is the sum of the rows above"));
    assert!(
        select("x,y\n1,2\n3,5\n4,1\n8,9\n")
            .unwrap()
            .notes
            .is_empty()
    );
}

#[test]
fn names_are_found_as_typed() {
    let file = "Größe,体重,cafe\u{301},\"mass, kg\",a,A,1990\n1,2,3,4,5,6,7\n";
    let table = Table::from_reader(file.as_bytes()).unwrap();
    let names = table.split_names("GRÖSSE, 体重,café,Mass, kg,A,1990,");
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let data = table.select(&["a"], &names).unwrap();
    assert_eq!(data.features.as_slice(), [1.0, 2.0, 3.0, 4.0, 6.0, 7.0]);
    assert_eq!(data.feature_names[0], "Größe");
}

#[test]
fn a_header_of_years_is_still_the_header() {
    let table = Table::from_reader("Yield\nfarm,2001,2002,2003\na,1,2,3\nb,4,5,6\n".as_bytes());
    let data = table.unwrap().select(&["2003"], &[]).unwrap();
    assert_eq!(data.features.as_slice(), [1.0, 4.0, 2.0, 5.0]);
}

#[test]
fn a_fault_in_an_unused_column_does_no_harm() {
    let table = Table::from_reader("x,id,y\n1,7,2\n3,inf,4\n5,b7,NA\n".as_bytes()).unwrap();
    assert_eq!(
        table.select(&["y"], &["x"]).unwrap().features.as_slice(),
        [1.0, 3.0]
    );
}

#[test]
fn the_frame_has_types_and_shows_text_as_text() {
    let table = Table::from_reader("<b>,n,x\n<i>,1,0.5\n007,NA,2\nc,3,4\n".as_bytes()).unwrap();
    let frame = table.frame().unwrap();
    assert_eq!(frame.shape(), (3, 3));
    let html = frame.to_html();
    assert!(html.contains("<th>&lt;b&gt;</th>"), "{html}");
    assert!(
        html.contains("<td>str</td><td>i64</td><td>f64</td>"),
        "{html}"
    );
    assert!(
        html.contains("<td>007</td><td>null</td><td>2.0</td>"),
        "{html}"
    );
}
