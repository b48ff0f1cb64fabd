//! Least squares at any rank: which columns are independent, and how the others follow from them.

use nalgebra::DMatrix;

use crate::Failure;
use crate::matrix::{
    as_column, beside, column, column_mut, column_norms, divided, scale_columns, scatter_rows,
    solve_transposed, solve_upper,
};
use crate::qr::{Pivoted, WIDE};
use crate::vector::norm;

/// Dependencies among more columns than this are left as the factorization found them.
const MOST_REFITTED: usize = 64;

/// A bound, with room to spare, on the relative error that factorizing a table leaves in a column.
pub fn rounding(rows: usize, columns: usize) -> f64 {
    f64::EPSILON * (200.0 + columns as f64 + (rows as f64).sqrt())
}

/// The problem A w ≈ B, as A = Q T S: T is the triangular factor of the basic columns, and S gives
/// every column in terms of those.
#[derive(Clone, Debug)]
pub struct Span {
    columns: usize,
    basic: Vec<usize>,
    triangle: DMatrix<f64>,
    /// QᵀB.
    pub(crate) coordinates: DMatrix<f64>,
    /// The squared residual of each column of B.
    pub residuals: Vec<f64>,
    /// S, unless every column is basic.
    redundancy: Option<Redundancy>,
}

/// Sᵀ P = Z U, with Z orthonormal and U upper triangular.
#[derive(Clone, Debug)]
struct Redundancy {
    order: Vec<usize>,
    triangle: DMatrix<f64>,
    /// Z, which spans the rows of A.
    range: DMatrix<f64>,
    null: NullSpace,
}

/// The weights that A sends to zero.
#[derive(Clone, Debug)]
enum NullSpace {
    /// An orthonormal basis of them.
    Basis(DMatrix<f64>),
    /// Sᵀ, to whose columns they are orthogonal. At a low rank it is far smaller than a basis.
    ComplementOf(DMatrix<f64>),
}

impl Span {
    /// Takes [A | B], and the size of the rounding errors in each column of A. A column is
    /// dependent if the others explain it to within that, so its units do not matter.
    pub fn new(matrix: DMatrix<f64>, noise: &[f64]) -> Result<Self, Failure> {
        let units: Vec<f64> = noise.iter().map(|x| x.max(f64::MIN_POSITIVE)).collect();
        let matrix = divided(matrix, &units);
        let qr = match unpivoted(&matrix, noise.len())? {
            Some(qr) => qr,
            None => Pivoted::new(matrix, noise.len(), 1.0)?,
        };
        let units: Vec<f64> = qr.order.iter().map(|&j| units[j]).collect();
        let mut triangle = qr.triangle();
        scale_columns(&mut triangle, &units[..qr.rank]);
        let redundancy = (qr.rank < noise.len()).then(|| Redundancy::new(&qr, &units));
        Ok(Self {
            columns: noise.len(),
            basic: qr.order[..qr.rank].to_vec(),
            triangle,
            coordinates: qr.inside(),
            residuals: column_norms(&qr.outside()).iter().map(|x| x * x).collect(),
            redundancy: redundancy.transpose()?,
        })
    }

    /// The number of independent columns of A.
    pub fn rank(&self) -> usize {
        self.basic.len()
    }

    /// A⁺B.
    pub fn solution(&self) -> DMatrix<f64> {
        self.weights_for(self.coordinates.clone())
    }

    /// (AᵀA)⁺ G, for gradients G = Aᵀ(residuals).
    pub fn correction(&self, gradients: &DMatrix<f64>) -> DMatrix<f64> {
        let gradients = gradients.select_rows(&self.basic);
        self.weights_for(solve_transposed(&self.triangle, gradients))
    }

    /// The W of least norm for which QᵀA W has these coordinates.
    fn weights_for(&self, coordinates: DMatrix<f64>) -> DMatrix<f64> {
        let basic = solve_upper(&self.triangle, coordinates);
        self.expand(&match &self.redundancy {
            None => basic,
            Some(s) => solve_transposed(&s.triangle, basic.select_rows(&s.order)),
        })
    }

    /// The square matrix QᵀA Z, where the orthonormal Z spans the rows of A.
    pub(crate) fn core(&self) -> DMatrix<f64> {
        match &self.redundancy {
            None => self.triangle.clone(),
            Some(s) => self.triangle.select_columns(&s.order) * s.triangle.transpose(),
        }
    }

    /// Z times `weights`: from the columns of the [core](Self::core) to those of A.
    pub(crate) fn expand(&self, weights: &DMatrix<f64>) -> DMatrix<f64> {
        match &self.redundancy {
            None => scatter_rows(weights, &self.basic, self.columns),
            Some(s) => &s.range * weights,
        }
    }

