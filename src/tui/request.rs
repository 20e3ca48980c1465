//! What passes between the app and whatever drives it, besides keys and frames.

use std::path::PathBuf;

use super::Errand;
use crate::{
    history::{Record, Session, Viewer},
    scenario::Setup,
};

/// What the app needs of whatever drives it. Each is answered by a call to the app, or not at all.
#[derive(Debug)]
pub enum Request {
    Quit,
    /// Close the battle's save, and call [`App::show_start`](super::App::show_start).
    Leave,
    /// Show the start screen how this save stands.
    Preview(PathBuf),
    /// Call [`App::play`](super::App::play), with fresh dice and a new save.
    Start(Box<Setup>),
    /// Call [`App::play`](super::App::play), with a new save.
    Branch(Box<Session>),
    Resume(PathBuf),
    Replay(PathBuf),
    /// Add these to the battle's save, and call [`App::saved`](super::App::saved).
    Save(Vec<Record>),
    Report(Viewer),
    Export,
    /// Call [`App::demo`](super::App::demo).
    Demo,
    /// Call [`App::lesson`](super::App::lesson).
    Lesson,
    /// The GM has taken this app's chair away.
    Unseated,
    /// For a [`Drawer`](super::Drawer). Only an app that one has stocked, or given an editor, makes these.
    Errand(Errand),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Saving {
    #[default]
    Off,
    Saved,
    Failed(String),
}
