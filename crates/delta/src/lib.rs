//! The Hebbian, delta and normalized rules, and steepest descent.
