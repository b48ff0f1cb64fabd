//! The figure of some runs under their predicted learning curve.

use plot::{Axis, Chart, Color, Figure, Mark, Page};
use statlearn::Curve;

use crate::plan::Plan;

const POINTS: u32 = 160;

/// A run of no more steps than this is drawn on a linear axis, which has room for step 0.
pub(crate) const FEW_STEPS: f64 = 30.0;

pub(crate) struct Curves<'a> {
    /// Draws the runs' errors, less the given amount.
    pub(crate) runs: &'a dyn Fn(f64) -> Vec<Mark>,
    pub(crate) predicted: &'a Curve,
    /// The step to which the prediction goes on.
    pub(crate) last: f64,
    /// The runs' highest error.
    pub(crate) peak: f64,
    pub(crate) plan: &'a Plan,
}

impl Curves<'_> {
    /// The error, and beside it the part above least squares, where the floor shows.
    pub(crate) fn figure(&self, caption: &str) -> Figure {
        let (errors, name) = (&self.plan.regression.mse, "mean squared error");
        let (least, start) = (errors.mean(), self.predicted.at(0.0));
        let slack = self.plan.problem.slacks(errors).mean();
        // An unstable prediction would stretch the axis over hundreds of decades.
        let top = 3.0 * start.max(self.peak);
        let mut caption = caption.to_owned();
        let charts = if start == 0.0 {
            caption += " Every target is zero, so zero weights are exact and nothing is learned.";
            vec![self.chart(Axis::linear(name).range(-1.0, 1.0), 0.0)]
        } else if least < slack {
            vec![self.chart(Axis::log(name).range(slack / 100.0, top), 0.0)]
        } else {
            let line = Mark::horizontal(least).label("least squares");
            let excess = Axis::log("error above least squares").range(slack / 1e3, top);
            vec![
                self.chart(Axis::log(name).range(least / 1.5, top), 0.0)
                    .with(line),
                self.chart(excess, least),
            ]
        };
        Page::new("", "The learning curve", &caption)
            .row(280.0, charts)
            .draw()
    }

    fn chart(&self, error: Axis, base: f64) -> Chart {
        let (axis, steps): (_, Vec<_>) = if self.last <= FEW_STEPS {
            let steps = (0..=self.last as u32).map(f64::from);
            let ticks = steps
                .clone()
                .step_by((self.last as usize).div_ceil(6).max(1));
            (
                Axis::linear("step").ticks(ticks.map(|n| (n, n))),
                steps.collect(),
            )
        } else {
            let step = |i| self.last.powf(f64::from(i) / f64::from(POINTS)).round();
            (Axis::log("step"), (0..=POINTS).map(step).collect())
        };
        let predicted = Mark::line(steps.into_iter().map(|n| (n, self.predicted.at(n) - base)));
        Chart::new(axis, error)
            .with_all((self.runs)(base))
            .with(predicted.color(Color::ORANGE).dashed().label("predicted"))
    }
}
