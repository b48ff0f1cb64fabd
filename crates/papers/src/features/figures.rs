//! The figures of chapter 12. Each shows the error on new rows against the number of features.

use anyhow::{Result, ensure};
use plot::{Axis, Chart, Color, Figure, Handle, Mark, Side};
use report::fixed;
use report::words::{count, grouped};
use simulate::problem::{FEATURES, least_error, least_squares_error, simulate_least_squares};

use super::tables::{CHANNELS, LAGS, spectra_errors, sunspot_errors};
use super::{Learner, Rows};
use crate::Spread;
use crate::drawing::in_a_row;
use crate::examples::rng;
use crate::numbers::lowest;

const MARKS: &str = "Lines are theory, and a numbered marker is the lowest point tried. Each solid \
                     marker is the mean of 20 runs, with two standard errors to each side.";
const SIMULATED: [usize; 7] = [1, 3, 8, 20, 40, 64, 120];

/// Every number of features up to 40, and then every fourth.
fn counts() -> Vec<usize> {
    (1..=40).chain((44..=FEATURES).step_by(4)).collect()
}

fn line(counts: &[usize], error: impl Fn(usize) -> f64) -> Mark {
    Mark::line(counts.iter().map(|&n| (n as f64, error(n))))
}

fn chart(counts: &[usize], top: f64) -> Chart {
    let x = Axis::log("features kept, N").range(0.9, 1.1 * counts[counts.len() - 1] as f64);
    let ticks = [0.25, 0.35, 0.5, 0.7, 1.0, 2.0, 4.0, 8.0].map(|y| (y, y));
    let y = Axis::log("error on new rows").range(0.23, top).ticks(ticks);
    let least = line(counts, least_error).color(Color::GREY).thin();
    Chart::new(x, y).with(least.label("least error"))
}

fn dot(n: usize, spread: Spread) -> [Mark; 2] {
    let (x, y, reach) = (n as f64, spread.mean, 2.0 * spread.error);
    let bar = Mark::error_bars([(x, y - reach, y + reach)]);
    [bar, Mark::dots([(x, y)])]
}

/// A learner's expected error at each number of features, with its simulations.
struct Curve {
    marks: Vec<Mark>,
    points: Vec<(f64, f64)>,
}

impl Curve {
    /// The rate is this share of the mean-square bound, or else the best for each count.
    fn of(counts: &[usize], share: Option<f64>, lms: impl Fn(usize) -> Learner) -> Result<Self> {
        let (mut marks, mut points, mut rng) = (Vec::new(), Vec::new(), rng(1));
        for &n in counts {
            let (eta, error) = match share.map(|share| share * 2.0 / (n + 2) as f64) {
                Some(eta) => (eta, lms(n).theory()?(eta)),
                None => lms(n).tuned()?,
            };
            points.push((n as f64, error));
            if SIMULATED.contains(&n) {
                marks.extend(dot(n, lms(n).simulate(eta, 20, &mut rng)?));
            }
        }
        Ok(Self { marks, points })
    }

    fn marks(mut self, label: &str, color: Color) -> impl Iterator<Item = Mark> + use<> {
        let best = lowest(&self.points);
        let number = Mark::note(best, Side::Below, &best.0.to_string());
        let line = Mark::line(self.points).label(label);
        self.marks.extend([line, Mark::rings([best]), number]);
        self.marks.into_iter().map(move |mark| mark.color(color))
    }
}

fn least_squares(rows: usize) -> Mark {
    let all = Vec::from_iter(1..=FEATURES);
    line(&all, |n| least_squares_error(n, rows)).color(Color::ORANGE)
}

