use table::{Kind, Options, Table};

use crate::{BODY, assert_holds, assert_is_body, select, select_with};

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
        assert_holds(&select(form).unwrap(), &[1.5, -3.0], &[2.0, 4.25]);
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
        assert_eq!(select(form).unwrap().features[0], 1.234);
    }
}

#[test]
fn late_rows_may_change_a_columns_type() {
    for (early, late, value) in [("1", "2.1", 2.1), ("0.5", " 7 ", 7.0), ("1", "1e30", 1e30)] {
        for rows in [100, 9000] {
            let early = format!("{early},1\n").repeat(rows);
            let x = select(format!("x,y\n{early}{late},1\n")).unwrap().features;
            assert_eq!((x.len(), x[rows]), (rows + 1, value));
        }
    }
}

#[test]
fn numbers_survive_every_block_exactly() {
    let value = |i: i32| f64::from(i).sin() * 10f64.powi(i % 600 - 300);
    let rows = String::from_iter((0..12_000).map(|i| format!("{:e},{i}\n", value(i))));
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
            "left out 1 row of 3, starting at line 4, for missing values in \"x\" (1), taking \"NA\" as missing",
        ]
    );
}

#[test]
fn names_are_found_as_typed() {
    let file = "Größe,体重,cafe\u{301},\"mass, kg\",a,A,1990\n1,2,3,4,5,6,7\n";
    let options = Options::new("a", "GRÖSSE, 体重,café,Mass, kg,A,1990,");
    let data = select_with(file, &options).unwrap();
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
    let data = select_with("x,id,y\n1,7,2\n3,inf,4\n5,b7,NA\n", &Options::new("y", "x"));
    assert_holds(&data.unwrap(), &[1.0, 3.0], &[2.0, 4.0]);
}

/// `BODY`, with each row put into a pattern whose `{i}` is its number and `{}` its cells.
fn rows(pattern: &str, separator: &str) -> String {
    let row = |(i, row): (usize, &str)| {
        let pattern = pattern.replace("{i}", &i.to_string());
        pattern.replace("{}", &row.replace(',', separator)) + "\n"
    };
    (1..).zip(BODY.lines()).map(row).collect()
}

/// Checks that a file gives `BODY` as a, b and c, with these words in its notes or else no note.
#[track_caller]
fn assert_is_clean(file: String, note: &str) {
    crate::show(&file);
    for options in [Options::new("c", ""), Options::default()] {
        let table = Table::from_reader_with(file.as_bytes(), &options).unwrap();
        let data = table.select(&["c"], &[]).unwrap();
        assert_is_body(&data);
        assert_eq!(data.feature_names, ["a", "b"]);
        let notes = data.notes.join("\n");
        assert!(notes.contains(note), "{notes}");
        assert_eq!(notes.is_empty(), note.is_empty(), "{notes}");
    }
}

