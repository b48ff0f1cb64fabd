//! A CSV, TSV or Parquet file becomes named numeric columns.
//!
//! Files are read as people save them: with commas, semicolons or tabs, decimal points or
//! commas, a title above the header, blank rows and stray spaces. What could be read in two ways
//! is an [`Error`] that gives its place.
//!
//! ```
//! let text = "Field notes\n\ndog; mass; pitch\nRex; 31,5; 210\nPip; 4,2; 690\nBo; NA; 400\n";
//! let table = table::Table::from_reader(text.as_bytes())?;
//! let data = table.select(&["Pitch"], &[])?;
//!
//! assert_eq!(data.feature_names, ["mass"]);
//! assert_eq!(data.features.as_slice(), [31.5, 4.2]);
//! assert_eq!(data.targets.as_slice(), [210.0, 690.0]);
//! assert_eq!(data.notes[1], r#"left out 1 text column: "dog""#);
//! # Ok::<(), table::Error>(())
//! ```

mod cell;
mod column;
mod delimited;
mod error;
mod frame;
mod layout;
mod matrix;
mod names;
mod parquet;
mod records;
mod select;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use error::{Error, Place};
pub use frame::Frame;
pub use matrix::Matrix;
pub use select::Selection;

use column::Column;

/// The most columns that a [`Table`] may have.
pub const MAX_COLUMNS: usize = 2000;

/// Named columns of equal length.
///
/// A fault in a column, such as a stray word among numbers, is reported when that column is
/// [selected](Self::select), so it does not stand in the way of the others.
#[derive(Debug, Clone)]
pub struct Table {
    columns: Vec<Column>,
    source: Source,
    notes: Vec<String>,
}

/// What is needed to point back into the file.
#[derive(Debug, Clone)]
enum Source {
    Text {
        separator: u8,
        header: usize,
        /// The line on which each row starts.
        lines: Vec<usize>,
    },
    Parquet,
}

impl Table {
    /// Reads a file. Its content, not its name, tells Parquet from text.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::from_reader(File::open(path)?)
    }

    /// Reads standard input, a byte slice or any other stream. Text is never held whole.
    pub fn from_reader(mut reader: impl Read) -> Result<Self, Error> {
        Self::from_stream(&mut reader)
    }

    fn from_stream(reader: &mut dyn Read) -> Result<Self, Error> {
        let mut start = Vec::new();
        reader.take(5).read_to_end(&mut start)?;
        if parquet::starts(&start) {
            reader.read_to_end(&mut start)?;
            parquet::read(&start)
        } else {
            delimited::read(&mut io::Cursor::new(start).chain(reader))
        }
    }

    /// The columns' names, in the file's order.
    pub fn names(&self) -> Vec<&str> {
        self.columns.iter().map(Column::name).collect()
    }

    /// The number of rows, complete or not.
    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |c| c.values().len())
    }

    fn place(&self, row: usize) -> Place {
        match &self.source {
            Source::Text { lines, .. } => Place::Line(lines[row]),
            Source::Parquet => Place::Row(row + 1),
        }
    }
}

/// "1 row", "2 rows".
fn count(n: usize, noun: &str) -> String {
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

/// The first few items, with commas between.
fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    const SHOWN: usize = 12;
    let more = items.len().saturating_sub(SHOWN);
    let shown = items.take(SHOWN).collect::<Vec<_>>().join(", ");
    match more {
        0 => shown,
        _ => format!("{shown} and {more} more"),
    }
}

/// The user's text inside a message: quoted, on one line, and not too long.
fn quote(text: &str) -> String {
    const SHOWN: usize = 60;
    let visible = |c: char| if c.is_control() { ' ' } else { c };
    let shown: String = text.chars().take(SHOWN).map(visible).collect();
    let cut = text.chars().nth(SHOWN).map_or("", |_| "…");
    format!("\"{shown}{cut}\"")
}
