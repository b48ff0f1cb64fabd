//! Rows that only sum up other rows, such as totals, subtotals and means.
//!
//! A label alone proves nothing, since a firm may be called Total. The numbers must bear it out.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::zip;

use crate::column::Column;
use crate::kind::Kind;

const SUMS: &str =
    "total totals subtotal sum all overall summe gesamt ergebnis somme totale 合計 合计";
const MEANS: &str = "mean means average avg mittelwert moyenne media promedio 平均";
/// These are not worked out. They count only in a last block of labelled rows that has a sum or a mean.
const OTHERS: &str = "sd std stdev deviation se variance median min max minimum maximum count n";

/// How far a total may be from the sum of entries that were rounded afterwards.
const ROUNDING: f64 = 5e-3;

/// A row may sum up this many groups before it, or else all of them.
const GROUPS: usize = 64;

/// Each numeric column's sum and count of values, up to some row.
type Tally = Vec<(f64, f64)>;

/// The rows of these columns that sum up others, ascending.
pub(crate) fn find(columns: &[Column]) -> Vec<usize> {
    let numeric = columns.iter().filter(|it| it.kind() == Kind::Numeric);
    let numbers: Vec<_> = numeric.map(|column| &column.values[..]).collect();
    let rows = numbers.first().map_or(0, |values| values.len());
    let known = [SUMS, MEANS, OTHERS].map(|words| words.split(' '));
    let known: Vec<_> = known.into_iter().flatten().collect();
    let cells = columns.iter().flat_map(Column::words);
    let mut labels: BTreeMap<_, _> = cells
        .filter_map(|(row, text)| Some((row, label(text, &known)?)))
        .collect();

    let last_block = (0..rows).rev().take_while(|row| labels.contains_key(row));
    let last_block: Vec<_> = last_block.collect();
    let others = labels.extract_if(.., |_, label| is_among(OTHERS, label));
    let others = others.map(|(row, _)| row);
    let mut found: BTreeSet<_> = others.filter(|row| last_block.contains(row)).collect();
    if !labels.is_empty() {
        // The third sweep finds a last total of groups whose own totals stand above them.
        sweep(&numbers, 0..rows, &labels, &mut found);
        sweep(&numbers, (0..rows).rev(), &labels, &mut found);
        sweep(&numbers, 0..rows, &labels, &mut found);
    }
    // A label that is mostly not borne out is a category, and its few matches are chance.
    for word in known {
        let all = || labels.iter().filter(|it| *it.1 == word).map(|it| it.0);
        if 2 * all().filter(|row| found.contains(row)).count() < all().count() {
            found.retain(|row| labels.get(row) != Some(&word));
        }
    }
    if !(last_block.iter()).any(|row| labels.contains_key(row) && found.contains(row)) {
        found.retain(|row| labels.contains_key(row));
    }
    let ends = [0, rows.saturating_sub(1)].into_iter();
    found.extend(ends.filter(|&row| is_sum_of_the_rest(&numbers, row)));
    found.into_iter().collect()
}

/// The first of the known words that a short cell has, as "Grand total:" has "total".
fn label<'a>(text: &str, known: &[&'a str]) -> Option<&'a str> {
    let words = text.split(|c: char| !c.is_alphabetic()).take(6);
    let find = |word: &str| known.iter().find(|it| it.eq_ignore_ascii_case(word));
    words
        .filter(|word| !word.is_empty())
        .find_map(find)
        .copied()
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|it| it == word)
}

/// Finds the labelled rows that sum up those before them, back to an earlier label or the start.
fn sweep(
    numbers: &[&[f64]],
    rows: impl Iterator<Item = usize>,
    labels: &BTreeMap<usize, &str>,
    found: &mut BTreeSet<usize>,
) {
    let mut tally: Tally = vec![(0.0, 0.0); numbers.len()];
    let mut starts = vec![tally.clone()];
    for row in rows {
        let (values, label) = (numbers.iter().map(|column| column[row]), labels.get(&row));
        if let Some(label) = label {
            let says_mean = is_among(MEANS, label);
            if (starts.iter()).any(|start| sums_up(values.clone(), says_mean, start, &tally)) {
                found.insert(row);
            }
        }
        if !found.contains(&row) {
            for ((sum, count), value) in tally.iter_mut().zip(values).filter(|it| !it.1.is_nan()) {
                (*sum, *count) = (*sum + value, *count + 1.0);
            }
        }
        if label.is_some() {
            starts.drain(1..starts.len().saturating_sub(GROUPS).max(1));
            starts.push(tally.clone());
        }
    }
}

/// Whether each value is the sum or the mean of the rows between two tallies. A third of them
/// suffice if they are sums of three rows or more, since years and ratios have no total.
fn sums_up(values: impl Iterator<Item = f64>, says_mean: bool, start: &Tally, end: &Tally) -> bool {
    let (mut filled, mut matches, mut long_sums) = (0, 0, 0);
    let counted = zip(start, end).map(|(start, end)| (end.0 - start.0, end.1 - start.1));
    for (value, (sum, count)) in values.zip(counted).filter(|it| !it.0.is_nan()) {
        let is_sum = !says_mean && count > 0.0 && (sum - value).abs() <= ROUNDING * value.abs();
        let digit = if says_mean { last_digit(value) } else { 0.0 };
        let is_mean = (sum / count - value).abs() <= digit / 2.0 + 1e-9 * value.abs();
        filled += 1;
        matches += usize::from(is_sum || is_mean);
        long_sums += usize::from(is_sum && count >= 3.0 && value != 0.0);
    }
    filled > 0 && (matches == filled || 3 * long_sums >= filled)
}

/// The place of the last decimal that a number needs: 0.01 for 4.17.
fn last_digit(value: f64) -> f64 {
    let decimals = value.to_string().split_once('.').map_or(0, |it| it.1.len());
    0.1_f64.powi(decimals as i32)
}

/// With no label, only exact sums count, and two of them must have four terms or more.
fn is_sum_of_the_rest(numbers: &[&[f64]], row: usize) -> bool {
    let filled = || numbers.iter().filter(|column| !column[row].is_nan());
    let terms = |column: &[f64]| column.iter().filter(|x| x.abs() > 0.0).count();
    let is_sum = |column: &&[f64]| {
        let all: f64 = column.iter().filter(|x| !x.is_nan()).sum();
        (all - 2.0 * column[row]).abs() <= 1e-6 * column[row].abs()
    };
    let long = || filled().filter(|column| terms(column) > 4).count();
    filled().all(is_sum) && long() >= filled().count().div_ceil(2).max(2)
}
