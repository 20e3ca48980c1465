//! Carrying out a command. One that wants a roll from the table is taken back, and tried again from
//! the start with one more answer.

use super::Session;
use crate::{
    captain::{self, Quarterdeck, STRETCH},
    history::{
        Answer, Entry, Record, Rejection,
        cup::{Cup, Fault},
        timeline::Timeline,
    },
    language::Command,
    rules::{Battle, Event, Halt, Order, Play, Refusal, Roll, Ruling},
};

#[derive(Clone, Debug)]
pub(super) struct Attempt {
    command: Command,
    /// As for an [`Entry`].
    unbidden: bool,
    continues: bool,
    answers: Vec<Answer>,
}

impl From<Command> for Attempt {
    fn from(command: Command) -> Self {
        Self { command, unbidden: false, continues: false, answers: Vec::new() }
    }
}

/// An order that waits for a roll from the table. Until its last roll, nothing has changed.
#[derive(Clone, Debug)]
pub struct Asking {
    pub roll: Roll,
    /// What the rolls so far have brought.
    pub so_far: Vec<Entry>,
    /// The battle as they have left it, in which the ship that rolls may be new.
    pub battle: Battle,
    attempt: Attempt,
}

impl Asking {
    /// Whether it is for an order to the acting ship, and not for the GM's or the computer's.
    pub fn is_a_ships(&self) -> bool {
        matches!(self.attempt.command, Command::Order(order) if !order.is_gms())
    }

    /// Whether earlier stretches of the command have been played.
    pub fn continues(&self) -> bool {
        self.attempt.continues
    }

    /// Whether an earlier roll of the order has been asked for.
    pub fn is_answered(&self) -> bool {
        !self.attempt.answers.is_empty()
    }

    /// Whether any die of the order has fallen yet, from whatever source.
    pub fn has_rolled(&self) -> bool {
        self.is_answered() || self.so_far.iter().any(|entry| entry.drawn + entry.used > 0)
    }
}

impl Session {
    pub fn asking(&self) -> Option<&Asking> {
        self.asking.as_ref()
    }

    /// Answers [`Self::asking`]. A total that the dice cannot give is asked for again.
    pub fn answer(&mut self, answer: Answer) -> Result<(), Rejection> {
        let Some(mut asking) = self.asking.take() else { return Ok(()) };
        let (least, most) = (asking.roll.dice.least(), asking.roll.dice.most());
        if matches!(answer, Answer::Total(total) if !(least..=most).contains(&total)) {
            self.asking = Some(asking);
            return Err(Rejection::Refused(Refusal::OutOfBounds { least, most }));
        }
        asking.attempt.answers.push(answer);
        self.revision += 1;
        self.attempt(asking.attempt)
    }

    /// Asks again for the roll before this one, if there was one in this order.
    pub fn retract(&mut self) -> Result<(), Rejection> {
        let mut asking =
            self.asking.take_if(|asking| asking.is_answered()).ok_or(Rejection::NothingToUndo)?;
        asking.attempt.answers.pop();
        self.attempt(asking.attempt)
    }

    /// Whether an `auto all` or an `auto until` has more to play, for which [`Self::play_on`] is due.
    pub fn is_playing_on(&self) -> bool {
        self.unfinished.is_some()
    }

    /// Plays another stretch of it. One undo takes back all the stretches.
    pub fn play_on(&mut self) -> Result<(), Rejection> {
        self.revision += 1;
        self.unfinished.take().map_or(Ok(()), |attempt| self.attempt(attempt))
    }

    /// Plays the turn of a ship that has a computer captain. `undo` passes over such turns.
    pub fn play_for_computer(&mut self) -> Result<(), Rejection> {
        self.attempt(Attempt { unbidden: true, ..Command::Auto.into() })
    }

    /// Drops the order that is waiting for dice, or what is left of one that plays on.
    pub fn cancel(&mut self) {
        self.revision += u64::from(self.asking.take().is_some() | self.unfinished.take().is_some());
    }

