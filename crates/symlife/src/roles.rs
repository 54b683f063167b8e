//! The roles module.
