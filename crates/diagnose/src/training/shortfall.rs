//! Why a run fell short, and all that must change to mend it.

use delta::Rule;
use report::words::round_down;

use super::length::{affordable, settling_steps, sweep};
use super::outcome::{JITTER, Outcome};
use super::settings::Length;
use crate::diagnosis::culprit::Culprit;
use crate::diagnosis::features::without_each;
use crate::error::Result;
use crate::new_rows::Advice;
use crate::phrases::{about, limit, time, value};
use crate::plan::Plan;
use crate::remedy::Remedy;
use crate::rows::squared_lengths;

/// More steps are advised only up to this many times the most that are taken unasked: about an hour.
const PATIENCE: f64 = 2000.0;

/// A warning, and the remedies in it, which are to be applied together.
pub(super) type Shortfall = (String, Vec<Remedy>);

impl Outcome {
    /// What is wrong with the model, if anything, and then whether scaling would save much time.
    pub(super) fn find_shortfalls(&self, advice: &Advice) -> Result<Vec<Shortfall>> {
        let (record, plan, mut found) = (&self.record, &advice.plan, Vec::new());
        let (problem, settings) = (&record.plan.problem, &record.settings);
        if !advice.failing.is_empty() && !self.good {
            return Ok(vec![(problem.futility(&advice.failing), Vec::new())]);
        }
        if let Some(stop) = &advice.stop {
            // The stop is for rows drawn at random. An average lags a quarter of the way behind.
            let mut remedies = self.switch_to(plan);
            remedies.extend(settings.follows_file().then_some(Remedy::RandomOrder));
            let steps = stop.steps + usize::from(settings.average) * stop.steps / 3;
            let is_there = remedies.is_empty() && record.steps == steps;
            remedies.push(if is_there {
                Remedy::OtherSeed
            } else {
                Remedy::Steps(steps)
            });
            let error = value(stop.errors.mean());
            let why = format!(
                "Regression fits this table's noise. The best early stop has an error of about {error} on new rows."
            );
            found.extend((!self.stopped_well(advice)).then(|| self.advise(&why, remedies)));
            return Ok(found);
        }
        // The bound is for random rows, so a good run in file order owes it nothing.
        let is_unstable = record.forecast.floor.is_none() && !settings.follows_file();
        if is_unstable || !self.good || !self.unsettled.is_empty() {
            found.push(self.mend(plan)?);
        }
        if plan.saves_much(&record.plan) {
            let (steps, remedies) = (record.plan.steps(), self.switch_to(plan));
            let very = if steps > 1e5 { "very " } else { "" };
            let (now, fewer) = (time(Some(steps)), about(plan.steps()));
            let change = problem.worded(&remedies);
            let warning = format!(
                "As the features are, learning takes {very}long: {now}. To take about {fewer}, use {change}."
            );
            found.push((warning, remedies));
        }
        Ok(found)
    }

