//! The analysis module.
