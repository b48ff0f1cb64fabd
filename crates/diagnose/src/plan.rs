//! A way to learn a table: a rule and a scaling, with their recommended rate.

use delta::{Rate, Rule};
use statlearn::Model;

use crate::diagnosis::scalings::scalings;
use crate::diagnosis::speed::Speed;
use crate::error::Result;
use crate::problem::{Problem, SCALES};
use crate::remedy::Remedy;
use crate::rows::Jitter;
use crate::theory::{Forecast, Theory};

/// Learning that must see more rows than this takes minutes, where regression takes a moment.
pub(crate) const PRACTICAL: f64 = 1e9;

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) problem: Problem,
    pub(crate) rule: Rule,
    /// What the normalized rule adds to ‖x‖².
    pub(crate) epsilon: f64,
    pub(crate) regression: Model,
    pub(crate) theory: Theory,
    /// At the recommended rate.
    pub(crate) forecast: Forecast,
}

impl Plan {
    pub(crate) fn new(problem: &Problem, rule: Rule, epsilon: f64) -> Result<Self> {
        let theory = Theory::new(problem, rule, epsilon)?;
        Ok(Self {
            problem: problem.clone(),
            rule,
            epsilon,
            regression: problem.regression()?.clone(),
            forecast: theory.at(theory.recommended),
            theory,
        })
    }

    /// The same rule on another problem.
    pub(crate) fn on(&self, problem: &Problem) -> Result<Self> {
        Self::new(problem, self.rule, self.epsilon)
    }

    /// The forecast at any rate.
    pub(crate) fn at(&self, rate: Rate) -> Forecast {
        match rate == self.forecast.rate {
            true => self.forecast.clone(),
            false => self.theory.at(rate),
        }
    }

    /// Infinite if they are too many to predict.
    pub(crate) fn steps(&self) -> f64 {
        self.forecast.steps.unwrap_or(f64::INFINITY)
    }

    pub(crate) fn is_practical(&self) -> bool {
        self.steps() * self.problem.batch as f64 <= PRACTICAL
    }

    /// The targets so far from zero that the last steps are lost in the rounding of the weights.
    pub(crate) fn stalling_targets(&self) -> Vec<usize> {
        let (Ok(modes), fit) = (self.problem.data().modes(), &self.regression) else {
            return Vec::new();
        };
        // The part of an error that a step removes, in a typical mode.
        let gain = self.forecast.rate.as_stone() * modes.eigenvalues().mean();
        let stalls = |&o: &usize| {
            let tolerance = self.problem.tolerances[o];
            tolerance.rounding() > gain * gain * tolerance.slack(fit.mse[o])
        };
        (0..fit.mse.len()).filter(stalls).collect()
    }

    /// The plan under the quickest scaling, if that saves a tenth of the steps. Centred features
    /// need a bias, which changes the model, so one is added only for a great gain.
    pub(crate) fn quicker(&self) -> Option<Self> {
        let (problem, with_bias) = (&self.problem, self.problem.with_bias(true));
        let errors = with_bias.data().errors(with_bias.regression().ok()?).ok()?;
        // An estimate picks the scaling, so that only one more set of fourth moments is needed.
        let estimate = |(scale, speed): (_, Option<Speed>)| {
            let (speed, view) = (speed?, with_bias.scaled(scale));
            let slacks = problem.slacks(&speed.errors);
            let rate = match self.rule {
                Rule::Steepest => 1.0 / speed.largest(),
                _ => Jitter::of(&view, &errors, &slacks).rate(problem.batch, speed.largest()),
            };
            Some((speed.steps_at(rate, &slacks)?, view))
        };
        let speeds = SCALES.into_iter().zip(scalings(&with_bias));
        let all: Vec<_> = speeds.rev().filter_map(estimate).collect();
        let (steps, view) = all.iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
        if problem.bias {
            let own = all.iter().find(|one| one.1.scale == problem.scale);
            let promising = own.is_none_or(|own| *steps < 0.9 * own.0);
            let other = promising.then(|| self.on(view).ok())?;
            other.filter(|other| other.steps() < 0.9 * self.steps())
        } else {
            let promising = 2.0 * steps < self.steps() || self.rule == Rule::Normalized;
            let other = promising.then(|| self.on(view).ok())?;
            other.filter(|other| other.saves_much(self))
        }
    }

    /// That plan if it saves much, or else this one.
    pub(crate) fn much_quicker(&self) -> Self {
        let other = self.quicker().filter(|other| other.saves_much(self));
        other.unwrap_or_else(|| self.clone())
    }

    /// Whether it saves nine tenths of another's steps, and those are not few.
    pub(crate) fn saves_much(&self, other: &Self) -> bool {
        other.steps() > 10.0 * self.steps().max(100.0)
    }

    /// What turns another plan into this one, but for the rate.
    pub(crate) fn changes_from(&self, other: &Self) -> Vec<Remedy> {
        let Problem { scale, bias, .. } = self.problem;
        let changes = [
            (self.rule != other.rule).then_some(Remedy::DeltaRule),
            (scale != other.problem.scale).then_some(Remedy::Scale(scale)),
            (bias != other.problem.bias).then_some(Remedy::Bias),
            (self.epsilon > other.epsilon).then_some(Remedy::Epsilon(self.epsilon)),
        ];
        changes.into_iter().flatten().collect()
    }
}
