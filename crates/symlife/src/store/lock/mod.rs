//! The right to write in a folder, on any file system.
//!
//! A system's lock cannot be trusted alone: it may be local to a node, missing, or kept alive by a forked child. So a
//! writer makes a *claim*, a file with a name of its own, and then looks for those of others. Of two who do that at
//! once, at least one sees the other and withdraws. The winner touches its claim every few seconds, and has lost the
//! folder once the claim is gone. It also takes the system's lock, which shows that a paused process is alive, and is
//! all that symlife 0.1.0 looks at.

mod claim;
mod guard;
mod process;
#[cfg(test)]
mod tests;

pub(crate) use guard::{Lock, is_lock_file};
