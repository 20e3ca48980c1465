//! The screen. [`App`] does no I/O: input goes in, and a frame and [`Request`]s come out, so the
//! local [`terminal`], an SSH client and a test all drive the same code.

mod alarm;
mod app;
mod ascii;
mod canvas;
mod clerk;
mod desk;
mod dialogs;
mod drawer;
pub mod keys;
mod look;
mod map;
mod offers;
mod painter;
mod request;
mod scene;
mod screens;
mod stages;
pub mod terminal;
mod theme;
mod widgets;

pub use alarm::Alarm;
pub use app::App;
pub use desk::Desk;
pub use drawer::{Drawer, Errand, Subject};
pub use look::{Depth, Look};
pub use painter::Painter;
pub use request::{Request, Saving};
pub use screens::editor::Editor;
