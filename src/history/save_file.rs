//! Saves on disk: one writer at a time, every order as it is given, and nothing overwritten.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::mpsc::{self, SyncSender},
};

use super::{
    Record, SaveError, Session,
    journal::{self, Scribe},
};
use crate::files::{Shelved, data_folder};

const EXTENSION: &str = "hexwake";
const MAX_BYTES: u64 = 1 << 30;

fn saves_folder() -> io::Result<PathBuf> {
    Ok(data_folder()?.join("saves"))
}

/// The battles in the data folder, the last played first.
pub fn saved_battles() -> Vec<Shelved> {
    let files = saves_folder().and_then(fs::read_dir).into_iter().flatten().flatten();
    let saves = files.filter(|file| file.path().extension().is_some_and(|extension| extension == EXTENSION));
    let mut saves: Vec<_> = saves
        .filter_map(|file| {
            Some(Shelved { changed: file.metadata().ok()?.modified().ok()?, path: file.path() })
        })
        .collect();
    saves.sort_by(|a, b| (b.changed, &b.path).cmp(&(a.changed, &a.path)));
    saves
}

/// Reads a save without taking it over, so that one in play elsewhere can be looked at.
pub fn read_save(path: &Path) -> Result<Session, SaveError> {
    journal::open_save(&contents(&File::open(path)?)?)
}

fn contents(file: &File) -> io::Result<Vec<u8>> {
    let length = file.metadata()?.len();
    if length > MAX_BYTES {
        return Err(io::Error::other(format!("it is larger than the limit of {} GB", MAX_BYTES >> 30)));
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(MAX_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn lock(file: File) -> Result<File, SaveError> {
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(SaveError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

fn create_new(path: &Path) -> Result<File, SaveError> {
    match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(SaveError::Exists),
        created => lock(created?),
    }
}

enum Home {
    /// To be made in the data folder, under the first free name that starts so.
    Unnamed(String),
    /// To be made here.
    Named(PathBuf),
    /// Could be read, but not written.
    ReadOnly(PathBuf),
    Open(PathBuf, File),
}

/// A write that fails loses nothing: it is kept, and tried again with the next.
pub struct SaveFile {
    home: Home,
    scribe: Scribe,
    /// The length of the part that is known to be whole.
    length: u64,
    /// Whether anything may lie past that part.
    torn: bool,
    backlog: Vec<u8>,
    syncer: Option<SyncSender<()>>,
}

impl SaveFile {
    fn at(home: Home) -> Self {
        Self { home, scribe: Scribe::default(), length: 0, torn: false, backlog: Vec::new(), syncer: None }
    }

    /// A save in the data folder, named after the battle. It is made by the first write.
    pub fn unnamed(battle: &str) -> Self {
        Self::at(Home::Unnamed(crate::files::stem_for(battle, "battle")))
    }

    /// A save at `path`, which must be free. It is made by the first write.
    pub fn named(path: &Path) -> Result<Self, SaveError> {
        match path.symlink_metadata() {
            Ok(_) => Err(SaveError::Exists),
            Err(_) => Ok(Self::at(Home::Named(path.into()))),
        }
    }

    /// Opens a save to play on in it. The file is not changed until there is something to add.
    pub fn resume(path: &Path) -> Result<(Session, Self), SaveError> {
        let (bytes, home) = match File::options().read(true).write(true).open(path) {
            Ok(file) => {
                let file = lock(file)?;
                (contents(&file)?, Home::Open(path.into(), file))
            }
            Err(_) => (contents(&File::open(path)?)?, Home::ReadOnly(path.into())),
        };
        let journal = journal::read(&bytes)?;
        let backlog = if bytes[..journal.length].ends_with(b"\n") { Vec::new() } else { vec![b'\n'] };
        let (length, torn) = (journal.length as u64, journal.length < bytes.len());
        Ok((journal.session, Self { scribe: journal.scribe, length, torn, backlog, ..Self::at(home) }))
    }

    /// `None` until an unnamed save has been made.
    pub fn path(&self) -> Option<&Path> {
        match &self.home {
            Home::Unnamed(_) => None,
            Home::Named(path) | Home::ReadOnly(path) | Home::Open(path, _) => Some(path),
        }
    }

    /// When this returns `Ok`, these records and all before them survive the death of the process.
    pub fn write(&mut self, records: &[Record]) -> Result<(), SaveError> {
        for record in records {
            self.scribe.write(record, &mut self.backlog)?;
        }
        self.make()?;
        let Home::Open(_, file) = &mut self.home else {
            return Err(io::Error::other("the file is read-only").into());
        };
        if records.is_empty() && self.backlog.len() <= 1 {
            return Ok(());
        }
        if std::mem::replace(&mut self.torn, true) {
            file.set_len(self.length)?;
        }
        file.seek(SeekFrom::Start(self.length))?;
        file.write_all(&self.backlog)?;
        self.length += std::mem::take(&mut self.backlog).len() as u64;
        self.torn = false;
        self.sync_soon();
        Ok(())
    }

    fn make(&mut self) -> Result<(), SaveError> {
        match &self.home {
            Home::Named(path) => self.home = Home::Open(path.clone(), create_new(path)?),
            Home::Unnamed(stem) => {
                let folder = saves_folder()?;
                fs::create_dir_all(&folder)?;
                for number in 1u32.. {
                    let path = folder.join(format!("{stem}-{number}.{EXTENSION}"));
                    match create_new(&path) {
                        Err(SaveError::Exists) => {}
                        created => {
                            self.home = Home::Open(path, created?);
                            break;
                        }
                    }
                }
            }
            Home::ReadOnly(_) | Home::Open(..) => {}
        }
        Ok(())
    }

    /// Guards against a power cut too. A thread does it, as a slow disk must not hold up a key.
    fn sync_soon(&mut self) {
        if self.syncer.is_none()
            && let Some(Ok(file)) = self.path().map(|path| File::options().write(true).open(path))
        {
            let (sender, wanted) = mpsc::sync_channel(1);
            // The records are already with the system: a failure here leaves nothing to retry.
            std::thread::spawn(move || wanted.iter().for_each(|()| _ = file.sync_data()));
            self.syncer = Some(sender);
        }
        if let Some(syncer) = &self.syncer {
            // If the channel is full, a sync that will cover this write is already waiting.
            _ = syncer.try_send(());
        }
    }
}
