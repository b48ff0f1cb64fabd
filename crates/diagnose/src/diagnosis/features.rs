//! Each feature added and dropped, by Bakker's Eq. 17, from one decomposition.

use border::Spectrum;
use nalgebra::DMatrix;
use serde_json::{Value, json};
use statlearn::Modes;

use crate::forecast::Yardstick;
use crate::words::{cell, number, roughly};
use crate::{Problem, Result};

/// Following every mode through every feature costs inputs⁴, so it stops here.
pub(super) const MOST_FOLLOWED: usize = 600;

/// How some set of inputs learns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Speed {
    pub(super) condition: Option<f64>,
    /// Of steepest descent, to come near `error`.
    pub(super) steps: Option<f64>,
    /// Of least squares.
    pub(super) error: f64,
}

impl Speed {
    pub(super) const HEADER: [&str; 3] = ["condition number", "descent steps", "least error"];

    pub(super) fn of(modes: &Modes, yardstick: Yardstick) -> Self {
        Self {
            condition: modes.condition_number(),
            steps: yardstick.descent_steps_of(modes),
            error: modes.least_mse(),
        }
    }

    fn after_bordering(modes: &border::Modes, error: f64, yardstick: Yardstick) -> Self {
        let share = |(k, &value): (usize, &f64)| {
            let correlations = modes.shares.row(k) / value.sqrt();
            (
                value,
                correlations.norm_squared() / modes.shares.ncols() as f64,
            )
        };
        let learned = modes
            .values
            .iter()
            .enumerate()
            .filter(|(_, value)| **value > 0.0);
        Self {
            condition: modes.extremes().and_then(|ends| ends.condition_on_range()),
            steps: yardstick.descent_steps(&learned.map(share).collect::<Vec<_>>(), error),
            error,
        }
    }

    pub(super) fn cells(self) -> [String; 3] {
        [
            cell(self.condition, number),
            cell(self.steps, roughly),
            number(self.error),
        ]
    }

    pub(super) fn to_json(self) -> Value {
        json!({"condition_number": self.condition, "descent_steps": self.steps, "mse": self.error})
    }
}

/// The first so many inputs.
#[derive(Clone, Debug)]
pub(super) struct Added {
    pub(super) eigenvalues: Vec<f64>,
    pub(super) speed: Speed,
}

#[derive(Clone, Debug)]
pub(super) struct Features {
    /// One for each feature.
    pub(super) without: Vec<Speed>,
    /// One for each input, or none if there are too many.
    pub(super) added: Vec<Added>,
}

impl Features {
    pub(super) fn new(problem: &Problem, modes: &Modes, yardstick: Yardstick) -> Result<Self> {
        let spectrum = Spectrum::from_parts(modes.eigenvalues(), modes.vectors())?;
        let correlations = modes.target_correlations();
        let (ends, errors) = (spectrum.drop_each(), modes.least_mse_without());
        let inputs = problem.inputs();
        let condition = |input: usize| ends.get(input).and_then(|ends| ends.condition_on_range());

        let mut followed: Vec<_> = (problem.offset()..inputs).collect();
        if inputs > MOST_FOLLOWED {
            let key = |&input: &usize| condition(input).unwrap_or(0.0);
            followed.sort_by(|a, b| key(a).total_cmp(&key(b)));
            followed.truncate(20);
            followed.push(inputs - 1);
        }
        let without = |input| {
            let (condition, error) = (condition(input), errors[input]);
            if !followed.contains(&input) {
                return Ok(Speed {
                    condition,
                    steps: None,
                    error,
                });
            }
            let rest = spectrum.modes_without(input, &correlations)?;
            Ok(Speed::after_bordering(&rest, error, yardstick))
        };
        let without = (problem.offset()..inputs)
            .map(without)
            .collect::<Result<_>>()?;
        if inputs > MOST_FOLLOWED {
            return Ok(Self {
                without,
                added: Vec::new(),
            });
        }

        let leading = spectrum.leading_modes(&correlations)?;
        let add = |(first, error): (&border::Modes, f64)| Added {
            eigenvalues: first.values.as_slice().to_vec(),
            speed: Speed::after_bordering(first, error, yardstick),
        };
        let added = leading
            .iter()
            .zip(leading_errors(modes, &leading))
            .map(add)
            .collect();
        Ok(Self { without, added })
    }
}

/// The least error with the first input, the first two, and so on.
///
/// Subtracting the shares from the error at the start would cancel. So this is Gram–Schmidt on
/// Λ^½ Qᵀ, whose columns have the same inner products as the inputs, and it sums what is left.
fn leading_errors(modes: &Modes, leading: &[border::Modes]) -> Vec<f64> {
    let (n, correlations) = (leading.len(), modes.target_correlations());
    let (roots, outputs) = (modes.eigenvalues().map(f64::sqrt), correlations.ncols());
    let mut columns = DMatrix::from_fn(n, n + outputs, |k, j| match j.checked_sub(n) {
        _ if roots[k] == 0.0 => 0.0,
        None => roots[k] * modes.vectors()[(j, k)],
        Some(output) => correlations[(k, output)] / roots[k],
    });
    let mut rank = 0;
    let error = |(j, first): (usize, &border::Modes)| {
        let new_rank = first.values.iter().filter(|value| **value > 0.0).count();
        let direction = columns.column(j).try_normalize(0.0);
        if let Some(direction) = direction.filter(|_| new_rank > rank) {
            let mut rest = columns.columns_range_mut(j..);
            rest.ger(-1.0, &direction, &rest.tr_mul(&direction), 1.0);
        }
        rank = new_rank;
        let left = columns.columns_range(n..).norm_squared() / outputs as f64;
        modes.least_mse() + if rank < modes.rank() { left } else { 0.0 }
    };
    leading.iter().enumerate().map(error).collect()
}