/// LMS with limited steps and limited rows, beside what each limit alone would allow.
pub fn how_many_features(steps: usize, rows: usize) -> Result<Figure> {
    let in_range = (1..=10_000).contains(&steps) && (10..=10_000).contains(&rows);
    ensure!(
        in_range,
        "steps must be from 1 to 10,000, and rows from 10 to 10,000."
    );
    let error = |learner: Learner| learner.tuned().map_or(f64::NAN, |best| best.1);
    let (of_steps, of_rows) = (count(steps, "step"), count(rows, "row"));
    let both = Curve::of(&counts(), None, |n| Learner(Rows::Table(rows), n, steps))?;
    let (best, least) = lowest(&both.points);
    let [least, of_all] = [least, both.points[both.points.len() - 1].1].map(|it| fixed(it, 2));
    let caption = format!(
        "With {of_steps} on {of_rows}, LMS does best with {best} of the 120 features, for an error of \
         {least}. With all of them its error is {of_all}. Each N has its own best rate. {MARKS} The error \
         of least squares is infinite where N is within 1 of the number of rows."
    );
    let fresh = line(&counts(), |n| error(Learner(Rows::Fresh, n, steps))).color(Color::GREEN);
    let chart = chart(&counts(), 2.0)
        .with(fresh.label(&format!("{of_steps}, endless rows")))
        .with(least_squares(rows).label(&format!("{of_rows}, least squares")))
        .with_all(both.marks("both limits", Color::BLUE));

    let end = |steps| (120.0, error(Learner(Rows::Fresh, FEATURES, steps)));
    let budgets = (10..100).step_by(5).chain((100..=1000).step_by(20));
    let budget = Handle::new("The number of steps", end(steps))
        .along("steps", budgets.map(|steps| (steps, end(steps))))
        .stops_because("The budget runs from 10 steps to 1,000.");
    let peak = |rows: usize| (rows.min(FEATURES) as f64, 1.8);
    let table = Handle::new("The number of rows", peak(rows))
        .along("rows", (10..=FEATURES).map(|rows| (rows, peak(rows))))
        .stops_because("This handle runs from 10 rows to 120, and the slider goes further.");
    let title = "How many features?";
    let figure = in_a_row("how-many-features", title, &caption, 320.0, [chart]);
    Ok(figure.with(budget).with(table))
}

/// LMS on fresh rows, with a budget of steps and with a budget of multiplications.
pub fn budget() -> Result<Figure> {
    let panel = |title, budgets: &[usize], cost: fn(usize) -> usize| {
        let mut chart = chart(&counts(), 1.4).title(title);
        for (k, &all) in budgets.iter().enumerate() {
            let curve = Curve::of(&counts(), None, |n| Learner(Rows::Fresh, n, all / cost(n)))?;
            chart = chart.with_all(curve.marks(&grouped(all as f64, 3), Color::series(k)));
        }
        anyhow::Ok(chart)
    };
    let steps = panel("Steps", &[10, 30, 100, 1000], |_| 1)?;
    let products = panel("Multiplications", &[300, 3000, 30_000], |n| 2 * n + 1)?;
    let title = "A larger budget pays for more features";
    let caption = format!("LMS has fresh rows, and the best rate for each N. {MARKS}");
    Ok(in_a_row(
        "budget",
        title,
        &caption,
        320.0,
        [steps, products],
    ))
}

/// Features whose neighbours have the correlation ±`rho`, and the same features decorrelated.
pub fn decorrelating(rho: f64) -> Result<Figure> {
    ensure!((0.0..=0.99).contains(&rho), "rho must be from 0 to 0.99.");
    let counts = [1, 2, 3, 4, 5, 6, 8, 11, 15, 20, 25, 32, 40];
    let panel = |title, steps: fn(usize) -> usize| {
        let mut chart = chart(&counts, 1.4).title(title);
        for (rho, color) in [(rho, Color::GREEN), (-rho, Color::ORANGE)] {
            let lms = |n| Learner(Rows::Correlated(rho), n, steps(2 * n + 1));
            let label = format!("ρ = {}", fixed(rho, 2));
            chart = chart.with_all(Curve::of(&counts, None, lms)?.marks(&label, color));
        }
        let lms = |n| Learner(Rows::Fresh, n, steps(2 * n + 1 + n * (n + 1) / 2));
        let white = Curve::of(&counts, None, lms)?;
        anyhow::Ok(chart.with_all(white.marks("decorrelated", Color::BLUE)))
    };
    let steps = panel("100 steps", |_| 100)?;
    let products = panel("2,000 multiplications", |cost| 2000 / cost)?;
    let title = "What decorrelating buys, and what it costs";
    let caption = format!("LMS has fresh rows, and the best rate for each N. {MARKS}");
    Ok(in_a_row("", title, &caption, 320.0, [steps, products]))
}

