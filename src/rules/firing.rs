//! Single shots, volleys and traversing.

use super::{
    Aim, Arc, Battle, Blow, Cause, Dice, DiceSource, Event, Natural, Play, Pose, Purpose, Refusal, Roll,
    ShipId, Sink, Weapon,
    order::{Resolved, ensure},
};

/// All that the dice need to know of a shot or a ram.
#[derive(Clone, Copy)]
pub(super) struct Attack {
    pub ship: ShipId,
    pub target: ShipId,
    pub weapon: Option<u8>,
    pub hero: Option<u8>,
    pub natural: Natural,
    pub modifier: i16,
    pub against: i16,
    pub threat: u8,
    pub critical: u8,
    pub damage: Dice,
    pub enhancement: i16,
}

impl Battle {
    /// The weapon of that number, if it is still there and has not been traversed this turn.
    #[inline]
    fn serviceable(&self, ship: ShipId, weapon: u8) -> Result<&Weapon, Refusal> {
        let found = self[ship].weapons.get(usize::from(weapon)).ok_or(Refusal::NoSuchWeapon { ship })?;
        ensure(!found.lost, Refusal::WeaponLost { weapon })?;
        ensure(!found.traversed, Refusal::Traversed { weapon })?;
        Ok(found)
    }

    #[inline]
    fn check_firing(&self, ship: ShipId, target: ShipId) -> Result<(), Refusal> {
        match self[ship].grappled.first() {
            Some(&to) => Err(Refusal::Grappled { to }),
            None => self.check_target(ship, target),
        }
    }

    /// The hands that would be left of `free` once a weapon is manned.
    #[inline]
    fn man(weapon: &Weapon, index: u8, free: u16) -> Result<u16, Refusal> {
        let needs = if weapon.worked() { 0 } else { weapon.kind.crew.into() };
        free.checked_sub(needs).ok_or(Refusal::TooFewHands { weapon: index, free })
    }

    /// A weapon's shot from `pose`, which takes its crew from `free` if it can be had.
    #[inline]
    fn ready_shot(
        &self,
        ship: ShipId,
        pose: Pose,
        weapon: u8,
        target: ShipId,
        free: &mut u16,
    ) -> Result<Aim, Refusal> {
        let found = self.serviceable(ship, weapon)?;
        ensure(found.shots_left() > 0, Refusal::NoShotsLeft { weapon })?;
        let aim = self.aim(ship, pose, weapon, target)?;
        *free = Self::man(found, weapon, *free)?;
        Ok(aim)
    }

    /// The shot that one weapon has now, or why it has none.
    pub fn check_shot(&self, ship: ShipId, weapon: u8, target: ShipId) -> Result<Aim, Refusal> {
        self.check_firing(ship, target)?;
        self.ready_shot(ship, self[ship].pose, weapon, target, &mut self[ship].free_hands())
    }

    /// The weapons that a volley from `pose` would fire, each for all its shots left.
    #[inline]
    pub fn volley_from(&self, ship: ShipId, pose: Pose, target: ShipId) -> impl Iterator<Item = (u8, Aim)> {
        let weapons = if self.check_firing(ship, target).is_ok() { self[ship].weapons.len() } else { 0 };
        let mut free = self[ship].free_hands();
        (0..weapons as u8).filter_map(move |weapon| {
            Some((weapon, self.ready_shot(ship, pose, weapon, target, &mut free).ok()?))
        })
    }

    /// The weapons that a volley would fire now.
    #[inline]
    pub fn volley(&self, ship: ShipId, target: ShipId) -> impl Iterator<Item = (u8, Aim)> {
        self.volley_from(ship, self[ship].pose, target)
    }

    /// Why a volley would have no shot, if so.
    #[inline]
    pub fn check_volley(&self, ship: ShipId, target: ShipId) -> Result<(), Refusal> {
        self.check_firing(ship, target)?;
        match self.volley(ship, target).next() {
            Some(_) => Ok(()),
            None => Err(self.nearest_miss(ship, target)),
        }
    }

    /// Of the reasons why each weapon has no shot, the one that is most use to know.
    #[cold]
    fn nearest_miss(&self, ship: ShipId, target: ShipId) -> Refusal {
        let reasons = self[ship].armament().filter_map(|(weapon, _)| {
            let refusal = self.check_shot(ship, weapon, target).err()?;
            let in_arc =
                !matches!(self.aim(ship, self[ship].pose, weapon, target), Err(Refusal::OutOfArc { .. }));
            let rank = match refusal {
                Refusal::TooFewHands { .. } => 0,
                Refusal::NoShotsLeft { .. } | Refusal::Traversed { .. } if in_arc => 1,
                Refusal::LandBetween { .. } | Refusal::TooFar { .. } | Refusal::TooClose { .. } => 2,
                Refusal::OutOfArc { .. } => 3,
                Refusal::WeaponLost { .. } => return None,
                _ => 4,
            };
            Some((rank, refusal))
        });
        reasons.min_by_key(|&(rank, _)| rank).map_or(Refusal::Unarmed, |(_, refusal)| refusal)
    }

    pub(super) fn check_traverse(&self, ship: ShipId, weapon: u8, arc: Arc) -> Result<(), Refusal> {
        let found = self.serviceable(ship, weapon)?;
        ensure(found.turret, Refusal::NoTurret { weapon })?;
        ensure(found.fired == 0, Refusal::AlreadyFired { weapon })?;
        ensure(found.arc != arc, Refusal::AlreadyThere { weapon, arc })?;
        Self::man(found, weapon, self[ship].free_hands()).map(drop)
    }

