//! The terms of a battle and its result, in words.

use super::{Line, Tone, count};
use crate::rules::{ArcWidth, Battle, Objective, Outcome, TurnCost, Victory};

pub fn describe_outcome(battle: &Battle, outcome: Outcome) -> Line {
    let (side, victory) = match outcome {
        Outcome::Won(side, victory) => (side, victory),
        Outcome::NobodyLeft => return Line::new().strong("A draw").plain(": no ship is left fighting"),
        Outcome::OutOfTime => return Line::new().strong("A draw").plain(": time has run out"),
    };
    let line = Line::new().strong("Victory to ").toned(Tone::Side(side), &battle[side]).plain(": ");
    match victory {
        Victory::LastFighting => line.plain("no enemy is left fighting"),
        Victory::Goal(Objective::Escape(ship)) => line.ship(&battle[ship]).plain(" got away"),
        Victory::Goal(Objective::Take(ship)) => line.ship(&battle[ship]).plain(" is taken"),
        Victory::Goal(Objective::Last(turns)) => {
            line.plain(format_args!("they held out for {}", count(turns, "turn")))
        }
    }
}

pub fn describe_goal(battle: &Battle, objective: Objective) -> String {
    match objective {
        Objective::Escape(ship) => format!("get {} away", battle[ship].name),
        Objective::Take(ship) => format!("take {}", battle[ship].name),
        Objective::Last(turns) => format!("last {}", count(turns, "turn")),
    }
}

/// Each house rule that is in force, in a few words.
pub fn describe_house_rules(battle: &Battle) -> Vec<String> {
    let house = battle.house_rules;
    let in_force = [
        (house.hull_percent != 100).then(|| format!("hulls {}%", house.hull_percent)),
        (house.arcs == ArcWidth::Ninety).then(|| "90-degree arcs".into()),
        (house.turn_cost == TurnCost::Rating && battle.rules.has_crews()).then(|| "turns cost rating".into()),
    ];
    in_force.into_iter().flatten().collect()
}
