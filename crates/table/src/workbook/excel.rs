//! Excel's formats, through calamine. It does not tell what is hidden, so that is read here.

use std::io::Cursor;

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Sheets, XlsxFormulaMetadata};
use quick_xml::events::BytesStart;

use super::sheet::Sheet;
use super::xml::{Fallible, attribute, elements, number};
use crate::cell::UNCALCULATED;

type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

/// Each sheet's name, and whether it is a visible sheet of cells.
pub(super) fn sheets(workbook: &Workbook) -> Vec<(String, bool)> {
    let is_shown = |it: &calamine::Sheet| {
        it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible
    };
    let all = workbook.sheets_metadata().iter();
    all.map(|it| (it.name.clone(), is_shown(it))).collect()
}

pub(super) fn read(
    book: &mut Workbook,
    bytes: &[u8],
    name: &str,
    sheet: &mut Sheet,
) -> Fallible<()> {
    match book {
        Sheets::Xlsx(book) => {
            sheet.merged = book.merge_cells_by_sheet_name(name)?;
            let recalculates = read_layout(bytes, name, sheet)?;
            let mut cells = book.worksheet_cells_reader(name)?;
            let mut formulas = Vec::new();
            while let Some(cell) = cells.next_cell_with_formula_metadata()? {
                formulas.extend(cell.formula.is_some().then_some(sheet.cells.len()));
                if is_total(&cell.formula) {
                    sheet.totals.insert(cell.pos.0);
                }
                let value = match cell.value {
                    DataRef::Empty if cell.formula.is_some() => UNCALCULATED.into(),
                    value => value.into(),
                };
                sheet.push(cell.pos, value)?;
            }
            // XlsxWriter gives every formula the result 0, and asks for them to be calculated.
            let is_zero = |&i: &usize| sheet.cells[i].1 == Data::Float(0.0);
            if recalculates && formulas.iter().all(is_zero) {
                for i in formulas {
                    sheet.cells[i].1 = UNCALCULATED.into();
                }
            }
        }
        Sheets::Xlsb(book) => {
            sheet.merged = book.merge_cells_by_sheet_name(name)?;
            let mut cells = book.worksheet_cells_reader(name)?;
            while let Some(cell) = cells.next_cell()? {
                sheet.push(cell.get_position(), cell.get_value().clone().into())?;
            }
        }
        Sheets::Xls(book) => {
            sheet.merged = book.merge_cells_by_sheet_name(name)?;
            let cells = book.worksheet_range(name)?;
            let (top, left) = cells.start().unwrap_or_default();
            for (row, column, cell) in cells.used_cells() {
                sheet.push((top + row as u32, left + column as u32), cell.clone())?;
            }
        }
        Sheets::Ods(_) => return Err("it is damaged".into()),
    }
    Ok(())
}

/// Whether a formula is that of a table's totals row, such as `SUBTOTAL(109,Sales[Units])`. Its
/// value need not be the sum of the rows, since it may be a count or leave out hidden rows.
fn is_total(formula: &Option<XlsxFormulaMetadata>) -> bool {
    matches!(formula, Some(XlsxFormulaMetadata::Normal { formula })
        if formula.starts_with("SUBTOTAL(") && formula.ends_with("])") && !formula.contains("[["))
}

/// Finds what an XLSX sheet hides, and says whether the workbook asks to be calculated when opened.
fn read_layout(bytes: &[u8], name: &str, sheet: &mut Sheet) -> Fallible<bool> {
    let is_set =
        |it: &BytesStart, flag| matches!(attribute(it, flag).as_deref(), Some("1" | "true"));

    let (mut id, mut path, mut recalculates) = (None, String::new(), false);
    elements(bytes, "xl/workbook.xml", |tag, it| match tag {
        "sheet" if attribute(it, "name").as_deref() == Some(name) => id = attribute(it, "id"),
        "calcPr" => recalculates = is_set(it, "fullCalcOnLoad"),
        _ => {}
    })?;
    elements(bytes, "xl/_rels/workbook.xml.rels", |_, it| {
        if let Some(target) = attribute(it, "Target").filter(|_| attribute(it, "Id") == id) {
            let absolute = target.strip_prefix('/');
            path = absolute.map_or_else(|| format!("xl/{target}"), String::from);
        }
    })?;
    let mut row = 0_u32;
    elements(bytes, &path, |tag, it| match tag {
        "row" => {
            row = number(it, "r").unwrap_or(row.saturating_add(1));
            let hidden = is_set(it, "hidden").then(|| row.saturating_sub(1)..row);
            sheet.hidden_rows.extend(hidden);
        }
        "col" if is_set(it, "hidden") => {
            let ends = number(it, "min").zip(number(it, "max"));
            let hidden = ends.map(|(min, max)| min.saturating_sub(1)..max);
            sheet.hidden_columns.extend(hidden);
        }
        _ => {}
    })?;
    Ok(recalculates)
}
