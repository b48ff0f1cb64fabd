//! The reader's code as text, for what Rhai's parser would read otherwise than a mathematician.

use crate::notes;

/// The code with a space for each byte within a comment or a quoted string, so that places are kept.
pub(crate) fn bare(code: &str) -> String {
    let (mut bare, mut rest) = (String::new(), code);
    while let Some(first) = rest.chars().next() {
        let closes = |&at: &usize| rest.as_bytes()[at] == b'"' && !rest[..at].ends_with('\\');
        let (hidden, end) = match (first, rest.get(..2)) {
            (_, Some("//")) => (true, rest.find('\n')),
            (_, Some("/*")) => (true, rest.find("*/").map(|at| at + 2)),
            ('"', _) => (true, (1..rest.len()).find(closes).map(|at| at + 1)),
            _ => (!first.is_ascii(), Some(first.len_utf8())),
        };
        let (piece, later) = rest.split_at(end.unwrap_or(rest.len()));
        let shown = |byte| if hidden && byte != b'\n' { b' ' } else { byte };
        bare.extend(piece.bytes().map(shown).map(char::from));
        rest = later;
    }
    bare
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// A line with one space around each word and each sign.
pub(crate) fn spaced(line: &str) -> String {
    let mut spread = line.to_owned();
    for (at, sign) in line.rmatch_indices(|c| !is_word(c)) {
        spread.replace_range(at..at + sign.len(), &format!(" {sign} "));
    }
    format!(" {} ", Vec::from_iter(spread.split_whitespace()).join(" "))
}

/// The length of the brackets that open `text`, with what they hold.
fn bracketed(text: &str) -> usize {
    let mut depth = 0;
    let closing = text.find(|c| {
        depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
        depth == 0
    });
    closing.map_or(text.len(), |at| at + 1)
}

/// Each index in a line, with its brackets, except those of the form `m[[j, k]]`.
pub(crate) fn indices(line: &str) -> impl Iterator<Item = &str> {
    let starts = line
        .match_indices('[')
        .filter(|(at, _)| line[..*at].ends_with(|c| is_word(c) || c == ')'));
    starts
        .map(|(at, _)| &line[at..at + bracketed(&line[at..])])
        .filter(|index| !index.starts_with("[["))
}

/// Whether the sign that follows `before` belongs to a number such as `1e-8`.
fn is_in_number(before: &str) -> bool {
    let word = before.rsplit(|c| !is_word(c)).next().unwrap_or_default();
    word.starts_with(char::is_numeric) && word.ends_with(['e', 'E'])
}

/// The length of the operand that opens `text`, with its indices, its methods and its powers.
fn operand(text: &str) -> usize {
    let mut end = 0;
    loop {
        let (before, rest) = (text[..end].trim_end(), text[end..].trim_start());
        let is_due = before.is_empty() || before.ends_with(['*', '.', '+', '-']);
        let step = match rest.chars().next() {
            Some('(' | '[') => bracketed(rest),
            Some('*') if rest.starts_with("**") => 2,
            Some('.') if !rest.starts_with("..") => 1,
            Some('+' | '-') if before.ends_with('*') || is_in_number(before) => 1,
            Some(c) if is_word(c) && is_due => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            _ => return end,
        };
        end = text.len() - rest.len() + step;
    }
}

/// The code with the parentheses that make `-x**2` and `-2.0.powi(2)` negative. Rhai would apply
/// the sign first. Lines keep their numbers.
pub(crate) fn prepared(code: &str) -> String {
    let bare = bare(code);
    for (line, (whole, bare)) in (1..).zip(code.lines().zip(bare.lines())) {
        let (before, after) = whole.split_at(bare.trim_end().len());
        let comment = after.trim().strip_prefix("//").unwrap_or_default();
        let divisor = comment.trim().trim_end_matches([';', ')', ']']);
        if divisor.parse::<u32>().is_ok() && before.ends_with(|c| is_word(c) || ")]".contains(c)) {
            notes::warn(format!(
                "On line {line}, // starts a comment, and does not divide."
            ));
        }
    }
    let mut parentheses = Vec::new();
    for start in bare.match_indices('-').map(|(at, _)| at + 1) {
        let end = start + operand(&bare[start..]);
        let term = bare[start..end].trim_start();
        let calls_on_number = term.starts_with(char::is_numeric) && term.contains('(');
        let is_no_operand = is_in_number(&bare[..start - 1]) || spaced(term).starts_with(" if ");
        if (term.contains("**") || calls_on_number) && !is_no_operand {
            parentheses.extend([(start, '('), (end, ')')]);
        }
    }
    parentheses.sort_unstable();
    let mut code = code.to_owned();
    for (at, parenthesis) in parentheses.into_iter().rev() {
        code.insert(at, parenthesis);
    }
    code
}
