//! What the commands open: a scenario, a save or the catalogue.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use super::{Failure, complain};
use crate::{
    files::same_file,
    history::{self, SaveFile, Session, fresh_seed},
    rules::Battle,
    scenario::{self, Catalogue},
};

#[derive(clap::Args)]
pub struct Opening {
    /// A scenario file, a built-in scenario's name, or a saved battle
    pub scenario: PathBuf,
    /// The seed of the dice of a new battle [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Save every order in this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

impl Opening {
    /// With `in_place`, a saved battle goes on in its own file unless another is named.
    pub fn open(&self, in_place: bool) -> Result<(Session, Option<SaveFile>), Failure> {
        let path = &self.scenario;
        let new_file = || {
            self.save
                .as_deref()
                .map(|save| SaveFile::named(save).map_err(|cause| Failure::file("save to", save, cause)))
                .transpose()
        };
        if !is_save(path) {
            let setup = scenario::open(path)?.setup;
            return Ok((Session::new(setup, self.seed.unwrap_or_else(fresh_seed)), new_file()?));
        }
        if self.save.as_ref().map_or(in_place, |save| same_file(save, path)) {
            let (session, file) =
                SaveFile::resume(path).map_err(|cause| Failure::file("resume", path, cause))?;
            return Ok((session, Some(file)));
        }
        let session = read_save(path)?;
        Ok((if self.save.is_some() { session.copy() } else { session }, new_file()?))
    }
}

/// A scenario's battle before initiative, or a saved one as it stands.
pub fn battle_in(path: &Path) -> Result<Battle, Failure> {
    Ok(if is_save(path) { read_save(path)?.battle().clone() } else { scenario::open(path)?.setup.battle })
}

/// For the commands that start a battle afresh each time.
pub fn scenario_only(path: &Path) -> Result<scenario::Setup, Failure> {
    if is_save(path) {
        return Err(Failure::file(
            "use",
            path,
            "it is a saved battle: name a scenario, or resume it with `hexwake play`",
        ));
    }
    Ok(scenario::open(path)?.setup)
}

pub fn is_save(path: &Path) -> bool {
    let mut head = Vec::new();
    // A pipe could not be read a second time.
    path.is_file()
        && File::open(path).and_then(|file| file.take(32).read_to_end(&mut head)).is_ok()
        && history::is_save(&head)
}

pub fn read_save(path: &Path) -> Result<Session, Failure> {
    history::read_save(path).map_err(|cause| Failure::file("open", path, cause))
}

/// The built-in classes and weapons, with the GM's own unless those are faulty.
pub fn known_catalogue() -> Catalogue {
    let mut catalogue = Catalogue::built_in();
    catalogue.extend(&Catalogue::own().inspect_err(|error| complain(error)).unwrap_or_default());
    catalogue
}

/// What is allowed, but is more likely a slip.
pub fn mention_doubts(battle: &Battle) {
    if let Some(doubt) = scenario::twin_sides(battle) {
        complain(format_args!("warning: {doubt}"));
    }
}
