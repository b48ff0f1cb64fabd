//! The ways to read a table. A stream's content tells its format, not its name.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;

use report::words::harmless;

use crate::error::Error;
use crate::lines::Lines;
use crate::options::Options;
use crate::records::{self, Rows};
use crate::source::Source;
use crate::table::Table;
use crate::{body, separator};

impl Table {
    /// Reads a file that has a header.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read_with(path, &Options::default())
    }

    /// Reads standard input, a byte slice or any other stream. Text is never held whole.
    pub fn from_reader(reader: impl Read) -> Result<Self, Error> {
        Self::from_reader_with(reader, &Options::default())
    }

    /// Like [`read`](Self::read), with a say in the header and the sheet.
    pub fn read_with(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        let path = path.as_ref();
        let file = File::open(path).map_err(|error| {
            let folder = std::env::current_dir().ok().filter(|_| path.is_relative());
            let folder = folder.map(|folder| format!(" from the folder {}", folder.display()));
            let (path, folder) = (path.display(), folder.unwrap_or_default());
            let message = harmless(&format!("cannot open {path}{folder}: {error}"));
            io::Error::new(error.kind(), message)
        })?;
        Self::from_reader_with(file, options)
    }

    /// Like [`from_reader`](Self::from_reader), with a say in the header and the sheet.
    pub fn from_reader_with(mut reader: impl Read, options: &Options) -> Result<Self, Error> {
        options.parsed_lags()?;
        match content(&mut reader, options)? {
            Content::Rows(rows) => body::read(rows, options),
            #[cfg(feature = "polars")]
            Content::Parquet(bytes) => crate::parquet::read(&bytes, options),
            #[cfg(not(feature = "polars"))]
            Content::Parquet(_) => Err(Error::NotBuilt {
                format: "a Parquet file",
                feature: "polars",
            }),
        }
    }
}

pub(crate) enum Content<'a> {
    Rows(Rows<'a>),
    #[cfg_attr(not(feature = "polars"), expect(dead_code))]
    Parquet(Vec<u8>),
}

pub(crate) fn content<'a>(
    reader: &'a mut dyn Read,
    options: &Options,
) -> Result<Content<'a>, Error> {
    let mut start = Vec::new();
    reader.take(10).read_to_end(&mut start)?;
    let stream = Cursor::new(start.clone()).chain(reader);
    match start[..] {
        [0x1f, 0x8b, ..] => Err(Error::Compressed("gzip")),
        [b'B', b'Z', b'h', _, b'1', b'A', b'Y', b'&', ..] => Err(Error::Compressed("bzip2")),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => Err(Error::Compressed("xz")),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => Err(Error::Compressed("Zstandard")),
        #[cfg(feature = "workbook")]
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            crate::workbook::rows(whole(stream, options)?, options).map(Content::Rows)
        }
        #[cfg(not(feature = "workbook"))]
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => Err(Error::NotBuilt {
            format: "a workbook",
            feature: "workbook",
        }),
        _ if options.sheet.is_some() => Err(Error::NotAWorkbook),
        // A byte that is not text must follow the magic number, as a column may be named PAR1.
        [b'P', b'A', b'R', b'1', next, ..] if next < b' ' && !next.is_ascii_whitespace() => {
            whole(stream, options).map(Content::Parquet)
        }
        _ => text(stream, options).map(Content::Rows),
    }
}

/// The formats that keep their directory at the end must be held whole.
fn whole(reader: impl Read, options: &Options) -> Result<Vec<u8>, Error> {
    let (mut bytes, most) = (Vec::new(), options.max_bytes.saturating_add(1));
    options.check_size(reader.take(most).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

fn text<'a>(reader: impl Read + 'a, options: &Options) -> Result<Rows<'a>, Error> {
    let mut reader = BufReader::with_capacity(1 << 18, reader);
    let opening = Lines::new(&mut reader).opening()?;
    let separator = separator::of(&opening, options);
    Ok(Rows {
        opening: records::split(&opening, separator),
        next: records::stream(Cursor::new(opening).chain(reader), separator),
        source: Source {
            separator,
            is_text: true,
            ..Source::default()
        },
    })
}
