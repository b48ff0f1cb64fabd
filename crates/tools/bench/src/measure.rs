//! Taking times, and comparing answers.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde::Serialize;

const FEWEST_ROUNDS: usize = 5;
/// Quick work goes on for this long, to steady its median.
pub(crate) const PATIENCE: Duration = Duration::from_secs(2);

/// The seconds that `work` takes.
pub(crate) fn seconds<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    black_box(work()?);
    Ok(start.elapsed().as_secs_f64())
}

/// Our time and a peer's, for the same work.
#[derive(Default, Serialize)]
pub(crate) struct Comparison {
    pub(crate) peer: &'static str,
    /// Our median, in seconds.
    pub(crate) ours: f64,
    /// The peer's median, in seconds.
    pub(crate) theirs: f64,
    /// How far apart the answers are, relative to their largest value.
    pub(crate) difference: f64,
}

impl Comparison {
    /// Times both sides for at least `patience`. They take turns, so that both meet the same machine.
    pub(crate) fn in_turn(
        peer: &'static str,
        difference: f64,
        patience: Duration,
        mut ours: impl FnMut() -> Result<f64>,
        mut theirs: impl FnMut() -> Result<f64>,
    ) -> Result<Self> {
        let start = Instant::now();
        let (mut our_times, mut their_times) = (Vec::new(), Vec::new());
        while our_times.len() < FEWEST_ROUNDS || start.elapsed() < patience {
            our_times.push(ours()?);
            their_times.push(theirs()?);
        }
        Ok(Self {
            peer,
            ours: median(our_times),
            theirs: median(their_times),
            difference,
        })
    }

    pub(crate) fn ratio(&self) -> f64 {
        self.theirs / self.ours
    }
}

pub(crate) fn geometric_mean(values: impl Iterator<Item = f64>) -> f64 {
    let logs: Vec<_> = values.map(f64::ln).collect();
    (logs.iter().sum::<f64>() / logs.len() as f64).exp()
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[(times.len() - 1) / 2].midpoint(times[times.len() / 2])
}

/// The largest difference between two answers, relative to the largest value.
/// It is an error if that is more than rounding explains.
pub(crate) fn agreement(ours: &[f64], theirs: &[f64]) -> Result<f64> {
    const TOLERANCE: f64 = 1e-11;
    ensure!(
        ours.len() == theirs.len(),
        "{} values against {}",
        ours.len(),
        theirs.len()
    );
    let scale = theirs
        .iter()
        .fold(0.0, |scale, value| value.abs().max(scale));
    let mut largest = 0.0;
    for (index, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
        let gap = (ours - theirs).abs() / scale;
        ensure!(
            gap <= TOLERANCE,
            "the answers differ: value {index} is {ours} against {theirs}"
        );
        largest = gap.max(largest);
    }
    Ok(largest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_ignores_an_outlier() {
        assert_eq!(median(vec![90.0, 1.0, 2.0]), 2.0);
        assert_eq!(median(vec![90.0, 1.0, 2.0, 3.0]), 2.5);
    }

    #[test]
    fn only_rounding_passes_for_agreement() {
        assert_eq!(
            agreement(&[1.0 + f64::EPSILON, 4.0], &[1.0, 4.0]).unwrap(),
            f64::EPSILON / 4.0
        );
        for wrong in [&[1.0 + 1e-9, 4.0][..], &[f64::NAN, 4.0], &[1.0]] {
            assert!(agreement(wrong, &[1.0, 4.0]).is_err());
        }
    }
}
