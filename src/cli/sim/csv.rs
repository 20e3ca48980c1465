//! A row for each battle.

use std::{
    fmt::{Display, Write},
    io,
};

use crate::{
    rules::Battle,
    sim::{Batch, Ending, Record, Tally},
};

/// A name as a cell that a spreadsheet will not take for a formula, a number or a date.
fn as_text(name: &str) -> String {
    let plain = name.starts_with(char::is_alphabetic)
        && !["true", "false"].iter().any(|value| name.eq_ignore_ascii_case(value));
    if plain { name.into() } else { format!("'{name}") }
}

pub fn write(out: impl io::Write, batch: Batch, battle: &Battle) -> io::Result<Tally> {
    let mut table = Table { writer: csv::Writer::from_writer(out), cell: String::new() };
    let listed = || battle.ships.iter().map(|ship| Some(ship).filter(|ship| !ship.removed));
    table.cells(&[&"battle", &"seed", &"winner", &"turns", &"attack_rolls", &"rolls"])?;
    for ship in listed().flatten() {
        let name = as_text(&ship.name);
        table.cells(&[&format_args!("{name} fate"), &format_args!("{name} hp")])?;
    }
    table.end_row()?;
    let sides: Vec<_> = battle.sides.iter().map(|side| as_text(side)).collect();
    let tally = batch.play_and_record(battle, |Record { number, ending, ships }| {
        let Ending { seed, winner, turns, attack_rolls, rolls } = ending;
        let winner = winner.map_or("", |side| &sides[usize::from(side.0)]);
        table.cells(&[&number, &seed, &winner, &turns, &attack_rolls, &rolls])?;
        for ((fate, hp), _) in ships.iter().zip(listed()).filter(|(_, ship)| ship.is_some()) {
            table.cells(&[fate, hp])?;
        }
        table.end_row()
    })?;
    table.writer.flush().map(|()| tally)
}

struct Table<W: io::Write> {
    writer: csv::Writer<W>,
    cell: String,
}

impl<W: io::Write> Table<W> {
    fn cells(&mut self, values: &[&dyn Display]) -> io::Result<()> {
        values.iter().try_for_each(|value| {
            self.cell.clear();
            write!(self.cell, "{value}").map_err(io::Error::other)?;
            self.writer.write_field(&self.cell).map_err(cause_of)
        })
    }

    fn end_row(&mut self) -> io::Result<()> {
        self.writer.write_record(None::<&str>).map_err(cause_of)
    }
}

/// The crate's own conversion hides the kind, by which a closed pipe is known.
fn cause_of(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}
