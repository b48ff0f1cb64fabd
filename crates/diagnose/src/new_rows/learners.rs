//! The learners that a budget compares on one fold: each number of features, at each rate.

use border::Spectrum;
use nalgebra::{DMatrix, DVector};
use numerics::geometric::{power, sum};
use numerics::matrix::{lower_gram, part};
use statlearn::Dataset;

use super::budget::Adding;
use super::folds::Tally;
use crate::error::Result;
use crate::problem::Problem;

/// The moments of the rows that are learned. Features are in the order in which they are added.
pub(super) struct Learners<'a> {
    problem: &'a Problem,
    pub(super) order: Vec<usize>,
    /// What a bias learns: the targets' means, or zeros without one.
    means: DVector<f64>,
    /// The error that is then left to the features, and their R and P.
    start: DVector<f64>,
    r: DMatrix<f64>,
    p: DMatrix<f64>,
    /// E\[xᵢ² xⱼ²\]/E\[xⱼ²\].
    fourth: DMatrix<f64>,
}

impl<'a> Learners<'a> {
    pub(super) fn new(problem: &'a Problem, data: &Dataset, adding: Adding) -> Result<Self> {
        let (pairs, rows) = (data.with_bias(false).pairs()?, data.rows() as f64);
        let means = data.moments().target_mean() * problem.offset() as f64;
        let x = pairs.inputs();
        let y = pairs.targets().map_with_location(|o, _, y| y - means[o]);
        let products = |x: &DMatrix<f64>| {
            let mut products = lower_gram(x) / rows;
            products.fill_upper_triangle_with_lower_triangle();
            products
        };
        let r = products(x);
        // Each square is divided by its mean first, lest the fourth powers overflow.
        let squares = x.map_with_location(|j, _, x| x * x / r[(j, j)].max(1e-300));
        let fourth = products(&squares).map_with_location(|i, _, mean| mean * r[(i, i)]);
        let (p, start) = (x * y.transpose() / rows, y.map(|y| y * y).column_mean());
        let order = match adding {
            Adding::InOrder => (0..r.nrows()).collect(),
            Adding::Forward => forward(&r, &p, &start),
        };
        let [r, fourth] = [r, fourth].map(|all| all.select_rows(&order).select_columns(&order));
        let p = p.select_rows(&order);
        Ok(Self {
            problem,
            order,
            means,
            start,
            r,
            p,
            fourth,
        })
    }

    /// The highest rate worth trying. Weight j is learned fastest at E\[xⱼ²\]/E\[xⱼ² ‖x‖²\], and
    /// explodes at twice that. In a batch the other rows bring R's column j, which bounds λmax.
    pub(super) fn limit(&self, count: usize) -> f64 {
        let part = 1.0 / self.problem.batch as f64;
        let bias = self.problem.offset() as f64;
        let [r, fourth] = [&self.r, &self.fourth].map(|all| all.view_range(..count, ..count));
        let own = fourth.row_sum().add_scalar(bias);
        let of_features = (own * part + r.abs().row_sum() * (1.0 - part)).max();
        1.0 / of_features.max(bias * (1.0 + part * r.trace())).max(1e-300)
    }

    /// New rows' features in order, and their targets less the means, with a row for each example.
    pub(super) fn arranged(&self, new: &Dataset) -> Result<[DMatrix<f64>; 2]> {
        let pairs = new.with_bias(false).pairs()?;
        let x = pairs.inputs().select_rows(&self.order);
        let less_mean = |o: usize, _, y: f64| y - self.means[o];
        let y = pairs.targets().map_with_location(less_mean);
        Ok([x.transpose(), y.transpose()])
    }