    /// An orthonormal basis of the weights that A sends to zero.
    pub fn null(&self) -> Result<DMatrix<f64>, Failure> {
        Ok(match self.redundancy.as_ref().map(|s| &s.null) {
            None => DMatrix::zeros(self.columns, 0),
            Some(NullSpace::Basis(basis)) => basis.clone(),
            Some(NullSpace::ComplementOf(s_transposed)) => {
                full_qr(s_transposed)?.outside().transpose()
            }
        })
    }
}

/// The quick factorization of a wide A in units of its noise, if its rank is clearly full.
fn unpivoted(matrix: &DMatrix<f64>, columns: usize) -> Result<Option<Pivoted>, Failure> {
    /// How far above the noise the smallest singular value must be. Its estimate is from above,
    /// and within a small factor.
    const MARGIN: f64 = 1e4;
    if columns <= WIDE || matrix.nrows() < columns {
        return Ok(None);
    }
    let qr = Pivoted::in_order(matrix.clone(), columns)?;
    let triangle = qr.triangle();
    let mut probe = DMatrix::from_fn(columns, 1, |i, _| (i as f64).powi(2).cos());
    for _ in 0..4 {
        let unit = &probe / norm(probe.as_slice());
        probe = solve_upper(&triangle, solve_transposed(&triangle, unit));
    }
    Ok((norm(probe.as_slice()).sqrt() * MARGIN < 1.0).then_some(qr))
}

impl Redundancy {
    /// Takes the factorization of A / units, and the units in its order of columns.
    fn new(qr: &Pivoted, units: &[f64]) -> Result<Self, Failure> {
        let (rank, columns) = (qr.rank, units.len());
        let combinations = combinations(&qr.triangle(), &qr.dependent())?;
        let in_order = DMatrix::from_fn(columns, rank, |j, k| match j.checked_sub(rank) {
            None => f64::from(j == k),
            Some(dependent) => combinations[(k, dependent)] * units[j] / units[k],
        });
        let s_transposed = scatter_rows(&in_order, &qr.order, columns);
        let qr = full_qr(&s_transposed)?;
        Ok(Self {
            triangle: qr.triangle(),
            range: qr.inside().transpose(),
            null: match 4 * rank < columns {
                true => NullSpace::ComplementOf(s_transposed),
                false => NullSpace::Basis(qr.outside().transpose()),
            },
            order: qr.order,
        })
    }
}

/// The factorization of a tall matrix, carrying an identity along, which becomes the whole of Qᵀ.
fn full_qr(tall: &DMatrix<f64>) -> Result<Pivoted, Failure> {
    let (rows, columns) = tall.shape();
    let identity = DMatrix::identity(rows, rows);
    Pivoted::new(beside(&[tall, &identity]), columns, -1.0)
}

/// Each dependent column as a combination of the basic ones, all in units of their noise.
///
/// A coefficient that noise could explain is made exactly zero. Otherwise a copy of a column of
/// size 1e15 would seem to hold a tenth of the constant 1, and the weights of least norm would use it.
fn combinations(
    triangle: &DMatrix<f64>,
    dependent: &DMatrix<f64>,
) -> Result<DMatrix<f64>, Failure> {
    let rank = triangle.nrows();
    let uncertainties = column_norms(&solve_transposed(triangle, DMatrix::identity(rank, rank)));
    let mut combinations = solve_upper(triangle, dependent.clone());
    for j in 0..combinations.ncols() {
        let needed = |&k: &usize| combinations[(k, j)].abs() > uncertainties[k];
        let used: Vec<usize> = (0..rank).filter(needed).collect();
        if used.len() < rank.min(MOST_REFITTED)
            && let Some(combination) = refit(triangle, &used, column(dependent, j))?
        {
            column_mut(&mut combinations, j).copy_from_slice(combination.as_slice());
        }
    }
    Ok(combinations)
}

/// The combination of the `used` columns alone that gives `target`, if one does to within noise.
fn refit(
    triangle: &DMatrix<f64>,
    used: &[usize],
    target: &[f64],
) -> Result<Option<DMatrix<f64>>, Failure> {
    let problem = beside(&[&triangle.select_columns(used), &as_column(target)]);
    let qr = Pivoted::new(problem, used.len(), 0.0)?;
    let places: Vec<usize> = qr.order.iter().map(|&k| used[k]).collect();
    let combination = solve_upper(&qr.triangle(), qr.inside());
    let fits = norm(qr.outside().as_slice()) <= 1.0;
    Ok(fits.then(|| scatter_rows(&combination, &places, triangle.nrows())))
}
