//! A matrix's titles, notes and names are told from its entries.

use std::collections::HashSet;

use report::words::{count, quoted};

use super::entries::{self, ROUNDING, Row, entry};
use crate::cell::{Cell, are_numbered, is_damaged_value, starts_as_value};
use crate::error::Error;
use crate::header::{are_units, comment_names};
use crate::records::Record;
use crate::shape::is_label;

const NO_DIAGONAL: &str = "; a triangle needs its diagonal, which for correlations is 1";

/// The rows of a matrix, without what stands above, between and below them.
pub(super) struct Block {
    records: Vec<Record>,
    /// The titles, comments and names above them.
    above: Vec<Record>,
    /// How many rows are titles and notes, with the heading.
    skipped: usize,
    separator: u8,
}

impl Block {
    pub(super) fn new(mut records: Vec<Record>, separator: u8) -> Result<Self, Error> {
        let total = records.len();
        let line = records.last().ok_or(Error::Empty)?.line + 1;
        let is_comment =
            |row: &Record| row.remark || row.cell(0).starts_with('#') && row.numbers() == 0;
        let is_words = |row: &Record| is_comment(row) || row.numbers() == 0 && row.words() > 0;
        // A row of numbers is never a title, but "Rows,2" may be.
        let is_numbers = |row: &Record| !is_words(row) && (row.numbers() > 1 || row.words() == 0);
        let numbers_start = records.iter().position(is_numbers);
        let above = &records[..numbers_start.unwrap_or(total)];
        let titles = above.iter().rposition(is_words).map_or(0, |last| last + 1);
        let above = records.drain(..titles).collect();
        records.retain(|row| !is_comment(row));
        let is_footer = |row: &mut Record| {
            let first = row.cell(0);
            let is_prose = is_words(row) && (separator == b' ' || first.contains(' '));
            is_prose && !starts_as_value(first) || is_label(first) && row.words() >= row.numbers()
        };
        while records.pop_if(is_footer).is_some() {}
        if records.is_empty() {
            return Err(entry(0, 0, line, "there are no numbers"));
        }
        Ok(Self {
            skipped: total - records.len(),
            records,
            above,
            separator,
        })
    }

