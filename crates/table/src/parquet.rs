//! Parquet, decoded a column at a time so that the numbers are never held twice.

use std::io::Cursor;
use std::panic::catch_unwind;

use polars::prelude::{ArrowDataType, DataType, ParquetReader, PolarsError, SerReader};

use crate::column::Column;
use crate::{Error, Source, Table, names};

/// Parquet's magic number and then a byte that is not text, as a column may be named PAR1.
pub(crate) fn starts(bytes: &[u8]) -> bool {
    matches!(bytes, [b'P', b'A', b'R', b'1', next, ..] if *next < b' ' && !next.is_ascii_whitespace())
}

pub(crate) fn read(bytes: &[u8]) -> Result<Table, Error> {
    // Polars panics on some damaged files.
    let columns = catch_unwind(|| columns(bytes))
        .unwrap_or_else(|_| Err(Error::Parquet("it is damaged".into())))?;
    Ok(Table {
        columns,
        source: Source::Parquet,
        notes: Vec::new(),
    })
}

fn columns(bytes: &[u8]) -> Result<Vec<Column>, Error> {
    let failed = |error: PolarsError| Error::Parquet(error.to_string());
    let open = || ParquetReader::new(Cursor::new(bytes));
    let mut file = open();
    let schema = file.schema().map_err(failed)?;
    let metadata = file.get_metadata().map_err(failed)?;
    let mut columns: Vec<_> = schema.iter_names().map(|name| Column::new(name)).collect();
    names::check(&columns)?;
    if metadata.num_rows == 0 {
        return Err(Error::NoRows);
    }
    for (index, (column, field)) in columns.iter_mut().zip(schema.iter_values()).enumerate() {
        if !is_readable(field.dtype()) {
            *column = Column::other(column.name(), metadata.num_rows);
            continue;
        }
        let mut reader = open().with_projection(Some(vec![index]));
        reader.set_metadata(metadata.clone());
        let mut cells = reader.finish().map_err(failed)?[0]
            .as_materialized_series()
            .clone();
        if cells.dtype().is_categorical() || cells.dtype().is_enum() || cells.dtype().is_bool() {
            cells = cells.cast(&DataType::String).map_err(failed)?;
        }
        column.extend(&cells).map_err(failed)?;
        if column.values().len() != metadata.num_rows {
            return Err(Error::Parquet("its columns differ in length".into()));
        }
    }
    Ok(columns)
}

fn is_readable(dtype: &ArrowDataType) -> bool {
    use ArrowDataType as A;
    match dtype {
        A::Int8 | A::Int16 | A::Int32 | A::Int64 | A::Int128 => true,
        A::UInt8 | A::UInt16 | A::UInt32 | A::UInt64 => true,
        A::Float32 | A::Float64 | A::Decimal(..) => true,
        // Polars reads these, but has a stale debug assertion against them.
        A::Float16 => !cfg!(debug_assertions),
        A::Boolean | A::Utf8 | A::LargeUtf8 | A::Utf8View => true,
        A::Dictionary(_, values, _) => is_readable(values),
        _ => false,
    }
}
