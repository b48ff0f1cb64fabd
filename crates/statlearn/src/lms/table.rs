//! The theory for the rows of a table.

use super::basis::{Basis, MOST_PAIRED};
use super::sums::Sums;
use crate::cloud::Cloud;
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
        let eigenvalues = &self.survey()?.frame.eigenvalues;
        Ok(if eigenvalues.len() <= MOST_PAIRED {
            Basis::complete(eigenvalues.len())
        } else {
            // With the direction that is first to explode, the curve does so at the right rate.
            Basis::diagonal(eigenvalues, Some(&self.edge()?.direction))
        })
    }

    pub(super) fn theory(&self, basis: &Basis) -> Result<Lms> {
        let (modes, frame) = (self.modes()?, &self.survey()?.frame);
        let shape = Sums::shape(basis);
        let per_row = shape.0 * shape.1 + 2 * self.inputs().pow(2);
        let cloud = Cloud::new(self, AFFORDABLE / per_row)?;
        let sums = cloud.sum(shape, |rows, weights, sums| {
            let block = frame.block(&self.inputs_at(rows), self.targets_at(rows), weights);
            Sums::add(sums, basis, frame, &block);
        });
        let approximation = Approximation {
            sampled_rows: cloud.sampled_rows(),
            reduced: modes.rank() > MOST_PAIRED,
            rounded: false,
        };
        Lms::new(modes, frame, basis, &Sums(sums), approximation)
    }
}
