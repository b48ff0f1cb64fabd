//! The normalized rule: the delta rule on rows of unit length, with the error of the original rows.

use delta::Pairs;
use nalgebra::DMatrix;
use numerics::symmetric::Basis;

use crate::frame::Frame;
use crate::{Dataset, Lms, Moments, Result};

/// A relative error from rounding that is worth telling of.
const VISIBLE: f64 = 1e-7;

impl Dataset {
    /// The [theory](Self::lms) of the normalized rule, which divides by ε + ‖x‖². The error is still
    /// measured on the rows as they are. That rule tends to a weighted fit, so even at a tiny rate
    /// its floor is above least squares.
    ///
    /// This makes two copies of the table while it works.
    pub fn normalized_lms_with(&self, epsilon: f64) -> Result<Lms> {
        // The rule is the same in any rotated and uniformly scaled frame. That of the modes drops
        // dependent inputs first, since rounding in the division could make them seem independent.
        let frame = &self.statistics()?.frame;
        let inputs = &frame.projector * self.pairs()?.inputs();
        let pairs = Pairs::new(inputs, self.table.targets().clone())?;
        let mut learned = Self::new(pairs.normalized_with(epsilon / frame.unit)?)?;
        (learned.row_limit, learned.batch) = (self.row_limit, self.batch);
        let basis = learned.basis()?;
        let mut lms = learned.theory(&basis)?;
        lms.measure_on(&Moments::of(&pairs)?, &basis, &learned.statistics()?.frame);
        lms.in_range()
    }
}

impl Lms {
    /// Measures the error on pairs other than those learned from.
    fn measure_on(&mut self, original: &Moments, basis: &Basis, frame: &Frame) {
        let (factor, outputs) = (original.factor().transpose(), original.outputs());
        let inputs = &frame.projector * factor.rows(0, original.inputs());
        let targets = factor.rows(original.inputs(), outputs);
        let residuals = targets - frame.optimum.transpose() * &inputs;
        let r = &inputs * inputs.transpose() / outputs as f64;
        self.base = residuals.norm_squared() / outputs as f64;
        self.readout = basis.coordinates(&r);

        // The rule tends to a weighted fit, at which the unweighted error's gradient is not zero.
        let slopes = (inputs * residuals.transpose()).component_mul(&frame.optimum);
        for (group, &eigenvalue) in basis.groups.iter().zip(&self.eigenvalues) {
            let slope = slopes.rows_range(group.clone()).sum();
            self.transients
                .push((eigenvalue, 2.0 * slope / outputs as f64));
        }
        let errors = r.component_mul(&(&frame.optimum * frame.optimum.transpose()));
        if self.approximation.reduced {
            self.restore_start(basis, &errors);
        }
        // The error at the start is known, so the gap from it measures the rounding in this sum.
        let start = targets.norm_squared() / outputs as f64;
        let miss = (self.curve(self.bound).at(0.0) - start).abs();
        self.approximation.rounded = miss.max(f64::EPSILON * errors.trace()) > VISIBLE * start;
    }

    /// A diagonal basis leaves out the starting error that two modes share, which is not zero
    /// on the original rows, whose modes differ. This puts it back, to decay as the mean does.
    fn restore_start(&mut self, basis: &Basis, errors: &DMatrix<f64>) {
        for a in basis.groups.len()..basis.size() {
            // The sums below hold this part too.
            let counted = self.readout[a] * self.start[a];
            self.transients.push((self.pull[a], -counted));
        }
        for (a, rows) in basis.groups.iter().enumerate() {
            for (b, columns) in basis.groups[..=a].iter().enumerate() {
                let error = errors.view_range(rows.clone(), columns.clone()).sum();
                let missing = if a == b {
                    error - self.readout[a] * self.start[a]
                } else {
                    2.0 * error
                };
                // A mode alone in its group is all in the basis.
                if a != b || rows.len() > 1 {
                    self.transients
                        .push((self.eigenvalues[a] + self.eigenvalues[b], missing));
                }
            }
        }
    }
}