    #[inline]
    fn shot(&self, ship: ShipId, index: u8, target: ShipId, aim: Aim) -> Attack {
        let weapon = self[ship].weapon(index);
        Attack {
            ship,
            target,
            weapon: Some(index),
            hero: aim.hero,
            natural: aim.natural,
            modifier: aim.modifiers.total(),
            against: aim.against,
            threat: weapon.kind.threat,
            critical: weapon.kind.critical,
            damage: weapon.kind.damage,
            enhancement: weapon.enhancement.into(),
        }
    }
}

impl<D: DiceSource, S: Sink> Play<'_, D, S> {
    pub(super) fn fire(&mut self, ship: ShipId, weapon: u8, target: ShipId) -> Resolved<D> {
        let Ok(aim) = self.battle.check_shot(ship, weapon, target) else { return Ok(()) };
        self.reveal(ship);
        self.emit(Event::OpenedFire { ship, target, volley: false });
        self.attack(self.battle.shot(ship, weapon, target, aim)).map(drop)
    }

    #[inline]
    pub(super) fn volley(&mut self, ship: ShipId, target: ShipId) -> Resolved<D> {
        self.reveal(ship);
        self.emit(Event::OpenedFire { ship, target, volley: true });
        let was_fighting = self.battle[target].fighting();
        let (pose, mut free) = (self.battle[ship].pose, self.battle[ship].free_hands());
        for weapon in 0..self.battle[ship].weapons.len() as u8 {
            let Ok(aim) = self.battle.ready_shot(ship, pose, weapon, target, &mut free) else { continue };
            let shot = self.battle.shot(ship, weapon, target, aim);
            for _ in 0..self.battle[ship].weapon(weapon).shots_left() {
                if self.attack(shot)?.is_some() {
                    let target = &self.battle[target];
                    if target.sunk() || was_fighting && !target.fighting() {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    /// A hidden ship gives herself away by attacking.
    #[inline]
    pub(super) fn reveal(&mut self, ship: ShipId) {
        if self.battle[ship].hidden {
            self.emit(Event::Revealed { ship });
        }
    }

    /// Rolls an attack and deals its damage. On a hit, returns the first set of damage dice.
    #[inline(always)]
    pub(super) fn attack(&mut self, attack: Attack) -> Resolved<D, Option<i32>> {
        let Attack { ship, target, weapon, hero, natural, modifier, against, damage: dice, .. } = attack;
        let d20 = |purpose| Roll::d20(ship, purpose).by(hero);
        let roll = self.test(d20(Purpose::Attack { weapon, target }), natural, modifier, against)?;
        let event =
            |confirm, blow| Event::Attacked { ship, target, weapon, hero, attack: roll, confirm, blow };
        if !roll.passed {
            self.emit(event(None, None));
            return Ok(None);
        }
        let mut confirm = None;
        if roll.face >= attack.threat {
            confirm =
                Some(self.test(d20(Purpose::Confirm { weapon, target }), natural, modifier, against)?);
        }
        let sets = if confirm.is_some_and(|confirm| confirm.passed) { attack.critical } else { 1 };
        let damage = Roll::new(ship, dice, Purpose::Damage { weapon, target }).by(hero);
        let first = self.roll(damage)?;
        let mut rolled = first;
        for _ in 1..sets {
            rolled += self.roll(damage)?;
        }
        let blow = Blow::new(dice, sets, rolled, attack.enhancement, self.battle[target].class.hardness);
        self.emit(event(confirm, Some(blow)));
        let cause = if weapon.is_some() { Cause::Shot } else { Cause::Ram };
        self.damage_from(Some(ship), target, blow.dealt, cause)?;
        Ok(Some(first))
    }
}

impl Blow {
    /// Each set carries the enhancement; hardness comes off once.
    #[inline]
    pub fn new(dice: Dice, sets: u8, rolled: i32, enhancement: i16, hardness: u8) -> Self {
        let enhancement = enhancement * i16::from(sets);
        let dealt = (rolled + i32::from(enhancement) - i32::from(hardness)).max(0);
        Self { dice, sets, rolled, enhancement, hardness, dealt }
    }

    /// The mean damage of a hit that rolls `sets` sets of dice.
    pub fn mean(dice: Dice, sets: u8, enhancement: i16, hardness: u8) -> f64 {
        let all = dice.times(sets);
        let dealt = |rolled| Self::new(dice, sets, rolled, enhancement, hardness).dealt;
        if dealt(all.least()) > 0 {
            return f64::from(dealt(all.least()) + dealt(all.most())) / 2.0;
        }
        (0..).zip(all.distribution()).map(|(rolled, chance)| chance * f64::from(dealt(rolled))).sum()
    }
}

impl Battle {
    /// The mean damage of one shot, with criticals and hardness.
    pub fn mean_damage(&self, ship: ShipId, weapon: u8, target: ShipId, aim: &Aim) -> f64 {
        let Weapon { kind, enhancement, .. } = self[ship].weapon(weapon);
        let mean = |sets| Blow::mean(kind.damage, sets, (*enhancement).into(), self[target].class.hardness);
        let critical = aim.critical_chance(kind.threat);
        (aim.chance() - critical) * mean(1) + critical * mean(kind.critical)
    }

    /// The shots of a volley and their mean damage in all.
    pub fn mean_volley(&self, ship: ShipId, target: ShipId) -> (u32, f64) {
        self.volley(ship, target).fold((0, 0.0), |(shots, mean), (weapon, aim)| {
            let left = self[ship].weapon(weapon).shots_left();
            (shots + u32::from(left), mean + f64::from(left) * self.mean_damage(ship, weapon, target, &aim))
        })
    }
}
