//! Triangular factors by Householder reflections.

use std::ops::Range;

use nalgebra::{DMatrix, DMatrixViewMut};

use crate::Failure;
use crate::matrix::{
    column, column_mut, column_norms, part, row_norms, solve_transposed, two_columns,
};
use crate::parallel::{blocks, map};
use crate::reflection::{Reflection, require_lengths};
use crate::vector::{fast, largest, norm};

/// Rows that are reduced together: few enough to stay in the cache.
pub const BLOCK: usize = 256;

/// Reflections that stay in a first-level cache together.
const PANEL: usize = 8;

/// Past this many columns, reflecting, pivoting or rotating one column at a time is too slow to use
/// without need.
pub const WIDE: usize = 256;

/// Reflections that a wide table takes together.
const BAND: usize = 48;

/// The columns that a thread takes at a time.
const SHARE: usize = 128;

/// The rows to [`absorb`] at a time. A narrow block stays in the cache, and a wide one must be tall
/// enough for its matrix products to run at speed.
pub(crate) fn block_rows(columns: usize) -> usize {
    if columns > WIDE { 2 * BLOCK } else { BLOCK }
}

/// Updates the lower triangular L so that L Lᵀ gains BᵀB, without forming either product.
///
/// The columns are reduced a band at a time. A band's reflections, with the tails of their v in
/// the columns of V, multiply to I − V U⁻¹ Vᵀ, where U is VᵀV above its diagonal and 1/τ on it.
/// So they reach the later columns as matrix products.
fn absorb(lower: &mut DMatrix<f64>, mut block: DMatrix<f64>) {
    let (rows, size) = block.shape();
    for band in blocks(0..size, if size > WIDE { BAND } else { WIDE }) {
        let taus = absorb_band(lower, &mut block, band.clone());
        if band.end == size || taus.iter().all(|tau| *tau == 0.0) {
            continue;
        }
        let v = part(&block, 0..rows, band.clone());
        let transposed = v.transpose();
        let mut upper = &transposed * &v;
        upper.set_partial_diagonal(taus.iter().map(|tau| tau.recip()));
        let inverse = solve_transposed(&upper, DMatrix::identity(band.len(), band.len()));
        let later = block.as_mut_slice()[band.end * rows..].chunks_mut(SHARE * rows);
        let heads = map(blocks(band.end..size, SHARE).zip(later), |(own, tails)| {
            let mut tails = DMatrixViewMut::from_slice(tails, rows, own.len());
            let heads = part(lower, own.clone(), band.clone()).transpose();
            let steps = &inverse * (&transposed * &tails + &heads);
            tails.gemm(-1.0, &v, &steps, 1.0);
            (own, (heads - steps).transpose())
        });
        for (own, heads) in heads {
            lower.view_range_mut(own, band.clone()).copy_from(&heads);
        }
    }
}

/// Reduces these columns alone, and gives each one's τ.
fn absorb_band(lower: &mut DMatrix<f64>, block: &mut DMatrix<f64>, band: Range<usize>) -> Vec<f64> {
    let mut taus = vec![0.0; band.len()];
    fast(
        #[inline(always)]
        || {
            // Each column takes a panel of reflections in turn, while both are in the cache.
            for panel in blocks(band.clone(), PANEL) {
                let mut reflections: Vec<(usize, Reflection)> = Vec::with_capacity(PANEL);
                for k in panel.start..band.end {
                    for (j, reflection) in &reflections {
                        let (v, tail) = two_columns(block, *j, k);
                        reflection.apply(v, &mut lower[(k, *j)], tail);
                    }
                    if panel.contains(&k)
                        && let Some(new) =
                            Reflection::onto(&mut lower[(k, k)], column_mut(block, k))
                    {
                        taus[k - band.start] = new.tau;
                        reflections.push((k, new));
                    }
                }
            }
        },
    );
    taus
}

/// Updates the lower triangular L so that L Lᵀ gains M Mᵀ.
pub fn absorb_root(lower: &mut DMatrix<f64>, more: &DMatrix<f64>) -> Result<(), Failure> {
    let (size, cases) = more.shape();
    let block = |cases| part(more, 0..size, cases).transpose();
    absorb_all(lower, blocks(0..cases, block_rows(size)).map(block))
}

/// [`absorb`]s each block, and checks that the columns have kept their lengths.
pub(crate) fn absorb_all(
    lower: &mut DMatrix<f64>,
    blocks: impl Iterator<Item = DMatrix<f64>>,
) -> Result<(), Failure> {
    let mut lengths = row_norms(lower);
    for block in blocks {
        fast(
            #[inline(always)]
            || {
                for (j, length) in lengths.iter_mut().enumerate() {
                    *length = length.hypot(norm(column(&block, j)));
                }
            },
        );
        absorb(lower, block);
    }
    require_lengths(&lengths, &row_norms(lower))
}

