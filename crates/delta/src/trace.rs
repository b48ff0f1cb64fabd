use nalgebra::DMatrix;

/// The steps at which a run keeps a [`Snapshot`]. Step 0 is the start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trace {
    /// The start and every so many steps. `Every(0)` is the start alone.
    Every(usize),
    /// These steps, in any order. Those past the end of the run are ignored.
    At(Vec<usize>),
    /// The start, the last step, and this many steps a decade between: for a logarithmic axis.
    PerDecade(usize),
}

/// A run's state after some step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snapshot {
    /// The number of steps taken.
    pub step: usize,
    /// The weights after them.
    pub weights: DMatrix<f64>,
    /// The mean of the iterates so far, once averaging has begun.
    pub average: Option<DMatrix<f64>>,
}

impl Trace {
    /// The chosen steps of a run of `last` steps: ascending, without repeats.
    pub(crate) fn steps(&self, last: usize) -> Box<dyn Iterator<Item = usize>> {
        match *self {
            Self::Every(0) => Box::new(std::iter::once(0)),
            Self::Every(stride) => Box::new((0..=last).step_by(stride)),
            Self::At(ref steps) => {
                let steps: std::collections::BTreeSet<_> = steps.iter().copied().collect();
                Box::new(steps.into_iter())
            }
            Self::PerDecade(count) => Box::new(std::iter::successors(Some(0), move |&step| {
                (step < last).then(|| next_on_log_axis(step, count).min(last))
            })),
        }
    }
}

/// The first of the rounded powers 10^(k / per_decade) that is past `step`.
fn next_on_log_axis(step: usize, per_decade: usize) -> usize {
    if per_decade == 0 {
        return usize::MAX;
    }
    let per_decade = per_decade as f64;
    let k = (per_decade * (step as f64 + 0.5).log10()).ceil();
    (10f64.powf(k / per_decade).round() as usize).max(step + 1)
}
