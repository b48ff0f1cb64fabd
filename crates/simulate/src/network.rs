use anyhow::{Result, ensure};
use border::Spectrum;
use delta::{Pairs, Rate};
use nalgebra::{DMatrix, DVector};
use numerics::parallel;
use rand_pcg::Pcg64;

use crate::random::random_matrix;

/// A layer of tanh units under one linear output: y = v · tanh(W x).
///
/// Its parameters are listed as v, and then W input by input. So a new input's weights come last,
/// as a border of the Hessian.
#[derive(Debug, Clone)]
pub struct Network {
    hidden: DMatrix<f64>,
    output: DVector<f64>,
}

impl Network {
    /// `hidden` is W, hidden units by inputs, and `output` is v.
    pub fn new(hidden: DMatrix<f64>, output: DVector<f64>) -> Result<Self> {
        ensure!(
            hidden.nrows() == output.len(),
            "W has {} hidden units, but v has {}",
            hidden.nrows(),
            output.len()
        );
        Ok(Self { hidden, output })
    }

    /// The same function, with one more input whose weights are zero.
    pub fn with_new_input(&self) -> Self {
        let hidden = self.hidden.clone().insert_column(self.hidden.ncols(), 0.0);
        let output = self.output.clone();
        Self { hidden, output }
    }

    /// The same network with `amount` added to every weight.
    pub fn nudged(&self, amount: f64) -> Self {
        Self {
            hidden: self.hidden.add_scalar(amount),
            output: self.output.add_scalar(amount),
        }
    }

    /// The mean squared error before and after each step of gradient descent (Bakker's Eq. 6).
    /// The list ends early if the error overflows.
    pub fn descend(&self, pairs: &Pairs, rate: Rate, steps: usize) -> Result<Vec<f64>> {
        self.errors(pairs)?;
        let mut network = self.clone();
        let errors = (0..=steps).map(|_| network.step(pairs, rate));
        Ok(errors.take_while(|error| error.is_finite()).collect())
    }

    /// y − d for each pair.
    fn errors(&self, pairs: &Pairs) -> Result<DMatrix<f64>> {
        ensure!(pairs.targets().nrows() == 1, "the network has one output");
        Ok(self.respond(pairs.inputs())? - pairs.targets())
    }

    /// Takes a step, and gives the error before it. On so few weights, loops beat matrix products.
    fn step(&mut self, pairs: &Pairs, rate: Rate) -> f64 {
        let ((units, inputs), count) = (self.hidden.shape(), pairs.len() as f64);
        let (hidden, output) = (self.hidden.as_mut_slice(), self.output.as_mut_slice());
        let (w, v, eta) = (hidden.to_vec(), output.to_vec(), rate.as_stone() / count);
        let (mut active, mut sum) = (vec![0.0; units], 0.0);
        let rows = pairs.inputs().as_slice().chunks(inputs);
        for (x, d) in rows.zip(pairs.targets().as_slice()) {
            let mut error = -d;
            for h in 0..units {
                active[h] = f64::tanh((0..inputs).map(|i| w[i * units + h] * x[i]).sum());
                error += v[h] * active[h];
            }
            for (h, t) in active.iter().enumerate() {
                output[h] -= eta * error * t;
                for (i, x) in x.iter().enumerate() {
                    hidden[i * units + h] -= eta * error * v[h] * (1.0 - t * t) * x;
                }
            }
            sum += error * error;
        }
        sum / count
    }

    /// The output for each column of `inputs`, as a row.
    pub fn respond(&self, inputs: &DMatrix<f64>) -> Result<DMatrix<f64>> {
        let expected = self.hidden.ncols();
        ensure!(
            inputs.nrows() == expected,
            "the network has {expected} inputs, not {}",
            inputs.nrows()
        );
        let output = DMatrix::from_column_slice(self.output.len(), 1, self.output.as_slice());
        Ok(output.tr_mul(&(&self.hidden * inputs).map(f64::tanh)))
    }

    /// The eigenvalues of the [Hessian](Self::hessian), ascending.
    pub fn curvatures(&self, pairs: &Pairs) -> Result<DVector<f64>> {
        Ok(Spectrum::of(&self.hessian(pairs)?)?.values().clone())
    }

