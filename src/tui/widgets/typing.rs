//! One line of text being typed.

use crossterm::event::Event;
use ratatui::{
    layout::{Position, Rect},
    text::Span,
    widgets::Paragraph,
};
use tui_input::{InputRequest, backend::crossterm::to_input_request};

use crate::tui::canvas::Canvas;

const LONGEST: usize = 2000;

#[derive(Clone, Debug, Default)]
pub struct Typing {
    line: tui_input::Input,
    /// The text is only a suggestion, which the first letter typed replaces.
    suggested: bool,
}

impl Typing {
    pub fn new(text: &str) -> Self {
        Self { line: tui_input::Input::new(text.into()), suggested: false }
    }

    pub fn suggesting(text: &str) -> Self {
        Self { suggested: true, ..Self::new(text) }
    }

    pub fn text(&self) -> &str {
        self.line.value()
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
            if std::mem::take(&mut self.suggested) && matches!(request, InputRequest::InsertChar(_)) {
                self.line.reset();
            }
            match request {
                InputRequest::InsertChar(c) if c.is_control() || self.text().len() >= LONGEST => {}
                request => _ = self.line.handle(request),
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let scroll = self.line.visual_scroll(usize::from(area.width).saturating_sub(1));
        let theme = canvas.theme;
        let style = if self.suggested { theme.strong.patch(theme.selected) } else { theme.strong };
        canvas.render(Paragraph::new(Span::styled(self.text(), style)).scroll((0, scroll as u16)), area);
        canvas.cursor =
            Some(Position::new(area.x + self.line.visual_cursor().saturating_sub(scroll) as u16, area.y));
    }
}
