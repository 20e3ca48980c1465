//! What opens over the battle. A dialog sees only a [`Scene`], and changes nothing: it replies.

pub mod boarding;
pub mod briefing;
pub mod closing;
mod deck;
pub mod dice;
pub mod help;
pub mod log;
pub mod menu;
pub mod note;
pub mod overrule;
pub mod prompt;
pub mod sheet;
pub mod who_plays;

use crossterm::event::{Event, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use super::{
    canvas::{Canvas, Click, Clicks},
    keys::{self, Action, Scope},
    scene::Scene,
};
use crate::{history::Answer, language::Command};

#[derive(Clone, Debug)]
pub enum Input {
    /// A key or a paste.
    Typed(Event),
    /// A click on a hint, or a turn of the wheel.
    Act(Action),
    Row(usize),
}

impl Input {
    /// What `event` is to a screen with no map. Moving the mouse is nothing.
    pub fn for_a_list(event: &Event, clicks: &Clicks) -> Option<Self> {
        let Event::Mouse(mouse) = event else { return Some(Self::Typed(event.clone())) };
        match (mouse.kind, clicks.at(Position::new(mouse.column, mouse.row))) {
            (MouseEventKind::ScrollUp, _) => Some(Self::Act(Action::Up)),
            (MouseEventKind::ScrollDown, _) => Some(Self::Act(Action::Down)),
            (MouseEventKind::Down(MouseButton::Left), Some((_, Click::Act(action)))) => {
                Some(Self::Act(action))
            }
            (MouseEventKind::Down(MouseButton::Left), Some((_, Click::Row(row)))) => Some(Self::Row(row)),
            _ => None,
        }
    }

    pub fn action_in(&self, scopes: &[Scope]) -> Option<Action> {
        match self {
            Self::Typed(Event::Key(key)) => keys::action(key, scopes),
            Self::Act(action) => Some(*action),
            Self::Typed(_) | Self::Row(_) => None,
        }
    }

    /// What it means in a list or a form.
    pub fn action(&self) -> Option<Action> {
        self.action_in(&[Scope::Lists, Scope::Everywhere])
    }
}

pub enum Reply {
    Stay,
    Close,
    /// Gives a command and closes, unless it is refused.
    Give(Command),
    /// Gives orders as text and closes, unless one is refused.
    Say(String),
    /// Gives orders as text and stays open.
    Amend(String),
    Answer(Answer),
    /// Takes back the last answer.
    Retract,
    Complain(String),
    /// Closes, and does as the battle screen would.
    Act(Action),
    /// Stays open, and does as the battle screen would.
    Also(Action),
    Replace(Box<dyn Dialog>),
}

pub trait Dialog: Send {
    fn input(&mut self, input: &Input, scene: Scene) -> Reply;
    /// Draws itself and its hints.
    fn draw(&mut self, canvas: &mut Canvas, scene: Scene);
}
