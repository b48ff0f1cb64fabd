//! A column at its lags, as numbers or as categories, and the terms that are made from it.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};

use nalgebra::DMatrix;
use unicode_normalization::UnicodeNormalization;

use crate::account::Finding;
use crate::cell::is_boolean;
use crate::column::Column;
use crate::kind::Kind;
use crate::names::folded;

/// What one column gives to a selection.
pub(crate) struct Variable<'a> {
    pub(crate) column: &'a Column,
    /// How many rows back each value is taken from, ascending. 0 is the present.
    pub(crate) lags: Vec<usize>,
    /// The numbers, or else each row's place in `levels`. NaN is missing.
    pub(crate) values: Cow<'a, [f64]>,
    /// The categories in sorted order, if it is encoded.
    pub(crate) levels: Option<Vec<String>>,
}

/// A column of a selection's matrix, in words that hold for any table with the same columns.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Term {
    pub(crate) column: String,
    pub(crate) lag: usize,
    /// The category that it indicates.
    pub(crate) level: Option<String>,
    /// False if it is excluded, or if the bias stands for it.
    pub(crate) is_used: bool,
}

impl Term {
    pub(crate) fn name(&self) -> String {
        let mut name = self.column.clone();
        name.extend((self.lag > 0).then(|| format!("[-{}]", self.lag)));
        name.extend(self.level.as_ref().map(|level| format!("={level}")));
        name
    }
}

/// The terms, with those of one column together.
pub(crate) fn by_column(terms: &[Term]) -> impl Iterator<Item = &[Term]> {
    terms.chunk_by(|a, b| a.column == b.column)
}

impl<'a> Variable<'a> {
    pub(crate) fn new(column: &'a Column, lags: Vec<usize>, is_encoded: bool) -> Self {
        let (levels, codes) = is_encoded.then(|| encode(column)).unzip();
        Self {
            column,
            lags,
            values: codes.map_or(Cow::Borrowed(&column.values[..]), Cow::Owned),
            levels,
        }
    }

    /// How many rows it reaches back.
    pub(crate) fn window(&self) -> usize {
        self.lags.last().copied().unwrap_or(0)
    }

    pub(crate) fn missing(&self) -> usize {
        self.values.iter().filter(|x| x.is_nan()).count()
    }

    /// The rows that reach a missing value at one of its lags.
    pub(crate) fn incomplete_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.values.len()).filter(|row| {
            let mut earlier = self.lags.iter().filter_map(|&lag| row.checked_sub(lag));
            earlier.any(|row| self.values[row].is_nan())
        })
    }

    /// Why its indicators would be of no use as features, if they would not be.
    pub(crate) fn uselessness(&self, bias: bool) -> Option<Kind> {
        let levels = self.levels.as_ref()?.len();
        let rows = self.values.len() - self.missing();
        match levels {
            1 if bias => Some(Kind::Constant),
            3.. if 4 * levels > 3 * rows => Some(Kind::Identifier),
            _ => None,
        }
    }

    /// Two spellings may be one category, but `Aa` and `aa` may as well be two.
    pub(crate) fn similar_levels(&self) -> Option<Finding> {
        let mut seen = HashMap::new();
        self.levels.iter().flatten().find_map(|level| {
            let other = seen.insert(folded(level.trim_end_matches('.')), level)?;
            Some(Finding::SimilarLevels {
                column: self.column.name.clone(),
                levels: [other.clone(), level.clone()],
            })
        })
    }

    /// Its terms at one lag. Only a level that occurs in these rows gets one, and of those the
    /// first is left to the bias if `bias` is set.
    pub(crate) fn terms(&self, lag: usize, rows: &[usize], bias: bool) -> Vec<Term> {
        let term = |level, is_used| Term {
            column: self.column.name.clone(),
            lag,
            level,
            is_used,
        };
        let Some(levels) = &self.levels else {
            return vec![term(None, true)];
        };
        let mut occurs = vec![false; levels.len()];
        for row in rows {
            occurs[self.values[row - lag] as usize] = true;
        }
        let present = levels.iter().zip(occurs).filter(|it| it.1).enumerate();
        let indicator =
            |(i, (level, _)): (usize, (&String, _))| term(Some(level.clone()), i > 0 || !bias);
        present.map(indicator).collect()
    }

    /// Makes missing the levels that have no term, and gives their first row and their names.
    pub(crate) fn drop_other_levels(&mut self, terms: &[Term]) -> Option<(usize, Vec<String>)> {
        let known = terms.iter().filter_map(|term| term.level.as_deref());
        let known: HashSet<_> = known.map(key).collect();
        let levels = self.levels.as_ref()?;
        let is_other = |level: &String| !known.contains(&key(level));
        let mut first = None;
        for (row, code) in self.values.to_mut().iter_mut().enumerate() {
            if !code.is_nan() && is_other(&levels[*code as usize]) {
                (*code, first) = (f64::NAN, first.or(Some(row)));
            }
        }
        let others = levels.iter().filter(|level| is_other(level));
        Some((first?, others.cloned().collect()))
    }

    /// The value that stands for a level, if this column has it.
    fn code(&self, level: &str) -> Option<f64> {
        let (levels, level) = (self.levels.as_ref()?, key(level));
        let code = levels.binary_search_by(|it| key(it).cmp(&level)).ok()?;
        Some(code as f64)
    }
}

/// The matrix of the terms that are used. There is a variable for each of their columns.
pub(crate) fn gather(variables: &[Variable], terms: &[Term], rows: &[usize]) -> DMatrix<f64> {
    let columns = terms.iter().filter(|term| term.is_used).count();
    let mut numbers = Vec::with_capacity(rows.len() * columns);
    for (variable, terms) in variables.iter().zip(by_column(terms)) {
        for term in terms.iter().filter(|term| term.is_used) {
            let values = rows.iter().map(|row| variable.values[row - term.lag]);
            match term.level.as_ref().map(|level| variable.code(level)) {
                Some(code) => numbers.extend(values.map(|it| f64::from(Some(it) == code))),
                None => numbers.extend(values),
            }
        }
    }
    DMatrix::from_vec(rows.len(), columns, numbers)
}

/// True is true in any case, and an accent is the same however it is encoded.
fn key(level: &str) -> Cow<'_, str> {
    match level {
        _ if is_boolean(level) => level.to_ascii_lowercase().into(),
        _ if level.is_ascii() => level.into(),
        _ => level.nfc().collect(),
    }
}

/// The levels in sorted order, each as it is first spelled, and each row's place among them.
fn encode(column: &Column) -> (Vec<String>, Vec<f64>) {
    let texts = column.texts(usize::MAX);
    let mut levels = BTreeMap::new();
    for text in texts.iter().flatten() {
        levels.entry(key(text)).or_insert((0.0, text));
    }
    for (code, level) in levels.values_mut().enumerate() {
        level.0 = code as f64;
    }
    let code = |text: &Option<Cow<str>>| text.as_ref().map_or(f64::NAN, |it| levels[&*key(it)].0);
    let names = levels.values().map(|level| level.1.to_string());
    (names.collect(), texts.iter().map(code).collect())
}
