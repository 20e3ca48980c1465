//! `Runner` wants to get away: off the map, or out of range. She fires at whatever comes to bear.

use super::{
    Instruments, Intent, Plan,
    gunnery::total,
    guns::Sortie,
    lookout::near_enemies,
    search::{Quarry, Stop},
};
use crate::rules::{Battle, Captain, Edge, Objective, ShipId};

/// Whether she has a `Runner`, or her side wins by her escape.
#[inline]
pub fn must_flee(battle: &Battle, ship: ShipId) -> bool {
    battle[ship].captain == Captain::Runner
        || battle
            .goals
            .iter()
            .any(|goal| goal.objective == Objective::Escape(ship) && goal.side == battle[ship].side)
}

/// The edges of the map, best first: the nearest, unless she would have to run past an enemy.
fn edges(battle: &Battle, ship: ShipId, near: &[ShipId]) -> Option<[Edge; 4]> {
    /// How many hexes she would go round to avoid passing one enemy.
    const GAUNTLET: i32 = 40;
    let (chart, bow) = (battle.chart.as_ref()?, battle[ship].pose.at);
    let mut edges = Edge::ALL;
    edges.sort_by_key(|edge| {
        let way = edge.distance(chart, bow);
        let in_the_way = near.iter().map(|&enemy| battle[enemy].pose.at).filter(|&enemy| {
            let ahead = way - edge.distance(chart, enemy);
            ahead > 0 && 2 * ahead > enemy.distance_to(bow)
        });
        way + GAUNTLET * in_the_way.count() as i32
    });
    Some(edges)
}

pub fn plan(
    Instruments { search, pilot, ours, .. }: &mut Instruments,
    battle: &Battle,
    ship: ShipId,
    plan: &mut Plan,
) {
    /// In steps towards safety: what a hex between her and the nearest enemy is worth when she
    /// has a way out to make for, and what her whole broadside is.
    const SEA_ROOM: f32 = 0.4;
    const BROADSIDE: f32 = 0.5;
    const SAFE: f32 = 1e5;
    let near = near_enemies(battle, ship);
    let Some(&pursuer) = near.first().filter(|_| !plan.cut_free(battle, ship)) else { return };
    ours.tabulate(battle, ship, pursuer);
    let passage = edges(battle, ship, &near).and_then(|edges| pilot.passage_out(battle, ship, edges));
    let lead = |stop: &Stop| {
        near.iter().map(|&enemy| battle[enemy].pose.at.distance_to(stop.helm.pose.at)).min().unwrap_or(0)
    };
    let escapes = |stop: &Stop| battle.off_the_map(stop.helm.pose) || battle.out_of_touch(lead(stop));
    let worth = |stop: &Stop| {
        let pose = stop.helm.pose;
        let progress = match &passage {
            _ if escapes(stop) => SAFE,
            Some(passage) => SEA_ROOM * lead(stop) as f32 - passage.steps(pose) as f32,
            None => (lead(stop) + i32::from(pose.facing.faces_to(battle[pursuer].pose.at - pose.at))) as f32,
        };
        progress + BROADSIDE * total(stop.fire) / ours.firepower()
    };
    search.run(battle, ship, &Quarry::new(battle, ship, pursuer, ours, false), &mut ());
    let valued = search.stops().map(|(number, stop)| (number, worth(stop)));
    let Some((best, _)) = valued.reduce(|best, other| if other.1 > best.1 { other } else { best }) else {
        return;
    };
    let end = search.stop(best);
    let muster = Some(battle.bearing(end.helm.pose, pursuer)).filter(|_| !escapes(end));
    let path = &search.path(best);
    Sortie { path, target: pursuer, spare: false, ram: false, others: &near, muster }
        .write(battle, ship, plan);
    plan.intent = if escapes(end) { Intent::Escape } else { Intent::Flee };
}
