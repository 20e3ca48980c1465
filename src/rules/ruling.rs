//! The GM overrules the game. A ruling states its result outright, so a save can repeat it.

use serde::{Deserialize, Serialize};

use super::{
    Arc, Battle, Buoyancy, Captain, DiceSource, Facing, Halt, Hero, Leak, Modifier, Name, Play, Pose,
    Propulsion, Refusal, Ship, ShipId, Sink, Square, Stat, Station, Terrain, Weapon, limits,
    order::{ensure, within},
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
                let namesake = ship.heroes.iter().position(|other| other.name.is(&hero.name));
                ensure(namesake.is_none_or(|same| same == usize::from(index)), Refusal::NameTaken)?;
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
        let terrain = |hex| self.chart.as_ref().and_then(|chart| chart.at(hex));
        match ship.hull_at(pose).find(|&hex| terrain(hex) == Some(Terrain::Land)) {
            Some(hex) => Err(Refusal::OnLand { at: hex.into() }),
            None => Ok(()),
        }
    }

    /// Like [`Self::apply`], this is part of the save format.
    pub fn apply_ruling(&mut self, ruling: &Ruling) {
        match *ruling {
            Ruling::Set(ship, ref setting) => self.set(ship, setting),
            Ruling::Add { ref side, ref ship } => {
                let (id, side) = (ShipId(self.ships.len() as u16), self.enlist_side(side));
                self.ships.push(Ship { side, ..Ship::clone(ship) });
                if self.begun() {
                    self.order.push(id);
                    self.reorder();
                }
            }
            Ruling::Remove(ship) => {
                self[ship].removed = true;
                self.release(ship);
            }
            Ruling::Prize { ship, captor, crew } => {
                self[captor].crew = self[captor].crew.saturating_sub(crew);
                // Hands sent away are not casualties, and do not slow her as casualties would.
                self[captor].starting_crew = self[captor].starting_crew.saturating_sub(crew).max(1);
                let Ship { side, captain, real_dice, .. } = self[captor];
                let crewed = self.rules.has_crews();
                self.set_grapple(ship, captor, false);
                let prize = &mut self[ship];
                (prize.side, prize.captain, prize.real_dice) = (side, captain, real_dice);
                (prize.struck, prize.hidden) = (false, false);
                prize.heroes.iter_mut().for_each(|prisoner| prisoner.station = None);
                if crewed {
                    prize.take_crew(crew);
                }
            }
            Ruling::Man { ship, crew } => {
                self[ship].struck = false;
                self[ship].take_crew(crew);
            }
            Ruling::Modify(ref modifier) => {
                let turn = self.turn;
                self.modifiers.retain(|modifier| modifier.last_turn >= turn);
                self.modifiers.push(modifier.clone());
                // The acting ship already has her points for this turn.
                let affected = self.active().filter(|&ship| {
                    modifier.stat == Stat::Points && modifier.ship.is_none_or(|only| only == ship)
                });
                if let Some(ship) = affected {
                    let changed = |points: u16| {
                        points.saturating_add_signed(modifier.amount.into()).min(limits::POINTS)
                    };
                    self.note(ship, |acting| acting.points = changed(acting.points));
                }
            }
            Ruling::Lift(ref name) => self.modifiers.retain(|modifier| !modifier.name.is(name)),
            Ruling::Note(_) => {}
        }
    }

    fn set(&mut self, id: ShipId, setting: &Setting) {
        let turn = self.turn;
        let ship = &mut self[id];
        match *setting {
            Setting::Name(ref name) => ship.name = name.clone(),
            Setting::Side(ref name) => self[id].side = self.enlist_side(name),
            Setting::Captain(captain) => ship.captain = captain,
            Setting::Hp(hp) => {
                if ship.hp >= 0 || ship.sunk() {
                    ship.buoyancy = Buoyancy::Sinking;
                }
                (ship.hp, ship.full_hp, ship.refit) = (hp, ship.full_hp.max(hp), None);
                if ship.sunk() {
                    self.release(id);
                }
            }
            Setting::FullHp(hp) => (ship.hp, ship.full_hp) = (ship.hp.min(hp), hp),
            Setting::StartingCrew(crew) => (ship.crew, ship.starting_crew) = (ship.crew.min(crew), crew),
            Setting::Ac(ac) => ship.class.ac = Some(ac),
            Setting::Crew(crew) => (ship.crew, ship.starting_crew) = (crew, ship.starting_crew.max(crew)),
            Setting::At(at) => ship.pose.at = at.into(),
            Setting::Facing(facing) => ship.pose.facing = facing,
            Setting::Initiative(initiative) => {
                ship.initiative = Some(initiative);
                self.reorder();
            }
            Setting::Points(points) => self.note(id, |acting| acting.points = points),
            Setting::Run(run) => ship.run = run,
            Setting::Propulsion(by) => ship.propulsion = by,
            Setting::Cargo(tons) => ship.cargo_tons = tons,
            Setting::Bailers(bailers) => ship.bailers = bailers,
            Setting::Leaks { minor, major } => {
                for (leak, open) in Leak::ALL.into_iter().zip([minor, major]) {
                    let sprung = &mut ship.leaks[leak as usize];
                    *sprung = sprung.or(Some(turn)).filter(|_| open);
                }
            }
            Setting::BaseAttack(bonus) => ship.base_attack = bonus,
            Setting::Sailor(bonus) => ship.sailor = bonus,
            Setting::Shipwright(bonus) => ship.shipwright = bonus,
            Setting::Will(bonus) => ship.will = bonus,
            Setting::Struck(struck) => ship.struck = struck,
            Setting::Escaped(escaped) => {
                ship.escaped = escaped;
                if escaped {
                    self.release(id);
                }
            }
            Setting::Sheared(sheared) => ship.sheared = sheared,
            Setting::Hidden(hidden) => ship.hidden = hidden,
            Setting::RealDice(real) => ship.real_dice = real,
            Setting::Grappled(other, held) => self.set_grapple(id, other, held),
            Setting::Weapon(index, setting) => ship.weapons[usize::from(index)].set(setting),
            Setting::NewWeapon(ref weapon) => ship.weapons.push(Weapon::clone(weapon)),
            Setting::Hero(index, ref hero) => {
                // A station holds one hero.
                for other in ship.heroes.iter_mut().filter(|other| other.station == hero.station) {
                    other.station = None;
                }
                match ship.heroes.get_mut(usize::from(index)) {
                    Some(before) => *before = hero.clone(),
                    None => ship.heroes.push(hero.clone()),
                }
                self.set_hero_hp(id, index, hero.hp);
            }
        }
    }

    /// Sorts by initiative again. Ties keep their order, and no ship gets a second go this turn.
    pub(super) fn reorder(&mut self) {
        let ships = &self.ships;
        self.order.sort_by_key(|ship| std::cmp::Reverse(ships[usize::from(ship.0)].initiative));
        self.next_place = 0;
    }
}

impl Ship {
    fn take_crew(&mut self, crew: u16) {
        (self.crew, self.starting_crew, self.bailers) = (crew, crew.max(1), 0);
        self.manned = self.derelict();
        if self.speed_ft(self.propulsion) == 0 {
            let has_oars = self.speed_ft(Propulsion::Oars) > 0;
            self.propulsion = if has_oars { Propulsion::Oars } else { Propulsion::Sail };
        }
    }
}

impl Weapon {
    fn set(&mut self, setting: WeaponSetting) {
        match setting {
            WeaponSetting::Lost(lost) => self.lost = lost,
            WeaponSetting::Arc(arc) => self.arc = arc,
            WeaponSetting::Shots(shots) => self.kind.shots = shots,
            WeaponSetting::BaseAttack(bonus) => self.base_attack = Some(bonus),
            WeaponSetting::Enhancement(bonus) => self.enhancement = bonus,
            WeaponSetting::Proficient(proficient) => self.proficient = proficient,
        }
    }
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
