//! The filters of chapter 9.

use anyhow::Result;
use delta::Pairs;
use nalgebra::DMatrix;
use plot::{Axis, Chart, Color, Figure, Mark, Page};
use report::words::count;
use report::{fixed, significant};

use super::quartiles;
use crate::Spread;
use crate::drawing::{in_a_row, named, series};
use crate::numbers::counted;
use crate::stone::traced;

/// The first `heard` samples of a call, and the filter after them.
pub fn echo_canceller(room: &DMatrix<f64>, call: &Pairs, eta: f64, heard: usize) -> Result<Figure> {
    let run = traced(eta, heard)?.run(call)?;
    let (x, d) = (call.inputs(), call.targets());
    let filters = || run.trace().iter().map(|at| &at.weights);
    let sent = filters().zip(0..heard);
    let sent = sent.map(|(w, n)| d[n] - w.tr_dot(&x.column(n)));
    let microphone = Mark::line(counted(d.iter().copied().take(heard)));
    let y = Axis::linear("sound").range(-1.1 * d.amax(), 1.1 * d.amax());
    let sound = Chart::new(Axis::linear("sample n").range(0.0, call.len() as f64), y)
        .with(microphone.color(Color::GREY).faint().label("microphone"))
        .with(Mark::line(counted(sent)).thin().label("sent on"));
    let points = |w: &DMatrix<f64>| Vec::from_iter(counted(w.iter().copied()));
    let (y, last) = (Axis::linear("weight").range(-1.0, 1.0), run.weights().ok());
    let path = Chart::new(Axis::linear("delay, in samples"), y)
        .with(Mark::rings(points(room)).label("the room, h"))
        .with_all(last.map(|w| Mark::dots(points(w)).label("the filter, w")));
    // A filter can explode and then recover, so its last weights alone would hide that.
    let peak = filters().map(|w| (w - room).norm()).fold(0.0, f64::max);
    let heard = count(heard, "sample");
    let caption = match last.map(|w| significant((w - room).norm(), 2)) {
        Some(end) if peak < 2.0 => format!("After {heard}, ‖w − h‖ has gone from 1 to {end}."),
        _ => format!("At η = {eta} the weights explode, at least for a while. Lower the rate."),
    };
    let title = "Learning a room while the call goes on";
    Ok(in_a_row("", title, &caption, 300.0, [sound, path]))
}

/// The result of [`cures`](crate::bakker::echo::cures), for these taps and this loudness.
pub fn two_cures(filters: &[[Vec<Spread>; 2]], taps: usize, loudness: f64) -> Figure {
    let names = ["plain", "whitened", "normalized", "both"];
    let named = || filters.iter().zip(names);
    let titles = [1.0, loudness].map(|it| format!("At loudness {it}"));
    let charts = [0, 1].map(|call| {
        let marks = named().enumerate().flat_map(|(k, (curves, name))| {
            let points = || (0..).step_by(taps).map(f64::from).zip(&curves[call]);
            let band = Mark::band(points().map(|(n, it)| (n, it.lower, it.upper)));
            let line = Mark::line(points().map(|(n, it)| (n, it.median))).label(name);
            [band.color(Color::series(k)), series(line, k)]
        });
        let y = Axis::log("distance ‖w − h‖").range(1e-3, 10.0);
        Chart::new(Axis::linear("sample n"), y)
            .title(&titles[call])
            .with_all(marks)
    });
    let [usual, other] = [0, 1].map(|call| {
        let ends = named().map(|(curves, name)| match curves[call][25] {
            end if end.median < 2.0 => format!("{name} {}", quartiles(end)),
            _ => format!("{name} explodes"),
        });
        format!("{}: {}.", titles[call], Vec::from_iter(ends).join(", "))
    });
    let caption = format!(
        "Lines are medians of 25 calls, and bands their quartiles. These are the distances at the end. {usual} {other}"
    );
    let title = "Whitening against normalizing";
    in_a_row("", title, &caption, 300.0, charts)
}

/// The sunspots from 1700 and their `forecasts` from 1720, over the `errors` for each number of past
/// years: of LMS at the reader's rate, at its best rate, and of the best fixed weights.
pub fn sunspots(spots: &[f64], forecasts: &[f64], errors: [&[f64]; 3], years: usize) -> Figure {
    let line = |first: f64, values: &[f64]| {
        Mark::line(counted(values.to_vec()).map(|(x, y)| (first + x, y)))
    };
    let y = Axis::linear("sunspots").range(-40.0, 230.0);
    let history = Chart::new(Axis::linear("year"), y)
        .with(named(line(1700.0, spots), Color::GREY, "counted").thin())
        .with(line(1720.0, forecasts).label("forecast by LMS, a year ahead"));
    let changes = (109..309).map(|n| (spots[n] - spots[n - 1]).powi(2));
    let repeating = f64::sqrt(changes.sum::<f64>() / 200.0);
    let level = Mark::horizontal(repeating).dashed();
    let miss = errors[0][years - 1];
    let worst = errors[0].iter().copied().fold(0.0, f64::max);
    let names = ["LMS, your rate", "LMS, best rate", "best fixed weights"];
    let y = Axis::linear("error, in sunspots").range(10.0, (1.1 * worst).clamp(30.0, 60.0));
    let scores = Chart::new(Axis::linear("past years used, N"), y)
        .with(level.label("repeating last year"))
        .with_all([0, 1, 2].map(|k| series(line(1.0, errors[k]), k).label(names[k])))
        .with(Mark::rings([(years as f64, miss)]));
    let outcome = match miss {
        ..60.0 => format!("misses by {}", fixed(miss, 1)),
        ..1000.0 => format!("misses by {}, which is off the chart", fixed(miss, 0)),
        _ => "explodes".to_owned(),
    };
    let (past, repeating) = (count(years, "past year"), fixed(repeating, 1));
    let caption = format!(
        "From {past}, LMS {outcome}. Repeating last year misses by {repeating}. These are root mean squares over 1809 to 2008."
    );
    let page = Page::new("", "Three centuries of sunspots", &caption);
    page.row(200.0, [history]).row(200.0, [scores]).draw()
}
