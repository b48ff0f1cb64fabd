//! Regression's error at each row, when it is fitted without that row.

use nalgebra::DMatrix;
use numerics::matrix::{beside, column_dots, scale_columns};
use numerics::parallel::{blocks, map_rows};

use crate::{Dataset, Result, Scale, Split};

/// Where a leverage is within this of 1, dividing by the gap would magnify rounding too much.
const ALONE: f64 = 1e-6;

/// The refits may cost about this many multiplications in all.
const AFFORDABLE: f64 = 2e8;

/// However large the table is, this many refits are allowed.
const FEWEST_REFITS: usize = 5;

impl Dataset {
    /// The error t − y at each row (outputs × rows) of the [regression](Self::regression) that is
    /// scaled and fitted without that row. Their mean square estimates the error on new rows.
    ///
    /// For most rows this is the residual over 1 − h, where h is the row's leverage. A row with
    /// h = 1 has a direction to itself, so the fit is made again without it. If a large table has
    /// very many such rows, they are left out in five or more groups, and not singly.
    pub fn leave_one_out(&self) -> Result<DMatrix<f64>> {
        let rows = self.rows();
        Split::in_time(rows, 1)?;
        let is = |scale| self.features.iter().all(|input| input.scale == scale);
        if is(Scale::None) && self.moments().span()?.rank() == rows {
            return self.left_out_of_exact_fit();
        }
        // With a bias, scaling changes no fitted value, and centred features keep more digits.
        let (mut errors, gaps) = match self.bias && !is(Scale::Standardize) {
            true => self.scaled(Scale::Standardize).by_leverage()?,
            false => self.by_leverage()?,
        };
        // Without a bias, the mean that centring takes away changes the fit, and every row moves it.
        let leaks = !self.bias && !is(Scale::None);
        let alone = Vec::from_iter((0..rows).filter(|&row| leaks || gaps[row] < ALONE));

        let cost = rows as f64 * (self.table.inputs().nrows() as f64 + 10.0).powi(2);
        let refits = ((AFFORDABLE / cost) as usize).max(FEWEST_REFITS);
        for first in 0..refits.min(alone.len()) {
            let group = Vec::from_iter(alone.iter().copied().skip(first).step_by(refits));
            let split = Split::holding(rows, |row| group.binary_search(&row).is_ok())?;
            let (learned, new) = self.split(&split)?;
            let found = new.errors(&learned.regression()?)?;
            for (&row, error) in group.iter().zip(found.column_iter()) {
                errors.set_column(row, &error);
            }
        }
        Ok(errors)
    }

    /// Each row's residual over 1 − h, and 1 − h itself.
    fn by_leverage(&self) -> Result<(DMatrix<f64>, Vec<f64>)> {
        let (modes, count) = (self.modes()?, self.rows() as f64);
        let (whitener, weights) = (modes.whitener.transpose(), modes.coordinates.transpose());
        let of_block = |rows| {
            let rows = Vec::from_iter(rows);
            let white = &whitener * self.inputs_at(&rows);
            let gaps = Vec::from_iter(column_dots(&white, &white).iter().map(|x| 1.0 - x / count));
            let mut errors = self.targets_at(&rows) - &weights * white;
            scale_columns(&mut errors, &Vec::from_iter(gaps.iter().map(|x| x.recip())));
            (errors, gaps)
        };
        let parts = map_rows(self.rows(), |rows| {
            Vec::from_iter(blocks(rows, 256).map(of_block))
        });
        let (errors, gaps): (Vec<_>, Vec<_>) = parts.into_iter().flatten().unzip();
        Ok((beside(&Vec::from_iter(&errors)), gaps.concat()))
    }

    /// If the rows are independent, column i of X⁺ is the one direction c that only row i sees. The
    /// weights of least norm lose their part along it, so the error at that row is w·c / ‖c‖².
    fn left_out_of_exact_fit(&self) -> Result<DMatrix<f64>> {
        let whitener = &self.modes()?.whitener;
        let white = whitener.tr_mul(self.pairs()?.inputs());
        let directions = whitener * white / self.rows() as f64;
        let mut errors = self.moments().limit()? * &directions;
        let squares = column_dots(&directions, &directions);
        let inverses = Vec::from_iter(squares.iter().map(|x| x.recip()));
        scale_columns(&mut errors, &inverses);
        Ok(errors)
    }
}
