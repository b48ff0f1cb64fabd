//! What Stone's chapter prints.

use crate::Printed;

/// Figure 1A: the patterns p₁ and p₂ in the unit basis, one to a line.
pub const FIGURE_1_UNIT: Printed = Printed("1 1 \n 1 -1");

/// Figure 1B: the same two in the pattern basis, one to a line.
pub const FIGURE_1_PATTERN: Printed = Printed("0 1 \n 1 0");

/// Figure 2B: the keys' inner products. The two decimals are the precision of every entry.
pub const C: Printed = Printed(
    "
    1.00  .75    0    0
     .75 1.00    0    0
       0    0 1.00  .25
       0    0  .25 1.00",
);

/// Figure 3: the learning rate.
pub const RATE: Printed = Printed("1.20");

/// One row of Figure 3: the weights after some sweeps through the pairs, in both bases.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Snapshot {
    /// How many sweeps came before it.
    pub sweeps: usize,
    /// W*, targets by keys.
    pub pattern_weights: Printed<'static>,
    /// The mean squared error in the pattern basis.
    pub pattern_mse: Printed<'static>,
    /// W, output units by input units.
    pub unit_weights: Printed<'static>,
    /// The mean squared error in the unit basis.
    pub unit_mse: Printed<'static>,
}

/// Figure 3.
pub const FIGURE_3: [Snapshot; 3] = [
    Snapshot {
        sweeps: 1,
        pattern_weights: Printed(
            "
             0.39 -0.18  0.00  0.00
             0.90  1.20  0.00  0.00
             0.00  0.00  1.11 -0.06
             0.00  0.00  0.30  1.20",
        ),
        pattern_mse: Printed("0.09"),
        unit_weights: Printed(
            "
            -0.12 -0.13  0.02  0.10 -0.01 -0.42 -0.35  0.12
            -0.03  0.08 -0.59  0.00  0.12 -0.29 -0.18 -0.40
             0.57  0.28  0.08  0.35  0.10  0.52  0.03  0.33
            -0.04  0.13 -0.23  0.07  0.05 -0.14  0.10 -0.23
             0.30 -0.33  0.17 -0.59 -0.04  0.94 -0.13  0.23
             0.05  0.50 -0.17  0.20  0.06  0.20  0.81 -0.42",
        ),
        unit_mse: Printed("0.049"),
    },
    Snapshot {
        sweeps: 4,
        pattern_weights: Printed(
            "
             0.98 -0.01  0.00  0.00
             0.03  1.01  0.00  0.00
             0.00  0.00  1.00  0.00
             0.00  0.00  0.00  1.00",
        ),
        pattern_mse: Printed("0.00"),
        unit_weights: Printed(
            "
            -0.15 -0.18  0.07  0.01 -0.04 -0.34 -0.31  0.13
            -0.07  0.02 -0.57 -0.08  0.10 -0.28 -0.20 -0.41
             0.59  0.13 -0.30  0.11  0.16  0.50 -0.29  0.13
            -0.05  0.16 -0.10  0.14  0.02 -0.15  0.17 -0.16
             0.36 -0.42 -0.47 -0.81  0.08  0.86 -0.53 -0.12
             0.06  0.66  0.16  0.53  0.02  0.09  1.01 -0.19",
        ),
        unit_mse: Printed("0.00"),
    },
    Snapshot {
        sweeps: 8,
        pattern_weights: Printed(
            "
             1.00  0.00  0.00  0.00
             0.00  1.00  0.00  0.00
             0.00  0.00  1.00  0.00
             0.00  0.00  0.00  1.00",
        ),
        pattern_mse: Printed("0.00"),
        unit_weights: Printed(
            "
            -0.15 -0.18  0.07  0.01 -0.04 -0.34 -0.31  0.13
            -0.07  0.02 -0.57 -0.08  0.10 -0.28 -0.20 -0.41
             0.59  0.13 -0.32  0.10  0.16  0.50 -0.30  0.12
            -0.05  0.16 -0.10  0.14  0.02 -0.15  0.18 -0.15
             0.35 -0.43 -0.49 -0.82  0.08  0.85 -0.54 -0.13
             0.06  0.66  0.17  0.54  0.02  0.10  1.01 -0.18",
        ),
        unit_mse: Printed("0.00"),
    },
];
