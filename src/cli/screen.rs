//! What the commands that open the screen share: its options, and starting it.

use std::io::{self, IsTerminal};

use super::{Failure, complain};
use crate::{
    rules::Name,
    tui::{App, Depth, Desk, Look, terminal},
};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Background {
    Dark,
    Light,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Screen")]
pub struct Screen {
    /// How many colours to use [default: what the terminal says it has]
    #[arg(long, alias = "colours", value_name = "DEPTH", env = "HEXWAKE_COLORS", ignore_case = true)]
    colors: Option<Depth>,
    /// Colours for a dark or a light terminal
    #[arg(long, env = "HEXWAKE_THEME", ignore_case = true)]
    theme: Option<Background>,
    /// Draw with ASCII characters only
    #[arg(long, env = "HEXWAKE_ASCII", value_parser = clap::builder::FalseyValueParser::new())]
    ascii: bool,
    /// Show moves and shots at once
    #[arg(long, env = "HEXWAKE_NO_ANIMATION", value_parser = clap::builder::FalseyValueParser::new())]
    no_animation: bool,
}

impl Screen {
    fn look(&self) -> Look {
        let detected = Look::detect(&termprofile::Env);
        Look {
            depth: self.colors.unwrap_or(detected.depth),
            light: self.theme.map_or(detected.light, |theme| theme == Background::Light),
            ascii: self.ascii || detected.ascii,
            animate: !self.no_animation,
        }
    }

    /// Runs the app from wherever `open` puts it.
    pub fn run(&self, open: impl FnOnce(&mut App, &mut Desk)) -> Result<(), Failure> {
        self.run_beside(|app, desk| {
            open(app, desk);
            Ok(())
        })
    }

    /// What `open` returns, such as a server, lasts as long as the screen, even if a signal ends that.
    pub fn run_beside<T>(
        &self,
        open: impl FnOnce(&mut App, &mut Desk) -> Result<T, Failure>,
    ) -> Result<(), Failure> {
        if !io::stdout().is_terminal() || !io::stdin().is_terminal() {
            return Err(Failure::Said("this needs a terminal: `hexwake run` plays without one".into()));
        }
        let (mut app, mut desk) = (App::new(self.look()), Desk::default());
        let beside = open(&mut app, &mut desk)?;
        let ended = terminal::run(&mut app, &mut desk);
        drop(beside);
        // A player may have got one more order in.
        desk.close(&mut app);
        if let Some(signal) = ended? {
            signal_hook::low_level::emulate_default_handler(signal)?;
        }
        if let Some(path) = desk.saved_at() {
            complain(Name::new(&format!(
                "Saved. To resume: hexwake play {}",
                crate::language::quoted(&path.to_string_lossy())
            )));
        }
        Ok(())
    }
}
