mod normal;
mod normalized;
mod sums;
mod table;

use delta::Rate;
use nalgebra::{DMatrix, DVector};
use numerics::check::all_finite;
use numerics::jacobi::diagonalize;
use numerics::matrix::{as_column, beside, column, part, scale_columns};
use numerics::symmetric::Basis;

use crate::curve::Term;
use crate::error::failed;
use crate::frame::Frame;
use crate::{Approximation, Curve, Error, Modes, Result};

/// Up to this rank every pair of modes is followed. That makes 300 coordinates.
const MOST_PAIRED: usize = 24;

/// The fourth moments of a mode further below λmax than this would underflow.
const SMALLEST: f64 = 1e-140;

/// The theory of the delta rule (LMS) on pairs drawn at random, for every rate.
///
/// With v = w − w* and e the least-squares residual, a trial is v ← v + η (e − xᵀv) x. So
/// C = E\[v vᵀ\] follows
///
/// ```text
/// C ← C − η (R C + C R) + η² E[(e − xᵀv)² x xᵀ]        mse = ξmin + tr(R C)
/// ```
///
/// The last term, which steepest descent lacks, holds the fourth moments. It sets the error floor,
/// and makes runs explode well inside Bakker's Eq. 9. Nothing is assumed of e: it need not be
/// independent of x.
///
/// ```
/// use delta::Rate;
/// use nalgebra::dmatrix;
/// use statlearn::{Lms, Moments};
///
/// // One standard normal input, for which E[x⁴] = 3, and t = 2x + noise of variance 1.
/// let lms = Lms::normal(&Moments::linear(&dmatrix![1.0], &dmatrix![2.0], 1.0)?)?;
/// assert!((lms.mean_square_bound().as_stone() - 2.0 / 3.0).abs() < 1e-15);
///
/// let curve = lms.curve(Rate::stone(0.5)?);
/// assert!((curve.at(0.0) - 5.0).abs() < 1e-14);
/// assert!((curve.at(1e6) - 2.0).abs() < 1e-14);
/// assert_eq!(lms.curve(Rate::stone(1.0)?).floor(), None);
/// # Ok::<(), statlearn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Lms {
    /// λmax. All that follows is in units that make it 1, and in the coordinates of a [`Basis`].
    unit: f64,
    /// The eigenvalue of each group of modes.
    eigenvalues: Vec<f64>,
    /// The diagonal map C ↦ R C + C R.
    pull: DVector<f64>,
    /// E\[φ φᵀ\]: the map K ↦ E\[x xᵀ K x xᵀ\].
    fourth: DMatrix<f64>,
    /// E\[e² φ\].
    noise: DVector<f64>,
    /// E\[φ uᵀ\].
    cross: DMatrix<f64>,
    start: DVector<f64>,
    /// The error is `base + readout · C`, and what is left of the `transients`.
    base: f64,
    readout: DVector<f64>,
    /// Each is (λ, size), and shrinks by 1 − η λ at every step.
    transients: Vec<(f64, f64)>,
    bound: Rate,
    approximation: Approximation,
}

impl Lms {
    fn new(
        modes: &Modes,
        frame: &Frame,
        basis: &Basis,
        sums: &DMatrix<f64>,
        approximation: Approximation,
    ) -> Result<Self> {
        let lambda = &frame.eigenvalues;
        if lambda[0] < SMALLEST {
            return Err(Error::OutOfRange("fourth moments"));
        }
        let (pull, size) = (basis.entrywise(lambda, pull).diagonal(), basis.size());
        let fourth = part(sums, 0..size, 0..size);
        let fourth = (fourth.transpose() + fourth) / 2.0;
        let no_vectors = &mut DMatrix::zeros(0, size);
        let growth = diagonalize(balanced(&fourth, &pull), no_vectors, 1.0).map_err(failed)?;
        let growth = growth.into_iter().fold(0.0, f64::max);
        let lms = Self {
            unit: frame.unit,
            eigenvalues: basis.group_means(lambda),
            transients: Vec::new(),
            pull,
            fourth,
            noise: DVector::from_column_slice(column(sums, size)),
            cross: part(sums, 0..size, size + 1..sums.ncols()),
            start: basis.start(lambda, &frame.optimum),
            base: modes.least_mse(),
            readout: basis.correlations(lambda) / frame.optimum.ncols().max(1) as f64,
            bound: Rate::stone(1.0 / growth / frame.unit)?,
            approximation,
        };
        lms.in_range()
    }

