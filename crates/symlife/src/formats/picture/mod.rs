//! Pictures of genomes, patterns and games, in colours that colour-blind people can tell apart.

mod canvas;
mod film;
mod still;
#[cfg(test)]
mod tests;

#[doc(hidden)]
pub use film::film;
pub(crate) use film::small_film;
pub use still::Picture;
