use delta::Rate;
use nalgebra::{DMatrix, DVector};

use crate::cloud::{Cloud, Frame};
use crate::curve::Term;
use crate::error::all_finite;
use crate::fourth::{Basis, MOST_PAIRED, Sums};
use crate::linalg::jacobi::diagonalize;
use crate::linalg::{beside, column, part, scale_columns};
use crate::{Approximation, Curve, Dataset, Error, Modes, Moments, Result};

/// The most products that are spent by default on a table's fourth moments.
const AFFORDABLE: usize = 5_000_000_000;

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
    fourth: DMatrix<f64>,
    noise: DVector<f64>,
    cross: DMatrix<f64>,
    start: DVector<f64>,
    /// The error is `base + readout · C + slopes · (what is left of each mode of the mean)`.
    base: f64,
    readout: DVector<f64>,
    slopes: DVector<f64>,
    bound: Rate,
    approximation: Approximation,
}

impl Dataset {
    /// The theory of the delta rule on rows drawn at random, with replacement.
    ///
    /// It is exact up to rank 24, on as many rows as the [limit](Self::with_row_limit) allows.
    /// [`Lms::approximation`] tells what was done beyond that.
    pub fn lms(&self) -> Result<Lms> {
        Ok(self.theory(&|_| 1.0)?.0)
    }

    /// The same for the normalized rule, with the error still measured on the rows as they are.
    /// That rule tends to a weighted fit, so even at a tiny rate its floor is above least squares.
    ///
    /// This makes two copies of the table while it works.
    pub fn normalized_lms(&self) -> Result<Lms> {
        let pairs = self.pairs()?;
        let mut learned = Self::new(pairs.normalized()?)?;
        learned.row_limit = self.row_limit;
        let (mut lms, sums) = learned.theory(&|row| pairs.inputs().column(row).norm_squared())?;
        let outputs = pairs.targets().nrows() as f64;
        let (forms, crosses) = sums.judged();
        lms.base = self.moments().mse(&learned.moments().limit()?)?;
        lms.readout = forms / outputs;
        lms.slopes = crosses * (2.0 / outputs);
        lms.in_range()
    }

    fn theory(&self, importance: &(dyn Fn(usize) -> f64 + Sync)) -> Result<(Lms, Sums)> {
        let modes = self.modes()?;
        let frame = Frame::new(modes)?;
        let reduced = modes.rank() > MOST_PAIRED;
        let basis = if reduced {
            // With the direction that is first to explode, the curve does so at the right rate.
            Basis::diagonal(&frame.eigenvalues, Some(&self.edge()?.direction))
        } else {
            Basis::complete(modes.rank())
        };
        let shape = Sums::shape(&basis);
        let per_row = shape.0 * shape.1 + 2 * self.inputs().pow(2);
        let cloud = Cloud::new(self, &frame, (10 * self.inputs()).max(AFFORDABLE / per_row));
        let sums = Sums(cloud.sum(shape, &|block, rows, sums| {
            Sums::add(sums, &basis, &frame, block, &|j| importance(rows[j]));
        }));
        let approximation = Approximation {
            sampled_rows: cloud.sampled_rows(),
            reduced,
        };
        Ok((Lms::new(modes, &frame, &basis, &sums, approximation)?, sums))
    }
}

