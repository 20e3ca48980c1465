//! `hexwake edit`: the scenario editor.

use std::path::{Path, PathBuf};

use super::{Failure, screen::Screen};
use crate::{
    scenario::{LoadError, built_in, edit::Origin},
    tui::{Drawer, Subject},
};

#[derive(clap::Args)]
pub struct Edit {
    /// A file or a built-in name; NAME.ron starts that file [default: a new scenario]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    screen: Screen,
}

impl Edit {
    pub fn run(self) -> Result<(), Failure> {
        let origin = self.scenario.as_deref().map_or(Ok(Origin::New), origin)?;
        let editor = Drawer::local().open(Subject::Named(origin))?;
        self.screen.run(|app, _| app.edit(editor))
    }
}

fn origin(path: &Path) -> Result<Origin, Failure> {
    let name = path.to_string_lossy();
    match built_in(&name) {
        Some(source) if !path.is_file() => Ok(Origin::BuiltIn(source.label)),
        None if !path.exists() && !name.ends_with(".ron") => Err(LoadError::unknown(&name).into()),
        _ => Ok(Origin::File(std::path::absolute(path)?)),
    }
}
