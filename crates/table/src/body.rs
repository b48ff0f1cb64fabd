//! The rows below the header are checked, and their cells put into columns.

use std::iter::repeat;
use std::mem::{replace, take};

use crate::account::Finding;
use crate::batch::{self, Sink};
use crate::cell::Cell;
use crate::column::Column;
use crate::error::Error;
use crate::header::{self, Header};
use crate::missing::Missing;
use crate::options::Options;
use crate::records::{Record, Rows};
use crate::shape::Shape;
use crate::table::Table;

/// More lines of prose than this are no footer.
const FOOTER_ROWS: usize = 100;

/// A batch of rows ends at about this many bytes, of which each row takes some besides its text.
const BATCH_BYTES: usize = 1 << 18;
const ROW_BYTES: usize = 128;

pub(crate) fn read(mut rows: Rows, options: &Options) -> Result<Table, Error> {
    let (mut row, mut source) = (Record::default(), rows.source);
    if rows.opening.is_empty() {
        // A fault, such as an open quote, may be why the opening has no rows.
        while (rows.next)(&mut row)? && row.filled() == 0 {}
        return Err(Error::Empty);
    }
    let missing = Missing::new(options.missing.as_deref());
    if !missing.is_usual() {
        (rows.opening[1..].iter_mut()).for_each(|row| missing.respell(row));
    }
    let shape = Shape::of(&rows.opening, source.separator);
    let header = header::find(&rows.opening, &shape, options)?;
    let column = |(i, name): (usize, &String)| {
        let mut data = rows.opening.iter().filter(|it| it.line >= header.data_from);
        let mut column = Column::new(name, i);
        column.keeps_text =
            !shape.is_numeric(i) && data.any(|row| Cell::parse(row.cell(i)) == Cell::Word);
        column
    };
    let mut columns: Vec<_> = header.names.iter().enumerate().map(column).collect();

    let (lines, gaps) = (&mut source.lines, &mut source.gaps);
    let parse = |batch: &[Record]| {
        for row in batch {
            check_width(row, &header)?;
            for (column, text) in columns.iter_mut().zip(row.raw.iter().chain(repeat(""))) {
                column.push(text, row.line, &missing);
            }
            lines.push(row.line);
        }
        options.check_size(columns.iter().map(Column::bytes).sum::<u64>() + 8 * lines.len() as u64)
    };
    // Lines of prose are a footer, unless a row of data follows.
    let (mut prose, mut comments, mut first_comment) = (Vec::new(), 0, None);
    let split = |send: Sink| {
        let (mut batch, mut spare, mut bytes, mut last_line) = (Vec::new(), Vec::new(), 0, None);
        while (rows.next)(&mut row)? {
            shape.check_quotes(&row)?;
            let goes_on =
                || !prose.is_empty() && !shape.is_data(&row) && row.words() > row.numbers();
            if row.line < header.data_from {
                continue;
            } else if row.filled() == 0 {
                gaps.extend(last_line.take());
            } else if shape.is_comment(&row) {
                comments += 1;
                first_comment.get_or_insert_with(|| row.clone());
            } else if (shape.is_prose(&row) || goes_on()) && prose.len() < FOOTER_ROWS {
                prose.push(row.clone());
            } else {
                bytes += row.raw.as_slice().len() + ROW_BYTES;
                last_line = Some(row.line);
                batch.append(&mut prose);
                batch.push(replace(&mut row, spare.pop().unwrap_or_default()));
            }
            if bytes > BATCH_BYTES {
                (spare, bytes) = (send(take(&mut batch))?, 0);
            }
        }
        send(batch).map(drop)
    };
    batch::pipe(split, parse)?;
    if lines.is_empty() {
        return Err(Error::NoRows);
    }

    let mut account = header.account;
    let skipped = first_comment.as_ref().or(prose.first());
    account.extend(skipped.map(|row| Finding::Comments {
        lines: comments + prose.len(),
        line: row.line,
        text: row.joined(source.separator),
    }));
    let hidden = source.hidden_columns.iter().filter_map(|&i| columns.get(i));
    let names: Vec<_> = hidden.map(|column| column.name.clone()).collect();
    account.extend((!names.is_empty()).then_some(Finding::HiddenColumns { names }));
    source.account.splice(..0, account);
    (source.header, source.doubtful_header) = (header.line, header.doubtful);
    Ok(Table::new(columns, source, options))
}

/// A row must reach the last column that has a name, and fill none past the header's end.
fn check_width(row: &Record, header: &Header) -> Result<(), Error> {
    let expected = header.names.len();
    let is_short = header.names.iter().skip(row.len()).any(|it| !it.is_empty());
    if !is_short && row.filled() <= expected {
        return Ok(());
    }
    Err(Error::Ragged {
        line: row.line,
        found: if is_short { row.len() } else { row.filled() },
        header: header.line.filter(|_| !header.row_names),
        expected,
    })
}
