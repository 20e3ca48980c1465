//! Every point at which the two rule sets part. All else is shared: a ship of the simple rules is
//! an ordinary ship with no hardness, no watch, and one weapon for each arc.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{
    Aim, Band, Battle, Class, Condition, DiceSource, Handling, Helm, Laid, Order, Play, Propulsion, Refusal,
    Ship, ShipId, Sink, Station, fast_start, order::Resolved, simple,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
pub enum Rules {
    #[default]
    #[strum(to_string = "fast start")]
    FastStart,
    #[strum(to_string = "simple")]
    Simple,
}

impl Rules {
    /// The rule set that a class is written for.
    pub fn of(class: &Class) -> Self {
        if class.guns.is_some() { Self::Simple } else { Self::FastStart }
    }

    /// Whether such an order exists at all.
    #[inline]
    pub fn offers(self, order: Order) -> bool {
        match order {
            Order::Propel(_) | Order::Traverse { .. } | Order::Bail(_) | Order::Contact(..) => {
                self.has_crews()
            }
            Order::Lead => self == Self::Simple,
            _ => true,
        }
    }

    /// Whether ships have a crew apart from their hp, and with it hands, leaks, mounts and an AC.
    #[inline]
    pub fn has_crews(self) -> bool {
        self == Self::FastStart
    }

    pub fn has_station(self, station: Station) -> bool {
        self.has_crews() || station == Station::Gunners
    }

    pub(super) fn build(self, ship: &mut Ship) {
        match self {
            Self::FastStart => fast_start::build(ship),
            Self::Simple => simple::build(ship),
        }
    }

    pub(super) fn launch(self, ship: &mut Ship) {
        match self {
            Self::FastStart => fast_start::launch(ship),
            Self::Simple => simple::launch(ship),
        }
    }

    /// The points that a turn would start with, before any named modifier.
    #[inline]
    pub(super) fn points(self, ship: &Ship, by: Propulsion, crew: u16) -> u16 {
        match self {
            Self::FastStart => fast_start::points(ship, by, crew),
            Self::Simple => simple::points(ship),
        }
    }

    pub fn condition(self, ship: &Ship) -> Condition {
        match self {
            _ if ship.sunk() => Condition::Sunk,
            Self::FastStart => fast_start::condition(ship),
            Self::Simple => Condition::Sound,
        }
    }

    /// How long her own crew needs to repair 1 hp, where the rules say.
    pub fn repair_hours(self, ship: &Ship) -> Option<u16> {
        match self {
            Self::FastStart => None,
            Self::Simple => Some(ship.refit.map_or(simple::repair_hours(ship), |refit| refit.hours_per_hp)),
        }
    }
}

impl Handling<'_> {
    /// What turning one face would cost her at `helm`.
    #[inline(always)]
    pub fn turn_cost(&self, helm: Helm) -> Result<u16, Refusal> {
        match self.rules {
            Rules::FastStart => fast_start::turn_cost(self, helm),
            Rules::Simple => Ok(1),
        }
    }
}

impl Laid {
    /// Its shot from `distance`, supposing that it carries so far.
    #[inline(always)]
    pub fn at(&self, distance: i32) -> Aim {
        match self.rules {
            Rules::FastStart => fast_start::aim(self, distance),
            Rules::Simple => simple::aim(self, distance),
        }
    }
}

impl Battle {
    /// What turning one face would cost a ship at `helm`.
    #[inline]
    pub fn turn_cost(&self, ship: ShipId, helm: Helm) -> Result<u16, Refusal> {
        self.handling(ship).turn_cost(helm)
    }

    #[inline(always)]
    pub fn lay(&self, ship: ShipId, weapon: u8, target: ShipId) -> Laid {
        let point_blank = match self.rules {
            Rules::FastStart => fast_start::point_blank(self, ship, weapon, target),
            Rules::Simple => simple::point_blank(self, ship),
        };
        Laid { rules: self.rules, point_blank, range: self[ship].weapon(weapon).kind.range }
    }

    /// The shot of a weapon at a target `distance` hexes off, if it can be taken at all.
    #[inline]
    pub fn aim_at_distance(
        &self,
        ship: ShipId,
        weapon: u8,
        target: ShipId,
        distance: i32,
    ) -> Result<Aim, Refusal> {
        let most = self.carry(ship, weapon);
        if distance > most {
            return Err(Refusal::TooFar { weapon, target, distance, most });
        }
        Ok(self.lay(ship, weapon, target).at(distance))
    }

    /// The farthest that a weapon can be fired.
    #[inline(always)]
    pub fn carry(&self, ship: ShipId, weapon: u8) -> i32 {
        match self.rules {
            Rules::FastStart => i32::from(self[ship].weapon(weapon).kind.range) + super::CARRY,
            Rules::Simple => simple::carry(self, ship),
        }
    }

    /// The farthest that a weapon shoots with no penalty for range, or else as far as it carries.
    pub fn range(&self, ship: ShipId, weapon: u8) -> i32 {
        i32::from(self[ship].weapon(weapon).kind.range).min(self.carry(ship, weapon))
    }

    pub fn condition(&self, ship: ShipId) -> Condition {
        self.rules.condition(&self[ship])
    }
}

impl<D: DiceSource, S: Sink> Play<'_, D, S> {
    /// What it does to a ship to lose another quarter of her hull.
    pub(super) fn enter_band(&mut self, ship: ShipId, band: Band, attacker: Option<ShipId>) -> Resolved<D> {
        match self.battle.rules {
            Rules::FastStart => self.suffer(ship, band)?,
            Rules::Simple => self.lose_attack(ship, band, attacker),
        }
        Ok(())
    }
}
