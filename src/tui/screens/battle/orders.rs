//! From a dialog's reply, or a key's command, to the session, and how that went back to the screen.

use super::{BattleScreen, pace::computer_to_act};
use crate::{
    history::{Asking, Rejection, Seat, Session, Viewer},
    language::{self, Command, split_orders},
    tui::dialogs::{Input, Reply, briefing::Briefing},
};

const KEPT_SECRET: &str = "refused; the GM's view says why";

/// How many typed lines the prompt can recall.
const RECALLED: usize = 100;

impl BattleScreen {
    pub(super) fn heed(&mut self, reply: Reply, session: &mut Seat) {
        if self.question(session).is_some() {
            return self.heed_tray(reply, session);
        }
        match reply {
            Reply::Stay | Reply::Answer(_) | Reply::Retract => {}
            Reply::Close => _ = self.dialogs.pop(),
            Reply::Complain(text) => self.warn(text),
            Reply::Amend(orders) => _ = self.say(&orders, session),
            Reply::Give(command) => {
                if self.give(command, session) {
                    self.dialogs.pop();
                }
            }
            Reply::Say(orders) => {
                let typed = (self.board.viewer, orders.clone());
                if !orders.trim().is_empty() && self.history.last() != Some(&typed) {
                    self.history.drain(..self.history.len().saturating_sub(RECALLED - 1));
                    self.history.push(typed);
                }
                self.dialogs.pop();
                self.say(&orders, session);
            }
            Reply::Act(action) => {
                self.dialogs.pop();
                self.settle(session);
                self.take(Input::Act(action), session);
            }
            Reply::Also(action) => self.act(action, session),
            Reply::Replace(dialog) => {
                self.dialogs.pop();
                self.dialogs.push(dialog);
            }
        }
    }

    fn heed_tray(&mut self, reply: Reply, session: &mut Seat) {
        let answered = match reply {
            Reply::Answer(answer) => session.answer(answer),
            Reply::Retract => session.retract(),
            Reply::Complain(text) => return self.warn(text),
            Reply::Close => {
                let under_way = session.asking().is_some_and(Asking::continues);
                if let Err(rejection) = session.back_out() {
                    return self.warn(rejection.explain(&self.board.view));
                }
                self.paused |= computer_to_act(session);
                if !session.battle().begun() {
                    self.dialogs.push(Box::new(Briefing::default()));
                }
                return self.tell(if under_way {
                    "stopped: the turns before this roll stand"
                } else {
                    "backed out: nothing has changed"
                });
            }
            _ => return,
        };
        self.report(answered, session);
    }

    /// Returns whether it was carried out.
    pub(super) fn give(&mut self, command: impl Into<Command>, session: &mut Seat) -> bool {
        let command = command.into();
        let seeks = matches!(command, Command::Undo(_) | Command::Redo(_));
        // Why a ruling is refused can give away any ship's figures.
        let secret = matches!(command, Command::Rule(_)) && self.board.viewer != Viewer::Gm;
        let ships = session.battle().ships.len();
        let given = session.give(command);
        self.held = None;
        if secret && matches!(given, Err(Rejection::Refused(_))) {
            self.warn(KEPT_SECRET);
            return false;
        }
        if seeks && given.is_ok() {
            self.paused = computer_to_act(session);
        }
        if let Some(added) = session.battle().ships.get(ships).filter(|_| !seeks) {
            self.board.sync(session, false);
            self.bring_into_view(added.pose.at);
        }
        self.report(given, session)
    }

    /// Gives orders as text, up to the first that is refused or needs real dice.
    pub(super) fn say(&mut self, text: &str, session: &mut Seat) -> bool {
        let orders = split_orders(text);
        for (index, order) in orders.iter().enumerate() {
            let given = match language::parse(order, self.board.scene(session).context()) {
                Ok(command) => self.give(command, session),
                Err(misread) => self.report(Err(Rejection::Misread(misread)), session),
            };
            let rest = orders[index + 1..].join("; ");
            if given && session.is_playing_on() {
                self.held = (!rest.is_empty()).then_some((self.board.viewer, rest));
                return true;
            }
            if given && session.asking().is_some() {
                self.withhold(&rest);
            }
            if !given || session.asking().is_some() {
                return false;
            }
        }
        true
    }

    pub(super) fn withhold(&mut self, orders: &str) {
        if !orders.is_empty() {
            self.warn(format!("not given, as this order needs dice first: {orders}"));
        }
    }

    pub(super) fn report(&mut self, given: Result<(), Rejection>, session: &Session) -> bool {
        self.board.sync(session, self.animate && !self.hurried);
        let Err(rejection) = given else { return true };
        // The reason would give away the figures of a ship that this viewer does not know.
        let secret = matches!(rejection, Rejection::Refused(_))
            && session.battle().acting.is_some()
            && self.board.scene(session).own_active().is_none();
        self.warn(if secret { KEPT_SECRET.into() } else { rejection.explain(&self.board.view) });
        false
    }
}
