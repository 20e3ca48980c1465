//! Which rulings would make no sense.

use super::{Ruling, Setting, WeaponSetting};
use crate::rules::{
    Battle, Hero, Pose, Refusal, Ship, ShipId, Stat, Station, Terrain, limits,
    order::{ensure, within},
};

impl Battle {
    /// Refuses only what would make no sense, never what is merely against the rules.
    pub fn check_ruling(&self, ruling: &Ruling) -> Result<(), Refusal> {
        match *ruling {
            Ruling::Set(ship, ref setting) => self.check_setting(ship, setting),
            Ruling::Add { ref ship, .. } => {
                ensure(self.ships.len() < limits::SHIPS, Refusal::TooMany { most: limits::SHIPS })?;
                ensure(self.ship_named(&ship.name).is_none(), Refusal::NameTaken)?;
                self.check_berth(ship, ship.pose)
            }
            Ruling::Prize { ship, captor, crew } => {
                self.check_target(captor, ship)?;
                ensure(self[captor].present(), Refusal::Gone { ship: captor })?;
                // Where hp are the crew, the prize is simply handed over.
                let aboard = if self.rules.has_crews() { self[captor].crew } else { 0 };
                within(crew.into(), 0, aboard.into())
            }
            Ruling::Man { ship, crew } => {
                ensure(self[ship].derelict(), Refusal::NotDerelict { ship })?;
                within(crew.into(), 1, u16::MAX.into())
            }
            Ruling::Transfer { ship, hero, to } => {
                let (_, hero) = self[ship]
                    .aboard()
                    .find(|&(index, _)| index == hero)
                    .ok_or(Refusal::NoSuchHero { ship })?;
                self.check_target(ship, to)?;
                ensure(self[ship].side == self[to].side, Refusal::NotAConsort { ship: to })?;
                self.check_setting(
                    to,
                    &Setting::Hero(self[to].heroes.len() as u8, Hero { station: None, ..hero.clone() }),
                )
            }
            Ruling::Modify(ref modifier) => {
                let applies = self.rules.has_crews() || !matches!(modifier.stat, Stat::Ac | Stat::Saves);
                ensure(applies, Refusal::NotInTheseRules)?;
                let in_force = self.modifiers_in_force();
                ensure(in_force.count() < limits::MODIFIERS, Refusal::TooMany { most: limits::MODIFIERS })
            }
            Ruling::Lift(ref name) => {
                ensure(self.modifiers.iter().any(|modifier| modifier.name.is(name)), Refusal::NoSuchModifier)
            }
            Ruling::Remove(_) | Ruling::Note(_) => Ok(()),
        }
    }

    fn check_setting(&self, id: ShipId, setting: &Setting) -> Result<(), Refusal> {
        let ship = &self[id];
        let crewed = ensure(self.rules.has_crews(), Refusal::NotInTheseRules);
        match *setting {
            Setting::Name(ref name) => {
                ensure(self.ship_named(name).is_none_or(|same| same == id), Refusal::NameTaken)
            }
            Setting::Hp(hp) => within(hp, -limits::HP, limits::HP),
            Setting::FullHp(hp) => within(hp, 1, limits::HP),
            Setting::At(at) => self.check_berth(ship, Pose::new(at, ship.pose.facing)),
            Setting::Facing(facing) => self.check_berth(ship, Pose { facing, ..ship.pose }),
            Setting::Escaped(false) if ship.escaped => self.check_berth(ship, ship.pose),
            Setting::Points(points) => {
                ensure(self.active() == Some(id), Refusal::NotHerTurn { ship: id })?;
                within(points.into(), 0, limits::POINTS.into())
            }
            Setting::Grappled(other, held) => {
                crewed.and(if held { self.check_target(id, other) } else { Ok(()) })
            }
            Setting::Weapon(index, setting) => {
                ensure(usize::from(index) < ship.weapons.len(), Refusal::NoSuchWeapon { ship: id })?;
                // Only a battery of the simple rules has a number of attacks that can change.
                ensure(
                    matches!(setting, WeaponSetting::Shots(_)) != self.rules.has_crews(),
                    Refusal::NotInTheseRules,
                )
            }
            Setting::NewWeapon(ref weapon) => {
                ensure(weapon.hex < ship.class.hull_hexes(), Refusal::NoSuchHex { ship: id })?;
                crewed.and(ensure(
                    ship.weapons.len() < limits::WEAPONS,
                    Refusal::TooMany { most: limits::WEAPONS },
                ))
            }
            Setting::Hero(index, ref hero) => {
                ensure(usize::from(index) <= ship.heroes.len(), Refusal::NoSuchHero { ship: id })?;
                ensure(usize::from(index) < limits::HEROES, Refusal::TooMany { most: limits::HEROES })?;
                let namesake = ship.aboard().find(|(_, other)| other.name.is(&hero.name));
                ensure(namesake.is_none_or(|(same, _)| same == index), Refusal::NameTaken)?;
                let was_down = ship.heroes.get(usize::from(index)).is_some_and(|before| !before.standing());
                match hero.station {
                    Some(_) if was_down && !hero.standing() => {
                        Err(Refusal::HeroDown { ship: id, hero: index })
                    }
                    Some(station) => self.check_station(id, station),
                    None => Ok(()),
                }
            }
            Setting::Ac(_)
            | Setting::Crew(_)
            | Setting::StartingCrew(_)
            | Setting::Propulsion(_)
            | Setting::Cargo(_)
            | Setting::Bailers(_)
            | Setting::Leaks { .. }
            | Setting::Sheared(_) => crewed,
            _ => Ok(()),
        }
    }

    fn check_station(&self, ship: ShipId, station: Station) -> Result<(), Refusal> {
        ensure(self.rules.has_station(station), Refusal::NotInTheseRules)?;
        match station {
            Station::Weapon(number) => ensure(
                (1..=self[ship].weapons.len()).contains(&number.into()),
                Refusal::NoSuchWeapon { ship },
            ),
            _ => Ok(()),
        }
    }

    /// Whether a ship can be put down at `pose`. The GM may put her on a shoal.
    fn check_berth(&self, ship: &Ship, pose: Pose) -> Result<(), Refusal> {
        ensure(!self.off_the_map(pose), Refusal::OffTheMap { at: pose.at.into() })?;
        match ship.hull_at(pose).find(|&hex| self.terrain(hex) == Some(Terrain::Land)) {
            Some(hex) => Err(Refusal::OnLand { at: hex.into() }),
            None => Ok(()),
        }
    }
}
