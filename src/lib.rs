//! Ship-to-ship battles for D&D 3.5 and Pathfinder. Imports point inward, at [`rules`]:
//! see `docs/architecture.md`.

pub mod captain;
pub mod cli;
pub mod files;
pub mod history;
pub mod language;
pub mod rules;
pub mod scenario;
pub mod sim;
pub mod ssh;
pub mod table;
pub mod tui;
