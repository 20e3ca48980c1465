//! From a file or a built-in name to a scenario that is ready to play, or to its mistakes.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use serde::de::DeserializeOwned;

use super::{
    Catalogue, Mistake, Place, Scenario, Setup, built_in, built_ins,
    faulty::{Faulty, MISTAKES_SHOWN, Mark},
    lenient,
    mistake::Mistakes,
    node::{Node, past_comments, span},
    suggest,
    syntax::diagnose,
};
use crate::{
    files::{SCENARIOS, data_folder, read_text},
    rules::Name,
};

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("error: there is no file or built-in scenario `{name}`: {cure}")]
    Unknown { name: Name, cure: String },
    #[error("error: cannot read {path}: {cause}")]
    Unreadable { path: Name, cause: io::Error },
    #[error("{0}")]
    Mistakes(Faulty),
}

impl LoadError {
    /// For a name that is neither a file nor built in.
    fn unknown(name: &str) -> Self {
        let sources = built_ins();
        Self::Unknown {
            name: Name::new(name),
            cure: suggest(name, sources.iter().map(|source| &*source.label)),
        }
    }
}

/// The text of a scenario or a catalogue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// Its path or built-in name.
    pub label: String,
    pub text: String,
    pub path: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Loaded {
    pub source: Source,
    pub scenario: Scenario,
    /// The GM's own catalogue, under the content of the scenario's `catalogue` file.
    pub shared: Catalogue,
    pub setup: Setup,
}

/// Loads whatever [`Source::named`] finds.
pub fn open(name: impl AsRef<Path>) -> Result<Loaded, LoadError> {
    Source::named(name.as_ref())?.load()
}

impl Source {
    pub fn new(label: &str, text: &str) -> Self {
        Self { label: label.into(), text: text.into(), path: None }
    }

    /// What a name on the command line stands for: a file, else a built-in scenario, else NAME.ron in
    /// the working folder or among the GM's own scenarios.
    pub fn named(path: &Path) -> Result<Self, LoadError> {
        let name = path.to_string_lossy();
        let file = PathBuf::from(format!("{name}.ron"));
        let own = data_folder().map(|folder| folder.join(SCENARIOS).join(&file));
        match built_in(&name) {
            Some(source) if !path.is_file() => Ok(source),
            _ if path.exists() => Self::read(path),
            _ => {
                let found = [file].into_iter().chain(own).find(|file| file.is_file());
                Self::read(&found.ok_or_else(|| LoadError::unknown(&name))?)
            }
        }
    }

    pub fn read(path: &Path) -> Result<Self, LoadError> {
        let label = Name::new(&path.to_string_lossy());
        match File::open(path).and_then(read_text) {
            Ok(text) => Ok(Self { label: label.into(), text, path: Some(path.into()) }),
            Err(cause) => Err(LoadError::Unreadable { path: label, cause }),
        }
    }

    /// Only a scenario from a file sees the GM's own catalogue, so a built-in one is the same for everyone.
    pub fn load(self) -> Result<Loaded, LoadError> {
        let own = if self.path.is_some() { Catalogue::own() } else { Ok(Catalogue::default()) };
        let mut faulty_catalogue = None;
        let built = self.decode(|scenario: Scenario| {
            let mut shared = own.as_ref().cloned().unwrap_or_default();
            match self.shared_catalogue(&scenario) {
                Ok(named) => shared.extend(&named),
                Err(LoadError::Unreadable { path, cause }) => {
                    let (cause, cure) = (
                        format!("cannot read {path}: {cause}"),
                        "give its path from the scenario's folder".into(),
                    );
                    return Err(vec![Mistake { place: Place::top("catalogue"), cause, cure }]);
                }
                Err(error) => {
                    faulty_catalogue = Some(error);
                    return Err(Vec::new());
                }
            }
            let setup = scenario.build(&shared).inspect_err(|mistakes| {
                // A fault in the GM's own catalogue stops only the scenarios that may need it.
                if mistakes.iter().any(|mistake| matches!(mistake.place.last_field(), Some("class" | "kind")))
                {
                    faulty_catalogue = own.err();
                }
            });
            Ok((setup?, scenario, shared))
        });
        let (setup, scenario, shared) = faulty_catalogue.map_or(built, Err)?;
        Ok(Loaded { source: self, scenario, shared, setup })
    }

    /// The scenario as written, whether or not it would make a battle: for an editor to mend.
    pub fn read_scenario(&self) -> Result<Scenario, LoadError> {
        self.decode(Ok)
    }

    pub fn load_catalogue(&self) -> Result<Catalogue, LoadError> {
        self.decode(|catalogue: Catalogue| {
            let mut mistakes = Mistakes::default();
            catalogue.check(&mut mistakes);
            if self.path.as_deref().is_some_and(Catalogue::is_own) {
                catalogue.forbid_built_in_names(&mut mistakes);
            }
            if mistakes.0.is_empty() { Ok(catalogue) } else { Err(mistakes.0) }
        })
    }

    /// Whether the file says that it is a catalogue and not a scenario.
    pub fn is_catalogue(&self) -> bool {
        let tag = self.text[past_comments(&self.text, 0)..].split(|c: char| !c.is_alphanumeric()).next();
        tag.is_some_and(|tag| tag.eq_ignore_ascii_case("catalogue"))
    }

    /// The content of the file that `scenario`, read from this source, names as its `catalogue`.
    pub fn shared_catalogue(&self, scenario: &Scenario) -> Result<Catalogue, LoadError> {
        let Some(name) = &scenario.catalogue else { return Ok(Catalogue::default()) };
        let folder = self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        Self::read(&folder.join(name.trim()))?.load_catalogue()
    }

    fn decode<T: DeserializeOwned, Built>(
        &self,
        build: impl FnOnce(T) -> Result<Built, Vec<Mistake>>,
    ) -> Result<Built, LoadError> {
        let faulty = |marks| LoadError::Mistakes(Faulty { source: self.clone(), marks });
        let root = Node::parse(&self.text).map_err(|error| {
            let (span, cause, cure) = diagnose(&self.text, &error);
            faulty(vec![Mark { span, cause, cure: cure.into() }])
        })?;
        let (value, slips) = lenient::read(&root);
        let mark = |text, cause, cure| Mark { span: span(&self.text, text), cause, cure };
        let mut marks: Vec<_> =
            slips.iter().map(|slip| mark(slip.text, slip.cause.clone(), slip.cure.clone())).collect();
        match value.map(build) {
            Some(Ok(built)) if marks.is_empty() => return Ok(built),
            Some(Err(mistakes)) => {
                for Mistake { place, cause, cure } in mistakes.into_iter().take(MISTAKES_SHOWN + 1) {
                    let found = mark(root.find(&place).text, cause, cure);
                    // What follows from a value that could not be read is not a second mistake.
                    match marks.iter_mut().zip(&slips).find(|(mark, _)| found.span.contains(&mark.span.start))
                    {
                        Some((mark, slip)) if slip.overflows && mark.span == found.span => {
                            mark.cure = found.cure
                        }
                        Some(_) => {}
                        None => marks.push(found),
                    }
                }
            }
            _ => {}
        }
        marks.sort_by_key(|mark| mark.span.start);
        Err(faulty(marks))
    }
}
