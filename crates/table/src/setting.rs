//! Which of the options would mend an error.

use crate::error::Error;
use crate::table::Table;

/// One of the [`Options`](crate::Options), which a command knows as a flag and a page as a control.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is a field of the options")]
pub enum Setting {
    Targets,
    Features,
    Exclude,
    Header,
    Sheet,
    Encode,
    Lags,
    Missing,
}

impl Error {
    /// The settings of which any might mend this. `table` is the one selected from, if it was read.
    pub fn settings(&self, table: Option<&Table>) -> &'static [Setting] {
        let columns = table.map_or(&[][..], |table| &table.columns);
        let mut categories = columns.iter().filter(|it| it.kind().is_categorical());
        let is_position = |name: &str| name.parse().is_ok_and(|n: usize| n <= columns.len());
        match self {
            Self::AmbiguousHeader { .. } => &[Setting::Header],
            Self::UnknownColumn { name, .. } if is_position(name) => &[Setting::Header],
            Self::SeveralSheets(_) | Self::UnknownSheet { .. } | Self::NotAWorkbook => {
                &[Setting::Sheet]
            }
            Self::Cell { column, .. } if categories.any(|it| it.name == *column) => {
                &[Setting::Encode]
            }
            Self::Cell { .. } | Self::NoCompleteRows(_) => &[Setting::Missing, Setting::Exclude],
            Self::Unordered { .. } => &[Setting::Exclude],
            Self::NoFeatures(_) if categories.next().is_some() => &[Setting::Encode, Setting::Lags],
            Self::NoFeatures(_) | Self::BadLags(_) | Self::TooShort { .. } => &[Setting::Lags],
            Self::NoTarget => &[Setting::Targets],
            Self::UnknownColumn { .. }
            | Self::AmbiguousName { .. }
            | Self::RepeatedName { .. }
            | Self::SelectedTwice(_)
            | Self::NoNumbers(_)
            | Self::TooWide(_) => &[Setting::Targets, Setting::Features],
            _ => &[],
        }
    }
}
