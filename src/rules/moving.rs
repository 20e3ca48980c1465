//! Going forward, turning, and choosing sail or oars.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{
    Acting, Battle, Chart, DiceSource, Event, Hex, Play, Pose, Refusal, Rules, Ship, ShipId, Sink, Stat,
    Terrain, TurnCost, limits,
    order::{ensure, within},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Propulsion {
    Sail,
    Oars,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Step {
    Forward,
    Port,
    Starboard,
}

/// All that a ship's next step depends on. Small, so that moves can be tried out freely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Helm {
    pub pose: Pose,
    pub points: u16,
    pub run: u16,
    /// She has gone forward this turn.
    pub advanced: bool,
}

impl Helm {
    #[inline(always)]
    fn after(self, step: Step, cost: u16) -> Self {
        let Pose { at, facing } = self.pose;
        let points = self.points.saturating_sub(cost);
        let turned = |faces| Self { pose: Pose { at, facing: facing.turned(faces) }, points, run: 0, ..self };
        match step {
            Step::Forward => Self {
                pose: Pose { at: at + facing.ahead(), facing },
                points,
                run: self.run.saturating_add(1),
                advanced: true,
            },
            Step::Port => turned(1),
            Step::Starboard => turned(-1),
        }
    }
}

/// All that a ship's steps depend on besides her helm, looked up once for trying many.
#[derive(Clone, Copy, Debug)]
pub struct Handling<'a> {
    ship: &'a Ship,
    chart: Option<&'a Chart>,
    grappled: Option<ShipId>,
    sheared: bool,
    pub(super) rules: Rules,
    pub(super) house: TurnCost,
    pub(super) rating: u16,
    pub(super) derelict: bool,
}

impl Handling<'_> {
    /// Where one step from `helm` leads, if it is legal.
    #[inline(always)]
    pub fn step(&self, helm: Helm, step: Step) -> Result<Helm, Refusal> {
        if let Some(to) = self.grappled {
            return Err(Refusal::Grappled { to });
        }
        let cost = match step {
            Step::Forward if self.sheared => return Err(Refusal::Sheared),
            Step::Forward => 1,
            Step::Port | Step::Starboard => self.turn_cost(helm)?,
        };
        ensure(cost <= helm.points, Refusal::TooFewPoints { needs: cost, has: helm.points })?;
        let next = helm.after(step, cost);
        match self.chart {
            Some(chart) => check_depth(chart, self.ship, helm.pose, next.pose).map(|()| next),
            None => Ok(next),
        }
    }
}

fn check_depth(chart: &Chart, ship: &Ship, from: Pose, to: Pose) -> Result<(), Refusal> {
    for hex in ship.hull_at(to) {
        let shallow = chart.at(hex).filter(|terrain| !terrain.floats(ship.class.draft_ft));
        // A hull that the GM has put aground may still be worked off.
        if let Some(terrain) = shallow.filter(|_| ship.hull_at(from).all(|held| held != hex)) {
            return Err(Refusal::Aground { at: hex.into(), terrain });
        }
    }
    Ok(())
}

impl Battle {
    /// The points that `ship` would have under `by`, with `crew` at the start of her turn.
    #[inline]
    pub fn points_under(&self, ship: ShipId, by: Propulsion, crew: u16) -> u16 {
        let points = self.rules.points(&self[ship], by, crew);
        points.saturating_add_signed(self.modifier(ship, Stat::Points)).min(limits::POINTS)
    }

    /// The points that `ship` would start a turn with as she stands.
    #[inline]
    pub fn starting_points(&self, ship: ShipId) -> u16 {
        self.points_under(ship, self[ship].propulsion, self[ship].crew)
    }

    /// The helm of the acting ship as it is now, or of any other at the start of her next turn.
    #[inline]
    pub fn helm(&self, ship: ShipId) -> Helm {
        let (points, advanced) = match self.acting_as(ship) {
            Some(acting) => (acting.points, acting.advanced),
            None => (self.starting_points(ship), false),
        };
        Helm { pose: self[ship].pose, points, run: self[ship].run, advanced }
    }

    /// Where one step from `helm` leads, if it is legal.
    #[inline]
    pub fn step(&self, id: ShipId, helm: Helm, step: Step) -> Result<Helm, Refusal> {
        self.handling(id).step(helm, step)
    }

