use nalgebra::DMatrix;
use numerics::check::asymmetry;
use numerics::cholesky::square_root;

use crate::error::{check_matrix, finite};
use crate::{Error, Pairs, Rate, Result};

/// All that steepest descent knows of the data: R = E[i iᵀ] and R_IO = E[t iᵀ].
///
/// Bakker's P is R_IO transposed. To iterate with a trace, see
/// [`Training::run_descent`](crate::Training::run_descent).
///
/// ```
/// use delta::{Correlations, Rate};
/// use nalgebra::dmatrix;
///
/// let correlations = Correlations::new(dmatrix![1.0, 0.9; 0.9, 1.0], dmatrix![0.1, -0.1])?;
/// let weights = correlations.descend(&dmatrix![0.0, 0.0], Rate::bakker(0.25)?)?;
/// assert_eq!(weights, dmatrix![0.05, -0.05]);
/// # Ok::<(), delta::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Correlations {
    pub(crate) r: DMatrix<f64>,
    pub(crate) r_io: DMatrix<f64>,
}

impl Correlations {
    /// Takes R (inputs × inputs) and R_IO (outputs × inputs). R must be symmetric and positive
    /// semidefinite, to rounding.
    pub fn new(r: DMatrix<f64>, r_io: DMatrix<f64>) -> Result<Self> {
        let inputs = r.nrows();
        check_matrix("input correlations", &r, (inputs, inputs))?;
        check_matrix("input-output correlations", &r_io, (r_io.nrows(), inputs))?;
        if let Some((row, column)) = asymmetry(&r) {
            return Err(Error::Asymmetric { row, column });
        }
        square_root(&r, inputs).ok_or(Error::Indefinite)?;
        Ok(Self { r, r_io })
    }

    /// The correlations of a set of equally likely pairs.
    pub fn of(pairs: &Pairs) -> Result<Self> {
        /// Pairs transposed at a time, so that a large table is never held twice.
        const SLAB: usize = 1024;
        let (outputs, inputs) = pairs.weight_shape();
        let mut r = DMatrix::zeros(inputs, inputs);
        let mut r_io = DMatrix::zeros(outputs, inputs);
        for first in (0..pairs.len()).step_by(SLAB) {
            let count = SLAB.min(pairs.len() - first);
            let slab = pairs.inputs().columns(first, count);
            let shares = slab.transpose() / pairs.len() as f64;
            r.gemm(1.0, &slab, &shares, 1.0);
            r_io.gemm(1.0, &pairs.targets().columns(first, count), &shares, 1.0);
        }
        r.fill_upper_triangle_with_lower_triangle();
        Ok(Self {
            r: finite("correlations", r)?,
            r_io: finite("correlations", r_io)?,
        })
    }

    /// One step of steepest descent (Bakker's Eq. 6): W + η (R_IO − W R), in Stone's η.
    pub fn descend(&self, weights: &DMatrix<f64>, rate: Rate) -> Result<DMatrix<f64>> {
        check_matrix("weights", weights, self.r_io.shape())?;
        let step = rate.as_stone() * self.downhill(weights);
        finite("weights", weights + step)
    }

    /// E[δ iᵀ], which is minus half of Bakker's gradient.
    pub(crate) fn downhill(&self, weights: &DMatrix<f64>) -> DMatrix<f64> {
        &self.r_io - weights * &self.r
    }
}
