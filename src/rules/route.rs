//! Everywhere that a ship can get to this turn, and the cheapest way there.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use strum::VariantArray;

use super::{Battle, Facing, Helm, Hex, Refusal, ShipId, Square, Step};

/// A position that a ship can reach.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub helm: Helm,
    steps: u16,
    /// The stop before this one, and the step from it.
    from: Option<(usize, Step)>,
}

/// Every legal end to a move, found by trying each step with the rule that orders use.
#[derive(Clone, Debug)]
pub struct Reach {
    stops: Vec<Stop>,
}

impl Reach {
    /// The first is where she is now.
    pub fn stops(&self) -> &[Stop] {
        &self.stops
    }

    pub fn cost(&self, stop: &Stop) -> u16 {
        self.stops[0].helm.points - stop.helm.points
    }

    /// The way with the fewest points, then the fewest steps, then the longest run at its end.
    pub fn cheapest(&self, at: Hex, facing: Option<Facing>) -> Option<&Stop> {
        let there = self.stops.iter().filter(|stop| stop.helm.pose.at == at);
        there
            .filter(|stop| facing.is_none_or(|facing| stop.helm.pose.facing == facing))
            .min_by_key(|stop| (self.cost(stop), stop.steps, Reverse(stop.helm.run)))
    }

    /// Each step on the way to `stop`, with where it leads.
    pub fn path(&self, stop: &Stop) -> Vec<(Step, Helm)> {
        let back = std::iter::successors(Some(stop), |stop| stop.from.map(|(before, _)| &self.stops[before]));
        let mut path: Vec<_> = back.filter_map(|stop| Some((stop.from?.1, stop.helm))).collect();
        path.reverse();
        path
    }
}

impl Battle {
    /// Where the acting ship can still go, or any other in her next turn.
    pub fn reach(&self, ship: ShipId) -> Reach {
        let start = self.helm(ship);
        let mut stops = vec![Stop { helm: start, steps: 0, from: None }];
        // Runs that are long enough to turn and to ram on are all alike.
        let long_run = self[ship].rating().max(super::RAMMING_RUN);
        let key = |helm: Helm| Helm { run: helm.run.min(long_run), ..helm };
        let mut seen = FxHashSet::from_iter([key(start)]);
        let mut next = 0;
        while let Some(&Stop { helm, steps, .. }) = stops.get(next).filter(|_| self[ship].can_act()) {
            for &step in Step::VARIANTS.iter().filter(|_| !self.off_the_map(helm.pose)) {
                if let Some(helm) = self.step(ship, helm, step).ok().filter(|&to| seen.insert(key(to))) {
                    stops.push(Stop { helm, steps: steps + 1, from: Some((next, step)) });
                }
            }
            next += 1;
        }
        Reach { stops }
    }

    pub(super) fn route(
        &self,
        ship: ShipId,
        at: Square,
        facing: Option<Facing>,
    ) -> Result<Vec<Step>, Refusal> {
        let reach = self.reach(ship);
        let Some(stop) = reach.cheapest(at.into(), facing) else {
            let shallow =
                self.terrain(at.into()).filter(|terrain| !terrain.floats(self[ship].class.draft_ft));
            return Err(match (self.check_step(ship, Step::Forward), shallow) {
                (Err(held @ (Refusal::Grappled { .. } | Refusal::Sheared)), _) => held,
                (_, Some(terrain)) => Refusal::Aground { at, terrain },
                _ => Refusal::OutOfReach { at, facing },
            });
        };
        Ok(reach.path(stop).into_iter().map(|(step, _)| step).collect())
    }
}
