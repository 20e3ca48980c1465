//! The SSH server. A guest gets the same [`App`](crate::tui::App) as the local terminal, and
//! nothing else.
//!
//! One thread does all the networking, and each guest's app runs on a thread of its own. So the
//! system's scheduler shares the processor fairly, and a guest who is slow, or whose app fails,
//! holds up nobody. None of it starts unless a command asks for a [`Server`].

mod allowance;
mod arrival;
mod connection;
mod door;
mod farewell;
mod keyboard;
mod keys;
pub mod limits;
mod login;
mod server;
mod socket;
mod venue;
mod visit;

pub use keys::{GuestList, HostKey, KeyError};
pub use limits::Limits;
pub use server::{House, Server};
pub use venue::Venue;
