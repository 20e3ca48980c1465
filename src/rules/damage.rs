//! Hull damage, the four bands and what they cost in crew, leaks, weapons, nerve and heroes.

use serde::{Deserialize, Serialize};
use strum::Display;

use super::{
    Cause, Dice, DiceSource, Event, Natural, Play, Purpose, Roll, Ship, ShipId, Sink, Stat, Throw,
    order::Resolved,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Band {
    Damaged,
    Wrecked,
    Disabled,
    Derelict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Leak {
    Minor,
    Major,
}

impl Leak {
    pub const ALL: [Self; 2] = [Self::Minor, Self::Major];

    pub fn dice(self) -> Dice {
        Dice::new(self as u16 + 1, 6)
    }

    fn save_dc(self) -> i16 {
        [15, 20][self as usize]
    }

    pub fn seal_dc(self) -> i16 {
        [20, 25][self as usize]
    }
}

/// One row of the book's table of bands.
struct Effects {
    crew_lost_percent: u32,
    /// The leak, and the band's penalty to the save against it.
    leak: Option<(Leak, i16)>,
    weapons_lost: WeaponsLost,
    will_dc: Option<i16>,
    reflex_dc: i16,
    hero_damage: Dice,
}

enum WeaponsLost {
    None,
    Half,
    All,
}

impl Band {
    pub const ALL: [Self; 4] = [Self::Damaged, Self::Wrecked, Self::Disabled, Self::Derelict];

    /// The most hp that is in this band.
    #[inline]
    pub fn ceiling(self, full_hp: i32) -> i32 {
        (full_hp * (3 - self as i32)) >> 2
    }

    #[inline]
    pub fn holds(self, hp: i32, full_hp: i32) -> bool {
        hp <= self.ceiling(full_hp)
    }

    /// Of the save that a crew must make not to strike on entering it, under the fast-start rules.
    #[inline]
    pub fn will_dc(self) -> Option<i16> {
        self.effects().will_dc
    }

    #[inline]
    fn effects(self) -> Effects {
        let (crew_lost_percent, leak, weapons_lost, will_dc, reflex_dc, d6) = match self {
            Self::Damaged => (10, None, WeaponsLost::None, None, 15, 1),
            Self::Wrecked => (25, Some((Leak::Minor, -2)), WeaponsLost::Half, Some(15), 15, 2),
            Self::Disabled => (50, Some((Leak::Major, -3)), WeaponsLost::All, Some(20), 15, 4),
            Self::Derelict => (90, None, WeaponsLost::All, None, 20, 4),
        };
        Effects { crew_lost_percent, leak, weapons_lost, will_dc, reflex_dc, hero_damage: Dice::new(d6, 6) }
    }
}

impl Ship {
    /// The hp above which damage does nothing but take hp.
    #[inline]
    pub(super) fn next_ceiling(&self) -> i32 {
        let unspent = Band::ALL.into_iter().find(|&band| !self.bands_spent[band as usize]);
        unspent.map_or(0, |band| band.ceiling(self.full_hp))
    }
}

impl<D: DiceSource, S: Sink> Play<'_, D, S> {
    /// `amount` is what gets through: hardness is already off.
    pub(super) fn damage(&mut self, ship: ShipId, amount: i32, cause: Cause) -> Resolved<D> {
        if amount <= 0 {
            return Ok(());
        }
        let before = self.battle[ship].hp;
        self.emit(Event::Damaged { ship, cause, amount, hp: before - amount });
        self.pass_bands(None, ship, before)
    }

    /// What comes of her hp having fallen from `before`.
    #[cold]
    pub(super) fn pass_bands(&mut self, attacker: Option<ShipId>, id: ShipId, before: i32) -> Resolved<D> {
        for band in Band::ALL {
            let ship = &self.battle[id];
            let passed = band.holds(ship.hp, ship.full_hp) && !band.holds(before, ship.full_hp);
            if passed && !ship.bands_spent[band as usize] {
                self.enter_band(id, band, attacker)?;
            }
        }
        if self.battle[id].sunk() {
            self.emit(Event::Sank { ship: id });
        }
        Ok(())
    }

    pub(super) fn repair(&mut self, ship: ShipId, amount: i32) {
        let amount = amount.min(self.battle[ship].full_hp - self.battle[ship].hp);
        if amount > 0 {
            self.emit(Event::Repaired { ship, amount, hp: self.battle[ship].hp + amount });
        }
    }

    /// A band's effects under the fast-start rules, left to right.
    pub(super) fn suffer(&mut self, ship: ShipId, band: Band) -> Resolved<D> {
        let effects = band.effects();
        self.emit(Event::Entered { ship, band });
        let starting = u32::from(self.battle[ship].starting_crew);
        let survivors = starting - (starting * effects.crew_lost_percent).div_ceil(100);
        self.casualties(ship, self.battle[ship].crew.saturating_sub(survivors as u16));
        if let Some((leak, penalty)) = effects.leak {
            self.spring_leak(ship, leak, penalty)?;
        }
        self.lose_weapons(ship, effects.weapons_lost)?;
        if let Some(dc) = effects.will_dc {
            self.test_nerve(ship, dc)?;
        }
        self.endanger_hero(ship, effects.reflex_dc, effects.hero_damage)
    }

    pub(super) fn casualties(&mut self, ship: ShipId, lost: u16) {
        if lost > 0 {
            self.emit(Event::Casualties { ship, lost, crew: self.battle[ship].crew - lost });
        }
    }

    fn spring_leak(&mut self, ship: ShipId, leak: Leak, penalty: i16) -> Resolved<D> {
        let (hero, shipwright) = self.battle[ship].carpenter();
        let seaworthiness = i16::from(self.battle[ship].class.seaworthiness) + penalty;
        let modifier = seaworthiness + shipwright + self.battle.modifier(ship, Stat::Saves);
        let roll = Roll::d20(ship, Purpose::LeakSave(leak)).by(hero);
        let save = self.test(roll, Natural::Decides, modifier, leak.save_dc())?;
        self.emit(Event::LeakSave { ship, hero, leak, save });
        Ok(())
    }

    fn lose_weapons(&mut self, ship: ShipId, share: WeaponsLost) -> Resolved<D> {
        let left = self.battle[ship].weapons.iter().filter(|weapon| !weapon.lost).count() as u16;
        let (losses, by_lot) = match share {
            WeaponsLost::None => (0, false),
            WeaponsLost::Half => ((left / 2).max(1).min(left), true),
            WeaponsLost::All => (left, false),
        };
        for lost in 0..losses {
            let (place, pick) = self.pick(ship, if by_lot { left - lost } else { 1 }, Purpose::WeaponLost)?;
            let weapon = self.battle[ship]
                .armament()
                .filter(|(_, weapon)| !weapon.lost)
                .nth(place)
                .map(|(index, _)| index);
            if let Some(weapon) = weapon {
                self.emit(Event::WeaponLost { ship, weapon, pick });
            }
        }
        Ok(())
    }

    /// Chooses one of `choices` by a die, which is returned if it had to be rolled.
    fn pick(&mut self, ship: ShipId, choices: u16, purpose: Purpose) -> Resolved<D, (usize, Option<Throw>)> {
        let throw = self.throw(Roll::new(ship, Dice::new(1, choices), purpose))?;
        Ok((throw.total as usize - 1, (choices > 1).then_some(throw)))
    }

    pub(super) fn test_nerve(&mut self, ship: ShipId, dc: i16) -> Resolved<D> {
        if self.battle[ship].struck {
            return Ok(());
        }
        let will = self.battle.will(ship);
        let save = self.test(Roll::d20(ship, Purpose::Will), Natural::Decides, will, dc)?;
        self.emit(Event::Will { ship, save });
        if !save.passed {
            self.emit(Event::Struck { ship });
        }
        Ok(())
    }

    fn endanger_hero(&mut self, ship: ShipId, dc: i16, dice: Dice) -> Resolved<D> {
        let standing = self.battle[ship].standing_heroes().count() as u16;
        if standing == 0 {
            return Ok(());
        }
        let (place, pick) = self.pick(ship, standing, Purpose::HeroHit)?;
        let chosen =
            self.battle[ship].standing_heroes().nth(place).map(|(index, hero)| (index, hero.hp, hero.reflex));
        let Some((hero, hp, reflex)) = chosen else { return Ok(()) };
        let reflex = i16::from(reflex) + self.battle.modifier(ship, Stat::Saves);
        let save =
            self.test(Roll::d20(ship, Purpose::Reflex).by(Some(hero)), Natural::Decides, reflex, dc)?;
        self.emit(Event::Reflex { ship, hero, pick, save });
        if !save.passed {
            let damage = self.throw(Roll::new(ship, dice, Purpose::HeroDamage).by(Some(hero)))?;
            self.emit(Event::HeroHurt { ship, hero, damage, hp: hp - damage.total as i16 });
        }
        Ok(())
    }
}
