//! Finding a column by its name as someone types it.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::column::Column;
use crate::{Error, MAX_COLUMNS, Source, Table, list, quote};

/// Refuses a header that is too wide or repeats a name.
pub(crate) fn check(columns: &[Column]) -> Result<(), Error> {
    if columns.len() > MAX_COLUMNS {
        return Err(Error::TooWide(columns.len()));
    }
    let mut seen = HashMap::new();
    for (second, name) in (1..).zip(columns.iter().map(Column::name)) {
        if let Some(first) = seen.insert(name, second).filter(|_| !name.is_empty()) {
            return Err(Error::RepeatedName {
                name: name.to_owned(),
                first,
                second,
            });
        }
    }
    Ok(())
}

/// A name without its case, its spacing, or the way that its accents are encoded.
fn folded(name: &str) -> String {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    name.nfkc()
        .collect::<String>()
        .to_uppercase()
        .to_lowercase()
}

impl Table {
    /// Splits a comma-separated list of names, keeping whole a name that has commas of its own.
    pub fn split_names(&self, names: &str) -> Vec<String> {
        let known: Vec<_> = self.names().into_iter().map(folded).collect();
        let most = known
            .iter()
            .map(|name| name.split(',').count())
            .max()
            .unwrap_or(1);
        let pieces: Vec<_> = names.split(',').collect();
        let (mut rest, mut names) = (&pieces[..], Vec::new());
        while !rest.is_empty() {
            let is_known = |&n: &usize| known.contains(&folded(&rest[..n].join(",")));
            let taken = (2..=most.min(rest.len())).rev().find(is_known).unwrap_or(1);
            names.push(rest[..taken].join(",").trim().to_owned());
            rest = &rest[taken..];
        }
        names.retain(|name| !name.is_empty());
        names
    }

    /// The column with exactly this name or, failing that, the only one with it in another case.
    pub(crate) fn find(&self, name: &str) -> Result<usize, Error> {
        let (names, key) = (self.names(), folded(name));
        if let Some(exact) = names.iter().position(|known| *known == name.trim()) {
            return Ok(exact);
        }
        let matches: Vec<_> = (0..names.len())
            .filter(|&i| folded(names[i]) == key)
            .collect();
        let name = name.to_owned();
        match matches[..] {
            [only] => Ok(only),
            [] => Err(Error::UnknownColumn {
                name,
                hint: self.hint(&key),
            }),
            _ => {
                let matches = matches.iter().map(|&i| names[i].to_owned()).collect();
                Err(Error::AmbiguousName { name, matches })
            }
        }
    }

    fn hint(&self, key: &str) -> String {
        let mut names = self.names();
        names.retain(|name| !name.is_empty());
        let likeness = |name: &str| strsim::jaro_winkler(key, &folded(name));
        let mut ranked: Vec<_> = names.iter().map(|name| (likeness(name), *name)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.retain(|(likeness, _)| *likeness > 0.7);
        ranked.truncate(3);
        if !ranked.is_empty() {
            let verb = if ranked.len() == 1 { "is" } else { "are" };
            return format!(
                "the nearest {verb} {}",
                list(ranked.iter().map(|(_, n)| quote(n)))
            );
        }
        let names = list(names.into_iter().map(quote));
        match self.source {
            Source::Text { header, .. } => format!("the header, on line {header}, has {names}"),
            Source::Parquet => format!("the table has {names}"),
        }
    }
}
