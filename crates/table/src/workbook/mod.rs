//! A workbook's sheet becomes rows, which are then read as those of a text file are.

mod excel;
mod ods;
mod sheet;
mod xml;

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

use report::words::quoted;

use crate::error::Error;
use crate::names;
use crate::options::Options;
use crate::records::Rows;
use sheet::Sheet;
use xml::Fallible;

pub(crate) fn rows(mut bytes: Vec<u8>, options: &Options) -> Result<Rows<'static>, Error> {
    xml::align_times(&mut bytes);
    let damaged = |or: &str| Error::Workbook(format!("it is damaged{or}"));
    let read = || {
        if xml::has(&bytes, ods::CONTENT) {
            let sheets = ods::sheets(&bytes).map_err(|_| damaged(", or has a password"))?;
            return choose(sheets, options, |name, it| ods::read(&bytes, name, it));
        }
        let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(&bytes[..]))
            .map_err(|_| damaged(", has a password, or is a zip archive that must be unpacked"))?;
        choose(excel::sheets(&workbook), options, |name, sheet| {
            excel::read(&mut workbook, &bytes, name, sheet)
        })
    };
    // Calamine may panic on a damaged file.
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(damaged("")))
}

/// The rows of the sheet that is asked for, or else of the only visible one that holds a table.
/// `all` has each sheet's name and whether it is visible, and `fill` reads the sheet of a name.
fn choose(
    all: Vec<(String, bool)>,
    options: &Options,
    mut fill: impl FnMut(&str, &mut Sheet) -> Fallible<()>,
) -> Result<Rows<'static>, Error> {
    let visible = Vec::from_iter(all.iter().filter(|it| it.1).map(|it| it.0.clone()));
    let mut read = |name: &str| {
        let mut sheet = Sheet {
            options: options.clone(),
            ..Sheet::default()
        };
        let shown = quoted(name);
        match fill(name, &mut sheet).map_err(|cause| cause.downcast::<Error>()) {
            Ok(()) => Ok(sheet),
            Err(Ok(limit)) => Err(*limit),
            Err(Err(cause)) => Err(Error::Workbook(format!("in sheet {shown}, {cause}"))),
        }
    };
    if let Some(name) = options.sheet.clone() {
        let known: Vec<_> = all.iter().map(|sheet| sheet.0.as_str()).collect();
        let [only] = names::matches(&known, &name)[..] else {
            let sheets = all.into_iter().map(|sheet| sheet.0).collect();
            return Err(Error::UnknownSheet { name, sheets });
        };
        return match read(known[only])?.into_rows(visible) {
            Err(Error::Empty) => Err(Error::Workbook(format!("sheet {} is empty", quoted(&name)))),
            rows => rows,
        };
    }
    // Only one sheet is kept, so that memory does not grow with their number.
    let (mut filled, mut tables, mut kept) = (Vec::new(), Vec::new(), None);
    for name in &visible {
        let sheet = read(name)?;
        let has_numbers = sheet.has_numbers();
        filled.extend((!sheet.cells.is_empty()).then(|| name.clone()));
        tables.extend(has_numbers.then(|| name.clone()));
        if has_numbers || tables.is_empty() && !sheet.cells.is_empty() {
            kept = Some(sheet);
        }
    }
    match if tables.is_empty() { filled } else { tables } {
        several if several.len() > 1 => Err(Error::SeveralSheets(several)),
        _ => kept.ok_or(Error::Empty)?.into_rows(visible),
    }
}
