//! Keys that change what is shown, and nothing in the battle.

use super::{BattleScreen, Mode, PLAYING, REPLAYING, framing::Tracking};
use crate::{
    history::{Session, Viewer},
    rules::SideId,
    tui::{
        dialogs::{briefing::Briefing, help::Help, log::Log, sheet::Sheet},
        keys::Action,
        widgets::forecast::Forecaster,
    },
};

impl BattleScreen {
    pub(super) fn look(&mut self, action: Action, session: &Session) {
        let (live, zoom) = (self.mode == Mode::Play, self.board.camera.zoom());
        match action {
            Action::NextTarget | Action::PreviousTarget => {
                self.board.next_target(action == Action::NextTarget)
            }
            Action::Threat => self.board.toggle_threat(),
            Action::Close if self.board.threat => self.board.toggle_threat(),
            Action::Close => (self.board.path, self.board.forecaster) = (Vec::new(), None),
            Action::Odds if self.board.viewer != Viewer::Gm => self.warn("the odds are for the GM's view"),
            Action::Odds if self.board.forecaster.is_some() => self.board.forecaster = None,
            Action::Odds => self.board.forecaster = Some(Forecaster::new(&self.board.view)),
            Action::Sheet => self.dialogs.push(Box::new(Sheet::new(self.subject(), live))),
            Action::Log => self.dialogs.push(Box::new(Log::new(self.board.scene(session)))),
            Action::Briefing => self.dialogs.push(Box::new(Briefing::default())),
            Action::Help => self.dialogs.push(Box::new(Help::new(if live { PLAYING } else { REPLAYING }))),
            Action::PlayersView if self.board.viewer != Viewer::Gm => self.board.look_as(Viewer::Gm, session),
            Action::PlayersView | Action::NextSide => {
                let side = match self.board.viewer {
                    Viewer::Players(SideId(side)) => SideId((side + 1) % session.battle().sides.len() as u16),
                    _ => session.setup().players,
                };
                self.board.look_as(Viewer::Players(side), session);
            }
            Action::ZoomIn => self.board.zoom(zoom.nearer(), None),
            Action::ZoomOut => self.board.zoom(zoom.farther(), None),
            Action::Pan(columns, rows) => {
                self.board.camera.pan(12 * i32::from(columns), 6 * i32::from(rows));
                self.board.tracking = Tracking::Free;
            }
            Action::Follow => self.board.tracking = Tracking::Follow,
            Action::FitAll => self.board.tracking = Tracking::FitAll,
            _ => self.referred.push(action),
        }
    }
}
