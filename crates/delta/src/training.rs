use std::borrow::Cow;
use std::sync::Arc;

use nalgebra::DMatrix;
use rand::Rng;

use crate::convergence::Goal;
use crate::error::check_matrix;
use crate::recorder::{Averaging, Length, Plan, Progress, Recorder};
use crate::source::{Order, Source};
use crate::{Correlations, Error, Pairs, Rate, Result, Rule, Run, Trace, descent, trials};

/// The most pairs that are asked of a stream at a time.
const STREAM_BATCH: usize = 1024;

/// A rule and its settings, to be run on any data, any number of times.
///
/// Unless told otherwise it makes one sweep from zero weights, and keeps no trace. The `run`
/// methods fail only on bad input: divergence is one of the [endings](crate::Ending) of a [`Run`].
///
/// ```
/// use delta::{Pairs, Rate, Rule, Trace, Training};
/// use nalgebra::dmatrix;
/// use rand::SeedableRng;
///
/// // No weight fits both 1 → 1 and 2 → 1, so the iterates jitter around least squares, 0.6.
/// let pairs = Pairs::new(dmatrix![1.0, 2.0], dmatrix![1.0, 1.0])?;
/// let run = Training::new(Rule::Delta, Rate::stone(0.01)?)
///     .steps(100_000)
///     .average()
///     .trace(Trace::PerDecade(1))
///     .run_random(&pairs, &mut rand_pcg::Pcg64::seed_from_u64(1))?;
///
/// assert!((run.weights()?[0] - 0.6).abs() < 0.005);
/// let steps: Vec<_> = run.trace().iter().map(|snapshot| snapshot.step).collect();
/// assert_eq!(steps, [0, 1, 10, 100, 1000, 10_000, 100_000]);
/// # Ok::<(), delta::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Training {
    rule: Rule,
    start: Option<DMatrix<f64>>,
    tolerance: Option<f64>,
    plan: Plan,
}

impl Training {
    /// One sweep of `rule` at `rate`.
    pub fn new(rule: Rule, rate: Rate) -> Self {
        Self {
            rule,
            start: None,
            tolerance: None,
            plan: Plan {
                rate,
                batch: 1,
                threads: 0,
                length: Length::Sweeps(1),
                averaging: Averaging::Never,
                trace: Trace::At(Vec::new()),
                progress: None,
            },
        }
    }

    /// Takes this many steps. A step is one change of the weights.
    pub fn steps(mut self, steps: usize) -> Self {
        self.plan.length = Length::Steps(steps);
        self
    }

    /// Makes this many sweeps. A sweep is a step for each pair, or one step of steepest descent.
    pub fn sweeps(mut self, sweeps: usize) -> Self {
        self.plan.length = Length::Sweeps(sweeps);
        self
    }

    /// Makes each step the mean of this many pairs' changes, all found from the same weights. A
    /// sweep is then as many steps as cover the pairs. Zero counts as one, and steepest descent
    /// always uses every pair.
    pub fn batch(mut self, pairs: usize) -> Self {
        self.plan.batch = pairs.max(1);
        self
    }

    /// Starts from these weights (outputs × inputs) instead of zero.
    pub fn start(mut self, weights: DMatrix<f64>) -> Self {
        self.start = Some(weights);
        self
    }

    /// Gives the mean of the iterates over the later half of the steps, which cancels most of
    /// their jitter.
    pub fn average(mut self) -> Self {
        self.plan.averaging = Averaging::LaterHalf;
        self
    }

    /// Gives the mean of the iterates that follow this step.
    pub fn average_after(mut self, step: usize) -> Self {
        self.plan.averaging = Averaging::After(step);
        self
    }

    /// Keeps the weights at chosen steps, for [`Run::trace`].
    pub fn trace(mut self, trace: Trace) -> Self {
        self.plan.trace = trace;
        self
    }

    /// Stops once every output's responses differ from those of least squares by at most this
    /// fraction of the latter, both as root mean squares. The normalized rule is held to the fit
    /// of [`Pairs::normalized`].
    ///
    /// This measures the distance left, so slow progress never passes for convergence. It costs
    /// one eigendecomposition of R, and takes inputs that are collinear to about seven digits as
    /// dependent. The test comes at the ends of sweeps. Where no weights fit exactly, single
    /// trials jitter for ever, and only a loose tolerance or an average will meet it.
    pub fn tolerance(mut self, tolerance: f64) -> Self {
        self.tolerance = Some(tolerance);
        self
    }

