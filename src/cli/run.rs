//! `hexwake run`: orders in, the log or the state out.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use super::{Failure, complain, opening::Opening, print_json};
use crate::{
    files::MAX_FILE_BYTES,
    history::{Refused, Rejection, SaveFile, Session, State, Viewer},
    language::{Item, Weight, describe_outcome, split_orders},
    rules::Order,
};

#[derive(clap::Args)]
pub struct Run {
    #[command(flatten)]
    opening: Opening,
    /// A file of orders; - reads standard input
    #[arg(long, value_name = "FILE")]
    orders: Option<PathBuf>,
    /// Print the state as JSON in place of the log
    #[arg(long)]
    json: bool,
    /// Carry on after a refused order
    #[arg(long)]
    keep_going: bool,
}

struct Runner<'a> {
    run: &'a Run,
    session: Session,
    save: Option<SaveFile>,
    refused: Vec<Refused>,
    /// The save has failed, and that has been said.
    unsaved: bool,
    out: BufWriter<io::StdoutLock<'static>>,
}

impl Run {
    pub fn run(self) -> Result<(), Failure> {
        let (session, save) = self.opening.open(false)?;
        let out = BufWriter::new(io::stdout().lock());
        let mut runner = Runner { run: &self, session, save, refused: Vec::new(), unsaved: false, out };
        let last_line = match &self.orders {
            Some(path) => runner.obey_file(path)?,
            None => 0,
        };
        runner.finish(last_line)
    }
}

impl Runner<'_> {
    /// Obeys each line as it comes, so that a program at the other end of a pipe can converse.
    fn obey_file(&mut self, path: &Path) -> Result<usize, Failure> {
        let unreadable = |cause: io::Error| Failure::file("read", path, cause);
        let source: Box<dyn Read> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path).map_err(unreadable)?)
        };
        let mut lines =
            BufReader::new(encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(source));
        let (mut line, mut number) = (Vec::new(), 0);
        while (&mut lines).take(MAX_FILE_BYTES).read_until(b'\n', &mut line).map_err(unreadable)? > 0 {
            let text = match std::str::from_utf8(&line) {
                _ if line.len() as u64 == MAX_FILE_BYTES => {
                    Err(format!("line {} is longer than {} MB", number + 1, MAX_FILE_BYTES >> 20))
                }
                Ok(text) if !text.contains('\0') => Ok(text.trim_end_matches(['\r', '\n'])),
                _ => Err(format!("line {} is not UTF-8 text; save the file as UTF-8", number + 1)),
            };
            for line in text.map_err(|cause| Failure::file("read", path, cause))?.split('\r') {
                number += 1;
                for order in split_orders(line) {
                    if !self.obey(order, number)? && !self.run.keep_going {
                        return Ok(number);
                    }
                }
            }
            line.clear();
            if lines.buffer().is_empty() {
                self.out.flush()?;
            }
        }
        Ok(number)
    }

    fn obey(&mut self, order: &str, line: usize) -> io::Result<bool> {
        let queues_dice =
            order.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("dice"));
        Ok((queues_dice || self.begin(line)?) && self.step(line, |session| session.say(order))?)
    }

    fn begin(&mut self, line: usize) -> io::Result<bool> {
        Ok(self.session.battle().begun() || self.step(line, |session| session.give(Order::Begin))?)
    }

    /// Nothing is printed for an order until it has been saved.
    fn step(
        &mut self,
        line: usize,
        give: impl FnOnce(&mut Session) -> Result<(), Rejection>,
    ) -> io::Result<bool> {
        let (before, outcome) = (self.session.entries().len(), self.session.battle().outcome());
        if let Err(rejection) = give(&mut self.session) {
            let reason = rejection.explain(self.session.battle());
            self.out.flush()?;
            complain(format_args!("line {line}: {reason}"));
            self.refused.push(Refused { line, reason });
            return Ok(false);
        }
        self.save();
        let battle = self.session.battle();
        match self.session.entries().get(before..) {
            _ if self.run.json => return Ok(true),
            Some(entries) => {
                Viewer::Gm.log(battle, entries).iter().try_for_each(|item| print(&mut self.out, item))?
            }
            None => writeln!(self.out, "(undone)")?,
        }
        if let Some(outcome) = battle.outcome().filter(|&now| Some(now) != outcome) {
            writeln!(self.out, "{}", describe_outcome(battle, outcome))?;
        }
        Ok(true)
    }

    fn save(&mut self) {
        let records = self.session.take_unsaved();
        let Some(save) = &mut self.save else { return };
        let written = save.write(&records);
        if let Some(cause) = written.as_ref().err().filter(|_| !self.unsaved) {
            complain(Failure::file("save to", save.path().unwrap_or(Path::new("")), cause));
        }
        self.unsaved = written.is_err();
    }

    fn finish(mut self, last_line: usize) -> Result<(), Failure> {
        if self.refused.is_empty() {
            self.begin(last_line)?;
        }
        self.save();
        let battle = self.session.battle();
        if !self.run.json && battle.outcome().is_none() && battle.out_of_time() {
            writeln!(self.out, "Undecided after turn {}", battle.turns_played())?;
        }
        self.out.flush()?;
        if self.run.json {
            print_json(&State::of(&self.session, &self.refused))?;
        }
        if self.refused.is_empty() && !self.unsaved { Ok(()) } else { Err(Failure::Reported) }
    }
}

fn print(out: &mut impl Write, item: &Item) -> io::Result<()> {
    match item.weight {
        Weight::Turn => writeln!(out, "\n== {} ==", item.line)?,
        Weight::Alarm => writeln!(out, "! {}", item.line)?,
        Weight::Routine | Weight::Ruling => writeln!(out, "{}", item.line)?,
    }
    item.details.iter().try_for_each(|detail| writeln!(out, "    {detail}"))
}
