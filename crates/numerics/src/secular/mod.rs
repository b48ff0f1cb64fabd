//! The secular equation: the eigenvalues of a symmetric matrix as a feature, which is a row and
//! its column, is added or dropped.
//!
//! Poles that are uncoupled or repeated stay eigenvalues, and are set aside here. What remains is
//! an equation with distinct poles and exactly one root in each gap.

mod corner;
mod equation;
mod point;
mod root;
mod sums;
mod vectors;
mod wide;

use nalgebra::{DMatrix, DVector};

use corner::Corners;
use equation::Equation;
use point::Point;
use wide::{Wide, pairwise};

/// A secular equation over finite, ascending poles.
pub struct Secular {
    poles: Vec<f64>,
    couplings: Vec<Wide>,
    /// The poles whose coupling is not zero, ascending. Equal ones make one pole of the equation.
    coupled: Vec<usize>,
    equation: Equation,
}

/// Where an eigenvalue comes from.
enum Source<'a> {
    /// The root of the equation that has this index.
    Root(usize),
    /// A pole with no coupling.
    Uncoupled(usize),
    /// The last of these equal poles.
    Repeated(&'a [usize]),
}

impl Secular {
    /// The eigenvalues of diag(λ) with a border z and a corner σ²: Σ zᵢ²/(λ − λᵢ) = λ − σ².
    pub fn adding(poles: &[f64], couplings: &[f64], variance: f64) -> Self {
        let corners = Corners::new(poles, couplings, variance);
        Self::new(poles, couplings, Some(corners))
    }

    /// Σ qᵢ²/(λ − λᵢ) = 0, where q is the dropped feature's row of Q.
    pub fn dropping(poles: &[f64], row: &[f64]) -> Self {
        Self::new(poles, row, None)
    }

    fn new(poles: &[f64], couplings: &[f64], corners: Option<Corners>) -> Self {
        let coupled: Vec<usize> = (0..poles.len()).filter(|&i| couplings[i] != 0.0).collect();
        let couplings: Vec<Wide> = couplings.iter().map(|&z| z.into()).collect();
        let merged = |group: &[usize]| (poles[group[0]], weight(&couplings, group));
        let (distinct, weights) = groups(poles, &coupled).map(merged).unzip();
        let equation = Equation::new(distinct, weights, corners);
        Self {
            poles: poles.to_vec(),
            couplings,
            coupled,
            equation,
        }
    }

    /// The new eigenvalues, ascending.
    pub fn values(&self) -> DVector<f64> {
        values_of(&self.modes(&self.roots()))
    }

    /// Some of the new eigenvalues, ascending, in O(n) time: among them are the smallest, the
    /// smallest that is not zero, and the largest.
    pub fn outer_values(&self) -> DVector<f64> {
        let count = self.equation.root_count();
        let outer = (0..count).filter(|&k| k < 2 || k + 1 == count);
        let roots: Vec<Point> = outer.map(|k| root::find(&self.equation, k)).collect();
        values_of(&self.modes(&roots))
    }

    /// The new eigenvalues, ascending, and their unit vectors Ψ in the old modes' coordinates.
    /// When a feature is added, its own part β is in an extra, last row.
    pub fn eigenpairs(&self) -> (DVector<f64>, DMatrix<f64>) {
        let roots = self.roots();
        let modes = self.modes(&roots);
        let vectors = vectors::of(&self.equation, &roots);
        let directions = self.directions();
        let n = self.poles.len();
        let rows = n + usize::from(self.equation.adds());
        let mut psi = DMatrix::zeros(rows, modes.len());
        for ((_, source), column) in modes.iter().zip(psi.as_mut_slice().chunks_mut(rows)) {
            match *source {
                Source::Root(k) => {
                    let (merged, beta) = &vectors[k];
                    for (&i, &(group, share)) in self.coupled.iter().zip(&directions) {
                        column[i] = share * merged[group];
                    }
                    column[n..].fill(*beta);
                }
                Source::Uncoupled(i) => column[i] = 1.0,
                Source::Repeated(group) => self.write_uncoupled(group, column),
            }
        }
        (values_of(&modes), psi)
    }

    fn roots(&self) -> Vec<Point> {
        let count = self.equation.root_count();
        (0..count).map(|k| root::find(&self.equation, k)).collect()
    }

    /// The given roots and the poles that stay, ascending.
    fn modes(&self, roots: &[Point]) -> Vec<(f64, Source<'_>)> {
        let roots = (0..roots.len()).map(|k| (roots[k].value().to_f64(), Source::Root(k)));
        let uncoupled = (0..self.poles.len()).filter(|&i| self.couplings[i].is_zero());
        let uncoupled = uncoupled.map(|i| (self.poles[i], Source::Uncoupled(i)));
        let repeated = groups(&self.poles, &self.coupled).flat_map(|group| {
            (2..=group.len()).map(|end| (self.poles[group[0]], Source::Repeated(&group[..end])))
        });
        let mut modes: Vec<_> = roots.chain(uncoupled).chain(repeated).collect();
        modes.sort_by(|a, b| a.0.total_cmp(&b.0));
        modes
    }

    /// For each coupled pole: which pole of the equation it joins, and its part of the unit vector
    /// along that group's couplings.
    fn directions(&self) -> Vec<(usize, f64)> {
        let groups = groups(&self.poles, &self.coupled).enumerate();
        let parts = groups.flat_map(|(index, group)| {
            let length = weight(&self.couplings, group).sqrt();
            let part = move |&i: &usize| (index, (self.couplings[i] / length).to_f64());
            group.iter().map(part)
        });
        parts.collect()
    }

    /// Writes the mix of equal poles that the feature does not couple to: the unit vector in the
    /// plane of the last pole and the earlier ones' couplings, at right angles to all the couplings.
    fn write_uncoupled(&self, group: &[usize], column: &mut [f64]) {
        let (earlier, last) = (&group[..group.len() - 1], group[group.len() - 1]);
        let before = weight(&self.couplings, earlier).sqrt();
        let length = weight(&self.couplings, group).sqrt();
        let factor = self.couplings[last] / (before * length);
        for &i in earlier {
            column[i] = (self.couplings[i] * factor).to_f64();
        }
        column[last] = -(before / length).to_f64();
    }
}

/// The coupled poles, in runs of equal ones.
fn groups<'a>(poles: &'a [f64], coupled: &'a [usize]) -> impl Iterator<Item = &'a [usize]> {
    coupled.chunk_by(|&i, &j| poles[i] == poles[j])
}

/// Σ zᵢ² over a group.
fn weight(couplings: &[Wide], group: &[usize]) -> Wide {
    pairwise(0..group.len(), &|k| {
        couplings[group[k]] * couplings[group[k]]
    })
}

fn values_of(modes: &[(f64, Source)]) -> DVector<f64> {
    DVector::from_iterator(modes.len(), modes.iter().map(|mode| mode.0))
}
