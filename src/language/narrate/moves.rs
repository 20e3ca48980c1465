//! A ship's steps, told as one passage.

use super::{Narrator, Weight};
use crate::{
    language::{Line, Tone, count},
    rules::{ShipId, Step},
};

/// Steps that are being told in one item.
pub(super) struct Passage {
    item: usize,
    ship: ShipId,
    forced: bool,
    legs: Vec<(Step, u32)>,
}

impl Narrator<'_> {
    pub(super) fn step(&mut self, ship: ShipId, step: Step, forced: bool) {
        let goes_on = |passage: &Passage| {
            (passage.ship, passage.forced, passage.item + 1) == (ship, forced, self.items.len())
        };
        let mut passage = match self.passage.take().filter(goes_on) {
            Some(passage) => passage,
            None => Passage {
                item: self.say(if forced { Weight::Ruling } else { Weight::Routine }, Line::new()),
                ship,
                forced,
                legs: Vec::new(),
            },
        };
        match passage.legs.last_mut() {
            Some((last, times)) if *last == step => *times += 1,
            _ => passage.legs.push((step, 1)),
        }
        let legs = passage.legs.iter().map(|&(step, times)| match (step, times) {
            (Step::Forward, _) => format!("goes {}", count(times, "hex")),
            (_, 1) => format!("turns to {step}"),
            _ => format!("turns {times} faces to {step}"),
        });
        let line = Line::new().when(forced, |line| line.toned(Tone::Ruling, "GM: ")).ship(&self.battle[ship]);
        self.items[passage.item].line = line.plain(" ").plain(legs.collect::<Vec<_>>().join(", "));
        // A very long passage is told in parts, so that each step costs the same to tell.
        self.passage = Some(passage).filter(|passage| passage.legs.len() < 12);
    }
}
