//! The GM overrules the game. A ruling states its result outright, so a save can repeat it.

mod apply;
mod check;

use serde::{Deserialize, Serialize};

use super::{
    Arc, Captain, DiceSource, Facing, Halt, Hero, Modifier, Name, Play, Propulsion, Ship, ShipId, Sink,
    Square, Weapon,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    Set(ShipId, Setting),
    Add {
        side: Name,
        ship: Box<Ship>,
    },
    Remove(ShipId),
    /// `crew` of the captor's go aboard, and the prize fights for their side.
    Prize {
        ship: ShipId,
        captor: ShipId,
        crew: u16,
    },
    /// A derelict takes turns again, with a fresh crew of this many.
    Man {
        ship: ShipId,
        crew: u16,
    },
    /// A hero goes to another ship of the same side.
    Transfer {
        ship: ShipId,
        hero: u8,
        to: ShipId,
    },
    Modify(Modifier),
    /// Ends every modifier of that name.
    Lift(Name),
    Note(Name),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Setting {
    Name(Name),
    Side(Name),
    Captain(Captain),
    Hp(i32),
    FullHp(i32),
    Ac(i8),
    Crew(u16),
    StartingCrew(u16),
    At(Square),
    Facing(Facing),
    Initiative(i16),
    Points(u16),
    Run(u16),
    Propulsion(Propulsion),
    Cargo(f32),
    Bailers(u16),
    Leaks {
        minor: bool,
        major: bool,
    },
    BaseAttack(i8),
    Sailor(i8),
    Shipwright(i8),
    Will(i8),
    Struck(bool),
    Escaped(bool),
    Sheared(bool),
    Hidden(bool),
    RealDice(bool),
    Grappled(ShipId, bool),
    Weapon(u8, WeaponSetting),
    NewWeapon(Box<Weapon>),
    /// Replaces the hero of that number, or with the next number adds one.
    Hero(u8, Hero),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WeaponSetting {
    Lost(bool),
    Arc(Arc),
    Shots(u8),
    BaseAttack(i8),
    Enhancement(i8),
    Proficient(bool),
}

impl<D: DiceSource, S: Sink> Play<'_, D, S> {
    /// Applies rulings that belong together, in order. After a refusal of any but the first, go
    /// back to the state before them, as after a fault of the dice.
    pub fn rule(&mut self, rulings: &[Ruling]) -> Result<(), Halt<D::Fault>> {
        for ruling in rulings {
            self.battle.check_ruling(ruling)?;
            self.battle.apply_ruling(ruling);
        }
        if self.battle.begun() {
            // A ship that has just been added still has her initiative to roll.
            self.battle.ids().try_for_each(|ship| self.roll_initiative(ship)).map_err(Halt::Dice)?;
        }
        self.resume();
        Ok(())
    }
}
