//! Eigenvalues with their eigenvectors, and adding a feature to them.

use nalgebra::{DMatrix, DVector};

use crate::bordering::border_of;
use crate::secular::Secular;
use crate::{Error, check, dense, graded};

/// The eigenvalues of a symmetric matrix, ascending, with orthonormal eigenvectors: R = QΛQᵀ.
#[derive(Clone, Debug, PartialEq)]
pub struct Spectrum {
    pub(crate) values: DVector<f64>,
    pub(crate) vectors: DMatrix<f64>,
    /// How far rounding may have moved each eigenvalue.
    pub(crate) noise: DVector<f64>,
}

impl Spectrum {
    /// Decomposes a symmetric matrix, in O(n³) time.
    ///
    /// A diagonal matrix goes through exactly. In any other, each eigenvalue has an error of about
    /// n·ε·‖R‖, and one that is smaller than its error is reported as zero. In a correlation matrix
    /// of up to 256 features, their units do not matter: small eigenvalues are about as accurate
    /// as if every variance were 1. To do better on data, take the singular values of the table
    /// and call [`Spectrum::from_parts`].
    ///
    /// # Errors
    /// If the matrix is empty, not square, not finite or not symmetric, or an eigenvalue overflows.
    pub fn of(matrix: &DMatrix<f64>) -> Result<Self, Error> {
        check::symmetric(matrix)?;
        if dense::is_diagonal(matrix.as_view()) {
            return Self::diagonal(&matrix.diagonal());
        }
        let spectrum = if graded::suits(matrix) {
            graded::decompose(matrix)
        } else {
            dense::decompose(matrix)
        };
        check::in_range(&spectrum.values)?;
        Ok(spectrum)
    }

    /// The spectrum of a diagonal matrix. With no entries it is that of no features, which
    /// [`Spectrum::bordered`] can grow.
    ///
    /// # Errors
    /// If an entry is not finite.
    pub fn diagonal(entries: &DVector<f64>) -> Result<Self, Error> {
        check::finite_diagonal(entries)?;
        let n = entries.len();
        Ok(Self::sorted(
            entries,
            &DMatrix::identity(n, n),
            &DVector::zeros(n),
        ))
    }

    /// Known eigenvalues, in any order, with an eigenvector in each column of `vectors`.
    /// The values are taken as they are, however small; give exact zeros where the rank is short.
    ///
    /// # Errors
    /// If the sizes differ, a number is not finite, or a spot check finds that the vectors are
    /// not orthonormal.
    pub fn from_parts(values: &DVector<f64>, vectors: &DMatrix<f64>) -> Result<Self, Error> {
        check::length("eigenvectors", values.len(), vectors.ncols())?;
        check::length("entries in an eigenvector", values.len(), vectors.nrows())?;
        check::finite_diagonal(values)?;
        check::finite_matrix(vectors)?;
        // QᵀQ = I is tried on one irregular vector, which takes O(n²) time and not O(n³).
        let probe = DVector::from_fn(values.len(), |i, _| 2.0 + (i as f64).sin());
        let errors = vectors.tr_mul(&(vectors * &probe)) - probe;
        if !errors.iter().all(|error| error.abs() < 1e-6) {
            return Err(Error::NotOrthonormal);
        }
        let variances = vectors.component_mul(vectors) * values.abs();
        Ok(Self::sorted(
            values,
            vectors,
            &graded::noise(&variances, vectors),
        ))
    }

    /// The eigenvalues as features are added one at a time by Eq. 17: those of the leading 1×1
    /// block, of the leading 2×2 block, and so on up to the whole matrix. Takes O(n⁴) time.
    ///
    /// [`Spectrum::leading_modes`] gets them from the other end, and keeps small ones accurate.
    ///
    /// # Errors
    /// As for [`Spectrum::of`].
    pub fn growing(matrix: &DMatrix<f64>) -> Result<Vec<DVector<f64>>, Error> {
        check::symmetric(matrix)?;
        let mut spectrum = Self::diagonal(&DVector::zeros(0))?;
        let add = |feature| {
            spectrum =
                spectrum.bordered(&border_of(matrix, feature), matrix[(feature, feature)])?;
            Ok(spectrum.values.clone())
        };
        (0..matrix.nrows()).map(add).collect()
    }

