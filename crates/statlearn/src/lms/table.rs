//! The theory for the rows of a table.

use numerics::symmetric::Basis;

use super::{MOST_PAIRED, sums};
use crate::error::failed;
use crate::frame::Block;
use crate::rows::WeightedRows;
use crate::{Approximation, Dataset, Lms, Result};

/// The most products that are spent by default on a table's fourth moments.
const AFFORDABLE: usize = 3_000_000_000;

impl Dataset {
    /// The theory of the delta rule on rows drawn at random, with replacement.
    ///
    /// It is exact up to rank 24, on as many rows as the [limit](Self::with_row_limit) allows.
    /// [`Lms::approximation`] tells what was done beyond that.
    pub fn lms(&self) -> Result<Lms> {
        self.theory(&self.basis()?)
    }

    pub(super) fn basis(&self) -> Result<Basis> {
        let eigenvalues = &self.statistics()?.frame.eigenvalues;
        if eigenvalues.len() <= MOST_PAIRED {
            return Ok(Basis::complete(eigenvalues.len()));
        }
        // The basis includes the least stable directions, so that the curve diverges at the bound.
        Basis::diagonal(eigenvalues, &self.stability()?.directions).map_err(failed)
    }

    pub(super) fn theory(&self, basis: &Basis) -> Result<Lms> {
        let (modes, statistics) = (self.modes()?, self.statistics()?);
        let (frame, shape) = (&statistics.frame, sums::shape(basis));
        let per_row = shape.0 * shape.1 + self.inputs().pow(2) + basis.entries();
        let weighted = WeightedRows::new(self, AFFORDABLE / per_row)?;
        let mut sums = weighted.sum(shape, |rows, weights, sums| {
            let block = Block {
                inputs: statistics.project(self, rows),
                residuals: frame.residuals(&self.inputs_at(rows), self.targets_at(rows)),
                weights,
            };
            sums::add(sums, basis, frame, &block);
        });
        // Two different rows of a batch are independent, so their product gives R K R and no noise.
        let part = 1.0 / self.batch as f64;
        sums *= part;
        let mut fourth = sums.columns_mut(0, basis.size());
        fourth += basis.entrywise(&frame.eigenvalues, |k, l| k * l) * (1.0 - part);
        let approximation = Approximation {
            sampled_rows: weighted.sampled_rows(),
            reduced: modes.rank() > MOST_PAIRED,
            rounded: false,
        };
        Lms::new(modes, frame, basis, &sums, approximation)
    }
}
