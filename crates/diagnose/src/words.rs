//! Numbers, names and lists as they stand in a sentence.

/// Four significant digits, spelled so that it can be pasted into a flag or a program.
pub(crate) fn number(value: f64) -> String {
    digits(value, 4)
}

pub(crate) fn digits(value: f64, digits: usize) -> String {
    if !value.is_finite() {
        return "beyond 1e308".to_owned();
    }
    let decimals = digits - 1;
    let rounded: f64 = format!("{value:.decimals$e}").parse().unwrap_or(value);
    match rounded.abs() {
        0.0 => "0".to_owned(),
        1e-4..1e6 => rounded.to_string(),
        _ => format!("{rounded:e}"),
    }
}

/// A value that may not exist, in a table.
pub(crate) fn cell(value: Option<f64>, show: fn(f64) -> String) -> String {
    value.map_or_else(|| "-".to_owned(), show)
}

/// "54", "12,300", "3.2 million", "4.1e15".
pub(crate) fn amount(n: f64) -> String {
    match n {
        ..1e3 => format!("{n:.0}"),
        ..1e6 => format!("{},{:03}", n as u32 / 1000, n as u32 % 1000),
        ..9.95e8 => format!("{} million", digits(n / 1e6, 2)),
        ..9.95e11 => format!("{} billion", digits(n / 1e9, 2)),
        _ => digits(n, 2),
    }
}

/// A predicted number of steps, without digits that would claim too much.
pub(crate) fn roughly(n: f64) -> String {
    amount(if n < 1e3 {
        n
    } else {
        digits(n, 2).parse().unwrap_or(n)
    })
}

pub(crate) fn steps(n: f64) -> String {
    format!("{} step{}", roughly(n), if n == 1.0 { "" } else { "s" })
}

/// "1 row", "2 rows".
pub(crate) fn count(n: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        amount(n as f64),
        if n == 1 { "" } else { "s" }
    )
}

pub(crate) fn percent(fraction: f64) -> String {
    match fraction {
        0.0 => "0%".to_owned(),
        ..1e-4 => "under 0.01%".to_owned(),
        _ => format!(
            "{}%",
            digits(100.0 * fraction, if fraction < 0.99 { 2 } else { 3 })
        ),
    }
}

/// "3.1% above" or "12 times", to go before the name of `base`.
pub(crate) fn above(value: f64, base: f64) -> String {
    match value / base {
        ratio @ 2.0.. => format!("{} times", digits(ratio, 3)),
        ..=1.0 => "equal to".to_owned(),
        ratio => format!("{} above", percent(ratio - 1.0)),
    }
}

/// The user's text on one line, with nothing that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub(crate) fn name(column: &str) -> String {
    format!("\"{}\"", printable(column))
}

/// "a", "a and b", "a, b and c", "a, b, … and 9 more".
pub(crate) fn list(items: impl IntoIterator<Item = String>) -> String {
    const SHOWN: usize = 8;
    let mut items: Vec<_> = items.into_iter().collect();
    if items.len() > SHOWN + 1 {
        let more = items.drain(SHOWN..).count();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well_and_parse_back() {
        let shown = [0.023_491, -3853.7, 999_999.9, 1.289e15, 2e-7, -0.0].map(number);
        assert_eq!(shown, ["0.02349", "-3854", "1e6", "1.289e15", "2e-7", "0"]);
        let shown = [54.0, 12_345.0, 999_999.0, 3.21e9, 4.14e15].map(roughly);
        assert_eq!(
            shown,
            ["54", "12,000", "1 million", "3.2 billion", "4.1e15"]
        );
        assert_eq!(
            [1.031, 12.0].map(|x| above(x, 1.0)),
            ["3.1% above", "12 times"]
        );
    }
}
