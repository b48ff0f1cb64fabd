//! Named columns, and the way back to their places in the file.

use report::words::{count, quoted};

use crate::account::Finding;
use crate::cell::Marks;
use crate::column::{Column, remove_rows};
use crate::error::{Error, Place, all, not_a_number};
use crate::kind::Kind;
use crate::options::Options;
use crate::source::Source;
use crate::{names, totals};

/// How many rows are shown from an end of a long table.
pub(crate) const EDGE: usize = 5;

/// Named columns of equal length.
///
/// A fault in a column, such as a stray word among numbers, is reported when that column is
/// [selected](Self::select), so it does not stand in the way of the others.
#[derive(Debug, Clone)]
pub struct Table {
    pub(crate) columns: Vec<Column>,
    pub(crate) source: Source,
    /// Whether a point, and whether a comma, marks decimals in this file.
    decimal: [bool; 2],
}

impl Table {
    pub(crate) fn new(mut columns: Vec<Column>, mut source: Source, options: &Options) -> Self {
        columns.iter_mut().for_each(|column| column.settle(&[]));
        if !options.keep_totals
            && let totals @ &[first, ..] = &totals::find(&columns)[..]
        {
            let (rows, place) = (totals.len(), source.place(source.lines[first]));
            source.account.push(Finding::Total { rows, place });
            columns.iter_mut().for_each(|column| column.settle(totals));
            remove_rows(&mut source.lines, totals);
        }
        let numeric = columns.iter().filter(|it| it.content == Kind::Numeric);
        let decimal = Marks::decimal(numeric.map(|column| &column.marks), source.separator);
        Self {
            columns,
            source,
            decimal,
        }
    }

    /// The columns' names, in the file's order. An unnamed column is called by its place, as in
    /// "column 1", and can be selected by that.
    pub fn labels(&self) -> Vec<&str> {
        self.columns.iter().map(|column| &*column.name).collect()
    }

    /// The visible sheets of the workbook that this comes from.
    pub fn sheets(&self) -> &[String] {
        &self.source.sheets
    }

    /// What each column holds, in the same order.
    pub fn kinds(&self) -> Vec<Kind> {
        self.columns.iter().map(Column::kind).collect()
    }

    /// The number of rows, complete or not.
    pub fn rows(&self) -> usize {
        self.source.lines.len()
    }

    /// Each column's kind, and the first rows as they were understood.
    pub fn understood(&self) -> report::Table {
        let is_shown = |column: &&Column| column.is_named || column.kind() != Kind::Empty;
        let shown = self.columns.iter().filter(is_shown);
        let columns: Vec<_> = shown.clone().map(|column| column.shown(EDGE)).collect();
        let cells = |row: usize| columns.iter().map(move |cells| &cells[row]);
        let rows = count(self.rows(), "row");
        let caption = format!("The columns' kinds, and the first of {rows}");
        report::Table::new(&caption, shown.clone().map(|column| &column.name))
            .row(shown.map(Column::kind))
            .rows((0..self.rows().min(EDGE)).map(cells))
    }

    /// Splits a comma-separated list of names, keeping whole a name that has commas of its own.
    pub(crate) fn split_names(&self, names: &str) -> Vec<String> {
        names::split(&self.labels(), names)
    }

    /// The column with exactly this name or, failing that, the only one with it in another case.
    pub(crate) fn find(&self, name: &str) -> Result<usize, Error> {
        let (known, name) = (self.labels(), name.to_owned());
        match names::matches(&known, &name)[..] {
            [only] => Ok(only),
            [] => {
                let named = self.columns.iter().filter(|column| column.is_named);
                let known: Vec<_> = named.map(|column| &*column.name).collect();
                let all = all(&known);
                let hint = names::nearest(&known, &name).unwrap_or(match self.source.header {
                    Some(line) => format!("the header, on line {line}, has {all}"),
                    None => format!("the table has {all}"),
                });
                Err(Error::UnknownColumn { name, hint })
            }
            ref several => {
                names::check_distinct(several.iter().map(|&i| (i, known[i])))?;
                let matches = several.iter().map(|&i| known[i].to_owned()).collect();
                Err(Error::AmbiguousName { name, matches })
            }
        }
    }

    pub(crate) fn place(&self, row: usize) -> Place {
        self.source.place(self.source.lines[row])
    }

    /// Fails unless every cell is a finite number, read in only one way, or missing.
    pub(crate) fn check_numbers(&self, cells: &Column) -> Result<(), Error> {
        let fault = |place, problem| Error::Cell {
            place,
            column: cells.name.clone(),
            problem,
        };
        if let Some((row, word)) = cells.words().next() {
            return Err(fault(self.place(row), not_a_number(word)));
        }
        if let Some((line, problem)) = cells.marks.ambiguity(self.decimal) {
            return Err(fault(self.source.place(line), problem));
        }
        if let Some(row) = cells.values.iter().position(|x| x.is_infinite()) {
            let problem = "the value is infinite, or too large for a 64-bit float; correct it, or \
                write NA if it is missing";
            return Err(fault(self.place(row), problem.to_owned()));
        }
        let name = quoted(&cells.name);
        match cells.content {
            Kind::Numeric => Ok(()),
            Kind::Unreadable => Err(Error::Parquet(format!(
                "column {name} is damaged, or stored in a form that cannot be decoded"
            ))),
            _ => Err(Error::NoNumbers(cells.name.clone())),
        }
    }
}
