//! What a person waits for: the real binary in a pty, locally and behind the real `ssh`, and each
//! command from launch to exit. Linux only, as it reads `/proc`. `docs/performance.md` has the method.
//!
//! `cargo bench --bench screen -- WORD` runs only the rows whose names have that word.

#![allow(clippy::unwrap_used, dead_code)]

#[cfg(target_os = "linux")]
#[path = "../../tests/suite/ssh/host.rs"]
mod host;
#[cfg(target_os = "linux")]
mod process;
#[path = "../../tests/suite/terminal.rs"]
mod terminal;

mod commands;
mod fleet;
#[cfg(target_os = "linux")]
mod screens;
#[cfg(target_os = "linux")]
mod sitting;

use std::{fs, time::Duration};

use fleet::Formation;

/// In milliseconds.
fn percentile(mut times: Vec<Duration>, percent: usize) -> f64 {
    times.sort();
    times[(times.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1e3
}

fn wanted(row: &str) -> bool {
    std::env::args().skip(1).find(|word| !word.starts_with('-')).is_none_or(|word| row.contains(&word))
}

fn main() {
    let inputs = tempfile::tempdir().unwrap();
    let inputs = inputs.path();
    for (ships, side) in [(25, 158), (250, 500)] {
        let write = |name: &str, formation, captain| {
            let text = fleet::scenario(ships, side, formation, captain);
            fs::write(inputs.join(format!("{ships}{name}.ron")), text).unwrap();
        };
        write("", Formation::DrawnUp, "Human");
        write("-scattered", Formation::Scattered, "Human");
        write("-admirals", Formation::DrawnUp, "Admiral");
    }
    for orders in [20, 2000, 20_000] {
        fleet::long_save(orders, &inputs.join(format!("{orders}.hexwake")));
    }
    #[cfg(target_os = "linux")]
    screens::all(inputs);
    commands::all(inputs);
}
