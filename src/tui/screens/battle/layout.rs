//! Drawing the battle screen: where each panel goes at each size.

use ratatui::{
    layout::{Constraint, Layout, Margin, Rect},
    text::Line,
};

use super::{BattleScreen, Mode, Notice, replay::draw_scrub_bar};
use crate::{
    history::Session,
    language::count,
    rules::Square,
    sim::Odds,
    tui::{
        Saving,
        canvas::{Canvas, Put, wrap},
        map::{Map, Overlay},
        scene::Scene,
        widgets::{header, initiative, log, ship::ShipPanel, target},
    },
};

impl BattleScreen {
    pub fn draw(&mut self, canvas: &mut Canvas, session: &Session, saving: &Saving) {
        use Constraint::{Fill, Length};
        self.board.sync(session, self.animate);
        let area = canvas.area();
        let scrub_rows = u16::from(matches!(self.mode, Mode::Replay { .. }));
        let [top, banner, body, scrub, _] = area.layout(&Layout::vertical([
            Length(1),
            Length(self.dressing.rows),
            Fill(1),
            Length(scrub_rows),
            Length(1),
        ]));
        let side_width = if area.width >= 110 { 40 } else { 29 };
        let [left, side] = body.layout(&Layout::horizontal([Fill(1), Length(side_width)]));
        let [sea, log_area] =
            left.layout(&Layout::vertical([Fill(1), Length((area.height / 5 + 1).min(14))]));

        // An order that waits for dice is shown as far as it has got.
        let asking = self.question(session);
        let pending = asking.map(|asking| self.board.viewer.view(&asking.battle));
        self.board.frame(sea);
        if let Some((view, asking)) =
            pending.as_ref().zip(asking).filter(|(view, asking)| view[asking.roll.ship].present())
        {
            self.board.camera.keep(view[asking.roll.ship].pose.at, 1);
        }
        let (board, mut scene) = (&self.board, self.board.scene(session));
        let same_turn = pending.as_ref().is_none_or(|view| view.active() == board.view.active());
        if let Some(view) = &pending {
            (scene.battle, scene.target) = (view, scene.target.filter(|_| same_turn));
        }
        let film = board.film.as_ref().filter(|_| pending.is_none());
        let still = |overlay: &&Overlay| {
            let stands = scene.battle[overlay.ship].pose == board.view[overlay.ship].pose;
            stands && same_turn && film.is_none_or(|film| !film.moves_ships())
        };
        let (overlay, map) = (board.overlay.as_ref().filter(still), Map::bare(scene.battle, &board.camera));
        Map { overlay, target: scene.target, path: &board.path, film, ..map }.draw(canvas);
        self.dressing.draw(canvas, banner, &board.camera);
        header::draw(canvas, top, scene, saving, self.paused);
        log::draw(canvas, log_area, &board.log);
        draw_side(canvas, side, scene, board.odds.as_ref().filter(|_| pending.is_none()));
        self.draw_caption(canvas, sea);
        if let Some(forecaster) = board.shown_forecaster() {
            forecaster.draw(canvas, sea, &board.view);
        }
        draw_scrub_bar(canvas, scrub, session);
        canvas.hints(&self.hints(scene, session));

        if let Some(asking) = asking {
            return self.tray.draw(canvas, left, scene, asking, self.notice.as_ref());
        }
        let dialog = self.dialogs.last_mut().filter(|_| !self.dressing.covered);
        // Over the oldest lines of the log, where it hides no ship.
        let room =
            if dialog.is_some() { Rect { height: 4, ..area } } else { log_area.inner(Margin::new(1, 1)) };
        if let Some(dialog) = dialog {
            dialog.draw(canvas, scene);
        }
        if let Some(notice) = &self.notice {
            draw_notice(canvas, room, notice);
        }
    }

    /// In the map's corner: whose overlay it is, or the hex under the mouse and what it costs.
    fn draw_caption(&self, canvas: &mut Canvas, sea: Rect) {
        let (theme, board) = (canvas.theme, &self.board);
        let overlay = board.overlay.as_ref();
        let line = match (overlay.filter(|_| board.threat), self.pointer.over) {
            (Some(overlay), _) => Line::default()
                .put(theme.bad, format_args!(" {}'s arcs and reach ", board.view[overlay.ship].name)),
            (None, Some(hex)) => {
                let Square(column, row) = hex.into();
                let way = overlay
                    .and_then(|overlay| Some((&overlay.reach, overlay.reach.cheapest(hex, None)?)))
                    .filter(|_| !board.path.is_empty());
                let cost = way.map(|(reach, stop)| {
                    format!("{}, facing {} ", count(reach.cost(stop), "point"), stop.helm.pose.facing)
                });
                Line::default()
                    .put(theme.faint, format_args!(" ({column}, {row}) "))
                    .put(theme.spend, cost.unwrap_or_default())
            }
            (None, None) => return,
        };
        let corner = Rect { width: line.width() as u16, height: 1, ..sea }.intersection(sea);
        canvas.wipe(corner, theme.page);
        canvas.render(line, corner);
    }
}

/// The acting ship gets what she needs, then the target, and the initiative list what is left.
fn draw_side(canvas: &mut Canvas, area: Rect, scene: Scene, odds: Option<&Odds>) {
    const LEAST_LIST: u16 = 4;
    let least_target = if area.height >= 34 { (area.height * 2 / 5).min(22) } else { 7 };
    let theme = canvas.theme;
    let panel = scene.battle.active().map(|ship| ShipPanel::new(theme, scene, ship, area.width));
    let [whole, singly, grouped] = panel.as_ref().map_or([0; 3], ShipPanel::heights);
    let list = initiative::listed(scene.battle).len().min(1000) as u16 + 2;
    let room = area.height.saturating_sub(least_target);
    let roomy = [whole, singly].into_iter().find(|ship| ship + list.min(6) <= room);
    let ship = roomy.unwrap_or(grouped.min(area.height.saturating_sub(LEAST_LIST + 5)));
    let list = list.min(room.saturating_sub(ship).max(LEAST_LIST));
    let [list, ship, rest] = area.layout(&Layout::vertical([
        Constraint::Length(list),
        Constraint::Length(ship),
        Constraint::Fill(1),
    ]));
    initiative::draw(canvas, list, scene);
    if let Some(panel) = panel {
        panel.draw(canvas, ship);
    }
    target::draw(canvas, rest, scene, odds);
}

fn draw_notice(canvas: &mut Canvas, room: Rect, notice: &Notice) {
    let lines = wrap(notice.line(canvas.theme), room.width.saturating_sub(2), 2);
    // A long one grows upwards.
    let height = (lines.len() as u16).min(room.bottom());
    let area = Rect { y: room.y.min(room.bottom() - height), height, ..room };
    canvas.wipe(area, canvas.theme.bar);
    canvas.lines(area.inner(Margin::new(1, 0)), lines);
}