    /// Calls `report(steps taken, steps planned)` at the start, every few thousand steps, and at
    /// the last planned step.
    pub fn on_progress(mut self, report: impl Fn(usize, usize) + Send + Sync + 'static) -> Self {
        self.plan.progress = Some(Progress(Arc::new(report)));
        self
    }

    /// Spreads the outputs over at most this many threads. The default, 0, is one a core.
    ///
    /// Small problems stay on the calling thread. The result is the same, bit for bit.
    pub fn threads(mut self, threads: usize) -> Self {
        self.plan.threads = threads;
        self
    }

    /// Presents the pairs first to last, over and over.
    pub fn run(&self, pairs: &Pairs) -> Result<Run> {
        self.run_in(Order::InTurn, pairs)
    }

    /// Draws each step's pair at random, with replacement. Steepest descent uses every pair at
    /// every step, and so draws nothing.
    pub fn run_random<R: Rng + ?Sized>(&self, pairs: &Pairs, mut rng: &mut R) -> Result<Run> {
        self.run_in(Order::AtRandom(&mut rng), pairs)
    }

    /// Learns from pairs that are each seen once. `make(count)` is called for the next `count`
    /// pairs whenever they are needed; it may give more or fewer.
    ///
    /// A stream has no sweeps and no least-squares fit: set [`steps`](Self::steps), no tolerance,
    /// and a rule other than steepest descent.
    pub fn run_stream(&self, mut make: impl FnMut(usize) -> Result<Pairs>) -> Result<Run> {
        let steps = match (self.rule, self.plan.length, self.tolerance) {
            (Rule::Steepest, ..) => return Err(Error::NeedsPairs("steepest descent")),
            (_, Length::Sweeps(_), _) => return Err(Error::NeedsPairs("a length in sweeps")),
            (.., Some(_)) => return Err(Error::NeedsPairs("a tolerance")),
            (_, Length::Steps(steps), None) => steps,
        };
        let mut remaining = steps.saturating_mul(self.plan.batch);
        let mut next_batch = || {
            let batch = make(remaining.clamp(1, STREAM_BATCH))?;
            remaining = remaining.saturating_sub(batch.len());
            match self.rule {
                Rule::Normalized => batch.normalized(),
                _ => Ok(batch),
            }
        };
        // The first batch tells the shape of the weights.
        let first = Cow::Owned(next_batch()?);
        self.run_trials(Source::new(first, Order::Fresh(&mut next_batch)))
    }

    /// Runs steepest descent from the correlations alone. The rule must be [`Rule::Steepest`].
    pub fn run_descent(&self, correlations: &Correlations) -> Result<Run> {
        if self.rule != Rule::Steepest {
            return Err(Error::NeedsPairs("a rule that learns by trials"));
        }
        let start = self.start_weights(correlations.r_io.shape())?;
        let goal = self.goal(&start, &|| Ok(correlations.clone()))?;
        descent::run(correlations, start, Recorder::new(&self.plan, 1, goal))
    }

    fn run_in<'a>(&self, order: Order<'a>, pairs: &'a Pairs) -> Result<Run> {
        let learned = match self.rule {
            Rule::Delta => Cow::Borrowed(pairs),
            // On these pairs it is the plain delta rule.
            Rule::Normalized => Cow::Owned(pairs.normalized()?),
            Rule::Steepest => return self.run_descent(&Correlations::of(pairs)?),
        };
        self.run_trials(Source::new(learned, order))
    }

    fn run_trials(&self, source: Source) -> Result<Run> {
        let start = self.start_weights(source.pairs.weight_shape())?;
        let goal = self.goal(&start, &|| Correlations::of(&source.pairs))?;
        let sweep = source.pairs.len().div_ceil(self.plan.batch);
        trials::run(source, start, Recorder::new(&self.plan, sweep, goal))
    }

    fn start_weights(&self, shape: (usize, usize)) -> Result<DMatrix<f64>> {
        let Some(start) = &self.start else {
            return Ok(DMatrix::zeros(shape.0, shape.1));
        };
        check_matrix("starting weights", start, shape)?;
        Ok(start.clone())
    }

    fn goal(
        &self,
        start: &DMatrix<f64>,
        correlations: &dyn Fn() -> Result<Correlations>,
    ) -> Result<Option<Goal>> {
        match self.tolerance {
            None => Ok(None),
            Some(tolerance) if tolerance > 0.0 && tolerance.is_finite() => {
                Ok(Some(Goal::new(correlations()?, start, tolerance)))
            }
            Some(tolerance) => Err(Error::Tolerance(tolerance)),
        }
    }
}
