//! The model: genomes, their games, and the algorithms that choose among them. It has no files and no clock.

pub mod contest;
pub mod evolution;
pub mod genome;
pub mod plane;
pub mod random;
pub mod roles;
pub mod search;
pub mod tournament;
