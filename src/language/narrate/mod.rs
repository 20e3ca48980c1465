//! The log: events gathered into items, each a line with its rolls beneath it.
//!
//! A veiled ship's figures are never written, so what she rolled and what she has left stay hers.

mod attacks;
mod bands;
mod moves;
mod upkeep;

use self::{attacks::Salvo, moves::Passage};
use super::{
    Line, count,
    rolls::{hero_name, weapon_name},
    ruling::describe_ruling,
};
use crate::rules::{Battle, Event, Ruling, Ship, ShipId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// The heading of a new turn.
    Turn,
    Routine,
    /// A band, a leak, a surrender, a sinking.
    Alarm,
    Ruling,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    pub weight: Weight,
    pub line: Line,
    pub details: Vec<Line>,
}

/// The spans in the line of initiative once it lists eight ships.
const LISTED: usize = 17;

pub struct Narrator<'a> {
    battle: &'a Battle,
    items: Vec<Item>,
    salvo: Option<Salvo>,
    passage: Option<Passage>,
    /// The item of the band or boarding that further harm belongs to, and whether it lists any yet.
    harm: Option<(usize, bool)>,
    initiative: Option<usize>,
}

impl<'a> Narrator<'a> {
    /// `battle` gives the names, so it may be any later state of the battle that is being told.
    pub fn new(battle: &'a Battle) -> Self {
        Self { battle, items: Vec::new(), salvo: None, passage: None, harm: None, initiative: None }
    }

    pub fn finish(mut self) -> Vec<Item> {
        self.close_salvo();
        self.items
    }

    pub fn ruling(&mut self, ruling: &Ruling) {
        self.say(Weight::Ruling, describe_ruling(self.battle, ruling));
    }

    fn say(&mut self, weight: Weight, line: Line) -> usize {
        self.items.push(Item { weight, line, details: Vec::new() });
        self.items.len() - 1
    }

    fn extend(&mut self, item: usize, more: Line) {
        self.items[item].line.0.extend(more.0);
    }

    /// Adds to the last item's line.
    fn add(&mut self, more: Line) {
        if let Some(last) = self.items.len().checked_sub(1) {
            self.extend(last, more);
        }
    }

    /// Puts a roll of `ship`'s under the last item.
    fn detail(&mut self, ship: &Ship, line: Line) {
        if let Some(item) = self.items.last_mut().filter(|_| !ship.veiled) {
            item.details.push(line);
        }
    }

    /// `Mira, ` where a hero rolls.
    fn by(&self, ship: ShipId, hero: Option<u8>) -> Line {
        let hero = hero.filter(|_| !self.battle[ship].veiled);
        hero.map_or(Line::new(), |hero| Line::new().strong(hero_name(self.battle, ship, hero)).plain(", "))
    }

