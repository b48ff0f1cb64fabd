//! Named features and targets, and the way that the rule is to see them.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use delta::Pairs;
use nalgebra::{DMatrix, DVector};
use statlearn::{Dataset, Model, Moments, Scale};
use table::{Finding, Selection};

use crate::error::{Error, Result};
use crate::new_rows::NewRows;
use crate::remedy::{Remedy, Wording};
use crate::tolerance::Tolerance;

pub(crate) const SCALES: [Scale; 3] = [Scale::None, Scale::Center, Scale::Standardize];

/// A target's squared errors must fit in an `f64`, down to those that are negligible.
const TARGET_SIZES: Range<f64> = 1e-130..1e145;

/// Targets to be predicted from features. Its views share one copy of the numbers, and whatever
/// has been computed from them.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) features: Arc<[String]>,
    pub(crate) targets: Arc<[String]>,
    pub(crate) source: Option<Arc<Source>>,
    /// The table in its own units.
    pub(crate) pairs: Arc<Pairs>,
    pub(crate) tolerances: Arc<[Tolerance]>,
    pub(crate) scale: Scale,
    pub(crate) bias: bool,
    pub(crate) batch: usize,
    pub(crate) wording: Wording,
    /// For each of [`SCALES`], without a bias and with one.
    views: Arc<[[View; 2]; 3]>,
}

/// The file that a problem comes from.
#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) file: String,
    /// Before any were left out.
    pub(crate) rows: usize,
    /// Of each row that is used.
    lines: Vec<usize>,
    /// Each with its kind, such as "text".
    pub(crate) left_out: Vec<(String, String)>,
    pub(crate) account: Vec<Finding>,
    /// For each feature that is a lag, the column of which it is one.
    series: Vec<Option<String>>,
}

#[derive(Debug)]
struct View {
    data: Dataset,
    regression: OnceLock<statlearn::Result<Model>>,
    new_rows: OnceLock<Option<NewRows>>,
}

impl Problem {
    /// Takes matrices with a row for each example and a column for each name. The features start
    /// unscaled, with a bias.
    pub fn new(
        feature_names: &[impl AsRef<str>],
        features: &DMatrix<f64>,
        target_names: &[impl AsRef<str>],
        targets: &DMatrix<f64>,
    ) -> Result<Self> {
        Self::of_pairs(
            checked(feature_names, features.ncols())?,
            checked(target_names, targets.ncols())?,
            Pairs::from_rows(features, targets)?,
        )
    }

    /// Takes the chosen columns of a table, and the name of its file. Results then say where they
    /// come from and what was left out, and name rows by their lines.
    pub fn from_selection(file: &str, chosen: &Selection) -> Result<Self> {
        let left_out = chosen.left_out_columns.iter();
        let source = Source {
            file: file.to_owned(),
            rows: chosen.source_rows,
            lines: chosen.lines.clone(),
            left_out: left_out.map(|(c, k)| (c.clone(), k.to_string())).collect(),
            account: chosen.account.clone(),
            series: chosen.series.clone(),
        };
        let (names, target_names) = (&chosen.feature_names, &chosen.target_names);
        Ok(Self {
            source: Some(Arc::new(source)),
            ..Self::new(names, &chosen.features, target_names, &chosen.targets)?
        })
    }

    fn of_pairs(features: Arc<[String]>, targets: Arc<[String]>, pairs: Pairs) -> Result<Self> {
        for (name, values) in targets.iter().zip(pairs.targets().row_iter()) {
            let largest = values.amax();
            if largest != 0.0 && !TARGET_SIZES.contains(&largest) {
                let name = name.clone();
                return Err(Error::TargetSize { name, largest });
            }
        }
        // nalgebra aborts if an allocation fails, so the room for R and its kin is asked for first.
        let inputs = features.len() + 1;
        let mut room = Vec::<[f64; 8]>::new();
        room.try_reserve_exact(inputs.saturating_mul(inputs))
            .map_err(|_| Error::OutOfMemory(inputs))?;
        drop(std::hint::black_box(room));

        let pairs = Arc::new(pairs);
        let data = affordable(Dataset::new(Arc::clone(&pairs))?, inputs);
        let view = |scale, bias| View {
            data: data.scaled(scale).with_bias(bias),
            regression: OnceLock::new(),
            new_rows: OnceLock::new(),
        };
        Ok(Self {
            views: Arc::new(SCALES.map(|scale| [view(scale, false), view(scale, true)])),
            tolerances: Tolerance::each(&data)?.into(),
            features,
            targets,
            source: None,
            pairs,
            scale: Scale::None,
            bias: true,
            batch: 1,
            wording: Remedy::in_words,
        })
    }

    /// The same problem under this scaling of the features, in place of the present one.
    #[must_use]
    pub fn scaled(&self, scale: Scale) -> Self {
        Self {
            scale,
            ..self.clone()
        }
    }

    /// The same problem with or without the constant input 1.
    #[must_use]
    pub fn with_bias(&self, bias: bool) -> Self {
        Self {
            bias,
            ..self.clone()
        }
    }

    /// The same problem, where a step is the mean of the steps for this many rows. 0 counts as 1.
    #[must_use]
    pub fn with_batch(&self, rows: usize) -> Self {
        Self {
            batch: rows.max(1),
            ..self.clone()
        }
    }

