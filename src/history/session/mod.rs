//! A battle being played: commands in, entries and save records out. It does no I/O.

mod attempt;
mod undo;

use std::sync::Arc;

pub use self::attempt::Asking;
use self::attempt::Attempt;
use super::{Entry, Record, Rejection, timeline::Timeline};
use crate::{
    language::{self, Audience, Command, Context},
    rules::Battle,
    scenario::Setup,
};

/// A seed that is short enough to type again.
pub fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) % 1_000_000_000
}

#[derive(Clone, Debug)]
pub struct Session {
    setup: Arc<Setup>,
    seed: u64,
    timeline: Timeline,
    /// The entries up to and including initiative, which cannot be undone.
    opening: usize,
    /// With someone there, real dice are asked for, and a long command is carried out in stretches.
    pub on_screen: bool,
    asking: Option<Asking>,
    /// What is left of an `auto all` or an `auto until`.
    unfinished: Option<Attempt>,
    unsaved: Vec<Record>,
    revision: u64,
    rewinds: u64,
}

impl Session {
    /// A battle before initiative: give it [`Order::Begin`](crate::rules::Order::Begin).
    pub fn new(setup: Setup, seed: u64) -> Self {
        let setup = Arc::new(setup);
        Self {
            timeline: Timeline::new(setup.battle.clone(), seed),
            unsaved: vec![Record::Start { seed, setup: setup.clone() }],
            setup,
            seed,
            opening: 0,
            on_screen: false,
            asking: None,
            unfinished: None,
            revision: 0,
            rewinds: 0,
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn battle(&self) -> &Battle {
        &self.timeline.now.battle
    }

    /// What has happened, less what has been undone.
    pub fn entries(&self) -> &[Entry] {
        &self.timeline.entries()[..self.timeline.done()]
    }

    /// What `redo` would bring back.
    pub fn undone(&self) -> &[Entry] {
        &self.timeline.entries()[self.timeline.done()..]
    }

    /// The number of entries that it took to get to the first turn.
    pub fn opening(&self) -> usize {
        self.opening
    }

    pub fn dice_queued(&self) -> usize {
        self.timeline.now.dice.queued - self.timeline.now.dice.used
    }

    pub fn dice_drawn(&self) -> u64 {
        self.timeline.now.dice.seeded.drawn()
    }

    /// Goes up whenever anything that a screen shows may have changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Goes up whenever entries are taken back.
    pub fn rewinds(&self) -> u64 {
        self.rewinds
    }

    /// Whether every record has been taken, as when it has just been read from a save.
    pub fn is_saved(&self) -> bool {
        self.unsaved.is_empty()
    }

    /// The records that a save file still lacks.
    pub fn take_unsaved(&mut self) -> Vec<Record> {
        std::mem::take(&mut self.unsaved)
    }

    /// The same battle, with what can be redone, to be saved afresh in a file of its own.
    pub fn copy(&self) -> Self {
        let start = Record::Start { seed: self.seed, setup: self.setup.clone() };
        let entries = self.timeline.entries().iter().cloned().map(Record::Did);
        let unsaved = [start].into_iter().chain(entries).chain([Record::At(self.timeline.done())]).collect();
        Self { unsaved, ..self.clone() }
    }

    /// The same battle up to where it now stands, to go another way from there.
    pub fn branch(&self) -> Self {
        let mut branch = self.clone();
        branch.forget_undone();
        branch.copy()
    }

    pub fn forget_undone(&mut self) {
        self.timeline.forget_undone();
    }

    /// Repeats a record from a save. Returns whether it made sense.
    pub(super) fn restore(&mut self, record: Record) -> bool {
        match record {
            Record::Start { .. } => false,
            Record::At(done) => {
                self.timeline.seek(done);
                done == self.timeline.done()
            }
            Record::Did(entry) => {
                let begun = self.battle().begun();
                let sound = self.timeline.apply(&entry);
                self.record(entry, begun);
                sound
            }
        }
    }

    /// What the names in the GM's orders refer to.
    pub fn context(&self) -> Context<'_> {
        Context { battle: self.battle(), catalogue: &self.setup.catalogue, speaker: Audience::Gm }
    }

    /// Reads one order and gives it.
    pub fn say(&mut self, order: &str) -> Result<(), Rejection> {
        self.give(language::parse(order, self.context()).map_err(Rejection::Misread)?)
    }

    /// Carries out a command, or starts [`Self::asking`] for its dice.
    pub fn give(&mut self, command: impl Into<Command>) -> Result<(), Rejection> {
        self.cancel();
        match command.into() {
            Command::Undo(by) => self.seek(self.one_back(by).ok_or(Rejection::NothingToUndo)?),
            Command::Redo(by) => self.seek(self.one_on(by).ok_or(Rejection::NothingToRedo)?),
            command => return self.attempt(command.into()),
        }
        Ok(())
    }

    /// Goes to the state after `done` entries, as undo and redo do.
    pub fn seek(&mut self, done: usize) {
        self.cancel();
        self.rewinds += u64::from(done < self.timeline.done());
        self.timeline.seek(done);
        self.unsaved.push(Record::At(self.timeline.done()));
        self.revision += 1;
    }

    /// Puts the battle back as it was after its last whole order, whatever has been half done since.
    pub fn recover(&mut self) {
        self.timeline.rebuild(self.timeline.done());
        self.revision += 1;
    }

    fn record(&mut self, entry: Entry, begun_before: bool) {
        self.timeline.push(entry);
        self.revision += 1;
        if !begun_before {
            self.opening = self.timeline.done();
        }
    }
}
