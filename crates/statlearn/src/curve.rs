use delta::Rate;
use nalgebra::DMatrix;
use numerics::geometric::{self, convolved, power};

/// The search for a step ends here. No run could be nearly so long.
const MOST_STEPS: f64 = 1e300;

/// A predicted learning curve: the expected mean squared error after any number of steps from
/// zero weights.
///
/// It is a sum of geometric terms, so a late step costs no more than an early one. Steps are whole
/// numbers held in an `f64`, as a badly conditioned table can need more than a `u64` holds.
#[derive(Clone, Debug)]
pub struct Curve {
    pub(crate) base: f64,
    pub(crate) terms: Vec<Term>,
    /// What each step takes from each mode of the mean weights' error, as a fraction.
    pub(crate) mean_decays: Vec<f64>,
    /// What each mode of the mean (row) adds to each of the first terms (column) on the first step.
    pub(crate) coupling: DMatrix<f64>,
}

/// A part of the error that follows e ← (1 − decay) e + drive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    pub(crate) decay: f64,
    pub(crate) start: f64,
    pub(crate) drive: f64,
}

impl Curve {
    /// The curve of steepest descent (Bakker's Eqs. 5 and 8), from each mode's eigenvalue and
    /// [share](crate::Modes::shares): ξmin + Σ shareₖ (1 − η λₖ)²ⁿ.
    pub fn descent(
        modes: impl IntoIterator<Item = (f64, f64)>,
        least_mse: f64,
        rate: Rate,
    ) -> Self {
        let (mut base, mut terms) = (least_mse, Vec::new());
        for (eigenvalue, start) in modes {
            let step = rate.as_stone() * eigenvalue;
            if step == 0.0 {
                base += start;
            } else if start != 0.0 {
                terms.push(Term {
                    decay: step * (2.0 - step),
                    start,
                    drive: 0.0,
                });
            }
        }
        Self {
            base,
            terms,
            mean_decays: Vec::new(),
            coupling: DMatrix::zeros(0, 0),
        }
    }

    /// The expected error after this many steps, rounded to a whole number that is not negative.
    /// It is infinite where an unstable curve overflows.
    pub fn at(&self, steps: f64) -> f64 {
        let steps = steps.round().clamp(0.0, MOST_STEPS);
        let own = |term: &Term| {
            let driven = term.drive * geometric::sum(term.decay, steps);
            term.start * power(term.decay, steps) + driven
        };
        let mse = self.base + self.terms.iter().map(own).sum::<f64>() + self.coupled(steps);
        if mse.is_finite() {
            mse.max(0.0)
        } else {
            f64::INFINITY
        }
    }

    /// The error at which the curve levels off, or `None` if it grows without limit.
    pub fn floor(&self) -> Option<f64> {
        let stable = self
            .terms
            .iter()
            .all(|term| term.decay > 0.0 && term.decay < 2.0);
        let excess: f64 = self.terms.iter().map(|term| term.drive / term.decay).sum();
        stable.then_some((self.base + excess).max(0.0))
    }

    /// The first step at which the expected error is at most `mse`, if there is one. Steps are
    /// doubled and then bisected, so a dip that is over within one doubling can be missed.
    pub fn steps_to(&self, mse: f64) -> Option<f64> {
        let (mut before, mut after) = (0.0, 0.0);
        let mut last = f64::NAN;
        loop {
            let error = self.at(after);
            if error <= mse {
                break;
            }
            let level = error == last && self.has_settled(after);
            if level || error == f64::INFINITY || after >= MOST_STEPS {
                return None;
            }
            (before, after, last) = (after, (2.0 * after).max(1.0), error);
        }
        loop {
            let middle = f64::midpoint(before, after).floor();
            if middle <= before || middle >= after {
                return Some(after);
            }
            if self.at(middle) <= mse {
                after = middle;
            } else {
                before = middle;
            }
        }
    }

    fn has_settled(&self, steps: f64) -> bool {
        self.terms
            .iter()
            .all(|term| power(term.decay, steps) == 0.0)
    }

    /// What the decaying mean has fed into the terms.
    fn coupled(&self, steps: f64) -> f64 {
        let means: Vec<f64> = self.mean_decays.iter().map(|&e| power(e, steps)).collect();
        let mut sum = 0.0;
        for (term, couplings) in self.terms.iter().zip(self.coupling.column_iter()) {
            let (d, own) = (term.decay, power(term.decay, steps));
            for ((&e, mean), coupling) in self.mean_decays.iter().zip(&means).zip(&couplings) {
                // The plain quotient is quicker, but cancels while the two powers are close.
                let apart = steps * (e - d).abs() > 1e-2 && (e - d).abs() > 1e-3 * d.abs();
                sum += coupling
                    * if apart {
                        (own - mean) / (e - d)
                    } else {
                        convolved(d, e, steps)
                    };
            }
        }
        sum
    }
}
