//! The one way from a screen to a session, and so the one place that says who may do what.
//!
//! A screen can read the session through its [`Seat`], but is never lent it to change.

use std::ops::Deref;

use super::{
    Answer, Asking, Rejection, Session, Viewer,
    ration::{Excess, Ration},
};
use crate::{
    language::{Audience, Command, Stride},
    rules::{Captain, Event, Order, SideId},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// The GM, alone at the local terminal.
    #[default]
    Owner,
    /// The GM of a private battle on someone else's server.
    Guest,
    /// The GM of a shared table.
    Host,
    Player(SideId),
    Spectator,
}

impl Role {
    /// The most that it may see.
    pub fn viewer(self) -> Viewer {
        match self {
            Self::Owner | Self::Guest | Self::Host => Viewer::Gm,
            Self::Player(side) => Viewer::Players(side),
            Self::Spectator => Viewer::Spectator,
        }
    }

    pub fn is_gm(self) -> bool {
        self.viewer() == Viewer::Gm
    }

    pub fn speaker(self) -> Audience {
        if self.is_gm() { Audience::Gm } else { Audience::Ship }
    }

    /// The roll that `session` waits for, if this role may say what the dice show.
    pub fn question(self, session: &Session) -> Option<&Asking> {
        let own = |asking: &&Asking| self == Self::Player(asking.battle[asking.roll.ship].side);
        session.asking().filter(|asking| self.is_gm() || own(asking))
    }

    /// Whether it may give the acting ship an order now.
    pub fn commands(self, session: &Session) -> Result<(), Forbidden> {
        let battle = session.battle();
        match (self, battle.active().map(|ship| &battle[ship])) {
            _ if self.is_gm() => Ok(()),
            (Self::Spectator, _) => Err(Forbidden::Watching),
            (_, Some(ship)) if self == Self::Player(ship.side) => match session.asking() {
                _ if session.is_playing_on() => Err(Forbidden::NotYourTurn),
                _ if ship.captain != Captain::Human => Err(Forbidden::Computers),
                Some(_) => Err(Forbidden::DiceInTheAir),
                None => Ok(()),
            },
            _ => Err(Forbidden::NotYourTurn),
        }
    }
}

/// None of these names a ship or a figure, so none can give one away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Forbidden {
    #[error("spectators give no orders: ask the GM for a side's code")]
    Watching,
    #[error("it is not your turn")]
    NotYourTurn,
    #[error("the computer captains that ship: the GM can give her to you")]
    Computers,
    #[error("that needs files, and a guest has none here")]
    NeedsFiles,
    #[error("only the GM can do that")]
    GmsOwn,
    #[error("there is no such ship in sight")]
    Unseen,
    #[error("an order is still waiting for its dice")]
    DiceInTheAir,
    #[error("those dice are someone else's to roll")]
    NotYourDice,
    #[error("only the GM can take this order back now")]
    DiceCast,
    #[error("the dice that the GM has queued do not fit this roll: ask the GM")]
    QueuedDice,
    #[error(transparent)]
    Excess(#[from] Excess),
}

/// A session as one person may use it, for the length of one key or one tick.
pub struct Seat<'a> {
    session: &'a mut Session,
    role: Role,
    ration: Ration,
}

impl Deref for Seat<'_> {
    type Target = Session;

    fn deref(&self) -> &Session {
        self.session
    }
}

impl<'a> Seat<'a> {
    pub fn new(session: &'a mut Session, role: Role) -> Self {
        Self { session, role, ration: Ration::default() }
    }

    pub fn give(&mut self, command: Command) -> Result<(), Rejection> {
        self.permit(&command)?;
        let given = self.session.give(command);
        self.censor(given)
    }

    fn permit(&mut self, command: &Command) -> Result<(), Forbidden> {
        let order = match (self.role, command) {
            (Role::Owner | Role::Host, _) => return Ok(()),
            (Role::Guest, _) => return Ok(self.ration.draw(command, self.session)?),
            (Role::Player(_) | Role::Spectator, &Command::Order(order)) if !order.is_gms() => order,
            // A step rolls nothing and shows nothing, so taking it back gains a player nothing.
            (Role::Player(_), Command::Undo(Stride::Order)) if self.has_just_stepped() => {
                return self.role.commands(self.session);
            }
            // Even `auto`: the computer's captain knows the whole battle, and would steer by it.
            (Role::Player(_) | Role::Spectator, _) => return Err(Forbidden::GmsOwn),
        };
        self.role.commands(self.session)?;
        let (Order::Fire { target, .. } | Order::Volley(target) | Order::Contact(_, target)) = order else {
            return Ok(());
        };
        let view = self.role.viewer().view(self.battle());
        view.ships.get(usize::from(target.0)).filter(|ship| !ship.removed).map(drop).ok_or(Forbidden::Unseen)
    }

    /// Whether the last order did nothing but move the acting ship.
    pub fn has_just_stepped(&self) -> bool {
        let own_step = |event: &Event| match *event {
            Event::Moved { forced, .. } => !forced || self.role.is_gm(),
            Event::Escaped { .. } => self.role.is_gm(),
            _ => false,
        };
        let last = self.entries().last().filter(|entry| !entry.continues && !entry.unbidden);
        last.is_some_and(|entry| !entry.events.is_empty() && entry.events.iter().all(own_step))
    }

    /// A queued face is the GM's secret until it is used.
    fn censor(&self, done: Result<(), Rejection>) -> Result<(), Rejection> {
        match done {
            Err(Rejection::Face { .. }) if !self.role.is_gm() => Err(Forbidden::QueuedDice.into()),
            done => done,
        }
    }

    pub fn answer(&mut self, answer: Answer) -> Result<(), Rejection> {
        self.role.question(self.session).ok_or(Forbidden::NotYourDice)?;
        if answer != Answer::RollTheRest || self.role.is_gm() {
            let answered = self.session.answer(answer);
            return self.censor(answered);
        }
        // The rest of a player's own, up to the first that is someone else's.
        while self.role.question(self.session).is_some() {
            self.answer(Answer::RollForMe)?;
        }
        Ok(())
    }

    pub fn retract(&mut self) -> Result<(), Rejection> {
        if self.role.is_gm() { self.session.retract() } else { Err(Forbidden::DiceCast.into()) }
    }

    /// Drops the order that is waiting for dice. A player who had seen a die fall would be undoing it.
    pub fn back_out(&mut self) -> Result<(), Rejection> {
        let battle = self.battle();
        let own_turn = battle.active().is_some_and(|ship| self.role == Role::Player(battle[ship].side));
        let untouched = self
            .role
            .question(self.session)
            .is_some_and(|asking| asking.is_a_ships() && !asking.has_rolled());
        if !(self.role.is_gm() || own_turn && untouched) {
            return Err(Forbidden::DiceCast.into());
        }
        self.session.cancel();
        Ok(())
    }

    pub fn play_for_computer(&mut self) -> Result<(), Rejection> {
        self.permit(&Command::Auto)?;
        self.session.play_for_computer()
    }

    /// Goes on with the GM's `auto all` or `auto until`.
    pub fn play_on(&mut self) -> Result<(), Rejection> {
        if self.role.is_gm() { self.session.play_on() } else { Err(Forbidden::GmsOwn.into()) }
    }

    /// Winds a replay.
    pub fn seek(&mut self, done: usize) {
        if self.role.is_gm() {
            self.session.seek(done);
        }
    }
}
