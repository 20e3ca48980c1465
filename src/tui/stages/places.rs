//! The GM's list of seats: how to join each, and who has.

use crossterm::event::Event;
use ratatui::{
    layout::{Constraint, Layout},
    text::Line,
};

use crate::{
    history::Role,
    table::{Place, Room},
    tui::{
        canvas::{Canvas, Clicks, Put, fit, wrap},
        dialogs::Input,
        keys::{Action, Scope, key_for},
        theme::{Theme, sigil},
        widgets::list::List,
    },
};

const WIDTH: u16 = 72;

#[derive(Default)]
pub struct Places {
    /// Two rows to a place. The cursor is on the second, so that scrolling keeps the command in sight.
    list: List,
    chosen: usize,
    /// The last key asked to clear this place, and was warned.
    warned: Option<Role>,
}

pub fn title(theme: &Theme, place: &Place) -> Line<'static> {
    let name = fit(&place.name, 16);
    match place.role {
        Role::Player(side) => {
            Line::default().put(theme.side(side).bold(), format_args!("{}{}", sigil(side), name.trim_end()))
        }
        _ => Line::default().put(theme.strong, name.trim_end()),
    }
}

impl Places {
    /// Returns whether it stays open.
    pub fn input(&mut self, event: &Event, clicks: &Clicks, room: &mut Room) -> bool {
        let Some(input) = Input::for_a_list(event, clicks) else { return true };
        let (warned, chosen) = (self.warned.take(), room.places().get(self.chosen).map(|place| place.role));
        match (&input, input.action_in(&[Scope::Seats, Scope::Lists, Scope::Table, Scope::Everywhere])) {
            (&Input::Row(row), _) => self.chosen = row / 2,
            (_, Some(Action::Up)) => self.chosen = self.chosen.saturating_sub(1),
            (_, Some(Action::Down)) => self.chosen += 1,
            (_, Some(Action::Unseat)) if warned == chosen => {
                if let Some(role) = chosen {
                    room.clear(role);
                }
            }
            (_, Some(Action::Unseat)) => self.warned = chosen,
            (_, Some(Action::Choose | Action::Close | Action::Seats)) => return warned.is_some(),
            _ => {}
        }
        self.chosen = self.chosen.min(room.places().len().saturating_sub(1));
        true
    }

    pub fn draw(&mut self, canvas: &mut Canvas, room: &Room) {
        let (theme, width) = (canvas.theme, WIDTH.min(canvas.area().width.saturating_sub(4)));
        let advice = match self.warned {
            Some(_) => (
                theme.bad,
                format!("{} again sends away everyone there, and voids that code.", key_for(Action::Unseat)),
            ),
            None => {
                (theme.text, "Send each side its own command. Hold Shift to select with the mouse.".into())
            }
        };
        let whereabouts = &room.whereabouts;
        let notes = [
            (theme.text, String::new()),
            advice,
            (theme.faint, whereabouts.reach.clone()),
            (theme.faint, format!("Host key: {}", whereabouts.fingerprint)),
        ];
        let notes: Vec<_> = notes
            .into_iter()
            .flat_map(|(style, note)| wrap(Line::default().put(style, note), width, 0))
            .collect();
        let rows = 2 * room.places().len();
        let inner = canvas.dialog("Seats at this table", WIDTH, rows + notes.len());
        let [list, foot] =
            inner.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(notes.len() as u16)]));
        self.list.cursor = 2 * self.chosen + 1;
        self.list.draw(canvas, list, rows, |row| {
            let place = &room.places()[row / 2];
            let addresses: Vec<_> = room.connected(place.role).iter().map(ToString::to_string).collect();
            match row % 2 {
                0 if addresses.is_empty() => title(theme, place).put(theme.faint, "  nobody connected"),
                0 => title(theme, place).put(
                    theme.good,
                    format_args!("  {} connected: {}", addresses.len(), addresses.join(", ")),
                ),
                _ => Line::default()
                    .put(theme.text, format_args!("  {}", whereabouts.command(Some(&place.code)))),
            }
        });
        canvas.lines(foot, notes);
        canvas.hints(&[(Action::Choose, "to the battle"), (Action::Up, ""), (Action::Unseat, "")]);
    }
}
