//! The people aboard: free hands, heroes at their stations, and the bonuses that they roll with.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Battle, Name, Propulsion, Ship, ShipId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Station {
    Helm,
    Repairs,
    Gunners,
    /// The weapon's number in the ship's list, from 1.
    Weapon(u8),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hero {
    pub name: Name,
    pub hp: i16,
    #[serde(default)]
    pub reflex: i8,
    #[serde(default)]
    pub leadership: i8,
    /// This and the next two replace the crew's, at the station that uses them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub base_attack: Option<i8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sailor: Option<i8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shipwright: Option<i8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub station: Option<Station>,
    /// Gone to another ship. The place in this one's list is kept, so that the log still reads.
    #[serde(skip)]
    pub gone: bool,
}

impl Hero {
    #[inline]
    pub fn standing(&self) -> bool {
        self.hp > 0 && !self.gone
    }

    pub fn down(&self) -> bool {
        self.hp <= 0 && !self.gone
    }
}

/// What a named modifier applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Stat {
    Attack,
    Ac,
    Saves,
    Checks,
    Points,
}

/// Fog, a blessing: the GM's bonus or penalty for some turns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Modifier {
    pub name: Name,
    /// `None` for every ship.
    pub ship: Option<ShipId>,
    pub stat: Stat,
    pub amount: i8,
    pub last_turn: u32,
}

impl Ship {
    /// Her heroes with their numbers, from 0.
    pub fn aboard(&self) -> impl Iterator<Item = (u8, &Hero)> + Clone {
        let numbered = self.heroes.iter().enumerate().map(|(index, hero)| (index as u8, hero));
        numbered.filter(|(_, hero)| !hero.gone)
    }

    pub fn standing_heroes(&self) -> impl Iterator<Item = (u8, &Hero)> {
        self.aboard().filter(|(_, hero)| hero.standing())
    }

    #[inline]
    pub fn stationed(&self, station: Station) -> Option<(u8, &Hero)> {
        self.standing_heroes().find(|(_, hero)| hero.station == Some(station))
    }

    /// Who rolls for a station, if a hero does, and with what bonus.
    #[inline]
    fn skill(&self, station: Station, crew: i8, own: fn(&Hero) -> Option<i8>) -> (Option<u8>, i16) {
        match self.stationed(station) {
            Some((index, hero)) => (Some(index), own(hero).unwrap_or(crew).into()),
            None => (None, crew.into()),
        }
    }

    pub fn helmsman(&self) -> (Option<u8>, i16) {
        self.skill(Station::Helm, self.sailor, |hero| hero.sailor)
    }

    pub fn carpenter(&self) -> (Option<u8>, i16) {
        self.skill(Station::Repairs, self.shipwright, |hero| hero.shipwright)
    }

    /// A weapon's crew leader: its own hero, else the one leading the gunners, else the crew.
    #[inline]
    pub fn gunner(&self, weapon: u8) -> (Option<u8>, i16) {
        let crew = self.weapon(weapon).base_attack.unwrap_or(self.base_attack);
        match self.skill(Station::Weapon(weapon + 1), crew, |hero| hero.base_attack) {
            (None, _) => self.skill(Station::Gunners, crew, |hero| hero.base_attack),
            own => own,
        }
    }

    /// How many halves of her full speed under oars she has rowers for: 0, 1 or 2.
    #[inline]
    pub(super) fn oar_halves(&self) -> u16 {
        let derelict = self.hp <= 0;
        let crew = if derelict { self.crew } else { self.starting_crew };
        match crew.checked_sub(self.class.watch) {
            Some(spare) if spare >= self.class.rowers && !derelict => 2,
            Some(spare) if spare >= self.class.rowers / 2 => 1,
            _ => 0,
        }
    }

    #[inline]
    pub fn rowers_at_work(&self) -> u16 {
        self.rowers_under(self.propulsion)
    }

    #[inline]
    fn rowers_under(&self, by: Propulsion) -> u16 {
        match by {
            Propulsion::Sail => 0,
            Propulsion::Oars => [0, self.class.rowers / 2, self.class.rowers][usize::from(self.oar_halves())],
        }
    }

    /// The crew who are neither on watch nor rowing.
    #[inline]
    pub fn spare_hands(&self) -> u16 {
        self.spare_hands_under(self.propulsion)
    }

    #[inline]
    pub fn spare_hands_under(&self, by: Propulsion) -> u16 {
        self.crew.saturating_sub(self.class.watch).saturating_sub(self.rowers_under(by))
    }

    #[inline]
    pub fn hands_at_weapons(&self) -> u16 {
        let worked = self.weapons.iter().filter(|weapon| weapon.worked());
        worked.map(|weapon| u16::from(weapon.kind.crew)).sum()
    }

    #[inline]
    pub fn free_hands(&self) -> u16 {
        self.spare_hands().saturating_sub(self.bailers).saturating_sub(self.hands_at_weapons())
    }

    /// The most bailers that she could be ordered to have now.
    pub fn hands_to_bail(&self) -> u16 {
        self.spare_hands().saturating_sub(self.hands_at_weapons())
    }

    pub fn bailers_at_work(&self) -> u16 {
        if self.hp > 0 { self.bailers.min(self.spare_hands()) } else { 0 }
    }
}

impl Battle {
    /// The named modifiers that have not run out.
    #[inline]
    pub fn modifiers_in_force(&self) -> impl Iterator<Item = &Modifier> {
        self.modifiers.iter().filter(|modifier| modifier.last_turn >= self.turn)
    }

    /// Those of them that are on a ship.
    #[inline]
    pub fn modifiers_on(&self, ship: ShipId) -> impl Iterator<Item = &Modifier> {
        self.modifiers_in_force().filter(move |modifier| modifier.ship.is_none_or(|only| only == ship))
    }

    #[inline]
    pub fn modifier(&self, ship: ShipId, stat: Stat) -> i16 {
        let to_stat = self.modifiers_on(ship).filter(|modifier| modifier.stat == stat);
        to_stat.map(|modifier| i16::from(modifier.amount)).sum()
    }

    #[inline]
    pub fn will(&self, ship: ShipId) -> i16 {
        i16::from(self[ship].will) + self.modifier(ship, Stat::Saves)
    }

    #[inline]
    pub fn ac(&self, ship: ShipId) -> i16 {
        self[ship].class.ac() + self.modifier(ship, Stat::Ac)
    }
}
