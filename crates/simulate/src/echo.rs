//! Chapter 9's echo canceller: its signals, and a race between four filters.

use anyhow::{Result, ensure};
use delta::{Pairs, Rate, Rule, Trace, Training};
use nalgebra::DMatrix;
use rand_pcg::Pcg64;

use crate::Spread;
use crate::random::random_matrix;
use crate::tuning::{best_rate, typical};

/// Samples of s(n) = ρ s(n − 1) + √(1 − ρ²) z(n).
pub fn first_order(rho: f64, samples: usize, rng: &mut Pcg64) -> DMatrix<f64> {
    let mut s = random_matrix(1, samples, rng);
    for n in 1..samples {
        s[n] = rho * s[n - 1] + (1.0 - rho * rho).sqrt() * s[n];
    }
    s
}

/// Column n is x(n). Before the signal starts, there is silence.
pub fn delay_line(s: &DMatrix<f64>, taps: usize) -> DMatrix<f64> {
    DMatrix::from_fn(taps, s.len(), |k, n| if k <= n { s[n - k] } else { 0.0 })
}

/// A random room whose later echoes are fainter, and a call in it: the taps and the microphone.
pub fn call(
    rho: f64,
    taps: usize,
    samples: usize,
    rng: &mut Pcg64,
) -> Result<(DMatrix<f64>, Pairs)> {
    ensure!(rho.abs() <= 0.99, "ρ must lie between −0.99 and 0.99.");
    ensure!((4..=128).contains(&taps), "N must lie between 4 and 128.");
    let fade = |_, k, h: f64| h * 0.1_f64.powf(k as f64 / taps as f64);
    let room = random_matrix(1, taps, rng).map_with_location(fade);
    let room = room.normalize();
    let x = delay_line(&first_order(rho, samples, rng), taps);
    let microphone = &room * &x + 0.01 * random_matrix(1, samples, rng);
    Ok((room, Pairs::new(x, microphone)?))
}

/// The distance ‖w − h‖ of plain LMS, whitened, normalized, and both, after each N of 25 N samples.
///
/// Each filter is tuned on six calls. At that rate it then hears 25 others, at each of two loudnesses.
pub fn cures(
    rho: f64,
    taps: usize,
    loudness: f64,
    rng: &mut Pcg64,
) -> Result<Vec<[Vec<Spread>; 2]>> {
    let is_audible = (1e-3..=1e3).contains(&loudness);
    ensure!(is_audible, "The loudness must lie between 0.001 and 1,000.");
    let calls = (0..31).map(|_| call(rho, taps, 25 * taps + 1, rng));
    let calls = calls.collect::<Result<Vec<_>>>()?;
    let filter = |rule: Rule, rho: f64| -> Result<_> {
        // With ρ = 0 nothing is whitened, and every filter still hears the same samples.
        let heard = |k: usize, a: f64| {
            let (n, scale) = (25 * taps, a / (1.0 - rho * rho).sqrt());
            let new_part = |s: &DMatrix<f64>| scale * (s.columns(1, n) - rho * s.columns(0, n));
            let (_, call) = &calls[k];
            Pairs::new(new_part(call.inputs()), new_part(call.targets()))
        };
        let distances = |k: usize, pairs: &Pairs, eta: f64| -> Result<[f64; 26]> {
            let training = Training::new(rule, Rate::stone(eta)?);
            let run = training.trace(Trace::Every(taps)).run(pairs)?;
            let (trace, (room, _)) = (run.trace(), &calls[k]);
            let mut all = trace.iter().map(|at| (&at.weights - room).norm());
            Ok(std::array::from_fn(|_| all.next().unwrap_or(f64::INFINITY)))
        };
        let practice: Vec<_> = (0..6).map(|k| heard(k, 1.0)).collect::<Result<_, _>>()?;
        let last = |k: usize, eta| distances(k, &practice[k], eta).map_or(f64::NAN, |it| it[25]);
        let eta = best_rate(|eta| typical((0..6).map(|k| last(k, eta))));
        let curve = |a: f64| -> Result<Vec<Spread>> {
            let runs = (6..31).map(|k| distances(k, &heard(k, a)?, eta));
            let runs = runs.collect::<Result<Vec<_>>>()?;
            let spread = |n: usize| Spread::of(runs.iter().map(|run| run[n]));
            Ok((0..=25).map(spread).collect())
        };
        Ok([curve(1.0)?, curve(loudness)?])
    };
    let all = [Rule::Delta, Rule::Normalized].map(|rule| [filter(rule, 0.0), filter(rule, rho)]);
    all.into_iter().flatten().collect()
}
