//! The form that overrules anything about a ship. Each change is a `set` order.

use super::{Dialog, Input, Reply, sheet::neighbour};
use crate::{
    history::Viewer,
    language::{complete, quoted, settings_of},
    rules::ShipId,
    tui::{
        canvas::Canvas,
        keys::{Action, key_for},
        scene::Scene,
        widgets::fields::{Field, Fields},
    },
};

pub struct Overrule {
    ship: ShipId,
    fields: Fields,
}

/// Opens a dialog that shows the GM's secrets, unless the players are looking.
pub fn for_the_gm(scene: Scene, dialog: impl Dialog + 'static) -> Reply {
    match scene.viewer {
        Viewer::Gm => Reply::Replace(Box::new(dialog)),
        _ => Reply::Complain(format!(
            "that is for the GM's view: {} changes to it",
            key_for(Action::PlayersView)
        )),
    }
}

impl Overrule {
    pub fn open(scene: Scene, ship: ShipId) -> Reply {
        for_the_gm(scene, Self { ship, fields: Fields::default() })
    }

    fn rows(&self, scene: Scene) -> Vec<Field> {
        settings_of(scene.battle, self.ship)
            .into_iter()
            .map(|(label, value)| Field { label, value })
            .collect()
    }
}

impl Dialog for Overrule {
    fn input(&mut self, input: &Input, scene: Scene) -> Reply {
        match input.action().filter(|_| !self.fields.is_editing()) {
            Some(Action::Close) => return Reply::Close,
            Some(Action::Switch) => self.ship = neighbour(scene.battle, self.ship, true),
            _ => {}
        }
        let (rows, ship) = (self.rows(scene), &scene.battle[self.ship]);
        let order = |row: usize| format!("set {} {} ", quoted(&ship.name), rows[row].label);
        let choices = |row: usize| {
            let words = complete(&order(row), scene.context()).1;
            // `weapon` stands for one station for each weapon, and `crew` for no bonus of one's own.
            let expand = |word: String| match &*word {
                "weapon" => (1..=ship.weapons.len()).map(|number| format!("weapon {number}")).collect(),
                "crew" => Vec::new(),
                _ => vec![word],
            };
            words.into_iter().flat_map(expand).collect()
        };
        match self.fields.input(input, &rows, choices) {
            Some((row, value)) => {
                let is_name = ["name", "side"].contains(&&*rows[row].label) && !value.starts_with('"');
                Reply::Amend(order(row) + &if is_name { quoted(value.trim()) } else { value })
            }
            None => Reply::Stay,
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: Scene) {
        let mut rows = self.rows(scene);
        for row in &mut rows {
            (row.label, row.value) =
                (row.label.replace('_', " ").replace('"', ""), row.value.replace('"', ""));
        }
        let inner = canvas.dialog(&format!("Overrule {}", scene.battle[self.ship].name), 58, rows.len());
        self.fields.draw(canvas, inner, &rows);
        let mut hints = self.fields.hints();
        if !self.fields.is_editing() {
            hints.insert(2, (Action::Switch, "next ship"));
        }
        canvas.hints(&hints);
    }
}
