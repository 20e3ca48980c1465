//! The dice of a shot or a ram, and the damage that they deal.

use super::{
    Blow, Cause, Dice, DiceSource, Event, Natural, Play, Purpose, Roll, ShipId, Sink,
    order::{Resolved, roll, test},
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
    /// The target's.
    pub hardness: u8,
}

/// What a run of attacks has come to.
pub(super) struct Burst {
    pub made: u8,
    /// The first set of damage dice of the last attack, if it hit.
    pub first_set: Option<i32>,
    last: Event,
    hp: i32,
}

impl Attack {
    /// Rolls up to `times` attacks on a hull of `hp`, stopping as soon as it is at `floor` or less.
    /// With the battle out of reach, the dice and the hp stay in registers for the whole run.
    #[inline(always)]
    fn roll<D: DiceSource>(
        self,
        dice: &mut D,
        sink: &mut impl Sink,
        times: u8,
        [mut hp, floor]: [i32; 2],
    ) -> Resolved<D, Burst> {
        let Self { ship, target, weapon, hero, natural, modifier, against, .. } = self;
        let d20 =
            |dice: &mut D, purpose| test(dice, Roll::d20(ship, purpose).by(hero), natural, modifier, against);
        let damage = |set, sets| Roll::new(ship, self.damage, Purpose::Damage { weapon, set, sets }).by(hero);
        let mut made = 0;
        loop {
            let attack = d20(dice, Purpose::Attack { weapon, target })?;
            let (mut confirm, mut blow, mut first_set) = (None, None, None);
            if attack.passed {
                if attack.face >= self.threat {
                    confirm = Some(d20(dice, Purpose::Confirm { weapon, target })?);
                }
                let sets = if confirm.is_some_and(|confirm| confirm.passed) { self.critical } else { 1 };
                let mut rolled = *first_set.insert(roll(dice, damage(0, sets))?);
                for set in 1..sets {
                    rolled += roll(dice, damage(set, sets))?;
                }
                blow = Some(Blow::new(self.damage, sets, rolled, self.enhancement, self.hardness));
            }
            let last = Event::Attacked { ship, target, weapon, hero, attack, confirm, blow };
            let amount = blow.map_or(0, |blow| blow.dealt);
            (made, hp) = (made + 1, hp - amount);
            sink.record(last);
            if amount > 0 {
                sink.record(self.damaged(amount, hp));
            }
            if made >= times || hp <= floor {
                return Ok(Burst { made, first_set, last, hp });
            }
        }
    }

    #[inline(always)]
    fn damaged(self, amount: i32, hp: i32) -> Event {
        let cause = if self.weapon.is_some() { Cause::Shot } else { Cause::Ram };
        Event::Damaged { ship: self.target, cause, amount, hp }
    }
}

impl<D: DiceSource, S: Sink> Play<'_, D, S> {
    /// Makes an attack up to `times` times, and at least once; it stops early at a blow that may do
    /// more than take hp. Until then no attack depends on the last, so the battle catches up with
    /// their events together: each counts a shot, and the last damage sets the hp.
    #[inline(always)]
    pub(super) fn attack(&mut self, attack: Attack, times: u8) -> Resolved<D, Burst> {
        let target = &self.battle[attack.target];
        let (before, floor) = (target.hp, target.next_ceiling());
        let burst = attack.roll(self.dice, self.sink, times, [before, floor])?;
        for _ in 0..burst.made {
            self.battle.apply(burst.last);
        }
        if burst.hp < before {
            self.battle.apply(attack.damaged(before - burst.hp, burst.hp));
            if burst.hp <= floor {
                self.pass_bands(Some(attack.ship), attack.target, before)?;
            }
        }
        Ok(burst)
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
    #[inline]
    pub fn mean(dice: Dice, sets: u8, enhancement: i16, hardness: u8) -> f64 {
        let all = dice.times(sets);
        let Self { enhancement, .. } = Self::new(dice, sets, 0, enhancement, hardness);
        let absorbed = i32::from(hardness) - i32::from(enhancement);
        if absorbed >= all.most() {
            return 0.0;
        }
        let mean = f64::from(all.least() + all.most()) / 2.0 - f64::from(absorbed);
        if absorbed <= all.least() {
            return mean;
        }
        // A roll that hardness more than absorbs deals 0, and not less.
        let spared =
            all.totals_up_to(absorbed - 1).map(|(rolled, chance)| chance * f64::from(absorbed - rolled));
        mean + spared.sum::<f64>()
    }
}
