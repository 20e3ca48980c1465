//! The command line: one file a command.

mod chart;
mod check;
mod completions;
mod demo;
mod edit;
mod export;
mod import;
mod list;
mod listening;
mod man;
mod odds;
mod opening;
mod output;
mod play;
mod replay;
mod report;
mod run;
mod screen;
mod serve;
mod show;
mod sim;

use std::{io, process::ExitCode};

use clap::{Parser, Subcommand};

use crate::scenario::LoadError;

/// Ship-to-ship battles for D&D 3.5 and Pathfinder. With no command, opens the start screen.
#[derive(Parser)]
#[command(name = "hexwake", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    screen: screen::Screen,
}

#[derive(Subcommand)]
enum Command {
    /// Play in the terminal, or resume a saved battle
    Play(play::Play),
    /// Step through a saved battle, and branch from any point
    Replay(replay::Replay),
    /// Watch the computer play, or learn in a guided first battle
    Demo(demo::Demo),
    /// Let anyone with ssh watch the demo and play a private battle
    Serve(serve::Serve),
    /// Play with no screen, and print the log or the state
    Run(run::Run),
    /// Play many battles by computer, and show the odds
    Sim(sim::Sim),
    /// The exact result of one ship's volley at another, as they stand
    Odds(odds::Odds),
    /// Report every mistake in scenario or catalogue files
    Check(check::Check),
    /// List the built-in scenarios, classes and weapons
    List(list::List),
    /// Print a stat sheet, or a built-in scenario's source
    Show(show::Show),
    /// Print completions for a shell
    Completions(completions::Completions),
    /// Print the manual page, in roff
    Man,
    /// Write up a saved battle, as Markdown or as an HTML page
    Report(report::Report),
    /// Write a saved battle's survivors, damage and all, as a new scenario
    Export(export::Export),
    /// Add pasted stat blocks to your catalogue, as classes
    Import(import::Import),
    /// Make or change a scenario, on the map
    Edit(edit::Edit),
}

/// The status by which shells know that Ctrl-C ended a program.
const INTERRUPTED: u8 = 130;

/// Why a command did not finish. Each exits with status 1, unless it says otherwise.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{0}")]
    Load(#[from] LoadError),
    #[error("error: {0}")]
    Io(#[from] io::Error),
    #[error("error: {0}")]
    Said(String),
    /// An option that does not fit the scenario: status 2, as for those that clap refuses.
    #[error("error: {0}")]
    WrongCall(String),
    /// Ctrl-C, once the results so far have been printed: status 130.
    #[error("")]
    Interrupted,
    /// Its messages have already been printed.
    #[error("")]
    Reported,
}

impl Failure {
    /// `cannot DOING PATH: CAUSE`
    fn file(doing: &str, path: &std::path::Path, cause: impl std::fmt::Display) -> Self {
        Self::Said(crate::rules::Name::new(&format!("cannot {doing} {}: {cause}", path.display())).into())
    }
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let done = match cli.command {
        None => cli.screen.run(|app, desk| desk.show_start(app)),
        Some(Command::Play(play)) => play.run(),
        Some(Command::Replay(replay)) => replay.run(),
        Some(Command::Demo(demo)) => demo.run(),
        Some(Command::Serve(serve)) => serve.run(),
        Some(Command::Run(run)) => run.run(),
        Some(Command::Sim(sim)) => sim.run(),
        Some(Command::Odds(odds)) => odds.run(),
        Some(Command::Check(check)) => check.run(),
        Some(Command::List(list)) => list.run(),
        Some(Command::Show(show)) => show.run(),
        Some(Command::Completions(completions)) => completions.run(),
        Some(Command::Man) => man::run(),
        Some(Command::Report(report)) => report.run(),
        Some(Command::Export(export)) => export.run(),
        Some(Command::Import(import)) => import.run(),
        Some(Command::Edit(edit)) => edit.run(),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading, such as `head`, has had enough.
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(Failure::Interrupted) => INTERRUPTED.into(),
        Err(failure) => {
            complain(&failure);
            if matches!(failure, Failure::WrongCall(_)) { 2.into() } else { ExitCode::FAILURE }
        }
    }
}

/// Unlike `eprintln!`, this survives a terminal that has gone away.
fn complain(message: impl std::fmt::Display) {
    use io::Write;
    _ = writeln!(io::stderr(), "{message}");
}

/// The built-in classes and weapons, with the GM's own unless those are faulty.
fn known_catalogue() -> crate::scenario::Catalogue {
    use crate::scenario::Catalogue;
    let mut catalogue = Catalogue::built_in();
    catalogue.extend(&Catalogue::own().inspect_err(|error| complain(error)).unwrap_or_default());
    catalogue
}

fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    use io::Write;
    let mut out = io::BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}
