//! Whether the rows are in order of time, as lags need them to be.

use std::borrow::Cow;
use std::collections::HashSet;

use report::words::list;

use crate::account::Finding;
use crate::column::Column;
use crate::error::Error;
use crate::kind::Kind;
use crate::table::Table;

/// The names of numeric columns that tell the time, from coarse to fine.
const CLOCKS: &str = "year quarter month week date day period step hour minute timestamp time t";
/// These start again by themselves, so they count only after a coarser one.
const CYCLES: [&str; 4] = ["quarter", "month", "hour", "minute"];
const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";

impl Table {
    /// The rows at which time starts again, as it does where several series are stacked. Only
    /// the `columns` given are looked at. Time that runs backwards or has no order is refused.
    pub(crate) fn restarts(
        &self,
        columns: &[&Column],
        account: &mut Vec<Finding>,
    ) -> Result<Vec<usize>, Error> {
        let clocks = clocks(columns);
        if clocks.is_empty() {
            return Ok(Vec::new());
        }
        let time = |row: usize| clocks.iter().map(move |clock| clock.1[row]);
        let later = || 1..self.rows();
        let back: Vec<_> = later().filter(|&row| time(row).lt(time(row - 1))).collect();
        let forward = later().filter(|&row| time(row).gt(time(row - 1))).count();
        let mut repeats = later().filter(|&row| time(row).eq(time(row - 1)));
        let column = list(clocks.iter().map(|clock| clock.0));
        if 2 * back.len() > forward {
            let place = self.place(back[0]);
            return Err(Error::Unordered { column, place });
        }
        account.extend(back.first().map(|&row| Finding::Restarts {
            column: column.clone(),
            times: back.len(),
            first: self.place(row),
        }));
        account.extend(repeats.next().map(|row| Finding::SameTime {
            column,
            rows: 1 + repeats.count(),
            first: self.place(row),
        }));
        Ok(back)
    }
}

/// The columns that tell the time, from coarse to fine, each with its name and its times.
fn clocks<'a>(columns: &[&'a Column]) -> Vec<(&'a str, Cow<'a, [f64]>)> {
    let first_with = |times: fn(&Column) -> Option<Vec<f64>>| {
        (columns.iter()).find_map(|it| Some((&*it.name, Cow::Owned(times(it)?))))
    };
    let mut clocks = Vec::from_iter(first_with(dates));
    for name in CLOCKS.split(' ') {
        // A capital T is more often a temperature.
        let is_it = |it: &&&Column| it.name.eq_ignore_ascii_case(name) && it.name != "T";
        if let Some(column) = columns.iter().find(is_it)
            && column.content == Kind::Numeric
            && !(clocks.is_empty() && CYCLES.contains(&name))
        {
            clocks.push((&column.name, Cow::Borrowed(&column.values[..])));
        }
    }
    if clocks.is_empty() {
        clocks.extend(first_with(stacked));
    }
    clocks
}

/// Each row's place in its block, if the column names blocks of rows, each once. With no time to
/// go by, those are taken for the series of a panel.
fn stacked(column: &Column) -> Option<Vec<f64>> {
    let names = (column.content == Kind::Text).then(|| column.texts(usize::MAX))?;
    let (blocks, mut seen) = (names.chunk_by(|a, b| a == b), HashSet::new());
    let is_panel = blocks.clone().all(|it| it.len() > 2 && seen.insert(&it[0]));
    let places = blocks.flat_map(|block| 0..block.len());
    is_panel.then(|| places.map(|place| place as f64).collect())
}

/// Numbers in the order of a column's dates, if it holds dates. Day and month stand in the order
/// that takes time backwards less often.
fn dates(column: &Column) -> Option<Vec<f64>> {
    let read = |day_first| {
        let mut times = vec![f64::NAN; column.values.len()];
        for (row, text) in column.words() {
            times[row] = date(text, day_first)?;
        }
        Some(times)
    };
    let steps_back = |times: &Vec<f64>| times.windows(2).filter(|it| it[1] < it[0]).count();
    let orders = (column.content == Kind::Text).then(|| [read(true), read(false)])?;
    orders.into_iter().flatten().min_by_key(steps_back)
}

/// A date with a year of four digits, such as 2020-01-31 12:00, 2020Q1, 31.1.2020 or Jan 2020.
fn date(text: &str, day_first: bool) -> Option<f64> {
    let text = text.to_ascii_lowercase();
    let pieces = text.split(|c: char| !c.is_ascii_digit());
    let mut parts: Vec<u32> = pieces.filter_map(|piece| piece.parse().ok()).collect();
    let at = (parts.iter().take(3)).position(|part| (1000..3000).contains(part))?;
    let year = parts.remove(at);
    match MONTHS.split(' ').position(|month| text.contains(month)) {
        Some(month) => parts.insert(0, month as u32 + 1),
        None if at == 2 && day_first => parts.swap(0, 1),
        None if parts.is_empty() || text.chars().filter(char::is_ascii_alphabetic).count() > 3 => {
            return None;
        }
        None => {}
    }
    if let Some(hour) = parts.get_mut(2).filter(|_| text.ends_with('m')) {
        *hour = *hour % 12 + 12 * u32::from(text.ends_with("pm"));
    }
    parts.resize(5, 0);
    if at == 2 && parts[0] > 12 {
        return None;
    }
    let time = |time: f64, part: &u32| (*part < 100).then(|| 100.0 * time + f64::from(*part));
    parts.iter().try_fold(year.into(), time)
}