    /// The exact second derivatives of the mean squared error: 2 E[∇y ∇yᵀ + (y − d) ∇²y].
    pub fn hessian(&self, pairs: &Pairs) -> Result<DMatrix<f64>> {
        let errors = self.errors(pairs)?;
        let units = self.output.len();
        let size = units + self.hidden.len();
        let mut hessian = DMatrix::zeros(size, size);
        for (x, error) in pairs.inputs().column_iter().zip(&errors) {
            let mut gradient = DVector::zeros(size);
            for (h, t) in (&self.hidden * x).map(f64::tanh).iter().enumerate() {
                let (v, slope) = (self.output[h], 1.0 - t * t);
                let weight = |input: usize| units * (input + 1) + h;
                gradient[h] = *t;
                for i in 0..x.len() {
                    gradient[weight(i)] = v * slope * x[i];
                    hessian[(h, weight(i))] += error * slope * x[i];
                    hessian[(weight(i), h)] += error * slope * x[i];
                    for j in 0..x.len() {
                        hessian[(weight(i), weight(j))] -=
                            error * 2.0 * v * t * slope * (x[i] * x[j]);
                    }
                }
            }
            hessian += &gradient * gradient.transpose();
        }
        Ok(hessian * 2.0 / pairs.len() as f64)
    }
}

/// Three tanh units learn sin 2.5x to 1% of its variance at Bakker's η = 0.05: from x alone, and
/// with the target as a second input. Each start gives its steps, and the Hessian's λmax at the end.
pub fn sine_fits(starts: usize, rng: &mut Pcg64) -> Result<[Vec<[f64; 2]>; 2]> {
    let shares = (0..=40).map(|k| f64::from(k) / 40.0);
    let xs = shares.map(|share| 1.5 * share - 1.5 * (1.0 - share));
    let points = xs.flat_map(|x| [x, libm::sin(2.5 * x)]);
    let both = DMatrix::from_iterator(2, 41, points);
    let (goal, rate) = (0.01 * both.row(1).variance(), Rate::bakker(0.05)?);
    // The first column is v, and the others are W.
    let starts = Vec::from_iter((0..starts).map(|_| 0.5 * random_matrix(3, 3, rng)));
    let fits = |inputs: usize| -> Result<Vec<_>> {
        let pairs = Pairs::new(both.rows(0, inputs).into(), both.rows(1, 1).into())?;
        let fit = |start: &DMatrix<f64>| {
            let mut network =
                Network::new(start.columns(1, inputs).into(), start.column(0).into())?;
            let steps = (0..=30_000).find(|_| network.step(&pairs, rate) <= goal);
            let steps = steps.map_or(f64::INFINITY, f64::from);
            Ok([steps, network.curvatures(&pairs)?.max()])
        };
        parallel::map(&starts, fit).into_iter().collect()
    };
    Ok([fits(1)?, fits(2)?])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::rng;

    /// With one tiny weight under a large one, the network is linear in the tiny weight.
    #[test]
    fn descent_on_a_linear_network_follows_eq_8() {
        let one = |value: f64| DMatrix::from_element(1, 1, value);
        let network = Network::new(one(0.0), DVector::from_element(1, 1e4)).unwrap();
        let pairs = Pairs::new(one(1.0), one(1e-2)).unwrap();
        let rate = Rate::bakker(0.25e-8).unwrap();
        let errors = network.descend(&pairs, rate, 3).unwrap();
        assert_eq!(errors.len(), 4);
        for (step, error) in (0..).zip(errors) {
            assert!((error / (1e-4 * 0.25_f64.powi(step)) - 1.0).abs() < 1e-9);
        }
    }

    #[test]
    fn the_hessian_equals_finite_differences() {
        let rng = &mut rng(3);
        let pairs = Pairs::new(random_matrix(2, 20, rng), random_matrix(1, 20, rng)).unwrap();
        // The first column is v, and the others are W.
        let parameters = random_matrix(3, 3, rng);
        let network =
            |p: &DMatrix<f64>| Network::new(p.columns(1, 2).into(), p.column(0).into()).unwrap();
        let error = |i: usize, a: f64, j: usize, b: f64| {
            let mut moved = parameters.clone();
            moved[i] += a;
            moved[j] += b;
            (network(&moved).respond(pairs.inputs()).unwrap() - pairs.targets()).norm_squared()
                / 20.0
        };
        let h = 1e-4;
        let differences = DMatrix::from_fn(9, 9, |i, j| {
            (error(i, h, j, h) - error(i, h, j, -h) - error(i, -h, j, h) + error(i, -h, j, -h))
                / (4.0 * h * h)
        });
        assert!((network(&parameters).hessian(&pairs).unwrap() - differences).amax() < 1e-5);
    }
}
