//! The fourth moments that drive the covariance of the weights.
//!
//! That covariance is a symmetric matrix over the modes. It is followed by its coordinates along
//! an orthonormal set of matrices Bₐ, so what matters of an input x is φₐ = xᵀ Bₐ x.

use std::f64::consts::SQRT_2;
use std::ops::Range;

use nalgebra::{DMatrix, DVector};

use crate::bounds::quadratic_forms;
use crate::cloud::{Block, Frame};
use crate::linalg::{column, column_mut, part, scale_columns};

/// Up to this rank every pair of modes is followed. That makes 300 coordinates.
pub(crate) const MOST_PAIRED: usize = 24;

/// Past this rank, modes with close eigenvalues are followed together.
const MOST_GROUPS: usize = 128;

/// The matrices Bₐ.
pub(crate) struct Basis {
    /// Runs of modes. Each has one matrix, which is the identity on it.
    groups: Vec<Range<usize>>,
    /// Pairs of different modes. Each has one matrix, with the two entries that they share.
    pairs: Vec<(usize, usize)>,
    /// One more matrix, with a zero diagonal.
    extra: Option<DMatrix<f64>>,
}

impl Basis {
    /// A basis of all symmetric matrices.
    pub(crate) fn complete(rank: usize) -> Self {
        Self {
            groups: (0..rank).map(|k| k..k + 1).collect(),
            pairs: (0..rank)
                .flat_map(|l| (0..l).map(move |k| (k, l)))
                .collect(),
            extra: None,
        }
    }

    /// The diagonal matrices, and the rest of `also`.
    pub(crate) fn diagonal(eigenvalues: &[f64], also: Option<&DMatrix<f64>>) -> Self {
        let extra = also.and_then(|matrix| {
            let mut extra = matrix.clone();
            extra.fill_diagonal(0.0);
            extra.try_normalize(1e-8 * matrix.norm())
        });
        Self {
            groups: groups(eigenvalues),
            pairs: Vec::new(),
            extra,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.groups.len() + self.pairs.len() + usize::from(self.extra.is_some())
    }

    /// Whether any two modes are followed together.
    pub(crate) fn merges_modes(&self) -> bool {
        self.groups.iter().any(|group| group.len() > 1)
    }

    /// The mean of `values` over each group of modes.
    pub(crate) fn group_means(&self, values: &[f64]) -> Vec<f64> {
        let mean =
            |group: &Range<usize>| values[group.clone()].iter().sum::<f64>() / group.len() as f64;
        self.groups.iter().map(mean).collect()
    }

    /// ⟨Bₐ, T Bₐ⟩, for the map T that multiplies each entry (k, l) by `factor(λₖ, λₗ)`.
    pub(crate) fn entrywise(&self, lambda: &[f64], factor: fn(f64, f64) -> f64) -> DVector<f64> {
        let diagonal: Vec<f64> = lambda.iter().map(|&value| factor(value, value)).collect();
        let mut factors = self.group_means(&diagonal);
        factors.extend(
            self.pairs
                .iter()
                .map(|&(k, l)| factor(lambda[k], lambda[l])),
        );
        factors.extend(self.extra.iter().map(|extra| {
            extra
                .map_with_location(|k, l, x| x * x * factor(lambda[k], lambda[l]))
                .sum()
        }));
        DVector::from_vec(factors)
    }

    /// The coordinates of R, which are also E\[φ\].
    pub(crate) fn correlations(&self, lambda: &[f64]) -> DVector<f64> {
        let mut coordinates = DVector::zeros(self.len());
        for (a, group) in self.groups.iter().enumerate() {
            coordinates[a] =
                lambda[group.clone()].iter().sum::<f64>() / (group.len() as f64).sqrt();
        }
        coordinates
    }

    /// The coordinates of the covariance of the weights' error at zero weights.
    pub(crate) fn start(&self, frame: &Frame) -> DVector<f64> {
        let (lambda, optimum) = (&frame.eigenvalues, &frame.optimum);
        let correlations = self.correlations(lambda);
        let mut start = DVector::zeros(self.len());
        // Weighted within a group, so that the error at the start is exact.
        for (a, group) in self.groups.iter().enumerate() {
            let shares = group
                .clone()
                .map(|k| lambda[k] * optimum.row(k).norm_squared());
            start[a] = shares.sum::<f64>() / correlations[a];
        }
        for (a, &(k, l)) in (self.groups.len()..).zip(&self.pairs) {
            start[a] = SQRT_2 * optimum.row(k).dot(&optimum.row(l));
        }
        start
    }

    /// φ of each input, in the first rows of a matrix with `rows` rows.
    fn forms(&self, inputs: &DMatrix<f64>, rows: usize) -> DMatrix<f64> {
        let mut forms = DMatrix::zeros(rows, inputs.ncols());
        let scales: Vec<f64> = self
            .groups
            .iter()
            .map(|g| 1.0 / (g.len() as f64).sqrt())
            .collect();
        for j in 0..inputs.ncols() {
            let x = column(inputs, j);
            let (of_groups, of_pairs) = column_mut(&mut forms, j).split_at_mut(self.groups.len());
            for ((form, group), scale) in of_groups.iter_mut().zip(&self.groups).zip(&scales) {
                *form = scale * x[group.clone()].iter().map(|x| x * x).sum::<f64>();
            }
            for (form, &(k, l)) in of_pairs.iter_mut().zip(&self.pairs) {
                *form = SQRT_2 * x[k] * x[l];
            }
        }
        if let Some(extra) = &self.extra {
            for (j, form) in quadratic_forms(extra, inputs).into_iter().enumerate() {
                forms[(self.len() - 1, j)] = form;
            }
        }
        forms
    }
}

/// Runs of ascending eigenvalues, each as narrow in ratio as their number allows.
fn groups(eigenvalues: &[f64]) -> Vec<Range<usize>> {
    if eigenvalues.len() <= MOST_GROUPS {
        return (0..eigenvalues.len()).map(|k| k..k + 1).collect();
    }
    let mut width: f64 = 1e-3;
    loop {
        let mut groups: Vec<Range<usize>> = Vec::new();
        for (k, &value) in eigenvalues.iter().enumerate() {
            match groups.last_mut() {
                Some(group) if value <= eigenvalues[group.start] * width.exp() => group.end += 1,
                _ => groups.push(k..k + 1),
            }
        }
        if groups.len() <= MOST_GROUPS {
            return groups;
        }
        width *= 1.2;
    }
}

/// Weighted sums over pairs, of (φ, ω) times (φ, e², u)ᵀ.
///
/// Here e is the least-squares residual, uₖ = e w*ₖ xₖ is its product with a mode's part of the
/// fitted response, and ω is how much the pair's squared error counts when a run is judged.
pub(crate) struct Sums(pub(crate) DMatrix<f64>);

impl Sums {
    pub(crate) fn shape(basis: &Basis) -> (usize, usize) {
        (basis.len() + 1, basis.len() + 1 + basis.groups.len())
    }

