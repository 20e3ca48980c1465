//! A battle through time: orders given, undone and redone, saved, veiled from players and reported.

mod cup;
mod journal;
pub mod ration;
mod rejection;
mod report;
mod save_file;
mod seat;
mod session;
mod state;
mod timeline;
mod veil;

pub use cup::Answer;
pub use journal::{FORMAT_VERSION, Record, SaveError, is_save, open_save};
pub use rejection::Rejection;
pub use report::Report;
pub use save_file::{SaveFile, read_save, saved_battles};
pub use seat::{Forbidden, Role, Seat};
pub use session::{Asking, Session, fresh_seed};
pub use state::{Refused, State};
pub use timeline::Entry;
pub use veil::Viewer;
