//! The guided first battle: an ordinary one, with a coach under the top line.

use std::time::Duration;

use crossterm::event::Event;
use ratatui::text::Line;
use strum::EnumCount;

use super::{
    Stage,
    coach::{Advice, Glance, Topic, advise},
};
use crate::{
    history::{Role, Seat, Session},
    rules::Order,
    scenario::Source,
    tui::{
        Saving,
        canvas::{Canvas, Clicks, Put},
        keys::key_for,
        map::Mark,
        screens::battle::{BattleScreen, Dressing, Mode},
        theme::Theme,
    },
};

/// The columns that the longest advice takes, with what wrapping wastes.
const LONGEST: u16 = 160;

pub struct Lesson {
    session: Session,
    role: Role,
    screen: BattleScreen,
    glance: Glance,
    advice: Advice,
}

impl Lesson {
    pub fn new(role: Role, seed: u64, animate: bool) -> Option<Self> {
        let setup = Source::new("lesson", include_str!("../../../assets/lesson.ron")).load().ok()?.setup;
        let mut session = Session::new(setup, seed);
        session.give(Order::Begin).ok()?;
        session.on_screen = true;
        let screen = BattleScreen::new(&session, role, Mode::Play, animate);
        Some(Self { advice: advise(&session, Glance::NotYet), glance: Glance::NotYet, session, role, screen })
    }

    fn drive(&mut self, act: impl FnOnce(&mut BattleScreen, &mut Seat)) {
        act(&mut self.screen, &mut Seat::new(&mut self.session, self.role));
        self.session.take_unsaved();
        self.glance = match (self.screen.shows_threat(), self.glance) {
            (true, _) => Glance::Looking,
            (false, Glance::NotYet) => Glance::NotYet,
            (false, _) => Glance::Done,
        };
        // The advice waits for the enemy's turn to be shown, or it would be about a ship not yet there.
        if !self.screen.filming() {
            self.advice = advise(&self.session, self.glance);
        }
    }

    fn banner(&self, theme: &Theme) -> Vec<Line<'static>> {
        let Advice { topic, why, press, .. } = &self.advice;
        let title = topic
            .map_or("Lesson over".into(), |topic| format!("{}/{} {topic}", topic as usize + 1, Topic::COUNT));
        let line = Line::default().put(theme.ruling.bold(), format_args!("{title}. ")).put(theme.text, why);
        let press = press.map(|(action, purpose)| format!("Press {} {purpose}.", key_for(action)));
        vec![line, Line::default().put(theme.key, press.unwrap_or_default())]
    }
}

impl Stage for Lesson {
    fn input(&mut self, event: &Event, clicks: &Clicks) {
        self.drive(|screen, seat| screen.input(event, clicks, seat));
    }

    fn wake_after(&self) -> Option<Duration> {
        self.screen.wake_after(&self.session)
    }

    fn tick(&mut self) {
        self.drive(BattleScreen::tick);
    }

    fn draw(&mut self, canvas: &mut Canvas, saving: &Saving) {
        let marks = Vec::from_iter(self.advice.steer_for.map(|at| Mark { at, label: String::new() }));
        let rows = 1 + LONGEST.div_ceil(canvas.area().width.max(1));
        self.screen.dressing = Dressing { banner: self.banner(canvas.theme), rows, marks, covered: false };
        self.screen.draw(canvas, &self.session, saving);
    }

    fn screen(&mut self) -> &mut BattleScreen {
        &mut self.screen
    }

    fn copy_session(&self) -> Option<Session> {
        Some(self.session.clone())
    }
}
