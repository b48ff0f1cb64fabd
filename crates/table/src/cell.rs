//! What one cell's text means, and which decimal mark a file uses.

use report::words::quoted;

/// How spreadsheets, R, pandas, SQL and Stata write a missing value, in any case.
const MISSING: [&str; 12] = [
    "", "na", "n/a", "#n/a", "<na>", "nan", "-nan", "null", "none", "?", ".", "\\n",
];

/// Common units, which tell a row of units from a header, and `12kg` from a label such as `4WD`.
const UNITS: &str = "% s ms min h m mm cm km g mg kg lb ml °C °F K Hz V N Pa m/s";
const CURRENCIES: [char; 6] = ['$', '€', '£', '¥', '₹', '₩'];

/// The text of a sheet's formula that has no result. It is spelled as a spreadsheet's errors are.
pub(crate) const UNCALCULATED: &str = "#UNCALCULATED!";

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Cell {
    Missing,
    /// A number, perhaps infinite, taking its mark for a decimal one.
    Number(f64, Option<Mark>),
    /// A number whose thousands are certainly marked, such as 1,234.5.
    Grouped,
    Word,
}

/// The point or comma in a number.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Mark {
    comma: bool,
    /// False if it could mark thousands, as in 1,234.
    certain: bool,
}

impl Cell {
    pub(crate) fn parse(text: &str) -> Self {
        let text = text.trim();
        let value = text.parse().ok().or_else(|| respelled(text));
        match value {
            Some(value) if !f64::is_nan(value) => Self::Number(value, mark(text)),
            _ if MISSING.iter().any(|word| text.eq_ignore_ascii_case(word)) => Self::Missing,
            _ if is_grouped(text) => Self::Grouped,
            _ => Self::Word,
        }
    }

    pub(crate) fn is_number(self) -> bool {
        matches!(self, Self::Number(..) | Self::Grouped)
    }
}

pub(crate) fn is_boolean(text: &str) -> bool {
    text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false")
}

pub(crate) fn is_unit(text: &str) -> bool {
    UNITS.split(' ').any(|unit| unit == text) || text.ends_with(CURRENCIES)
}

/// The unit of a number that has one, as `12%`, `12.5 kg`, `3 doors` and `$3.50` do.
pub(crate) fn unit(text: &str) -> Option<&str> {
    let (start, end) = (
        text.find(char::is_numeric)?,
        text.rfind(|c: char| c.is_ascii_digit())?,
    );
    let before = text[..start].trim_matches([' ', '-', '−', '+', '.', '(']);
    let after = text[end + 1..].trim_end_matches(')');
    let is_spaced = after.starts_with(char::is_whitespace) && !after.trim().contains(' ');
    let (unit, fits) = match before {
        "" => (after.trim(), is_unit(after.trim()) || is_spaced),
        _ => (before, before.ends_with(CURRENCIES) && after.is_empty()),
    };
    (fits && Cell::parse(text.get(start..=end)?).is_number()).then_some(unit)
}

pub(crate) fn is_time(text: &str) -> bool {
    text.contains(':') && text.split([':', '.']).all(is_digits)
}

/// Whether a word starts as a value does, as `12o` and `<5` do. It is then a fault, and no label.
pub(crate) fn starts_as_value(text: &str) -> bool {
    text.starts_with(|c: char| c.is_numeric() || "+-−.<>".contains(c))
}

/// Whether a word is more likely a value gone wrong than a name, as `about 3` and `#DIV/0!` are.
pub(crate) fn is_damaged_value(text: &str) -> bool {
    let is_value = |piece: &str| piece.starts_with('#') || Cell::parse(piece).is_number();
    starts_as_value(text) || text.split(' ').any(is_value)
}

/// Whether these are two or more consecutive integers from 0 or 1, as unnamed things are named.
pub(crate) fn are_numbered<'a>(cells: impl IntoIterator<Item = &'a str>) -> bool {
    let numbers: Option<Vec<usize>> = cells.into_iter().map(|cell| cell.parse().ok()).collect();
    matches!(numbers.as_deref(), Some(all @ [first @ (0 | 1), _, ..])
        if all.iter().copied().eq(*first..first + all.len()))
}

