//! The rows of a table in the coordinates of its modes, for taking fourth moments.

use std::fmt;
use std::ops::Range;

use nalgebra::DMatrix;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::linalg::vector::dot;
use crate::linalg::{column, scale_columns, scale_rows};
use crate::parallel::{blocks, map_parts, rows_per_part, threads};
use crate::{Dataset, Modes, Result};

/// Enough rows for matrix products to run at speed.
const BLOCK: usize = 256;

/// How a result from fourth moments falls short of exact, if it does. It prints as a phrase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Approximation {
    /// The number of rows used, if not all were. Long rows and those with large residuals count
    /// most, and are the likeliest to be in the sample.
    pub sampled_rows: Option<usize>,
    /// Whether there were too many modes to follow the correlation of every pair of them.
    pub reduced: bool,
}

impl Approximation {
    /// Whether nothing was sampled or left out.
    pub fn is_exact(self) -> bool {
        self == Self::default()
    }
}

impl fmt::Display for Approximation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const REDUCED: &str = "leaving out most correlations between modes";
        match (self.sampled_rows, self.reduced) {
            (None, false) => write!(f, "exact"),
            (None, true) => write!(f, "approximated by {REDUCED}"),
            (Some(rows), false) => write!(f, "estimated from a sample of {rows} rows"),
            (Some(rows), true) => write!(f, "estimated from a sample of {rows} rows, {REDUCED}"),
        }
    }
}

/// Coordinates along the modes that are not zero, in units that make λmax = 1.
pub(crate) struct Frame {
    /// λmax.
    pub(crate) unit: f64,
    pub(crate) eigenvalues: Vec<f64>,
    /// Modes × inputs.
    projector: DMatrix<f64>,
    /// The least-squares weights on the inputs, outputs × inputs.
    pub(crate) weights: DMatrix<f64>,
    /// The same on the modes, modes × outputs.
    pub(crate) optimum: DMatrix<f64>,
}

/// Some weighted pairs in a [`Frame`], one a column.
pub(crate) struct Block {
    pub(crate) inputs: DMatrix<f64>,
    /// What least squares leaves of the targets.
    pub(crate) residuals: DMatrix<f64>,
    pub(crate) weights: Vec<f64>,
}

impl Frame {
    pub(crate) fn new(modes: &Modes) -> Result<Self> {
        let unit = modes.largest()?;
        let eigenvalues: Vec<f64> = modes.positive().iter().map(|value| value / unit).collect();
        let roots: Vec<f64> = eigenvalues.iter().map(|value| value.sqrt()).collect();
        let mut axes = modes.whitener.clone();
        scale_columns(&mut axes, &roots);
        let mut optimum = modes.coordinates.clone();
        scale_rows(
            &mut optimum,
            &roots.iter().map(|root| root.recip()).collect::<Vec<_>>(),
        );
        Ok(Self {
            unit,
            eigenvalues,
            projector: axes.transpose(),
            weights: (&modes.whitener * &modes.coordinates).transpose(),
            optimum,
        })
    }

    /// Takes pairs one a column.
    pub(crate) fn block(
        &self,
        inputs: &DMatrix<f64>,
        targets: DMatrix<f64>,
        weights: Vec<f64>,
    ) -> Block {
        Block {
            inputs: &self.projector * inputs,
            residuals: self.residuals(inputs, targets),
            weights,
        }
    }

    fn residuals(&self, inputs: &DMatrix<f64>, mut targets: DMatrix<f64>) -> DMatrix<f64> {
        targets.gemm(-1.0, &self.weights, inputs, 1.0);
        targets
    }
}

/// All the rows of a table, or a weighted sample that stands for them.
pub(crate) struct Cloud<'a> {
    data: &'a Dataset,
    pub(crate) frame: &'a Frame,
    /// The chosen rows, each with its weight.
    sample: Option<Vec<(usize, f64)>>,
}

impl<'a> Cloud<'a> {
    /// Samples if the table has more rows than its own limit, or else than `affordable`.
    pub(crate) fn new(data: &'a Dataset, frame: &'a Frame, affordable: usize) -> Self {
        let limit = data.row_limit.unwrap_or(affordable);
        let sample = (data.rows() > limit).then(|| sample(&influences(data, frame), limit));
        Self {
            data,
            frame,
            sample,
        }
    }