    /// The eigenvalues, ascending.
    pub fn values(&self) -> &DVector<f64> {
        &self.values
    }

    /// Q: a unit eigenvector in each column, in the order of the values, with a row for each feature.
    pub fn vectors(&self) -> &DMatrix<f64> {
        &self.vectors
    }

    /// λmax/λmin, if the matrix is positive definite. Bakker's condition number is its inverse.
    pub fn condition_number(&self) -> Option<f64> {
        condition_number(self.values.as_slice())
    }

    /// The spectrum with one more feature, whose correlations with the others are `border` (U) and
    /// whose mean square is `variance` (σ²). The values are the roots of Eq. 17, and the vectors
    /// are those of Eq. 15. Takes one n×n matrix product.
    ///
    /// # Errors
    /// If `border` has the wrong length, a number is not finite, or an eigenvalue overflows.
    pub fn bordered(&self, border: &DVector<f64>, variance: f64) -> Result<Self, Error> {
        let n = self.values.len();
        check::border(n, border, variance)?;
        let couplings = self.couplings(border)?;
        let equation = Secular::adding(self.values.as_slice(), couplings.as_slice(), variance);
        let (mut values, mut vectors) = equation.eigenpairs();
        check::in_range(&values)?;
        self.zero_noise(&mut values, &couplings);
        // Ω = QΨ, above the last row, β.
        let omega = &self.vectors * vectors.rows(0, n);
        vectors.rows_mut(0, n).copy_from(&omega);
        Ok(Self::computed(values, vectors))
    }

    /// Modes in any order.
    pub(crate) fn sorted(
        values: &DVector<f64>,
        vectors: &DMatrix<f64>,
        noise: &DVector<f64>,
    ) -> Self {
        let order = ascending(values.as_slice());
        Self {
            values: values.select_rows(&order),
            vectors: vectors.select_columns(&order),
            noise: noise.select_rows(&order),
        }
    }

    /// Ascending modes whose errors are in proportion to the largest eigenvalue.
    pub(crate) fn computed(values: DVector<f64>, vectors: DMatrix<f64>) -> Self {
        let n = values.len();
        let noise = DVector::from_element(n, dense::rounding(n) * values.amax());
        Self {
            values,
            vectors,
            noise,
        }
    }

    /// UᵀQᵢ for each mode.
    pub(crate) fn couplings(&self, border: &DVector<f64>) -> Result<DVector<f64>, Error> {
        let couplings = self.vectors.tr_mul(border);
        check::in_range(&couplings)?;
        Ok(couplings)
    }

    /// Sets to zero each root of Eq. 17 that this spectrum's noise could account for, so that a
    /// singular matrix does not pass for positive definite.
    ///
    /// A pole's noise reaches a root in proportion to its share Ψᵢ² of the new mode. So a new
    /// feature in very small units keeps its very small eigenvalue.
    pub(crate) fn zero_noise(&self, roots: &mut DVector<f64>, couplings: &DVector<f64>) {
        let loudest = self.noise.amax();
        for root in roots.iter_mut().filter(|root| root.abs() <= loudest) {
            // A root on a pole gets NaN and stays as it is: the pole has been judged already.
            let psi = couplings.zip_map(&self.values, |z, pole| z / (*root - pole));
            let length = psi.fold(1.0, f64::hypot);
            let shares = psi.map(|part| (part / length).powi(2));
            *root = dense::above(*root, shares.dot(&self.noise));
        }
        roots.as_mut_slice().sort_by(f64::total_cmp);
    }
}

/// λmax/λmin of ascending eigenvalues, if all are positive.
pub(crate) fn condition_number(values: &[f64]) -> Option<f64> {
    let (smallest, largest) = (values.first()?, values.last()?);
    (*smallest > 0.0).then(|| largest / smallest)
}

/// The indices that sort the values.
pub(crate) fn ascending(values: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&i, &j| values[i].total_cmp(&values[j]));
    order
}
