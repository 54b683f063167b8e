//! Tests: evolve.
