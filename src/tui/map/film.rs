//! A short animation of moves and shots. The battle has already changed: this only shows how.

use std::{collections::VecDeque, time::Duration};

use super::{Camera, stamp};
use crate::{
    history::{Entry, Viewer},
    rules::{Battle, Cause, Event, Hex, Pose, ShipId},
    tui::canvas::Canvas,
};

/// The frames that a shot is in the air.
const FLIGHT: i32 = 5;
/// Of an order that plays many turns, only the last few are shown.
const ENTRIES_SHOWN: usize = 4;

#[derive(Clone, Copy, Debug)]
enum Frame {
    Step(ShipId, Pose),
    Flight {
        from: Hex,
        to: Hex,
        flown: i32,
    },
    /// `dealt` is `None` where the viewer may not know it.
    Impact {
        at: Hex,
        hit: bool,
        dealt: Option<i32>,
    },
    /// She stops fighting, or leaves the map.
    Falls(ShipId),
}

#[derive(Clone, Debug)]
pub struct Film {
    frames: VecDeque<Frame>,
    /// Where each ship that moves has got to.
    poses: Vec<(ShipId, Pose)>,
    /// It shows a computer's turn.
    pub unbidden: bool,
}

impl Film {
    /// The film of `entries`, which led from the view `before` to the view `after`.
    pub fn of(entries: &[Entry], before: &Battle, after: &Battle) -> Option<Self> {
        let mut poses: Vec<_> = before
            .ships
            .iter()
            .chain(after.ships.iter().skip(before.ships.len()))
            .map(|ship| ship.pose)
            .collect();
        let mut film = Self {
            frames: VecDeque::new(),
            poses: Vec::new(),
            unbidden: entries.iter().all(|entry| entry.unbidden),
        };
        // A ship that has only now been sighted keeps the secret of how she came there.
        let lurked = |event: Event| {
            let ships = event.ships().into_iter().flatten();
            ships
                .filter_map(|ship| before.ships.get(usize::from(ship.0)))
                .any(|ship| ship.hidden && ship.veiled)
        };
        for (index, entry) in entries.iter().enumerate() {
            if index + ENTRIES_SHOWN <= entries.len() {
                film.frames.clear();
                film.poses.clear();
            }
            for &event in
                entry.events.iter().filter(|&&event| Viewer::witnesses(after, event) && !lurked(event))
            {
                film.shoot(event, &mut poses, after);
            }
        }
        // A single step is best shown at once.
        let worth_showing = film.frames.len() > usize::from(!film.unbidden);
        worth_showing.then(|| {
            film.enter();
            film
        })
    }

    fn shoot(&mut self, event: Event, poses: &mut [Pose], after: &Battle) {
        let at = |ship: ShipId| poses[usize::from(ship.0)].at;
        match event {
            Event::Moved { ship, to, .. } => {
                let from = std::mem::replace(&mut poses[usize::from(ship.0)], to.pose);
                if self.pose_of(ship).is_none() {
                    self.poses.push((ship, from));
                }
                self.frames.push_back(Frame::Step(ship, to.pose));
            }
            Event::OpenedFire { ship, target, .. } => {
                let (from, to) = (at(ship), at(target));
                self.frames.extend((1..=FLIGHT).map(|flown| Frame::Flight { from, to, flown }));
                self.frames.push_back(Frame::Impact { at: to, hit: false, dealt: None });
            }
            Event::Attacked { target, weapon, blow, .. } => {
                if weapon.is_none() {
                    self.frames.push_back(Frame::Impact { at: at(target), hit: false, dealt: None });
                }
                if let (Some(blow), Some(Frame::Impact { hit, dealt, .. })) = (blow, self.frames.back_mut()) {
                    *hit = true;
                    *dealt = (!after[target].veiled).then(|| dealt.unwrap_or(0).saturating_add(blow.dealt));
                }
            }
            Event::Damaged { ship, cause: Cause::Leaks | Cause::Gm, amount, .. } if !after[ship].veiled => {
                self.frames.push_back(Frame::Impact { at: at(ship), hit: true, dealt: Some(amount) });
            }
            Event::Struck { ship } | Event::Sank { ship } | Event::Escaped { ship } => {
                self.frames.push_back(Frame::Falls(ship))
            }
            _ => {}
        }
    }

    fn enter(&mut self) {
        if let Some(&Frame::Step(ship, pose)) = self.frames.front() {
            self.poses.iter_mut().filter(|(id, _)| *id == ship).for_each(|(_, now)| *now = pose);
        }
    }

    /// Goes on to the next frame. Returns whether there is one.
    pub fn advance(&mut self) -> bool {
        self.frames.pop_front();
        self.enter();
        !self.frames.is_empty()
    }

    pub fn frame_length(&self) -> Duration {
        Duration::from_millis(match self.frames.front() {
            Some(Frame::Step(..)) if self.unbidden => 90,
            Some(Frame::Step(..)) => 45,
            Some(Frame::Impact { .. }) => 380,
            _ => 35,
        })
    }

    /// Where the eye should be.
    pub fn focus(&self) -> Option<Hex> {
        match *self.frames.front()? {
            Frame::Step(_, pose) => Some(pose.at),
            Frame::Flight { to: at, .. } | Frame::Impact { at, .. } => Some(at),
            Frame::Falls(_) => None,
        }
    }

    pub fn moves_ships(&self) -> bool {
        self.unbidden || !self.poses.is_empty()
    }

    pub fn pose_of(&self, ship: ShipId) -> Option<Pose> {
        self.poses.iter().find(|(id, _)| *id == ship).map(|&(_, pose)| pose)
    }

    /// Whether the film has yet to reach the moment when she falls.
    pub fn still_fights(&self, ship: ShipId) -> bool {
        self.frames.iter().any(|frame| matches!(frame, Frame::Falls(id) if *id == ship))
    }

    pub(super) fn draw(&self, camera: &Camera, canvas: &mut Canvas) {
        let (theme, area) = (canvas.theme, camera.area());
        match self.frames.front() {
            Some(&Frame::Flight { from, to, flown }) => {
                let (from, to) = (camera.middle_of(from), camera.middle_of(to));
                // The bolt, and a trail behind it.
                for (behind, mark) in [(2, "·"), (1, "•"), (0, "●")] {
                    let along =
                        |from: i32, to: i32| from + (to - from) * (3 * flown - behind) / (3 * FLIGHT + 2);
                    stamp(canvas, area, (along(from.0, to.0), along(from.1, to.1)), mark, theme.key);
                }
            }
            Some(&Frame::Impact { at, hit, dealt }) => {
                let (text, style) = match dealt {
                    _ if !hit => (" ≈ miss ≈ ".into(), theme.spend),
                    Some(dealt @ 1..) => (format!(" ✶ -{dealt} ✶ "), theme.bad),
                    Some(_) => (" glances off ".into(), theme.text),
                    None => (" ✶ hit ✶ ".into(), theme.bad),
                };
                let (x, y) = camera.middle_of(at);
                let y = if y > i32::from(area.y) { y - 1 } else { y + 1 };
                stamp(canvas, area, (x - text.chars().count() as i32 / 2, y), &text, theme.page.patch(style));
            }
            _ => {}
        }
    }
}
