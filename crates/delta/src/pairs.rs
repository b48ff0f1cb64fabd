use nalgebra::DMatrix;
use numerics::matrix::column;
use numerics::vector::norm;

use crate::error::{check_entries, check_matrix};
use crate::{Error, Result};

/// Input patterns with their targets: at least one pair, and every value finite.
#[derive(Clone, Debug, PartialEq)]
pub struct Pairs {
    inputs: DMatrix<f64>,
    targets: DMatrix<f64>,
    pub(crate) peaks: Peaks,
}

/// How large the patterns get.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Peaks {
    /// The largest magnitude of each input unit.
    pub(crate) inputs: Vec<f64>,
    /// The largest magnitude of each target unit.
    pub(crate) targets: Vec<f64>,
    /// The largest ‖i‖².
    pub(crate) power: f64,
}

impl Peaks {
    fn of(inputs: &DMatrix<f64>, targets: &DMatrix<f64>) -> Self {
        let mut peaks = Self {
            inputs: vec![0.0; inputs.nrows()],
            targets: vec![0.0; targets.nrows()],
            power: 0.0,
        };
        for pair in 0..inputs.ncols() {
            let input = column(inputs, pair);
            let power = input.iter().map(|x| x * x).sum();
            peaks.raise(input, column(targets, pair), power);
        }
        peaks
    }

    pub(crate) fn raise(&mut self, input: &[f64], target: &[f64], power: f64) {
        for (peaks, values) in [(&mut self.inputs, input), (&mut self.targets, target)] {
            for (peak, value) in peaks.iter_mut().zip(values) {
                *peak = peak.max(value.abs());
            }
        }
        self.power = self.power.max(power);
    }
}

impl Pairs {
    /// Takes one pair a **column**, as Stone writes them, without copying.
    pub fn new(inputs: DMatrix<f64>, targets: DMatrix<f64>) -> Result<Self> {
        check_entries("inputs", inputs.as_slice(), inputs.nrows())?;
        check_entries("targets", targets.as_slice(), targets.nrows())?;
        if inputs.ncols() != targets.ncols() {
            return Err(Error::Unpaired {
                inputs: inputs.ncols(),
                targets: targets.ncols(),
            });
        }
        let peaks = Peaks::of(&inputs, &targets);
        Ok(Self {
            inputs,
            targets,
            peaks,
        })
    }

    /// Copies one pair a **row**, as a table has them.
    pub fn from_rows(inputs: &DMatrix<f64>, targets: &DMatrix<f64>) -> Result<Self> {
        Self::new(inputs.transpose(), targets.transpose()).map_err(|mut error| {
            // Name the place in the caller's matrix, not in its transpose.
            if let Error::NotFinite { row, column, .. } = &mut error {
                std::mem::swap(row, column);
            }
            error
        })
    }

    /// The input patterns, one a column.
    pub fn inputs(&self) -> &DMatrix<f64> {
        &self.inputs
    }

    /// The target patterns, one a column.
    pub fn targets(&self) -> &DMatrix<f64> {
        &self.targets
    }

    /// The number of pairs.
    #[expect(clippy::len_without_is_empty, reason = "there is always a pair")]
    pub fn len(&self) -> usize {
        self.inputs.ncols()
    }

    /// The error δ = t − W i of every pair, one a column.
    pub fn errors(&self, weights: &DMatrix<f64>) -> Result<DMatrix<f64>> {
        check_matrix("weights", weights, self.weight_shape())?;
        Ok(&self.targets - weights * &self.inputs)
    }

    /// The mean squared error, over all pairs and all output units.
    pub fn mse(&self, weights: &DMatrix<f64>) -> Result<f64> {
        let mse = self.errors(weights)?.norm_squared() / self.targets.len() as f64;
        if mse.is_finite() {
            Ok(mse)
        } else {
            Err(Error::Overflow("mean squared error"))
        }
    }

    /// Each pair divided by its input's length. The delta rule on these is the normalized rule
    /// on the originals, so their least-squares fit is the one that it approaches.
    ///
    /// An input that is lost in rounding beside the largest (2⁻⁵² of it, or less) has no
    /// reliable direction. Its pair becomes zero, and so teaches nothing.
    pub fn normalized(&self) -> Result<Self> {
        self.normalized_with(0.0)
    }

    /// Each pair divided by √(ε + ‖i‖²). The delta rule on these is the regularized normalized
    /// rule, W ← W + η δ iᵀ / (ε + ‖i‖²), in which a short input cannot magnify its target's noise.
    ///
    /// ```
    /// use nalgebra::dmatrix;
    ///
    /// let pairs = delta::Pairs::new(dmatrix![3.0], dmatrix![10.0])?.normalized_with(16.0)?;
    /// assert_eq!((pairs.inputs()[0], pairs.targets()[0]), (0.6, 2.0));
    /// assert!(pairs.normalized_with(-1.0).is_err());
    /// # Ok::<(), delta::Error>(())
    /// ```
    pub fn normalized_with(&self, epsilon: f64) -> Result<Self> {
        if !(0.0..f64::INFINITY).contains(&epsilon) {
            return Err(Error::Epsilon(epsilon));
        }
        let silence = f64::EPSILON * self.peaks.inputs.iter().copied().fold(0.0, f64::max);
        let (mut inputs, mut targets) = (self.inputs.clone(), self.targets.clone());
        for pair in 0..self.len() {
            let length = norm(column(&self.inputs, pair)).hypot(epsilon.sqrt());
            let divisor = if length > silence {
                length
            } else {
                f64::INFINITY
            };
            inputs.column_mut(pair).unscale_mut(divisor);
            targets.column_mut(pair).unscale_mut(divisor);
        }
        Self::new(inputs, targets).map_err(|_| Error::Overflow("normalized targets"))
    }

    /// Outputs × inputs.
    pub(crate) fn weight_shape(&self) -> (usize, usize) {
        (self.targets.nrows(), self.inputs.nrows())
    }
}
