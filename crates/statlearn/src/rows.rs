//! The rows from which fourth moments are taken: all of a table's, or a sample that stands for them.

use std::ops::Range;

use nalgebra::DMatrix;
use numerics::matrix::{beside, column_dots};
use numerics::parallel::{blocks, map_rows};
use numerics::sampling::sample;

use crate::frame::Frame;
use crate::{Dataset, Result};

/// Enough rows for matrix products to run at speed.
const BLOCK: usize = 256;

/// However costly a row is, a sample has this many for each input.
const ROWS_PER_INPUT: usize = 10;

/// The statistics that take one pass over the rows.
#[derive(Clone, Debug)]
pub(crate) struct RowStatistics {
    pub(crate) frame: Frame,
    /// The largest ‖x‖².
    pub(crate) longest: f64,
    /// Each row's part in E\[‖x‖⁴\] and in E\[‖e‖² ‖x‖²\], and an equal part for every row.
    influences: Vec<f64>,
    /// Every row in the frame, if the table is so short that it is never sampled.
    projected: Option<DMatrix<f64>>,
}

impl RowStatistics {
    pub(crate) fn of(data: &Dataset) -> Result<Self> {
        let frame = Frame::new(data.modes()?)?;
        let parts = map_rows(data.rows(), |rows| {
            let of_block = |rows| squared_lengths(data, &frame, rows);
            blocks(rows, BLOCK).flat_map(of_block).collect::<Vec<_>>()
        });
        let lengths = parts.iter().flatten();
        let moments = lengths
            .clone()
            .map(|(x, e)| ((x / frame.unit).powi(2), x / frame.unit * e));
        let add = |sums: (f64, f64), row: (f64, f64)| (sums.0 + row.0, sums.1 + row.1);
        let totals = moments.clone().fold((0.0, f64::MIN_POSITIVE), add);
        let influence = |(x, e): (f64, f64)| 1.0 / data.rows() as f64 + x / totals.0 + e / totals.1;
        let short = data.rows() <= ROWS_PER_INPUT * data.inputs();
        let project = |rows: Range<usize>| &frame.projector * data.inputs_at(&Vec::from_iter(rows));
        let all = || beside(&Vec::from_iter(&map_rows(data.rows(), project)));
        Ok(Self {
            longest: lengths.fold(0.0, |longest, row| row.0.max(longest)),
            influences: moments.map(influence).collect(),
            projected: short.then(all),
            frame,
        })
    }

    /// These rows' inputs in the frame of the modes, one a column.
    pub(crate) fn project(&self, data: &Dataset, rows: &[usize]) -> DMatrix<f64> {
        match &self.projected {
            Some(all) => all.select_columns(rows),
            None => &self.frame.projector * data.inputs_at(rows),
        }
    }
}

/// ‖x‖² and ‖e‖² of some rows, where e is the least-squares residual.
fn squared_lengths(data: &Dataset, frame: &Frame, rows: Range<usize>) -> Vec<(f64, f64)> {
    let rows: Vec<usize> = rows.collect();
    let x = data.inputs_at(&rows);
    let e = frame.residuals(&x, data.targets_at(&rows));
    column_dots(&x, &x)
        .into_iter()
        .zip(column_dots(&e, &e))
        .collect()
}

/// Weighted rows of a table.
pub(crate) struct WeightedRows {
    rows: usize,
    /// The chosen rows, each with its weight, unless all count alike.
    sample: Option<Vec<(usize, f64)>>,
}

impl WeightedRows {
    /// Takes a sample if the table has more rows than its own limit, or else than are `affordable`.
    pub(crate) fn new(data: &Dataset, affordable: usize) -> Result<Self> {
        let (rows, influences) = (data.rows(), &data.statistics()?.influences);
        let limit = data.row_limit.unwrap_or(affordable);
        let limit = limit.max(ROWS_PER_INPUT * data.inputs());
        let sample = (rows > limit).then(|| sample(influences, limit));
        Ok(Self { rows, sample })
    }

    pub(crate) fn sampled_rows(&self) -> Option<usize> {
        self.sample.as_ref().map(Vec::len)
    }

    /// What `add(rows, weights, sum)` adds, block by block, to a zero matrix of this shape.
    pub(crate) fn sum(
        &self,
        shape: (usize, usize),
        add: impl Fn(&[usize], Vec<f64>, &mut DMatrix<f64>) + Sync,
    ) -> DMatrix<f64> {
        let len = self.sampled_rows().unwrap_or(self.rows);
        let equal = 1.0 / self.rows as f64;
        let parts = map_rows(len, |range| {
            let mut sum = DMatrix::zeros(shape.0, shape.1);
            for range in blocks(range, BLOCK) {
                let (rows, weights): (Vec<_>, Vec<_>) = match &self.sample {
                    Some(sample) => sample[range].iter().copied().unzip(),
                    None => range.map(|row| (row, equal)).unzip(),
                };
                add(&rows, weights, &mut sum);
            }
            sum
        });
        parts.into_iter().sum()
    }
}
