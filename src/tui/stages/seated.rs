//! One person's screen at a shared table: the GM's, a player's or a spectator's.

use std::time::Duration;

use crossterm::event::Event;
use ratatui::text::Line;

use super::{
    Stage,
    places::{self, Places},
    pointing::{self, Finger},
};
use crate::{
    history::{Role, Seat, Session},
    rules::{Hex, ShipId, Square},
    table::{Bell, Chair, Pointing, Room},
    tui::{
        Request, Saving,
        canvas::{Canvas, Clicks, Put},
        keys::{Action, key_for},
        map::Mark,
        screens::battle::{BattleScreen, Dressing, Mode},
        theme::Theme,
        widgets::notice::Notice,
    },
};

type ShipsTurn = (u32, Option<ShipId>);

pub struct Seated {
    chair: Chair,
    sitting: Sitting,
}

/// All but the chair, so that it can be changed while the chair lends the room.
struct Sitting {
    role: Role,
    screen: BattleScreen,
    places: Option<Places>,
    /// The hex that is about to be pointed at.
    finger: Option<Hex>,
    /// The last pointing, and whose turn it was made in: it is shown for the rest of that turn.
    pointing: Option<(Pointing, Option<ShipsTurn>)>,
    /// The last key asked to close the table, and was warned.
    warned: bool,
    referred: Vec<Action>,
}

impl Seated {
    pub fn new(chair: Chair, animate: bool) -> Option<Self> {
        let role = chair.role();
        let sitting = chair.at(|room| Sitting {
            role,
            screen: BattleScreen::new(&room.session, role, Mode::Play, animate),
            places: role.is_gm().then(Places::default),
            finger: None,
            pointing: room.pointing().map(|old| (old, None)),
            warned: false,
            referred: Vec::new(),
        })?;
        Some(Self { chair, sitting })
    }
}

impl Stage for Seated {
    fn input(&mut self, event: &Event, clicks: &Clicks) {
        self.chair.at(|room| self.sitting.input(event, clicks, room));
    }

    fn wake_after(&self) -> Option<Duration> {
        self.chair.at(|room| self.sitting.screen.wake_after(&room.session))?
    }

    fn tick(&mut self) {
        let Sitting { screen, role, .. } = &mut self.sitting;
        self.chair.at(|room| {
            screen.catch_up(&room.session);
            screen.tick(&mut Seat::new(&mut room.session, *role));
        });
    }

    fn draw(&mut self, canvas: &mut Canvas, saving: &Saving) {
        self.chair.at(|room| self.sitting.draw(canvas, room, saving));
    }

    fn screen(&mut self) -> &mut BattleScreen {
        &mut self.sitting.screen
    }

    fn copy_session(&self) -> Option<Session> {
        self.chair.at(|room| room.session.clone()).filter(|_| self.sitting.role.is_gm())
    }

    fn take_referred(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.sitting.referred)
    }

    /// The GM's app saves everyone's orders.
    fn take_requests(&mut self) -> Vec<Request> {
        let is_gm = self.sitting.role.is_gm();
        match self.chair.at(|room| if is_gm { room.session.take_unsaved() } else { Vec::new() }) {
            None => vec![Request::Unseated],
            Some(records) if records.is_empty() => Vec::new(),
            Some(records) => vec![Request::Save(records)],
        }
    }

    fn on_change(&self, bell: Bell) {
        self.chair.on_change(bell);
    }
}

impl Sitting {
    fn input(&mut self, event: &Event, clicks: &Clicks, room: &mut Room) {
        self.screen.catch_up(&room.session);
        let warned = self.warned;
        self.warned &= matches!(event, Event::Mouse(_));
        if let Some(places) = &mut self.places {
            if !places.input(event, clicks, room) {
                self.places = None;
            }
        } else if let Some(hex) = self.finger.take() {
            match pointing::follow(hex, event, clicks, self.screen.camera()) {
                Finger::Over(hex) => self.hover(hex),
                Finger::Down(hex) => room.point(self.role, hex),
                Finger::Withdrawn => {}
            }
        } else {
            self.screen.input(event, clicks, &mut Seat::new(&mut room.session, self.role));
            for action in self.screen.take_referred() {
                self.act(action, warned, room);
            }
        }
    }

