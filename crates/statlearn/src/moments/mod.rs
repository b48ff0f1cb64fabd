mod given;

use std::ops::Range;
use std::sync::OnceLock;

use delta::{Pairs, Rate};
use nalgebra::{DMatrix, DVector};
use numerics::check::all_finite;
use numerics::covariance::{mean_and_deviations, mean_and_root};
use numerics::matrix::{as_column, beside, part, row_norms};
use numerics::qr::{WIDE, absorb_root};
use numerics::span::{Span, rounding};

use crate::error::{check, check_indices, failed, finite};
use crate::scaling::Scaled;
use crate::{Error, Modes, Result, Scale};

/// The first and second moments of a distribution of pairs: R_I = E\[i iᵀ\], R_IO = E\[t iᵀ\],
/// R_O = E\[t tᵀ\] and the means.
///
/// They are kept as a square root of the covariance, never as sums of products. Small eigenvalues
/// and small errors therefore survive, where a formed XᵀX would lose them.
///
/// ```
/// use delta::{Pairs, Rate};
/// use nalgebra::dmatrix;
/// use statlearn::Moments;
///
/// // The input is 1 or 2, and the target is always 1.
/// let moments = Moments::of(&Pairs::new(dmatrix![1.0, 2.0], dmatrix![1.0, 1.0])?)?;
/// assert!((moments.r_i()[0] - 2.5).abs() < 1e-15);
/// assert!((moments.expected_weights(Rate::stone(0.1)?, 1)?[0] - 0.15).abs() < 1e-15);
/// assert!((moments.limit()?[0] - 0.6).abs() < 1e-15);
/// # Ok::<(), statlearn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Moments {
    inputs: usize,
    count: Option<usize>,
    /// The variables are the inputs, then the targets.
    pub(crate) mean: DVector<f64>,
    /// L, where L Lᵀ is the covariance. For counted pairs it is square and lower triangular, unless
    /// they are [few and wide](is_short), where it has a column for each pair.
    pub(crate) root: DMatrix<f64>,
    /// The size of the mean that centring took from each variable. The centred values
    /// still have rounding errors in proportion to it.
    removed: DVector<f64>,
    span: OnceLock<Result<Span>>,
    deviations: OnceLock<Vec<f64>>,
}

impl Moments {
    /// The moments of equally likely pairs.
    pub fn of(pairs: &Pairs) -> Result<Self> {
        let tables = [pairs.inputs(), pairs.targets()];
        let (mean, root) = match is_short(pairs.len(), pairs.inputs().nrows()) {
            true => mean_and_deviations(tables),
            false => mean_and_root(tables).map_err(failed)?,
        };
        Self::from_root(pairs.inputs().nrows(), Some(pairs.len()), mean, root).in_range()
    }

    fn from_root(
        inputs: usize,
        count: Option<usize>,
        mean: DVector<f64>,
        root: DMatrix<f64>,
    ) -> Self {
        Self {
            inputs,
            count,
            removed: DVector::zeros(mean.len()),
            mean,
            root,
            span: OnceLock::new(),
            deviations: OnceLock::new(),
        }
    }

    /// The moments of these inputs alone, in this order, with all the targets.
    pub fn select(&self, inputs: &[usize]) -> Result<Self> {
        check_indices(inputs, self.inputs)?;
        let unchanged: Vec<_> = inputs.iter().copied().map(Scaled::unchanged).collect();
        Ok(self.transformed(false, &unchanged))
    }

    /// Gives each feature the shift and the divisor that its scale has on these moments.
    pub(crate) fn fit_scaling(&self, features: &mut [Scaled]) {
        let (mean, deviation, noise) = (self.input_mean(), self.input_deviation(), self.noise());
        for input in features {
            let j = input.feature;
            let is_scaled = input.scale != Scale::None;
            input.shift = if is_scaled { mean[j] } else { 0.0 };
            input.divisor = match input.scale {
                Scale::None => 1.0,
                // What varies only by rounding is constant: standardizing would make it a signal.
                _ if deviation[j] <= noise[j] => f64::INFINITY,
                Scale::Center => 1.0,
                Scale::Standardize => deviation[j],
            };
        }
    }

    /// The moments of a constant 1, if `bias`, and then of these scaled inputs.
    pub(crate) fn transformed(&self, bias: bool, inputs: &[Scaled]) -> Self {
        let first = usize::from(bias);
        let size = first + inputs.len() + self.outputs();
        let (mean, root) = (DVector::zeros(size), DMatrix::zeros(0, 0));
        let mut new = Self::from_root(first + inputs.len(), self.count, mean, root);
        new.mean.as_mut_slice()[..first].fill(1.0);
        let mut root = DMatrix::zeros(size, self.root.ncols());
        let targets = self.target_range().map(Scaled::unchanged);
        for (to, scaled) in (first..).zip(inputs.iter().copied().chain(targets)) {
            let (from, shift, divisor) = (scaled.feature, scaled.shift, scaled.divisor);
            new.mean[to] = scaled.apply(self.mean[from]);
            new.removed[to] = (self.removed[from] + shift.abs()) / divisor;
            root.set_row(to, &(self.root.row(from) / divisor));
        }
        if self.count.is_some() && is_short(root.ncols(), inputs.len()) {
            return Self { root, ..new };
        }
        new.root = DMatrix::zeros(size, size);
        // With all the features in their own order the root is still triangular, which spares a
        // wide table a second factorization.
        let in_order = inputs.iter().map(|input| input.feature).eq(0..self.inputs);
        if in_order && self.count.is_some() && self.inputs > WIDE && self.root.is_square() {
            new.root.columns_range_mut(first..).copy_from(&root);
        } else if let Err(failure) = absorb_root(&mut new.root, &root) {
            // No error can be returned here, so whatever is computed from these moments gives it.
            new.root.fill(f64::NAN);
            new.span = Err(failed(failure)).into();
        }
        new
    }

