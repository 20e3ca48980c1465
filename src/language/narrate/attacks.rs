//! Shots, rams and contests, and the damage that they deal.

use super::{Narrator, Weight};
use crate::{
    language::{Line, Tone, count},
    rules::{Blow, Cause, Check, Contact, Contest, Ship, ShipId},
};

/// Shots that are being summed into one item.
pub(super) struct Salvo {
    item: usize,
    ship: ShipId,
    target: ShipId,
    volley: bool,
    shots: u32,
    hits: u32,
    criticals: u32,
    dealt: i64,
}

impl Narrator<'_> {
    /// `d20 14 +3 = 17 against 15, hit: 2d8 13 - 5 = 8`
    pub(super) fn attack(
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

    pub(super) fn open_salvo(&mut self, id: ShipId, target: ShipId, volley: bool) {
        let ship = &self.battle[id];
        self.close_salvo();
        let item = self.say(Weight::Routine, Line::of(ship).plain(" fires on ").ship(&self.battle[target]));
        self.salvo =
            Some(Salvo { item, ship: id, target, volley, shots: 0, hits: 0, criticals: 0, dealt: 0 });
    }

    pub(super) fn shot(&mut self, line: Line, blow: Option<Blow>) {
        let Some(salvo) = &mut self.salvo else { return };
        salvo.shots += 1;
        salvo.hits += u32::from(blow.is_some());
        salvo.criticals += u32::from(blow.is_some_and(|blow| blow.sets > 1));
        salvo.dealt += blow.map_or(0, |blow| i64::from(blow.dealt));
        self.items[salvo.item].details.push(line);
    }

    pub(super) fn close_salvo(&mut self) {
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

    pub(super) fn ram(&mut self, ship: ShipId, target: ShipId, roll: Line, hit: bool) {
        let (weight, verb) =
            if hit { (Weight::Alarm, " rams ") } else { (Weight::Routine, " fails to ram ") };
        let item = self.say(weight, Line::of(&self.battle[ship]).plain(verb).ship(&self.battle[target]));
        self.items[item].details.push(roll);
    }

    pub(super) fn contest(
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

    pub(super) fn damaged(&mut self, ship: &Ship, cause: Cause, amount: i32, hp: i32) {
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
}
