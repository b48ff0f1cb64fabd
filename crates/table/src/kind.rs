//! What a column holds.

use std::fmt;

use serde::Serialize;

/// What a column holds. Any kind but `Numeric` is a reason to leave a column out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// At least as many numbers as words. Any word is then a fault.
    Numeric,
    /// Words, which can be encoded.
    Text,
    /// True and false, which can be encoded.
    Boolean,
    /// Numbers with a % sign.
    #[serde(rename = "percentage")]
    Percent,
    /// Numbers with a unit or a currency, such as 12.5 kg and $3.50.
    Quantity,
    /// Text that is not encoded, since it has a level for nearly every row.
    Identifier,
    /// Text that is not encoded, since it has one level, for which the bias stands.
    Constant,
    /// Dates, lists and the other Parquet types that are neither numbers nor strings.
    #[serde(rename = "non-numeric")]
    Other,
    /// A sheet's formulas that have no results.
    Uncalculated,
    /// A Parquet column that cannot be decoded.
    Unreadable,
    /// Nothing but missing values.
    #[default]
    Empty,
    /// The rows' names or numbers, which pandas and R save with a table.
    Index,
}

impl Kind {
    /// Whether such a column can be encoded as indicators.
    pub fn is_categorical(self) -> bool {
        matches!(self, Self::Text | Self::Boolean)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The notes use the same words as the JSON.
        self.serialize(f)
    }
}