    #[inline(always)]
    pub fn handling(&self, id: ShipId) -> Handling<'_> {
        let ship = &self[id];
        Handling {
            ship,
            chart: self.chart.as_deref(),
            grappled: ship.grappled.first().copied(),
            sheared: ship.sheared,
            rules: self.rules,
            house: self.house_rules.turn_cost,
            rating: ship.rating(),
            derelict: ship.hp <= 0,
        }
    }

    /// Whether she can turn for nothing, and so point any arc anywhere.
    #[inline]
    pub fn turns_freely(&self, ship: ShipId) -> bool {
        self.cost_to_turn_in_place(ship) == 0
    }

    #[inline]
    pub fn cost_to_turn_in_place(&self, ship: ShipId) -> u16 {
        let at_rest = Helm { pose: self[ship].pose, points: 0, run: 0, advanced: false };
        self.turn_cost(ship, at_rest).unwrap_or(u16::MAX)
    }

    /// `None` off the map, or where there is no map.
    #[inline]
    pub fn terrain(&self, hex: Hex) -> Option<Terrain> {
        self.chart.as_ref()?.at(hex)
    }

    /// Whether the water in `hex` is deep enough for `ship`.
    #[inline]
    pub fn floats(&self, ship: &Ship, hex: Hex) -> bool {
        self.terrain(hex).is_none_or(|terrain| terrain.floats(ship.class.draft_ft))
    }

    /// Whether a bow at `pose` has left the map.
    #[inline]
    pub fn off_the_map(&self, pose: Pose) -> bool {
        self.chart.as_ref().is_some_and(|chart| chart.at(pose.at).is_none())
    }

    #[inline]
    pub(super) fn check_step(&self, ship: ShipId, step: Step) -> Result<(), Refusal> {
        self.step(ship, self.helm(ship), step).map(drop)
    }

    pub(super) fn check_forward(&self, ship: ShipId, hexes: u16) -> Result<(), Refusal> {
        within(hexes.into(), 1, u16::MAX.into())?;
        let mut helm = self.helm(ship);
        let too_few = Refusal::TooFewPoints { needs: hexes, has: helm.points };
        match self.step(ship, helm, Step::Forward) {
            Err(refusal @ (Refusal::Grappled { .. } | Refusal::Sheared)) => return Err(refusal),
            _ => ensure(hexes <= helm.points, too_few)?,
        }
        for _ in 0..hexes {
            helm = self.step(ship, helm, Step::Forward)?;
            if self.off_the_map(helm.pose) {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn check_propulsion(&self, acting: Acting, by: Propulsion) -> Result<(), Refusal> {
        let ship = &self[acting.ship];
        match by {
            Propulsion::Sail => ensure(ship.speed_ft(by) > 0, Refusal::Lacks(by))?,
            Propulsion::Oars => {
                ensure(ship.class.oars_ft > 0, Refusal::Lacks(by))?;
                let needs = ship.class.watch.saturating_add(ship.class.rowers / 2);
                ensure(ship.oar_halves() > 0, Refusal::TooFewRowers { needs })?;
            }
        }
        let worked = ship.weapons.iter().any(super::Weapon::worked);
        ensure(!acting.moved && !worked, Refusal::TooLateToChange)
    }
}

impl<D: DiceSource, S: Sink> Play<'_, D, S> {
    pub(super) fn propel(&mut self, acting: Acting, by: Propulsion) {
        let ship = acting.ship;
        let points =
            if acting.stopped { 0 } else { self.battle.points_under(ship, by, acting.crew_at_start) };
        self.emit(Event::Propelled { ship, by, points });
    }

    /// Takes steps that have been checked, until they run out or she leaves the map.
    #[inline]
    pub(super) fn steer(&mut self, ship: ShipId, steps: impl IntoIterator<Item = Step>) {
        for step in steps {
            let Ok(to) = self.battle.step(ship, self.battle.helm(ship), step) else { return };
            if !self.go(ship, step, to, false) {
                return;
            }
        }
    }

    /// A forced step costs what it would have, as far as she has the points.
    pub(super) fn force(&mut self, ship: ShipId, step: Step, times: u16) {
        for _ in 0..times {
            let helm = self.battle.helm(ship);
            let cost = if step == Step::Forward { 1 } else { self.battle.turn_cost(ship, helm).unwrap_or(1) };
            if !self.go(ship, step, helm.after(step, cost), true) {
                return;
            }
        }
    }

    /// Returns whether she is still on the map.
    #[inline]
    fn go(&mut self, ship: ShipId, step: Step, to: Helm, forced: bool) -> bool {
        self.emit(Event::Moved { ship, step, to, forced });
        let gone = self.battle.off_the_map(to.pose);
        if gone {
            self.emit(Event::Escaped { ship });
        }
        !gone
    }
}
