//! Life patterns, and the files that people keep them in.
//!
//! ```
//! use symlife::pattern::Pattern;
//!
//! let glider = Pattern::parse("x = 3, y = 3\nbo$2bo$3o!", "pasted text")?;
//! assert_eq!(glider.to_genome()?.rows(), [".O.", "..O", "OOO"]);
//! # Ok::<(), symlife::Error>(())
//! ```

mod apgcode;
mod cells;
mod credit;
mod golly;
mod read;
mod rules;
mod sparse;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use apgcode::{encode as apgcode_body, is_apgcode};
pub use credit::{Credit, EXTENSIONS};
#[doc(hidden)]
pub use golly::{immigration_rule_file, immigration_rule_name};
pub use rules::{Grid, SourceRule};
pub use sparse::{Bounds, Pattern};