    pub(super) fn attempt(&mut self, mut attempt: Attempt) -> Result<(), Rejection> {
        let begun = self.battle().begun();
        let mut entries = Vec::new();
        let resolved = self.resolve(&attempt, &mut entries);
        let asked = match resolved {
            Err(Halt::Dice(Fault::Ask(roll))) => Some((roll, self.battle().clone())),
            _ => None,
        };
        // Several entries are applied afresh one by one, for the checkpoints that fall between them.
        let afresh = entries.len() > 1;
        let untouched = matches!((&attempt.command, &resolved), (Command::Order(_), Err(Halt::Refused(_))));
        if afresh || resolved.is_err() && !untouched {
            self.timeline.rebuild(self.timeline.done());
        }
        let goes_on = match resolved {
            Ok(goes_on) => goes_on,
            Err(Halt::Refused(refusal)) => return Err(Rejection::Refused(refusal)),
            Err(Halt::Dice(Fault::Face { face, roll })) => return Err(Rejection::Face { face, roll }),
            Err(Halt::Dice(Fault::Ask(_))) => {
                self.asking = asked.map(|(roll, mut battle)| {
                    // The order may yet be taken back, so it has given nobody away.
                    battle
                        .ships
                        .iter_mut()
                        .zip(&self.battle().ships)
                        .for_each(|(ship, before)| ship.hidden |= before.hidden);
                    Asking { roll, so_far: entries, battle, attempt }
                });
                self.revision += 1;
                return Ok(());
            }
        };
        for entry in entries {
            let continues = std::mem::replace(&mut attempt.continues, true);
            let entry = Entry { unbidden: attempt.unbidden, continues, ..entry };
            if afresh {
                self.timeline.apply(&entry);
            }
            self.unsaved.push(Record::Did(entry.clone()));
            self.record(entry, begun);
        }
        attempt.answers.retain(|&answer| answer == Answer::RollTheRest);
        self.unfinished = goes_on.then_some(attempt);
        Ok(())
    }

    /// Carries out a command on the present state, with an entry for each ship's turn that it plays.
    /// Returns whether it has more to play.
    fn resolve(&mut self, attempt: &Attempt, entries: &mut Vec<Entry>) -> Result<bool, Halt<Fault>> {
        let Attempt { command, answers, continues, .. } = attempt;
        if let Command::Dice(faces) = command {
            entries.push(Entry { queued: faces.clone(), ..Entry::default() });
            self.timeline.apply(&entries[0]);
            return Ok(false);
        }
        let Timeline { now, faces, .. } = &mut self.timeline;
        let at_the_table = if self.on_screen { real_dice(&now.battle, command) } else { Vec::new() };
        let mut cup =
            Cup { mark: &mut now.dice, faces, at_the_table: &at_the_table, answers: answers.iter() };
        let mut captains = Quarterdeck::default();
        loop {
            let (before, mut entry) = (cup.mark.clone(), Entry::default());
            let goes_on = carry_out(command, &mut now.battle, &mut cup, &mut captains, &mut entry);
            entry.used = (cup.mark.used - before.used) as u32;
            entry.drawn = (cup.mark.seeded.drawn() - before.seeded.drawn()) as u32;
            // An order that changed nothing is still one order to undo.
            if entries.is_empty() && !continues || entry != Entry::default() {
                entries.push(entry);
            }
            let goes_on = goes_on?;
            if !goes_on || self.on_screen && captains.effort() >= STRETCH {
                return Ok(goes_on);
            }
        }
    }
}

/// For each ship, and then each that `command` adds, whether her dice are rolled at the table.
fn real_dice(battle: &Battle, command: &Command) -> Vec<bool> {
    let rulings = if let Command::Rule(rulings) = command { &rulings[..] } else { &[] };
    let added = rulings.iter().filter_map(|ruling| match ruling {
        Ruling::Add { ship, .. } => Some(&**ship),
        _ => None,
    });
    battle.ships.iter().chain(added).map(|ship| ship.real_dice).collect()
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
            let goes_on = captains.play_on(&mut play).map_err(Halt::Dice)?;
            return Ok(goes_on && !entry.events.iter().any(Event::is_news));
        }
        Command::ClearDice => cup.mark.used = cup.mark.queued,
        Command::Dice(_) | Command::Undo(_) | Command::Redo(_) => {}
    }
    Ok(false)
}
