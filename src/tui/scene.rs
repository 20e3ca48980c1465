//! All that widgets and dialogs may know of a battle: only what its viewer may.

use crate::{
    history::{Entry, Role, Session, Viewer},
    language::{Context, Item},
    rules::{Battle, Outcome, ShipId},
};

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The battle as the viewer knows it.
    pub battle: &'a Battle,
    pub viewer: Viewer,
    role: Role,
    pub target: Option<ShipId>,
    session: &'a Session,
}

impl<'a> Scene<'a> {
    pub fn new(
        session: &'a Session,
        role: Role,
        viewer: Viewer,
        view: &'a Battle,
        target: Option<ShipId>,
    ) -> Self {
        Self { battle: view, role, viewer, target, session }
    }

    pub fn name(&self) -> &'a str {
        &self.session.setup().name
    }

    pub fn briefing(&self) -> &'a str {
        &self.session.setup().briefing
    }

    pub fn notes(&self) -> &'a str {
        if self.viewer == Viewer::Gm { &self.session.setup().notes } else { "" }
    }

    pub fn seed(&self) -> Option<u64> {
        (self.viewer == Viewer::Gm).then(|| self.session.seed())
    }

    pub fn dice_queued(&self) -> usize {
        if self.viewer == Viewer::Gm { self.session.dice_queued() } else { 0 }
    }

    /// The result is no secret, even where its cause is.
    pub fn outcome(&self) -> Option<Outcome> {
        self.session.battle().outcome()
    }

    pub fn context(&self) -> Context<'a> {
        Context {
            battle: self.battle,
            catalogue: &self.session.setup().catalogue,
            speaker: self.role.speaker(),
        }
    }

    /// The acting ship, if the viewer knows her figures.
    pub fn own_active(&self) -> Option<ShipId> {
        self.battle.active().filter(|&ship| !self.battle[ship].veiled)
    }

    pub fn tell(&self, entries: &[Entry]) -> Vec<Item> {
        self.viewer.log(self.battle, entries)
    }

    /// The log's length, in entries.
    pub fn log_length(&self) -> usize {
        self.session.entries().len()
    }

    /// Changes when what has been told of the log no longer holds.
    pub fn log_edition(&self) -> u64 {
        self.session.rewinds()
    }

    /// About `events` of the log, up to entry `end`, and the entry that they start at.
    pub fn log_before(&self, end: usize, events: usize) -> (Vec<Item>, usize) {
        let (entries, end) = (self.session.entries(), end.min(self.log_length()));
        let start = end - stretch(entries[..end].iter().rev(), events);
        (self.viewer.log_of_first(end - start, self.battle, &entries[start..]), start)
    }

    /// The same from entry `start` on, and the entry that they end before.
    pub fn log_after(&self, start: usize, events: usize) -> (Vec<Item>, usize) {
        let entries = self.session.entries().get(start..).unwrap_or_default();
        let told = stretch(entries.iter(), events);
        (self.viewer.log_of_first(told, self.battle, entries), start + told)
    }
}

/// How many of `entries` it takes to have so many `events`, or all of them.
fn stretch<'e>(entries: impl Iterator<Item = &'e Entry>, events: usize) -> usize {
    let mut told = 0;
    let wanted = |entry: &&Entry| {
        let before = told;
        told += 1 + entry.events.len();
        before < events
    };
    entries.take_while(wanted).count()
}
