//! The whole program as a value: events in, frames and requests out.

use std::time::Duration;

use crossterm::event::{Event, KeyEventKind};
use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Position},
    text::Line,
};

use super::{
    Look, Request, Saving,
    ascii::asciify,
    canvas::{Canvas, Clicks},
    keys::{self, Action, Scope},
    screens::{
        battle::{BattleScreen, Mode},
        editor::Editor,
        start::StartScreen,
    },
    stages::{Demo, Lesson, Seated, Stage},
    theme::Theme,
    widgets::notice::Notice,
};
use crate::{
    files::Shelved,
    history::{Role, Seat, Session, Viewer},
    scenario::Setup,
    table::{Bell, Chair},
};

/// Below this size only a plea for more room is drawn.
const LEAST: (u16, u16) = (60, 18);

enum Screen {
    Start(StartScreen),
    Battle(Box<BattleScreen>, Box<Session>),
    Staged(Box<dyn Stage>),
    Editor(Box<Editor>),
}

pub struct App {
    theme: Theme,
    role: Role,
    screen: Screen,
    /// The editor whose scenario is being played.
    waiting: Option<Box<Editor>>,
    clicks: Clicks,
    saving: Saving,
    requests: Vec<Request>,
}

impl App {
    /// It opens on a start screen with no saves.
    pub fn new(look: Look) -> Self {
        let screen = Screen::Start(StartScreen::new(Vec::new()));
        Self {
            theme: Theme::new(look),
            role: Role::Owner,
            screen,
            waiting: None,
            clicks: Clicks::default(),
            saving: Saving::Off,
            requests: Vec::new(),
        }
    }

    /// An app that offers nothing that needs a file, and rations its battles.
    pub fn for_guest(look: Look) -> Self {
        Self { role: Role::Guest, ..Self::new(look) }
    }

    /// Plays `first`, if there is one, and then the built-in scenarios.
    pub fn demo(&mut self, first: Option<Setup>, seed: u64) {
        self.stage(Demo::new(first, seed, self.theme.look.animate));
    }

    pub fn lesson(&mut self, seed: u64) {
        self.stage(Lesson::new(self.role, seed, self.theme.look.animate));
    }

    /// Joins a shared table, for the rest of the app's life.
    pub fn sit(&mut self, chair: Chair) {
        self.role = chair.role();
        let seated = Seated::new(chair, self.theme.look.animate);
        self.requests.extend(seated.is_none().then_some(Request::Unseated));
        self.stage(seated);
    }

    fn stage(&mut self, stage: Option<impl Stage + 'static>) {
        if let Some(stage) = stage {
            (self.screen, self.saving) = (Screen::Staged(Box::new(stage)), Saving::Off);
        }
    }

    /// Has `bell` rung whenever someone else at the table changes what this app would draw.
    pub fn on_change(&self, bell: Bell) {
        if let Screen::Staged(stage) = &self.screen {
            stage.on_change(bell);
        }
    }

    /// After a battle that was started from the editor, this goes back to the editor.
    pub fn show_start(&mut self, saves: Vec<Shelved>) {
        let Some(mut editor) = self.waiting.take() else {
            self.screen = Screen::Start(StartScreen::new(saves));
            return;
        };
        if let Some(session) = self.session().filter(|_| self.saving == Saving::Saved) {
            let (turn, leave) = (session.battle().turn, keys::key_for(Action::Leave));
            editor.tell(format!(
                "That battle is saved at turn {turn}. To resume it, {leave} goes to the start screen."
            ));
        }
        self.screen = Screen::Editor(editor);
    }

    pub(super) fn start_screen(&mut self) -> Option<&mut StartScreen> {
        if let Screen::Start(start) = &mut self.screen { Some(start) } else { None }
    }

    pub fn edit(&mut self, editor: Editor) {
        self.screen = Screen::Editor(Box::new(editor));
    }

    pub(super) fn editor(&mut self) -> Option<&mut Editor> {
        if let Screen::Editor(editor) = &mut self.screen { Some(editor) } else { None }
    }

    /// Asks for whatever has to be on disk before the program ends.
    pub fn wind_up(&mut self) {
        if let Some(editor) = self.editor() {
            editor.keep_draft();
        }
    }

    pub fn play(&mut self, mut session: Session) {
        session.on_screen = true;
        self.open(session, Mode::Play);
    }

    pub fn replay(&mut self, mut session: Session) {
        session.forget_undone();
        session.seek(session.opening());
        self.open(session, Mode::Replay { running: false });
    }

    fn open(&mut self, session: Session, mode: Mode) {
        let mut screen = BattleScreen::new(&session, self.role, mode, self.theme.look.animate);
        if let Some(before) = self.battle_screen().filter(|before| before.viewer() != Viewer::Gm) {
            screen.look_as(before.viewer(), &session);
        }
        if self.editor().is_some() {
            let way_back = format!("{} goes back to the editor.", keys::key_for(Action::Leave));
            screen.notify(Notice::plain(way_back));
        }
        self.saving = Saving::Off;
        let battle = Screen::Battle(Box::new(screen), Box::new(session));
        if let Screen::Editor(editor) = std::mem::replace(&mut self.screen, battle) {
            self.waiting = Some(editor);
        }
    }

    pub fn session(&self) -> Option<&Session> {
        match &self.screen {
            Screen::Battle(_, session) => Some(session),
            _ => None,
        }
    }

    /// The battle on the screen, even where the app does not own it.
    pub fn copy_session(&self) -> Option<Session> {
        match &self.screen {
            Screen::Staged(stage) => stage.copy_session(),
            _ => self.session().cloned(),
        }
    }

