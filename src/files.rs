//! Where hexwake keeps its files, and how it writes one whole.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use etcetera::BaseStrategy;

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
