//! Results of our solvers that plain matrix products confirm, so that no check takes them on trust.

use anyhow::{Context, Result, ensure};
use border::Spectrum;
use delta::Rate;
use nalgebra::{DMatrix, DVector};
use statlearn::{Moments, plain};

use crate::claim::{Check, gap};

/// The eigenvalues and eigenvectors, once Q Λ Qᵀ has given the matrix back and Qᵀ Q the identity.
pub(super) fn spectrum(matrix: &DMatrix<f64>) -> Result<Spectrum> {
    let spectrum = Spectrum::of(matrix)?;
    confirm(&spectrum, matrix)?;
    Ok(spectrum)
}

/// The eigenvalues alone, confirmed likewise.
pub(super) fn eigenvalues(matrix: &DMatrix<f64>) -> Result<DVector<f64>> {
    Ok(spectrum(matrix)?.values().clone())
}

fn confirm(spectrum: &Spectrum, matrix: &DMatrix<f64>) -> Result<()> {
    let (q, n) = (spectrum.vectors(), matrix.nrows());
    let rebuilt = q * DMatrix::from_diagonal(spectrum.values()) * q.transpose();
    let identity = DMatrix::identity(n, n);
    let check = Check::zero("", [gap(&rebuilt, matrix), gap(&q.tr_mul(q), &identity)]);
    ensure!(check.holds, "the eigenvalues do not give their matrix back");
    Ok(())
}

/// λmax/λmin.
pub(super) fn ratio(matrix: &DMatrix<f64>) -> Result<f64> {
    spectrum(matrix)?
        .condition_number()
        .context("R is not positive definite")
}

/// Eq. 7 from zero weights, with the weights as a row.
pub(super) fn eq_7_weights(moments: &Moments, rate: Rate, steps: usize) -> Result<DMatrix<f64>> {
    let best = moments.limit()?.row(0).transpose();
    let weights = plain::trajectory(&moments.r_i(), &best, &(0.0 * &best), rate, steps);
    Ok(DMatrix::from_row_slice(1, best.len(), weights.as_slice()))
}

/// The steps that steepest descent takes to the error `goal`, found from the modes. Up to a million,
/// Eq. 7 must reach the goal on that same step. Past that, rounding blurs it.
pub(super) fn steps_to(moments: &Moments, rate: Rate, goal: f64) -> Result<f64> {
    let curve = moments.modes()?.descent(rate);
    let steps = curve.steps_to(goal).context("descent does not converge")?;
    if (1.0..1e6).contains(&steps) {
        let error = |steps: f64| -> Result<f64> {
            Ok(moments.mse(&eq_7_weights(moments, rate, steps as usize)?)?)
        };
        ensure!(
            error(steps)? <= goal && goal < error(steps - 1.0)?,
            "Eq. 7 does not reach the goal on step {steps}, as the modes do"
        );
    }
    Ok(steps)
}

#[cfg(test)]
mod tests {
    use nalgebra::dmatrix;

    use super::*;

    /// Diagonals interlace too, so a solver that gave them would pass a check of the order alone.
    #[test]
    fn the_diagonal_is_not_taken_for_the_spectrum() {
        let r = dmatrix![1.0, 0.1; 0.1, 2.0];
        assert!(confirm(&Spectrum::diagonal(&r.diagonal()).unwrap(), &r).is_err());
        assert!(spectrum(&r).is_ok());
    }
}
