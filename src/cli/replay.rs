//! `hexwake replay`: step through a saved battle.

use std::path::PathBuf;

use super::{Failure, opening::read_save, screen::Screen};

#[derive(clap::Args)]
pub struct Replay {
    /// A saved battle, which is only read
    save: PathBuf,
    #[command(flatten)]
    screen: Screen,
}

impl Replay {
    pub fn run(self) -> Result<(), Failure> {
        let session = read_save(&self.save)?;
        self.screen.run(|app, _| app.replay(session))
    }
}
