//! What any key opens over the demo: the offer of a command.

use crossterm::event::Event;
use ratatui::text::Line;

use crate::{
    history::Session,
    language::{Command, count},
    rules::{Battle, Captain, Ruling, Setting, SideId},
    tui::{
        canvas::{Canvas, Clicks, Put},
        dialogs::Input,
        keys::{Action, Scope},
        theme::{Theme, sigil},
        widgets::list::List,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Command(SideId),
    Learn,
    Choose,
    Skip,
    Watch,
    Quit,
}

pub struct Helm {
    wishes: Vec<Wish>,
    list: List,
}

impl Helm {
    /// The players' side comes first.
    pub fn offer(session: &Session) -> Self {
        let battle = session.battle();
        let fights = |side: &SideId| battle.ships_of(*side).any(|ship| ship.fighting());
        let mut sides: Vec<_> =
            battle.side_ids().filter(|side| battle.outcome().is_none() && fights(side)).collect();
        sides.sort_by_key(|&side| side != session.setup().players);
        let others = [Wish::Learn, Wish::Choose, Wish::Skip, Wish::Watch, Wish::Quit];
        Self { wishes: sides.into_iter().map(Wish::Command).chain(others).collect(), list: List::default() }
    }

    /// The battle as it stands, with `side` for a person to play and the rest for the computer.
    pub fn hand_over(session: &Session, side: SideId) -> Session {
        let recast = session.battle().fleet().filter_map(|(id, ship)| {
            let captain = match (ship.side == side, ship.captain == Captain::Human) {
                (true, false) => Captain::Human,
                (false, true) => Captain::Veteran,
                _ => return None,
            };
            Some(Ruling::Set(id, Setting::Captain(captain)))
        });
        let (rulings, mut branch) = (Vec::from_iter(recast), session.branch());
        if !rulings.is_empty() {
            // Any ship may have any captain, so there is nothing to refuse.
            _ = branch.give(Command::Rule(rulings));
        }
        branch
    }

    pub fn input(&mut self, event: &Event, clicks: &Clicks) -> Option<Wish> {
        let input = Input::for_a_list(event, clicks)?;
        match (&input, input.action_in(&[Scope::Start, Scope::Lists, Scope::Everywhere])) {
            (&Input::Row(row), _) => self.wishes.get(row).copied(),
            (_, Some(Action::Choose)) => self.wishes.get(self.list.cursor).copied(),
            (_, Some(Action::Close)) => Some(Wish::Watch),
            (_, Some(Action::Quit)) => Some(Wish::Quit),
            (_, action) => {
                self.list.steer(action?, self.wishes.len());
                None
            }
        }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, battle: &Battle) {
        let (theme, inner) = (canvas.theme, canvas.dialog("Take the helm?", 50, self.wishes.len()));
        self.list.draw(canvas, inner, self.wishes.len(), |index| row(theme, battle, self.wishes[index]));
        canvas.hints(&[
            (Action::Up, ""),
            (Action::Choose, ""),
            (Action::Close, "keep watching"),
            (Action::Quit, ""),
        ]);
    }
}

fn row(theme: &Theme, battle: &Battle, wish: Wish) -> Line<'static> {
    let plain = |text| Line::default().put(theme.text, text);
    match wish {
        Wish::Command(side) => {
            let ships: Vec<_> = battle.ships_of(side).filter(|ship| ship.fighting()).collect();
            let fleet =
                if let [ship] = ships[..] { ship.name.to_string() } else { count(ships.len(), "ship") };
            plain("Command ")
                .put(theme.side(side).bold(), format_args!("{}{}", sigil(side), battle[side]))
                .put(theme.text, " from here")
                .put(theme.faint, format_args!("  {fleet}"))
        }
        Wish::Learn => plain("Learn to play").put(theme.faint, "  a guided battle, five minutes"),
        Wish::Choose => plain("Choose a battle to play"),
        Wish::Skip => plain("Watch the next battle"),
        Wish::Watch => plain("Keep watching"),
        Wish::Quit => plain("Quit"),
    }
}
