//! OpenDocument. Calamine would fill every sheet out to its farthest cell, so it is read here.

use calamine::{Data, Dimensions};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::sheet::{Position, Sheet};
use super::xml::{self, Fallible, attribute, number};
use crate::cell::UNCALCULATED;
use crate::error::Error;

pub(super) const CONTENT: &str = "content.xml";

/// Each sheet's name, and whether it is visible.
pub(super) fn sheets(bytes: &[u8]) -> Fallible<Vec<(String, bool)>> {
    let (mut sheets, mut style, mut hidden_styles) = (Vec::new(), None, Vec::new());
    xml::elements(bytes, CONTENT, |tag, it| match tag {
        "style" => style = attribute(it, "name"),
        "table-properties" if attribute(it, "display").as_deref() == Some("false") => {
            hidden_styles.push(style.take());
        }
        "table" => {
            let is_visible = !hidden_styles.contains(&attribute(it, "style-name"));
            sheets.extend(attribute(it, "name").map(|name| (name, is_visible)));
        }
        _ => {}
    })?;
    Ok(sheets)
}

pub(super) fn read(bytes: &[u8], name: &str, sheet: &mut Sheet) -> Fallible<()> {
    let (mut is_inside, mut in_comment, mut reading) = (false, false, Reading::default());
    xml::walk(bytes, CONTENT, &mut |event| {
        match &event {
            Event::Start(it) if it.local_name().as_ref() == "table" => {
                is_inside = attribute(it, "name").as_deref() == Some(name);
            }
            Event::Start(it) if it.local_name().as_ref() == "annotation" => in_comment = true,
            Event::End(it) if it.local_name().as_ref() == "annotation" => in_comment = false,
            _ if !is_inside || in_comment => {}
            Event::Start(it) => reading.start(it, sheet),
            Event::End(it) => reading.end(it.local_name().as_ref(), sheet)?,
            Event::Text(text) => reading.text += &text.xml10_content(),
            Event::GeneralRef(it) => reading.text += &unescape(&format!("&{};", &**it))?,
            _ => {}
        }
        Ok(())
    })
}

/// The cell that is being read. The format writes a run of equal cells, or of equal rows, once.
#[derive(Default)]
struct Reading {
    at: Position,
    /// How many rows and columns the cell is repeated over.
    repeats: Position,
    /// How many columns have been described.
    columns: u32,
    /// The cell's value, unless that is its text.
    value: Option<Data>,
    /// Whether it has a formula, and no type of result.
    is_uncalculated: bool,
    text: String,
}

impl Reading {
    fn start(&mut self, it: &BytesStart, sheet: &mut Sheet) {
        let count = |name| number(it, name).unwrap_or(1).max(1);
        let after = |start: u32, name| start.saturating_add(count(name));
        let is_hidden = || attribute(it, "visibility").is_some_and(|how| how != "visible");
        match it.local_name().as_ref() {
            "table-column" => {
                let columns = self.columns..after(self.columns, "number-columns-repeated");
                self.columns = columns.end;
                sheet.hidden_columns.extend(is_hidden().then_some(columns));
            }
            "table-row" => {
                (self.at.1, self.repeats.0) = (0, count("number-rows-repeated"));
                let rows = self.at.0..after(self.at.0, "number-rows-repeated");
                sheet.hidden_rows.extend(is_hidden().then_some(rows));
            }
            "table-cell" | "covered-table-cell" => {
                self.repeats.1 = count("number-columns-repeated");
                let bottom = after(self.at.0, "number-rows-spanned") - 1;
                let end = (bottom, after(self.at.1, "number-columns-spanned") - 1);
                let merged = (end != self.at).then(|| Dimensions::new(self.at, end));
                sheet.merged.extend(merged);
                let number = attribute(it, "value").and_then(|text| text.parse().ok());
                let text = || attribute(it, "date-value").or(attribute(it, "boolean-value"));
                self.value = number.map(Data::Float).or_else(|| text().map(Data::String));
                self.is_uncalculated =
                    attribute(it, "formula").is_some() && attribute(it, "value-type").is_none();
                self.text.clear();
            }
            "s" | "tab" | "line-break" | "p" => self.text.push(' '),
            _ => {}
        }
    }

    fn end(&mut self, tag: &str, sheet: &mut Sheet) -> Result<(), Error> {
        let ((top, left), (down, across)) = (self.at, self.repeats);
        match tag {
            "table-row" => self.at.0 = top.saturating_add(down),
            "table-cell" | "covered-table-cell" => {
                self.at.1 = left.saturating_add(across);
                let value = match (self.value.take(), self.text.trim()) {
                    // Excel gives an error the value 0, so only its text tells what it is.
                    (_, text) if is_error(text) => text.into(),
                    (Some(value), _) => value,
                    (None, "") if self.is_uncalculated => UNCALCULATED.into(),
                    (None, "") => return Ok(()),
                    (None, text) => text.into(),
                };
                sheet.check_room(u64::from(down) * u64::from(across))?;
                for row in top..top.saturating_add(down) {
                    (left..self.at.1)
                        .try_for_each(|column| sheet.push((row, column), value.clone()))?;
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// Whether a cell shows an error, such as `#DIV/0!` or `Err:502`.
fn is_error(text: &str) -> bool {
    let rest = text.strip_prefix('#');
    rest.is_some_and(|it| it.starts_with(char::is_alphabetic)) || text.starts_with("Err:")
}
