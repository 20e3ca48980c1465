//! The GM's own scenario files and unsaved work, on the local disk. A guest's app never has one.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::{
    App,
    clerk::{Answer, to_the},
    screens::editor::{Editor, Whither},
};
use crate::{
    files::{SCENARIOS, Shelved, data_folder, read_text, write_whole},
    history::fresh_seed,
    rules::Name,
    scenario::{
        Catalogue, LoadError, Scenario, Setup, Source, WriteError, built_in,
        edit::{Manuscript, Origin},
    },
};

/// Of one folder, so that the start screen opens at once wherever it is run.
const MOST_LISTED: usize = 200;

/// What is to be looked at or edited.
#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// A blank scenario, whatever unsaved work there is.
    Blank,
    /// Any unsaved work on it is taken up.
    Named(Origin),
    Draft(PathBuf),
    Made(Box<Scenario>),
}

#[derive(Debug)]
pub enum Errand {
    /// Show the start screen what this builds to.
    Look(Subject),
    /// Give the start screen the GM's catalogue, for a quick encounter.
    Quick,
    Edit(Subject),
    /// Write unsaved work to this file or, with none, remove the file.
    Keep(PathBuf, Option<Box<Manuscript>>),
    Save(PathBuf, Box<Manuscript>),
}

#[derive(Debug, thiserror::Error)]
pub enum Unsaved {
    #[error("the file has changed on disk since it was read, and is left as it is: give yours another name")]
    Changed,
    #[error("there is a file of that name already, and it is left as it is: give yours another name")]
    Taken,
    #[error("cannot save: {0}")]
    Io(#[from] io::Error),
    #[error("cannot save: {0}")]
    Write(#[from] WriteError),
}

#[derive(Clone, Debug)]
pub struct Drawer {
    pub data: PathBuf,
    pub working: PathBuf,
}

impl Drawer {
    /// A folder that cannot be found is taken to be the working one.
    pub fn local() -> Self {
        let working = std::env::current_dir().unwrap_or_default();
        Self { data: data_folder().unwrap_or_else(|_| working.clone()), working }
    }

    fn scenarios(&self) -> PathBuf {
        self.data.join(SCENARIOS)
    }

    fn drafts(&self) -> Vec<Shelved> {
        listed(&self.data.join("unsaved"), "json")
    }

    /// Adds the GM's files, and the ways to make more, to the start screen.
    pub fn stock(&self, app: &mut App) {
        let Some(start) = app.start_screen() else { return };
        let mut folders = vec![self.working.clone(), self.scenarios()];
        folders.dedup();
        let files = folders.iter().flat_map(|folder| listed(folder, "ron"));
        let mut files: Vec<_> = files.filter(|file| looks_like_a_scenario(&file.path)).collect();
        files.sort_by_key(|file| Reverse(file.changed));
        start.stock(files, self.drafts());
    }

    /// Needs no app until it is done, and so may be run on any thread.
    pub fn run(&self, errand: Errand) -> Answer {
        match errand {
            Errand::Look(subject) => {
                let found = self.look(&subject);
                to_the(App::start_screen, move |start| start.looked(&subject, found))
            }
            Errand::Quick => {
                let own = own_catalogue();
                to_the(App::start_screen, |start| start.open_quick(own))
            }
            Errand::Edit(subject) => match self.open(subject) {
                Ok(editor) => Box::new(|app| app.edit(editor)),
                Err(_) => Box::new(|app| {
                    app.notify(Err("this cannot be read: `hexwake check` on it says what to mend".into()))
                }),
            },
            Errand::Keep(path, manuscript) => {
                let kept = keep(&path, manuscript.as_deref()).map_err(|cause| {
                    format!("a crash would lose unsaved work: cannot write {}: {cause}", path.display())
                });
                to_the(App::editor, |editor| editor.kept(kept))
            }
            Errand::Save(path, manuscript) => {
                let saved = self.save(path, *manuscript);
                to_the(App::editor, |editor| editor.saved(saved))
            }
        }
    }

    fn look(&self, subject: &Subject) -> Result<Box<Setup>, String> {
        match subject {
            Subject::Named(Origin::File(path)) => {
                let loaded = Source::read(path).and_then(Source::load);
                loaded.map(|loaded| Box::new(loaded.setup)).map_err(|error| error.to_string())
            }
            _ => {
                let manuscript = read_manuscript(subject.clone()).map_err(|error| error.to_string())?;
                let built = manuscript.scenario.build(&shared_for(&manuscript).0);
                built.map(Box::new).map_err(|_| format!("{} is unfinished.", manuscript.scenario.name))
            }
        }
    }

    /// A scenario with mistakes opens, so long as its text can be read.
    pub fn open(&self, mut subject: Subject) -> Result<Editor, LoadError> {
        if let Subject::Named(origin) = &subject {
            let same = |draft: &Shelved| read_draft(&draft.path).is_ok_and(|draft| draft.origin == *origin);
            subject =
                self.drafts().into_iter().find(same).map_or(subject, |draft| Subject::Draft(draft.path));
        }
        let manuscript = read_manuscript(subject.clone())?;
        let (shared, fault) = shared_for(&manuscript);
        let mut draft = self.data.join("unsaved").join(format!("{:016x}.json", fresh_seed()));
        let recovered = matches!(subject, Subject::Draft(_));
        // Under a new name, in case the editor that wrote it is still open.
        if let Subject::Draft(old) = subject
            && fs::rename(&old, &draft).is_err()
        {
            draft = old;
        }
        let whither = Whither { draft, scenarios: self.scenarios(), working: self.working.clone() };
        let mut editor = Editor::new(manuscript, shared, whither);
        match fault {
            Some(fault) => editor.warn(fault),
            None if recovered => {
                editor.tell("Your unsaved work is back. Undo shows it as it was last saved.")
            }
            None => {}
        }
        Ok(editor)
    }

    /// A file is replaced only if it still holds what the manuscript last knew it to hold.
    fn save(&self, path: PathBuf, manuscript: Manuscript) -> Result<Manuscript, Unsaved> {
        let text = manuscript.text()?;
        let on_disk = match File::open(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
            _ if manuscript.on_disk.is_none() && path.exists() => return Err(Unsaved::Taken),
            file => Some(read_text(file?).map_err(|_| Unsaved::Changed)?),
        };
        if on_disk.is_some() && on_disk != manuscript.on_disk {
            return Err(Unsaved::Changed);
        }
        if on_disk.as_ref() != Some(&text) {
            if path.parent() == Some(&self.scenarios()) {
                fs::create_dir_all(self.scenarios())?;
            }
            write_whole(&path, &text)?;
        }
        let saved = manuscript.scenario.clone();
        Ok(Manuscript { origin: Origin::File(path), on_disk: Some(text), saved, ..manuscript })
    }
}

fn read_manuscript(subject: Subject) -> Result<Manuscript, LoadError> {
    match subject {
        Subject::Blank => Ok(Manuscript::blank(Origin::New)),
        Subject::Made(scenario) => Ok(Manuscript { scenario: *scenario, ..Manuscript::blank(Origin::New) }),
        Subject::Draft(path) => read_draft(&path)
            .map_err(|cause| LoadError::Unreadable { path: Name::new(&path.to_string_lossy()), cause }),
        Subject::Named(Origin::File(path)) if path.exists() => Manuscript::of(Source::read(&path)?),
        Subject::Named(Origin::BuiltIn(name)) => {
            built_in(&name).map_or(Ok(Manuscript::blank(Origin::New)), Manuscript::of)
        }
        Subject::Named(origin) => Ok(Manuscript::blank(origin)),
    }
}

fn read_draft(path: &Path) -> io::Result<Manuscript> {
    Ok(serde_json::from_slice(&fs::read(path)?)?)
}

fn keep(path: &Path, manuscript: Option<&Manuscript>) -> io::Result<()> {
    let Some(manuscript) = manuscript else {
        return if path.exists() { fs::remove_file(path) } else { Ok(()) };
    };
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    write_whole(path, &serde_json::to_string(manuscript)?)
}

fn own_catalogue() -> Result<Catalogue, String> {
    Catalogue::own().map_err(|_| {
        "your own catalogue has a mistake, so its classes are left out: `hexwake list` shows it".into()
    })
}

/// What a manuscript can name besides its own entries, and why that is incomplete if it is.
fn shared_for(manuscript: &Manuscript) -> (Catalogue, Option<String>) {
    let own = own_catalogue();
    let path = if let Origin::File(path) = &manuscript.origin { Some(path.clone()) } else { None };
    let named = Source { path, ..Source::new("", "") }.shared_catalogue(&manuscript.scenario);
    let named =
        named.map_err(|_| "the catalogue that it names cannot be read: `hexwake check` says why".to_owned());
    let mut shared = Catalogue::default();
    own.iter().chain(&named).for_each(|catalogue| shared.extend(catalogue));
    (shared, named.err().or(own.err()))
}

/// The files of a folder that have that extension, the last changed first.
fn listed(folder: &Path, extension: &str) -> Vec<Shelved> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let shelve = |path: PathBuf| {
        let changed = path.metadata().ok().filter(fs::Metadata::is_file)?.modified().ok()?;
        Some(Shelved { changed, path })
    };
    let mut files: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|own| own == extension))
        .filter_map(shelve)
        .collect();
    files.sort_by_key(|file| Reverse(file.changed));
    files.truncate(MOST_LISTED);
    files
}

/// Judged from its first page, which tells it from a catalogue or another program's RON.
fn looks_like_a_scenario(path: &Path) -> bool {
    let mut page = Vec::new();
    _ = File::open(path).and_then(|file| file.take(8192).read_to_end(&mut page));
    let page = encoding_rs::UTF_8.decode(&page).0.to_lowercase();
    let mut code = page.lines().map(|line| line.split("//").next().unwrap_or_default().trim_start());
    code.any(|line| line.starts_with("scenario") || line.contains("ships:"))
}
