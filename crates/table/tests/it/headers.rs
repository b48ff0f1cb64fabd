use table::{Options, Table};

use crate::{BODY, Refusal, assert_is_body, select_with};

fn asking(targets: &str, header: Option<bool>) -> Options {
    let mut options = Options::new(targets, "");
    options.header = header;
    options
}

#[test]
fn columns_found_only_as_positions_mean_no_header() {
    let piped: String = BODY.lines().map(|row| format!("|{row}|\n")).collect();
    for file in [
        BODY.to_owned(),
        BODY.replace(',', "  "),
        BODY.replace('\n', ",\n"),
        BODY.replace('\n', ",setosa\n"),
        piped.replace(',', "|"),
        format!("My title\n\n{BODY}"),
        format!("# three, plain, words\n{BODY}"),
        format!("5,?,9\n{BODY}"),
        format!("NA,NA,9\n{BODY}"),
    ] {
        let data = select_with(&file, &asking("3", None)).unwrap();
        assert_is_body(&data);
        assert_eq!(data.feature_names, ["1", "2"]);
        assert_eq!(data.left_out_rows, file.matches(",9\n").count());
        assert!(data.notes.iter().any(|note| note.contains("no header")));
    }
}

#[test]
fn columns_found_only_in_the_first_row_mean_a_doubtful_header() {
    let file = format!("1990,2000,2010\n{BODY}");
    let data = select_with(&file, &asking("2010", None)).unwrap();
    assert_is_body(&data);
    assert!(data.doubtful_header);
    let told = select_with(&file, &asking("2010", Some(true))).unwrap();
    assert!(!told.doubtful_header && told.notes.is_empty());
}

#[test]
fn columns_found_both_ways_or_neither_are_refused_until_told() {
    let file = format!("9,3,30\n{BODY}");
    let select = |target, header| select_with(&file, &asking(target, header));
    select("3", None).assert_says("found both as names there and as positions");
    select("7", None).assert_says("neither names there nor positions from 1 to 3");
    let targets = |header| select("3", Some(header)).unwrap().targets;
    assert_eq!(targets(true).as_slice(), [2.0, 1.0, 5.0, 3.0, 4.0]);
    let third = [30.0, 8.0, 7.0, 20.0, 16.0, 22.0];
    assert_eq!(targets(false).as_slice(), third);
}

#[test]
fn consecutive_integers_are_names() {
    let row = |(i, row)| format!("{i},{row}\n");
    let indexed: String = BODY.lines().enumerate().map(row).collect();
    for (file, target) in [
        (format!("0,1,2\n{BODY}"), "2"),
        (format!("1,2,3\n{BODY}"), "3"),
        (format!(",0,1,2\n{indexed}"), "2"),
    ] {
        let data = select_with(&file, &asking(target, None)).unwrap();
        assert_is_body(&data);
        assert!(!data.doubtful_header);
    }
}

#[test]
fn a_row_of_names_is_not_dropped_when_said_to_be_data() {
    let result = select_with(format!("a,b,c\n{BODY}"), &asking("3", Some(false)));
    result.assert_says("line 1, column \"3\": \"c\"");
    let short = select_with(format!("{BODY}7,8\n"), &asking("3", None));
    short.assert_says("line 6 has 2 cells, but other rows have 3");
}

#[test]
fn the_columns_asked_for_tell_the_header_from_its_neighbours() {
    let texts = BODY.replace('\n', ",x\n");
    for file in [
        format!("a,b,c\nfathoms,knots,stones\n{BODY}"),
        format!("North,South,East\na,b,c\n{BODY}"),
        format!("Site,12,4\nLogger,7,9\na,b,c\n{BODY}"),
        format!("a,b,c,d\n{texts}"),
    ] {
        let data = select_with(&file, &asking("c", None)).unwrap();
        assert_is_body(&data);
    }
}

#[test]
fn a_mark_that_belongs_to_a_name_stays() {
    let read = |file: &str| Table::from_reader(file.as_bytes()).unwrap();
    assert_eq!(read("#,a,b\n1,2,3\n").labels(), ["#", "a", "b"]);
    assert_eq!(read("# of rooms,a\n1,2\n").labels(), ["# of rooms", "a"]);
    let data = select_with("# a,b\n1,2\n", &asking("# a", None)).unwrap();
    assert_eq!(data.target_names, ["a"]);
}

#[test]
fn a_title_is_no_name_for_columns_asked_for_by_position() {
    let data = select_with("Title\n5,3\n4,2\n", &asking("2", None)).unwrap();
    assert_eq!(data.targets.as_slice(), [3.0, 2.0]);
}

#[test]
fn a_table_of_words_may_lack_a_header_too() {
    let mut options = asking("1", None);
    options.encode = true;
    let data = select_with("p,x\ne,x\ne,b\np,b\n", &options).unwrap();
    assert_eq!(data.target_names, ["1=e", "1=p"]);
    assert_eq!(data.features.as_slice(), [1.0, 1.0, 0.0, 0.0]);
}