impl Lms {
    /// The theory for jointly normal pairs with these moments, which fix their fourth moments too.
    /// Inputs may be constant, as a bias is.
    ///
    /// It is exact up to rank 128 if the inputs have zero means, and up to rank 24 if not.
    pub fn normal(moments: &Moments) -> Result<Self> {
        let modes = moments.modes()?;
        let frame = Frame::new(&modes)?;
        let lambda = &frame.eigenvalues;
        let mean = DMatrix::from_column_slice(moments.mean().len(), 1, moments.mean().as_slice());
        let input_mean = part(&mean, 0..moments.inputs(), 0..1);
        let centred = input_mean.iter().all(|&mean| mean == 0.0);
        let complete = !centred && modes.rank() <= MOST_PAIRED;
        let basis = if complete {
            Basis::complete(modes.rank())
        } else {
            Basis::diagonal(lambda, None)
        };

        // Isserlis: E[abcd] = E[ab] E[cd] + E[ac] E[bd] + E[ad] E[bc] − 2 E[a] E[b] E[c] E[d].
        let (size, shape) = (basis.len(), Sums::shape(&basis));
        let mut sums = DMatrix::zeros(shape.0, shape.1);
        let (r, squares) = (
            basis.correlations(lambda),
            basis.entrywise(lambda, |k, l| k * l),
        );
        for a in 0..size {
            (0..size).for_each(|b| sums[(a, b)] = r[a] * r[b]);
            sums[(a, a)] += 2.0 * squares[a];
            sums[(a, size)] = r[a] * modes.least_mse() * moments.outputs() as f64;
        }
        let target_mean = part(&mean, moments.inputs()..mean.nrows(), 0..1);
        let means = frame.block(&input_mean, target_mean, vec![-2.0]);
        Sums::add(&mut sums, &basis, &frame, &means, &|_| 0.0);

        let approximation = Approximation {
            sampled_rows: None,
            reduced: !(complete || centred) || basis.merges_modes(),
        };
        Self::new(&modes, &frame, &basis, &Sums(sums), approximation)
    }

    fn new(
        modes: &Modes,
        frame: &Frame,
        basis: &Basis,
        sums: &Sums,
        approximation: Approximation,
    ) -> Result<Self> {
        let lambda = &frame.eigenvalues;
        let (pull, fourth) = (basis.entrywise(lambda, |k, l| k + l), sums.fourth());
        let growth = diagonalize(
            balanced(&fourth, &pull),
            &mut DMatrix::zeros(0, basis.len()),
        )?;
        let growth = growth.into_iter().fold(0.0, f64::max);
        let eigenvalues = basis.group_means(lambda);
        let lms = Self {
            unit: frame.unit,
            slopes: DVector::zeros(eigenvalues.len()),
            eigenvalues,
            pull,
            fourth,
            noise: sums.noise(),
            cross: sums.cross(),
            start: basis.start(frame),
            base: modes.least_mse(),
            readout: basis.correlations(lambda) / frame.optimum.ncols().max(1) as f64,
            bound: Rate::stone(1.0 / growth / frame.unit)?,
            approximation,
        };
        lms.in_range()
    }

    fn in_range(self) -> Result<Self> {
        let parts = [&self.noise, &self.start, &self.readout, &self.slopes];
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
        let vectors = [&self.readout, &self.start, &self.noise]
            .map(|vector| DMatrix::from_column_slice(vector.len(), 1, vector.as_slice()));
        let mut parts = beside(&[
            &vectors[0],
            &vectors[1],
            &vectors[2],
            &self.cross.transpose(),
        ])
        .transpose();
        let map = DMatrix::from_diagonal(&self.pull) - &self.fourth * eta;
        let values =
            diagonalize(map, &mut parts).unwrap_or_else(|_| vec![f64::NAN; self.pull.len()]);

        let of_covariance = values.iter().enumerate().map(|(j, value)| {
            let part = column(&parts, j);
            Term {
                decay: eta * value,
                start: part[0] * part[1],
                drive: eta * eta * part[0] * part[2],
            }
        });
        let mean_decays: Vec<f64> = self.eigenvalues.iter().map(|value| eta * value).collect();
        let of_mean = mean_decays
            .iter()
            .zip(&self.slopes)
            .filter(|(_, slope)| **slope != 0.0);
        let of_mean = of_mean.map(|(&decay, &start)| Term {
            decay,
            start,
            drive: 0.0,
        });
        let mut coupling = part(&parts, 3..parts.nrows(), 0..parts.ncols());
        let gains: Vec<f64> = parts
            .row(0)
            .iter()
            .map(|readout| 2.0 * eta * eta * readout)
            .collect();
        scale_columns(&mut coupling, &gains);
        Curve {
            base: self.base,
            terms: of_covariance.chain(of_mean).collect(),
            mean_decays,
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

/// L^(−½) F L^(−½), for a diagonal L.
fn balanced(fourth: &DMatrix<f64>, pull: &DVector<f64>) -> DMatrix<f64> {
    let roots = pull.map(f64::sqrt);
    fourth.map_with_location(|a, b, entry| entry / (roots[a] * roots[b]))
}