    fn battle_screen(&mut self) -> Option<&mut BattleScreen> {
        match &mut self.screen {
            Screen::Battle(screen, _) => Some(screen),
            Screen::Staged(stage) => Some(stage.screen()),
            _ => None,
        }
    }

    /// A failure is said once, and shown in the top line until a save succeeds.
    pub fn saved(&mut self, saving: Saving) {
        if let Saving::Failed(cause) = &saving
            && self.saving != saving
        {
            self.notify(Err(format!("{cause}. Play goes on, and each order tries again")));
        }
        self.saving = saving;
    }

    /// Tells the user how a request went.
    pub fn notify(&mut self, news: Result<String, String>) {
        let notice = news.map_or_else(Notice::warning, Notice::plain);
        match &mut self.screen {
            Screen::Start(start) => start.notify(notice),
            Screen::Battle(screen, _) => screen.notify(notice),
            Screen::Editor(editor) => editor.notify(notice),
            Screen::Staged(stage) => stage.screen().notify(notice),
        }
    }

    pub fn input(&mut self, event: &Event) {
        match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => return,
            Event::Key(key) if keys::action(key, &[Scope::Everywhere]) == Some(Action::Quit) => {
                return self.refer(Action::Quit);
            }
            Event::FocusGained | Event::FocusLost | Event::Resize(..) => return,
            _ => {}
        }
        let referred = match &mut self.screen {
            Screen::Start(start) => match start.input(event, &self.clicks) {
                Some(Ok(request)) => return self.requests.push(request),
                Some(Err(action)) => vec![action],
                None => return,
            },
            Screen::Battle(screen, session) => {
                screen.input(event, &self.clicks, &mut Seat::new(session, self.role));
                screen.take_referred()
            }
            Screen::Editor(editor) => Vec::from_iter(editor.input(event, &self.clicks)),
            Screen::Staged(stage) => {
                stage.input(event, &self.clicks);
                stage.take_referred()
            }
        };
        // First, as what is referred may leave the screen.
        self.collect_requests();
        for action in referred {
            self.refer(action);
        }
    }

    fn refer(&mut self, action: Action) {
        match (action, &self.screen) {
            (Action::Quit, _) => self.requests.push(Request::Quit),
            (Action::Leave, _) => self.requests.push(Request::Leave),
            (Action::Theme, _) => {
                self.theme = Theme::new(Look { light: !self.theme.look.light, ..self.theme.look })
            }
            (Action::Replay, _) => {
                if let Some(session) = self.copy_session() {
                    self.replay(session);
                }
            }
            (Action::Branch, Screen::Battle(_, session)) => {
                self.requests.push(Request::Branch(Box::new(session.branch())))
            }
            (Action::Report, _) => {
                let viewer = self.battle_screen().map(|screen| screen.viewer());
                self.requests.extend(viewer.map(Request::Report));
            }
            (Action::Export, _) => self.requests.push(Request::Export),
            _ => {}
        }
    }

    /// How long until [`Self::tick`] is due. `None` while only input can change anything.
    pub fn wake_after(&self) -> Option<Duration> {
        match &self.screen {
            Screen::Start(start) => start.wake_after(),
            Screen::Editor(editor) => editor.wake_after(),
            Screen::Battle(screen, session) => screen.wake_after(session),
            Screen::Staged(stage) => stage.wake_after(),
        }
    }

    pub fn tick(&mut self) {
        match &mut self.screen {
            Screen::Start(start) => self.requests.extend(start.tick()),
            Screen::Editor(editor) => editor.tick(),
            Screen::Battle(screen, session) => screen.tick(&mut Seat::new(session, self.role)),
            Screen::Staged(stage) => stage.tick(),
        }
    }

    fn collect_requests(&mut self) {
        match &mut self.screen {
            Screen::Start(_) => {}
            Screen::Battle(screen, session) => {
                let records = session.take_unsaved();
                if !records.is_empty() && screen.mode() == Mode::Play {
                    self.requests.push(Request::Save(records));
                }
            }
            Screen::Staged(stage) => self.requests.extend(stage.take_requests()),
            Screen::Editor(editor) => self.requests.extend(editor.take_requests()),
        }
    }

    /// To be served before the next frame is drawn, so that nothing is shown that is not saved.
    pub fn take_requests(&mut self) -> Vec<Request> {
        self.collect_requests();
        std::mem::take(&mut self.requests)
    }

    /// Draws a whole frame on a blank buffer, and returns where the cursor goes if it is shown.
    pub fn draw(&mut self, buffer: &mut Buffer) -> Option<Position> {
        let area = buffer.area;
        buffer.set_style(area, self.theme.page);
        let mut canvas =
            Canvas { buffer, theme: &self.theme, role: self.role, cursor: None, clicks: Clicks::default() };
        match &mut self.screen {
            _ if area.width < LEAST.0 || area.height < LEAST.1 => {
                let plea = ["Too small:".into(), format!("needs {}x{}", LEAST.0, LEAST.1)];
                canvas.lines(
                    area.centered_vertically(Constraint::Length(2)),
                    plea.map(|text: String| Line::from(text).centered()),
                );
            }
            Screen::Start(start) => start.draw(&mut canvas),
            Screen::Editor(editor) => editor.draw(&mut canvas),
            Screen::Battle(screen, session) => screen.draw(&mut canvas, session, &self.saving),
            Screen::Staged(stage) => stage.draw(&mut canvas, &self.saving),
        }
        let cursor = canvas.cursor.filter(|&cursor| area.contains(cursor));
        self.clicks = canvas.clicks;
        if self.theme.look.ascii {
            asciify(buffer);
        }
        cursor
    }
}