    /// The cause, and the way to a good model: a plan at its recommended rate, for enough steps.
    fn mend(&self, advised: &Plan) -> Result<Shortfall> {
        let (record, errors) = (&self.record, &self.model.mse);
        let (own, settings, forecast) = (&record.plan, &record.settings, &record.forecast);
        let (problem, is_normalized) = (&own.problem, settings.rule == Rule::Normalized);
        let (mut plan, mut or) = (advised.clone(), None);
        let has_grown = (0..errors.len()).any(|o| errors[o] > 2.0 * problem.tolerances[o].start);
        let is_high = forecast.rate > settings.recommended(own);
        let stalling = own.stalling_targets();
        let why = if forecast.floor.is_none() && !(self.good && settings.follows_file()) {
            let bound = limit(own.theory.bound);
            let opening = if self.good {
                "This run converged, and most may. But"
            } else {
                "The rate is too high:"
            };
            format!(
                "{opening} past {bound}, the expected error on random rows starts to grow without limit."
            )
        } else if self.good {
            let names = problem.input_names(&self.unsettled);
            format!(
                "The error is near the least, but misses in the weights cancel each other: see {names}."
            )
        } else if plan.problem.bias != problem.bias && self.is_near() {
            "Without a bias, the model is worse than the mean on new rows.".into()
        } else if is_normalized && let Some(quiet) = self.with_epsilon() {
            plan = quiet;
            "The inputs have quiet passages, where the normalized rule magnifies the noise.".into()
        } else if is_normalized && own.theory.least_excess() > JITTER / 2.0 {
            plan = Plan::new(problem, Rule::Delta, 0.0)?.much_quicker();
            "The normalized rule tends to a fit in which long rows count for less.".into()
        } else if is_high && (has_grown || errors.mean() > 2.0 * record.predicted()) {
            "The rate is too high for these rows: the error comes in bursts.".into()
        } else if is_high && forecast.excess > JITTER / 2.0 {
            // An average mends jitter alone, and the run must be long enough already.
            let can_average =
                !settings.average && !settings.follows_file() && record.has_finished();
            or = can_average.then(|| problem.worded(&[Remedy::Average]));
            let floor = value(forecast.floor.unwrap_or(f64::INFINITY));
            format!("The rate is too high: on random rows, jitter keeps the error at {floor}.")
        } else if !record.has_finished() {
            "Learning has not finished.".into()
        } else if !stalling.is_empty() {
            let names = problem.target_names(stalling);
            let warning = format!(
                "Subtract the mean from {names}: so far from zero, rounding stalls learning."
            );
            return Ok((warning, Vec::new()));
        } else if settings.follows_file() {
            "In file order the last rows count most.".into()
        } else {
            "The run ended on an unlucky step.".into()
        };

        let mut remedies = self.switch_to(&plan);
        let rate = settings.recommended(&plan);
        let steps = match self.unsettled.is_empty() {
            // Twice the steps leave a margin for chance, and an average takes only the later half.
            true => 2.0 * plan.at(rate).steps.unwrap_or(f64::INFINITY),
            false => settling_steps(&plan, settings, rate)?,
        };
        let unasked = affordable(problem, settings);
        let rounded_up = |n: f64| (-round_down(-n, 2)).ceil() as usize;
        if steps > (PATIENCE * unasked).min(usize::MAX as f64 / 2.0) {
            return hopeless(&why, &plan, remedies);
        } else if steps > settings.length.map_or(unasked, |_| record.steps as f64) {
            let sweeps = steps / sweep(problem, settings) as f64;
            remedies.push(match settings.length {
                Some(Length::Sweeps(_)) => Remedy::Sweeps(rounded_up(sweeps)),
                _ => Remedy::Steps(rounded_up(steps)),
            });
        } else if remedies.is_empty() {
            // The run has had its time, so what is left is jitter or the rule's own bias.
            remedies.push(match settings.rule {
                _ if settings.follows_file() => Remedy::RandomOrder,
                Rule::Normalized if self.good => Remedy::DeltaRule,
                _ if settings.average => Remedy::OtherSeed,
                _ => Remedy::Average,
            });
        }
        let (mut warning, remedies) = self.advise(&why, remedies);
        warning.extend(or.map(|average| format!(" Or use {average}.")));
        Ok((warning, remedies))
    }

    /// A plan with an ε, if some rows are quiet and it would leave a tenth of this run's excess error.
    fn with_epsilon(&self) -> Option<Plan> {
        let (record, own) = (&self.record, &self.record.plan);
        let lengths = squared_lengths(&own.problem);
        let (mean, least) = (lengths.mean(), own.regression.mse.mean());
        let is_quiet = |&&length: &&f64| length > 0.0 && length + own.epsilon < 1e-3 * mean;
        lengths.iter().find(is_quiet)?;
        let excess = |plan: &Plan| plan.forecast.curve.at(record.steps as f64) - least;
        // Powers of ten, from about a thousandth of the mean squared length up to a tenth.
        let each =
            (-3..0).flat_map(|shift| format!("1e{}", mean.log10().round() as i32 + shift).parse());
        let plans = each.flat_map(|epsilon| Plan::new(&own.problem, Rule::Normalized, epsilon));
        let best = plans.min_by(|a, b| excess(a).total_cmp(&excess(b)));
        best.filter(|plan| 10.0 * excess(plan) < self.model.mse.mean() - least)
    }

    /// The changes that make this run's plan into another, at that one's recommended rate.
    fn switch_to(&self, plan: &Plan) -> Vec<Remedy> {
        let mut remedies = plan.changes_from(&self.record.plan);
        let rate = self.record.settings.recommended(plan);
        if self.record.settings.rate.is_some_and(|given| given != rate) {
            remedies.push(Remedy::Rate(rate));
        }
        remedies
    }

    fn advise(&self, why: &str, remedies: Vec<Remedy>) -> Shortfall {
        let change = self.record.plan.problem.worded(&remedies);
        (format!("{why} Use {change}."), remedies)
    }
}

/// Where even the quickest plan would take too long, all that may help is to leave out the culprit.
fn hopeless(why: &str, plan: &Plan, mut remedies: Vec<Remedy>) -> Result<Shortfall> {
    let (problem, whole) = (&plan.problem, plan.problem.speed()?);
    let mut warning =
        format!("{why} No scaling would finish in hours, so take regression's weights.");
    let culprit = Culprit::find(problem, &whole, &without_each(problem, &whole)?, false)?;
    let Some(exclusion) = culprit.and_then(|culprit| culprit.exclusion(problem)) else {
        return Ok((warning, Vec::new()));
    };
    remedies.push(exclusion);
    let change = problem.worded(&remedies);
    warning += &format!(" For a smaller model that learns sooner, use {change}.");
    Ok((warning, remedies))
}
