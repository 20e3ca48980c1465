//! Who captains each side and each ship, and whose dice are real.

use super::{Dialog, Input, Reply, overrule::for_the_gm};
use crate::{
    language::{complete, describe_setting, quoted},
    rules::{Battle, Setting, Ship},
    tui::{
        canvas::Canvas,
        keys::Action,
        scene::Scene,
        widgets::fields::{Field, Fields},
    },
};

#[derive(Default)]
pub struct WhoPlays {
    fields: Fields,
}

impl WhoPlays {
    pub fn open(scene: Scene) -> Reply {
        for_the_gm(scene, Self::default())
    }
}

/// The rows, and for each the order that sets it, less its value.
fn rows(battle: &Battle) -> (Vec<Field>, Vec<String>) {
    let mut rows = Vec::new();
    let mut add = |label: &str, order: String, ships: &[&Ship]| {
        for setting in
            [|ship: &Ship| Setting::Captain(ship.captain), |ship: &Ship| Setting::RealDice(ship.real_dice)]
        {
            let alike = ships.iter().all(|ship| setting(ship) == setting(ships[0]));
            for (field, value) in describe_setting(battle, &setting(ships[0])) {
                let value = if alike { value } else { "mixed".into() };
                rows.push((Field { label: format!("{label}: {field}"), value }, format!("{order} {field} ")));
            }
        }
    };
    let fleet = |side| battle.ships_of(side).filter(|ship| ship.present()).collect::<Vec<_>>();
    let fleets: Vec<_> = battle
        .side_ids()
        .map(|side| (&battle[side], fleet(side)))
        .filter(|(_, ships)| !ships.is_empty())
        .collect();
    for (side, ships) in &fleets {
        add(side, format!("fleet {}", quoted(side)), ships);
    }
    for ship in fleets.iter().filter(|(_, ships)| ships.len() > 1).flat_map(|(_, ships)| ships) {
        add(&format!("  {}", ship.name), format!("set {}", quoted(&ship.name)), &[ship]);
    }
    rows.into_iter().unzip()
}

impl Dialog for WhoPlays {
    fn input(&mut self, input: &Input, scene: Scene) -> Reply {
        if input.action() == Some(Action::Close) && !self.fields.is_editing() {
            return Reply::Close;
        }
        let (rows, orders) = rows(scene.battle);
        let value = self.fields.input(input, &rows, |row| complete(&orders[row], scene.context()).1);
        value.map_or(Reply::Stay, |(row, value)| Reply::Amend(format!("{}{value}", orders[row])))
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: Scene) {
        let (rows, _) = rows(scene.battle);
        let inner = canvas.dialog("Who plays: Human is you, the rest the computer", 48, rows.len());
        self.fields.draw(canvas, inner, &rows);
        canvas.hints(&self.fields.hints());
    }
}
