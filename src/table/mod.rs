//! One battle with several people at it. It knows no network and no screen.
//!
//! Each person holds a [`Chair`], and takes the table only to give an order or to draw a frame in
//! memory. The others are then rung, and catch up when they can, so nobody waits on a connection.

mod code;
mod room;
mod whereabouts;

use std::{
    net::IpAddr,
    sync::{Arc, Mutex, MutexGuard},
};

pub use code::Code;
pub use room::{Place, Pointing, Room};
pub use whereabouts::Whereabouts;

use self::room::Sitter;
use crate::history::{Role, Session};

/// Says that something has changed. It is rung with the table held, so it must not block.
pub type Bell = Box<dyn Fn() + Send>;

#[derive(Clone)]
pub struct Table(Arc<Mutex<Room>>);

impl Table {
    /// The table, and the GM's chair at it.
    pub fn lay(mut session: Session, whereabouts: Whereabouts) -> (Self, Chair) {
        session.on_screen = true;
        let table = Self(Arc::new(Mutex::new(Room::new(session, whereabouts))));
        let number = table.room().seat(Role::Host, None);
        (table.clone(), Chair { table, number, role: Role::Host })
    }

    /// A chair at the place that `code` opens.
    pub fn admit(&self, code: &str, from: IpAddr) -> Option<Chair> {
        let mut room = self.room();
        let role = room.places().iter().find(|place| place.code.is(code))?.role;
        let number = room.seat(role, Some(from));
        room.settle(number);
        Some(Chair { table: self.clone(), number, role })
    }

    fn room(&self) -> MutexGuard<'_, Room> {
        self.0.lock().unwrap_or_else(|poisoned| {
            // Someone's screen failed while it held the table, perhaps halfway through an order.
            let mut room = poisoned.into_inner();
            room.session.recover();
            self.0.clear_poison();
            room
        })
    }
}

/// One person's presence at a table, until it is dropped or the GM takes it away.
pub struct Chair {
    table: Table,
    number: u64,
    role: Role,
}

impl Chair {
    pub fn role(&self) -> Role {
        self.role
    }

    pub fn on_change(&self, bell: Bell) {
        if let Some(Sitter { bell: slot, .. }) = self.table.room().sitter(self.number) {
            *slot = Some(bell);
        }
    }

    /// Takes the table, and then rings the others if anything has changed. `None` once removed.
    pub fn at<T>(&self, act: impl FnOnce(&mut Room) -> T) -> Option<T> {
        let mut room = self.table.room();
        room.sitter(self.number)?;
        let done = act(&mut room);
        room.settle(self.number);
        Some(done)
    }
}

impl Drop for Chair {
    fn drop(&mut self) {
        let mut room = self.table.room();
        room.unseat(self.number);
        room.settle(self.number);
    }
}
