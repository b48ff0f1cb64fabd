//! Rows that sum up others are left out, and rows that only seem to are kept.

use table::{Finding, Options};

use crate::{select, select_with};

const TOP: &str = "a,2,5\nb,5,11\nc,3,8\n";
const REST: &str = "d,8,17\ne,6,12\nf,1,3\n";

#[test]
fn totals_subtotals_and_means_are_left_out() {
    let south = "South total,15,32\n";
    for (before, between, after) in [
        ("", "", "Total,25,56\n"),
        ("", "", ",25,56\n"),
        ("", "", "Grand total:,,56\n"),
        ("", "", "Total,25,2.24\n"),
        ("", "", "Mean,4.17,9.33\n"),
        ("", "", "count,6,6\nmean,4.2,9.3\nstd,2.6,5.1\n"),
        ("TOTAL,25,56\n", "", ""),
        ("", "Subtotal,10,24\n", "Subtotal,15,32\nTotal,25,56\n"),
        ("North total,10,24\n", south, "Total,25,56\n"),
    ] {
        let file = format!("who,x,y\n{before}{TOP}{between}{REST}{after}");
        let data = select(&file).unwrap();
        assert_eq!(data.features.as_slice(), [2.0, 5.0, 3.0, 8.0, 6.0, 1.0]);
        let extra = file.lines().count() - 7;
        assert!(matches!(data.account[0], Finding::Total { rows, .. } if rows == extra));
    }
    let in_numbers = select("x,y\n2,5\n5,11\n3,8\nTotal,24\n").unwrap();
    assert_eq!(in_numbers.lines, [2, 3, 4]);
}

#[test]
fn a_label_or_a_sum_alone_is_data() {
    let mut keeping = Options::new("y", "");
    keeping.keep_totals = true;
    let total = format!("who,x,y\n{TOP}{REST}Total,25,56\n");
    assert_eq!(select_with(total, &keeping).unwrap().lines.len(), 7);
    for file in [
        &format!("who,x,y\n{TOP}{REST}Total,4,9\nMax,8,17\n"),
        "x,y\n1,2\n2,4\n3,6\n6,12\n",
        "how,x,y\nmode,1,2\nmean,1,2\nmode,3,5\nmean,7,1\nmode,4,4\nmean,9,9\n",
    ] {
        assert_eq!(select(file).unwrap().lines.len() + 1, file.lines().count());
    }
}
