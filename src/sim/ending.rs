//! How one battle, and each ship in it, ended.

use strum::{Display, EnumCount, VariantArray};

use crate::rules::{Battle, Condition, ShipId, SideId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub seed: u64,
    /// `None` for a draw.
    pub winner: Option<SideId>,
    pub turns: u32,
    /// Shots and rams; a roll to confirm a critical is not counted.
    pub attack_rolls: u64,
    /// Every time that someone at a table would pick up dice.
    pub rolls: u64,
}

/// What has become of a ship when the fighting stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumCount, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Fate {
    Fighting,
    Escaped,
    /// Still sound enough to sail, but struck or with nobody left aboard.
    Taken,
    /// At 0 hp or less, but not going down.
    Derelict,
    Sinking,
    Sunk,
}

impl Fate {
    pub fn of(battle: &Battle, ship: ShipId) -> Self {
        match battle.condition(ship) {
            _ if battle[ship].escaped => Self::Escaped,
            Condition::Sunk => Self::Sunk,
            Condition::Sinking => Self::Sinking,
            Condition::Derelict | Condition::Stable => Self::Derelict,
            _ if battle[ship].fighting() => Self::Fighting,
            _ => Self::Taken,
        }
    }
}
