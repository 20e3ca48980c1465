//! Whether a weapon bears, and what it needs to hit. Previews and shots both ask here.

use super::{Arc, Battle, Hex, Natural, Pose, Refusal, Rules, Ship, ShipId, Weapon, order::ensure};

/// No shot carries more than this many hexes past its weapon's range.
pub const CARRY: i32 = 9;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AttackModifiers {
    pub base_attack: i16,
    pub weapon: i16,
    pub enhancement: i16,
    pub size: i16,
    pub range: i16,
    pub unskilled: i16,
    /// For the state of her own hull.
    pub damage: i16,
    pub lead: i16,
    /// The sum of the GM's named modifiers.
    pub named: i16,
}

impl AttackModifiers {
    #[inline]
    pub fn total(self) -> i16 {
        let Self { base_attack, weapon, enhancement, size, range, unskilled, damage, lead, named } = self;
        base_attack + weapon + enhancement + size + range + unskilled + damage + lead + named
    }
}

/// A shot about to be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aim {
    pub distance: i32,
    /// The hero who takes it, if one does.
    pub hero: Option<u8>,
    pub modifiers: AttackModifiers,
    pub against: i16,
    pub natural: Natural,
}

impl Aim {
    /// The lowest face that hits.
    #[inline]
    pub fn needs(&self) -> u8 {
        self.natural.needs(self.modifiers.total(), self.against)
    }

    #[inline]
    pub fn chance(&self) -> f64 {
        self.natural.chance(self.modifiers.total(), self.against)
    }

    /// The chance that the shot is a confirmed critical, for a weapon that threatens on `threat`.
    #[inline]
    pub fn critical_chance(&self, threat: u8) -> f64 {
        f64::from(21u8.saturating_sub(threat.max(self.needs()))) / 20.0 * self.chance()
    }
}

/// A weapon laid on a target: all of its aim that does not depend on the distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Laid {
    pub(super) rules: Rules,
    pub(super) point_blank: Aim,
    pub(super) range: u8,
}

/// Why a weapon does not bear on a hex, from the least near miss to the nearest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Blind {
    OutOfArc,
    TooClose,
    LandBetween,
}

impl Battle {
    /// How far `hex` is from a weapon that sits at `from`, if the weapon bears on it.
    #[inline(always)]
    fn sight(&self, from: Pose, weapon: &Weapon, hex: Hex, carry: i32) -> Result<i32, Blind> {
        if self.house_rules.arcs.arc_of(from.facing, hex - from.at).is_some_and(|arc| arc != weapon.arc) {
            return Err(Blind::OutOfArc);
        }
        let distance = from.at.distance_to(hex);
        if distance < weapon.kind.least_range.into() {
            return Err(Blind::TooClose);
        }
        // Past the carry the shot is refused anyway, and the line could be very long.
        match &self.chart {
            Some(chart) if !weapon.kind.lobs && distance <= carry && chart.blocks(from.at, hex) => {
                Err(Blind::LandBetween)
            }
            _ => Ok(distance),
        }
    }

    /// How far off `hex` is, if a weapon of a ship at `pose` could fire on a hull there.
    pub fn bears_on_hex(&self, ship: ShipId, pose: Pose, weapon: u8, hex: Hex) -> Option<i32> {
        let (carry, mounted) = (self.carry(ship, weapon), self[ship].weapon(weapon));
        self.sight(self[ship].mount(pose, mounted), mounted, hex, carry)
            .ok()
            .filter(|&distance| distance <= carry)
    }

    /// The distance to the nearest hex of `target` that a weapon bears on, or the nearest miss.
    #[inline(always)]
    fn nearest_in_sight(
        &self,
        ship: &Ship,
        pose: Pose,
        weapon: &Weapon,
        target: &Ship,
        carry: i32,
    ) -> Result<i32, Blind> {
        let from = ship.mount(pose, weapon);
        // Most hulls are all bow, and this is the simulator's busiest line.
        let mut nearest = self.sight(from, weapon, target.pose.at, carry);
        for hex in target.hull_astern() {
            nearest = match (nearest, self.sight(from, weapon, hex, carry)) {
                (Ok(one), Ok(other)) => Ok(one.min(other)),
                (Err(one), Err(other)) => Err(one.max(other)),
                (one, other) => one.or(other),
            };
        }
        nearest
    }

    /// The distance of the shot that a weapon would have at `target` if its ship were at `pose`.
    #[inline(always)]
    pub fn shooting_distance(&self, ship: ShipId, pose: Pose, weapon: u8, target: ShipId) -> Option<i32> {
        let (own, carry) = (&self[ship], self.carry(ship, weapon));
        let nearest = self.nearest_in_sight(own, pose, own.weapon(weapon), &self[target], carry);
        nearest.ok().filter(|&distance| distance <= carry)
    }

    /// The shot that a weapon would have at `target` if its ship were at `pose`. This is geometry
    /// and modifiers only; whether the weapon is ready is for [`Self::check_shot`].
    pub fn aim(&self, ship: ShipId, pose: Pose, weapon: u8, target: ShipId) -> Result<Aim, Refusal> {
        let (own, mounted) = (&self[ship], self[ship].weapon(weapon));
        match self.nearest_in_sight(own, pose, mounted, &self[target], self.carry(ship, weapon)) {
            Ok(distance) => self.aim_at_distance(ship, weapon, target, distance),
            Err(Blind::LandBetween) => Err(Refusal::LandBetween { target }),
            Err(Blind::TooClose) => Err(Refusal::TooClose { weapon, target }),
            Err(Blind::OutOfArc) => Err(Refusal::OutOfArc {
                weapon,
                target,
                lies: self.bearing(own.mount(pose, mounted), target),
            }),
        }
    }

    /// The arc, seen from `from`, that holds the nearest hex of `target`.
    pub fn bearing(&self, from: Pose, target: ShipId) -> Arc {
        let nearest = self[target].hull().min_by_key(|hex| hex.distance_to(from.at));
        let arc = nearest.and_then(|hex| self.house_rules.arcs.arc_of(from.facing, hex - from.at));
        arc.unwrap_or(Arc::Fore)
    }

    /// Whether `ship` may attack `target` in any way.
    #[inline]
    pub(super) fn check_target(&self, ship: ShipId, target: ShipId) -> Result<(), Refusal> {
        ensure(ship != target, Refusal::OwnShip)?;
        ensure(self[target].present(), Refusal::Gone { ship: target })
    }
}
