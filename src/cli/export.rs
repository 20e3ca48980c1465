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
        let text = Scenario::survivors_file(session.setup(), session.battle());
        self.output.write(&text.map_err(|cause| Failure::file("export", &self.save, cause))?)
    }
}
