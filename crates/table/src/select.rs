//! Chosen columns become matrices, without their incomplete rows.

use nalgebra::DMatrix;

use crate::cell::Marks;
use crate::column::{Column, Kind};
use crate::{Error, Source, Table, count, list, quote};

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
    /// What was left out, for the user to read.
    pub notes: Vec<String>,
}

impl Table {
    /// Takes targets and features by name, in any case. With no features named, every other
    /// numeric column is one. Rows with a missing value in any of these columns are left out.
    pub fn select(&self, targets: &[&str], features: &[&str]) -> Result<Selection, Error> {
        let find_all = |names: &[&str]| -> Result<Vec<_>, _> {
            names.iter().map(|name| self.find(name)).collect()
        };
        let (targets, mut features) = (find_all(targets)?, find_all(features)?);
        if targets.is_empty() {
            return Err(Error::NoTarget);
        }
        let mut notes = self.notes.clone();
        if features.is_empty() {
            features = self.other_numeric(&targets, &mut notes);
        }
        let chosen = [&targets[..], &features].concat();
        self.check(&chosen)?;
        if features.is_empty() {
            return Err(Error::NoFeatures(notes));
        }
        let complete = self.complete_rows(&chosen, &mut notes)?;
        if chosen
            .iter()
            .all(|&i| ends_in_total(self.columns[i].values()))
        {
            let place = self.place(self.rows() - 1);
            notes.push(format!(
                "{place} is the sum of the rows above it; delete it if it is a total, since it \
                 counts as data"
            ));
        }
        let names = |columns: &[usize]| {
            columns
                .iter()
                .map(|&i| self.columns[i].name().to_owned())
                .collect()
        };
        Ok(Selection {
            feature_names: names(&features),
            features: self.gather(&features, &complete),
            target_names: names(&targets),
            targets: self.gather(&targets, &complete),
            notes,
        })
    }

    fn other_numeric(&self, targets: &[usize], notes: &mut Vec<String>) -> Vec<usize> {
        let others = || (0..self.columns.len()).filter(|i| !targets.contains(i));
        let is = |kind| move |&i: &usize| self.columns[i].kind() == kind;
        let is_named = |&i: &usize| !is_index(&self.columns[i]);
        let mut note = |noun, names: Vec<String>| {
            if !names.is_empty() {
                let number = count(names.len(), noun);
                notes.push(format!("left out {number}: {}", list(names.into_iter())));
            }
        };
        for (kind, noun) in [
            (Kind::Text, "text column"),
            (Kind::Other, "non-numeric column"),
            (Kind::Empty, "empty column"),
        ] {
            let columns = others().filter(is_named).filter(is(kind));
            note(
                noun,
                columns.map(|i| quote(self.columns[i].name())).collect(),
            );
        }
        let unnamed = others().filter(|i| !is_named(i) && !is(Kind::Empty)(i));
        note(
            "unnamed column",
            unnamed.map(|i| format!("column {}", i + 1)).collect(),
        );
        others()
            .filter(is_named)
            .filter(is(Kind::Numeric))
            .collect()
    }

    fn check(&self, chosen: &[usize]) -> Result<(), Error> {
        for (nth, &index) in chosen.iter().enumerate() {
            if chosen[..nth].contains(&index) {
                return Err(Error::SelectedTwice(self.columns[index].name().to_owned()));
            }
        }
        let decimal = self.decimal_marks();
        chosen
            .iter()
            .try_for_each(|&index| self.check_numbers(&self.columns[index], decimal))
    }

    pub(crate) fn decimal_marks(&self) -> [bool; 2] {
        let separator = match self.source {
            Source::Text { separator, .. } => separator,
            Source::Parquet => b',',
        };
        let numeric = self
            .columns
            .iter()
            .filter(|column| column.kind() == Kind::Numeric);
        Marks::decimal(numeric.map(|column| &column.marks), separator)
    }

    /// Fails unless every cell is a finite number, read in only one way, or missing.
    pub(crate) fn check_numbers(&self, cells: &Column, decimal: [bool; 2]) -> Result<(), Error> {
        let column = cells.name().to_owned();
        if let Some(word) = &cells.first_word {
            let (place, text) = (self.place(word.row), word.text.clone());
            return Err(Error::NotANumber {
                place,
                column,
                text,
            });
        }
        if let Some((cell, reason)) = cells.marks.ambiguity(decimal) {
            let (place, text) = (self.place(cell.row), cell.text.clone());
            return Err(Error::Ambiguous {
                place,
                column,
                text,
                reason,
            });
        }
        match cells.values().iter().position(|x| x.is_infinite()) {
            Some(row) => Err(Error::Infinite {
                place: self.place(row),
                column,
            }),
            None if cells.kind() != Kind::Numeric => Err(Error::NoNumbers(column)),
            None => Ok(()),
        }
    }

    fn complete_rows(&self, chosen: &[usize], notes: &mut Vec<String>) -> Result<Vec<bool>, Error> {
        let mut complete = vec![true; self.rows()];
        let mut gaps = Vec::new();
        for column in chosen.iter().map(|&i| &self.columns[i]) {
            let mut missing = 0;
            for (complete, x) in complete.iter_mut().zip(column.values()) {
                *complete &= !x.is_nan();
                missing += usize::from(x.is_nan());
            }
            if missing > 0 {
                gaps.push(format!("{} ({missing})", quote(column.name())));
            }
        }
        let Some(first) = complete.iter().position(|complete| !complete) else {
            return Ok(complete);
        };
        let (dropped, gaps) = (
            complete.iter().filter(|&&c| !c).count(),
            list(gaps.into_iter()),
        );
        if dropped == self.rows() {
            return Err(Error::NoCompleteRows(gaps));
        }
        notes.push(format!(
            "left out {} of {}, starting at {}, for missing values in {gaps}",
            count(dropped, "row"),
            self.rows(),
            self.place(first),
        ));
        Ok(complete)
    }

    fn gather(&self, columns: &[usize], complete: &[bool]) -> DMatrix<f64> {
        let rows = complete.iter().filter(|&&complete| complete).count();
        let mut numbers = Vec::with_capacity(rows * columns.len());
        for values in columns.iter().map(|&i| self.columns[i].values()) {
            if rows == values.len() {
                numbers.extend_from_slice(values);
            } else {
                numbers.extend(
                    values
                        .iter()
                        .zip(complete)
                        .filter(|pair| *pair.1)
                        .map(|p| p.0),
                );
            }
        }
        DMatrix::from_vec(rows, columns.len(), numbers)
    }
}

fn ends_in_total(values: &[f64]) -> bool {
    let [above @ .., last] = values else {
        return false;
    };
    let sum: f64 = above.iter().filter(|x| !x.is_nan()).sum();
    above.len() > 2 && (sum - last).abs() < 1e-3 * last.abs()
}

/// Whether this is the row index that pandas or R saves with a table.
fn is_index(column: &Column) -> bool {
    column.name().is_empty() || column.name().starts_with("__index_level_")
}
