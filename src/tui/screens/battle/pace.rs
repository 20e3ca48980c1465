//! What goes on without a key: animation, the computer's turns, initiative and the closing screen.

use std::time::Duration;

use super::{BattleScreen, Mode};
use crate::{
    history::{Seat, Session},
    rules::{Captain, Order},
    tui::{
        dialogs::closing::Closing,
        keys::{Action, Scope, key_for},
    },
};

/// The wait before a computer's ship acts, so that one turn can be told from the next.
const BREATH: Duration = Duration::from_millis(150);

/// How many computers' turns a key plays through on the spot. Any more follow between frames.
const SKIPPED_AT_ONCE: usize = 4;

impl BattleScreen {
    /// Whether it is for this screen to go on with an `auto all` or an `auto until`.
    pub(super) fn plays_on(&self, session: &Session) -> bool {
        session.is_playing_on() && self.board.role.is_gm()
    }

    /// Any key but those for looking stops it. Returns whether the key has done its work by that.
    pub(super) fn interrupt(&mut self, action: Option<Action>, session: &mut Seat) -> bool {
        let looks = |action: Action| action.scope() == Scope::Looking || action == Action::Help;
        if !self.plays_on(session) || !self.dialogs.is_empty() || action.is_some_and(looks) {
            return false;
        }
        _ = session.back_out();
        self.paused = computer_to_act(session);
        let dropped = self.held.take().map_or("", |_| ", and the rest of the line was not given");
        self.tell(format!("stopped{dropped}: {} plays on", key_for(Action::PlayOn)));
        action.is_none_or(|action| action.scope() != Scope::Table || action == Action::Pause)
    }

    /// The board is left to catch up when it is next drawn, which is less often.
    fn play_a_stretch(&mut self, session: &mut Seat) {
        let played = session.play_on();
        if played.is_ok() && session.is_playing_on() {
            return;
        }
        match (self.report(played, session), self.held.take()) {
            (false, _) | (_, None) => {}
            // Its names would be read in the wrong view, and may be secret in this one.
            (_, Some((viewer, _))) if viewer != self.board.viewer => {
                self.warn("the view has changed, so the rest of the line was not given")
            }
            (_, Some((_, orders))) if session.asking().is_some() => self.withhold(&orders),
            (_, Some((_, orders))) => {
                // One could be about a ship that these orders take away.
                self.dialogs.clear();
                self.say(&orders, session);
            }
        }
    }

    /// Any key skips what is being shown. Returns whether the key has done its work by that.
    pub(super) fn skip(&mut self, action: Option<Action>, session: &mut Seat) -> bool {
        let film = self.board.film.take();
        let watching = film.as_ref().is_some_and(|film| film.unbidden) || self.computer_may_act(session);
        let for_a_ship = action.is_none_or(|action| action == Action::Close || action.scope() == Scope::Ship);
        if watching && for_a_ship {
            self.hurried = true;
            for _ in 0..SKIPPED_AT_ONCE {
                if self.computer_may_act(session) {
                    self.play_for_computer(session);
                }
            }
        }
        let open_before = self.dialogs.len();
        self.conclude(session);
        let unseen_question =
            (film.is_some() || watching) && session.asking().is_some() && action == Some(Action::End);
        // Enter, pressed to skip the enemy's turn, must not end one's own.
        let spent = watching && for_a_ship && (action == Some(Action::End) || self.computer_may_act(session));
        spent || unseen_question || self.dialogs.len() > open_before && for_a_ship
    }

    /// Does what follows from a change without being asked: initiative, and the closing screen.
    pub(super) fn settle(&mut self, session: &mut Seat) {
        if self.mode == Mode::Play
            && self.board.role.is_gm()
            && !session.battle().begun()
            && self.dialogs.is_empty()
            && session.asking().is_none()
        {
            self.give(Order::Begin, session);
        }
        self.board.sync(session, self.animate && !self.hurried);
        self.hurried &= self.computer_may_act(session);
        self.conclude(session);
    }

    pub(super) fn conclude(&mut self, session: &Session) {
        let battle = session.battle();
        match battle.outcome().filter(|_| battle.begun() && self.mode == Mode::Play) {
            None => self.concluded = false,
            Some(_) if self.concluded || self.board.film.is_some() || !self.dialogs.is_empty() => {}
            Some(_) => {
                self.concluded = true;
                self.dialogs.push(Box::new(Closing::default()));
            }
        }
    }

    pub(super) fn computer_may_act(&self, session: &Session) -> bool {
        let battle = session.battle();
        let someone_plays =
            || battle.ships.iter().any(|ship| ship.captain == Captain::Human && ship.can_act());
        let goes_on = battle.outcome().is_none() && !battle.out_of_time()
            || (self.concluded || battle.outcome().is_none()) && someone_plays();
        let free = self.mode == Mode::Play
            && !self.paused
            && self.dialogs.is_empty()
            && session.asking().is_none()
            && !session.is_playing_on();
        // At a shared table it is the GM's screen that plays for the computer.
        free && self.board.role.is_gm() && computer_to_act(session) && goes_on
    }

    fn play_for_computer(&mut self, session: &mut Seat) {
        let played = session.play_for_computer();
        self.paused = !self.report(played, session);
    }

    /// How long until [`Self::tick`] has something to do, if it will without input.
    pub fn wake_after(&self, session: &Session) -> Option<Duration> {
        match (&self.board.film, self.mode) {
            _ if self.plays_on(session) => Some(Duration::ZERO),
            (Some(film), _) => Some(film.frame_length()),
            (_, Mode::Replay { running: true }) if self.dialogs.is_empty() => Some(2 * BREATH),
            _ if !self.computer_may_act(session) => {
                self.board.shown_forecaster().filter(|odds| odds.busy()).map(|_| Duration::ZERO)
            }
            _ => Some(if self.hurried { Duration::ZERO } else { BREATH }),
        }
    }

    pub fn advance_film(&mut self) {
        self.board.film.take_if(|film| !film.advance());
    }

    pub fn tick(&mut self, session: &mut Seat) {
        if self.plays_on(session) {
            self.play_a_stretch(session);
            if session.is_playing_on() {
                return;
            }
        } else if self.filming() {
            self.advance_film();
        } else if self.mode == (Mode::Replay { running: true }) {
            self.run_replay(session);
        } else if self.computer_may_act(session) {
            self.play_for_computer(session);
        } else if let Some(forecaster) = &mut self.board.forecaster {
            forecaster.advance();
        }
        self.settle(session);
    }
}

pub(super) fn computer_to_act(session: &Session) -> bool {
    let battle = session.battle();
    battle.active().is_some_and(|ship| battle[ship].captain != Captain::Human)
}
