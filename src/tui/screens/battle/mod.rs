//! The battle screen, which also shows replays. It does not own its session, so that several
//! screens can look at one battle.

mod board;
mod commands;
mod dressing;
mod layout;
mod looking;
mod mouse;
mod replay;

use std::time::Duration;

use crossterm::event::Event;

use self::board::Board;
pub use self::dressing::Dressing;
use crate::{
    history::{Asking, Rejection, Role, Seat, Session, Viewer},
    language::{self, Command, split_orders},
    rules::{Captain, Order, Step},
    tui::{
        canvas::Clicks,
        dialogs::{Dialog, Input, Reply, briefing::Briefing, closing::Closing, dice::DiceTray},
        keys::{Action, Scope},
    },
};

const PLAYING: &[Scope] = &[Scope::Ship, Scope::Table, Scope::Looking, Scope::Everywhere];
const REPLAYING: &[Scope] = &[Scope::Replay, Scope::Looking, Scope::Everywhere];
const KEPT_SECRET: &str = "refused; the GM's view says why";
/// The wait before a computer's ship acts, so that one turn can be told from the next.
const BREATH: Duration = Duration::from_millis(150);
/// How many computers' turns a key plays through on the spot. Any more follow between frames.
const SKIPPED_AT_ONCE: usize = 4;
/// How many typed lines the prompt can recall.
const RECALLED: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Play,
    Replay {
        running: bool,
    },
    /// Something else plays the battle, and takes the keys.
    Watch,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Plain(String),
    Warning(String),
}

pub struct BattleScreen {
    pub dressing: Dressing,
    board: Board,
    mode: Mode,
    dialogs: Vec<Box<dyn Dialog>>,
    tray: DiceTray,
    notice: Option<Notice>,
    history: Vec<(Viewer, String)>,
    animate: bool,
    paused: bool,
    /// A key has skipped the computer's turns, which go by unshown until a person is to act.
    hurried: bool,
    /// The last key asked to end the turn, and was warned.
    nudged: bool,
    /// The step that the last key was refused.
    refused: Option<Step>,
    /// The closing screen has been shown for the present result.
    concluded: bool,
    pointer: mouse::Pointer,
    /// What only the app can do: leave, change the theme, write a file.
    referred: Vec<Action>,
}

