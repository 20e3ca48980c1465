//! A battle being played: commands in, entries and save records out. It does no I/O.

use std::sync::Arc;

use super::{
    Answer, Entry, Forbidden, Record,
    cup::{Cup, Fault},
    timeline::Timeline,
};
use crate::{
    captain::{self, Quarterdeck},
    language::{self, Audience, Command, Context, Misread},
    rules::{Battle, Event, Halt, Order, Play, Refusal, Roll},
    scenario::Setup,
};

/// A seed that is short enough to type again.
pub fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) % 1_000_000_000
}

/// Why a command changed nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum Rejection {
    Misread(Misread),
    Refused(Refusal),
    Face { face: u16, roll: Roll },
    Forbidden(Forbidden),
    NothingToUndo,
    NothingToRedo,
}

impl From<Forbidden> for Rejection {
    fn from(forbidden: Forbidden) -> Self {
        Self::Forbidden(forbidden)
    }
}

impl Rejection {
    pub fn explain(&self, battle: &Battle) -> String {
        match self {
            Self::Misread(misread) => misread.to_string(),
            Self::Refused(refusal) => language::explain(battle, *refusal),
            Self::Face { face, roll } => {
                format!(
                    "the next queued face is {face}, too high for a d{}: empty the queue with `dice clear`",
                    roll.dice.sides
                )
            }
            Self::Forbidden(forbidden) => forbidden.to_string(),
            Self::NothingToUndo => "there is nothing to undo".into(),
            Self::NothingToRedo => "there is nothing to redo".into(),
        }
    }
}

/// An order that waits for a roll from the table. Until its last roll, nothing has changed.
#[derive(Clone, Debug)]
pub struct Asking {
    pub roll: Roll,
    /// What the rolls so far have brought.
    pub so_far: Vec<Entry>,
    command: Command,
    unbidden: bool,
    answers: Vec<Answer>,
}

impl Asking {
    /// Whether it is for an order to the acting ship, and not for the GM's or the computer's.
    pub fn is_a_ships(&self) -> bool {
        matches!(self.command, Command::Order(order) if !order.is_gms())
    }

    /// Whether any die of the order has fallen yet, from whatever source.
    pub fn has_rolled(&self) -> bool {
        !self.answers.is_empty() || self.so_far.iter().any(|entry| entry.drawn + entry.used > 0)
    }
}

#[derive(Clone, Debug)]
pub struct Session {
    setup: Arc<Setup>,
    seed: u64,
    timeline: Timeline,
    /// The entries up to and including initiative, which cannot be undone.
    opening: usize,
    /// Whether ships with real dice are asked for their rolls. With no screen there is no one to ask.
    pub asks: bool,
    asking: Option<Asking>,
    unsaved: Vec<Record>,
    revision: u64,
}

