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
    tui::{
        Saving,
        canvas::{Canvas, Put, wrap},
        map::Map,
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

        self.board.frame(sea);
        let (board, scene) = (&self.board, self.board.scene(session));
        let film = board.film.as_ref();
        let overlay = board.overlay.as_ref().filter(|_| film.is_none_or(|film| !film.moves_ships()));
        Map {
            overlay,
            target: board.target,
            path: &board.path,
            film,
            ..Map::bare(&board.view, &board.camera)
        }
        .draw(canvas);
        self.dressing.draw(canvas, banner, &board.camera);
        header::draw(canvas, top, scene, saving, self.paused);
        log::draw(canvas, log_area, &board.log);
        self.draw_side(canvas, side, scene);
        self.draw_caption(canvas, sea);
        if let Some(forecaster) = board.shown_forecaster() {
            forecaster.draw(canvas, sea, &board.view);
        }
        draw_scrub_bar(canvas, scrub, session);
        canvas.hints(&self.hints(scene, session));

        if let Some(asking) = self.question(session) {
            self.tray.draw(canvas, left, scene, asking);
        } else if let Some(dialog) = self.dialogs.last_mut() {
            dialog.draw(canvas, scene);
        }
        let in_the_way = self.question(session).is_some() || !self.dialogs.is_empty();
        match &self.notice {
            Some(notice) if in_the_way => draw_notice(canvas, Rect { height: 3, ..area }, notice, true),
            Some(notice) => draw_notice(canvas, sea, notice, false),
            None => {}
        }
    }

    /// The acting ship gets what she needs, then the target, and the initiative list what is left.
    fn draw_side(&self, canvas: &mut Canvas, area: Rect, scene: Scene) {
        const LEAST_LIST: u16 = 4;
        let least_target = if area.height >= 34 { (area.height * 2 / 5).min(22) } else { 7 };
        let theme = canvas.theme;
        let panel = scene.battle.active().map(|ship| ShipPanel::new(theme, scene, ship, area.width));
        let (singly, grouped) = panel.as_ref().map_or((0, 0), ShipPanel::heights);
        let list = initiative::listed(scene.battle).len().min(1000) as u16 + 2;
        let room = area.height.saturating_sub(least_target);
        let ship = if singly + list.min(6) <= room {
            singly
        } else {
            grouped.min(area.height.saturating_sub(LEAST_LIST + 5))
        };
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
        target::draw(canvas, rest, scene, self.board.odds.as_ref());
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

fn draw_notice(canvas: &mut Canvas, room: Rect, notice: &Notice, at_top: bool) {
    let theme = canvas.theme;
    let lines = wrap(notice.line(theme), room.width.saturating_sub(2), 2);
    let height = (lines.len() as u16).min(room.height);
    let area = Rect { y: if at_top { room.y } else { room.bottom() - height }, height, ..room };
    canvas.wipe(area, theme.bar);
    canvas.lines(area.inner(Margin::new(1, 0)), lines);
}
