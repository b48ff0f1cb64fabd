//! Why a run fell short, and which flag mends it.

use delta::Rule;

use super::outcome::GOOD;
use super::{Order, Outcome};
use crate::forecast::{Theory, scaling_advice, standardized, steps_per_second};
use crate::words::{digits, number, steps};

/// Runs that need more steps than this are told of scaling even when they succeed.
const LONG: f64 = 1e5;
/// More steps are advised only if they take less than about this many seconds.
const PATIENCE: f64 = 3600.0;

pub(super) fn of(outcome: &Outcome, theory: &Theory) -> Vec<String> {
    let (problem, needed) = (&outcome.problem, outcome.forecast.steps);
    let long = needed.filter(|&needed| needed > LONG || needed > outcome.steps as f64);
    let scaling = long.and_then(|needed| {
        let rule = outcome.settings.rule;
        let usual = theory.at(theory.recommended).steps;
        let advice = scaling_advice(problem, &standardized(problem), rule, usual)?;
        let very = if needed > LONG { "very " } else { "" };
        Some(format!(
            "As the features are, learning takes {very}long: about {}. {advice}",
            steps(needed)
        ))
    });
    let unstable = (outcome.forecast.floor.is_none()).then(|| {
        format!(
            "The rate is not below {}, where the expected error starts to grow without limit. Use \
             --rate {}.",
            number(theory.bound.as_stone()),
            number(theory.recommended.as_stone())
        )
    });
    let cause = match unstable {
        None if !outcome.is_good() => Some(cause(outcome, theory, scaling.is_some())),
        unstable => unstable,
    };
    cause.into_iter().chain(scaling).collect()
}

fn cause(outcome: &Outcome, theory: &Theory, scaling_helps: bool) -> String {
    let (settings, forecast) = (outcome.settings, &outcome.forecast);
    let least = outcome.regression.mse.mean();
    let allowed = GOOD * outcome.yardstick.slack(least);
    let floor = forecast.floor.unwrap_or(f64::INFINITY);
    let recommended = number(theory.recommended.as_stone());

    if !outcome.has_finished() {
        format!(
            "Learning has not finished. {}",
            unfinished(outcome, theory, scaling_helps)
        )
    } else if settings.rule == Rule::Normalized && theory.limit > least + allowed / 2.0 {
        "The normalized rule tends to a fit in which long rows count for less. Use --rule delta \
         to reach regression."
            .to_owned()
    } else if floor > least + allowed / 2.0 && forecast.rate > theory.recommended {
        format!(
            "At this rate the weights jitter, and the error levels off at {}. Use --rate {recommended}{}.",
            number(floor),
            if settings.average {
                ""
            } else {
                ", or --average"
            },
        )
    } else if settings.order == Order::File && settings.rule != Rule::Steepest {
        "In file order the last rows count most. Use --order random.".to_owned()
    } else if outcome.problem.targets.len() > 1 {
        "One target lags behind the others. Train it alone, with --target.".to_owned()
    } else {
        format!(
            "The run ended on an unlucky step, or on the limits of rounding. Try {}, or another --seed.",
            if settings.average {
                "more --steps"
            } else {
                "--average"
            }
        )
    }
}

fn unfinished(outcome: &Outcome, theory: &Theory, scaling_helps: bool) -> String {
    let (problem, forecast) = (&outcome.problem, &outcome.forecast);
    let needed = forecast.steps.unwrap_or(f64::INFINITY);
    let too_slow = needed > PATIENCE * steps_per_second(problem);
    if 4.0 * forecast.rate.as_stone() < theory.recommended.as_stone() {
        format!(
            "The rate is needlessly low: use --rate {}.",
            number(theory.recommended.as_stone())
        )
    } else if scaling_helps {
        "Use --scale standardize.".to_owned()
    } else if forecast.steps.is_none() {
        "It would take too long to predict: try --scale standardize.".to_owned()
    } else if !too_slow {
        format!(
            "It needs about {}: use --steps {}.",
            steps(needed),
            digits(2.0 * needed, 2)
        )
    } else {
        format!(
            "It needs about {}, since some features nearly follow from the others. Leave those \
             out with --features; `deltalab diagnose` names them, and gives the regression.",
            steps(needed)
        )
    }
}
