//! The same features, taken from another table's rows.

use std::io::Read;

use crate::account::Finding;
use crate::error::Error;
use crate::kind::Kind;
use crate::select::{Recipe, Selection};
use crate::table::Table;
use crate::variable::{Term, Variable, by_column};

impl Recipe {
    /// Reads another file as the first was read. It needs only the features' columns.
    pub fn read(&self, reader: impl Read, sheet: Option<&str>) -> Result<Table, Error> {
        let quoted = |terms: &[Term]| format!("\"{}\",", terms[0].column.replace('"', "\"\""));
        let mut options = self.options.clone();
        options.targets = by_column(&self.features).map(quoted).collect();
        (options.features, options.lags) = Default::default();
        options.sheet = sheet.map(str::to_owned);
        Table::from_reader_with(reader, &options)
    }

    /// Whether a table has the targets' columns, with a value in each.
    pub fn has_targets(&self, table: &Table) -> bool {
        let is_filled = |i: usize| table.columns[i].content != Kind::Empty;
        (self.targets.iter()).all(|term| table.find(&term.column).is_ok_and(is_filled))
    }

    /// A table's features and targets, with the first selection's levels and lags. A level that
    /// the first selection lacked is a missing value here, and the account says so.
    pub fn select(&self, table: &Table) -> Result<Selection, Error> {
        let mut account = table.source.account.clone();
        let targets = table.variables(&self.targets, &mut account)?;
        let features = table.variables(&self.features, &mut account)?;
        let rows = table.complete_rows(&targets, &features, &self.options, &mut account)?;
        table.assemble(self.clone(), [&targets, &features], &rows, account)
    }

    /// The same recipe with no targets, for rows whose targets are to be predicted.
    #[must_use]
    pub fn without_targets(&self) -> Self {
        Self {
            targets: Vec::new(),
            ..self.clone()
        }
    }
}

impl Table {
    fn variables(
        &self,
        terms: &[Term],
        account: &mut Vec<Finding>,
    ) -> Result<Vec<Variable<'_>>, Error> {
        let variable = |terms: &[Term]| {
            let column = &self.columns[self.find(&terms[0].column)?];
            let mut lags: Vec<_> = terms.iter().map(|term| term.lag).collect();
            lags.dedup();
            let mut variable = Variable::new(column, lags, terms[0].level.is_some());
            if variable.levels.is_none() {
                self.check_numbers(column)?;
            } else if let Some((row, levels)) = variable.drop_other_levels(terms) {
                account.push(Finding::UnseenLevels {
                    column: column.name.clone(),
                    levels,
                    first: self.place(row),
                });
            }
            Ok(variable)
        };
        by_column(terms).map(variable).collect()
    }
}
