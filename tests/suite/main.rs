//! Every test that needs the whole library or the real binary. One crate, so that it links once.

// A helper that fails should fail its test.
#![allow(clippy::unwrap_used)]

mod cases;
mod files;
mod import;
mod odds;
mod report;
mod rewrite;
mod sim;
mod support;
