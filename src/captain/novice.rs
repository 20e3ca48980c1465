//! `Novice` closes to 4 hexes of the nearest enemy, turns a side to it if nothing bears, volleys
//! and bails.

use std::cmp::Reverse;

use super::{Instruments, Intent, Plan, hold, lookout::nearest_enemy, search::Quarry};
use crate::rules::{Battle, Order, Pose, ShipId};

const STAND_OFF: i32 = 4;

pub fn plan(
    Instruments { search, pilot, ours, .. }: &mut Instruments,
    battle: &Battle,
    ship: ShipId,
    plan: &mut Plan,
) {
    if plan.cut_free(battle, ship) || plan.offer(battle, Order::Lead, Intent::MakeReady) {
        return;
    }
    let Some(enemy) = nearest_enemy(battle, ship, battle[ship].pose, |_| true) else { return };
    let passage = pilot.passage_to(battle, ship, battle[enemy].pose.at);
    // How far she has still to go, and how many faces she is off the way there.
    let remoteness = |pose: Pose| {
        let nearest = battle[enemy].hull().min_by_key(|hex| hex.distance_to(pose.at)).unwrap_or(pose.at);
        let gap = nearest.distance_to(pose.at);
        let in_sight = || battle.chart.as_ref().is_none_or(|chart| !chart.blocks(pose.at, nearest));
        match &passage {
            _ if gap <= STAND_OFF && in_sight() => (0, 0),
            Some(passage) => (1 + passage.steps(pose), 0),
            None => (gap, pose.facing.faces_to(nearest - pose.at)),
        }
    };
    ours.clear();
    search.run(battle, ship, &Quarry::new(battle, ship, enemy, ours, false), &mut ());
    let on_the_map = search.stops().filter(|(_, stop)| !battle.off_the_map(stop.helm.pose));
    let best = on_the_map.min_by_key(|(_, stop)| {
        let (pose, (far, faces)) = (stop.helm.pose, remoteness(stop.helm.pose));
        (far, !battle.has_volley(ship, pose, enemy), faces, Reverse(stop.helm.points))
    });
    let Some((best, stop)) = best else { return };
    search.path(best).iter().filter_map(|leg| leg.step).for_each(|step| plan.add(step.into()));
    let target = hold::target(battle, ship, stop.helm.pose);
    plan.orders.extend(target.map(Order::Volley));
    plan.intent = target.map_or(Intent::Close(enemy), Intent::Fire);
}
