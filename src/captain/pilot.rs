//! The way round land and shoals, and out to the edge of the map.
//!
//! Steps are counted back from the destination over every hex and facing in which the hull fits, so
//! a long ship is never led into a cove that she could not turn in. Counting goes only as far as a
//! question needs, and is kept for the next one.

use std::{collections::VecDeque, hash::BuildHasher, sync::Arc};

use rustc_hash::FxBuildHasher;
use strum::VariantArray;

use crate::rules::{Battle, Chart, Facing, Hex, Pose, Ship, ShipId, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Destination {
    /// Within so many hexes of this one, with a clear view of it.
    Near(Hex, u16),
    Over(Edge),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edge {
    East,
    West,
    North,
    South,
}

impl Edge {
    pub const ALL: [Self; 4] = [Self::East, Self::West, Self::North, Self::South];

    /// The rows or columns between `hex` and this edge of `chart`.
    pub fn distance(self, chart: &Chart, hex: Hex) -> i32 {
        let Square(column, row) = hex.into();
        [chart.columns() as i32 - 1 - column, column, row, chart.rows() as i32 - 1 - row][self as usize]
    }

    fn squares(self, chart: &Chart) -> impl Iterator<Item = Square> {
        let (columns, rows) = (chart.columns() as i32, chart.rows() as i32);
        let length = if matches!(self, Self::East | Self::West) { rows } else { columns };
        (0..length).map(move |n| {
            [Square(columns - 1, n), Square(0, n), Square(n, 0), Square(n, rows - 1)][self as usize]
        })
    }
}

/// All that a count depends on, besides the chart: the destination, length, hexes and draft.
type Question = (Destination, u8, u8, u32);

const UNREACHED: u16 = u16::MAX;
const AGROUND: u16 = u16::MAX - 1;

#[derive(Clone, Debug, Default)]
struct Count {
    question: Option<Question>,
    /// For each hex of the chart, row by row, and each facing.
    steps: Vec<u16>,
    frontier: VecDeque<(Pose, u16)>,
}

#[derive(Clone, Debug, Default)]
pub struct Pilot {
    absent: bool,
    chart: Option<Arc<Chart>>,
    counts: Vec<Count>,
}

/// How far it is to one destination from anywhere that a ship could get to this turn.
pub struct Passage<'a> {
    chart: &'a Chart,
    steps: &'a [u16],
    /// Anywhere farther is a wrong turning, and it does not matter how wrong.
    limit: u16,
}

impl Passage<'_> {
    /// Hexes forward and faces turned.
    #[inline]
    pub fn steps(&self, pose: Pose) -> i32 {
        place(self.chart, pose).map_or(self.limit, |place| self.steps[place].min(self.limit)).into()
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
        /// The entries of all counts together, which bounds their memory to 16 MB or one count.
        const MOST_ENTRIES: usize = 8 << 20;
        let (chart, ship) = (battle.chart.as_ref()?, &battle[id]);
        if !self.chart.as_ref().is_some_and(|known| Arc::ptr_eq(known, chart)) {
            self.chart = Some(chart.clone());
            self.counts.clear();
            self.counts.resize((MOST_ENTRIES / entries(chart).max(1)).clamp(1, 1024), Count::default());
        }
        let (here, margin) = (place(chart, ship.pose)?, 2 * battle.helm(id).points + 4);
        let (slot, limit) = destinations.iter().find_map(|&to| {
            let question = (to, ship.class.length(), ship.class.hull_hexes(), ship.class.draft_ft.to_bits());
            let slot = (FxBuildHasher.hash_one(question) % self.counts.len() as u64) as usize;
            let mut sounding = Sounding { battle, chart, ship, count: &mut self.counts[slot] };
            sounding.ask(question);
            sounding.count_while(|steps, _| steps[here] == UNREACHED);
            let limit = sounding.count.steps[here].checked_add(margin).filter(|&limit| limit < AGROUND)?;
            sounding.count_while(|_, next| next < limit);
            Some((slot, limit))
        })?;
        Some(Passage { chart: self.chart.as_ref()?, steps: &self.counts[slot].steps, limit })
    }
}

fn entries(chart: &Chart) -> usize {
    chart.columns() * chart.rows() * Facing::VARIANTS.len()
}

#[inline]
fn place(chart: &Chart, pose: Pose) -> Option<usize> {
    Some(chart.index(pose.at)? * Facing::VARIANTS.len() + pose.facing as usize)
}

struct Sounding<'a> {
    battle: &'a Battle,
    chart: &'a Chart,
    ship: &'a Ship,
    count: &'a mut Count,
}

impl Sounding<'_> {
    /// Starts a new count, unless this is the one in hand.
    fn ask(&mut self, question: Question) {
        if self.count.question.replace(question) == Some(question) {
            return;
        }
        let chart = self.chart;
        self.count.frontier.clear();
        self.count.steps.clear();
        self.count.steps.resize(entries(chart), UNREACHED);
        let poses = |at| Facing::VARIANTS.iter().map(move |&facing| Pose { at, facing });
        match question.0 {
            Destination::Near(hex, hexes) => {
                let in_sight = hex.range(hexes.into()).filter(|&near| !chart.blocks(near, hex));
                in_sight.flat_map(poses).for_each(|pose| self.reach(pose, hexes));
            }
            Destination::Over(edge) => {
                let border = edge.squares(chart).map(Hex::from).flat_map(poses);
                let outward = border.filter(|pose| chart.at(pose.at + pose.facing.ahead()).is_none());
                outward.for_each(|pose| self.reach(pose, 1));
            }
        }
    }

    /// `wanted` is shown the count so far, and the steps of the nearest pose not yet counted from.
    fn count_while(&mut self, wanted: impl Fn(&[u16], u16) -> bool) {
        while let Some(&(Pose { at, facing }, steps)) = self.count.frontier.front()
            && wanted(&self.count.steps, steps)
            && steps + 1 < AGROUND
        {
            self.count.frontier.pop_front();
            self.reach(Pose { at: at - facing.ahead(), facing }, steps + 1);
            self.reach(Pose { at, facing: facing.turned(1) }, steps + 1);
            self.reach(Pose { at, facing: facing.turned(-1) }, steps + 1);
        }
    }

    #[inline]
    fn reach(&mut self, pose: Pose, steps: u16) {
        let Some(place) = place(self.chart, pose).filter(|&place| self.count.steps[place] == UNREACHED)
        else {
            return;
        };
        let afloat = self.ship.hull_at(pose).all(|hex| self.battle.floats(self.ship, hex));
        self.count.steps[place] = if afloat { steps } else { AGROUND };
        if afloat {
            self.count.frontier.push_back((pose, steps));
        }
    }
}
