//! The exercise of chapter 9.

use nalgebra::{DMatrix, DVector, dvector};

use crate::exercise::{BAKKERS_RATE, Case, Feedback, check};

type Vector = DVector<f64>;

/// Chapter 9: what an echo canceller sends on, from the loudspeaker's signal `s`, the microphone's
/// `d`, the number of `taps` and `eta`.
pub fn cancel(yours: impl Fn(&Vector, &Vector, usize, f64) -> Vector) -> Feedback {
    let (s, d) = (
        dvector![1.0, -2.0, 0.5, 3.0, 1.0],
        dvector![0.5, -1.0, 2.0, 0.0, 1.5],
    );
    let cases = [
        (dvector![1.0, 1.0, 1.0], dvector![2.0, 2.0, 2.0], 1, 0.5),
        (s.clone(), d.clone(), 2, 0.1),
        (s, d, 7, 0.05),
    ];
    check(&["s", "d", "taps", "eta"], &cases, |(s, d, taps, eta)| {
        // Column n is the delay line at sample n.
        let line = |delay: usize| {
            let sample = |k: usize, n: usize| n.checked_sub(k + delay).map_or(0.0, |m| s[m]);
            DMatrix::from_fn(*taps, s.len(), sample)
        };
        let (x, powers) = (line(0), line(0).map(|it| it * it).row_sum_tr());
        let rates = Vector::repeat(s.len(), *eta);
        let sent = errors(&x, d, &rates);
        Case::new(&[s, d, taps, eta], || yours(s, d, *taps, *eta))
            .should_give(sent.clone())
            .if_it_gives(d - &sent)
            .say("That is the predicted echo. Send on what is left without it.")
            .if_it_gives(&sent - *eta * sent.component_mul(&powers))
            .say("Take each error before the weights learn from it.")
            .if_it_gives(errors(&line(1), d, &rates))
            .say("The taps are one sample late. The first tap is s[n] itself.")
            .if_it_gives(errors(&x, d, &-&rates))
            .say("The step goes uphill. The error is the microphone minus the output.")
            .if_it_gives(errors(&x, d, &rates.component_div(&powers)))
            .say("That is the normalized rule. Plain LMS does not divide its step.")
            .if_it_gives(errors(&x, d, &(2.0 * rates)))
            .say(BAKKERS_RATE)
            .if_it_gives(d.clone())
            .say("Nothing was cancelled. Keep the weights from one sample to the next.")
    })
}

/// The errors of LMS on the columns of `x`, each of which has its own rate.
fn errors(x: &DMatrix<f64>, d: &Vector, rates: &Vector) -> Vector {
    let mut w = Vector::zeros(x.nrows());
    d.map_with_location(|n, _, d| {
        let error = d - x.column(n).dot(&w);
        w += rates[n] * error * x.column(n);
        error
    })
}
