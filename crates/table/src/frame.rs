//! A table as a polars data frame, to work with and to show in a notebook.

use std::fmt;

use html_escape::encode_text;
use polars::prelude::{self as pl, AnyValue, DataFrame};

use crate::column::{Column, Kind};
use crate::{Error, Table, count};

/// A polars [`DataFrame`] that a notebook shows as a table. It dereferences to the data frame.
#[derive(Debug, Clone)]
pub struct Frame(DataFrame);

impl Table {
    /// The numbers and text as a polars data frame, with nulls for missing values.
    ///
    /// Fails if a numeric column has a fault that [`select`](Self::select) would report.
    pub fn frame(&self) -> Result<Frame, Error> {
        let decimal = self.decimal_marks();
        let mut columns = Vec::new();
        for column in self
            .columns
            .iter()
            .filter(|column| !column.name().is_empty())
        {
            match column.kind() {
                Kind::Other => continue,
                Kind::Numeric => self.check_numbers(column, decimal)?,
                Kind::Text | Kind::Empty => {}
            }
            columns.push(to_polars(column));
        }
        let frame = DataFrame::new(self.rows(), columns);
        Ok(Frame(frame.expect(
            "the columns have distinct names and equal lengths",
        )))
    }
}

fn to_polars(column: &Column) -> pl::Column {
    let name = column.name().into();
    let numbers = column.values().iter().map(|&x| (!x.is_nan()).then_some(x));
    if column.kind() == Kind::Text {
        pl::Column::new(name, column.to_text())
    } else if numbers
        .clone()
        .flatten()
        .all(|x| x.fract() == 0.0 && x.abs() < 1e15)
    {
        pl::Column::new(
            name,
            numbers.map(|x| x.map(|x| x as i64)).collect::<Vec<_>>(),
        )
    } else {
        pl::Column::new(name, numbers.collect::<Vec<_>>())
    }
}

impl Frame {
    /// The first and last five rows, under the columns' names and types.
    pub fn to_html(&self) -> String {
        const EDGE: usize = 5;
        let (rows, columns) = self.0.shape();
        let row = |tag: &str, text: &dyn Fn(&pl::Column) -> String| {
            let cell = |column| format!("<{tag}>{}</{tag}>", encode_text(&text(column)));
            format!(
                "<tr>{}</tr>",
                self.0.columns().iter().map(cell).collect::<String>()
            )
        };
        let values = |i| {
            row("td", &|column| {
                column
                    .get(i)
                    .unwrap_or(AnyValue::Null)
                    .str_value()
                    .into_owned()
            })
        };
        let body: String = if rows > 2 * EDGE {
            let (top, bottom) = ((0..EDGE).map(values), (rows - EDGE..rows).map(values));
            top.chain([row("td", &|_| "…".into())])
                .chain(bottom)
                .collect()
        } else {
            (0..rows).map(values).collect()
        };
        format!(
            "<table><caption>{}, {}</caption><thead>{}{}</thead><tbody>{body}</tbody></table>",
            count(rows, "row"),
            count(columns, "column"),
            row("th", &|column| column.name().to_string()),
            row("td", &|column| column.dtype().to_string()),
        )
    }

    /// Shows the frame in an evcxr notebook.
    pub fn evcxr_display(&self) {
        println!(
            "EVCXR_BEGIN_CONTENT text/html\n{}\nEVCXR_END_CONTENT",
            self.to_html()
        );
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

impl fmt::Display for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
