//! Columns, products and triangular systems of dense matrices.

use std::ops::Range;

use nalgebra::{DMatrix, DMatrixView, Dyn};

use crate::parallel::blocks;
use crate::vector;

/// The columns of a triangle that are multiplied at a time.
const STRIP: usize = 128;

/// A column as a slice.
#[inline(always)]
pub fn column(matrix: &DMatrix<f64>, index: usize) -> &[f64] {
    let rows = matrix.nrows();
    &matrix.as_slice()[index * rows..][..rows]
}

/// A column as a mutable slice.
#[inline(always)]
pub fn column_mut(matrix: &mut DMatrix<f64>, index: usize) -> &mut [f64] {
    let rows = matrix.nrows();
    &mut matrix.as_mut_slice()[index * rows..][..rows]
}

/// Columns `i < j`, both at once.
#[inline(always)]
pub(crate) fn two_columns(
    matrix: &mut DMatrix<f64>,
    i: usize,
    j: usize,
) -> (&mut [f64], &mut [f64]) {
    let rows = matrix.nrows();
    let (before, rest) = matrix.as_mut_slice().split_at_mut(j * rows);
    (&mut before[i * rows..][..rows], &mut rest[..rows])
}

/// The length of each column.
pub fn column_norms(matrix: &DMatrix<f64>) -> Vec<f64> {
    let norms = (0..matrix.ncols()).map(|j| vector::norm(column(matrix, j)));
    norms.collect()
}

/// The length of each row.
pub fn row_norms(matrix: &DMatrix<f64>) -> Vec<f64> {
    column_norms(&matrix.transpose())
}

/// The inner product of each column of `a` with the same column of `b`.
pub fn column_dots(a: &DMatrix<f64>, b: &DMatrix<f64>) -> Vec<f64> {
    let mut dots = vec![0.0; a.ncols()];
    vector::fast(
        #[inline(always)]
        || {
            for (j, dot) in dots.iter_mut().enumerate() {
                *dot = vector::dot(column(a, j), column(b, j));
            }
        },
    );
    dots
}

/// sum ← sum + Σ wⱼ aⱼ bⱼᵀ, over the columns of `a` and `b`.
pub fn add_products(
    sum: &mut DMatrix<f64>,
    mut a: DMatrix<f64>,
    weights: &[f64],
    b: &DMatrix<f64>,
) {
    scale_columns(&mut a, weights);
    let (rows, columns) = b.shape();
    // Small products take nalgebra's own loop, which is quick only down contiguous columns.
    if a.nrows().min(rows).min(columns) <= 5 {
        return sum.gemm(1.0, &a, &b.transpose(), 1.0);
    }
    let transposed =
        DMatrixView::<_, Dyn, Dyn>::from_slice_with_strides(b.as_slice(), columns, rows, rows, 1);
    sum.gemm(1.0, &a, &transposed, 1.0);
}

/// A Aᵀ, of which only the lower triangle is right.
pub fn lower_gram(a: &DMatrix<f64>) -> DMatrix<f64> {
    let mut gram = DMatrix::zeros(a.nrows(), a.nrows());
    add_lower_product(&mut gram, a, &a.transpose());
    gram
}

/// sum ← sum + A B, in the lower triangle and a little above it. That takes half the time.
fn add_lower_product(sum: &mut DMatrix<f64>, a: &DMatrix<f64>, b: &DMatrix<f64>) {
    for block in blocks(0..a.nrows(), STRIP) {
        let (below, own) = (a.rows_range(block.start..), b.columns_range(block.clone()));
        sum.view_range_mut(block.start.., block)
            .gemm(1.0, &below, &own, 1.0);
    }
}

