use nalgebra::DMatrix;
use numerics::matrix::{column, column_mut, scale_columns};
use numerics::vector::{dot, fast};

use crate::{Modes, Result};

/// Coordinates along the modes that are not zero, in units that make λmax = 1.
#[derive(Clone, Debug)]
pub(crate) struct Frame {
    /// λmax.
    pub(crate) unit: f64,
    pub(crate) eigenvalues: Vec<f64>,
    /// Modes × inputs.
    pub(crate) projector: DMatrix<f64>,
    /// The least-squares weights on the inputs, inputs × outputs.
    weights: DMatrix<f64>,
    /// The same on the modes, modes × outputs.
    pub(crate) optimum: DMatrix<f64>,
}

/// Some weighted pairs in a [`Frame`], one a column.
pub(crate) struct Block {
    pub(crate) inputs: DMatrix<f64>,
    /// What least squares leaves of the targets.
    pub(crate) residuals: DMatrix<f64>,
    pub(crate) weights: Vec<f64>,
}

impl Frame {
    pub(crate) fn new(modes: &Modes) -> Result<Self> {
        let unit = modes.largest()?;
        let eigenvalues: Vec<f64> = modes.positive().iter().map(|value| value / unit).collect();
        let roots: Vec<f64> = eigenvalues.iter().map(|value| value.sqrt()).collect();
        let mut axes = modes.whitener.clone();
        scale_columns(&mut axes, &roots);
        let optimum = modes.coordinates.map_with_location(|k, _, x| x / roots[k]);
        Ok(Self {
            unit,
            eigenvalues,
            projector: axes.transpose(),
            weights: &modes.whitener * &modes.coordinates,
            optimum,
        })
    }

    /// Takes pairs one a column.
    pub(crate) fn block(
        &self,
        inputs: &DMatrix<f64>,
        targets: DMatrix<f64>,
        weights: Vec<f64>,
    ) -> Block {
        Block {
            inputs: &self.projector * inputs,
            residuals: self.residuals(inputs, targets),
            weights,
        }
    }

    /// What least squares leaves of these pairs' targets.
    pub(crate) fn residuals(
        &self,
        inputs: &DMatrix<f64>,
        mut targets: DMatrix<f64>,
    ) -> DMatrix<f64> {
        fast(
            #[inline(always)]
            || {
                for j in 0..inputs.ncols() {
                    for (output, target) in column_mut(&mut targets, j).iter_mut().enumerate() {
                        *target -= dot(column(&self.weights, output), column(inputs, j));
                    }
                }
            },
        );
        targets
    }
}
