use std::sync::{Arc, OnceLock};

use delta::Pairs;
use nalgebra::DMatrix;
use numerics::matrix::column;

use crate::bounds::Stability;
use crate::error::check_indices;
use crate::rows::RowStatistics;
use crate::scaling::Scaled;
use crate::{Bounds, Error, Modes, Moments, Result, Scale, Split};

/// A table of equally likely pairs, and the way that the rule is to see it.
///
/// The table's own input columns are its *features*. The rule's *inputs* are the constant 1, if
/// there is a bias, and then the chosen features as scaled. Moments, modes, bounds and curves are
/// those of the inputs. A [`Model`](crate::Model) is in terms of the features.
///
/// The rows are read once, and shared by every view. Another scaling or choice of features needs
/// no second look at them for its moments and modes.
///
/// ```
/// use delta::Pairs;
/// use nalgebra::dmatrix;
/// use statlearn::{Dataset, Scale};
///
/// let features = dmatrix![1e5, 1.0; 1e5, -1.0; -1e5, 1.0; -1e5, -1.0];
/// let raw = Dataset::new(Pairs::from_rows(&features, &dmatrix![1.0; 2.0; 3.0; 5.0])?)?;
/// let standardized = raw.scaled(Scale::Standardize).with_bias(true);
///
/// assert_eq!(raw.modes()?.condition_number().map(f64::round), Some(1e10));
/// assert_eq!(standardized.modes()?.condition_number().map(f64::round), Some(1.0));
/// # Ok::<(), statlearn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dataset {
    /// The table as it was given.
    pub(crate) table: Arc<Pairs>,
    pub(crate) table_moments: Arc<Moments>,
    pub(crate) bias: bool,
    pub(crate) features: Vec<Scaled>,
    pub(crate) row_limit: Option<usize>,
    pub(crate) batch: usize,
    found: Found,
}

/// What has been computed from one view so far.
#[derive(Clone, Debug, Default)]
struct Found {
    moments: OnceLock<Moments>,
    modes: OnceLock<Result<Modes>>,
    statistics: OnceLock<Result<RowStatistics>>,
    stability: OnceLock<Result<Stability>>,
}

impl Dataset {
    /// All the features of these pairs as they are, with no bias. The pairs are not copied.
    pub fn new(pairs: impl Into<Arc<Pairs>>) -> Result<Self> {
        let table: Arc<Pairs> = pairs.into();
        Ok(Self {
            table_moments: Arc::new(Moments::of(&table)?),
            bias: false,
            features: (0..table.inputs().nrows()).map(Scaled::unchanged).collect(),
            table,
            row_limit: None,
            batch: 1,
            found: Found::default(),
        })
    }

    /// The same table under this scaling, in place of the present one.
    #[must_use]
    pub fn scaled(&self, scale: Scale) -> Self {
        self.rescaled(0..self.features.len(), scale)
    }

    /// The same table with these of the present features under this scaling. The others keep theirs.
    pub fn scaled_only(&self, features: &[usize], scale: Scale) -> Result<Self> {
        check_indices(features, self.features.len())?;
        Ok(self.rescaled(features.iter().copied(), scale))
    }

    fn rescaled(&self, features: impl Iterator<Item = usize>, scale: Scale) -> Self {
        let mut view = self.view();
        features.for_each(|j| view.features[j].scale = scale);
        self.table_moments.fit_scaling(&mut view.features);
        view
    }

    /// The same table with or without the constant 1 as the first input.
    #[must_use]
    pub fn with_bias(&self, bias: bool) -> Self {
        let mut view = self.view();
        view.bias = bias;
        view
    }

    /// The same table with only these of the present features, in this order.
    pub fn select(&self, features: &[usize]) -> Result<Self> {
        check_indices(features, self.features.len())?;
        let mut view = self.view();
        view.features = features.iter().map(|&j| self.features[j]).collect();
        Ok(view)
    }

    /// The learned rows and the held-out rows, with this table's settings. Both are scaled by the
    /// learned rows alone, so the same weights apply to both, and nothing held out reaches the
    /// learner. Choose the scale before the split.
    pub fn split(&self, split: &Split) -> Result<(Self, Self)> {
        split.check(self.rows())?;
        let (inputs, targets) = (self.table.inputs(), self.table.targets());
        let part = |rows: &[usize]| {
            let pairs = Pairs::new(inputs.select_columns(rows), targets.select_columns(rows))?;
            let mut view = self.view();
            view.table_moments = Arc::new(Moments::of(&pairs)?);
            view.table = Arc::new(pairs);
            Result::Ok(view)
        };
        let (mut learned, mut held_out) = (part(&split.learned)?, part(&split.held_out)?);
        (learned.table_moments).fit_scaling(&mut learned.features);
        held_out.features = learned.features.clone();
        Ok((learned, held_out))
    }