    pub fn event(&mut self, event: Event) {
        let Some(id) = event.ships()[0] else {
            match event {
                Event::TurnBegan { turn } => {
                    self.say(Weight::Turn, Line::new().strong(format_args!("Turn {turn}")))
                }
                Event::Waited { hours } => {
                    self.say(Weight::Turn, Line::new().strong(format_args!("{} later", count(hours, "hour"))))
                }
                _ => return,
            };
            return;
        };
        let ship = &self.battle[id];
        let (she, open) = (Line::of(ship), !ship.veiled);
        let (weight, line) = match event {
            Event::Moved { step, forced, .. } => return self.step(id, step, forced && open),
            Event::Escaped { .. } => (Weight::Alarm, she.strong(" escapes")),
            Event::Revealed { .. } => (Weight::Alarm, she.strong(" is sighted")),
            Event::Propelled { by, points, .. } => (
                Weight::Routine,
                she.plain(format_args!(" goes under {by}"))
                    .when(open, |line| line.faint(format_args!(" ({})", count(points, "point")))),
            ),
            Event::Traversed { weapon, arc, .. } => (
                Weight::Routine,
                she.plain(format_args!(" traverses {} to {arc}", weapon_name(self.battle, id, weapon))),
            ),
            Event::Bailing { bailers, .. } if open => {
                (Weight::Routine, she.plain(format_args!(" has {} bailing", count(bailers, "hand"))))
            }
            Event::Led { hero, check, bonus, .. } if open => {
                let line =
                    self.by(id, Some(hero)).plain("leading the gunners: ").check(check, true).plain(", ");
                (
                    Weight::Routine,
                    if bonus > 0 {
                        line.good(format_args!("{bonus:+} to hit"))
                    } else {
                        line.faint("no effect")
                    },
                )
            }
            Event::Struck { .. } => (Weight::Alarm, she.bad(" strikes her colours")),
            Event::Sank { .. } => (Weight::Alarm, she.bad(" sinks")),
            Event::Repaired { amount, hp, .. } if open => (
                Weight::Routine,
                she.plain(format_args!(" is repaired by {amount}")).faint(format_args!(" ({hp} hp)")),
            ),
            Event::Refitting { refit: Some(refit), .. } if open => (
                Weight::Routine,
                she.plain(format_args!("'s repairs go on, at {} an hp", count(refit.hours_per_hp, "hour"))),
            ),
            _ => return self.gather(id, event),
        };
        self.say(weight, line);
    }

    /// The events that join an item, or start one that others will join.
    fn gather(&mut self, id: ShipId, event: Event) {
        let ship = &self.battle[id];
        match event {
            Event::Initiative { face, total, .. } => {
                self.initiative(ship, Line::new().d20(face, total.saturating_sub(face.into())))
            }
            Event::TieBreak { face, .. } => {
                self.initiative(ship, Line::new().plain("breaks a tie: ").faint("d20 ").strong(face))
            }
            Event::Placed { .. } => {
                let item = self.initiative_item();
                // After the heading, each ship takes two spans. A great fleet is left to the panel.
                match self.items[item].line.0.len() {
                    1 => self.extend(item, Line::new().plain(": ").ship(ship)),
                    ..LISTED => self.extend(item, Line::new().plain(", ").ship(ship)),
                    LISTED => self.extend(item, Line::new().plain(" and the rest")),
                    _ => {}
                }
            }
            Event::OpenedFire { target, volley, .. } => self.open_salvo(id, target, volley),
            Event::Attacked { target, weapon, hero, attack, confirm, blow, .. } => {
                let roll = self.attack(id, target, attack, confirm, blow);
                match weapon {
                    Some(weapon) => self.shot(
                        self.by(id, hero).plain(weapon_name(self.battle, id, weapon)).plain(": ").then(roll),
                        blow,
                    ),
                    None => self.ram(id, target, self.by(id, hero).then(roll), blow.is_some()),
                }
            }
            Event::Contested { target, contact, rolls, won, .. } => {
                self.contest(id, target, contact, rolls, won)
            }
            Event::Recoil { share, hardness, .. } => {
                self.say(Weight::Routine, Line::of(ship).plain(" takes the shock"));
                let dealt = share.saturating_sub(hardness.into()).max(0);
                self.detail(
                    ship,
                    Line::new().plain(format_args!("her share of the dice, {share} - {hardness} = {dealt}")),
                );
            }
            Event::Damaged { cause, amount, hp, .. } => self.damaged(ship, cause, amount, hp),
            Event::Sealing { .. } | Event::Flooded { .. } | Event::Fate { .. } => self.upkeep(id, event),
            _ => self.band(id, event),
        }
    }

    fn initiative_item(&mut self) -> usize {
        let item =
            self.initiative.unwrap_or_else(|| self.say(Weight::Routine, Line::new().strong("Initiative")));
        *self.initiative.insert(item)
    }

    fn initiative(&mut self, ship: &Ship, roll: Line) {
        self.initiative_item();
        self.detail(ship, Line::of(ship).plain(" ").then(roll));
    }
}