    pub(crate) fn sampled_rows(&self) -> Option<usize> {
        self.sample.as_ref().map(Vec::len)
    }

    /// The sum of what `add` adds, to a zero matrix of this shape, for each block and its rows.
    pub(crate) fn sum(
        &self,
        shape: (usize, usize),
        add: &(dyn Fn(&Block, &[usize], &mut DMatrix<f64>) + Sync),
    ) -> DMatrix<f64> {
        let len = self.sampled_rows().unwrap_or(self.data.rows());
        let parts = map_parts(len, rows_per_part(self.data.inputs()), threads(), |range| {
            let mut sum = DMatrix::zeros(shape.0, shape.1);
            for range in blocks(range, BLOCK) {
                let (rows, weights) = self.rows(range);
                let targets = self.data.table().targets().select_columns(&rows);
                add(
                    &self
                        .frame
                        .block(&self.data.inputs_at(&rows), targets, weights),
                    &rows,
                    &mut sum,
                );
            }
            sum
        });
        parts.into_iter().sum()
    }

    fn rows(&self, range: Range<usize>) -> (Vec<usize>, Vec<f64>) {
        match &self.sample {
            Some(sample) => sample[range].iter().copied().unzip(),
            None => range
                .map(|row| (row, 1.0 / self.data.rows() as f64))
                .unzip(),
        }
    }
}

/// ‖x‖² and ‖t − W x‖² of every row.
pub(crate) fn squared_lengths(data: &Dataset, frame: &Frame) -> Vec<(f64, f64)> {
    let weights = frame.weights.transpose();
    let parts = map_parts(
        data.rows(),
        rows_per_part(data.inputs()),
        threads(),
        |rows| {
            let mut input = vec![0.0; data.inputs()];
            let mut lengths = Vec::with_capacity(rows.len());
            crate::linalg::vector::fast(
                #[inline(always)]
                || {
                    for row in rows {
                        data.write_input(row, &mut input);
                        let mut error = 0.0;
                        for (o, target) in column(data.table().targets(), row).iter().enumerate() {
                            error += (target - dot(column(&weights, o), &input)).powi(2);
                        }
                        lengths.push((dot(&input, &input), error));
                    }
                },
            );
            lengths
        },
    );
    parts.concat()
}

/// Each row's part in the fourth moments ‖x‖⁴ and ‖e‖² ‖x‖², and an equal part for every row.
fn influences(data: &Dataset, frame: &Frame) -> Vec<f64> {
    let lengths = squared_lengths(data, frame);
    let moments = |&(x, e): &(f64, f64)| ((x / frame.unit).powi(2), x / frame.unit * e);
    let add = |sums: (f64, f64), row: (f64, f64)| (sums.0 + row.0, sums.1 + row.1);
    let totals = lengths
        .iter()
        .map(moments)
        .fold((0.0, f64::MIN_POSITIVE), add);
    let equal = 1.0 / lengths.len() as f64;
    let influence = |(x, e): (f64, f64)| equal + x / totals.0 + e / totals.1;
    lengths.iter().map(moments).map(influence).collect()
}

/// About `size` rows or fewer, chosen in proportion to their influence and weighted to undo that.
/// One is drawn from each of `size` equal slices of the total influence, by a fixed seed.
fn sample(influences: &[f64], size: usize) -> Vec<(usize, f64)> {
    let per_draw = influences.iter().sum::<f64>() / size as f64;
    let mut rng = Pcg64::seed_from_u64(0);
    let (mut reached, mut slice, mut mark) = (0.0, 0.0, rng.random::<f64>());
    let mut chosen = Vec::with_capacity(size);
    for (row, influence) in influences.iter().enumerate() {
        let chance = influence / per_draw;
        let mut draws = 0.0;
        if chance >= 1.0 {
            draws = chance;
        } else {
            reached += chance;
            while mark < reached {
                (draws, slice) = (draws + 1.0, slice + 1.0);
                mark = slice + rng.random::<f64>();
            }
        }
        if draws > 0.0 {
            chosen.push((row, draws / chance / influences.len() as f64));
        }
    }
    chosen
}
