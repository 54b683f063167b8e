//! Users' text, patterns and pictures, on their way in and out.

pub mod forum;
pub mod link;
pub mod palette;
pub mod pattern;
pub mod picture;
pub mod settings;
pub mod stepping;
pub mod text;