    /// The same problem, whose advice names each remedy as `wording` does: by a phrase that can
    /// follow "use". The default is [`Remedy::in_words`].
    #[must_use]
    pub fn with_wording(&self, wording: fn(Remedy) -> String) -> Self {
        Self {
            wording,
            ..self.clone()
        }
    }

    /// The same problem with only these targets, each divided by its unit. This copies the table.
    pub(crate) fn with_targets(&self, chosen: &[(usize, f64)]) -> Result<Self> {
        let entry = |o: usize, row| self.pairs.targets()[(chosen[o].0, row)] / chosen[o].1;
        let targets = DMatrix::from_fn(chosen.len(), self.rows(), entry);
        let pairs = Pairs::new(self.pairs.inputs().clone(), targets)?;
        let names = chosen.iter().map(|one| self.targets[one.0].clone());
        Ok(Self {
            scale: self.scale,
            bias: self.bias,
            batch: self.batch,
            ..Self::of_pairs(Arc::clone(&self.features), names.collect(), pairs)?
        })
    }

    fn view(&self) -> &View {
        &self.views[self.scale as usize][usize::from(self.bias)]
    }

    /// The table as the rule sees it, one row at a time.
    pub(crate) fn data(&self) -> &Dataset {
        &self.view().data
    }

    /// The moments of the bias, if there is one, and of the features in their own units.
    pub(crate) fn raw_moments(&self) -> &Moments {
        let raw = &self.views[Scale::None as usize][usize::from(self.bias)];
        raw.data.moments()
    }

    pub(crate) fn regression(&self) -> Result<&Model> {
        let fit = (self.view().regression).get_or_init(|| self.data().regression());
        Ok(fit.as_ref().map_err(Clone::clone)?)
    }

    /// There is no estimate from a single row.
    pub(crate) fn new_rows(&self) -> Option<&NewRows> {
        let find = || NewRows::of(self).ok();
        self.view().new_rows.get_or_init(find).as_ref()
    }

    /// The column of which a feature is a lag, if it is one.
    pub(crate) fn series_of(&self, feature: usize) -> Option<&str> {
        self.source.as_ref()?.series[feature].as_deref()
    }

    pub(crate) fn is_series(&self) -> bool {
        (0..self.features.len()).any(|j| self.series_of(j).is_some())
    }

    /// Each input's root mean square.
    pub(crate) fn sizes(&self) -> DVector<f64> {
        let moments = self.data().moments();
        moments
            .input_mean()
            .zip_map(&moments.input_deviation(), f64::hypot)
    }

    /// Each target's variance, or what stands in for it.
    pub(crate) fn spreads(&self) -> DVector<f64> {
        DVector::from_fn(self.targets.len(), |o, _| self.tolerances[o].spread)
    }

    /// How far above each target's error still counts as near it.
    pub(crate) fn slacks(&self, errors: &DVector<f64>) -> DVector<f64> {
        errors.map_with_location(|o, _, error| self.tolerances[o].slack(error))
    }

    pub(crate) fn rows(&self) -> usize {
        self.pairs.len()
    }

    /// A row's line in the file, or else its number from 1.
    pub(crate) fn line(&self, row: usize) -> usize {
        let in_file = self.source.as_ref().map(|source| source.lines[row]);
        in_file.unwrap_or(row + 1)
    }

    /// The number of inputs that come before the features.
    pub(crate) fn offset(&self) -> usize {
        usize::from(self.bias)
    }

    pub(crate) fn inputs(&self) -> usize {
        self.offset() + self.features.len()
    }

    /// About as many steps of the delta rule as take a second.
    pub(crate) fn steps_per_second(&self) -> f64 {
        let (inputs, targets) = (self.inputs() as f64, self.targets.len() as f64);
        let in_cache = self.rows() as f64 * inputs <= 524_288.0;
        let fetching = if in_cache { 20.0 } else { 100.0 + inputs };
        1e9 / (inputs * targets / 2.0 + fetching) / self.batch as f64
    }

    /// Blames the features' units for a result out of range, if standardizing mends it.
    pub(crate) fn explain(&self, error: Error) -> Error {
        match error {
            Error::Statistics(statlearn::Error::OutOfRange(what))
                if self.scale != Scale::Standardize
                    && self.scaled(Scale::Standardize).data().modes().is_ok() =>
            {
                Error::Unscaled(what)
            }
            other => other,
        }
    }
}

/// On a large table, exact fourth moments would take several times as long as all the rest.
fn affordable(data: Dataset, inputs: usize) -> Dataset {
    // In floats, since these products overflow a 32-bit `usize`.
    let per_row = (inputs as f64).powi(2);
    if data.rows() as f64 * per_row <= 5e8 {
        return data;
    }
    data.with_row_limit((2e9 / per_row).min(5e4) as usize)
}

fn checked(names: &[impl AsRef<str>], columns: usize) -> Result<Arc<[String]>> {
    if names.len() != columns {
        return Err(Error::Names {
            names: names.len(),
            columns,
        });
    }
    let names: Arc<[String]> = names.iter().map(|name| name.as_ref().into()).collect();
    let mut seen = HashSet::new();
    match names.iter().find(|name| !seen.insert(*name)) {
        Some(name) => Err(Error::RepeatedName(name.clone())),
        None => Ok(Arc::clone(&names)),
    }
}
