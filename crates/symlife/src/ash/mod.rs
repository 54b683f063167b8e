//! The ash module.
