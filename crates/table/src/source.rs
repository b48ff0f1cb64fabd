//! Where a table's rows come from, and what became of the rest of the file.

use crate::account::Finding;
use crate::error::Place;

#[derive(Debug, Clone, Default)]
pub(crate) struct Source {
    /// A comma, if the file is not text.
    pub(crate) separator: u8,
    pub(crate) is_text: bool,
    /// The line of the names, if they have one.
    pub(crate) header: Option<usize>,
    /// Whether the names could as well have been a row of data.
    pub(crate) doubtful_header: bool,
    /// Each row's line in a text file, or else its row in the file.
    pub(crate) lines: Vec<usize>,
    /// The lines of the rows that a blank row follows, which in a series is a gap.
    pub(crate) gaps: Vec<usize>,
    /// A workbook's visible sheets.
    pub(crate) sheets: Vec<String>,
    /// The columns that a sheet hides, by their places in a row.
    pub(crate) hidden_columns: Vec<usize>,
    pub(crate) account: Vec<Finding>,
}

impl Source {
    pub(crate) fn place(&self, line: usize) -> Place {
        if self.is_text {
            Place::Line(line)
        } else {
            Place::Row(line)
        }
    }
}