    /// The number of pairs seen, or `None` for moments that were given exactly.
    pub fn count(&self) -> Option<usize> {
        self.count
    }

    /// The number of input units.
    pub fn inputs(&self) -> usize {
        self.inputs
    }

    /// The number of output units.
    pub fn outputs(&self) -> usize {
        self.mean.len() - self.inputs
    }

    /// E\[i\].
    pub fn input_mean(&self) -> DVector<f64> {
        DVector::from_column_slice(&self.mean.as_slice()[..self.inputs])
    }

    /// E\[t\].
    pub fn target_mean(&self) -> DVector<f64> {
        DVector::from_column_slice(&self.mean.as_slice()[self.inputs..])
    }

    /// The population standard deviation of each input.
    pub fn input_deviation(&self) -> DVector<f64> {
        let all = (self.deviations).get_or_init(|| row_norms(&self.root));
        DVector::from_column_slice(&all[..self.inputs])
    }

    /// R_I = E\[i iᵀ\], which is Bakker's R.
    pub fn r_i(&self) -> DMatrix<f64> {
        self.products(0..self.inputs, 0..self.inputs)
    }

    /// R_IO = E\[t iᵀ\], outputs × inputs. For one output it is Bakker's Pᵀ.
    pub fn r_io(&self) -> DMatrix<f64> {
        self.products(self.target_range(), 0..self.inputs)
    }

    /// R_O = E\[t tᵀ\].
    pub fn r_o(&self) -> DMatrix<f64> {
        self.products(self.target_range(), self.target_range())
    }

    /// The expected squared error of these weights, averaged over the outputs (Bakker's Eq. 3):
    /// E\[d²\] + Wᵀ R W − 2 Pᵀ W. It is found as a sum of squares, so it is never negative.
    pub fn mse(&self, weights: &DMatrix<f64>) -> Result<f64> {
        Ok(self.output_mse(weights)?.mean())
    }

    pub(crate) fn output_mse(&self, weights: &DMatrix<f64>) -> Result<DVector<f64>> {
        let outputs = self.outputs();
        check("weights", weights, (outputs, self.inputs))?;
        let error_of = beside(&[weights, &-DMatrix::identity(outputs, outputs)]);
        let (bias, spread) = (&error_of * &self.mean, &error_of * &self.root);
        let mse = DVector::from_fn(outputs, |o, _| {
            bias[o].powi(2) + spread.row(o).norm_squared()
        });
        let in_range = all_finite(mse.as_slice());
        in_range.then_some(mse).ok_or(Error::OutOfRange("error"))
    }

    /// E\[W(n)\] after `trials` trials from zero weights: η R_IO Σ (I − η R_I)ʲ over j from 0 to
    /// n − 1 (Stone's Eq. 9). For many values of n, keep the [`Modes`] and ask them.
    pub fn expected_weights(&self, rate: Rate, trials: usize) -> Result<DMatrix<f64>> {
        self.modes()?.expected_weights(rate, trials)
    }

    /// E\[W∞\] = R_IO R_I⁺ (Stone's Eq. 12): of all least-squares weights, those of least norm.
    pub fn limit(&self) -> Result<DMatrix<f64>> {
        let weights = self.span()?.solution().transpose();
        finite(weights, Error::OutOfRange("weights"))
    }

    /// The number of independent inputs. It does not depend on their units.
    ///
    /// # Panics
    /// Where [`modes`](Self::modes) gives [`Error::Inaccurate`].
    pub fn rank(&self) -> usize {
        self.span()
            .map_or_else(|error| panic!("{error}"), Span::rank)
    }

    /// The eigenvalues and eigenvectors of R_I, and the targets' share in each.
    pub fn modes(&self) -> Result<Modes> {
        Modes::new(self.span()?)
    }

    pub(crate) fn span(&self) -> Result<&Span> {
        let span = || Span::new(self.factor(), &self.noise()).map_err(failed);
        self.span.get_or_init(span).as_ref().map_err(Clone::clone)
    }

    /// How far rounding may have moved each input: in the data, which is in proportion to the
    /// values as they were stored, and in the factorization, which sees only deviations.
    pub(crate) fn noise(&self) -> Vec<f64> {
        let (mean, deviation) = (&self.mean, self.input_deviation());
        let rounding = rounding(self.count.unwrap_or(0), self.inputs);
        let stored = |j: usize| 4.0 * f64::EPSILON * (mean[j].abs() + self.removed[j]);
        let noise = |j| stored(j) + rounding * deviation[j];
        (0..self.inputs).map(noise).collect()
    }

    /// F, where FᵀF is the matrix of all second moments. It stands in for the whole table.
    pub(crate) fn factor(&self) -> DMatrix<f64> {
        let mean = as_column(self.mean.as_slice());
        beside(&[&mean, &self.root]).transpose()
    }

    fn products(&self, left: Range<usize>, right: Range<usize>) -> DMatrix<f64> {
        let factor = self.factor();
        let rows = 0..factor.nrows();
        part(&factor, rows.clone(), left).transpose() * part(&factor, rows, right)
    }

    fn target_range(&self) -> Range<usize> {
        self.inputs..self.mean.len()
    }

    fn in_range(self) -> Result<Self> {
        let in_range = all_finite(self.root.as_slice()) && all_finite(self.mean.as_slice());
        in_range.then_some(self).ok_or(Error::OutOfRange("moments"))
    }
}

/// Whether the centred pairs are themselves a much smaller root than a triangular one would be.
fn is_short(pairs: usize, inputs: usize) -> bool {
    inputs > WIDE && pairs < inputs / 2
}
