//! Whether a weapon bears, and what it needs to hit. Previews and shots both ask here.

use super::{Arc, Battle, Hex, Natural, Pose, Refusal, ShipId, Weapon, order::ensure};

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
        f64::from(21 - self.needs()) / 20.0
    }

    /// The chance that the shot is a confirmed critical, for a weapon that threatens on `threat`.
    #[inline]
    pub fn critical_chance(&self, threat: u8) -> f64 {
        f64::from(21u8.saturating_sub(threat.max(self.needs()))) / 20.0 * self.chance()
    }
}

/// Why a weapon does not bear on a hex, from the least near miss to the nearest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Blind {
    OutOfArc,
    TooClose,
    LandBetween,
}

impl Battle {
    /// How far `hex` is from a weapon of a ship at `pose`, if the weapon bears on it.
    #[inline]
    fn sight(&self, ship: ShipId, pose: Pose, weapon: &Weapon, hex: Hex, carry: i32) -> Result<i32, Blind> {
        let from = pose.hull_hex(weapon.hex, self[ship].class.length());
        if self.house_rules.arcs.arc_of(pose.facing, hex - from).is_some_and(|arc| arc != weapon.arc) {
            return Err(Blind::OutOfArc);
        }
        let distance = from.distance_to(hex);
        if distance < weapon.kind.least_range.into() {
            return Err(Blind::TooClose);
        }
        // Past the carry the shot is refused anyway, and the line could be very long.
        let chart = self.chart.as_ref().filter(|_| !weapon.kind.lobs && distance <= carry);
        match chart {
            Some(chart) if chart.blocks(from, hex) => Err(Blind::LandBetween),
            _ => Ok(distance),
        }
    }

    /// How far off `hex` is, if a weapon of a ship at `pose` could fire on a hull there.
    pub fn bears_on_hex(&self, ship: ShipId, pose: Pose, weapon: u8, hex: Hex) -> Option<i32> {
        let carry = self.carry(ship, weapon);
        self.sight(ship, pose, self[ship].weapon(weapon), hex, carry)
            .ok()
            .filter(|&distance| distance <= carry)
    }

    /// The shot that a weapon would have at `target` if its ship were at `pose`. This is geometry
    /// and modifiers only; whether the weapon is ready is for [`Self::check_shot`].
    #[inline]
    pub fn aim(&self, ship: ShipId, pose: Pose, weapon: u8, target: ShipId) -> Result<Aim, Refusal> {
        let (mut nearest, mut blind) = (i32::MAX, Blind::OutOfArc);
        let carry = self.carry(ship, weapon);
        for hex in self[target].hull() {
            match self.sight(ship, pose, self[ship].weapon(weapon), hex, carry) {
                Ok(distance) => nearest = nearest.min(distance),
                Err(why) => blind = blind.max(why),
            }
        }
        match blind {
            _ if nearest < i32::MAX => self.aim_at_distance(ship, weapon, target, nearest),
            Blind::LandBetween => Err(Refusal::LandBetween { target }),
            Blind::TooClose => Err(Refusal::TooClose { weapon, target }),
            Blind::OutOfArc => {
                let from = pose.hull_hex(self[ship].weapon(weapon).hex, self[ship].class.length());
                Err(Refusal::OutOfArc {
                    weapon,
                    target,
                    lies: self.bearing(Pose { at: from, ..pose }, target),
                })
            }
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
