//! What fills the whole terminal.

pub mod battle;
pub mod editor;
pub mod start;