#[test]
fn what_stands_around_the_rows_is_skipped() {
    let (spaced, tabbed) = (rows("{}", " "), rows("{}", "\t"));
    let commented = BODY.replace("3,5", "# a note, \"on, 2\n3,5");
    let (preamble, uneven) = ("# 1, 2\n".repeat(300), tabbed.replace("3\t5", "3\t\t5"));
    let footer = "\nSource: Li, 2020,\nSee, too,\n";
    for (file, note) in [
        (format!("# a,b,c\n{BODY}"), ""),
        (format!("#a,b,c\n{BODY}"), ""),
        (format!("# a b c\n{spaced}"), ""),
        (format!("# a, b, c\n{spaced}"), ""),
        (format!("# a\tb\tc\n{tabbed}"), ""),
        (format!("a\tb\tc\n{uneven}"), ""),
        (format!("# Run 7\n#\n# a b c\n{spaced}"), "2 rows above"),
        (format!("# my own data\na b c\n{spaced}"), "1 row above"),
        (format!("Results, 2024\na b c\n{spaced}"), "1 row above"),
        (format!("{preamble}a,b,c\n{BODY}"), "300 rows"),
        (format!("a,b,c\n{commented}"), "starting at line 4"),
        (format!("a,b,c\n#9,9,9\n{BODY}"), "1 line of comments"),
        (format!("a,b,c\n{BODY}Source: the census\n"), "Source: the"),
        (format!("a,b,c\n{BODY}{footer}"), "2 lines"),
        (format!("a b c\n{spaced}Made on 3 May by us\n"), "line 7"),
        (format!("a,b,c\n{BODY}Notes\n1) see the text\n"), "2 lines"),
        (format!("a,b,c\nm,s,kg\n{BODY}"), "\"m,s,kg\") as units"),
        (format!("a,b,c\n-,-,-\n{BODY}"), "as units"),
        (format!("a,b,c\nm,1,kg\n{BODY}"), "as units"),
        (format!("a,b,c\n[m],,[m]\n{BODY}"), "as units"),
        (
            format!("Title\nSecond, title\na,b,c\nSpring\n{BODY}"),
            "Spring",
        ),
        (format!("```csv\na,b,c\n{BODY}```\n"), ""),
        (format!("a,b,c\n{BODY}7,\\N,1\n"), "missing values in \"b\""),
        (
            format!("a,b,c\n#N/A,1,1\n{BODY}"),
            "missing values in \"a\"",
        ),
    ] {
        assert_is_clean(file, note);
    }
}

#[test]
fn what_other_tools_write_in_each_row_gives_the_clean_table() {
    for (header, row, separator, note) in [
        ("\"a\" \"b\" \"c\"", "\"{i}0\" {}", " ", "unnamed"),
        ("  a b c", "{i} {}", " ", "unnamed"),
        ("a,b,c", "\"r{i}\",{}", ",", "unnamed"),
        ("a|b|c", "{}", "|", ""),
        ("| a | b | c |\n|:-|-:|---|", "| {} |", " | ", ""),
        ("a b c car", "{}\t\"a car, no. {i}\"", "   ", "\"car\""),
        ("id,a,b,c", "#{i},{}", ",", "text column"),
        ("Unnamed: 0,a,b,c", "{i},{}", ",", "index column"),
        ("a,b,c,p", "{},{i}%", ",", "1 percentage column"),
        ("a,b,c,p", "{},True", ",", "1 boolean column"),
        ("who, a, b, c", " \"Li, \"\" Bo\", {}", ", ", "\"who\""),
    ] {
        assert_is_clean(format!("{header}\n{}", rows(row, separator)), note);
    }
    let psql = format!(" a | b | c\n---+---+---\n{}(5 rows)\n", rows(" {}", " | "));
    assert_is_clean(psql, "(5 rows)");
    let beside = rows("{},,", ",").replace("7,,", "7,,see");
    assert_is_clean(format!("a,b,c,,\n{beside}"), "column 5");
}

#[test]
fn an_index_is_a_feature_only_if_it_is_named() {
    let file = "Unnamed: 0,x,y\n0,5,1\n1,7,2\n";
    let left_out = select(file).unwrap().left_out_columns;
    assert_eq!(left_out, [("Unnamed: 0".to_owned(), Kind::Index)]);
    let data = select_with(file, &Options::new("y", "Unnamed: 0")).unwrap();
    assert_eq!(data.features.as_slice(), [0.0, 1.0]);
}

#[test]
fn a_selection_points_back_into_its_file() {
    let data = select("Title\nwho,x,y\n\"a\nb\",1,2\n\nc,NA,3\n# note\nd,4,5\n").unwrap();
    assert_eq!((data.source_rows, data.left_out_rows), (3, 1));
    assert_eq!(data.lines, [3, 8]);
    assert_eq!(data.left_out_columns, [("who".to_owned(), Kind::Text)]);
}

#[test]
fn the_first_rows_are_shown_as_they_were_understood() {
    let table = Table::from_reader("id;x\n007;NA\nz;2,5\nb;1\n".as_bytes()).unwrap();
    let text = table.understood().text().replace(' ', "");
    let expected = "idx\ntextnumeric\n007–\nz2.5\nb1\n";
    assert!(text.ends_with(expected), "{text}");
}
