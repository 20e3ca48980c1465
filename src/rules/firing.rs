//! Single shots, volleys and traversing.

use super::{
    Aim, Arc, Battle, Blow, DiceSource, Event, Halt, Play, Pose, Refusal, ShipId, Sink, Weapon,
    attack::Attack,
    order::{Resolved, ensure},
};

impl Battle {
    /// The weapon of that number, if it is still there and has not been traversed this turn.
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

    /// The distance of a weapon's shot in a volley from `pose`, if it has one. Its crew is then
    /// taken from `free`.
    #[inline(always)]
    fn joins_volley(
        &self,
        ship: ShipId,
        pose: Pose,
        weapon: u8,
        target: ShipId,
        free: &mut u16,
    ) -> Option<i32> {
        let found = Some(self[ship].weapon(weapon)).filter(|found| found.shots_left() > 0)?;
        let distance = self.shooting_distance(ship, pose, weapon, target)?;
        *free = Self::man(found, weapon, *free).ok()?;
        Some(distance)
    }

    /// The shot that one weapon has now, or why it has none.
    pub fn check_shot(&self, ship: ShipId, weapon: u8, target: ShipId) -> Result<Aim, Refusal> {
        self.check_firing(ship, target)?;
        let found = self.serviceable(ship, weapon)?;
        ensure(found.shots_left() > 0, Refusal::NoShotsLeft { weapon })?;
        let aim = self.aim(ship, self[ship].pose, weapon, target)?;
        Self::man(found, weapon, self[ship].free_hands()).map(|_| aim)
    }

    /// The weapons that a volley from `pose` would fire, each for all its shots left.
    pub fn volley_from(&self, ship: ShipId, pose: Pose, target: ShipId) -> impl Iterator<Item = (u8, Aim)> {
        let weapons = if self.check_firing(ship, target).is_ok() { self[ship].weapons.len() } else { 0 };
        let mut free = self[ship].free_hands();
        (0..weapons as u8).filter_map(move |weapon| {
            let distance = self.joins_volley(ship, pose, weapon, target, &mut free)?;
            Some((weapon, self.lay(ship, weapon, target).at(distance)))
        })
    }

    /// Whether a volley from `pose` would have a shot.
    #[inline]
    pub fn has_volley(&self, ship: ShipId, pose: Pose, target: ShipId) -> bool {
        let mut free = self[ship].free_hands();
        self.check_firing(ship, target).is_ok()
            && (0..self[ship].weapons.len() as u8)
                .any(|weapon| self.joins_volley(ship, pose, weapon, target, &mut free).is_some())
    }

    /// The weapons that a volley would fire now.
    #[inline]
    pub fn volley(&self, ship: ShipId, target: ShipId) -> impl Iterator<Item = (u8, Aim)> {
        self.volley_from(ship, self[ship].pose, target)
    }

    /// Why a volley would have no shot, if so.
    #[inline]
    pub fn check_volley(&self, ship: ShipId, target: ShipId) -> Result<(), Refusal> {
        if self.has_volley(ship, self[ship].pose, target) {
            return Ok(());
        }
        self.check_firing(ship, target)?;
        Err(self.nearest_miss(ship, target))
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
            hardness: self[target].class.hardness,
        }
    }
}

impl<D: DiceSource, S: Sink> Play<'_, D, S> {
    pub(super) fn fire(&mut self, ship: ShipId, weapon: u8, target: ShipId) -> Resolved<D> {
        let Ok(aim) = self.battle.check_shot(ship, weapon, target) else { return Ok(()) };
        self.reveal(ship);
        self.emit(Event::OpenedFire { ship, target, volley: false });
        self.attack(self.battle.shot(ship, weapon, target, aim), 1).map(drop)
    }

    /// Finding its shots is most of checking a volley, so it is refused here, if it turns out to
    /// have none, and not beforehand.
    #[inline(never)]
    pub(super) fn volley(&mut self, ship: ShipId, target: ShipId) -> Result<(), Halt<D::Fault>> {
        self.battle.check_firing(ship, target)?;
        let was_fighting = self.battle[target].fighting();
        let (pose, mut free, mut opened) = (self.battle[ship].pose, self.battle[ship].free_hands(), false);
        for weapon in 0..self.battle[ship].weapons.len() as u8 {
            let Some(distance) = self.battle.joins_volley(ship, pose, weapon, target, &mut free) else {
                continue;
            };
            let shot =
                self.battle.shot(ship, weapon, target, self.battle.lay(ship, weapon, target).at(distance));
            let mut left = self.battle[ship].weapon(weapon).shots_left();
            if !std::mem::replace(&mut opened, true) {
                self.reveal(ship);
                self.emit(Event::OpenedFire { ship, target, volley: true });
            }
            while left > 0 {
                left -= self.attack(shot, left).map_err(Halt::Dice)?.made;
                let target = &self.battle[target];
                if target.sunk() || was_fighting && !target.fighting() {
                    return Ok(());
                }
            }
        }
        if opened { Ok(()) } else { Err(self.battle.nearest_miss(ship, target).into()) }
    }

    /// A hidden ship gives herself away by attacking.
    #[inline]
    pub(super) fn reveal(&mut self, ship: ShipId) {
        if self.battle[ship].hidden {
            self.emit(Event::Revealed { ship });
        }
    }
}

/// What a weapon's hits deal to one hull on average, whatever the range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Punch {
    hit: f64,
    critical: f64,
    threat: u8,
}

impl Punch {
    /// The mean damage of one shot, with criticals and hardness.
    #[inline]
    pub fn mean(self, aim: &Aim) -> f64 {
        aim.chance() * self.hit + aim.critical_chance(self.threat) * (self.critical - self.hit)
    }
}

impl Battle {
    #[inline]
    pub fn punch(&self, ship: ShipId, weapon: u8, target: ShipId) -> Punch {
        let Weapon { kind, enhancement, .. } = self[ship].weapon(weapon);
        let mean = |sets| Blow::mean(kind.damage, sets, (*enhancement).into(), self[target].class.hardness);
        Punch { hit: mean(1), critical: mean(kind.critical), threat: kind.threat }
    }

    /// The mean damage of one shot, with criticals and hardness.
    pub fn mean_damage(&self, ship: ShipId, weapon: u8, target: ShipId, aim: &Aim) -> f64 {
        self.punch(ship, weapon, target).mean(aim)
    }

    /// The shots of a volley and their mean damage in all.
    pub fn mean_volley(&self, ship: ShipId, target: ShipId) -> (u32, f64) {
        self.volley(ship, target).fold((0, 0.0), |(shots, mean), (weapon, aim)| {
            let left = self[ship].weapon(weapon).shots_left();
            (shots + u32::from(left), mean + f64::from(left) * self.mean_damage(ship, weapon, target, &aim))
        })
    }
}
