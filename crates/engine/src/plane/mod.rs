//! The unbounded plane.
