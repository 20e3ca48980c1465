//! How each ruling changes the battle. Like the events' bookkeeping, this is part of the save format.

use super::{Ruling, Setting, WeaponSetting};
use crate::rules::{Battle, Buoyancy, Leak, Propulsion, Ship, ShipId, Stat, Weapon, limits};

impl Battle {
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
            Ruling::Transfer { ship, hero, to } => {
                let left = &mut self[ship].heroes[usize::from(hero)];
                left.station = None;
                let arrived = left.clone();
                left.gone = true;
                self[to].heroes.push(arrived);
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