/// sum ← sum + Σ wⱼ (xⱼᵀ K xⱼ) xⱼ xⱼᵀ, over the columns of `x`. K is symmetric, so large products
/// take half the work, and only the lower triangle of the sum is right.
pub fn add_fourth_moments(
    sum: &mut DMatrix<f64>,
    k: &DMatrix<f64>,
    x: &DMatrix<f64>,
    weights: &[f64],
) {
    let (size, rows) = (x.nrows(), x.transpose());
    let mut forms = vec![0.0; x.ncols()];
    for block in blocks(0..size, STRIP) {
        let (own, later) = (rows.columns_range(block.clone()), block.end..size);
        let mut images = own * k.view_range(block.clone(), block.clone());
        let below = k.view_range(later.clone(), block);
        if below.iter().any(|entry| *entry != 0.0) {
            images.gemm(2.0, &rows.columns_range(later), &below, 1.0);
        }
        let parts = images.component_mul(&own).column_sum();
        vector::add_scaled(1.0, parts.as_slice(), &mut forms);
    }
    let mut weighted = x.clone();
    scale_columns(&mut weighted, weights);
    scale_columns(&mut weighted, &forms);
    add_lower_product(sum, &weighted, &rows);
}

/// A vector as a matrix of one column.
pub fn as_column(values: &[f64]) -> DMatrix<f64> {
    DMatrix::from_column_slice(values.len(), 1, values)
}

/// The matrices side by side. They have the same number of rows.
pub fn beside(parts: &[&DMatrix<f64>]) -> DMatrix<f64> {
    let entries: Vec<&[f64]> = parts.iter().map(|part| part.as_slice()).collect();
    let columns = parts.iter().map(|part| part.ncols()).sum();
    DMatrix::from_vec(parts[0].nrows(), columns, entries.concat())
}

/// Multiplies each column by its factor.
pub fn scale_columns(matrix: &mut DMatrix<f64>, factors: &[f64]) {
    for (j, factor) in factors.iter().enumerate() {
        column_mut(matrix, j).iter_mut().for_each(|x| *x *= factor);
    }
}

/// Each column, over its divisor.
pub(crate) fn divided(mut matrix: DMatrix<f64>, divisors: &[f64]) -> DMatrix<f64> {
    let inverses: Vec<f64> = divisors.iter().map(|divisor| divisor.recip()).collect();
    scale_columns(&mut matrix, &inverses);
    matrix
}

/// U⁻¹ B, for an upper triangular U.
pub fn solve_upper(upper: &DMatrix<f64>, mut b: DMatrix<f64>) -> DMatrix<f64> {
    vector::fast(
        #[inline(always)]
        || {
            for j in 0..b.ncols() {
                let x = column_mut(&mut b, j);
                for k in (0..x.len()).rev() {
                    let u = column(upper, k);
                    x[k] /= u[k];
                    vector::add_scaled(-x[k], &u[..k], &mut x[..k]);
                }
            }
        },
    );
    b
}

/// U⁻ᵀ B, for an upper triangular U.
pub fn solve_transposed(upper: &DMatrix<f64>, mut b: DMatrix<f64>) -> DMatrix<f64> {
    vector::fast(
        #[inline(always)]
        || {
            for j in 0..b.ncols() {
                let x = column_mut(&mut b, j);
                for k in 0..x.len() {
                    let u = column(upper, k);
                    x[k] = (x[k] - vector::dot(&u[..k], &x[..k])) / u[k];
                }
            }
        },
    );
    b
}

/// The rows of `matrix` put where `places` says, among `rows` rows that are otherwise zero.
pub fn scatter_rows(matrix: &DMatrix<f64>, places: &[usize], rows: usize) -> DMatrix<f64> {
    let mut scattered = DMatrix::zeros(rows, matrix.ncols());
    for j in 0..matrix.ncols() {
        for (&place, &entry) in places.iter().zip(column(matrix, j)) {
            scattered[(place, j)] = entry;
        }
    }
    scattered
}

/// A copy of a rectangle of a matrix.
pub fn part(matrix: &DMatrix<f64>, rows: Range<usize>, columns: Range<usize>) -> DMatrix<f64> {
    let shape = (rows.len(), columns.len());
    let entries: Vec<&[f64]> = columns.map(|j| &column(matrix, j)[rows.clone()]).collect();
    DMatrix::from_vec(shape.0, shape.1, entries.concat())
}