    /// Adds a block's pairs to `sums`. `importance` gives ω by a pair's place in the block.
    pub(crate) fn add(
        sums: &mut DMatrix<f64>,
        basis: &Basis,
        frame: &Frame,
        block: &Block,
        importance: &dyn Fn(usize) -> f64,
    ) {
        let (size, count) = (basis.len(), block.weights.len());
        let mut right = basis.forms(&block.inputs, sums.ncols());
        let mut left = part(&right, 0..size + 1, 0..count);
        let fitted = &frame.optimum * &block.residuals;
        for j in 0..count {
            left[(size, j)] = importance(j);
            let (x, fitted) = (column(&block.inputs, j), column(&fitted, j));
            let rest = &mut column_mut(&mut right, j)[size..];
            rest[0] = column(&block.residuals, j).iter().map(|e| e * e).sum();
            for (u, group) in rest[1..].iter_mut().zip(&basis.groups) {
                *u = group.clone().map(|k| x[k] * fitted[k]).sum();
            }
        }
        scale_columns(&mut left, &block.weights);
        sums.gemm(1.0, &left, &right.transpose(), 1.0);
    }

    fn size(&self) -> usize {
        self.0.nrows() - 1
    }

    /// E\[φ φᵀ\]: the map K ↦ E\[x xᵀ K x xᵀ\].
    pub(crate) fn fourth(&self) -> DMatrix<f64> {
        let fourth = part(&self.0, 0..self.size(), 0..self.size());
        (fourth.transpose() + fourth) / 2.0
    }

    /// E\[e² φ\].
    pub(crate) fn noise(&self) -> DVector<f64> {
        DVector::from_column_slice(&column(&self.0, self.size())[..self.size()])
    }

    /// E\[u φᵀ\].
    pub(crate) fn cross(&self) -> DMatrix<f64> {
        part(&self.0, 0..self.size(), self.size() + 1..self.0.ncols()).transpose()
    }

    /// E\[ω φ\] and E\[ω u\].
    pub(crate) fn judged(&self) -> (DVector<f64>, DVector<f64>) {
        let row: Vec<f64> = self.0.row(self.size()).iter().copied().collect();
        let (forms, rest) = row.split_at(self.size());
        (
            DVector::from_column_slice(forms),
            DVector::from_column_slice(&rest[1..]),
        )
    }
}
