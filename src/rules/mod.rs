//! The game itself. It knows no terminal, file, clock or wording.
//!
//! There is one way to change a [`Battle`]: an [`Order`] is checked, then resolved with dice into
//! [`Event`]s, and each event is applied. A GM's [`Ruling`] skips the dice and the rules.

mod aim;
mod apply;
mod attack;
mod battle;
mod class;
mod contact;
mod crew;
mod damage;
mod dice;
mod event;
mod fast_start;
mod firing;
mod geometry;
mod initiative;
mod moving;
mod order;
mod outcome;
mod recovery;
mod refusal;
mod route;
mod rulebook;
mod ruling;
mod sea;
mod seeded;
mod ship;
mod simple;
mod soundness;
mod text;
mod turns;
mod upkeep;

pub use aim::{Aim, AttackModifiers, CARRY, Laid};
pub use battle::{Acting, Attempt, Battle, HouseRules, ShipId, SideId, TurnCost};
pub use class::{Class, DamageType, Guns, Mount, Size, WeaponKind};
pub use contact::{Contact, Prospect, RAMMING_RUN};
pub use crew::{Hero, Modifier, Stat, Station};
pub use damage::{Band, Leak};
pub use dice::{Check, Dice, DiceSource, Natural, Purpose, Roll};
pub use event::{Blow, Cause, Contest, Event, Sink, Throw};
pub use firing::Punch;
pub use geometry::{Arc, ArcWidth, Facing, Hex, Pose, Square};
pub use moving::{Handling, Helm, Propulsion, Step};
pub use order::{Halt, Order, Play};
pub use outcome::{Goal, Objective, Outcome, Victory};
pub use refusal::Refusal;
pub use route::{Reach, Stop};
pub use rulebook::Rules;
pub use ruling::{Ruling, Setting, WeaponSetting};
pub use sea::{Chart, Edge, Terrain};
pub use seeded::Seeded;
pub use ship::{Buoyancy, Captain, Condition, Refit, Ship, Weapon};
pub use text::{Name, Prose};

/// Bounds well above real use, which keep every sum inside its type and every search short.
pub mod limits {
    pub const SHIPS: usize = 1000;
    pub const WEAPONS: usize = 200;
    pub const HEROES: usize = 100;
    pub const MODIFIERS: usize = 100;
    pub const HP: i32 = 1_000_000;
    pub const POINTS: u16 = 40;
    pub const COORDINATE: i32 = 10_000;
    pub const MAP_SIDE: usize = 1000;
    pub const DICE: u16 = 100;
    pub const SIDES: u16 = 100;
    pub const HOURS: u16 = 10_000;
    pub const NAME: usize = 60;
}
