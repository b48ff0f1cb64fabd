//! What the caption of Bakker et al.'s Figure 1 prints.

use crate::Printed;

/// The correlation matrix of the three old features.
pub const R: Printed = Printed(
    "
    5  1  2
    1 10  3
    2  3 15",
);

/// The new row and column: U, and then σ².
pub const BORDER: Printed = Printed("1 2 3 20");

/// The eigenvalues before bordering.
pub const BEFORE: Printed = Printed("4.58 8.59 16.83");

/// The eigenvalues after bordering.
pub const AFTER: Printed = Printed("4.57 8.57 14.42 22.45");
