//! The battle screen with something more around it: a commentator, a coach, or other people.

mod coach;
mod demo;
mod helm;
mod lesson;
mod places;
mod playbill;
mod pointing;
mod seated;

use std::time::Duration;

use crossterm::event::Event;

pub use self::{demo::Demo, lesson::Lesson, playbill::Playbill, seated::Seated};
use super::{
    Request, Saving,
    canvas::{Canvas, Clicks},
    keys::Action,
    screens::battle::BattleScreen,
};
use crate::{history::Session, table::Bell};

/// The app calls these as it would the battle screen's own.
pub trait Stage: Send {
    fn input(&mut self, event: &Event, clicks: &Clicks);
    fn wake_after(&self) -> Option<Duration>;
    fn tick(&mut self);
    fn draw(&mut self, canvas: &mut Canvas, saving: &Saving);
    fn screen(&mut self) -> &mut BattleScreen;
    /// The battle as it stands.
    fn copy_session(&self) -> Option<Session>;

    /// What only the app can do.
    fn take_referred(&mut self) -> Vec<Action> {
        self.screen().take_referred()
    }

    fn take_requests(&mut self) -> Vec<Request> {
        Vec::new()
    }

    /// Only a shared table changes with no input and no tick.
    fn on_change(&self, _: Bell) {}
}
