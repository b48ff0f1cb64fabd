use delta::Pairs;
use nalgebra::DMatrix;

use crate::error::check_shape;
use crate::{Basis, Error};

/// The two bases that a set of pairs defines, and the weights' passage between units and patterns.
#[derive(Debug, Clone, PartialEq)]
pub struct ChangeOfBasis {
    keys: Basis,
    targets: Basis,
}

impl ChangeOfBasis {
    /// # Errors
    /// [`Error::Dependent`] names a key or a target that depends on those before it.
    pub fn new(pairs: &Pairs) -> Result<Self, Error> {
        Ok(Self {
            keys: Basis::named("key", pairs.inputs())?,
            targets: Basis::named("target", pairs.targets())?,
        })
    }

    /// The basis of the input patterns, with Stone's P_I.
    pub fn keys(&self) -> &Basis {
        &self.keys
    }

    /// The basis of the target patterns, with Stone's P_T.
    pub fn targets(&self) -> &Basis {
        &self.targets
    }

    /// W\* = P_T W P_I⁻¹. Its column j says how much of each target answers key j.
    pub fn to_patterns(&self, weights: &DMatrix<f64>) -> Result<DMatrix<f64>, Error> {
        let (p_t, keys) = (self.targets.transform(), self.keys.patterns());
        check_shape("weights", weights.shape(), (p_t.ncols(), keys.nrows()))?;
        Ok(p_t * weights * keys)
    }

    /// W = P_T⁻¹ W\* P_I. It undoes [`to_patterns`](Self::to_patterns) for any weights that the
    /// rule reaches from zero.
    pub fn to_units(&self, weights: &DMatrix<f64>) -> Result<DMatrix<f64>, Error> {
        let (targets, p_i) = (self.targets.patterns(), self.keys.transform());
        check_shape("weights", weights.shape(), (targets.ncols(), p_i.nrows()))?;
        Ok(targets * weights * p_i)
    }
}
