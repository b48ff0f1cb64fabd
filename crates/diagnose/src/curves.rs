//! The figure of some runs under their predicted learning curve.

use plot::{Axis, Chart, Color, Figure, Mark, Page};
use statlearn::Curve;

use crate::forecast::Yardstick;

const POINTS: u32 = 160;

pub(crate) struct Curves<'a> {
    /// Draws the runs' errors, less the given amount.
    pub(crate) runs: &'a dyn Fn(f64) -> Vec<Mark>,
    pub(crate) predicted: &'a Curve,
    /// The step to which the prediction goes on.
    pub(crate) last: f64,
    pub(crate) least: f64,
    pub(crate) yardstick: Yardstick,
}

impl Curves<'_> {
    /// The error, and beside it the part above least squares, where the floor shows.
    pub(crate) fn figure(&self, caption: &str) -> Figure {
        let Yardstick { start, .. } = self.yardstick;
        let error = Axis::log("mean squared error");
        let charts = if !self.yardstick.is_exact(self.least) {
            let slack = self.yardstick.slack(self.least);
            let excess = Axis::log("error above least squares").range(slack / 1e3, 3.0 * start);
            let least = Mark::horizontal(self.least).label("least squares");
            vec![
                self.chart(error, 0.0).with(least),
                self.chart(excess, self.least),
            ]
        } else if start > 0.0 {
            vec![self.chart(
                error.range(self.yardstick.negligible() / 100.0, 10.0 * start),
                0.0,
            )]
        } else {
            vec![self.chart(error, 0.0)]
        };
        Page::new("", "The learning curve", caption)
            .row(280.0, charts)
            .draw()
    }

    fn chart(&self, error: Axis, base: f64) -> Chart {
        let steps = (0..=POINTS).map(|i| self.last.powf(f64::from(i) / f64::from(POINTS)).round());
        let predicted = Mark::line(steps.map(|step| (step, self.predicted.at(step) - base)));
        Chart::new(Axis::log("step"), error)
            .with_all((self.runs)(base))
            .with(predicted.color(Color::ORANGE).dashed().label("predicted"))
    }
}
