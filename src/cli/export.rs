//! `hexwake export`: the survivors of a saved battle, as the start of the next scenario.

use std::path::PathBuf;

use super::{Failure, opening::read_save, output::Output};
use crate::scenario::Scenario;

#[derive(clap::Args)]
pub struct Export {
    /// A saved battle
    save: PathBuf,
    #[command(flatten)]
    output: Output,
}

impl Export {
    pub fn run(self) -> Result<(), Failure> {
        let session = read_save(&self.save)?;
        let scenario = Scenario::of_survivors(session.setup(), session.battle());
        let refused = |cause: &dyn std::fmt::Display| Failure::file("export", &self.save, cause);
        if scenario.ships.is_empty() {
            return Err(refused(&"every ship is sunk or sinking"));
        }
        self.output.write(&scenario.to_ron().map_err(|cause| refused(&cause))?)
    }
}
