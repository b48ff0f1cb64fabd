//! The separator, told from a file's opening lines.

use std::cmp::Reverse;

use crate::cell::Cell;
use crate::options::Options;
use crate::records::{self, Record, commonest};

/// The separator that splits the most rows into the same number of cells.
///
/// A tie goes against the comma, which may be a decimal one. Spaces also stand inside names and
/// numbers, so they are taken only where the best of the others plainly fails.
pub(crate) fn of(opening: &str, options: &Options) -> u8 {
    let trials = [b'|', b',', b';', b'\t'].map(|separator| Trial::new(opening, separator));
    let splitting = trials.iter().filter(|trial| trial.alike() > 0);
    let [_, commas, ..] = &trials;
    let best = splitting.max_by_key(|it| it.score()).unwrap_or(commas);
    if Trial::new(opening, b' ').beats(best) {
        b' '
    } else if best.separator == b',' && best.cuts_decimals(options) {
        b'\t'
    } else {
        best.separator
    }
}

/// The rows that one separator gives, without comments.
struct Trial {
    separator: u8,
    rows: Vec<Record>,
}

impl Trial {
    fn new(opening: &str, separator: u8) -> Self {
        let mut rows = records::split(opening, separator);
        rows.retain(|row| !row.remark);
        Self { separator, rows }
    }

    fn split(&self) -> impl Iterator<Item = &Record> + Clone {
        self.rows.iter().filter(|row| row.len() > 1)
    }

    /// The rows that are split and have a number.
    fn data(&self) -> impl Iterator<Item = &Record> + Clone {
        self.split().filter(|row| row.numbers() > 0)
    }

    fn alike(&self) -> usize {
        alike(self.split())
    }

    /// A wrong separator can cut a quoted cell's lines into rows, so the faults are counted.
    fn score(&self) -> (bool, Reverse<usize>) {
        let has_numbers = self.data().next().is_some();
        let faults = 2 * self.rows.len() - self.split().count() - self.alike();
        (has_numbers, Reverse(faults))
    }

    /// Whether these spaces do better than another separator.
    fn beats(&self, other: &Self) -> bool {
        let (data, other_data) = (self.data().count(), other.data().count());
        let has_run = |row: &&Record| row.cells().any(is_run);
        let runs = other.rows.iter().filter(has_run).count();
        let with_numbers = other.rows.iter().filter(|row| row.numbers() > 0).count();

        let other_splits_little = data > 2 * other_data && (runs > 0 || data > 2 * with_numbers);
        let other_leaves_runs = 2 * runs > data && self.alike() >= other.alike();
        // Tabs that align columns come in uneven numbers, and leave empty cells.
        let tabs_align = other.separator == b'\t'
            && alike(other.data()) < other_data
            && alike(self.data()) == data
            && self.alike() > other.alike();
        let is_even = self.rows.len() > 2 && self.alike() == self.rows.len();
        let only_words = other.alike() == 0 && with_numbers == 0 && is_even;
        data > 0 && (other_splits_little || other_leaves_runs || tabs_align) || only_words
    }

    /// Whether commas cut up one named column of numbers with decimal commas. Unless that name is
    /// asked for, rows that count upwards are more likely years and values under a title.
    fn cuts_decimals(&self, options: &Options) -> bool {
        let is_name = |row: &&Record| row.len() == 1 && row.words() == 1;
        let (titles, rows) = (self.rows).split_at(self.rows.iter().take_while(is_name).count());
        let asks = |names: &[&str]| options.asks_among(names);
        let by_position = options.header == Some(false) || asks(&["1", "2"]) && !asks(&["1"]);
        let is_one_value = |row: &Record| {
            let cell = Cell::parse(&row.joined(b','));
            cell != Cell::Word && !row.quoted && row.len() <= 2
        };
        let first = |row: &Record| row.cell(0).parse::<i64>().ok().filter(|_| row.len() == 2);
        let firsts = rows.iter().map(first);
        let count_up = firsts.is_sorted_by(|a, b| a.is_some() && a < b);
        let is_header = |name: &Record| asks(&[name.cell(0)]) || !count_up && !by_position;
        titles.last().is_some_and(is_header) && rows.iter().all(is_one_value)
    }
}

/// How many rows share the commonest width, with or without their trailing separators.
fn alike<'a>(rows: impl Iterator<Item = &'a Record> + Clone) -> usize {
    let (_, by_length) = commonest(rows.clone().map(Record::len));
    by_length.max(commonest(rows.map(Record::filled)).1)
}

/// Whether a cell is several numbers with spaces between.
fn is_run(text: &str) -> bool {
    let pieces = || text.split_ascii_whitespace();
    pieces().nth(1).is_some()
        && Cell::parse(text) == Cell::Word
        && pieces().all(|piece| Cell::parse(piece) != Cell::Word)
}
