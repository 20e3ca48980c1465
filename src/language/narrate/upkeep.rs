//! Leaks, bailing and sinking.

use super::{Narrator, Weight};
use crate::{
    language::Line,
    rules::{Buoyancy, Event, ShipId},
};

impl Narrator<'_> {
    pub(super) fn upkeep(&mut self, id: ShipId, event: Event) {
        let ship = &self.battle[id];
        let she = Line::of(ship);
        match event {
            Event::Sealing { hero, leak, check, .. } if !ship.veiled => {
                let line = if check.passed { she.good(" seals") } else { she.plain(" fails to seal") };
                self.say(Weight::Routine, line.plain(format_args!(" her {leak} leak")));
                self.detail(ship, self.by(id, hero).plain("shipwright: ").check(check, true));
            }
            Event::Flooded { minor, major, bailed, .. } if !ship.veiled => {
                let throws = || [minor, major].into_iter().flatten();
                let water = throws().map(|throw| i64::from(throw.total)).sum::<i64>() - i64::from(bailed);
                self.say(
                    Weight::Routine,
                    if water > 0 { she.bad(" takes water") } else { she.plain("'s bailers keep her dry") },
                );
                let sum = throws().enumerate().fold(Line::new(), |line, (nth, throw)| {
                    line.when(nth > 0, |line| line.plain(" + ")).throw(throw)
                });
                self.detail(
                    ship,
                    sum.when(bailed > 0, |line| {
                        line.plain(format_args!(" - {bailed} bailed = {}", water.max(0)))
                    }),
                );
            }
            Event::Fate { face, hourly, becomes, .. } => {
                match becomes {
                    Some(Buoyancy::Recovered) => {
                        self.say(Weight::Alarm, she.good(" will float").plain(", as a derelict"))
                    }
                    Some(_) => self.say(Weight::Alarm, she.good(" stops sinking")),
                    None if hourly => self.say(Weight::Routine, she.plain(" lies awash")),
                    None => self.say(Weight::Routine, she.bad(" is sinking")),
                };
                self.detail(ship, Line::new().faint("d100 ").strong(face).plain(", needs 10 or less"));
            }
            _ => {}
        }
    }
}
