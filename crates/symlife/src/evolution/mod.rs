//! The evolution module.
