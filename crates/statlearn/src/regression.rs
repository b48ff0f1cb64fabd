//! Multiple regression, refined until the weights are as right as the table allows.

use nalgebra::{DMatrix, DVector};
use numerics::check::all_finite;
use numerics::double::Double;
use numerics::matrix::{column, column_norms};
use numerics::refine::{Residuals, correct};
use numerics::span::Span;
use numerics::vector::dot;

use crate::error::{check, finite};
use crate::scaling::Scaled;
use crate::{Dataset, Error, Result};

/// Each pass gains as many digits as the first solution had, so two or three are the rule.
const MOST_PASSES: usize = 12;

/// A fit that misses the least error by this fraction of the target's mean square is refused.
const LOST: f64 = 1e-3;

/// A linear model in a table's own units: t ≈ bias + weights · features.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Model {
    /// The intercept of each output. Without a bias input it is zero, unless the features were
    /// centred: then it is what undoes the centring.
    pub bias: DVector<f64>,
    /// Outputs × features.
    pub weights: DMatrix<f64>,
    /// The mean squared residual of each output.
    pub mse: DVector<f64>,
}

impl Model {
    /// The responses (outputs × rows) to these features, which come one row a column.
    pub fn predict(&self, features: &DMatrix<f64>) -> Result<DMatrix<f64>> {
        let shape = (self.weights.ncols(), features.ncols());
        check("features", features, shape)?;
        let responses = (&self.weights * features).map_with_location(|o, _, y| y + self.bias[o]);
        finite(responses, Error::OutOfRange("predictions"))
    }
}

/// One output's bias, and then its weight for each feature, in the table's units.
type Coefficients = Vec<Double>;

impl Dataset {
    /// The least-squares fit. Below full rank, it is the one whose weights on the inputs have the
    /// least norm: that is where the rule goes from zero.
    ///
    /// The first solution is corrected by residuals of twice the usual precision, so the result is
    /// as accurate as the table's own numbers allow, even for collinear features and a poor fit.
    pub fn regression(&self) -> Result<Model> {
        let span = self.moments().span()?;
        let mut fit = self.unscale(&span.solution());
        let (column_sizes, target_sizes) = self.sizes()?;
        let (table, features) = (&self.table, self.columns());
        let (mut mse, mut last_gain) = (DVector::zeros(fit.len()), f64::INFINITY);
        for _ in 0..MOST_PASSES {
            let residuals = Residuals::of(&fit, table.inputs(), &features, table.targets());
            mse = DVector::from_fn(fit.len(), |o, _| residuals[o].squares / self.rows() as f64);
            let (corrections, gains) = self.corrections(span, &residuals);
            let relative = gains.iter().zip(&target_sizes).map(|(g, t)| g / t / t);
            let gain: f64 = relative.sum();
            if !gain.is_finite() || gain > last_gain / 2.0 {
                break;
            }
            last_gain = gain;
            let mut settled = true;
            for (o, (fit, correction)) in fit.iter_mut().zip(&corrections).enumerate() {
                settled &= correct(fit, correction, &column_sizes, target_sizes[o]);
                settled &= gains[o] <= f64::EPSILON * mse[o];
            }
            if settled {
                break;
            }
        }
        // If dependent columns differ greatly in size, rounding can spoil the least-norm fit.
        let lost = |o: usize| mse[o] - span.residuals[o] > LOST * target_sizes[o].powi(2);
        if span.rank() < self.inputs() && (0..fit.len()).any(lost) {
            return Err(Error::OutOfRange("weights of least norm"));
        }
        model(&fit, mse)
    }

    /// Weights on the inputs (outputs × inputs), such as a run's, in the table's own units.
    pub fn model(&self, weights: &DMatrix<f64>) -> Result<Model> {
        let mse = self.moments().output_mse(weights)?;
        model(&self.unscale(&weights.transpose()), mse)
    }

    /// The error t − y of a model at each of these rows (outputs × rows). It may have learned others.
    pub fn errors(&self, model: &Model) -> Result<DMatrix<f64>> {
        let (table, features) = (&self.table, self.columns());
        let shape = (table.targets().nrows(), features.len());
        check("model's weights", &model.weights, shape)?;
        Ok(table.targets() - model.predict(&table.inputs().select_rows(&features))?)
    }

    /// The mean square of those errors, for each output.
    pub fn mse(&self, model: &Model) -> Result<DVector<f64>> {
        let mse = self.errors(model)?.map(|error| error * error).column_mean();
        let in_range = all_finite(mse.as_slice());
        in_range.then_some(mse).ok_or(Error::OutOfRange("error"))
    }

    /// Takes weights on the inputs, a column for each output.
    fn unscale(&self, weights: &DMatrix<f64>) -> Vec<Coefficients> {
        let unscale = |output| {
            let (bias, rest) = column(weights, output).split_at(usize::from(self.bias));
            let mut coefficients = vec![Double::new(bias.first().copied().unwrap_or(0.0))];
            for (weight, scaled) in rest.iter().zip(&self.features) {
                let weight = Double::new(weight / scaled.divisor);
                coefficients[0] = coefficients[0].plus(weight.times(-scaled.shift));
                coefficients.push(weight);
            }
            coefficients
        };
        (0..weights.ncols()).map(unscale).collect()
    }

    /// For each output, the step to least squares and the fall in the error that it should bring.
    fn corrections(&self, span: &Span, residuals: &[Residuals]) -> (Vec<Coefficients>, Vec<f64>) {
        // The first of a residual's products is with the constant 1.
        let gradient = |input: usize, output: usize| {
            let products = &residuals[output].products;
            let Some(j) = input.checked_sub(usize::from(self.bias)) else {
                return products[0].value();
            };
            let Scaled { shift, divisor, .. } = self.features[j];
            products[1 + j].plus(products[0].times(-shift)).value() / divisor
        };
        let gradients =
            DMatrix::from_fn(self.inputs(), residuals.len(), gradient) / self.rows() as f64;
        let steps = span.correction(&gradients);
        let gain = |o| dot(column(&steps, o), column(&gradients, o)).abs();
        let gains = (0..residuals.len()).map(gain).collect();
        (self.unscale(&steps), gains)
    }

    /// The root mean square of what each coefficient multiplies, and of each target.
    fn sizes(&self) -> Result<(Vec<f64>, Vec<f64>)> {
        let sizes = column_norms(&self.table_moments.factor());
        let features = self.features.iter().map(|scaled| sizes[scaled.feature]);
        let columns: Vec<f64> = std::iter::once(1.0).chain(features).collect();
        let targets = &sizes[self.table_moments.inputs()..];
        let largest = columns.iter().copied().fold(0.0, f64::max);
        let underflows = |size: f64| size / largest * f64::EPSILON < f64::MIN_POSITIVE;
        if targets.iter().any(|&size| size > 0.0 && underflows(size)) {
            return Err(Error::OutOfRange("weights"));
        }
        let targets = targets.iter().map(|size| size.max(f64::MIN_POSITIVE));
        Ok((columns, targets.collect()))
    }
}

fn model(fit: &[Coefficients], mse: DVector<f64>) -> Result<Model> {
    let features = fit[0].len() - 1;
    let model = Model {
        bias: DVector::from_fn(fit.len(), |output, _| fit[output][0].value()),
        weights: DMatrix::from_fn(fit.len(), features, |output, j| fit[output][1 + j].value()),
        mse,
    };
    let mut numbers = model.bias.iter().chain(&model.weights).chain(&model.mse);
    if !numbers.all(|number| number.is_finite()) {
        return Err(Error::OutOfRange("weights or their error"));
    }
    Ok(model)
}
