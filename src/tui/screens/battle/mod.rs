//! The battle screen, which also shows replays. It does not own its session, so that several
//! screens can look at one battle.

mod board;
mod commands;
mod dressing;
mod framing;
mod hints;
mod layout;
mod looking;
mod mouse;
mod orders;
mod pace;
mod replay;

use crossterm::event::Event;

use self::board::Board;
pub use self::dressing::Dressing;
use crate::{
    history::{Asking, Role, Seat, Session, Viewer},
    rules::Step,
    tui::{
        canvas::Clicks,
        dialogs::{Dialog, Input, Reply, briefing::Briefing, dice::DiceTray},
        keys::{Action, Scope, key_for},
        widgets::notice::Notice,
    },
};

const PLAYING: &[Scope] = &[Scope::Ship, Scope::Table, Scope::Looking, Scope::Everywhere];
const REPLAYING: &[Scope] = &[Scope::Replay, Scope::Looking, Scope::Everywhere];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Play,
    Replay {
        running: bool,
    },
    /// Something else plays the battle, and takes the keys.
    Watch,
}

pub struct BattleScreen {
    pub dressing: Dressing,
    board: Board,
    mode: Mode,
    dialogs: Vec<Box<dyn Dialog>>,
    tray: DiceTray,
    notice: Option<Notice>,
    history: Vec<(Viewer, String)>,
    /// The rest of a line of orders, and the view that it was typed in, until an `auto all` in it is over.
    held: Option<(Viewer, String)>,
    animate: bool,
    paused: bool,
    /// A key has skipped the computer's turns, which go by unshown until a person is to act.
    hurried: bool,
    /// What the last key asked for, if it was warned against that.
    nudged: Option<Action>,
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
            held: None,
            animate,
            paused: false,
            hurried: false,
            nudged: None,
            refused: None,
            concluded: false,
            pointer: mouse::Pointer::default(),
            referred: Vec::new(),
        };
        if mode == Mode::Play && !session.battle().begun() {
            screen.dialogs.push(Box::new(Briefing::default()));
        }
        // A battle that was left after an undo stays where it was left, with its redo.
        screen.paused = role.is_gm() && !session.undone().is_empty() && pace::computer_to_act(session);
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

    fn tell(&mut self, text: impl AsRef<str>) {
        self.notify(Notice::plain(text));
    }

    fn warn(&mut self, text: impl AsRef<str>) {
        self.notify(Notice::warning(text));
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
        if self.interrupt(action, session) || self.skip(action, session) {
            return;
        }
        let reply = match (self.question(session), self.dialogs.last_mut()) {
            (Some(asking), _) => self.tray.input(&input, asking),
            (_, Some(dialog)) => dialog.input(&input, self.board.scene(session)),
            _ => action.map_or(Reply::Stay, Reply::Also),
        };
        self.heed(reply, session);
    }

    fn would_be_lost(&self, session: &Session) -> bool {
        let under_way = session.battle().turn > 1 && session.battle().outcome().is_none();
        under_way && self.board.role == Role::Guest && self.mode == Mode::Play
    }

    fn act(&mut self, action: Action, session: &mut Seat) {
        let (nudged, refused) = (self.nudged.take(), self.refused.take());
        match (action.scope(), self.mode) {
            _ if !action.offered_to(self.board.role) => self.warn(action.withheld_because(self.board.role)),
            (Scope::Ship, Mode::Play) => self.command(action, nudged == Some(action), session),
            (Scope::Table, Mode::Play) => self.run_table(action, refused, session),
            (Scope::Replay, Mode::Replay { .. }) => self.wind(action, session),
            (Scope::Ship | Scope::Table | Scope::Replay, _) => {}
            _ if action == Action::Leave && nudged != Some(action) && self.would_be_lost(session) => {
                self.nudged = Some(action);
                self.warn(format!("a guest's battle is not saved: {} again gives it up", key_for(action)));
            }
            _ => self.look(action, session),
        }
    }
}
