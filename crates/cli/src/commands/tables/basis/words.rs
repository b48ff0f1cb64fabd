//! What `basis` says. Pairs are counted from 1.

use pattern_basis::{Error, History};
use report::Table;
use report::words::{count, digits, limit, list, number, percent, plural};

/// How many rows a table shows.
const SHOWN: usize = 12;

pub(super) fn text(history: &History, lines: &[usize]) -> String {
    let (pairs, sweeps) = (lines.len(), history.errors.len());
    let run = format!(
        "{}, {} at the rate {}. A pair is learned once its error stays within {} of its \
         target's length.\n",
        count(pairs, "pair"),
        count(sweeps, "sweep"),
        number(history.rate),
        percent(History::LEARNED),
    );
    let sections = [
        run,
        format!("Which pairs interfere?\n{}", interference(history)),
        format!("Which is learned last?\n{}", last(history, lines)),
        format!("Is there a pattern basis?\n{}", basis(history)),
    ];
    sections.join("\n")
}

fn interference(history: &History) -> String {
    let all = history.interference();
    let Some(worst) = all.first() else {
        return "  None: the keys are orthogonal, so no trial moves another pair's error.\n".into();
    };
    let row = |&(i, j, cosine): &(usize, usize, f64)| {
        let pairs = format!("{} and {}", i + 1, j + 1);
        [pairs, number(history.overlaps[(i, j)]), digits(cosine, 3)]
    };
    let [pairs, _, cosine] = row(worst);
    format!(
        "  Pairs {pairs} most: the cosine between their keys is {cosine}, so a trial on either \
         moves the other's error.\n\n{}",
        first_rows(["pairs", "overlap", "cosine"], all.iter().map(row))
    )
}

fn last(history: &History, lines: &[usize]) -> String {
    let (after, end) = (history.learned_after(), history.errors.len() - 1);
    // The last to be learned comes first. Within a sweep, that is the one with more error left.
    let share = |pair: usize| history.share(after[pair].map_or(end, |n| n.max(2) - 2), pair);
    let mut order: Vec<_> = (0..lines.len()).collect();
    order.sort_by(|&a, &b| share(b).total_cmp(&share(a)));
    order.sort_by_key(|&pair| std::cmp::Reverse(after[pair].unwrap_or(usize::MAX)));

    let worst = order[0];
    let is_tied = |pair: &usize| after[*pair] == after[worst];
    let tied: Vec<_> = (0..lines.len()).filter(is_tied).map(|p| p + 1).collect();
    let names = format!("{} {}", plural(tied.len(), "Pair", "Pairs"), list(&tied));
    let answer = match after[worst] {
        None => format!(
            "{names} {} not learned. Pair {} is furthest off, by {} of its target's length.",
            plural(tied.len(), "is", "are"),
            worst + 1,
            percent(share(worst)),
        ),
        Some(1) => "None is last: one sweep learns every pair.".to_owned(),
        Some(n) => format!("{names}, after {}.", count(n, "sweep")),
    };
    let row = |&pair: &usize| {
        let after = after[pair].map_or("-".to_owned(), |n| n.to_string());
        let error = digits(history.errors[end][pair], 3);
        let [pair, line] = [pair + 1, lines[pair]].map(|n| n.to_string());
        [pair, line, after, error]
    };
    let header = ["pair", "line", "learned after", "last squared error"];
    let table = first_rows(header, order.iter().map(row));
    format!("  {answer}\n\n{table}")
}

fn basis(history: &History) -> String {
    match &history.pattern_weights {
        Ok(weights) => {
            let mut errors = weights.clone();
            errors.set_diagonal(&weights.diagonal().add_scalar(-1.0));
            format!(
                "  Yes: the keys are linearly independent, and so are the targets. Learning is \
                 done when W* is the identity, from which it now differs by at most {}.\n",
                digits(errors.amax(), 3)
            )
        }
        Err(Error::Dependent { what, pattern }) => format!(
            "  No: the {what} of pair {} is zero, or a combination of those before it. {}\n",
            pattern + 1,
            if *what == "key" {
                "So all pairs can be learned only if the targets combine in the same way."
            } else {
                "The keys are independent, so enough sweeps at a safe rate still learn every pair."
            }
        ),
        Err(error) => format!("  No: {error}.\n"),
    }
}

/// A table of the first rows, with a line on the others.
fn first_rows<const N: usize>(
    header: [&str; N],
    mut rows: impl Iterator<Item = [String; N]>,
) -> String {
    let table = Table::new("", header).rows(rows.by_ref().take(SHOWN));
    match rows.count() {
        0 => table.text(),
        more => table.text() + &format!("  --json has the other {}.\n", count(more, "row")),
    }
}

/// An error or a warning, if the rate is not safe.
pub(super) fn about_the_rate(history: &History) -> Option<String> {
    let (rate, safe) = (number(history.rate), limit(history.safe_rate));
    let fault = if history.diverged {
        let sweep = history.errors.len() + 1;
        format!("error: learning diverged in sweep {sweep}, at the rate {rate}")
    } else {
        format!("warning: at the rate {rate}, a trial on the longest key does not cut its error")
    };
    (history.rate >= history.safe_rate).then(|| format!("{fault}; use a --rate under {safe}"))
}
