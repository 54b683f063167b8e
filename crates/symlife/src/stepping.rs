//! The stepping module.
