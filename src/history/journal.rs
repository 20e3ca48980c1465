//! The save format: a line that names it, then one record a line, only ever added to.
//!
//! Each record follows a checksum that also covers every record before it. So a write that was cut
//! short is told from damage: the first costs one order, and the second is refused.

use std::{
    io::{self, Write},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{Entry, Session};
use crate::scenario::Setup;

pub const FORMAT_VERSION: u32 = 1;
const MAGIC: &str = "hexwake-save ";
const BOM: &[u8] = b"\xef\xbb\xbf";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Record {
    Start {
        seed: u64,
        setup: Arc<Setup>,
    },
    Did(Entry),
    /// Undo or redo, to where this many entries are in force.
    At(usize),
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("it is not a saved battle")]
    NotASave,
    #[error(
        "it was saved by a newer hexwake (format {0}; this one reads up to {FORMAT_VERSION}): upgrade to \
         open it"
    )]
    Newer(u32),
    #[error("it is cut off before the battle starts, so there is nothing to resume")]
    CutShort,
    #[error("line {0} is damaged; a copy of the lines before it opens at an earlier order")]
    Damaged(usize),
    #[error("its record of the ships, on line 2, is damaged: restore it from a backup")]
    StartDamaged,
    #[error("its line ends have been changed: convert them back to LF")]
    LineEnds,
    #[error("another hexwake has it open: close that one, or use `replay` to look at it")]
    InUse,
    #[error(
        "it already exists, and a new battle never overwrites a file: name another, or resume this one with \
         `hexwake play`"
    )]
    Exists,
    #[error("{0}")]
    Io(#[from] io::Error),
}

/// Whether a file that starts with `head` is a save, or what is left of one.
pub fn is_save(head: &[u8]) -> bool {
    let head = head.strip_prefix(BOM).unwrap_or(head);
    head.starts_with(MAGIC.as_bytes()) || !head.is_empty() && MAGIC.as_bytes().starts_with(head)
}

/// Turns records into lines.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scribe {
    checksum: u32,
}

impl Scribe {
    fn sum(self, json: &[u8]) -> u32 {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.checksum);
        hasher.update(json);
        hasher.finalize()
    }

    pub fn write(&mut self, record: &Record, out: &mut Vec<u8>) -> io::Result<()> {
        if matches!(record, Record::Start { .. }) {
            out.extend(format!("{MAGIC}{FORMAT_VERSION}\n").bytes());
        }
        // The checksum's place is filled in once there is a record to sum.
        let start = out.len();
        out.extend(b"00000000 ");
        serde_json::to_writer(&mut *out, record)?;
        let (mut place, json) = out[start..].split_at_mut(9);
        self.checksum = self.sum(json);
        write!(place, "{:08x}", self.checksum)?;
        out.push(b'\n');
        Ok(())
    }

    fn read(&mut self, line: &[u8]) -> Option<Record> {
        let (checksum, json) = std::str::from_utf8(line).ok()?.trim().split_once(' ')?;
        let checksum =
            u32::from_str_radix(checksum, 16).ok().filter(|&written| written == self.sum(json.as_bytes()))?;
        let record = serde_json::from_str(json).ok()?;
        self.checksum = checksum;
        Some(record)
    }
}

/// A save that has been read.
pub struct Journal {
    pub session: Session,
    /// Ready to write the next record.
    pub scribe: Scribe,
    /// The length of the part that is whole.
    pub length: usize,
}

/// The battle in a save's bytes.
pub fn open_save(bytes: &[u8]) -> Result<Session, SaveError> {
    Ok(read(bytes)?.session)
}

pub fn read(bytes: &[u8]) -> Result<Journal, SaveError> {
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let head = lines.next().filter(|head| is_save(head)).ok_or(SaveError::NotASave)?;
    let version =
        String::from_utf8_lossy(head).split_once(MAGIC).and_then(|(_, version)| version.trim().parse().ok());
    match version {
        _ if !head.ends_with(b"\n") && head.len() > 40 => return Err(SaveError::LineEnds),
        _ if !head.ends_with(b"\n") => return Err(SaveError::CutShort),
        Some(1..=FORMAT_VERSION) => {}
        Some(newer @ 1..) => return Err(SaveError::Newer(newer)),
        _ => return Err(SaveError::NotASave),
    }
    let (mut session, mut scribe, mut length) = (None::<Session>, Scribe::default(), head.len());
    for (line, number) in lines.zip(2..) {
        if !line.trim_ascii().is_empty() {
            match (scribe.read(line), &mut session) {
                (None, _) if !line.ends_with(b"\n") => break,
                (Some(Record::Start { seed, setup }), None) if setup.is_whole() => {
                    session = Some(Session::new(Arc::unwrap_or_clone(setup), seed));
                }
                (_, None) => return Err(SaveError::StartDamaged),
                (record, Some(session)) => {
                    if !record.is_some_and(|record| session.restore(record)) {
                        return Err(SaveError::Damaged(number));
                    }
                }
            }
        }
        length += line.len();
    }
    let mut session = session.ok_or(SaveError::CutShort)?;
    session.take_unsaved();
    Ok(Journal { session, scribe, length })
}
