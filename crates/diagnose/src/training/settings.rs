//! How to train.

use delta::{Rate, Rule};

use crate::plan::Plan;

/// The order in which rows are presented.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    /// Drawn at random, with replacement.
    #[default]
    Random,
    /// First to last, over and over.
    File,
}

/// How long to train.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// Changes of the weights.
    Steps(usize),
    /// A step for each row or batch, or one step of steepest descent.
    Sweeps(usize),
}

/// How to train. Start from the default, and change what you need.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The delta rule by default.
    pub rule: Rule,
    /// By default, the one recommended for the rule.
    pub rate: Option<Rate>,
    /// The normalized rule divides by this plus ‖x‖², so that a quiet passage cannot magnify its
    /// noise. 0 by default. The other rules do not use it.
    pub epsilon: f64,
    /// Random by default.
    pub order: Order,
    /// By default, until the slowest mode has settled, but no more than a few seconds' worth.
    pub length: Option<Length>,
    /// Whether to give the mean of the later half of the iterates, and not the last.
    pub average: bool,
    /// For the random order.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rule: Rule::Delta,
            rate: None,
            epsilon: 0.0,
            order: Order::Random,
            length: None,
            average: false,
            seed: 0,
        }
    }
}

impl Settings {
    /// Whether the order is the file's, and the rule has an order.
    pub(crate) fn follows_file(&self) -> bool {
        self.order == Order::File && self.rule != Rule::Steepest
    }

    /// The rate that is used unless one is given.
    pub(crate) fn recommended(&self, plan: &Plan) -> Rate {
        match self.follows_file() {
            true => plan.theory.in_any_order,
            false => plan.theory.recommended,
        }
    }
}
