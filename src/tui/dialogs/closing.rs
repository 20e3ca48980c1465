//! The closing screen: who won, and what became of each ship.

use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::{Dialog, Input, Reply};
use crate::{
    language::{count, describe_outcome},
    rules::{Battle, ShipId},
    tui::{
        canvas::{Canvas, Put, fit, wrap},
        keys::{Action, Scope},
        scene::Scene,
        theme::{Theme, sigil},
        widgets::{hull_bar, list::List, plight},
    },
};

const WIDTH: u16 = 66;

#[derive(Default)]
pub struct Closing {
    list: List,
}

fn fate(theme: &Theme, battle: &Battle, id: ShipId, name_width: usize) -> Vec<Line<'static>> {
    let ship = &battle[id];
    let mut line = Line::default()
        .put(
            theme.side(ship.side).bold(),
            format_args!("{} {}  ", sigil(ship.side), fit(&ship.name, name_width)),
        )
        .put(theme.text, fit(&plight(battle, id).unwrap_or("afloat".into()), 10));
    if ship.veiled {
        return vec![line];
    }
    if !ship.sunk() {
        line.extend(hull_bar(theme, ship, 8).spans);
        line = line.put(theme.text, format_args!(" {}/{}", ship.hp, ship.full_hp));
        let lost = ship.starting_crew.saturating_sub(ship.crew);
        line = line.put(theme.faint, if lost > 0 { format!(", {lost} crew lost") } else { String::new() });
    }
    let down = ship.heroes.iter().filter(|hero| hero.down());
    std::iter::once(line)
        .chain(down.map(|hero| Line::default().put(theme.bad, format_args!("    {} is down", hero.name))))
        .collect()
}

impl Dialog for Closing {
    fn input(&mut self, input: &Input, _: Scene) -> Reply {
        if input.action().is_some_and(|action| self.list.steer(action, usize::MAX)) {
            return Reply::Stay;
        }
        match input.action_in(&[Scope::Closing, Scope::Table, Scope::Looking, Scope::Everywhere]) {
            Some(
                action @ (Action::Report | Action::Export | Action::Log | Action::Help | Action::PlayersView),
            ) => Reply::Also(action),
            Some(
                action @ (Action::Replay | Action::Undo | Action::UndoTurn | Action::Prompt | Action::Leave),
            ) => Reply::Act(action),
            Some(Action::Close) => Reply::Close,
            // Not Enter, which is so often pressed straight after the last volley.
            _ => Reply::Stay,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: Scene) {
        let (theme, battle) = (canvas.theme, scene.battle);
        let mut lines = vec![Line::default()];
        lines.extend(
            scene
                .outcome()
                .into_iter()
                .flat_map(|outcome| wrap(theme.line(&describe_outcome(battle, outcome)), WIDTH, 0)),
        );
        let seed = scene.seed().map(|seed| format!(", seed {seed}")).unwrap_or_default();
        let turns = battle.turns_played();
        lines.extend([
            Line::default().put(theme.faint, format_args!("after {}{seed}", count(turns, "turn"))),
            Line::default(),
        ]);
        let mut ships: Vec<_> = battle.ids().filter(|&ship| !battle[ship].removed).collect();
        ships.sort_by_key(|&ship| battle[ship].side);
        let name_width = ships.iter().map(|&ship| battle[ship].name.width()).max().unwrap_or(0).min(16);
        lines.extend(ships.into_iter().flat_map(|ship| fate(theme, battle, ship, name_width)));
        lines.push(Line::default());
        let inner = canvas.dialog("The battle is over", WIDTH, lines.len());
        self.list.scroll(canvas, inner, lines);
        let hints =
            [Action::Leave, Action::Replay, Action::Report, Action::Export, Action::Undo, Action::Log]
                .map(|action| (action, ""));
        canvas.hints(&[&hints[..], &[(Action::Close, "play on")]].concat());
    }
}
