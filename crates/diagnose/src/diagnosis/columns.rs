//! The columns that add nothing, and those that make up the slowest mode.

use serde_json::Value;

use super::Diagnosis;
use crate::words::{list, name};
use crate::{Problem, Result};

/// Features, by their index, that the others and a bias can stand in for.
#[derive(Clone, Debug)]
pub(super) struct Redundancy {
    constant: Vec<usize>,
    /// Each with the earlier feature that it repeats, up to a factor and a shift.
    duplicates: Vec<(usize, usize)>,
    /// The rest of those in some linear dependency.
    dependent: Vec<usize>,
}

impl Redundancy {
    pub(super) fn new(standardized: &Problem) -> Result<Self> {
        let modes = standardized.data.modes()?;
        let null = modes
            .vectors()
            .columns(0, standardized.inputs() - modes.rank());
        let r = standardized.data.moments().r_i();
        let correlation = |i: usize, j: usize| r[(i + 1, j + 1)].abs();
        let (constant, mut dependent): (Vec<_>, Vec<_>) = (0..standardized.features.len())
            .filter(|j| null.row(j + 1).iter().any(|part| part.abs() > 1e-9))
            .partition(|&j| correlation(j, j) == 0.0);
        let original = |&j: &usize| {
            let same = |&&i: &&usize| i < j && correlation(i, j) > 1.0 - 1e-13;
            Some((j, *dependent.iter().find(same)?))
        };
        let duplicates: Vec<_> = dependent.iter().filter_map(original).collect();
        if constant.len() + duplicates.len() == null.ncols() {
            dependent.clear();
        }
        dependent.retain(|j| duplicates.iter().all(|(copy, _)| copy != j));
        Ok(Self {
            constant,
            duplicates,
            dependent,
        })
    }

    pub(super) fn sentences(&self, features: &[String]) -> Vec<String> {
        let names = |columns: &[usize]| list(columns.iter().map(|&j| name(&features[j])));
        let mut sentences = Vec::new();
        if !self.constant.is_empty() {
            let verb = if self.constant.len() == 1 {
                "is"
            } else {
                "are"
            };
            sentences.push(format!("{} {verb} constant.", names(&self.constant)));
        }
        if !self.duplicates.is_empty() {
            let pair = |&(copy, of): &(usize, usize)| {
                format!("{} duplicates {}", names(&[copy]), names(&[of]))
            };
            let pairs = list(self.duplicates.iter().map(pair));
            sentences.push(format!("{pairs}, up to a factor and a shift."));
        }
        if !self.dependent.is_empty() {
            let columns = names(&self.dependent);
            sentences.push(format!(
                "Each of {columns} follows linearly from the other features."
            ));
        }
        sentences
    }

    pub(super) fn add_json(&self, json: &mut Value, features: &[String]) {
        let names = |columns: &[usize]| columns.iter().map(|&j| &*features[j]).collect();
        let pair = |&(copy, of): &(usize, usize)| (&*features[copy], &*features[of]);
        json["constant"] = names(&self.constant);
        json["duplicates"] = self.duplicates.iter().map(pair).collect();
        json["dependent"] = names(&self.dependent);
    }
}

impl Diagnosis {
    /// The index of the slowest mode that learns at all.
    pub(super) fn slowest_mode(&self) -> usize {
        self.problem.inputs() - self.modes.rank()
    }

    /// The inputs that matter in that mode, the largest first. Each counts by what it adds to the
    /// response, since an input in large units does much with a small weight.
    pub(super) fn slowest_inputs(&self) -> Vec<usize> {
        let moments = self.problem.data.moments();
        let sizes = moments
            .input_mean()
            .zip_map(&moments.input_deviation(), f64::hypot);
        let parts = self
            .modes
            .vectors()
            .column(self.slowest_mode())
            .component_mul(&sizes)
            .abs();
        let notable = parts.max() / 4.0;
        let mut inputs: Vec<_> = (0..parts.len()).filter(|&i| parts[i] >= notable).collect();
        inputs.sort_by(|&a, &b| parts[b].total_cmp(&parts[a]));
        inputs
    }
}
