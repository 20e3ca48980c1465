//! Where the commands' words go: results to standard output or a file, messages to standard error.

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

/// Unlike `eprintln!`, this survives a terminal that has gone away.
pub fn complain(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{message}");
}

pub fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut out, value)?;
    writeln!(out)?;
    out.flush()
}
