//! When the app is next due a tick, for whatever drives it.

use std::time::Instant;

use crossterm::event::{Event, MouseEventKind};

use super::App;

#[derive(Default)]
pub struct Alarm(Option<Instant>);

impl Alarm {
    /// A time that is already set stands, so that waking for anything else never puts a tick off.
    pub fn set(&mut self, app: &App) -> Option<Instant> {
        self.0 = app.wake_after().map(|wait| self.0.unwrap_or_else(|| Instant::now() + wait));
        self.0
    }

    /// Only moving the mouse leaves an animation's clock running.
    pub fn hear(&mut self, event: &Event) {
        self.0 =
            self.0.filter(|_| matches!(event, Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved));
    }

    /// Whether it is time to tick, which it says once.
    pub fn rings(&mut self, now: Instant) -> bool {
        self.0.take_if(|due| *due <= now).is_some()
    }
}
