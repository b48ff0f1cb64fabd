use anyhow::{Result, ensure};
use delta::Pairs;
use nalgebra::{DMatrix, DVector};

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
        Self {
            hidden,
            output: self.output.clone(),
        }
    }

    /// The output for each column of `inputs`, as a row.
    pub fn respond(&self, inputs: &DMatrix<f64>) -> Result<DMatrix<f64>> {
        let expected = self.hidden.ncols();
        ensure!(
            inputs.nrows() == expected,
            "the network has {expected} inputs, not {}",
            inputs.nrows()
        );
        let outputs = self.output.tr_mul(&(&self.hidden * inputs).map(f64::tanh));
        Ok(DMatrix::from_row_slice(
            1,
            outputs.len(),
            outputs.as_slice(),
        ))
    }

    /// The exact second derivatives of the mean squared error: 2 E[∇y ∇yᵀ + (y − d) ∇²y].
    pub fn hessian(&self, pairs: &Pairs) -> Result<DMatrix<f64>> {
        ensure!(pairs.targets().nrows() == 1, "the network has one output");
        let errors = self.respond(pairs.inputs())? - pairs.targets();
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::examples::{random_matrix, rng};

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
