//! Finding a column or a sheet by its name as someone types it.

use std::collections::HashMap;

use report::words::{list, plural, quoted};
use unicode_normalization::UnicodeNormalization;

use crate::error::Error;
use crate::records::{self, Record};

/// Refuses a name that two of these columns have. Each is given with its index.
pub(crate) fn check_distinct<'a>(
    columns: impl IntoIterator<Item = (usize, &'a str)>,
) -> Result<(), Error> {
    let mut seen = HashMap::new();
    for (index, name) in columns {
        if let Some(first) = seen.insert(name, index).filter(|_| !name.is_empty()) {
            return Err(Error::RepeatedName {
                name: name.to_owned(),
                first: first + 1,
                second: index + 1,
            });
        }
    }
    Ok(())
}

/// A name without its case, its spacing, or the way that its accents are encoded.
pub(crate) fn folded(name: &str) -> String {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    let composed: String = name.nfkc().collect();
    composed.to_uppercase().to_lowercase()
}

/// Splits a comma-separated list of names. One that has commas of its own stays whole if it is
/// known, or if it is in quotes as in a CSV file.
pub(crate) fn split(known: &[&str], names: &str) -> Vec<String> {
    let plain = split_unquoted(known, names);
    let is_known = |name: &String| !matches(known, name).is_empty();
    let rows = records::split(names, b',');
    if !names.contains('"') || plain.iter().all(is_known) || rows.is_empty() {
        return plain;
    }
    let cells = rows.iter().flat_map(Record::cells).map(str::to_owned);
    cells.filter(|name| !name.is_empty()).collect()
}

fn split_unquoted(known: &[&str], names: &str) -> Vec<String> {
    let known = known.iter().filter(|name| name.contains(','));
    let known: Vec<_> = known.map(|name| folded(name)).collect();
    let most = known.iter().map(|name| name.split(',').count()).max();
    let pieces: Vec<_> = names.split(',').collect();
    let (mut rest, mut names) = (&pieces[..], Vec::new());
    while !rest.is_empty() {
        let is_known = |&n: &usize| known.contains(&folded(&rest[..n].join(",")));
        let longest = most.unwrap_or(1).min(rest.len());
        let taken = (2..=longest).rev().find(is_known).unwrap_or(1);
        names.push(rest[..taken].join(",").trim().to_owned());
        rest = &rest[taken..];
    }
    names.retain(|name| !name.is_empty());
    names
}

/// Where exactly this name is or, failing that, where it is in another case.
pub(crate) fn matches(known: &[&str], name: &str) -> Vec<usize> {
    let places = || 0..known.len();
    let exact: Vec<_> = places().filter(|&i| known[i] == name.trim()).collect();
    if !exact.is_empty() {
        return exact;
    }
    let key = folded(name);
    let found: Vec<_> = places().filter(|&i| folded(known[i]) == key).collect();
    // A header that is a comment has lost its mark, which the user may still type.
    match name.trim_start_matches('#') {
        rest if found.is_empty() && rest != name && !rest.is_empty() => matches(known, rest),
        _ => found,
    }
}

/// A clause that gives the names most like this one, if any are.
pub(crate) fn nearest(known: &[&str], name: &str) -> Option<String> {
    let key = folded(name);
    let likeness = |name: &str| strsim::jaro_winkler(&key, &folded(name));
    let mut ranked: Vec<_> = known.iter().map(|name| (likeness(name), *name)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.retain(|(likeness, _)| *likeness > 0.7);
    ranked.truncate(3);
    let names = list(ranked.iter().map(|(_, name)| quoted(name)));
    let verb = plural(ranked.len(), "is", "are");
    (!ranked.is_empty()).then(|| format!("the nearest {verb} {names}"))
}

/// Whether pandas or R gives this name to the row index that it saves with a table.
pub(crate) fn is_index(name: &str) -> bool {
    let numbered = |prefix| {
        let rest = name.strip_prefix(prefix);
        rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    matches!(name, "" | "rownames" | "row.names" | "...1")
        || numbered("Unnamed: ")
        || numbered("__index_level_")
}
