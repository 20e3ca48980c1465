//! Where hexwake keeps its files, and how it reads one as text and writes one whole.

use std::{
    io::{self, Read, Write},
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use atomic_write_file::AtomicWriteFile;
use etcetera::BaseStrategy;

/// The folder in the data folder for scenarios that are saved under a bare name.
pub const SCENARIOS: &str = "scenarios";
pub const MAX_FILE_BYTES: u64 = 8 << 20;

/// A save, a scenario or unsaved work, as it is listed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shelved {
    pub path: PathBuf,
    pub changed: SystemTime,
}

impl Shelved {
    pub fn age(&self) -> Duration {
        self.changed.elapsed().unwrap_or_default()
    }
}

/// Where hexwake keeps its state.
pub fn data_folder() -> io::Result<PathBuf> {
    Ok(etcetera::choose_base_strategy().map_err(io::Error::other)?.data_dir().join("hexwake"))
}

/// Replaces the file in one step, so that a crash or a full disk leaves the old one as it was.
pub fn write_whole(path: &Path, text: &str) -> io::Result<()> {
    // A link keeps pointing at its file, and a device or a pipe is not replaced by a file.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    if path.exists() && !path.is_file() {
        return std::fs::write(path, text);
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

/// A file's name, without its extension, made from a title.
pub fn stem_for(title: &str, or_else: &str) -> String {
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(50).collect();
    if stem.is_empty() { or_else.into() } else { stem }
}

/// Text in UTF-8, or in UTF-16 with a byte order mark, of at most [`MAX_FILE_BYTES`].
pub fn read_text(reader: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    if reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(io::Error::other(format!("it is larger than the limit of {} MB", MAX_FILE_BYTES >> 20)));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    match text.find([char::REPLACEMENT_CHARACTER, '\0']) {
        Some(at) if malformed || text.contains('\0') => {
            let line = text[..at].matches('\n').count() + 1;
            Err(io::Error::other(format!("line {line} is not UTF-8 text; save the file as UTF-8")))
        }
        // Lines that end in a bare carriage return would all be part of the first comment.
        _ if !text.contains('\n') => Ok(text.replace('\r', "\n")),
        _ => Ok(text.into_owned()),
    }
}

/// Whether both are there, and are one file under two names.
pub fn same_file(one: &Path, other: &Path) -> bool {
    same_file::is_same_file(one, other).unwrap_or(false)
}
