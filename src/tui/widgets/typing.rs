//! One line of text being typed.

use crossterm::event::Event;
use ratatui::{
    layout::{Position, Rect},
    widgets::Paragraph,
};
use tui_input::{InputRequest, backend::crossterm::to_input_request};

use crate::tui::canvas::Canvas;

const LONGEST: usize = 2000;

#[derive(Clone, Debug, Default)]
pub struct Typing(tui_input::Input);

impl Typing {
    pub fn new(text: &str) -> Self {
        Self(tui_input::Input::new(text.into()))
    }

    pub fn text(&self) -> &str {
        self.0.value()
    }

    /// Takes a key or a paste. A paste of several lines becomes one.
    pub fn input(&mut self, event: &Event) {
        let requests = match event {
            Event::Paste(text) => {
                let spaced = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
                spaced.take(LONGEST).map(InputRequest::InsertChar).collect()
            }
            _ => Vec::from_iter(to_input_request(event)),
        };
        for request in requests {
            match request {
                InputRequest::InsertChar(c) if c.is_control() || self.text().len() >= LONGEST => {}
                request => _ = self.0.handle(request),
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let scroll = self.0.visual_scroll(usize::from(area.width).saturating_sub(1));
        canvas
            .render(Paragraph::new(self.text()).style(canvas.theme.strong).scroll((0, scroll as u16)), area);
        canvas.cursor =
            Some(Position::new(area.x + self.0.visual_cursor().saturating_sub(scroll) as u16, area.y));
    }
}