    /// The rows, without the border of a table of pipes.
    pub(super) fn rows(&self) -> Vec<Row<'_>> {
        let border = usize::from(self.has_border());
        let rows = self.records.iter().map(|row| Row {
            line: row.line,
            cells: row.cells().take(row.filled()).skip(border).collect(),
        });
        rows.collect()
    }

    fn has_border(&self) -> bool {
        self.records.iter().all(|row| row.cell(0).is_empty())
    }

    /// Takes the names off these [`rows`](Self::rows), and gives those of the columns.
    pub(super) fn take_names(
        &self,
        rows: &mut Vec<Row>,
        square: bool,
        notes: &mut Vec<String>,
    ) -> Result<Option<Vec<String>>, Error> {
        let numbers = square.then(|| self.numbers_as_names(rows));
        let numbers = numbers.unwrap_or_default();
        if numbers != (false, false) {
            let place = if numbers.0 { "row" } else { "column" };
            notes.push(format!("took the numbers in the first {place} for names"));
        }
        let numbered = numbers.0.then(|| owned(&rows.remove(0).cells));
        let is_named = |row: &&Row| row.cells.len() > 1 && Cell::parse(row.cells[0]) == Cell::Word;
        let named = numbers.1 || 2 * rows.iter().filter(is_named).count() > rows.len();
        let row_names = named.then(|| owned(&first_column(rows)));
        if named {
            self.check_names(rows)?;
            *rows = without_first_column(std::mem::take(rows));
        }

        let (height, width) = (rows.len(), rows[0].cells.len());
        let n = if square { height } else { width };
        let heading = self.heading_names(n, named).filter(|_| numbered.is_none());
        let skipped = self.skipped - usize::from(heading.is_some());
        if skipped > 0 {
            let rows = count(skipped, "row");
            notes.push(format!("skipped {rows} of titles or notes"));
        }
        let header = numbered.or(heading);
        if header.as_ref().is_some_and(|header| header.len() > n) && !named {
            entries::parse(rows, self.separator, square)?;
            let problem = format!("the header has {} names, but the row ends here", n + 1);
            return Err(entry(0, n, rows[0].line, &(problem + NO_DIAGONAL)));
        }
        let header = header.map(|mut header| header.split_off(header.len() - n));
        // R prints [,1] and [1,] for a matrix that has no names.
        let is_real = |names: &Vec<String>| {
            !matches!(names.first().map(String::as_str), Some("[,1]" | "[1,]"))
        };
        Ok(header.or(row_names.filter(|_| square)).filter(is_real))
    }

    /// Refuses rows that are named as the columns are, but in another order or with one missing.
    fn check_names(&self, rows: &[Row]) -> Result<(), Error> {
        let names = first_column(rows);
        let has_all = |row: &Record| names.iter().all(|name| row.cells().any(|it| it == *name));
        let Some(at) = self.above.iter().rposition(has_all) else {
            return Ok(());
        };
        let (header, between) = (&self.above[at], &self.above[at + 1..]);
        let columns: Vec<_> = header.cells().filter(|it| !it.is_empty()).collect();
        let has_corner = !header.cell(usize::from(self.has_border())).is_empty();
        // The first row of a triangle without a diagonal has no number, and so looks like a title.
        let is_longer = columns.len() > names.len() + usize::from(has_corner)
            || columns.last().is_some_and(|last| !names.contains(last));
        let is_short =
            is_longer && !header.remark || between.iter().any(|row| columns.contains(&row.cell(0)));
        if is_short {
            let at = header.line;
            let problem =
                format!("the header on line {at} has more names than there are rows of numbers");
            return Err(entry(0, 0, rows[0].line, &(problem + NO_DIAGONAL)));
        }
        let columns = columns.iter().filter(|it| names.contains(it));
        for (i, (name, column)) in names.iter().zip(columns).enumerate() {
            if name != column {
                let (name, column) = (quoted(name), quoted(column));
                let problem =
                    format!("the row is {name}, but the column is {column}; put both in one order");
                return Err(entry(i, i, rows[i].line, &problem));
            }
        }
        Ok(())
    }

    /// The heading's cells, if they name `n` columns and perhaps a column of names before them.
    fn heading_names(&self, n: usize, named: bool) -> Option<Vec<String>> {
        let row = self.above.iter().max_by_key(|row| {
            let is_header = !row.remark && row.filled() > 1;
            (is_header, !are_units(row.cells()), row.line)
        })?;
        if row.remark || row.cell(0).starts_with('#') {
            let fits = |names: &Vec<String>| names.len() == n || named && names.len() == n + 1;
            return comment_names(row, self.separator).find(fits);
        }
        let cells = row.cells().take(row.filled());
        let cells: Vec<_> = cells.skip(usize::from(self.has_border())).collect();
        // MATLAB prints "A =" above a matrix.
        ((n..=n + 1).contains(&cells.len()) && cells.last() != Some(&"=")).then(|| owned(&cells))
    }

    /// Whether the first row, and whether the first column, holds numbers that are names. Such a
    /// row or column could be data that a fault has put out of shape, so more must speak for it.
    fn numbers_as_names(&self, rows: &[Row]) -> (bool, bool) {
        let (top, below) = (&rows[0].cells, &rows[1..]);
        let n = below.len();
        let is_symmetric = |rows: &[Row]| {
            let parsed = entries::parse(rows, self.separator, true);
            parsed.is_ok_and(|(values, _)| entries::asymmetry(&values) <= ROUNDING)
        };
        let is_word = |text: &str| Cell::parse(text) == Cell::Word && !is_damaged_value(text);
        let has_corner = top.len() == n + 1 && (top[0].is_empty() || n > 1 && is_word(top[0]));
        let labels = &top[usize::from(has_corner)..];
        let side = first_column(below);
        let is_words = side.iter().all(|text| Cell::parse(text) == Cell::Word);
        if n > 0 && labels.len() == n && are_distinct_numbers(labels) {
            let is_wider = below.iter().any(|row| row.cells.len() == n + 1);
            // The same first row and column are also what a matrix has whose first entry is lost.
            let is_same = labels == side && (!has_corner || are_unlike_entries(labels, below));
            let fits = is_same || side[0] == "0" && are_numbered(side.iter().copied());
            if is_wider && (has_corner || n > 1) && (fits || is_words && top[0].is_empty()) {
                return (true, true);
            }
            // Unless they count, they are names only if the last row cannot be the extra one.
            let counts = are_numbered(labels.iter().copied());
            let is_header = counts && labels[0] == "0"
                || n > 1 && is_symmetric(below) && (counts || !is_symmetric(&rows[..n]));
            if !has_corner && is_header {
                return (true, false);
            }
        }
        let side = first_column(rows);
        let is_wider = rows.iter().any(|row| row.cells.len() == n + 2);
        let is_header = |names: Vec<String>| names.len() == n + 1 || names[0].is_empty();
        let has_header = self.heading_names(n + 1, true).is_some_and(is_header);
        // A symmetric matrix that has lost its last row starts its second row with this entry.
        let is_not_cut = top.get(1) != side.get(1);
        let named = is_wider
            && are_distinct_numbers(&side)
            && (has_header || is_not_cut || are_numbered(side.iter().copied()))
            && (n > 0 && is_symmetric(&without_first_column(rows.to_vec())));
        (false, named)
    }
}

fn are_distinct_numbers(cells: &[&str]) -> bool {
    let mut seen = HashSet::new();
    let is_new_number =
        |text: &&str| Cell::parse(text).is_number() && seen.insert(text.to_string());
    cells.iter().all(is_new_number)
}

/// Whether these numbers are whole, or one of them is larger than every entry of the rows.
fn are_unlike_entries(labels: &[&str], rows: &[Row]) -> bool {
    let size = |text: &&str| match Cell::parse(text) {
        Cell::Number(value, _) => value.abs(),
        _ => 0.0,
    };
    let entries = rows.iter().flat_map(|row| &row.cells[1..]);
    let largest = entries.map(size).fold(0.0, f64::max);
    let mut labels = labels.iter().map(size);
    labels.clone().all(|label| label.fract() == 0.0) || labels.any(|label| label > largest)
}

fn first_column<'a>(rows: &[Row<'a>]) -> Vec<&'a str> {
    rows.iter().map(|row| row.cells[0]).collect()
}

fn without_first_column(mut rows: Vec<Row>) -> Vec<Row> {
    for row in &mut rows {
        row.cells.remove(0);
    }
    rows
}

fn owned(cells: &[&str]) -> Vec<String> {
    cells.iter().map(|&cell| cell.to_owned()).collect()
}
