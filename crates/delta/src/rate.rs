use crate::{Error, Result};

/// A learning rate, made and read in a named convention.
///
/// Stone steps by η δ iᵀ. Bakker steps by η times the gradient of the squared error, which is
/// 2 δ iᵀ. So for the same step, Stone's η is twice Bakker's.
///
/// ```
/// use delta::Rate;
///
/// assert_eq!(Rate::bakker(0.1)?, Rate::stone(0.2)?);
/// assert!(Rate::stone(0.0).is_err());
/// # Ok::<(), delta::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Rate {
    stone: f64,
}

impl Rate {
    /// The η of W ← W + η δ iᵀ. It must be positive and finite.
    pub fn stone(eta: f64) -> Result<Self> {
        if eta > 0.0 && eta.is_finite() {
            Ok(Self { stone: eta })
        } else {
            Err(Error::Rate(eta))
        }
    }

    /// The η of W ← W − η ∇. It must be positive and finite.
    pub fn bakker(eta: f64) -> Result<Self> {
        Self::stone(2.0 * eta).map_err(|_| Error::Rate(eta))
    }

    /// This rate as Stone's η.
    pub fn as_stone(self) -> f64 {
        self.stone
    }

    /// This rate as Bakker's η.
    pub fn as_bakker(self) -> f64 {
        self.stone / 2.0
    }
}