    fn act(&mut self, action: Action, warned: bool, room: &Room) {
        let company = room.places().iter().any(|place| !room.connected(place.role).is_empty());
        match action {
            Action::Seats => self.places = Some(Places::default()),
            Action::Point => self.hover(self.screen.in_mind()),
            Action::Leave if self.role.is_gm() && company && !warned => {
                self.warned = true;
                let warning = format!("{} again closes the table, and sends everyone away", key_for(action));
                self.screen.notify(Notice::warning(warning));
            }
            Action::Leave => self.referred.push(Action::Quit),
            _ => self.referred.push(action),
        }
    }

    fn hover(&mut self, hex: Hex) {
        self.finger = Some(hex);
        self.screen.bring_into_view(hex);
    }

    fn draw(&mut self, canvas: &mut Canvas, room: &Room, saving: &Saving) {
        self.screen.catch_up(&room.session);
        let finger = self.finger.map(|at| Mark { at, label: String::new() });
        let marks = self.pointed_at(room).into_iter().chain(finger).collect();
        self.screen.dressing = Dressing {
            banner: vec![self.banner(canvas.theme, room)],
            rows: 1,
            marks,
            covered: self.places.is_some(),
        };
        self.screen.draw(canvas, &room.session, saving);
        if let Some(places) = &mut self.places {
            places.draw(canvas, room);
        } else if self.finger.is_some() {
            canvas.hints(&[
                (Action::Left, "across"),
                (Action::Up, "up, down"),
                (Action::Choose, "point here"),
                (Action::Close, "never mind"),
            ]);
        }
    }

    fn pointed_at(&mut self, room: &Room) -> Option<Mark> {
        let (pointing, now) =
            (room.pointing()?, Some((self.screen.view().turn, self.screen.view().active())));
        if self.pointing.is_none_or(|(seen, _)| seen != pointing) {
            self.pointing = Some((pointing, now));
            self.screen.bring_into_view(pointing.at);
        }
        let Square(column, row) = pointing.at.into();
        // A side with no ship in sight is not named, as its being there at all may be the secret.
        let view = self.screen.view();
        let who = match pointing.by {
            Role::Player(side) if view.ships_of(side).any(|ship| !ship.removed) => &view[side],
            Role::Player(_) => "Someone",
            _ => "GM",
        };
        (self.pointing == Some((pointing, now)))
            .then(|| Mark { at: pointing.at, label: format!("{who} ({column}, {row})") })
    }

    fn banner(&self, theme: &Theme, room: &Room) -> Line<'static> {
        if self.role.is_gm() {
            return company(theme, room);
        }
        let (session, view) = (&room.session, self.screen.view());
        let line = Line::default();
        match view.active().map(|ship| &view[ship]) {
            _ if self.role.question(session).is_some() => line.put(theme.key, "Your roll."),
            _ if !view.begun() => line.put(theme.text, "Waiting for the GM to begin."),
            _ if session.battle().outcome().is_some() => line.put(theme.text, "The battle is over."),
            Some(ship) if self.role.commands(session).is_ok() => line
                .put(theme.key, "Your turn: ")
                .put(theme.side(ship.side).bold(), &ship.name)
                .put(theme.text, " awaits your orders."),
            Some(ship) if self.role == Role::Player(ship.side) && session.asking().is_some() => {
                line.put(theme.text, "Waiting for someone else's dice.")
            }
            Some(ship) => line
                .put(theme.text, "Waiting for ")
                .put(theme.side(ship.side), &ship.name)
                .put(theme.text, "."),
            None => line.put(theme.text, "Waiting for the GM."),
        }
    }
}

/// Who is connected, for the GM.
fn company(theme: &Theme, room: &Room) -> Line<'static> {
    let mut line = Line::default().put(theme.key, key_for(Action::Seats)).put(theme.text, " seats");
    for place in room.places() {
        line = line.put(theme.text, "  ");
        line.extend(places::title(theme, place).spans);
        line = match room.connected(place.role).len() {
            0 => line.put(theme.faint, " none"),
            here => line.put(theme.good, format_args!(" {here} here")),
        };
    }
    line
}
