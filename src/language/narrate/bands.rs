//! A band, with all that it costs gathered on its line.

use super::{Narrator, Weight};
use crate::{
    language::{
        Line,
        rolls::{hero_name, weapon_name},
    },
    rules::{Band, Event, ShipId, Throw},
};

impl Narrator<'_> {
    pub(super) fn band(&mut self, id: ShipId, event: Event) {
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

    /// Lists one more thing that a band has cost.
    fn harm(&mut self, harm: Line) {
        if let Some((item, listed)) = self.harm {
            self.extend(item, Line::new().plain(if listed { ", " } else { ": " }).then(harm));
            self.harm = Some((item, true));
        }
    }

    /// Puts a roll under its band, even if the ship has struck since.
    fn under_band(&mut self, line: Line) {
        if let Some((item, _)) = self.harm {
            self.items[item].details.push(line);
        }
    }
}
