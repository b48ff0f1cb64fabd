//! The XML files inside a workbook's zip archive.

use std::io::{BufReader, Cursor};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

/// Each parser has an error of its own, of which only the message is needed.
pub(super) type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// Gives each file's own header the time that the archive's directory has for it. Some writers
/// let the two differ, which calamine takes for damage.
pub(super) fn align_times(bytes: &mut [u8]) -> Option<()> {
    let mut archive = ZipArchive::new(Cursor::new(&*bytes)).ok()?;
    let headers = |i| {
        let file = archive.by_index_raw(i).ok()?;
        Some([file.central_header_start(), file.header_start()].map(|at| at as usize))
    };
    for [central, own] in Vec::from_iter((0..).map_while(headers)) {
        let time: [u8; 4] = bytes.get(central + 12..central + 16)?.try_into().ok()?;
        bytes.get_mut(own + 10..own + 14)?.copy_from_slice(&time);
    }
    Some(())
}

pub(super) fn has(bytes: &[u8], path: &str) -> bool {
    ZipArchive::new(Cursor::new(bytes)).is_ok_and(|it| it.index_for_name(path).is_some())
}

/// Calls `visit` for each event of one file. An empty element both starts and ends.
pub(super) fn walk(
    bytes: &[u8],
    path: &str,
    visit: &mut dyn FnMut(Event) -> Fallible<()>,
) -> Fallible<()> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    // Excel minds neither the case of a path nor the direction of its slashes.
    let is_it = |name: &str| name.replace('\\', "/").eq_ignore_ascii_case(path);
    let index = (archive.file_names()).position(|name| name.is_ok_and(|it| is_it(&it)));
    let file = archive.by_index(index.ok_or(format!("it lacks the part {path}"))?)?;
    let mut reader = Reader::from_reader(BufReader::new(file));
    reader.config_mut().expand_empty_elements = true;
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Eof => return Ok(()),
            event => visit(event)?,
        }
    }
}

/// Calls `visit` for each element of one file, with its tag.
pub(super) fn elements(
    bytes: &[u8],
    path: &str,
    mut visit: impl FnMut(&str, &BytesStart),
) -> Fallible<()> {
    walk(bytes, path, &mut |event| {
        if let Event::Start(element) = event {
            visit(element.local_name().as_ref(), &element);
        }
        Ok(())
    })
}

/// An attribute, by its name without a prefix.
pub(super) fn attribute(element: &BytesStart, name: &str) -> Option<String> {
    let mut all = element.attributes().flatten();
    let found = all.find(|it| it.key.local_name().as_ref() == name)?;
    Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into())
}

pub(super) fn number(element: &BytesStart, name: &str) -> Option<u32> {
    attribute(element, name)?.parse().ok()
}
