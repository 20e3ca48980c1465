//! What is on and around a table: the battle, a place for each side, and who sits there.

use std::net::IpAddr;

use super::{Bell, Code, Whereabouts};
use crate::{
    history::{Role, Session},
    language::Command,
    rules::{Captain, Hex, Name, Ruling, Setting, SideId},
};

/// A side's seat or the spectators'. Any number of people may share one.
#[derive(Clone, Debug)]
pub struct Place {
    pub role: Role,
    pub name: Name,
    pub code: Code,
}

pub(super) struct Sitter {
    number: u64,
    role: Role,
    from: Option<IpAddr>,
    pub bell: Option<Bell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointing {
    pub by: Role,
    pub at: Hex,
    /// Tells it from an earlier pointing at the same hex.
    number: u64,
}

pub struct Room {
    pub session: Session,
    pub whereabouts: Whereabouts,
    places: Vec<Place>,
    sitters: Vec<Sitter>,
    pointing: Option<Pointing>,
    /// Sides that a player has joined, whose ships may still be the computer's.
    boarded: Vec<SideId>,
    /// Counts every change other than the battle's.
    changes: u64,
    /// The session's revision and `changes`, when the bells were last rung.
    rung: (u64, u64),
}

impl Room {
    pub(super) fn new(session: Session, whereabouts: Whereabouts) -> Self {
        let mut room = Self {
            session,
            whereabouts,
            places: Vec::new(),
            sitters: Vec::new(),
            pointing: None,
            boarded: Vec::new(),
            changes: 0,
            rung: (0, 0),
        };
        room.set_places();
        room
    }

    /// Each side's, and then the spectators'.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// Where those in `role` are connected from.
    pub fn connected(&self, role: Role) -> Vec<IpAddr> {
        self.sitters.iter().filter(|sitter| sitter.role == role).filter_map(|sitter| sitter.from).collect()
    }

    pub fn pointing(&self) -> Option<Pointing> {
        self.pointing
    }

    pub fn point(&mut self, by: Role, at: Hex) {
        self.changes += 1;
        self.pointing = Some(Pointing { by, at, number: self.changes });
    }

    /// Sends away everyone at a place, and voids its code. The place gets a new one.
    pub fn clear(&mut self, role: Role) {
        self.changes += 1;
        self.places.retain(|place| place.role != role);
        self.boarded.retain(|&side| Role::Player(side) != role);
        self.pointing = self.pointing.filter(|pointing| pointing.by != role);
        self.sitters
            .extract_if(.., |sitter| sitter.role == role)
            .filter_map(|gone| gone.bell)
            .for_each(|ring| ring());
    }

    pub(super) fn seat(&mut self, role: Role, from: Option<IpAddr>) -> u64 {
        self.changes += 1;
        self.sitters.push(Sitter { number: self.changes, role, from, bell: None });
        if let Role::Player(side) = role {
            self.boarded.push(side);
        }
        self.changes
    }

    pub(super) fn unseat(&mut self, number: u64) {
        self.changes += 1;
        self.sitters.retain(|sitter| sitter.number != number);
    }

    pub(super) fn sitter(&mut self, number: u64) -> Option<&mut Sitter> {
        self.sitters.iter_mut().find(|sitter| sitter.number == number)
    }

    /// Does what follows from whatever the sitter with this number did, and tells the rest.
    pub(super) fn settle(&mut self, number: u64) {
        if self.rung == (self.session.revision(), self.changes) {
            return;
        }
        self.set_places();
        // A ruling would throw away an order that is waiting for dice, or playing on.
        let handed_over =
            self.session.asking().is_none() && !self.session.is_playing_on() && self.hand_over();
        self.rung = (self.session.revision(), self.changes);
        let others = self.sitters.iter().filter(|sitter| sitter.number != number || handed_over);
        others.filter_map(|sitter| sitter.bell.as_ref()).for_each(|ring| ring());
    }

    /// The GM can add a side, and undo that. Its code must not open whichever side comes next.
    fn set_places(&mut self) {
        let battle = self.session.battle();
        let sides = battle.side_ids().map(|side| (Role::Player(side), battle[side].clone()));
        let wanted: Vec<_> = sides.chain([(Role::Spectator, Name::new("Spectators"))]).collect();
        let stands =
            |place: &Place| wanted.iter().any(|(role, name)| (role, name) == (&place.role, &place.name));
        while let Some(gone) = self.places.iter().find(|place| !stands(place)) {
            self.clear(gone.role);
        }
        let place = |(role, name): (Role, Name)| match self.places.iter().find(|place| place.role == role) {
            Some(place) => Some(place.clone()),
            None => Some(Place { role, code: Code::fresh(&name)?, name }),
        };
        self.places = wanted.into_iter().filter_map(place).collect();
    }

    /// A player who joins a side with no human captain gets all its ships. It is a ruling like any
    /// other, so the computer does not take them back when the player drops or the battle is resumed.
    fn hand_over(&mut self) -> bool {
        let mut handed_over = false;
        for side in std::mem::take(&mut self.boarded) {
            let ships = self.session.battle().fleet().filter(|(_, ship)| ship.side == side && ship.present());
            if ships.clone().all(|(_, ship)| ship.captain != Captain::Human) {
                let rulings: Vec<_> =
                    ships.map(|(id, _)| Ruling::Set(id, Setting::Captain(Captain::Human))).collect();
                handed_over |= !rulings.is_empty() && self.session.give(Command::Rule(rulings)).is_ok();
            }
        }
        handed_over
    }
}
