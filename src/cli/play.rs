//! `hexwake play`: straight to the battle.

use super::{Failure, opening::Opening, screen::Screen};

#[derive(clap::Args)]
pub struct Play {
    #[command(flatten)]
    opening: Opening,
    #[command(flatten)]
    screen: Screen,
}

impl Play {
    pub fn run(self) -> Result<(), Failure> {
        let (session, save) = self.opening.open(true)?;
        self.screen.run(|app, desk| desk.play(app, session, save))
    }
}
