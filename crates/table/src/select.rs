//! Chosen columns become matrices, without their incomplete rows.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use nalgebra::DMatrix;

use crate::account::Finding;
use crate::error::Error;
use crate::kind::Kind;
use crate::limits::MAX_COLUMNS;
use crate::names;
use crate::options::Options;
use crate::table::Table;
use crate::variable::{Term, Variable, gather};

/// The complete rows of the chosen columns. Each matrix has a row for each of them.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Selection {
    /// The features' names, as the file spells them.
    pub feature_names: Vec<String>,
    /// A column for each feature.
    pub features: DMatrix<f64>,
    /// The targets' names, as the file spells them.
    pub target_names: Vec<String>,
    /// A column for each target.
    pub targets: DMatrix<f64>,
    /// For each feature of a column that is lagged, that column.
    pub series: Vec<Option<String>>,
    /// All that was left out, assumed or noticed.
    pub account: Vec<Finding>,
    /// The account, for the user to read.
    pub notes: Vec<String>,
    /// How many rows of data the file has.
    pub source_rows: usize,
    /// Each kept row's line in a text file, or else its row in the file, counted from 1.
    pub lines: Vec<usize>,
    /// How many rows were left out, for a missing value or an incomplete window of lags.
    pub left_out_rows: usize,
    /// The columns that would have been features, with the reason why each is not.
    pub left_out_columns: Vec<(String, Kind)>,
    /// Whether the names were taken from a row of numbers that could as well be data.
    pub doubtful_header: bool,
    /// How to take the same features from another table.
    pub recipe: Recipe,
}

/// The columns, levels and lags of a [`Selection`], with which new rows get the same features.
#[derive(Debug, Clone, PartialEq)]
pub struct Recipe {
    pub(crate) options: Options,
    pub(crate) targets: Vec<Term>,
    pub(crate) features: Vec<Term>,
}

/// A column's place in the table, and the lags at which it is a feature.
type Choice = (usize, Vec<usize>);

impl Table {
    /// Takes targets and features by name, in any case. With no features named, every other
    /// numeric column is one. Rows with a missing value in any of these columns are left out.
    pub fn select(&self, targets: &[&str], features: &[&str]) -> Result<Selection, Error> {
        let (targets, features) = (self.find_all(targets)?, self.find_all(features)?);
        self.take(&targets, &features, &Options::default())
    }

    /// Like [`select`](Self::select), with categories and lags.
    pub fn select_with(&self, options: &Options) -> Result<Selection, Error> {
        let targets = self.find_all(&self.split_names(&options.targets))?;
        let features = self.find_all(&self.split_names(&options.features))?;
        self.take(&targets, &features, options)
    }

    fn find_all(&self, names: &[impl AsRef<str>]) -> Result<Vec<usize>, Error> {
        names.iter().map(|name| self.find(name.as_ref())).collect()
    }

    fn take(
        &self,
        targets: &[usize],
        named: &[usize],
        options: &Options,
    ) -> Result<Selection, Error> {
        if targets.is_empty() {
            return Err(Error::NoTarget);
        }
        let (labels, asked) = (self.labels(), targets.iter().chain(named));
        once_each(asked.map(|&i| labels[i].to_owned()))?;
        let mut choices = self.lagged(targets, options)?;
        let by_default = choices.is_empty() && named.is_empty();
        let others = (0..self.columns.len()).filter(|i| by_default && !targets.contains(i));
        let mut rest: Vec<_> = named.iter().copied().chain(others).collect();
        rest.retain(|i| choices.iter().all(|(lagged, _)| lagged != i));
        choices.extend(rest.into_iter().map(|i| (i, vec![0])));
        // What names no column may name a level or a lag, and those are not made yet.
        let mut excluded = self.split_names(&options.exclude);
        excluded.retain(|name| {
            let columns = names::matches(&labels, name);
            choices.retain(|(i, _)| !columns.contains(i));
            columns.is_empty()
        });

        let variable = |i: usize, lags, is_named| {
            let column = &self.columns[i];
            let is_encoded = (options.encode || is_named) && column.content.is_categorical();
            Variable::new(column, lags, is_encoded)
        };
        let (mut features, mut used, mut left_out_columns) = (Vec::new(), Vec::new(), Vec::new());
        // The columns of one reason are told together, and the unnamed last.
        let mut by_reason: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (i, lags) in choices {
            let (column, kind) = (&self.columns[i], self.columns[i].kind());
            let is_unfit = kind != Kind::Numeric && !(options.encode && kind.is_categorical());
            let variable = variable(i, lags, named.contains(&i));
            let unfit = (by_default && is_unfit).then_some(kind);
            match unfit.or_else(|| variable.uselessness(options.bias)) {
                None => {
                    features.push(variable);
                    used.push((i, labels[i]));
                }
                // Trailing separators leave such a column.
                Some(Kind::Empty) if column.is_index => {}
                Some(reason) => {
                    let alike = by_reason.entry((!column.is_named, reason)).or_default();
                    alike.push(column.name.clone());
                    left_out_columns.push((column.name.clone(), reason));
                }
            }
        }
        names::check_distinct(used)?;
        let targets = Vec::from_iter(targets.iter().map(|&i| variable(i, vec![0], false)));
        let all = || targets.iter().chain(&features);
        for numbers in all().filter(|variable| variable.levels.is_none()) {
            self.check_numbers(numbers.column)?;
        }

        let mut account = self.source.account.clone();
        for ((unnamed, reason), names) in by_reason {
            let named = !unnamed;
            account.push(Finding::Columns {
                reason,
                names,
                named,
            });
        }
        account.extend(all().filter_map(Variable::similar_levels));
        let rows = self.complete_rows(&targets, &features, options, &mut account)?;
        let mut recipe = Recipe {
            options: options.clone(),
            targets: terms(&targets, &rows, false)?,
            features: terms(&features, &rows, options.bias)?,
        };
        // Names from Parquet have no line either, but they are not positions.
        recipe.options.header = Some(self.source.header.is_some() || !labels.contains(&"1"));
        let made: Vec<_> = recipe.features.iter().map(Term::name).collect();
        let made: Vec<_> = made.iter().map(String::as_str).collect();
        for name in excluded {
            // A lagged column's own name stands for all its lags, so its present value has another.
            let term = name.strip_suffix("[0]").unwrap_or(&name);
            match names::matches(&made, term)[..] {
                [term] => recipe.features[term].is_used = false,
                _ => self.find(&name).map(drop)?,
            }
        }
        Ok(Selection {
            left_out_columns,
            ..self.assemble(recipe, [&targets, &features], &rows, account)?
        })
    }

