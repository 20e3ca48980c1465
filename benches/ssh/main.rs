//! The real server under a crowd of guests on loopback: `cargo bench --bench ssh`. Linux only, as it
//! reads `/proc`. `docs/performance.md` has the method and the figures.

#![allow(clippy::unwrap_used, dead_code)]

#[cfg(target_os = "linux")]
#[path = "../../tests/suite/ssh/crowd.rs"]
mod crowd;
#[cfg(target_os = "linux")]
#[path = "../../tests/suite/ssh/host.rs"]
mod host;
#[cfg(target_os = "linux")]
mod measure;
#[cfg(target_os = "linux")]
#[path = "../screen/process.rs"]
mod process;
#[path = "../../tests/suite/terminal.rs"]
mod terminal;

fn main() {
    #[cfg(target_os = "linux")]
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(measure::all());
}
