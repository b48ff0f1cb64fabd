use nalgebra::{DMatrix, DVector};
use numerics::check::asymmetry;

use crate::Error;
use crate::error::{check_entries, check_shape};

/// A pattern counts as dependent when less than this share of its length is new.
const NEW_SHARE: f64 = 1e-12;

/// Linearly independent patterns, taken as the axes of a coordinate system.
///
/// Stone writes P⁻¹ for the matrix whose columns are the patterns. With fewer patterns than units
/// that matrix has no inverse, and P is its left inverse: it drops whatever part of a vector lies
/// outside the patterns' span, a part that the delta rule never touches.
#[derive(Debug, Clone, PartialEq)]
pub struct Basis {
    patterns: DMatrix<f64>,
    transform: DMatrix<f64>,
}

impl Basis {
    /// Takes one pattern from each column.
    ///
    /// ```
    /// use nalgebra::{dmatrix, dvector};
    ///
    /// let basis = pattern_basis::Basis::new(&dmatrix![1.0, 1.0; 1.0, -1.0])?;
    /// let coordinates = basis.coordinates(&dvector![3.0, 1.0])?;
    /// assert!((coordinates - dvector![2.0, 1.0]).amax() < 1e-15);
    /// # Ok::<(), pattern_basis::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Dependent`] names the first pattern that lies in the span of those before it, to
    /// within 1e-12 of its length.
    pub fn new(patterns: &DMatrix<f64>) -> Result<Self, Error> {
        Self::named("pattern", patterns)
    }

    pub(crate) fn named(what: &'static str, patterns: &DMatrix<f64>) -> Result<Self, Error> {
        let q = orthonormalize(what, patterns)?;
        let mut transform = q.transpose();
        q.tr_mul(patterns)
            .solve_upper_triangular_mut(&mut transform);
        Ok(Self {
            patterns: patterns.clone(),
            transform,
        })
    }

    /// Patterns whose inner products are `c`. Each one adds the new direction in its own column
    /// of `directions`, so other directions give other patterns with the same structure.
    pub fn with_correlations(c: &DMatrix<f64>, directions: &DMatrix<f64>) -> Result<Self, Error> {
        let factor = cholesky(c)?;
        let (units, _) = directions.shape();
        check_shape("directions", directions.shape(), (units, c.ncols()))?;
        Self::new(&(orthonormalize("direction", directions)? * factor))
    }

    /// Stone's P⁻¹: the patterns, one to a column.
    pub fn patterns(&self) -> &DMatrix<f64> {
        &self.patterns
    }

    /// Stone's P, which takes unit coordinates to pattern coordinates.
    pub fn transform(&self) -> &DMatrix<f64> {
        &self.transform
    }

    /// P v: how much of each pattern `vector` holds.
    pub fn coordinates(&self, vector: &DVector<f64>) -> Result<DVector<f64>, Error> {
        let units = self.patterns.nrows();
        check_shape("unit coordinates", vector.shape(), (units, 1))?;
        Ok(&self.transform * vector)
    }

    /// Stone's C = (P⁻¹)ᵀ P⁻¹: the patterns' inner products.
    pub fn correlations(&self) -> DMatrix<f64> {
        self.patterns.tr_mul(&self.patterns)
    }
}

/// Q of the patterns' QR factorization. Without pivoting, R's diagonal has the share of each
/// pattern that is new, and so names the first dependent one.
pub(crate) fn orthonormalize(
    what: &'static str,
    patterns: &DMatrix<f64>,
) -> Result<DMatrix<f64>, Error> {
    check_entries("patterns", patterns)?;
    let mut scaled = patterns.clone();
    for mut pattern in scaled.column_iter_mut() {
        // Dividing by the largest entry first keeps the squares in range.
        pattern /= pattern.amax();
        pattern.normalize_mut();
    }
    let (q, r) = scaled.qr().unpack();
    let is_new = |k: usize| r.get((k, k)).is_some_and(|share| *share >= NEW_SHARE);
    match (0..patterns.ncols()).find(|&k| !is_new(k)) {
        Some(pattern) => Err(Error::Dependent { what, pattern }),
        None => Ok(q),
    }
}

/// The upper triangular F with FᵀF = C, which exists if some independent keys have these products.
pub(crate) fn cholesky(c: &DMatrix<f64>) -> Result<DMatrix<f64>, Error> {
    check_entries("inner products", c)?;
    let n = c.nrows();
    check_shape("inner products", c.shape(), (n, n))?;
    if let Some((row, column)) = asymmetry(c) {
        return Err(Error::Asymmetric { row, column });
    }
    let factor = |keys: usize| c.view((0, 0), (keys, keys)).into_owned().cholesky();
    let Some(whole) = factor(n) else {
        let key = Vec::from_iter(1..n).partition_point(|&keys| factor(keys).is_some());
        return Err(Error::NotInnerProducts { key });
    };
    Ok(whole.l().transpose())
}
