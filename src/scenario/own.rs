//! The GM's own catalogue, which every scenario file sees without naming it.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::{Catalogue, LoadError, Place, Source, mistake::Mistakes};
use crate::files::{data_folder, same_file};

impl Catalogue {
    pub fn own_path() -> io::Result<PathBuf> {
        Ok(data_folder()?.join("catalogue.ron"))
    }

    /// Empty until something has been put in it.
    pub fn own() -> Result<Self, LoadError> {
        match Self::own_path()
            .ok()
            .filter(|path| path.exists())
            .map(|path| Source::read(&path))
            .transpose()?
        {
            Some(source) if !source.text.trim().is_empty() => source.load_catalogue(),
            _ => Ok(Self::default()),
        }
    }

    pub(super) fn is_own(path: &Path) -> bool {
        Self::own_path().is_ok_and(|own| same_file(&own, path))
    }

    /// A built-in name in the GM's own catalogue would change every scenario, with nothing in them to show it.
    pub(super) fn forbid_built_in_names(&self, mistakes: &mut Mistakes) {
        let stock = Self::built_in();
        let classes = self.classes.iter().map(|class| stock.class(&class.name).map(|class| &class.name));
        let weapons = self.weapons.iter().map(|kind| stock.weapon(&kind.name).map(|kind| &kind.name));
        for (list, names) in [("classes", classes.collect::<Vec<_>>()), ("weapons", weapons.collect())] {
            for (index, name) in
                names.into_iter().enumerate().filter_map(|(index, name)| Some((index, name?)))
            {
                mistakes.add(
                    Place::top(list).item(index).field("name"),
                    format!("`{name}` is a built-in name"),
                    "choose another, or move this entry to the scenario that is to use it",
                );
            }
        }
    }
}