/// A number with a decimal comma, a typeset sign, or Fortran's D for its exponent.
fn respelled(text: &str) -> Option<f64> {
    // With neither a point nor a sign, as in 3D2, it is more likely a label.
    if let Some((digits, exponent)) = text.split_once(['D', 'd'])
        && (digits.contains('.') || exponent.starts_with(['+', '-']))
    {
        return format!("{digits}e{exponent}").parse().ok();
    }
    if !text.contains([',', '−', '∞']) {
        return None;
    }
    let mut plain = text.replace(',', ".");
    if !plain.is_ascii() {
        plain = plain.replace('−', "-").replace('∞', "inf");
    }
    plain.parse().ok()
}

fn mark(number: &str) -> Option<Mark> {
    let at = number.bytes().position(|b| b == b'.' || b == b',')?;
    Some(Mark {
        comma: number.as_bytes()[at] == b',',
        certain: !(leads_groups(&number[..at]) && is_group(&number[at + 1..])),
    })
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit())
}

fn is_group(text: &str) -> bool {
    text.len() == 3 && is_digits(text)
}

fn leads_groups(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '−', '+']);
    digits.len() <= 3 && is_digits(digits) && !digits.starts_with('0')
}

fn is_grouped(text: &str) -> bool {
    [',', '.', ' ', '\u{a0}', '\u{202f}', '\'', '’']
        .into_iter()
        .any(|between| {
            let decimal = |c| c != between && matches!(c, '.' | ',');
            let (whole, fraction) = text.split_once(decimal).unwrap_or((text, "0"));
            whole.split_once(between).is_some_and(|(first, rest)| {
                leads_groups(first) && rest.split(between).all(is_group) && is_digits(fraction)
            })
        })
}

/// A cell kept for a message: its line or its place among a matrix's entries, and its text.
type Example = (usize, String);

/// The decimal marks met in a column, with the first cell of each kind.
#[derive(Debug, Clone, Default)]
pub(crate) struct Marks {
    /// Points, then commas.
    first: [Option<Example>; 2],
    certain: [bool; 2],
    grouped: Option<Example>,
}

impl Marks {
    pub(crate) fn meet(&mut self, cell: Cell, at: usize, text: &str) {
        let first = match cell {
            Cell::Number(_, Some(mark)) => {
                self.certain[usize::from(mark.comma)] |= mark.certain;
                &mut self.first[usize::from(mark.comma)]
            }
            Cell::Grouped => &mut self.grouped,
            _ => return,
        };
        first.get_or_insert_with(|| (at, text.trim().to_owned()));
    }

    /// Whether further points could change nothing that is known.
    pub(crate) fn has_certain_point(&self) -> bool {
        self.certain[0]
    }

    /// Which marks are decimal ones in a file with these columns: those that it shows to be, or
    /// else the one that goes with its separator.
    pub(crate) fn decimal<'a>(columns: impl Iterator<Item = &'a Self>, separator: u8) -> [bool; 2] {
        let shown = columns.fold([false; 2], |[point, comma], marks| {
            [point || marks.certain[0], comma || marks.certain[1]]
        });
        match shown {
            [false, false] => [separator != b';', separator == b';'],
            [true, true] => [separator == b',', false],
            one => one,
        }
    }

    /// The place of a cell that could be read in two ways, and why.
    pub(crate) fn ambiguity(&self, decimal: [bool; 2]) -> Option<(usize, String)> {
        let doubtful = |mark: usize| !self.certain[mark] && !decimal[mark];
        let ((at, text), reason) = match (&self.grouped, &self.first) {
            (Some(cell), _) => (cell, "it has thousands separators; write plain digits"),
            (_, [Some(point), Some(comma)]) => (
                point.max(comma),
                "some numbers have a point and some a comma; use one decimal mark",
            ),
            (_, [Some(point), None]) if doubtful(0) => (
                point,
                "its point may mark decimals or thousands; write decimals with a comma",
            ),
            (_, [None, Some(comma)]) if doubtful(1) => (
                comma,
                "its comma may mark decimals or thousands; write decimals with a point",
            ),
            _ => return None,
        };
        let problem = format!(
            "{} is ambiguous: {reason}, with no mark for thousands",
            quoted(text)
        );
        Some((*at, problem))
    }
}
