//! The points that a reader can drag.

use border::{Bordering, Spectrum};
use plot::{Figure, Handle};
use report::words::digits;

const IMPOSSIBLE: &str =
    "No feature can have correlations this strong and a mean square this small.";

/// Figure 1, with σ² where the straight line meets zero, and each coupling's size on its asymptote.
pub fn with_handles(old: &Spectrum, eq17: &Bordering) -> Figure {
    let (poles, couplings, variance) = (eq17.poles(), eq17.couplings(), eq17.variance());
    let step = 10_f64.powf((poles.max().max(variance) / 50.0).log10().floor());
    let multiples = (0..=700).map(|k| f64::from(k) * step);
    let shares = couplings.zip_map(poles, |coupling, pole| coupling * coupling / pole);
    let possible = multiples.clone().filter(|&it| it > shares.sum());
    let handle = Handle::new("The new feature's mean square", (variance, 0.0))
        .along("variance", possible.map(|it| (digits(it, 6), (it, 0.0))));
    let mut figure = super::figure_1(eq17).with(handle.stops_because(IMPOSSIBLE));
    let rounded = |x: &f64| digits((x / step * 10.0).round() * step / 10.0, 6);
    for (k, &coupling) in couplings.iter().enumerate() {
        let most = (0.999 * poles[k] * (variance - shares.sum() + shares[k])).sqrt();
        let sizes = multiples.clone().take_while(|&size| size < most);
        let stops = sizes.step_by(2).map(|size| {
            let mut moved = couplings.clone();
            moved[k] = size.copysign(coupling + 1e-9 * step);
            let u = Vec::from_iter((old.vectors() * moved).iter().map(rounded));
            (u.join(","), (poles[k], size))
        });
        let name = format!("The coupling to mode {}", k + 1);
        let handle = Handle::new(&name, (poles[k], coupling.abs())).along("u", stops);
        let reason = format!("A coupling's size runs from 0 to a limit. {IMPOSSIBLE}");
        figure = figure.with(handle.stops_because(&reason));
    }
    figure
}

/// It lies where the lowest contour around (2, −0.5) meets the line along which the weights trade off.
pub(crate) fn valley_handle(correlation: f64) -> Handle {
    let end = |c: f64| {
        let along = 0.481 / (1.0 - c).sqrt();
        (c, (2.0 + along, -0.5 - along))
    };
    Handle::new("The length of the valley", end(correlation).1)
        .along("correlation", (-49..=49).map(|k| end(f64::from(k) / 50.0)))
        .stops_because("Any further, and each feature would be the other's opposite.")
}
