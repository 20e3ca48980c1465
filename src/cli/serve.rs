//! `hexwake serve`: a private battle for each guest, over SSH.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::{Failure, complain, listening::Listening, opening::scenario_only};
use crate::ssh::Venue;

#[derive(clap::Args)]
pub struct Serve {
    /// A scenario file or a built-in scenario's name, for guests to land in [default: the demo]
    scenario: Option<PathBuf>,
    /// Give every guest the same dice in that scenario
    #[arg(long, value_name = "N", requires = "scenario")]
    seed: Option<u64>,
    #[command(flatten)]
    listening: Listening,
}

impl Serve {
    pub fn run(self) -> Result<(), Failure> {
        let venue = match &self.scenario {
            Some(path) => Venue::Scenario(Box::new(scenario_only(path)?), self.seed),
            None => Venue::Demo,
        };
        let stopped = stop_signal()?;
        let bound = self.listening.bind(false)?;
        let whereabouts = bound.whereabouts.clone();
        let server = bound.serve(venue)?;
        // The server is of use even if nobody reads this.
        _ = writeln!(
            io::stdout(),
            "Connect with: {}\nHost key: {}",
            whereabouts.command(None),
            whereabouts.fingerprint
        );
        complain(format_args!("{}\nCtrl-C stops the server.", whereabouts.reach));
        stopped();
        drop(server);
        Ok(())
    }
}

/// Catches the signals to stop from now on, and returns what waits for one.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl FnOnce()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    // `nohup` sends the output to a file, and then a hang-up must stay ignored.
    let hang_up = io::IsTerminal::is_terminal(&io::stdout()).then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hang_up))?;
    Ok(move || _ = signals.forever().next())
}

/// Here a signal can only set a flag.
#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl FnOnce()> {
    use std::sync::{Arc, atomic};
    let stop = Arc::new(atomic::AtomicBool::new(false));
    signal_hook::flag::register(signal_hook::consts::SIGINT, stop.clone())?;
    Ok(move || {
        while !stop.load(atomic::Ordering::Relaxed) {
            std::thread::sleep(std::time::Duration::from_millis(250));
        }
    })
}
