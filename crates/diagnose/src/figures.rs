//! The spectrum, the interlacing, and the predicted curve over real runs.

use delta::{Rule, Trace, Training};
use plot::{Axis, Chart, Color, Figure, Mark, Page};
use rand::SeedableRng;
use rand_pcg::Pcg64;
use report::words::count;
use statlearn::{Ensemble, Stage};

use crate::curves::{Curves, FEW_STEPS};
use crate::diagnosis::Diagnosis;
use crate::error::Result;
use crate::phrases::rate;
use crate::training::{Divergence, Outcome, Record};

const RUNS: usize = 40;

/// Of more inputs than this, the interlacing draws an evenly spaced choice.
const MOST_DRAWN: usize = 40;

impl Diagnosis {
    /// The eigenvalues, and the targets' share in each mode.
    pub fn spectrum_figure(&self) -> Figure {
        let (values, shares) = (self.modes.eigenvalues(), self.modes.shares());
        let learned = self.speed.zeros()..values.len();
        let spectrum = learned.clone().map(|k| ((k + 1) as f64, values[k]));
        let n = values.len();
        let ticks = (1..=n).step_by(n.div_ceil(8));
        let across = Axis::linear("mode").range(0.0, n as f64 + 1.0);
        let across = across.ticks(ticks.map(|k| (k as f64, k)));
        let spectrum = Chart::new(across, Axis::log("eigenvalue"))
            .title("How fast each mode is learned")
            .with(Mark::dots(spectrum));
        let slack = self.problem.slacks(&self.speed.errors).mean();
        // Shares that are only rounding would stretch the axis over empty decades.
        let shares = learned
            .map(|k| (values[k], shares[k]))
            .filter(|(_, share)| *share > 1e-6 * slack);
        let up = Axis::log("error in the mode at the start");
        let negligible = Mark::horizontal(slack).dashed();
        let shares = Chart::new(Axis::log("eigenvalue"), up)
            .title("How much each mode matters")
            .with(negligible.label("small enough to ignore"))
            .with(Mark::dots(shares).color(Color::ORANGE));
        let caption = "The largest eigenvalue limits the rate, and the small ones are then slow. \
                       In the second chart, the leftmost mode that is not small enough to ignore \
                       sets the time that learning takes. Eigenvalues of zero are not drawn.";
        Page::new("", "The spectrum", caption)
            .row(250.0, [spectrum, shares])
            .draw()
    }

    /// The eigenvalues as the features are added one at a time, unless there are over 600.
    pub fn interlacing_figure(&self) -> Option<Figure> {
        let stride = self.added.len().checked_sub(1)? / MOST_DRAWN + 1;
        let all = self.problem.input_labels().zip(&self.added);
        let (labels, drawn): (Vec<_>, Vec<_>) = all
            .skip((self.added.len() - 1) % stride)
            .step_by(stride)
            .unzip();
        let positive = |i: usize| {
            let speed = &drawn[i].speed;
            let values = speed.values[speed.zeros()..].iter();
            values.map(move |&value| (i as f64, value))
        };
        let each = || (0..drawn.len()).map(positive);
        let smallest = Mark::line(each().filter_map(|mut values| values.next()));
        let across = Axis::categories("after adding", labels);
        let chart = Chart::new(across, Axis::log("eigenvalue"))
            .with(Mark::line(each().filter_map(Iterator::last)).label("λmax"))
            .with(smallest.color(Color::ORANGE).label("λmin"))
            .with(Mark::dots(each().flatten()).color(Color::INK).thin());
        let mut caption = "Each feature adds one eigenvalue, and the old ones lie between the new \
                           (Bakker's Eq. 17). So the largest never falls and the smallest never \
                           rises, counting any zeros, which are not drawn."
            .to_owned();
        if stride > 1 {
            caption += &format!(" Each column of dots adds {stride} features, and names the last.");
        }
        let page = Page::new("", "Adding the features one at a time", &caption);
        Some(page.row(300.0, [chart]).draw())
    }

    /// The predicted learning curve at the recommended rate, over seeded runs on random rows.
    /// The runs are cut short where they would take more than a few seconds.
    pub fn curve_figure(&self) -> Result<Figure> {
        let forecast = &self.plan.forecast;
        let wanted = 10.0 * forecast.steps.unwrap_or(1e12).max(10.0);
        let simulated = wanted
            .min(self.problem.steps_per_second() / (4 * RUNS) as f64)
            .ceil();
        let training = Training::new(Rule::Delta, forecast.rate)
            .batch(self.problem.batch)
            .steps(simulated as usize)
            .trace(Trace::PerDecade(12));
        let summary =
            Ensemble::new(training, RUNS).run(self.problem.data(), &mut Pcg64::seed_from_u64(0))?;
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
        let caption = format!(
            "The delta rule on rows drawn at random, at rate {}. The runs take {}; the \
             prediction comes from the table's moments alone.",
            rate(forecast.rate),
            count(simulated as usize, "step"),
        );
        let curves = Curves {
            runs: &runs,
            predicted: &forecast.curve,
            last: wanted,
            peak: 0.0,
            plan: &self.plan,
        };
        Ok(curves.figure(&caption))
    }
}

impl Outcome {
    /// The run's learning curve, with the predicted one.
    pub fn figure(&self) -> Figure {
        self.record.figure(&self.record.summary())
    }
}

impl Divergence {
    /// The run's learning curve until it exploded, with the predicted one.
    pub fn figure(&self) -> Figure {
        let (summary, steps) = (self.0.summary(), count(self.0.steps, "step"));
        let caption = format!("{summary} The run diverged after {steps}, where its curve ends.");
        self.0.figure(&caption)
    }
}

impl Record {
    fn figure(&self, caption: &str) -> Figure {
        let ([run, average], last) = (&self.curves, self.steps as f64);
        let runs = |base: f64| {
            let is_shown = |point: &&(f64, f64)| point.0 > 0.0 || last <= FEW_STEPS;
            let [points, averaged] = [run, average].map(|curve| {
                let shown = curve.iter().filter(is_shown);
                shown.map(move |&(n, error)| (n, error - base))
            });
            let mut marks = vec![Mark::line(points.clone()).label("this run")];
            marks.extend((run.len() as f64 <= FEW_STEPS).then(|| Mark::dots(points)));
            let average = (!average.is_empty()).then(|| Mark::line(averaged));
            marks.extend(average.map(|line| line.color(Color::GREEN).label("its average")));
            marks
        };
        let curves = Curves {
            runs: &runs,
            predicted: &self.forecast.curve,
            last,
            peak: run.iter().map(|point| point.1).fold(0.0, f64::max),
            plan: &self.plan,
        };
        curves.figure(caption)
    }
}