    /// The errors at each rate with the first `count` features, on rows where the mean's are `mean`.
    pub(super) fn judge(
        &self,
        count: usize,
        rates: &[f64],
        steps: f64,
        [x, y]: &[DMatrix<f64>; 2],
        mean: &DMatrix<f64>,
    ) -> Result<Vec<Tally>> {
        let spectrum = Spectrum::of(&part(&self.r, 0..count, 0..count))?;
        let (q, x) = (spectrum.vectors(), x.columns(0, count));
        let bias = self.problem.offset() as f64;
        let values = spectrum.values().map(|value| value.max(0.0));
        let (p, targets) = (q.tr_mul(&self.p.rows(0, count)), self.means.len());
        let best = p.map_with_location(|k, _, p| if values[k] > 0.0 { p / values[k] } else { 0.0 });

        // A mode is given the mean kurtosis of its features, and the bias has 1.
        let kurtosis = |j: usize, _| self.fourth[(j, j)] / self.r[(j, j)].max(1e-300);
        let kurtoses = DVector::from_fn(count, kurtosis);
        let kurtoses = q.component_mul(q).tr_mul(&kurtoses);
        let lengths = x.component_mul(&x).column_sum().add_scalar(bias);
        let squares = (y - x * (q * &best)).map(|e| e * e);
        let jitter = |o: usize, rate: f64| {
            let modes = (0..count).map(|k| [values[k], best[(k, o)] * p[(k, o)], kurtoses[k]]);
            let modes: Vec<_> = modes.chain([[bias, self.means[o].powi(2), 1.0]]).collect();
            // Large residuals on long rows make more jitter than the least error alone would.
            let jolts = squares.column(o).dot(&lengths) / lengths.mean() / squares.column(o).sum();
            let least = self.start[o] - best.column(o).dot(&p.column(o));
            let noise = (least * jolts).max(0.0);
            jitter(&modes, noise, rate, self.problem.batch, steps)
        };

        // The expected weights, by Bakker's Eq. 7, with a column for each rate and target.
        let weights = DMatrix::from_fn(count, rates.len() * targets, |k, column| {
            let rate = rates[column / targets];
            p[(k, column % targets)] * rate * sum(rate * values[k], steps)
        });
        let responses = x * (q * weights);
        let tally = |(k, &rate): (usize, &f64)| {
            let jitters: Vec<_> = (0..targets).map(|o| jitter(o, rate)).collect();
            let unlearned = &self.means * power(rate * bias, steps);
            let error = |o, row| y[(row, o)] + unlearned[o] - responses[(row, k * targets + o)];
            Tally::of(self.problem, mean, |o, row| {
                error(o, row).powi(2) + jitters[o]
            })
        };
        Ok(rates.iter().enumerate().map(tally).collect())
    }
}

/// How far the delta rule's expected error lies above that of steepest descent after these steps.
/// Each mode is its λ, its share of the error, and its kurtosis.
///
/// With ξ the whole error, a step on a single row takes a mode's error a to
/// (1 − 2ηλ + (kurtosis − 1) η²λ²) a + η²λ² ξ. Late steps are taken in strides of a thirty-second
/// of those so far, over which ξ hardly changes.
fn jitter(modes: &[[f64; 3]], noise: f64, rate: f64, batch: usize, steps: f64) -> f64 {
    let (part, mut done) = (1.0 / batch as f64, 0.0);
    let mut errors: Vec<_> = modes.iter().map(|&[_, share, _]| share).collect();
    while done < steps {
        let stride = (done / 32.0).floor().clamp(1.0, steps - done);
        let strides = ((steps - done) / stride).floor().min(16.0);
        let over_stride = |&[value, _, kurtosis]: &[f64; 3]| {
            let step = rate * value;
            let decay = step * (2.0 - step * (1.0 + part * (kurtosis - 2.0)));
            let fed = part * step * step * sum(decay, stride);
            (power(decay, stride), fed)
        };
        let factors: Vec<_> = modes.iter().map(over_stride).collect();
        for _ in 0..strides as usize {
            let whole = noise + errors.iter().sum::<f64>();
            for (error, (kept, fed)) in errors.iter_mut().zip(&factors) {
                *error = kept * *error + fed * whole;
            }
        }
        done += stride * strides;
    }
    let descent = |&[value, share, _]: &[f64; 3]| share * power(rate * value, 2.0 * steps);
    (errors.iter().sum::<f64>() - modes.iter().map(descent).sum::<f64>()).max(0.0)
}

/// Forward selection, as a Cholesky factorization of R that pivots on the error removed.
fn forward(r: &DMatrix<f64>, p: &DMatrix<f64>, start: &DVector<f64>) -> Vec<usize> {
    let mut p = p.map_with_location(|_, o, p| p / start[o].sqrt().max(f64::MIN_POSITIVE));
    let (n, mut unexplained) = (r.nrows(), r.diagonal());
    let (mut rest, mut order, mut factor) =
        (Vec::from_iter(0..n), Vec::new(), DMatrix::zeros(n, n));
    for k in 0..n {
        let is_new = |j: usize| unexplained[j] > 1e-10 * r[(j, j)];
        let gain = |&j: &usize| {
            if is_new(j) {
                p.row(j).norm_squared() / unexplained[j]
            } else {
                0.0
            }
        };
        // The indicators of one column can tie exactly, and rounding must not choose among them.
        let enough = (1.0 - 1e-9) * rest.iter().map(gain).fold(0.0, f64::max);
        let j = rest.remove(rest.iter().position(|j| gain(j) >= enough).unwrap_or(0));
        order.push(j);
        if is_new(j) {
            let (earlier, root) = (factor.columns(0, k), unexplained[j].sqrt());
            let column: DVector<f64> = (r.column(j) - earlier * earlier.row(j).transpose()) / root;
            p -= &column * (p.row(j) / root);
            unexplained -= column.component_mul(&column);
            factor.set_column(k, &column);
        }
    }
    order
}
