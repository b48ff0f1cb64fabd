use nalgebra::{DMatrix, DVector};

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
        check_shape(
            "directions",
            directions.shape(),
            (directions.nrows(), c.ncols()),
        )?;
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
        check_shape(
            "unit coordinates",
            vector.shape(),
            (self.patterns.nrows(), 1),
        )?;
        Ok(&self.transform * vector)
    }

    /// Stone's C = (P⁻¹)ᵀ P⁻¹: the patterns' inner products.
    pub fn correlations(&self) -> DMatrix<f64> {
        self.patterns.tr_mul(&self.patterns)
    }
}

/// Gram–Schmidt, which meets the columns in order and so can name the first dependent one.
pub(crate) fn orthonormalize(
    what: &'static str,
    patterns: &DMatrix<f64>,
) -> Result<DMatrix<f64>, Error> {
    check_entries("patterns", patterns)?;
    let mut q = patterns.clone();
    for pattern in 0..q.ncols() {
        // Dividing by the largest entry first keeps the squares in range.
        let mut new = (q.column(pattern) / q.column(pattern).amax()).normalize();
        // The second pass removes what rounding left of the first.
        for _ in 0..2 {
            let earlier = q.columns(0, pattern);
            new -= earlier * earlier.tr_mul(&new);
        }
        if new.norm().is_nan() || new.norm() < NEW_SHARE {
            return Err(Error::Dependent { what, pattern });
        }
        q.set_column(pattern, &new.normalize());
    }
    Ok(q)
}

/// The upper triangular F with FᵀF = C, which exists if some independent keys have these products.
pub(crate) fn cholesky(c: &DMatrix<f64>) -> Result<DMatrix<f64>, Error> {
    check_entries("inner products", c)?;
    let n = c.nrows();
    check_shape("inner products", c.shape(), (n, n))?;
    let mut below = (0..n).flat_map(|row| (0..row).map(move |column| (row, column)));
    let asymmetric = |&(i, j): &(usize, usize)| {
        (c[(i, j)] - c[(j, i)]).abs() > 1e-12 * c[(i, i)].abs().sqrt() * c[(j, j)].abs().sqrt()
    };
    if let Some((row, column)) = below.find(asymmetric) {
        return Err(Error::Asymmetric { row, column });
    }
    let factor = |keys: usize| c.view((0, 0), (keys, keys)).into_owned().cholesky();
    factor(n)
        .map(|factor| factor.l().transpose())
        .ok_or_else(|| {
            let sizes: Vec<usize> = (1..n).collect();
            Error::NotInnerProducts {
                key: sizes.partition_point(|&keys| factor(keys).is_some()),
            }
        })
}
