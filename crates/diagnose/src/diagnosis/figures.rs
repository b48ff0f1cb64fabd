//! The spectrum, the interlacing, and the predicted curve over simulated runs.

use delta::{Rule, Trace, Training};
use plot::{Axis, Chart, Color, Figure, Mark, Page};
use rand::SeedableRng;
use rand_pcg::Pcg64;
use statlearn::{Ensemble, Stage};

use super::Diagnosis;
use crate::Result;
use crate::curves::Curves;
use crate::forecast::steps_per_second;
use crate::words::{amount, number};

const RUNS: usize = 40;

/// The interlacing is drawn for this many evenly spread inputs at most.
const MOST_DRAWN: usize = 40;

impl Diagnosis {
    /// The eigenvalues, and the targets' share in each mode.
    pub fn spectrum_figure(&self) -> Figure {
        let (values, shares) = (self.modes.eigenvalues(), self.modes.shares());
        let learned = self.slowest_mode()..values.len();
        let spectrum = learned.clone().map(|k| (k as f64, values[k]));
        let spectrum = Chart::new(
            Axis::categories("mode", 1..=values.len()),
            Axis::log("eigenvalue"),
        )
        .title("How fast each mode is learned")
        .with(Mark::dots(spectrum));
        let slack = self.yardstick.slack(self.speed.error);
        // Shares that are only rounding would stretch the axis over empty decades.
        let shares = learned
            .map(|k| (values[k], shares[k]))
            .filter(|(_, share)| *share > 1e-6 * slack);
        let shares = Chart::new(
            Axis::log("eigenvalue"),
            Axis::log("error in the mode at the start"),
        )
        .title("How much each mode matters")
        .with(
            Mark::horizontal(slack)
                .dashed()
                .label("small enough to ignore"),
        )
        .with(Mark::dots(shares).color(Color::ORANGE));
        let caption = "The largest eigenvalue limits the rate, and the small ones are then slow. \
                       On the right, the leftmost mode above the dashed line sets the time that \
                       learning takes. Eigenvalues of zero are not drawn.";
        Page::new("", "The spectrum", caption)
            .row(250.0, [spectrum, shares])
            .draw()
    }

    /// The eigenvalues as the features are added one at a time, unless there are over 600.
    pub fn interlacing_figure(&self) -> Option<Figure> {
        let added = &self.features.added;
        let last = added.len().checked_sub(1)?;
        let positive = |i: usize| {
            let values = added[i].eigenvalues.iter().filter(|value| **value > 0.0);
            values.map(move |&value| (i as f64, value))
        };
        let drawn = (0..=last).rev().step_by(added.len().div_ceil(MOST_DRAWN));
        let axis = Axis::categories("after adding", self.input_labels());
        let chart = Chart::new(axis, Axis::log("eigenvalue"))
            .with(Mark::line((0..=last).filter_map(|i| positive(i).next_back())).label("λmax"))
            .with(
                Mark::line((0..=last).filter_map(|i| positive(i).next()))
                    .color(Color::ORANGE)
                    .label("λmin"),
            )
            .with(
                Mark::dots(drawn.flat_map(positive))
                    .color(Color::INK)
                    .thin(),
            );
        let caption = "Each feature adds one eigenvalue, and the old ones lie between the new \
                       (Bakker's Eq. 17). So the largest never falls and the smallest never \
                       rises, counting any zeros, which are not drawn.";
        Some(
            Page::new("", "Adding the features one at a time", caption)
                .row(300.0, [chart])
                .draw(),
        )
    }

    /// The predicted learning curve at the recommended rate, over seeded runs on random rows.
    /// The runs are cut short where they would take more than a few seconds.
    pub fn curve_figure(&self) -> Result<Figure> {
        let wanted = 10.0 * self.forecast.steps.unwrap_or(1e12).max(10.0);
        let simulated = wanted
            .min(steps_per_second(&self.problem) / (4 * RUNS) as f64)
            .ceil();
        let training = Training::new(Rule::Delta, self.forecast.rate)
            .steps(simulated as usize)
            .trace(Trace::PerDecade(12));
        let summary =
            Ensemble::new(training, RUNS).run(&self.problem.data, &mut Pcg64::seed_from_u64(0))?;
        let stages = || summary.stages.iter().filter(|stage| stage.step() > 0);
        let runs = |base: f64| {
            let quantile = |stage: &Stage, fraction| stage.mse_quantile(fraction) - base;
            let spread = stages().map(|s| (s.step() as f64, quantile(s, 0.05), quantile(s, 0.95)));
            let mean = stages().map(|stage| (stage.step() as f64, stage.mse() - base));
            vec![
                Mark::band(spread).label("nine runs in ten"),
                Mark::line(mean).label(&format!("mean of {RUNS} runs")),
            ]
        };
        let curves = Curves {
            runs: &runs,
            predicted: &self.forecast.curve,
            last: wanted,
            least: self.speed.error,
            yardstick: self.yardstick,
        };
        let caption = format!(
            "The delta rule on rows drawn at random, at rate {}. The runs take {} steps; the \
             prediction comes from the table's moments alone.",
            number(self.forecast.rate.as_stone()),
            amount(simulated),
        );
        Ok(curves.figure(&caption))
    }
}
