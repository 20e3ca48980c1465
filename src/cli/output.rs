//! What `report` and `export` share: text to standard output or to a file.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use super::{Failure, opening::is_save};
use crate::files::write_whole;

#[derive(clap::Args)]
pub struct Output {
    /// Write to this file in place of standard output
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub path: Option<PathBuf>,
}

impl Output {
    pub fn write(&self, text: &str) -> Result<(), Failure> {
        match &self.path {
            None => Ok(io::stdout().write_all(text.as_bytes())?),
            Some(path) if is_save(path) => {
                Err(Failure::file("write", path, "it is a saved battle; name another file"))
            }
            Some(path) => write_whole(path, text).map_err(|cause| Failure::file("write", path, cause)),
        }
    }
}
