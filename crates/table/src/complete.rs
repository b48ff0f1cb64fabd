//! Which rows are complete, and why the others are not.

use crate::account::{Finding, Sparse, missing_values};
use crate::error::Error;
use crate::options::Options;
use crate::table::Table;
use crate::variable::Variable;

impl Table {
    /// The rows in which every variable has a value, at each of its lags.
    pub(crate) fn complete_rows(
        &self,
        targets: &[Variable],
        features: &[Variable],
        options: &Options,
        account: &mut Vec<Finding>,
    ) -> Result<Vec<usize>, Error> {
        let variables = || targets.iter().chain(features);
        let window = variables().map(Variable::window).max().unwrap_or(0);
        if window >= self.rows() {
            let (lag, rows) = (window, self.rows());
            return Err(Error::TooShort { lag, rows });
        }
        let later = || window..self.rows();
        let mut after_gap = vec![false; self.rows()];
        if window > 0 {
            account.push(Finding::LagWindow { rows: window });
            let excluded = self.split_names(&options.exclude);
            let excluded: Vec<_> = excluded.iter().flat_map(|name| self.find(name)).collect();
            let lagged = features.iter().filter(|it| it.window() > 0);
            let series = || targets.iter().chain(lagged.clone());
            let others = (self.columns.iter().enumerate()).filter(|(i, column)| {
                !excluded.contains(i) && series().all(|it| it.column.name != column.name)
            });
            let others: Vec<_> = others.map(|(_, column)| column).collect();
            for row in [self.restarts(&others, account)?, self.after_blank_lines()].concat() {
                after_gap[row..self.rows().min(row + window)].fill(true);
            }
        }

        // How many variables lack a value for each row. Only 0, 1 and more need telling apart.
        let mut lacking = vec![0_u8; self.rows()];
        let sparse = || variables().filter(|one| one.missing() > 0);
        for row in sparse().flat_map(Variable::incomplete_rows) {
            lacking[row] = lacking[row].saturating_add(1);
        }
        let mut columns: Vec<Sparse> = Vec::new();
        for variable in sparse() {
            let name = &variable.column.name;
            let is_feature = targets.iter().all(|target| target.column.name != *name);
            let is_regained = |&row: &usize| row >= window && lacking[row] == 1 && !after_gap[row];
            if columns.iter().all(|column| column.name != *name) {
                columns.push(Sparse {
                    name: name.clone(),
                    missing: variable.missing(),
                    spellings: variable.column.missing_spellings(),
                    regained: is_feature
                        .then(|| variable.incomplete_rows().filter(is_regained).count()),
                });
            }
        }

        let whole = later().filter(|&row| lacking[row] == 0);
        let (gaps, rows): (Vec<_>, Vec<_>) = whole.partition(|&row| after_gap[row]);
        if rows.is_empty() {
            return Err(Error::NoCompleteRows(match columns[..] {
                [] => "the gaps of the series, where a row is blank or time starts again".into(),
                _ => missing_values(&columns),
            }));
        }
        account.extend(gaps.first().map(|&row| Finding::Gaps {
            rows: gaps.len(),
            first: self.place(row),
        }));
        let mut incomplete = later().filter(|&row| lacking[row] > 0);
        account.extend(incomplete.next().map(|row| Finding::Incomplete {
            rows: 1 + incomplete.count(),
            of: self.rows(),
            first: self.place(row),
            columns,
        }));
        Ok(rows)
    }

    /// The rows that follow a blank one. If all do, the file is only double-spaced.
    fn after_blank_lines(&self) -> Vec<usize> {
        let after = |gap: &usize| self.source.lines.partition_point(|line| line <= gap);
        let mut rows: Vec<_> = self.source.gaps.iter().map(after).collect();
        rows.retain(|row| (1..self.rows()).contains(row));
        if rows.len() + 1 == self.rows() {
            rows.clear();
        }
        rows
    }
}
