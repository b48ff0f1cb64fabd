use anyhow::{Result, ensure};
use data::Printed;
use data::stone::Snapshot;
use delta::{Rate, Rule, Trace, Training};
use nalgebra::DMatrix;
use rand_pcg::Pcg64;
use report::words;
use statlearn::{Ensemble, Sampler, Summary};

use crate::examples;
use crate::numbers::by_rows;

/// What the ledger takes as given. The default is what the papers print; change a field to see
/// which claims depend on it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Inputs {
    /// Stone's Figure 1A, a pattern to a line.
    pub figure_1_unit: Printed<'static>,
    /// Stone's Figure 1B.
    pub figure_1_pattern: Printed<'static>,
    /// Stone's C.
    pub c: Printed<'static>,
    /// The η of Stone's Figure 3.
    pub rate: Printed<'static>,
    /// Stone's Figure 3.
    pub figure_3: [Snapshot; 3],
    /// Bakker's matrix before bordering.
    pub r: Printed<'static>,
    /// Bakker's U and σ².
    pub border: Printed<'static>,
    /// Bakker's eigenvalues before bordering.
    pub before: Printed<'static>,
    /// Bakker's eigenvalues after bordering.
    pub after: Printed<'static>,
    /// Seeds the random examples and the simulations.
    pub seed: u64,
}

impl Default for Inputs {
    fn default() -> Self {
        Self {
            figure_1_unit: data::stone::FIGURE_1_UNIT,
            figure_1_pattern: data::stone::FIGURE_1_PATTERN,
            c: data::stone::C,
            rate: data::stone::RATE,
            figure_3: data::stone::FIGURE_3,
            r: data::bakker::R,
            border: data::bakker::BORDER,
            before: data::bakker::BEFORE,
            after: data::bakker::AFTER,
            seed: 1,
        }
    }
}

impl Inputs {
    /// Whether nothing but the seed differs from what the papers print.
    pub(crate) fn are_as_printed(&self) -> bool {
        let (seed, printed) = (self.seed, Self::default());
        *self == Self { seed, ..printed }
    }

    pub(crate) fn rng(&self) -> Pcg64 {
        examples::rng(self.seed)
    }

    pub(crate) fn stone_rate(&self) -> Result<Rate> {
        Ok(Rate::stone(self.rate.0.trim().parse()?)?)
    }

    /// `runs` runs of the delta rule on fresh pairs, seen after each of these numbers of steps.
    pub(crate) fn simulate(
        &self,
        sampler: &dyn Sampler,
        rate: Rate,
        steps: &[usize],
        runs: usize,
    ) -> Result<Summary> {
        let last = steps.iter().copied().max().unwrap_or(0);
        let training = Training::new(Rule::Delta, rate)
            .steps(last)
            .trace(Trace::At(steps.to_vec()));
        Ok(Ensemble::new(training, runs).run(sampler, &mut self.rng())?)
    }

    /// Bakker's Eq. 10: R with its new row and column.
    pub(crate) fn bordered(&self) -> Result<DMatrix<f64>> {
        let (r, border) = (matrix(self.r)?, by_rows(&matrix(self.border)?));
        let n = r.nrows();
        ensure!(
            r.is_square() && border.len() == n + 1,
            "the border does not fit R"
        );
        let (u, variance) = (border[..n].to_vec().into(), border[n]);
        Ok(border::plain::bordered(&r, &u, variance))
    }
}

/// Printed numbers as a matrix, with a row for each line.
pub fn matrix(printed: Printed) -> Result<DMatrix<f64>> {
    let (rows, values) = (printed.rows(), printed.values());
    for (word, value) in printed.strings().zip(&values) {
        ensure!(value.is_finite(), "{} is not a number", words::quoted(word));
    }
    ensure!(
        rows > 0 && values.len() % rows == 0,
        "{} numbers do not fill {rows} rows",
        values.len()
    );
    Ok(DMatrix::from_row_slice(rows, values.len() / rows, &values))
}
