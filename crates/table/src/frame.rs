//! A table as a polars data frame, to work with and to show in a notebook, and back again.

use polars::prelude::{self as pl, AnyValue, DataFrame, DataType, PolarsResult};
use report::words::{count, digits};

use crate::column::Column;
use crate::error::Error;
use crate::kind::Kind;
use crate::missing::Missing;
use crate::names;
use crate::options::Options;
use crate::source::Source;
use crate::table::{EDGE, Table};

/// A polars [`DataFrame`] that a notebook shows as a table. It dereferences to the data frame.
#[derive(Debug, Clone)]
pub struct Frame(DataFrame);

impl Table {
    /// The numbers and text as a polars data frame, with nulls for missing values.
    ///
    /// Fails if a numeric column has a fault that [`select`](Self::select) would report.
    pub fn frame(&self) -> Result<Frame, Error> {
        let mut columns = Vec::new();
        let named = self.columns.iter().enumerate().filter(|it| it.1.is_named);
        names::check_distinct(named.clone().map(|(i, column)| (i, &*column.name)))?;
        for (_, column) in named {
            match column.content {
                Kind::Other | Kind::Unreadable => continue,
                Kind::Numeric => self.check_numbers(column)?,
                _ => {}
            }
            columns.push(to_polars(column));
        }
        let frame = DataFrame::new(self.rows(), columns);
        Ok(Frame(frame.map_err(std::io::Error::other)?))
    }

    /// Takes a data frame's numbers, strings, categories and Booleans, to [`select`](Self::select)
    /// from. A null or NaN is a missing value.
    ///
    /// ```
    /// use table::{Table, polars::prelude::*};
    ///
    /// let dogs = Table::from_reader("mass,pitch\n31.5,210\nNA,400\n4.2,690\n".as_bytes())?;
    /// let by_mass = dogs.frame()?.sort(["mass"], Default::default())?;
    /// let data = Table::from_frame(&by_mass)?.select(&["pitch"], &[])?;
    /// assert_eq!(data.targets.as_slice(), [690.0, 210.0]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_frame(frame: &DataFrame) -> Result<Self, Error> {
        let column = |(index, cells)| from_polars(cells, index, &Missing::default());
        let columns: PolarsResult<_> = frame.columns().iter().enumerate().map(column).collect();
        let columns = columns.map_err(std::io::Error::other)?;
        Self::counted(columns, frame.height(), &Options::default())
    }

    /// A table whose rows have no lines.
    pub(crate) fn counted(
        columns: Vec<Column>,
        rows: usize,
        options: &Options,
    ) -> Result<Self, Error> {
        let source = Source {
            separator: b',',
            lines: (1..=rows).collect(),
            ..Source::default()
        };
        match rows {
            0 => Err(Error::NoRows),
            _ => Ok(Self::new(columns, source, options)),
        }
    }
}

/// A column of which no cell is read, for this reason.
pub(crate) fn unread(mut column: Column, reason: Kind, rows: usize) -> Column {
    (column.values, column.content) = (vec![f64::NAN; rows], reason);
    column
}

/// Strings are read as the cells of a text file are.
pub(crate) fn from_polars(
    cells: &pl::Column,
    index: usize,
    missing: &Missing,
) -> PolarsResult<Column> {
    let (mut column, dtype) = (Column::new(cells.name(), index), cells.dtype());
    if dtype.is_primitive_numeric() || dtype.is_decimal() {
        let numbers = cells.cast(&DataType::Float64)?;
        for value in numbers.f64()?.iter().map(|x| x.unwrap_or(f64::NAN)) {
            match missing.has_number(value) {
                true => column.push(&value.to_string(), 0, missing),
                false => column.values.push(value),
            }
        }
        return Ok(column);
    }
    if !(dtype.is_string() || dtype.is_bool() || dtype.is_categorical() || dtype.is_enum()) {
        return Ok(unread(column, Kind::Other, cells.len()));
    }
    column.keeps_text = true;
    for (row, text) in (1..).zip(cells.cast(&DataType::String)?.str()?.iter()) {
        column.push(text.unwrap_or_default(), row, missing);
    }
    Ok(column)
}

fn to_polars(column: &Column) -> pl::Column {
    let name = column.name.as_str().into();
    let numbers = column.values.iter().map(|&x| (!x.is_nan()).then_some(x));
    let is_whole = |x: f64| x.fract() == 0.0 && x.abs() < 1e15;
    if !matches!(column.content, Kind::Numeric | Kind::Empty) {
        pl::Column::new(name, column.texts(usize::MAX))
    } else if numbers.clone().flatten().all(is_whole) {
        let whole = numbers.map(|x| x.map(|x| x as i64));
        pl::Column::new(name, whole.collect::<Vec<_>>())
    } else {
        pl::Column::new(name, numbers.collect::<Vec<_>>())
    }
}

impl Frame {
    /// Shows the frame in an evcxr notebook, as the book shows its other tables.
    pub fn evcxr_display(&self) {
        let (columns, rows) = (self.columns(), self.height());
        let text = |value: AnyValue| match value {
            AnyValue::Null => "–".to_owned(),
            AnyValue::Float64(value) => digits(value, 6),
            value => value.str_value().into_owned(),
        };
        let cells = |row| (columns.iter()).map(move |it| text(it.get(row).unwrap_or_default()));
        let caption = format!("{}, {}", count(rows, "row"), count(columns.len(), "column"));
        let table = report::Table::new(&caption, columns.iter().map(pl::Column::name));
        if rows <= 4 * EDGE {
            return table.rows((0..rows).map(cells)).evcxr_display();
        }
        let dots = columns.iter().map(|_| "…");
        let top = table.rows((0..EDGE).map(cells)).row(dots);
        top.rows((rows - EDGE..rows).map(cells)).evcxr_display();
    }
}

impl From<DataFrame> for Frame {
    fn from(frame: DataFrame) -> Self {
        Self(frame)
    }
}

impl std::ops::Deref for Frame {
    type Target = DataFrame;

    fn deref(&self) -> &DataFrame {
        &self.0
    }
}
