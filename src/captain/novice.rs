//! `Novice` closes to 4 hexes of the nearest enemy, turns a side to it if nothing bears, volleys
//! and bails.

use super::{Commanded, attempt, hold, nearest_enemy};
use crate::rules::{Battle, Contact, DiceSource, Order, Play, ShipId, Sink, Step};

const STAND_OFF: i32 = 4;

pub fn act<D: DiceSource, S: Sink>(play: &mut Play<D, S>, ship: ShipId) -> Commanded<D> {
    for held in play.battle()[ship].grappled.clone() {
        attempt(play, Order::Contact(Contact::Cut, held))?;
    }
    if let Some(enemy) = nearest_enemy(play.battle(), ship, |_| true) {
        for step in approach(play.battle(), ship, enemy) {
            attempt(play, step.into())?;
        }
    }
    attempt(play, Order::Lead)?;
    hold::act(play, ship)?;
    let own = &play.battle()[ship];
    let bailers = own.bailers_to_stay_dry().min(own.hands_to_bail());
    if bailers != own.bailers {
        attempt(play, Order::Bail(bailers))?;
    }
    Ok(())
}

fn approach(battle: &Battle, ship: ShipId, enemy: ShipId) -> Vec<Step> {
    let reach = battle.reach(ship);
    let on_the_map = reach.stops().iter().filter(|stop| !battle.off_the_map(stop.helm.pose));
    let best = on_the_map.min_by_key(|stop| {
        let pose = stop.helm.pose;
        let gap = battle[enemy].hull().map(|hex| hex.distance_to(pose.at)).min().unwrap_or(0);
        (gap.max(STAND_OFF), battle.volley_from(ship, pose, enemy).next().is_none(), reach.cost(stop))
    });
    best.map(|stop| reach.path(stop)).unwrap_or_default().into_iter().map(|(step, _)| step).collect()
}
