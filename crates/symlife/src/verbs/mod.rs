//! One function for each thing that a user can ask for.

pub mod backends;
