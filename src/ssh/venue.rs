//! Where guests land, and the few requests of their apps that are served. None touches a file.

use std::time::Instant;

use super::{door::Ticket, farewell::Farewell};
use crate::{
    history::{Forbidden, Session, fresh_seed},
    scenario::{Catalogue, Setup},
    table::Table,
    tui::{App, Look, Request},
};

pub enum Venue {
    Demo,
    /// A private battle each, with these dice or else fresh ones.
    Scenario(Box<Setup>, Option<u64>),
    Table(Table),
}

impl Venue {
    pub(super) fn receive(&self, look: Look, user: &str, ticket: &Ticket) -> Result<App, Farewell> {
        let mut app = App::for_guest(look);
        match self {
            Self::Demo => app.demo(None, fresh_seed()),
            Self::Scenario(setup, seed) => {
                // Its ships carry their own figures. The rest of the host's catalogue stays at home.
                let setup = Setup { catalogue: Catalogue::built_in(), ..Setup::clone(setup) };
                app.play(Session::new(setup, seed.unwrap_or_else(fresh_seed)));
            }
            Self::Table(table) => {
                app.sit(ticket.try_code(Instant::now(), || table.admit(user, ticket.address))?);
            }
        }
        Ok(app)
    }
}

pub fn serve(app: &mut App) -> Result<(), Farewell> {
    for request in app.take_requests() {
        match request {
            Request::Quit => return Err(Farewell::Quit),
            Request::Unseated => return Err(Farewell::Removed),
            Request::Leave => app.show_start(Vec::new()),
            Request::Start(setup) => app.play(Session::new(*setup, fresh_seed())),
            Request::Branch(session) => app.play(*session),
            Request::Demo => app.demo(None, fresh_seed()),
            Request::Lesson => app.lesson(fresh_seed()),
            Request::Save(_) => {}
            _ => app.notify(Err(Forbidden::NeedsFiles.to_string())),
        }
    }
    Ok(())
}
