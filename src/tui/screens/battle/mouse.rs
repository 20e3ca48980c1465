//! The mouse: hover for the path, click to go or to target, drag to pan.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::{BattleScreen, Mode, framing::Tracking};
use crate::{
    history::Seat,
    rules::{Arc, Hex, Order, ShipId},
    tui::{
        canvas::{Click, Clicks},
        dialogs::{Input, sheet::Sheet},
        keys::Action,
    },
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Pointer {
    /// Where the button went down on the map, or has been dragged to since.
    held: Option<Position>,
    dragged: bool,
    /// The hex under it.
    pub over: Option<Hex>,
}

impl BattleScreen {
    pub(super) fn mouse(&mut self, mouse: MouseEvent, clicks: &Clicks, session: &mut Seat) {
        let position = Position::new(mouse.column, mouse.row);
        let Some((area, click)) = clicks.at(position) else { return self.hover(None) };
        let busy = !self.dialogs.is_empty() || self.question(session).is_some();
        let hex = (click == Click::Map && !busy).then(|| self.board.camera.hex_at(position));
        let (pressed, zoom) = (MouseEventKind::Down(MouseButton::Left), self.board.camera.zoom());
        match (mouse.kind, click) {
            (MouseEventKind::Moved, _) => self.hover(hex),
            (MouseEventKind::ScrollUp, _) if hex.is_some() => self.board.zoom(zoom.nearer(), hex),
            (MouseEventKind::ScrollDown, _) if hex.is_some() => self.board.zoom(zoom.farther(), hex),
            (MouseEventKind::ScrollUp, _) if busy => self.take(Input::Act(Action::Up), session),
            (MouseEventKind::ScrollDown, _) if busy => self.take(Input::Act(Action::Down), session),
            (MouseEventKind::ScrollUp, Click::Act(Action::Log)) => {
                self.take(Input::Act(Action::Log), session)
            }
            (MouseEventKind::Drag(MouseButton::Left), _) if self.pointer.held.is_some() => {
                self.drag(position)
            }
            (MouseEventKind::Down(_) | MouseEventKind::Drag(_), Click::Scrub) if !busy => {
                self.scrub(f64::from(position.x - area.x) / f64::from(area.width.max(2) - 1), session);
            }
            (MouseEventKind::Up(MouseButton::Left), _) => {
                if let Some(hex) = self.pointer.held.take().and(hex).filter(|_| !self.pointer.dragged) {
                    self.click_hex(hex, session);
                }
            }
            (MouseEventKind::Down(MouseButton::Right), Click::Ship(ship)) if !busy => self.open_sheet(ship),
            (MouseEventKind::Down(MouseButton::Right), _) => {
                if let Some(hex) = hex {
                    self.face(hex, session);
                }
            }
            (kind, _) if kind != pressed => {}
            (_, Click::Row(row)) => self.take(Input::Row(row), session),
            (_, Click::Act(action)) if !busy || area.bottom() == clicks.bottom() => {
                self.take(Input::Act(action), session)
            }
            (_, Click::Dialog) => {}
            _ if self.question(session).is_some() => {}
            _ if busy => self.take(Input::Act(Action::Close), session),
            (_, Click::Ship(ship)) => self.click_ship(ship, session),
            _ => self.pointer = Pointer { held: Some(position), dragged: false, over: hex },
        }
    }

    fn hover(&mut self, hex: Option<Hex>) {
        if std::mem::replace(&mut self.pointer.over, hex) != hex {
            self.board.consider(hex.filter(|_| self.mode == Mode::Play));
        }
    }

    fn drag(&mut self, to: Position) {
        let Some(from) = self.pointer.held else { return };
        let (dx, dy) = (i32::from(from.x) - i32::from(to.x), i32::from(from.y) - i32::from(to.y));
        // A hand that slips by a cell still means a click.
        if self.pointer.dragged || dx.abs() + dy.abs() > 1 {
            self.pointer = Pointer { held: Some(to), dragged: true, over: None };
            self.board.camera.pan(dx, dy);
            self.board.tracking = Tracking::Free;
        }
    }

    fn click_hex(&mut self, hex: Hex, session: &mut Seat) {
        self.notice = None;
        match self.board.ship_at(hex).filter(|&ship| Some(ship) != self.board.view.active()) {
            Some(ship) => self.click_ship(ship, session),
            None if self.interrupt(None, session) => {}
            None if self.skip(Some(Action::End), session) || self.mode != Mode::Play => {}
            None => {
                self.nudged = None;
                self.give(Order::Goto(hex.into(), None), session);
            }
        }
    }

    fn click_ship(&mut self, ship: ShipId, session: &mut Seat) {
        let view = &self.board.view;
        let hostile = view.active().is_some_and(|own| view[own].side != view[ship].side);
        if Some(ship) == view.active() || !view[ship].present() {
            self.open_sheet(ship);
        } else if Some(ship) == self.board.target && hostile {
            self.take(Input::Act(Action::Volley), session);
        } else {
            self.board.choose_target(ship);
        }
    }

    fn open_sheet(&mut self, ship: ShipId) {
        self.dialogs.push(Box::new(Sheet::new(ship, self.mode == Mode::Play)));
    }

    fn face(&mut self, hex: Hex, session: &mut Seat) {
        if let Some(ship) = self.board.ship_at(hex) {
            return self.open_sheet(ship);
        }
        let view = &self.board.view;
        let Some(pose) = view.active().map(|ship| view[ship].pose) else { return };
        match crate::rules::ArcWidth::Sixty.arc_of(pose.facing, hex - pose.at) {
            Some(Arc::Port | Arc::Aft) => self.take(Input::Act(Action::Port), session),
            Some(Arc::Starboard) => self.take(Input::Act(Action::Starboard), session),
            Some(Arc::Fore) | None => {}
        }
    }
}