impl Session {
    /// A battle before initiative: give it [`Order::Begin`].
    pub fn new(setup: Setup, seed: u64) -> Self {
        let setup = Arc::new(setup);
        Self {
            timeline: Timeline::new(setup.battle.clone(), seed),
            unsaved: vec![Record::Start { seed, setup: setup.clone() }],
            setup,
            seed,
            opening: 0,
            asks: false,
            asking: None,
            revision: 0,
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

    pub fn asking(&self) -> Option<&Asking> {
        self.asking.as_ref()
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
        let mut branch = self.copy();
        branch.unsaved.truncate(1 + self.timeline.done());
        branch.timeline.forget_undone();
        branch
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
        let (done, all) = (self.timeline.done(), self.timeline.entries());
        let floor = if self.battle().begun() { self.opening } else { 0 };
        // Undoing a computer's turn alone would only have it played again.
        let someone_plays =
            self.battle().ships.iter().any(|ship| ship.captain == crate::rules::Captain::Human);
        let asked_for = |index: usize| !all[index].unbidden || !someone_plays;
        let bidden = |index: usize| asked_for(index) && !all[index].continues;
        let turn_starts = |index: usize| index == floor || all[index - 1].hands_over();
        let back = |stops: &dyn Fn(usize) -> bool| {
            let mut earlier = (floor..done).rev();
            earlier.clone().find(|&index| stops(index)).or(earlier.next()).ok_or(Rejection::NothingToUndo)
        };
        let on = |stops: &dyn Fn(usize) -> bool| {
            (done + 1..=all.len())
                .find(|&index| index == all.len() || stops(index))
                .ok_or(Rejection::NothingToRedo)
        };
        let to = match command.into() {
            Command::Undo => back(&bidden)?,
            Command::Redo => on(&bidden)?,
            Command::UndoTurn => back(&|index| asked_for(index) && turn_starts(index))?,
            Command::RedoTurn => on(&|index| asked_for(index) && turn_starts(index))?,
            command => return self.attempt(command, false, Vec::new()),
        };
        self.seek(to);
        Ok(())
    }

    /// Plays the turn of a ship that has a computer captain. `undo` passes over such turns.
    pub fn play_for_computer(&mut self) -> Result<(), Rejection> {
        self.attempt(Command::Auto, true, Vec::new())
    }

    /// Goes to the state after `done` entries, as undo and redo do.
    pub fn seek(&mut self, done: usize) {
        self.cancel();
        self.timeline.seek(done);
        self.unsaved.push(Record::At(self.timeline.done()));
        self.revision += 1;
    }

    /// Answers [`Self::asking`]. A total that the dice cannot give is asked for again.
    pub fn answer(&mut self, answer: Answer) -> Result<(), Rejection> {
        let Some(mut asking) = self.asking.take() else { return Ok(()) };
        let (least, most) = (asking.roll.dice.least(), asking.roll.dice.most());
        if matches!(answer, Answer::Total(total) if !(least..=most).contains(&total)) {
            self.asking = Some(asking);
            return Err(Rejection::Refused(Refusal::OutOfBounds { least, most }));
        }
        asking.answers.push(answer);
        self.revision += 1;
        self.attempt(asking.command, asking.unbidden, asking.answers)
    }

    /// Drops the order that is waiting for dice.
    pub fn cancel(&mut self) {
        self.revision += u64::from(self.asking.take().is_some());
    }

    /// Puts the battle back as it was after its last whole order, whatever has been half done since.
    pub fn recover(&mut self) {
        self.timeline.rebuild(self.timeline.done());
        self.revision += 1;
    }

    fn attempt(&mut self, command: Command, unbidden: bool, answers: Vec<Answer>) -> Result<(), Rejection> {
        let begun = self.battle().begun();
        let mut entries = Vec::new();
        let resolved = self.resolve(&command, &answers, &mut entries);
        // Several entries are applied afresh one by one, for the checkpoints that fall between them.
        let afresh = entries.len() > 1;
        let untouched = matches!((&command, &resolved), (Command::Order(_), Err(Halt::Refused(_))));
        if afresh || resolved.is_err() && !untouched {
            self.timeline.rebuild(self.timeline.done());
        }
        match resolved {
            Ok(()) => {}
            Err(Halt::Refused(refusal)) => return Err(Rejection::Refused(refusal)),
            Err(Halt::Dice(Fault::Face { face, roll })) => return Err(Rejection::Face { face, roll }),
            Err(Halt::Dice(Fault::Ask(roll))) => {
                self.asking = Some(Asking { roll, so_far: entries, command, unbidden, answers });
                self.revision += 1;
                return Ok(());
            }
        }
        for (index, entry) in entries.into_iter().enumerate() {
            let entry = Entry { unbidden, continues: index > 0, ..entry };
            if afresh {
                self.timeline.apply(&entry);
            }
            self.unsaved.push(Record::Did(entry.clone()));
            self.record(entry, begun);
        }
        Ok(())
    }

    /// Carries out a command on the present state, with an entry for each ship's turn that it plays.
    fn resolve(
        &mut self,
        command: &Command,
        answers: &[Answer],
        entries: &mut Vec<Entry>,
    ) -> Result<(), Halt<Fault>> {
        if let Command::Dice(faces) = command {
            entries.push(Entry { queued: faces.clone(), ..Entry::default() });
            self.timeline.apply(&entries[0]);
            return Ok(());
        }
        let Timeline { now, faces, .. } = &mut self.timeline;
        let at_the_table: Vec<_> =
            now.battle.ships.iter().filter(|_| self.asks).map(|ship| ship.real_dice).collect();
        let mut cup =
            Cup { mark: &mut now.dice, faces, at_the_table: &at_the_table, answers: answers.iter() };
        let mut captains = Quarterdeck::default();
        loop {
            let (before, mut entry) = (cup.mark.clone(), Entry::default());
            let goes_on = carry_out(command, &mut now.battle, &mut cup, &mut captains, &mut entry);
            entry.used = (cup.mark.used - before.used) as u32;
            entry.drawn = (cup.mark.seeded.drawn() - before.seeded.drawn()) as u32;
            // An order that changed nothing is still one order to undo.
            if entries.is_empty() || entry != Entry::default() {
                entries.push(entry);
            }
            if !goes_on? {
                return Ok(());
            }
        }
    }

    fn record(&mut self, entry: Entry, begun_before: bool) {
        self.timeline.push(entry);
        self.revision += 1;
        if !begun_before {
            self.opening = self.timeline.done();
        }
    }
}

/// Returns whether the command has another ship's turn to play.
fn carry_out(
    command: &Command,
    battle: &mut Battle,
    cup: &mut Cup,
    captains: &mut Quarterdeck,
    entry: &mut Entry,
) -> Result<bool, Halt<Fault>> {
    let mut play = Play::new(battle, cup, &mut entry.events);
    match command {
        Command::Order(order) => play.order(*order)?,
        Command::Rule(rulings) => {
            entry.rulings.clone_from(rulings);
            play.rule(rulings)?;
        }
        Command::Auto => {
            play.battle().check(Order::End)?;
            captain::take_turn(&mut play).map_err(Halt::Dice)?;
        }
        Command::AutoAll => return captains.play_on(&mut play).map_err(Halt::Dice),
        Command::AutoUntil => {
            return Ok(
                captains.play_on(&mut play).map_err(Halt::Dice)? && !entry.events.iter().any(Event::is_news)
            );
        }
        Command::ClearDice => cup.mark.used = cup.mark.queued,
        Command::Dice(_) | Command::Undo | Command::Redo | Command::UndoTurn | Command::RedoTurn => {}
    }
    Ok(false)
}
