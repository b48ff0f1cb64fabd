//! Moments that are counted from pairs: all at once, one at a time, or in merged parts.

use std::ops::Range;

use delta::Pairs;
use nalgebra::{DMatrix, DVector};

use crate::error::check;
use crate::linalg::householder::{BLOCK, absorb, absorb_root};
use crate::linalg::{as_column, beside, column};
use crate::parallel::{blocks, map_parts, map_rows, threads};
use crate::{Error, Moments, Result};

impl Moments {
    /// The moments of equally likely pairs.
    pub fn of(pairs: &Pairs) -> Result<Self> {
        let (inputs, targets) = (pairs.inputs(), pairs.targets());
        let size = inputs.nrows() + targets.nrows();
        let origin = DVector::from_iterator(size, means(inputs).into_iter().chain(means(targets)));
        let parts = map_rows(pairs.len(), size, |rows| {
            let mut root = DMatrix::zeros(size, size);
            for block in blocks(rows, BLOCK) {
                absorb(&mut root, deviations(pairs, block, origin.as_slice()));
            }
            root
        });
        let root = parts.into_iter().reduce(|mut root, part| {
            absorb_root(&mut root, &part);
            root
        });
        let root = root.expect("there is always a part") / (pairs.len() as f64).sqrt();
        Self::from_root(inputs.nrows(), Some(pairs.len()), origin, root).in_range()
    }

    /// The moments of no pairs yet, to [`push`](Self::push) or [`merge`](Self::merge) into.
    pub fn empty(inputs: usize, outputs: usize) -> Self {
        let size = inputs + outputs;
        Self::from_root(
            inputs,
            Some(0),
            DVector::zeros(size),
            DMatrix::zeros(size, size),
        )
    }

    /// Takes in one more pair. After an error the moments are as they were.
    pub fn push(&mut self, input: &[f64], target: &[f64]) -> Result<()> {
        check("input", &as_column(input), (self.inputs, 1))?;
        check("target", &as_column(target), (self.outputs(), 1))?;
        let pair = DVector::from_vec([input, target].concat());
        let no_spread = DMatrix::zeros(pair.len(), 0);
        self.merge(&Self::from_root(self.inputs, Some(1), pair, no_spread))
    }

    /// Takes in all the pairs that `other` has seen. After an error the moments are as they were.
    pub fn merge(&mut self, other: &Self) -> Result<()> {
        let shape = (self.outputs(), self.inputs);
        check(
            "other moments",
            &DMatrix::zeros(other.outputs(), other.inputs),
            shape,
        )?;
        let (ours, theirs) = self.count.zip(other.count).ok_or(Error::NotCounted)?;
        if theirs == 0 {
            return Ok(());
        }
        let count = ours.saturating_add(theirs);
        let (old, new) = (ours as f64 / count as f64, theirs as f64 / count as f64);
        let origin = if ours == 0 {
            &other.origin
        } else {
            &self.origin
        };
        let gap = (&other.origin - origin) + (&other.offset - &self.offset);
        let between = as_column(gap.as_slice()) * (old * new).sqrt();
        let mut root = &self.root * old.sqrt();
        absorb_root(&mut root, &beside(&[&(&other.root * new.sqrt()), &between]));
        let merged = Self {
            inputs: self.inputs,
            count: Some(count),
            origin: origin.clone(),
            offset: &self.offset + gap * new,
            root,
            removed: self.removed.sup(&other.removed),
        };
        *self = merged.in_range()?;
        Ok(())
    }
}

/// The mean of the columns. It is taken about the first, so that of a constant is exact.
fn means(patterns: &DMatrix<f64>) -> Vec<f64> {
    let (first, count) = (column(patterns, 0), patterns.ncols());
    let parts = map_parts(count, 1 << 16, threads(), |range| {
        let mut total = DVector::zeros(first.len());
        for block in blocks(range, BLOCK) {
            let mut sums = vec![0.0; first.len()];
            for pair in block {
                for ((sum, x), first) in sums.iter_mut().zip(column(patterns, pair)).zip(first) {
                    *sum += x - first;
                }
            }
            total += DVector::from_vec(sums);
        }
        total
    });
    let total: DVector<f64> = parts.into_iter().sum();
    let means = first.iter().zip(&total);
    means
        .map(|(first, sum)| first + sum / count as f64)
        .collect()
}

/// Some pairs less the origin, one a row.
fn deviations(pairs: &Pairs, range: Range<usize>, origin: &[f64]) -> DMatrix<f64> {
    let mut entries = Vec::with_capacity(range.len() * origin.len());
    let mut origin_of = origin.iter();
    for patterns in [pairs.inputs(), pairs.targets()] {
        let units = patterns.nrows();
        let block = &patterns.as_slice()[range.start * units..range.end * units];
        for (unit, origin) in (0..units).zip(&mut origin_of) {
            entries.extend(block.chunks_exact(units).map(|pair| pair[unit] - origin));
        }
    }
    DMatrix::from_vec(range.len(), origin.len(), entries)
}
