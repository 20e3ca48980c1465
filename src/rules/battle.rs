//! The whole state of a battle.

use std::ops::{Index, IndexMut};

use educe::Educe;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{ArcWidth, Chart, Contact, Goal, Modifier, Name, Rules, Ship};

/// A ship's place in the scenario's list, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ShipId(pub u16);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SideId(pub u16);

/// What a turn under way costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum TurnCost {
    #[default]
    One,
    Rating,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct HouseRules {
    pub turn_cost: TurnCost,
    pub arcs: ArcWidth,
    pub hull_percent: u16,
}

impl Default for HouseRules {
    fn default() -> Self {
        Self { turn_cost: TurnCost::One, arcs: ArcWidth::Sixty, hull_percent: 100 }
    }
}

impl HouseRules {
    pub fn full_hp(self, class_hp: i32) -> i32 {
        (i64::from(class_hp) * i64::from(self.hull_percent) / 100).clamp(1, i32::MAX.into()) as i32
    }
}

/// The ship whose turn it is, and what she has done in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Acting {
    pub ship: ShipId,
    pub points: u16,
    /// Casualties during her turn do not change her points, even if she then takes to the oars.
    pub crew_at_start: u16,
    /// She has gone forward.
    pub advanced: bool,
    /// She has gone forward or turned.
    pub moved: bool,
    pub attacked: bool,
    /// A ram or a grapple has taken her points.
    pub stopped: bool,
    /// The bonus that leading the gunners gave, once it has been tried.
    pub lead: Option<i8>,
}

/// Contact that the acting ship has tried this turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    pub contact: Contact,
    pub target: ShipId,
    pub succeeded: bool,
}

/// Read it freely; change it only through [`Play`](super::Play).
#[derive(Debug, Default, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
pub struct Battle {
    pub rules: Rules,
    pub house_rules: HouseRules,
    pub chart: Option<std::sync::Arc<Chart>>,
    pub escape_range: Option<u16>,
    pub turn_limit: Option<u16>,
    pub goals: Vec<Goal>,
    pub sides: Vec<Name>,
    pub ships: Vec<Ship>,
    pub modifiers: Vec<Modifier>,

    /// 0 until initiative has been rolled.
    pub turn: u32,
    /// Initiative order.
    pub order: Vec<ShipId>,
    /// No place in `order` before this one is still to be called this turn.
    pub next_place: usize,
    pub acting: Option<Acting>,
    pub attempts: Vec<Attempt>,
}

impl Battle {
    #[inline]
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = ShipId> + Clone + use<> {
        (0..self.ships.len() as u16).map(ShipId)
    }

    /// Every ship with her number, in the scenario's order.
    #[inline]
    pub fn fleet(&self) -> impl DoubleEndedIterator<Item = (ShipId, &Ship)> + Clone {
        self.ships.iter().enumerate().map(|(index, ship)| (ShipId(index as u16), ship))
    }

    #[inline]
    pub fn ships_of(&self, side: SideId) -> impl Iterator<Item = &Ship> + Clone {
        self.ships.iter().filter(move |ship| ship.side == side)
    }

    /// The fighting ships of every other side.
    #[inline]
    pub fn enemies(&self, of: ShipId) -> impl Iterator<Item = (ShipId, &Ship)> + Clone {
        let side = self[of].side;
        self.fleet().filter(move |(_, ship)| ship.side != side && ship.fighting())
    }

    #[inline]
    pub fn active(&self) -> Option<ShipId> {
        self.acting.map(|acting| acting.ship)
    }

    /// What `ship` has done this turn, if the turn is hers.
    #[inline]
    pub fn acting_as(&self, ship: ShipId) -> Option<Acting> {
        self.acting.filter(|acting| acting.ship == ship)
    }

    pub fn begun(&self) -> bool {
        self.turn > 0
    }

    pub fn side_ids(&self) -> impl Iterator<Item = SideId> + Clone + use<> {
        (0..self.sides.len() as u16).map(SideId)
    }

    pub fn side_named(&self, name: &str) -> Option<SideId> {
        self.side_ids().find(|&side| self[side].is(name))
    }

    pub fn ship_named(&self, name: &str) -> Option<ShipId> {
        self.fleet().find(|(_, ship)| !ship.removed && ship.name.is(name)).map(|(id, _)| id)
    }

    /// The side of that name, which is made if there is none.
    pub fn enlist_side(&mut self, name: &Name) -> SideId {
        self.side_named(name).unwrap_or_else(|| {
            self.sides.push(name.clone());
            SideId(self.sides.len() as u16 - 1)
        })
    }
}

impl Index<ShipId> for Battle {
    type Output = Ship;

    #[inline]
    fn index(&self, id: ShipId) -> &Ship {
        &self.ships[usize::from(id.0)]
    }
}

impl IndexMut<ShipId> for Battle {
    #[inline]
    fn index_mut(&mut self, id: ShipId) -> &mut Ship {
        &mut self.ships[usize::from(id.0)]
    }
}

impl Index<SideId> for Battle {
    type Output = Name;

    fn index(&self, id: SideId) -> &Name {
        &self.sides[usize::from(id.0)]
    }
}
