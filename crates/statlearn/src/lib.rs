//! What the delta rule learns from random pairs, and how fast.