/// A = Q T for a tall A, where Q has A's shape and orthonormal columns, and T is upper triangular.
pub fn thin(mut matrix: DMatrix<f64>) -> Result<(DMatrix<f64>, DMatrix<f64>), Failure> {
    let ((rows, columns), lengths) = (matrix.shape(), column_norms(&matrix));
    let reflect = |j| Some((j, reflect_below(&mut matrix, j)?));
    let reflections: Vec<_> = (0..columns).filter_map(reflect).collect();
    let mut q = DMatrix::identity(rows, columns);
    for (j, reflection) in reflections.into_iter().rev() {
        for k in j..columns {
            let (heads, tail) = column_mut(&mut q, k).split_at_mut(j + 1);
            reflection.apply(&column(&matrix, j)[j + 1..], &mut heads[j], tail);
        }
    }
    let triangle = part(&matrix, 0..columns, 0..columns).upper_triangle();
    require_lengths(&lengths, &column_norms(&triangle))?;
    Ok((q, triangle))
}

/// Qᵀ [A P | B], where the first `rank` columns of Qᵀ A P are upper triangular.
pub struct Pivoted {
    reduced: DMatrix<f64>,
    /// The columns of A, in the order of A P.
    pub order: Vec<usize>,
    /// The number of columns that were reduced.
    pub rank: usize,
}

impl Pivoted {
    /// Reduces the first `columns` columns, A, and carries the rest, B, along. It takes the longest
    /// remaining column each time, until none is longer than `floor`.
    ///
    /// Rows are pivoted too. That keeps small rows accurate beside large ones, and leaves alone
    /// any row in which the column is zero.
    pub fn new(mut matrix: DMatrix<f64>, columns: usize, floor: f64) -> Result<Self, Failure> {
        let mut order: Vec<usize> = (0..columns).collect();
        let mut lengths = column_norms(&matrix);
        let mut rank = 0;
        while rank < columns.min(matrix.nrows()) {
            let (pivot, length) = longest_column(&matrix, rank, columns);
            if length <= floor {
                break;
            }
            matrix.swap_columns(rank, pivot);
            order.swap(rank, pivot);
            lengths.swap(rank, pivot);
            let row = largest(column(&matrix, rank)[rank..].iter().map(|x| x.abs()));
            matrix.swap_rows(rank, rank + row);
            clear_below(&mut matrix, rank);
            rank += 1;
        }
        require_lengths(&lengths, &column_norms(&matrix))?;
        Ok(Self {
            reduced: matrix,
            order,
            rank,
        })
    }

    /// The same without pivoting, for an A that is taken to have full rank. If A is nearly
    /// triangular already, this takes O(n²) time.
    pub fn in_order(mut matrix: DMatrix<f64>, columns: usize) -> Result<Self, Failure> {
        let lengths = column_norms(&matrix);
        (0..columns).for_each(|j| clear_below(&mut matrix, j));
        require_lengths(&lengths, &column_norms(&matrix))?;
        Ok(Self {
            reduced: matrix,
            order: (0..columns).collect(),
            rank: columns,
        })
    }

    /// The triangular factor of the independent columns.
    pub fn triangle(&self) -> DMatrix<f64> {
        part(&self.reduced, 0..self.rank, 0..self.rank)
    }

    /// The other columns of A P, within the span of those.
    pub fn dependent(&self) -> DMatrix<f64> {
        part(&self.reduced, 0..self.rank, self.rank..self.order.len())
    }

    /// The coordinates of B within that span.
    pub fn inside(&self) -> DMatrix<f64> {
        let carried = self.order.len()..self.reduced.ncols();
        part(&self.reduced, 0..self.rank, carried)
    }

    /// The coordinates of B outside it.
    pub fn outside(&self) -> DMatrix<f64> {
        let (rows, columns) = self.reduced.shape();
        part(&self.reduced, self.rank..rows, self.order.len()..columns)
    }
}

/// The longest of columns `from..to` below row `from`, and its length.
fn longest_column(matrix: &DMatrix<f64>, from: usize, to: usize) -> (usize, f64) {
    fast(
        #[inline(always)]
        || {
            let mut longest = (from, 0.0);
            for j in from..to {
                let length = norm(&column(matrix, j)[from..]);
                if length > longest.1 {
                    longest = (j, length);
                }
            }
            longest
        },
    )
}

/// Reflects rows `j..` so that column `j` is zero below the diagonal.
fn clear_below(matrix: &mut DMatrix<f64>, j: usize) {
    reflect_below(matrix, j);
    column_mut(matrix, j)[j + 1..].fill(0.0);
}

/// The same, but leaves the tail of the reflection's v in place of the zeros.
fn reflect_below(matrix: &mut DMatrix<f64>, j: usize) -> Option<Reflection> {
    fast(
        #[inline(always)]
        || {
            let last = column(matrix, j).iter().rposition(|x| *x != 0.0);
            let end = 1 + last.unwrap_or(0).max(j);
            let (heads, tail) = column_mut(matrix, j)[..end].split_at_mut(j + 1);
            let reflection = Reflection::onto(&mut heads[j], tail)?;
            for k in j + 1..matrix.ncols() {
                let (v, other) = two_columns(matrix, j, k);
                let (heads, tail) = other[..end].split_at_mut(j + 1);
                reflection.apply(&v[j + 1..end], &mut heads[j], tail);
            }
            Some(reflection)
        },
    )
}
