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

    /// The end of the log, from about `length` events back, and whether that is all of it.
    pub fn log(&self, length: usize) -> (Vec<Item>, bool) {
        let entries = self.session.entries();
        let mut told = 0;
        let start = (0..entries.len()).rev().find(|&index| {
            told += 1 + entries[index].events.len();
            told >= length
        });
        (self.tell(&entries[start.unwrap_or(0)..]), start.is_none_or(|start| start == 0))
    }
}
