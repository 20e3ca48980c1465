//! `hexwake check`: every mistake in the files, or nothing.

use std::path::{Path, PathBuf};

use super::{Failure, complain, opening};
use crate::scenario::Source;

#[derive(clap::Args)]
pub struct Check {
    /// Scenarios, catalogues or saved battles
    #[arg(required = true, value_name = "SCENARIO")]
    files: Vec<PathBuf>,
}

impl Check {
    pub fn run(self) -> Result<(), Failure> {
        let faulty = self.files.iter().filter_map(|path| check(path).err()).map(complain).count();
        if faulty == 0 { Ok(()) } else { Err(Failure::Reported) }
    }
}

fn check(path: &Path) -> Result<(), Failure> {
    if opening::is_save(path) {
        return opening::read_save(path).map(drop);
    }
    match Source::named(path)? {
        source if source.is_catalogue() => drop(source.load_catalogue()?),
        source => opening::mention_doubts(&source.load()?.setup.battle),
    }
    Ok(())
}
