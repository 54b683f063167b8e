//! Pictures of genomes, patterns and games, in colours that colour-blind people can tell apart.

mod canvas;
mod film;
pub mod palette;
mod still;
#[cfg(test)]
mod tests;

pub use canvas::MAX_SIDE;
pub use film::Film;
pub use still::Picture;
