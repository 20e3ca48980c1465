//! Every test that needs the whole library or the real binary. One crate, so that it links once.

// A helper that fails should fail its test.
#![allow(clippy::unwrap_used)]

mod captains;
mod cases;
mod commands;
mod demo;
mod docs;
mod driver;
mod editor;
mod files;
mod import;
mod invariants;
mod layers;
mod long;
mod odds;
mod painter;
mod players_view;
#[cfg(unix)]
mod pty;
mod random;
mod report;
mod rewrite;
mod rules;
mod saves;
mod screen;
mod sim;
#[cfg(unix)]
mod ssh;
mod support;
mod table;
mod terminal;