impl BattleScreen {
    pub fn new(session: &Session, role: Role, mode: Mode, animate: bool) -> Self {
        let mut screen = Self {
            dressing: Dressing::default(),
            board: Board::new(session, role),
            mode,
            dialogs: Vec::new(),
            tray: DiceTray::default(),
            notice: None,
            history: Vec::new(),
            animate,
            paused: false,
            hurried: false,
            nudged: false,
            refused: None,
            concluded: false,
            pointer: mouse::Pointer::default(),
            referred: Vec::new(),
        };
        if mode == Mode::Play && !session.battle().begun() {
            screen.dialogs.push(Box::new(Briefing::default()));
        }
        // A battle that was left after an undo stays where it was left, with its redo.
        screen.paused = role.is_gm() && !session.undone().is_empty() && computer_to_act(session);
        screen.conclude(session);
        screen
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn viewer(&self) -> Viewer {
        self.board.viewer
    }

    pub fn look_as(&mut self, viewer: Viewer, session: &Session) {
        self.board.look_as(viewer, session);
    }

    /// The roll that this screen asks for. A player's does not take the keys from a GM who is busy.
    fn question<'a>(&self, session: &'a Session) -> Option<&'a Asking> {
        let busy = self.board.role == Role::Host && !self.dialogs.is_empty();
        self.board.role.question(session).filter(|asking| !(busy && asking.is_a_ships()))
    }

    pub fn take_referred(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.referred)
    }

    pub fn notify(&mut self, notice: Notice) {
        self.notice = Some(notice);
    }

    fn tell(&mut self, text: impl Into<String>) {
        self.notify(Notice::Plain(text.into()));
    }

    fn warn(&mut self, text: impl Into<String>) {
        self.notify(Notice::Warning(text.into()));
    }

    pub fn input(&mut self, event: &Event, clicks: &Clicks, session: &mut Seat) {
        match event {
            Event::Mouse(mouse) => self.mouse(*mouse, clicks, session),
            _ => self.take(Input::Typed(event.clone()), session),
        }
        self.settle(session);
    }

    fn take(&mut self, input: Input, session: &mut Seat) {
        self.notice = None;
        let scopes = if self.mode == Mode::Play { PLAYING } else { REPLAYING };
        let action = input.action_in(scopes);
        if self.skip(action, session) {
            return;
        }
        let reply = match (self.question(session), self.dialogs.last_mut()) {
            (Some(asking), _) => self.tray.input(&input, asking),
            (_, Some(dialog)) => dialog.input(&input, self.board.scene(session)),
            _ => return action.into_iter().for_each(|action| self.act(action, session)),
        };
        self.heed(reply, session);
    }

    /// Any key skips what is being shown. Returns whether the key has done its work by that.
    fn skip(&mut self, action: Option<Action>, session: &mut Seat) -> bool {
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

    fn heed(&mut self, reply: Reply, session: &mut Seat) {
        if self.question(session).is_some() {
            return self.heed_tray(reply, session);
        }
        match reply {
            Reply::Stay | Reply::Answer(_) => {}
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
            Reply::Complain(text) => return self.warn(text),
            Reply::Close => {
                if let Err(rejection) = session.back_out() {
                    return self.warn(rejection.explain(&self.board.view));
                }
                self.paused |= computer_to_act(session);
                if !session.battle().begun() {
                    self.dialogs.push(Box::new(Briefing::default()));
                }
                return self.tell("backed out: nothing has changed");
            }
            _ => return,
        };
        self.report(answered, session);
    }

    /// Returns whether it was carried out.
    fn give(&mut self, command: impl Into<Command>, session: &mut Seat) -> bool {
        let command = command.into();
        let seeks = matches!(command, Command::Undo | Command::UndoTurn | Command::Redo | Command::RedoTurn);
        // Why a ruling is refused can give away any ship's figures.
        let secret = matches!(command, Command::Rule(_)) && self.board.viewer != Viewer::Gm;
        let given = session.give(command);
        if secret && matches!(given, Err(Rejection::Refused(_))) {
            self.warn(KEPT_SECRET);
            return false;
        }
        if seeks && given.is_ok() {
            self.paused = computer_to_act(session);
        }
        self.report(given, session)
    }

    /// Gives orders as text, up to the first that is refused or needs real dice.
    fn say(&mut self, text: &str, session: &mut Seat) -> bool {
        let orders = split_orders(text);
        for (index, order) in orders.iter().enumerate() {
            let given = match language::parse(order, self.board.scene(session).context()) {
                Ok(command) => self.give(command, session),
                Err(misread) => self.report(Err(Rejection::Misread(misread)), session),
            };
            let rest = &orders[index + 1..];
            if given && session.asking().is_some() && !rest.is_empty() {
                self.warn(format!("not given, as this order needs dice first: {}", rest.join("; ")));
            }
            if !given || session.asking().is_some() {
                return false;
            }
        }
        true
    }

    fn report(&mut self, given: Result<(), Rejection>, session: &Session) -> bool {
        self.board.sync(session, self.animate && !self.hurried);
        let Err(rejection) = given else { return true };
        // The reason would give away the figures of a ship that this viewer does not know.
        let secret = matches!(rejection, Rejection::Refused(_))
            && session.battle().acting.is_some()
            && self.board.scene(session).own_active().is_none();
        self.warn(if secret { KEPT_SECRET.into() } else { rejection.explain(&self.board.view) });
        false
    }

    /// Does what follows from a change without being asked: initiative, and the closing screen.
    fn settle(&mut self, session: &mut Seat) {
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

    fn conclude(&mut self, session: &Session) {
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

    fn computer_may_act(&self, session: &Session) -> bool {
        let battle = session.battle();
        let someone_plays =
            || battle.ships.iter().any(|ship| ship.captain == Captain::Human && ship.can_act());
        let goes_on = battle.outcome().is_none() && !battle.out_of_time()
            || (self.concluded || battle.outcome().is_none()) && someone_plays();
        let free =
            self.mode == Mode::Play && !self.paused && self.dialogs.is_empty() && session.asking().is_none();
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
        if self.filming() {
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

    fn act(&mut self, action: Action, session: &mut Seat) {
        let (nudged, refused) = (std::mem::take(&mut self.nudged), self.refused.take());
        match (action.scope(), self.mode) {
            _ if !action.offered_to(self.board.role) => self.warn(action.withheld_because(self.board.role)),
            (Scope::Ship, Mode::Play) => self.command(action, nudged, session),
            (Scope::Table, Mode::Play) => self.run_table(action, refused, session),
            (Scope::Replay, Mode::Replay { .. }) => self.wind(action, session),
            (Scope::Ship | Scope::Table | Scope::Replay, _) => {}
            _ => self.look(action, session),
        }
    }
}

fn computer_to_act(session: &Session) -> bool {
    let battle = session.battle();
    battle.active().is_some_and(|ship| battle[ship].captain != Captain::Human)
}
