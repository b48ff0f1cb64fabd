//! The theory for normal pairs.

use nalgebra::DMatrix;
use numerics::matrix::{as_column, part};
use numerics::symmetric::Basis;

use super::{MOST_PAIRED, sums};
use crate::error::failed;
use crate::frame::Frame;
use crate::{Approximation, Lms, Moments, Result};

impl Lms {
    /// The theory for jointly normal pairs with these moments, which fix their fourth moments too.
    /// Inputs may be constant, as a bias is.
    ///
    /// It is exact up to rank 128 if the inputs have zero means, and up to rank 24 if not.
    pub fn normal(moments: &Moments) -> Result<Self> {
        let modes = moments.modes()?;
        let frame = Frame::new(&modes)?;
        let lambda = &frame.eigenvalues;
        let mean = as_column(moments.mean.as_slice());
        let input_mean = part(&mean, 0..moments.inputs(), 0..1);
        let centred = input_mean.iter().all(|&mean| mean == 0.0);
        let complete = !centred && modes.rank() <= MOST_PAIRED;
        let basis = if complete {
            Basis::complete(modes.rank())
        } else {
            Basis::diagonal(lambda, &[]).map_err(failed)?
        };

        // Isserlis: E[abcd] = E[ab] E[cd] + E[ac] E[bd] + E[ad] E[bc] − 2 E[a] E[b] E[c] E[d].
        let (size, shape) = (basis.size(), sums::shape(&basis));
        let mut sums = DMatrix::zeros(shape.0, shape.1);
        let r = basis.correlations(lambda);
        let squares = basis.entrywise(lambda, |k, l| k * l);
        for a in 0..size {
            (0..size).for_each(|b| sums[(a, b)] = r[a] * r[b]);
            sums[(a, a)] += 2.0 * squares[(a, a)];
            sums[(a, size)] = r[a] * modes.least_mse() * moments.outputs() as f64;
        }
        let target_mean = part(&mean, moments.inputs()..mean.nrows(), 0..1);
        let means = frame.block(&input_mean, target_mean, vec![-2.0]);
        sums::add(&mut sums, &basis, &frame, &means);

        let approximation = Approximation {
            reduced: !(complete || centred) || basis.merges_modes(),
            ..Approximation::default()
        };
        Self::new(&modes, &frame, &basis, &sums, approximation)
    }
}
