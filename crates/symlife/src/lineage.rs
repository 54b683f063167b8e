//! The lineage module.