/// Least squares on 40 rows, and LMS on those rows when it is stopped late or early.
pub fn peaking() -> Result<Figure> {
    let mut chart = chart(&counts(), 12.0).with(least_squares(40).label("least squares"));
    for n in [2, 5, 12, 25, 32, 50, 80] {
        let simulated = simulate_least_squares(n, 40, &mut rng(n as u64))?;
        chart = chart.with_all(dot(n, simulated).map(|mark| mark.color(Color::ORANGE)));
    }
    for (steps, color) in [(10_000, Color::GREEN), (100, Color::BLUE)] {
        let lms = |n| Learner(Rows::Table(40), n, steps);
        let label = format!("LMS, {} steps", grouped(steps as f64, 3));
        chart = chart.with_all(Curve::of(&counts(), Some(0.25), lms)?.marks(&label, color));
    }
    let title = "The peak at N = P, and how stopping early removes it";
    let caption = format!(
        "The table has 40 rows, and LMS runs at η = 0.5/(N + 2). {MARKS} Least squares is simulated on \
         100 tables, and its expected error is infinite from N = 39 to 41."
    );
    Ok(in_a_row("peaking", title, &caption, 320.0, [chart]))
}

/// Regression of the sunspots on their own past, judged on the learned years and on later ones.
pub fn sunspots() -> Result<Figure> {
    let lags = Vec::from_iter(1..=LAGS);
    let [learned, later] = sunspot_errors(&lags)?;
    let y =
        Axis::log("mean squared error").ticks([50, 100, 300, 1000, 3000].map(|y| (y.into(), y)));
    let held_out = line(&lags, |n| later[n - 1]).color(Color::ORANGE);
    let chart = Chart::new(Axis::linear("lags kept, N"), y)
        .with(line(&lags, |n| learned[n - 1]).label("learned: 1750–1809"))
        .with(held_out.label("held out: 1810–2008"));
    let caption = "Least squares learns the same 60 years with each number of lags.";
    let title = "Sunspots from their own past";
    Ok(in_a_row("", title, caption, 320.0, [chart]))
}

/// The fat in meat from its spectrum, after 100 steps and after 1,000.
pub fn spectra() -> Result<Figure> {
    let panel = |title, steps| {
        let y = Axis::log("error on held-out rows").range(6.0, 400.0);
        let mut chart = Chart::new(Axis::log("channels kept, N"), y).title(title);
        let names = ["LMS", "LMS, decorrelated", "least squares"];
        for (k, spreads) in spectra_errors(steps, &mut rng(1))?.iter().enumerate() {
            let points = || CHANNELS.iter().map(|&n| n as f64).zip(spreads);
            let band = Mark::band(points().map(|(n, it)| (n, it.lower, it.upper)));
            let median = Mark::line(points().map(|(n, it)| (n, it.median))).label(names[k]);
            let color = [Color::GREEN, Color::BLUE, Color::ORANGE][k];
            chart = chart.with_all([band, median].map(|mark| mark.color(color)));
        }
        anyhow::Ok(chart)
    };
    let caption = "Each line is the median of 15 random splits into 60 learned and 133 held-out rows, and its \
                   band holds the middle half. The same splits serve every learner.";
    let panels = [panel("100 steps", 100)?, panel("1,000 steps", 1000)?];
    let title = "The fat in meat, from its spectrum";
    Ok(in_a_row("", title, caption, 320.0, panels))
}

/// The reader's errors after 30 steps at η = 0.5/(N + 2), for N from 1 up, beside the right ones.
pub fn your_error(yours: Option<Vec<f64>>) -> Result<Figure> {
    let counts = Vec::from_iter(1..=20);
    let right = Curve::of(&counts, Some(0.25), |n| Learner(Rows::Fresh, n, 30))?;
    let yours = yours.map(|errors| Mark::rings((1..).map(f64::from).zip(errors)));
    let chart = chart(&counts, 1.4).with_all(right.marks("LMS", Color::BLUE));
    let chart = chart.with_all(yours.map(|rings| rings.color(Color::ORANGE).label("yours")));
    let caption = format!("LMS takes 30 steps at η = 0.5/(N + 2). {MARKS}");
    let title = "The error after 30 fresh rows";
    Ok(in_a_row("", title, &caption, 320.0, [chart]))
}
