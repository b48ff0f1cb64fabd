//! Eigenvalues of a symmetric matrix as a row and column are added or dropped.
