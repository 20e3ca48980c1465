//! The log: events gathered into items, each a line with its rolls beneath it.
//!
//! A veiled ship's figures are never written, so what she rolled and what she has left stay hers.

use super::{
    Line, Tone, count,
    rolls::{hero_name, weapon_name},
    ruling::describe_ruling,
};
use crate::rules::{
    Band, Battle, Blow, Buoyancy, Cause, Check, Contact, Contest, Event, Ruling, Ship, ShipId, Step, Throw,
};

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

/// Shots that are being summed into one item.
struct Salvo {
    item: usize,
    ship: ShipId,
    target: ShipId,
    volley: bool,
    shots: u32,
    hits: u32,
    criticals: u32,
    dealt: i64,
}

/// Steps that are being told in one item.
struct Passage {
    item: usize,
    ship: ShipId,
    forced: bool,
    legs: Vec<(Step, u32)>,
}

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

    /// Lists one more thing that a band has cost.
    fn harm(&mut self, harm: Line) {
        if let Some((item, listed)) = self.harm {
            self.extend(item, Line::new().plain(if listed { ", " } else { ": " }).then(harm));
            self.harm = Some((item, true));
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
            Event::OpenedFire { target, volley, .. } => {
                self.close_salvo();
                let item =
                    self.say(Weight::Routine, Line::of(ship).plain(" fires on ").ship(&self.battle[target]));
                self.salvo =
                    Some(Salvo { item, ship: id, target, volley, shots: 0, hits: 0, criticals: 0, dealt: 0 });
            }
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

    fn step(&mut self, ship: ShipId, step: Step, forced: bool) {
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

    /// `d20 14 +3 = 17 against 15, hit: 2d8 13 - 5 = 8`
    fn attack(
        &self,
        ship: ShipId,
        target: ShipId,
        attack: Check,
        confirm: Option<Check>,
        blow: Option<Blow>,
    ) -> Line {
        let (own, theirs) = (!self.battle[ship].veiled, !self.battle[target].veiled);
        let against = theirs || !self.battle.rules.has_crews();
        let line = Line::new().when(own, |line| line.check(attack, against).plain(", "));
        let Some(blow) = blow else { return line.faint("miss") };
        let line = match confirm {
            Some(confirm) if own => line.plain("threat, ").check(confirm, false).plain(", "),
            _ => line,
        };
        let line = if blow.sets > 1 { line.bad("critical") } else { line.good("hit") };
        match (own, theirs) {
            (true, _) => line.plain(": ").blow(blow, theirs),
            (false, true) => line.plain(format_args!(" for {}", blow.dealt)),
            (false, false) => line,
        }
    }

    fn shot(&mut self, line: Line, blow: Option<Blow>) {
        let Some(salvo) = &mut self.salvo else { return };
        salvo.shots += 1;
        salvo.hits += u32::from(blow.is_some());
        salvo.criticals += u32::from(blow.is_some_and(|blow| blow.sets > 1));
        salvo.dealt += blow.map_or(0, |blow| i64::from(blow.dealt));
        self.items[salvo.item].details.push(line);
    }

    fn close_salvo(&mut self) {
        let Some(Salvo { item, ship, target, volley, shots, hits, criticals, dealt }) = self.salvo.take()
        else {
            return;
        };
        let summary = match (volley, hits) {
            _ if shots == 0 => return,
            (false, 0) => Line::new().faint("miss"),
            (false, _) => Line::new().good("hit"),
            (true, 0) => Line::new().faint(format_args!("0 of {shots} hit")),
            (true, _) => Line::new().plain(format_args!("{hits} of {shots} hit")),
        };
        let summary = summary
            .when(hits > 0 && !self.battle[target].veiled, |line| line.plain(" for ").strong(dealt))
            .when(criticals > 0, |line| line.plain(", ").bad(count(criticals, "critical")));
        self.items[item].line = Line::of(&self.battle[ship])
            .plain(" fires on ")
            .ship(&self.battle[target])
            .plain(": ")
            .then(summary);
    }

    fn ram(&mut self, ship: ShipId, target: ShipId, roll: Line, hit: bool) {
        let (weight, verb) =
            if hit { (Weight::Alarm, " rams ") } else { (Weight::Routine, " fails to ram ") };
        let item = self.say(weight, Line::of(&self.battle[ship]).plain(verb).ship(&self.battle[target]));
        self.items[item].details.push(roll);
    }

    fn contest(
        &mut self,
        ship: ShipId,
        target: ShipId,
        contact: Contact,
        rolls: Option<[Contest; 2]>,
        won: bool,
    ) {
        let verb = match (contact, won) {
            (Contact::Shear, true) => " shears the oars of ",
            (Contact::Shear, false) => " fails to shear ",
            (Contact::Grapple | Contact::Ram, true) => " grapples ",
            (Contact::Grapple | Contact::Ram, false) => " fails to grapple ",
            (Contact::Cut, true) => " cuts free of ",
            (Contact::Cut, false) => " fails to cut free of ",
            (Contact::Board, true) => " wins the fight on the deck of ",
            (Contact::Board, false) => " is thrown back by ",
        };
        let weight = if won || contact == Contact::Board { Weight::Alarm } else { Weight::Routine };
        self.say(weight, Line::of(&self.battle[ship]).plain(verb).ship(&self.battle[target]));
        self.harm = None;
        for (id, roll) in [ship, target].into_iter().zip(rolls.into_iter().flatten()) {
            let line = Line::of(&self.battle[id]).plain(": ").then(self.by(id, roll.hero));
            self.detail(&self.battle[id], line.d20(roll.face, roll.modifier));
        }
    }

    fn damaged(&mut self, ship: &Ship, cause: Cause, amount: i32, hp: i32) {
        let loss = Line::new().strong(amount).plain(" damage").faint(format_args!(" ({hp} hp)"));
        match cause {
            _ if ship.veiled => {}
            Cause::Shot => {
                if let Some(shot) =
                    self.salvo.as_ref().and_then(|salvo| self.items[salvo.item].details.last_mut())
                {
                    shot.0.extend(Line::new().faint(format_args!(" ({hp} hp)")).0);
                }
            }
            Cause::Gm => {
                _ = self.say(
                    Weight::Ruling,
                    Line::new().toned(Tone::Ruling, "GM: ").ship(ship).plain(" takes ").then(loss),
                )
            }
            Cause::Strain => {
                _ = self.say(Weight::Routine, Line::of(ship).plain(" strains her broken hull: ").then(loss))
            }
            Cause::Ram | Cause::Recoil | Cause::Leaks | Cause::Settling => {
                self.add(Line::new().plain(": ").then(loss))
            }
        }
    }

    fn band(&mut self, id: ShipId, event: Event) {
        let ship = &self.battle[id];
        let picked = |what: &str, pick: Option<Throw>| {
            pick.map_or(Line::new(), |pick| Line::new().plain(what).throw(pick).plain(", "))
        };
        match event {
            Event::Entered { band, .. } => {
                let state = match (self.battle.rules.has_crews(), band) {
                    (true, Band::Derelict) => Line::new().plain(" is ").bad("stove in"),
                    (true, _) => Line::new().plain(" is ").bad(band),
                    (false, _) => Line::new()
                        .plain(" has lost ")
                        .bad(["a quarter", "half", "three quarters", "all"][band as usize]),
                };
                self.harm = Some((self.say(Weight::Alarm, Line::of(ship).then(state)), false));
            }
            Event::Casualties { .. } if ship.veiled => {}
            Event::Casualties { lost, crew, .. } => match self.harm {
                Some(_) => self.harm(Line::new().plain(format_args!("{lost} crew lost"))),
                None => self.add(
                    Line::new()
                        .plain("; ")
                        .ship(ship)
                        .plain(format_args!(" loses {lost}"))
                        .faint(format_args!(" ({crew} crew)")),
                ),
            },
            Event::LeakSave { hero, leak, save, .. } if !ship.veiled => {
                let line = self.by(id, hero).plain("seaworthiness: ").check(save, true).plain(", ");
                self.detail(
                    ship,
                    if save.passed { line.good("no leak") } else { line.bad(format_args!("{leak} leak")) },
                );
                if !save.passed {
                    self.harm(Line::new().bad(format_args!("{leak} leak")));
                }
            }
            Event::WeaponLost { weapon, pick, .. } => {
                let name = weapon_name(self.battle, id, weapon);
                self.detail(ship, picked("which weapon: ", pick).plain(&name).plain(" is lost"));
                let listed = self.harm.is_some_and(|(item, _)| {
                    self.items[item].line.0.iter().any(|span| span.text == "weapons lost")
                });
                if !listed {
                    self.harm(Line::new().plain("weapons lost"));
                }
            }
            Event::AttackLost { weapon, .. } => {
                self.harm(Line::new().plain(format_args!("one {} attack lost", ship.weapon(weapon).arc)))
            }
            Event::Will { save, .. } => {
                let line = Line::of(ship).plain(", Will: ").check(save, true).plain(", ");
                self.detail(
                    ship,
                    if save.passed {
                        line.good("the crew fights on")
                    } else {
                        line.bad("the crew has had enough")
                    },
                );
            }
            Event::Reflex { hero, pick, save, .. } if !ship.veiled => {
                let line = picked("which hero: ", pick)
                    .then(self.by(id, Some(hero)))
                    .plain("Reflex: ")
                    .check(save, true)
                    .plain(", ");
                self.under_band(if save.passed { line.good("unhurt") } else { line.bad("hit") });
            }
            Event::HeroHurt { hero, damage, hp, .. } if !ship.veiled => {
                let name = hero_name(self.battle, id, hero);
                self.under_band(
                    Line::new().strong(name).plain(" takes ").throw(damage).faint(format_args!(" ({hp} hp)")),
                );
                self.harm(if hp > 0 {
                    Line::new().plain(format_args!("{name} hurt"))
                } else {
                    Line::new().bad(format_args!("{name} is down"))
                });
            }
            _ => {}
        }
    }

    /// Puts a roll under its band, even if the ship has struck since.
    fn under_band(&mut self, line: Line) {
        if let Some((item, _)) = self.harm {
            self.items[item].details.push(line);
        }
    }

    fn upkeep(&mut self, id: ShipId, event: Event) {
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