    /// The same table, with fourth moments taken from a sample of about this many rows if there
    /// are more, though never from fewer than ten for each input. The default is as many as take a
    /// second or two. With `usize::MAX` nothing is sampled.
    #[must_use]
    pub fn with_row_limit(&self, rows: usize) -> Self {
        let mut view = self.view();
        view.row_limit = Some(rows);
        view
    }

    /// The same table, whose [bounds](Self::bounds) and [theory](Self::lms) are for steps that are
    /// each the mean of the steps for this many rows. 0 counts as 1.
    ///
    /// With B rows, E\[x xᵀ K x xᵀ\] gives way to E\[x xᵀ K x xᵀ\]/B + (1 − 1/B) R K R, and the
    /// noise is divided by B.
    #[must_use]
    pub fn batched(&self, rows: usize) -> Self {
        let mut view = self.clone();
        view.batch = rows.max(1);
        view.found.stability = OnceLock::new();
        view
    }

    /// A new table whose features are uncorrelated, with zero mean and unit variance: one for each
    /// independent direction of these. It keeps the bias, if there is one. Every row shapes the
    /// new features, including any that a later [split](Self::split) holds out.
    pub fn whitened(&self) -> Result<Self> {
        let centred = self.scaled(Scale::Standardize).with_bias(false);
        let whitener = &centred.modes()?.whitener;
        if whitener.is_empty() {
            return Err(Error::NoSignal);
        }
        let inputs = whitener.transpose() * centred.pairs()?.inputs();
        let pairs = Pairs::new(inputs, self.table.targets().clone())?;
        Ok(Self::new(pairs)?.with_bias(self.bias))
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.table.len()
    }

    /// A copy of the pairs as the rule sees them, to train on.
    pub fn pairs(&self) -> Result<Pairs> {
        Ok(self.pairs_at(&Vec::from_iter(0..self.rows()))?)
    }

    /// The inputs of some rows, one a column, without a copy of the whole table.
    ///
    /// # Panics
    /// If a row is not in the table.
    pub fn inputs_at(&self, rows: &[usize]) -> DMatrix<f64> {
        let mut entries = Vec::with_capacity(self.inputs() * rows.len());
        for &row in rows {
            let raw = column(self.table.inputs(), row);
            let input = |scaled: &Scaled| scaled.apply(raw[scaled.feature]);
            entries.extend(self.bias.then_some(1.0));
            entries.extend(self.features.iter().map(input));
        }
        DMatrix::from_vec(self.inputs(), rows.len(), entries)
    }

    pub(crate) fn targets_at(&self, rows: &[usize]) -> DMatrix<f64> {
        self.table.targets().select_columns(rows)
    }

    pub(crate) fn pairs_at(&self, rows: &[usize]) -> delta::Result<Pairs> {
        Pairs::new(self.inputs_at(rows), self.targets_at(rows))
    }

    pub(crate) fn inputs(&self) -> usize {
        usize::from(self.bias) + self.features.len()
    }

    /// The place in the table of each chosen feature.
    pub(crate) fn columns(&self) -> Vec<usize> {
        self.features.iter().map(|input| input.feature).collect()
    }

    /// The moments of the inputs and targets.
    pub fn moments(&self) -> &Moments {
        let find = || self.table_moments.transformed(self.bias, &self.features);
        self.found.moments.get_or_init(find)
    }

    /// The modes of the inputs.
    pub fn modes(&self) -> Result<&Modes> {
        let modes = self.found.modes.get_or_init(|| self.moments().modes());
        modes.as_ref().map_err(Clone::clone)
    }

    /// The rates up to which the delta rule is stable on these inputs, in three senses.
    pub fn bounds(&self) -> Result<Bounds> {
        Ok(self.stability()?.bounds)
    }

    /// The same settings, with nothing yet computed from them.
    fn view(&self) -> Self {
        Self {
            table: Arc::clone(&self.table),
            table_moments: Arc::clone(&self.table_moments),
            features: self.features.clone(),
            found: Found::default(),
            ..*self
        }
    }

    pub(crate) fn statistics(&self) -> Result<&RowStatistics> {
        let find = || RowStatistics::of(self);
        let statistics = self.found.statistics.get_or_init(find);
        statistics.as_ref().map_err(Clone::clone)
    }

    pub(crate) fn stability(&self) -> Result<&Stability> {
        let stability = self.found.stability.get_or_init(|| Stability::of(self));
        stability.as_ref().map_err(Clone::clone)
    }
}
