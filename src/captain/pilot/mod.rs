//! The way round land and shoals, and out to the edge of the map.
//!
//! Steps are counted back from the destination over every hex and facing in which the hull fits, so
//! a long ship is never led into a cove that she could not turn in. On a small chart a count is
//! exact, and serves any ship of that hull. On a large one it heads for the ship that asks, so that
//! it costs as much as the way is long, and not as the sea is wide.

mod count;
mod destination;
mod steps;

use std::{hash::BuildHasher, sync::Arc};

use rustc_hash::FxBuildHasher;

use self::{
    count::{Count, Question, Sounding},
    destination::Destination,
    steps::Steps,
};
use super::Effort;
use crate::rules::{Battle, Chart, Edge, Hex, Pose, ShipId};

/// The hexes of the largest chart that is counted exactly.
const SMALL_CHART: usize = 64 * 64;
/// The hexes of all counts together, which bounds their memory to about 16 MB.
const HEXES_KEPT: usize = (8 << 20) / 6;

#[derive(Clone, Debug, Default)]
pub struct Pilot {
    absent: bool,
    chart: Option<Arc<Chart>>,
    counts: Vec<Count>,
    pub effort: Effort,
}

/// How far it is to one destination from anywhere that a ship could get to this turn.
pub struct Passage<'a> {
    steps: &'a Steps,
    /// Anywhere farther is a wrong turning, and it does not matter how wrong.
    limit: u16,
}

impl Passage<'_> {
    /// Hexes forward and faces turned.
    #[inline]
    pub fn steps(&self, pose: Pose) -> i32 {
        self.steps.at(pose).map_or(self.limit, |steps| steps.min(self.limit)).into()
    }
}

impl Pilot {
    /// One who never has a passage to offer.
    pub fn absent() -> Self {
        Self { absent: true, ..Self::default() }
    }

    /// The way to `hex`, or as near it as she can get. `None` if she may as well steer straight.
    #[inline]
    pub fn passage_to(&mut self, battle: &Battle, ship: ShipId, hex: Hex) -> Option<Passage<'_>> {
        /// Farther off than this, a long hull has no need to pick her way down a clear line.
        const OFFING: i32 = 30;
        battle.chart.as_ref().filter(|_| !self.absent)?;
        let own = &battle[ship];
        let nimble = own.class.hull_hexes() == 1 || own.pose.at.distance_to(hex) > OFFING;
        if nimble && own.pose.at.line_to(hex).all(|hex| battle.floats(own, hex)) {
            return None;
        }
        self.passage(battle, ship, &[0, 3, 9, 18].map(|hexes| Destination::Near(hex, hexes)))
    }

    /// The way off the map by the first of `edges` that she can reach.
    pub fn passage_out(&mut self, battle: &Battle, ship: ShipId, edges: [Edge; 4]) -> Option<Passage<'_>> {
        self.passage(battle, ship, &edges.map(Destination::Over))
    }

    /// The way to the first of `destinations` that she can reach.
    fn passage(&mut self, battle: &Battle, id: ShipId, destinations: &[Destination]) -> Option<Passage<'_>> {
        let (chart, ship, points) = (battle.chart.as_ref()?, &battle[id], battle.helm(id).points);
        let hexes = chart.columns() * chart.rows();
        if !self.chart.as_ref().is_some_and(|known| Arc::ptr_eq(known, chart)) {
            self.chart = Some(chart.clone());
            self.counts.clear();
            let kept = if hexes > SMALL_CHART { 1 } else { (HEXES_KEPT / hexes.max(1)).min(1024) };
            self.counts.resize(kept, Count::default());
        }
        let hull = (ship.class.length(), ship.class.hull_hexes(), ship.class.draft_ft.to_bits());
        let focus = (hexes > SMALL_CHART).then_some((ship.pose.at, i32::from(points) + 6));
        let (slot, limit) = destinations.iter().find_map(|&destination| {
            let question = Question { destination, hull, focus };
            let slot = (FxBuildHasher.hash_one(question) % self.counts.len() as u64) as usize;
            let mut sounding =
                Sounding { battle, chart, ship, count: &mut self.counts[slot], effort: &mut self.effort };
            sounding.ask(question);
            Some((slot, sounding.count_past_her(2 * points + 4)?))
        })?;
        Some(Passage { steps: &self.counts[slot].steps, limit })
    }
}
