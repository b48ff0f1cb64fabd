//! Figure 2's patterns, which our copy lacks, recovered from Figure 3's weights.

use std::sync::LazyLock;

use anyhow::{Result, anyhow, ensure};
use data::stone::{C, FIGURE_3, RATE, Snapshot};
use delta::Pairs;
use nalgebra::DMatrix;
use pattern_basis::{Basis, Evidence, Learner, Recovery};

use super::{random_keys, trained};
use crate::examples::rng;
use crate::inputs::{Inputs, matrix};

/// About one start in three finds the best fit, so all of these miss it for one seed in a million.
const STARTS: usize = 32;
/// High enough that the fit cares for little but its largest error.
const POWER: u16 = 32;

/// Several claims and figures need the fit to the printed numbers, so it is made once.
static AS_PRINTED: LazyLock<Result<Recovery>> = LazyLock::new(|| Inputs::default().new_fit());

/// Our reconstruction of the four keys and targets of Stone's Figure 2.
pub fn reconstruction() -> Result<Pairs> {
    Inputs::default().figure_2()
}

/// Patterns that are fitted to the last weights of Figure 3 alone, each from one random start. They
/// end as Stone's do, but get there by another path, so they show what a wrong fit would predict.
pub fn wrong_patterns(count: usize, seed: u64) -> Result<Vec<Pairs>> {
    let (late, mut rng) = (Inputs::default().evidence(&FIGURE_3[2..])?, rng(seed));
    let fit = |_| Ok(late.least_squares(1, &mut rng)?.pairs().clone());
    (0..count).map(fit).collect()
}

/// Random patterns that obey Stone's conditions, and the fit to their weights after sweeps `first`,
/// 4 and 8, rounded to this many decimals.
pub fn secret_recovery(first: usize, decimals: usize, seed: u64) -> Result<(Pairs, Recovery)> {
    ensure!(
        (1..4).contains(&first),
        "The first snapshot is of sweep 1, 2 or 3."
    );
    ensure!(decimals <= 6, "There can be at most 6 decimals.");
    let (c, rate, mut rng) = (matrix(C)?, Inputs::default().stone_rate()?, rng(seed));
    let keys = Basis::with_correlations(&c, &random_keys(8, 4, &mut rng))?;
    let secret = Pairs::new(keys.patterns().clone(), random_keys(6, 4, &mut rng))?;
    let scale = 10_f64.powi(decimals as i32);
    let printed =
        |n| trained(&secret, rate, n).map(|w| (n, w.map(|w| (w * scale).round() / scale)));
    let evidence = Evidence::new(&c, rate, &[printed(first)?, printed(4)?, printed(8)?])?;
    Ok((secret, evidence.least_squares(12, &mut rng)?))
}

impl Inputs {
    pub(crate) fn evidence(&self, snapshots: &[Snapshot]) -> Result<Evidence> {
        let seen = |it: &Snapshot| Ok((it.sweeps, matrix(it.unit_weights)?));
        let seen = snapshots.iter().map(seen).collect::<Result<Vec<_>>>()?;
        Ok(Evidence::new(&matrix(self.c)?, self.stone_rate()?, &seen)?)
    }

    fn new_fit(&self) -> Result<Recovery> {
        let evidence = self.evidence(&self.figure_3)?;
        Ok(evidence.tighten(&evidence.least_squares(STARTS, &mut self.rng())?, POWER)?)
    }

    pub(crate) fn fit(&self) -> Result<Recovery> {
        // The best fit is the same for any seed.
        if (self.c, self.rate, self.figure_3) != (C, RATE, FIGURE_3) {
            return self.new_fit();
        }
        let fit = AS_PRINTED.as_ref().map_err(|error| anyhow!("{error:#}"))?;
        Ok(fit.clone())
    }

    pub(crate) fn figure_2(&self) -> Result<Pairs> {
        Ok(self.fit()?.pairs().clone())
    }

    /// How far each entry of the keys and targets can move while Figure 3 still rounds as printed.
    /// They are rounded to 0.001, since the search for their ends is no finer.
    pub(crate) fn interval_widths(&self) -> Result<Vec<f64>> {
        let rounding = self.figure_3[0].unit_weights.tolerance();
        let evidence = self.evidence(&self.figure_3)?;
        let [low, high] = evidence.intervals(&self.fit()?, rounding)?;
        let widths = [high.inputs() - low.inputs(), high.targets() - low.targets()];
        let rounded = |width: &f64| (1e3 * width).round() / 1e3;
        Ok(widths.iter().flatten().map(rounded).collect())
    }

    /// How far the middle snapshot lies from print when only the first and last are fitted.
    pub(crate) fn held_out_misses(&self) -> Result<DMatrix<f64>> {
        let [first, middle, last] = self.figure_3;
        let evidence = self.evidence(&[first, last])?;
        let fit = evidence.least_squares(STARTS, &mut self.rng())?;
        Ok(trained(fit.pairs(), self.stone_rate()?, middle.sweeps)? - matrix(middle.unit_weights)?)
    }

    /// Eq. 4 after some sweeps, with Figure 2's C and Figure 3's rate.
    pub(crate) fn learner(&self, sweeps: usize) -> Result<Learner> {
        let mut learner = Learner::new(&matrix(self.c)?, self.stone_rate()?)?;
        learner.sweeps(sweeps)?;
        Ok(learner)
    }
}
