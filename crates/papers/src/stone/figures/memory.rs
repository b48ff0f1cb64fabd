//! Conditioning, and memories that see each pair once.

use nalgebra::DMatrix;
use plot::{Axis, Chart, Color, Figure, Mark};
use report::words::count;
use report::{fixed, significant};

use crate::Spread;
use crate::drawing::{in_a_row, named};
use crate::numbers::{counted, lowest};
use crate::stone::recall_errors;

/// The strengths of the noise and the light, up to trial `now`, in the control group and in the
/// group that has the noise `alone` for some trials.
pub fn blocking(groups: &[Vec<DMatrix<f64>>; 2], alone: usize, now: usize) -> Figure {
    let last = groups[0].len() - 1;
    let charts = [("Control", &groups[0]), ("Pretrained", &groups[1])].map(|(name, history)| {
        let strength = |cue: usize| counted(history[..=now].iter().map(move |w| w[cue]));
        let trial = Axis::linear("trials done").range(0.0, last as f64);
        let change = Mark::vertical(alone as f64).dashed();
        Chart::new(trial, Axis::linear("strength").range(-0.05, 1.05))
            .title(name)
            .with(change.label("both from here"))
            .with(Mark::line(strength(0)).label("noise, A"))
            .with(named(Mark::dots(strength(1)), Color::ORANGE, "light, B"))
    });
    let [control, pretrained] = [0, 1].map(|group| fixed(groups[group][now][1], 2));
    let caption = format!(
        "After {now} of {}, the light has a strength of {control} in the control group, and {pretrained} in the pretrained one.",
        count(last, "trial")
    );
    in_a_row("", "Blocking", &caption, 270.0, charts)
}

/// The errors of the product rule and the delta rule: by a pair's age at the rate `eta`, and over
/// all pairs at every rate. `sets` has both rules' errors δ, a pair to a column, for each set of keys.
pub fn two_memories(units: usize, eta: f64, sets: &[[DMatrix<f64>; 2]]) -> Figure {
    let stored = sets.first().map_or(0, |set| set[0].ncols());
    let mean = |errors: &[f64]| errors.iter().sum::<f64>() / stored as f64;
    // The rates crowd towards zero, where the best ones lie for a full memory.
    let rates = (1..300).map(|k| 2.0 * (f64::from(k) / 300.0).powi(2));
    let means = |rate| (rate, recall_errors(units, stored, rate).map(|it| mean(&it)));
    let tried: Vec<_> = rates.map(means).collect();

    let [age, error] = ["age: pairs stored since", "error Eₚ"].map(Axis::linear);
    let title = format!("Each pair, at η = {}", significant(eta, 3));
    let mut by_age = Chart::new(age, error).title(&title);
    let mut by_rate = Chart::new(Axis::linear("learning rate η"), Axis::log("mean error"))
        .title("All pairs, at every rate");
    let mut caption = format!("There are {stored} pairs on {units} units. ");
    for (k, name) in ["product rule", "delta rule"].into_iter().enumerate() {
        let color = Color::series(1 - k);
        let line = |points: Vec<_>| Mark::line(points).color(color).label(name);
        let measured = (0..stored).step_by(stored.div_ceil(12)).map(|age| {
            let error = |set: &[DMatrix<f64>; 2]| set[k].column(stored - 1 - age).norm_squared();
            let Spread { mean, error, .. } = Spread::of(sets.iter().map(error));
            (age as f64, mean - 2.0 * error, mean + 2.0 * error)
        });
        let curve = Vec::from_iter(tried.iter().map(|&(rate, means)| (rate, means[k])));
        let best = lowest(&curve);
        let expected = counted(recall_errors(units, stored, eta)[k].clone());
        let bars = Mark::error_bars(measured).color(color);
        by_age = by_age.with_all([line(expected.collect()), bars]);
        by_rate = by_rate.with_all([line(curve), Mark::rings([best]).color(color)]);
        let (rate, error) = (significant(best.0, 2), significant(best.1, 3));
        caption += &format!("The {name} is best at η = {rate}, with a mean error of {error}. ");
    }
    caption += &format!(
        "Lines are exact expectations, and bars reach two standard errors from the mean of {} sets of keys.",
        sets.len()
    );
    let silence = Mark::horizontal(1.0).dashed().label("no response");
    let charts = [by_age, by_rate].map(|chart| chart.with(silence.clone()));
    let title = "Two memories that see each pair once";
    in_a_row("", title, &caption, 250.0, charts)
}
