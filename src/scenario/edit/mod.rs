//! Changing a scenario in memory: with undo, and checked at every step. Nothing here does I/O.

mod fleet;
mod manuscript;
mod paint;
mod workbench;

pub use fleet::{ENEMY, PLAYERS};
pub use manuscript::{Manuscript, Origin};
pub use workbench::Workbench;