    fn in_range(self) -> Result<Self> {
        let parts = [&self.noise, &self.start, &self.readout];
        let in_range = parts.iter().all(|part| all_finite(part.as_slice()));
        in_range
            .then_some(self)
            .ok_or(Error::OutOfRange("fourth moments"))
    }

    /// The rate below which the expected error stays bounded.
    pub fn mean_square_bound(&self) -> Rate {
        self.bound
    }

    /// How this theory falls short of exact, if it does.
    pub fn approximation(&self) -> Approximation {
        self.approximation
    }

    /// The expected error at every step, at this rate. Above the bound it grows.
    pub fn curve(&self, rate: Rate) -> Curve {
        // Any higher rate overflows at the first step.
        let eta = (rate.as_stone() * self.unit).min(1e150);
        let [readout, start, noise] =
            [&self.readout, &self.start, &self.noise].map(|v| as_column(v.as_slice()));
        // Along each eigenvector of the map on C, the recursion is a scalar one.
        let mut parts = beside(&[&readout, &start, &noise, &self.cross]).transpose();
        let spread = self.eigenvalues[0].sqrt().recip();
        let map = DMatrix::from_diagonal(&self.pull) - &self.fourth * eta;
        let values = diagonalize(map, &mut parts, spread)
            .unwrap_or_else(|_| vec![f64::NAN; self.pull.len()]);

        let of_covariance = values.iter().enumerate().map(|(j, value)| {
            let part = column(&parts, j);
            Term {
                decay: eta * value,
                start: part[0] * part[1],
                drive: eta * eta * part[0] * part[2],
            }
        });
        let transients = self.transients.iter().map(|&(lambda, start)| Term {
            decay: eta * lambda,
            start,
            drive: 0.0,
        });
        let mut coupling = part(&parts, 3..parts.nrows(), 0..parts.ncols());
        let gains = parts.row(0) * (2.0 * eta * eta);
        scale_columns(&mut coupling, gains.as_slice());
        Curve {
            base: self.base,
            terms: of_covariance.chain(transients).collect(),
            mean_decays: self.eigenvalues.iter().map(|value| eta * value).collect(),
            coupling,
        }
    }

    /// The error at which the curve levels off at this rate, or `None` if it grows without limit.
    /// This is quicker than making the curve.
    pub fn floor(&self, rate: Rate) -> Option<f64> {
        let (eta, size) = (rate.as_stone() * self.unit, self.pull.len());
        let roots = self.pull.map(f64::sqrt);
        let map = DMatrix::identity(size, size) - balanced(&self.fourth, &self.pull) * eta;
        let covariance = map.cholesky()?.solve(&self.noise.component_div(&roots));
        let floor = self.base + eta * self.readout.component_div(&roots).dot(&covariance);
        (rate < self.bound).then_some(floor)
    }

    /// The highest rate whose floor is at most `mse`, if any is. Where the fit is exact, there is
    /// no floor, and that is a rate just under the bound.
    pub fn rate_for_floor(&self, mse: f64) -> Option<Rate> {
        let reaches = |eta: f64| {
            let floor = Rate::stone(eta).ok().and_then(|rate| self.floor(rate));
            floor.is_some_and(|floor| floor <= mse)
        };
        let (mut low, mut high) = (self.bound.as_stone() * f64::EPSILON, self.bound.as_stone());
        if !reaches(low) {
            return None;
        }
        while high > low * (1.0 + 1e-9) {
            let middle = low.sqrt() * high.sqrt();
            *(if reaches(middle) { &mut low } else { &mut high }) = middle;
        }
        Rate::stone(low).ok()
    }
}

/// The factor by which C ↦ R C + C R scales the entry of two modes with these eigenvalues.
///
/// If one eigenvalue is 1e16 times the other, then at half the bound this entry and the larger
/// mode's variance decay at the same rate, and their terms in the curve cancel. Scaling the factor
/// by 1 + 1e-8 separates the two rates, and limits the loss to eight digits.
fn pull(first: f64, second: f64) -> f64 {
    let dwarfed = first.min(second) < 1e-16 * first.max(second);
    (first + second) * if dwarfed { 1.0 + 1e-8 } else { 1.0 }
}

/// L^(−½) F L^(−½), for a diagonal L.
fn balanced(fourth: &DMatrix<f64>, pull: &DVector<f64>) -> DMatrix<f64> {
    let roots = pull.map(f64::sqrt);
    fourth.map_with_location(|a, b, entry| entry / (roots[a] * roots[b]))
}
