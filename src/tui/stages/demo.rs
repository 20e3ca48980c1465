//! The demo: computer captains play one scenario after another, with a line of commentary.

use std::time::Duration;

use crossterm::event::{Event, MouseEventKind};
use ratatui::text::Line;

use super::{
    Stage,
    helm::{Helm, Wish},
};
use crate::{
    history::{Role, Session},
    language::{self, comment, describe_outcome, introduce},
    rules::{Event as Happening, Order},
    scenario::{Setup, built_ins},
    tui::{
        Request, Saving,
        canvas::{Canvas, Clicks, Put},
        screens::battle::{BattleScreen, Dressing, Mode},
    },
};

/// How long a line stays up after its turn has been shown.
const QUIET: Duration = Duration::from_millis(400);
const ROUTINE: Duration = Duration::from_millis(1500);
const NEWS: Duration = Duration::from_millis(3000);
const CURTAIN: Duration = Duration::from_millis(5000);
/// Moves and shots take this many times as long as in play.
const SLOWER: u32 = 2;
/// A battle that drags on gives way to the next after this many ships' turns.
const LONGEST: usize = 120;

pub struct Demo {
    session: Session,
    screen: BattleScreen,
    animate: bool,
    /// The place among the built-in scenarios of the one to show next.
    next: usize,
    commentary: language::Line,
    hold: Duration,
    over: bool,
    helm: Option<Helm>,
    requests: Vec<Request>,
}

impl Demo {
    /// It goes on from `first` to the built-in scenarios.
    pub fn new(first: Option<Setup>, seed: u64, animate: bool) -> Option<Self> {
        match first {
            Some(setup) => Some(Self::of(setup, seed, 0, animate)),
            None => Self::built_in(0, seed, animate),
        }
    }

    fn built_in(place: usize, seed: u64, animate: bool) -> Option<Self> {
        let source = built_ins().into_iter().cycle().nth(place)?;
        Some(Self::of(source.load().ok()?.setup, seed, place + 1, animate))
    }

    fn of(setup: Setup, seed: u64, next: usize, animate: bool) -> Self {
        let commentary = introduce(&setup.name, &setup.battle);
        let mut session = Session::new(setup, seed);
        let over = session.give(Order::Begin).is_err();
        let screen = BattleScreen::new(&session, Role::Owner, Mode::Watch, animate);
        Self {
            session,
            screen,
            animate,
            next,
            commentary,
            hold: NEWS,
            over,
            helm: None,
            requests: Vec::new(),
        }
    }

    fn move_on(&mut self) {
        if let Some(next) = Self::built_in(self.next, self.session.seed().wrapping_add(1), self.animate) {
            *self = next;
        }
    }

    fn play_a_turn(&mut self) {
        let (before, done) = (self.session.battle().clone(), self.session.entries().len());
        if before.outcome().is_some() || done > LONGEST || self.session.play_for_computer().is_err() {
            let unfinished = || language::Line::new().plain("We leave them to it");
            let result =
                before.outcome().map_or_else(unfinished, |outcome| describe_outcome(&before, outcome));
            (self.commentary, self.hold, self.over) =
                (result.plain(". Next, another battle."), CURTAIN, true);
            return;
        }
        self.session.take_unsaved();
        self.screen.catch_up(&self.session);
        let events = self.session.entries().get(done).map_or(&[][..], |entry| &entry.events);
        self.hold = QUIET;
        if let Some(line) = comment(&before, events, self.session.battle()) {
            (self.commentary, self.hold) =
                (line, if events.iter().any(Happening::is_news) { NEWS } else { ROUTINE });
        }
    }
}

impl Stage for Demo {
    fn input(&mut self, event: &Event, clicks: &Clicks) {
        let Some(helm) = &mut self.helm else {
            if !matches!(event, Event::Mouse(mouse) if !matches!(mouse.kind, MouseEventKind::Down(_))) {
                self.helm = Some(Helm::offer(&self.session));
            }
            return;
        };
        let Some(wish) = helm.input(event, clicks) else { return };
        self.helm = None;
        match wish {
            Wish::Command(side) => {
                self.requests.push(Request::Branch(Box::new(Helm::hand_over(&self.session, side))))
            }
            Wish::Learn => self.requests.push(Request::Lesson),
            Wish::Choose => self.requests.push(Request::Leave),
            Wish::Skip => self.move_on(),
            Wish::Watch => {}
            Wish::Quit => self.requests.push(Request::Quit),
        }
    }

    fn wake_after(&self) -> Option<Duration> {
        let frame = self.screen.wake_after(&self.session).map(|frame| frame * SLOWER);
        self.helm.is_none().then(|| frame.unwrap_or(self.hold))
    }

    fn tick(&mut self) {
        if self.screen.filming() {
            self.screen.advance_film();
        } else if self.over {
            self.move_on();
        } else {
            self.play_a_turn();
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, saving: &Saving) {
        let theme = canvas.theme;
        self.screen.dressing =
            Dressing { banner: vec![theme.line(&self.commentary)], rows: 2, ..Dressing::default() };
        self.screen.draw(canvas, &self.session, saving);
        match (&mut self.helm, canvas.area().rows().next_back()) {
            (Some(helm), _) => helm.draw(canvas, self.session.battle()),
            (None, bar) => {
                let invitation = Line::default().put(theme.key, " Press any key to take the helm");
                let aside = "  The computer is playing every side.";
                canvas.render(invitation.put(theme.faint, aside), bar.unwrap_or_default());
            }
        }
    }

    fn screen(&mut self) -> &mut BattleScreen {
        &mut self.screen
    }

    fn copy_session(&self) -> Option<Session> {
        Some(self.session.clone())
    }

    fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }
}
