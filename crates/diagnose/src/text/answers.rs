//! The five answers.

use report::words::{count, grouped, percent, plural, quoted};
use statlearn::Scale;

use crate::diagnosis::Diagnosis;
use crate::diagnosis::culprit::Culprit;
use crate::diagnosis::scalings::Cause;
use crate::diagnosis::speed::Errors;
use crate::phrases::{about, limit, rate, sentences, steps, time, value};
use crate::remedy::{Remedy, adjective};

impl Cause {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Offset => "offset",
            Self::Scale => "scale",
            Self::Collinearity => "collinearity",
        }
    }

    pub(super) fn meaning(self, has_bias: bool) -> String {
        let bias = if has_bias { "" } else { " with a bias" };
        match self {
            Self::Offset => format!("columns lie far from zero, which centring{bias} mends"),
            Self::Scale => format!("inputs differ in size, which standardizing{bias} mends"),
            Self::Collinearity => "features move together, which no scaling mends".into(),
        }
    }
}

impl Diagnosis {
    pub(crate) fn questions(&self) -> [(&'static str, String); 5] {
        [
            ("What rate is safe?", self.safe_rate()),
            ("How long will learning take?", self.duration()),
            ("Which feature slows it?", self.slowdown()),
            ("What does adding the last feature do?", self.last_feature()),
            ("Does it end at regression?", self.ending()),
        ]
    }

    fn safe_rate(&self) -> String {
        format!(
            "For the {} features, {}, if rows are drawn at random. Up to {} the expected error \
             stays bounded, but it may end far above the least. To be sure of that in any order of \
             rows, stay below {}.",
            adjective(self.problem.scale),
            rate(self.recommended_rate()),
            limit(self.bounds().mean_square),
            limit(self.bounds().every_row),
        )
    }

    fn duration(&self) -> String {
        let goal = match (self.exact_targets().len(), self.problem.targets.len()) {
            (0, _) => "to come within 2% of the least-squares error",
            (exact, all) if exact == all => "until the error is negligible",
            _ => "until each error is negligible or within 2% of least squares",
        };
        let sweep = self.problem.rows().div_ceil(self.problem.batch) as f64;
        let time = match self.plan.forecast.steps {
            Some(0.0) => "No time at all: zero weights are about as good as any.".to_owned(),
            Some(n) if n < 2.0 * sweep || sweep == 1.0 => {
                format!("About {} at that rate, {goal}.", steps(n))
            }
            Some(n) => format!(
                "About {} at that rate, or {} sweeps of the table, {goal}.",
                steps(n),
                about(n / sweep)
            ),
            None => "Too long to predict.".to_owned(),
        };
        let (best, mut changes) = (&self.best.plan, self.best.plan.changes_from(&self.plan));
        let is_worth_it = self.best.stop.is_none() && self.best.failing.is_empty();
        let quicker = (is_worth_it && !changes.is_empty()).then(|| {
            changes.push(Remedy::Rate(best.forecast.rate));
            let (fewer, change) = (about(best.steps()), self.problem.worded(&changes));
            format!("To take about {fewer}, use {change}.")
        });
        sentences([Some(time), quicker])
    }

    fn slowdown(&self) -> String {
        let verdict = match &self.culprit {
            Some(culprit) => self.accuse(culprit),
            None => "No single feature slows it much.".to_owned(),
        };
        // The causes are mended in this order, as far as the scaling goes.
        let remains = |&&cause: &&Cause| cause as usize >= self.problem.scale as usize;
        let cause = self.blame.iter().find(remains).map(|cause| {
            let (name, meaning) = (cause.name(), cause.meaning(self.problem.bias));
            format!("In the table as a whole, {name} is most to blame: {meaning}.")
        });
        sentences([Some(verdict), cause])
    }

    fn accuse(&self, culprit: &Culprit) -> String {
        let (problem, name) = (&self.problem, quoted(&culprit.name));
        let subject = match culprit.features.len() {
            1 => format!("{name} does"),
            _ => format!("The series {name} does, as a whole"),
        };
        let input = problem.offset() + culprit.features[0];
        let mean = problem.data().moments().input_mean()[input];
        let deviation = problem.data().moments().input_deviation()[input];
        let has_mean = problem.scale == Scale::None && mean.abs() > 1e-9 * deviation;
        let is_constant = self.redundancy.constant.contains(&culprit.features[0]);
        let standardized = culprit
            .standardized
            .as_ref()
            .filter(|_| !is_constant || culprit.dropped.is_none());
        let opening = match standardized {
            Some(change) => format!(
                "{subject}, by its units: it has a mean of {} and a standard deviation of {}. With \
                 it alone standardized, steepest descent takes {} instead of {}.",
                value(if has_mean { mean } else { 0.0 }),
                value(deviation),
                time(change.speed.steps),
                time(change.shared_goal_steps),
            ),
            None if is_constant => format!("{subject}: it is constant, like a bias."),
            None => format!("{subject}."),
        };
        let dropped = culprit.dropped.as_ref().map(|change| {
            format!(
                "Without it, steepest descent comes near the least error in {}. With it, descent \
                 gets to that same error in {}, and {}.",
                time(change.speed.steps),
                time(change.shared_goal_steps),
                self.further(&change.speed.errors)
            )
        });
        let exclusion = culprit
            .exclusion(problem)
            .filter(|_| standardized.is_none());
        let exclusion = exclusion
            .map(|remedy| format!("If time matters more, use {}.", problem.worded(&[remedy])));
        sentences([Some(opening), dropped, exclusion])
    }

    fn last_feature(&self) -> String {
        let last = self.problem.features.len() - 1;
        let before = &self.without[last].speed;
        let shared_goal_steps = self.without[last].shared_goal_steps;
        let name = quoted(&self.problem.features[last]);
        let error = format!("With {name}, {}.", self.further(&before.errors));
        let race = before.steps.zip(shared_goal_steps).map(|(then, now)| {
            let time = match (about(then), steps(now)) {
                (was, is) if was == about(now) => format!("takes as long: {is}"),
                (was, is) if now < then => format!("gets faster: {is} instead of {was}"),
                (was, is) => format!("gets slower: {is} instead of {was}"),
            };
            format!("To the error that was least without it, steepest descent {time}.")
        });
        let is_further = |&own: &f64| Some(about(own)) != shared_goal_steps.map(about);
        let further = self.speed.steps.filter(is_further).map(steps);
        let further = further.map(|own| format!("Going on to the new least takes {own} in all."));
        let conditions = before.condition.zip(self.speed.condition);
        let condition = conditions.map(|(old, new)| {
            let change = match (grouped(old, 3), grouped(new, 3)) {
                (from, to) if from == to => format!("stays at about {to}"),
                (from, to) if new > old => format!("rises from {from} to {to}"),
                (from, to) => format!("falls from {from} to {to}"),
            };
            format!("The condition number {change}.")
        });
        let zero = (self.speed.zeros() > before.zeros()).then(|| {
            "The feature follows linearly from the other inputs, so it adds a zero eigenvalue. The \
             condition number leaves that out, and so can fall despite Bakker's theorem."
                .to_owned()
        });
        sentences([Some(error), race, further, condition, zero])
    }

    fn ending(&self) -> String {
        let (problem, exact, least) = (&self.problem, self.exact_targets(), &self.speed.errors);
        let is_rounding = |&o: &usize| least[o] <= 1e4 * problem.tolerances[o].rounding();
        let how = if exact.iter().all(is_rounding) {
            "exact"
        } else {
            "all but exact"
        };
        let average = problem.worded(&[Remedy::Average]);
        let narrows = format!("To narrow the gap, use a lower rate, or {average}.");
        let verdict = match self.plan.forecast.floor {
            _ if exact.len() == problem.targets.len() => {
                format!("Yes. The fit is {how}, so every run settles on it.")
            }
            _ if !exact.is_empty() => format!(
                "For {}, yes: that fit is {how}. For the rest, only on average: a single run keeps \
                 jittering around it, with errors up to 1% above regression's. {narrows}",
                problem.target_names(exact)
            ),
            Some(floor) => format!(
                "On average, yes. A single run keeps jittering around it, so its error {}. {narrows}",
                self.levels_off(floor)
            ),
            None => format!(
                "On average, yes. Regression's error is {}.",
                value(least.mean())
            ),
        };
        let weights = (!self.unsettled.is_empty()).then(|| {
            format!(
                "The predictions settle before the weights do: by then, {} of {} still far from regression's.",
                plural(self.unsettled.len(), "that", "those"),
                problem.input_names(&self.unsettled) + plural(self.unsettled.len(), " is", " are"),
            )
        });
        let (rank, inputs) = (self.modes.rank(), problem.inputs());
        let ties = (rank < inputs).then(|| {
            format!(
                "The {} span only {}, so many sets of weights fit equally well; from zero, the \
                 rule goes to the smallest.",
                count(inputs, "input"),
                count(rank, "dimension")
            )
        });
        sentences([Some(verdict), weights, ties, problem.on_new_rows(None)])
    }

    /// "the least error falls by 3%", from these errors, for the target that gains most.
    fn further(&self, errors: &Errors) -> String {
        let (problem, least) = (&self.problem, &self.speed.errors);
        let gains = (errors - least).component_div(&problem.slacks(least));
        let o = numerics::vector::largest(gains.iter().copied());
        let (from, to, tolerance) = (errors[o], least[o], problem.tolerances[o]);
        let error = match least.len() {
            1 => "the least error".to_owned(),
            _ => format!("the least error for {}", problem.target_names([o])),
        };
        if tolerance.is_exact(from) || from - to <= 1e-9 * from {
            "the least error stays the same".to_owned()
        } else if tolerance.is_exact(to) {
            format!("{error} falls from {} to next to nothing", value(from))
        } else if to > 0.5 * from {
            format!("{error} falls by {}", percent(1.0 - to / from))
        } else {
            format!("{error} falls from {} to {}", value(from), value(to))
        }
    }
}