    /// Follows a recipe, given the variables of its targets and of its features.
    pub(crate) fn assemble(
        &self,
        recipe: Recipe,
        [targets, features]: [&[Variable]; 2],
        rows: &[usize],
        account: Vec<Finding>,
    ) -> Result<Selection, Error> {
        let [outputs, inputs] = [&recipe.targets, &recipe.features]
            .map(|terms| Vec::from_iter(terms.iter().filter(|term| term.is_used)));
        if inputs.is_empty() {
            let notes = account.iter().map(ToString::to_string);
            return Err(Error::NoFeatures(notes.collect()));
        }
        once_each(outputs.iter().chain(&inputs).map(|term| term.name()))?;
        (recipe.options)
            .check_size(8 * rows.len() as u64 * (outputs.len() + inputs.len()) as u64)?;
        let lagged = inputs.iter().filter(|term| term.lag > 0);
        let lagged: HashSet<_> = lagged.map(|term| &term.column).collect();
        let series = |term: &&Term| lagged.get(&term.column).map(|&name| name.clone());
        Ok(Selection {
            feature_names: inputs.iter().map(|term| term.name()).collect(),
            features: gather(features, &recipe.features, rows),
            target_names: outputs.iter().map(|term| term.name()).collect(),
            targets: gather(targets, &recipe.targets, rows),
            series: inputs.iter().map(series).collect(),
            notes: account.iter().map(Finding::to_string).collect(),
            account,
            source_rows: self.rows(),
            left_out_rows: self.rows() - rows.len(),
            lines: rows.iter().map(|&row| self.source.lines[row]).collect(),
            left_out_columns: Vec::new(),
            doubtful_header: self.source.doubtful_header,
            recipe,
        })
    }

    /// A column's only count N means every lag up to N. Several, or a range, mean just those.
    fn lagged(&self, targets: &[usize], options: &Options) -> Result<Vec<Choice>, Error> {
        let mut items = Vec::new();
        for (name, first, last) in options.parsed_lags()? {
            let columns = name.map_or(Ok(targets.to_vec()), |name| self.find_all(&[name]))?;
            items.extend(columns.into_iter().map(|i| (i, first, last)));
        }
        let mut choices: Vec<Choice> = Vec::new();
        while let Some(&(i, ..)) = items.first() {
            let own: Vec<_> = items.extract_if(.., |item| item.0 == i).collect();
            let (least, mut lags) = (usize::from(targets.contains(&i)), BTreeSet::new());
            for &(_, first, last) in &own {
                let first = first.unwrap_or(if own.len() == 1 { least } else { last });
                if first < least || first > last {
                    return Err(Error::BadLags(options.lags.clone()));
                }
                lags.extend((first..=last).take(MAX_COLUMNS + 1));
            }
            if lags.len() > MAX_COLUMNS {
                return Err(Error::TooWide(self.columns[i].name.clone()));
            }
            choices.push((i, lags.into_iter().collect()));
        }
        Ok(choices)
    }
}

fn once_each(mut names: impl Iterator<Item = String>) -> Result<(), Error> {
    let mut seen = HashSet::new();
    let repeated = names.find_map(|name| seen.replace(name));
    repeated.map_or(Ok(()), |name| Err(Error::SelectedTwice(name)))
}

fn terms(variables: &[Variable], rows: &[usize], bias: bool) -> Result<Vec<Term>, Error> {
    let mut terms = Vec::new();
    for variable in variables {
        for &lag in &variable.lags {
            terms.extend(variable.terms(lag, rows, bias));
            if terms.iter().filter(|term| term.is_used).count() > MAX_COLUMNS {
                return Err(Error::TooWide(variable.column.name.clone()));
            }
        }
    }
    Ok(terms)
}
