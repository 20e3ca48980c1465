//! The one way to change a battle: order, check, resolve, events, apply.

use super::{
    Acting, Arc, Battle, Cause, Check, Contact, DiceSource, Event, Facing, Natural, Propulsion, Refusal,
    Roll, ShipId, Sink, Square, Step, Throw, limits,
};

/// An order to the ship whose turn it is or, from `Begin` on, the GM's. Weapons count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Forward(u16),
    Port,
    Starboard,
    Goto(Square, Option<Facing>),
    Propel(Propulsion),
    Fire {
        weapon: u8,
        target: ShipId,
    },
    Volley(ShipId),
    Traverse {
        weapon: u8,
        arc: Arc,
    },
    Bail(u16),
    Contact(Contact, ShipId),
    Lead,
    Strike,
    End,

    /// Roll initiative and start the first turn.
    Begin,
    /// Move the acting ship, whatever the rules say.
    Force(Step, u16),
    Damage(ShipId, i32),
    Repair(ShipId, i32),
    Wait(u16),
}

impl From<Step> for Order {
    fn from(step: Step) -> Self {
        match step {
            Step::Forward => Self::Forward(1),
            Step::Port => Self::Port,
            Step::Starboard => Self::Starboard,
        }
    }
}

impl Order {
    /// Whether only the GM may give it.
    pub fn is_gms(self) -> bool {
        matches!(self, Self::Begin | Self::Force(..) | Self::Damage(..) | Self::Repair(..) | Self::Wait(_))
    }
}

/// Why an order was not carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt<Fault> {
    /// Nothing has changed.
    Refused(Refusal),
    /// The order is half done: go back to the state before it.
    Dice(Fault),
}

impl<Fault> From<Refusal> for Halt<Fault> {
    #[inline]
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

#[inline(always)]
pub(super) fn ensure(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

pub(super) fn within(value: i32, least: i32, most: i32) -> Result<(), Refusal> {
    ensure((least..=most).contains(&value), Refusal::OutOfBounds { least, most })
}

impl Battle {
    /// Whether `order` would be carried out. Previews, captains and the order itself all ask here.
    #[inline(always)]
    pub fn check(&self, order: Order) -> Result<(), Refusal> {
        ensure(self.rules.offers(order), Refusal::NotInTheseRules)?;
        let ship = || self.ready().map(|acting| acting.ship);
        match order {
            Order::Forward(hexes) => self.check_forward(ship()?, hexes),
            Order::Port => self.check_step(ship()?, Step::Port),
            Order::Starboard => self.check_step(ship()?, Step::Starboard),
            Order::Goto(at, facing) => self.route(ship()?, at, facing).map(drop),
            Order::Propel(by) => self.check_propulsion(self.ready()?, by),
            Order::Fire { weapon, target } => self.check_shot(ship()?, weapon, target).map(drop),
            Order::Volley(target) => self.check_volley(ship()?, target),
            Order::Traverse { weapon, arc } => self.check_traverse(ship()?, weapon, arc),
            Order::Bail(bailers) => {
                let most = self[ship()?].hands_to_bail();
                ensure(bailers <= most, Refusal::TooManyBailers { most })
            }
            Order::Contact(contact, target) => self.check_contact(self.ready()?, contact, target),
            Order::Lead => self.check_lead(self.ready()?).map(drop),
            Order::Strike => ship().map(drop),
            Order::End => ensure(self.acting.is_some(), Refusal::NobodyCanAct),

            Order::Begin => ensure(!self.begun(), Refusal::AlreadyBegun),
            Order::Force(_, times) => {
                let ship = self.active().ok_or(Refusal::NobodyCanAct)?;
                ensure(self[ship].present(), Refusal::Gone { ship })?;
                within(times.into(), 1, limits::POINTS.into())
            }
            Order::Damage(ship, amount) | Order::Repair(ship, amount) => {
                ensure(self[ship].afloat(), Refusal::Gone { ship })?;
                within(amount, 0, limits::HP)
            }
            Order::Wait(hours) => {
                ensure(self.outcome().is_some(), Refusal::StillFighting)?;
                within(hours.into(), 1, limits::HOURS.into())
            }
        }
    }

    /// The acting ship, if she has more left to her than `end`.
    #[inline]
    fn ready(&self) -> Result<Acting, Refusal> {
        let acting = self.acting.ok_or(Refusal::NobodyCanAct)?;
        ensure(self[acting.ship].can_act(), Refusal::OnlyEndLeft)?;
        Ok(acting)
    }
}

/// A battle with its dice and somewhere for its events to go. Whoever holds one can read the battle
/// and give orders, but can neither see the dice nor change the battle in any other way.
///
/// ```
/// use hexwake::rules::{Order, Play, Seeded};
///
/// let mut battle = hexwake::scenario::open("duel")?.setup.battle;
/// let (mut dice, mut events) = (Seeded::new(7), Vec::new());
/// let mut play = Play::new(&mut battle, &mut dice, &mut events);
/// assert!(play.order(Order::Begin).is_ok());
/// assert!(play.order(Order::Forward(2)).is_ok());
/// assert!(play.order(Order::Forward(99)).is_err());
/// assert_eq!(play.battle().turn, 1);
/// # Ok::<(), hexwake::scenario::LoadError>(())
/// ```
pub struct Play<'a, D, S> {
    pub(super) battle: &'a mut Battle,
    pub(super) dice: &'a mut D,
    pub(super) sink: &'a mut S,
}

/// The result of resolving something that has passed its check: only the dice can still fail.
pub(super) type Resolved<D, T = ()> = Result<T, <D as DiceSource>::Fault>;

impl<'a, D: DiceSource, S: Sink> Play<'a, D, S> {
    #[inline]
    pub fn new(battle: &'a mut Battle, dice: &'a mut D, sink: &'a mut S) -> Self {
        Self { battle, dice, sink }
    }

    #[inline]
    pub fn battle(&self) -> &Battle {
        self.battle
    }

    // Inlined, so that for an order known at compile time both matches fold away.
    #[inline(always)]
    pub fn order(&mut self, order: Order) -> Result<(), Halt<D::Fault>> {
        if let Order::Volley(target) = order {
            return self.volley(self.battle.ready()?.ship, target);
        }
        self.battle.check(order)?;
        self.resolve(order).map_err(Halt::Dice)
    }

    #[inline(always)]
    fn resolve(&mut self, order: Order) -> Resolved<D> {
        match (order, self.battle.acting) {
            (Order::Begin, _) => self.begin()?,
            (Order::Damage(ship, amount), _) => self.damage(ship, amount, Cause::Gm)?,
            (Order::Repair(ship, amount), _) => {
                self.repair(ship, amount);
                self.resume();
            }
            (Order::Wait(hours), _) => self.wait(hours)?,
            (_, Some(acting)) => self.obey(acting, order)?,
            (_, None) => {}
        }
        Ok(())
    }

    #[inline(always)]
    fn obey(&mut self, acting: Acting, order: Order) -> Resolved<D> {
        let ship = acting.ship;
        match order {
            Order::Forward(hexes) => self.steer(ship, (0..hexes).map(|_| Step::Forward)),
            Order::Port => self.steer(ship, [Step::Port]),
            Order::Starboard => self.steer(ship, [Step::Starboard]),
            Order::Goto(at, facing) => {
                self.steer(ship, self.battle.route(ship, at, facing).unwrap_or_default());
            }
            Order::Force(step, times) => self.force(ship, step, times),
            Order::Propel(by) => self.propel(acting, by),
            Order::Fire { weapon, target } => self.fire(ship, weapon, target)?,
            Order::Traverse { weapon, arc } => self.emit(Event::Traversed { ship, weapon, arc }),
            Order::Bail(bailers) => self.emit(Event::Bailing { ship, bailers }),
            Order::Contact(contact, target) => self.contact(ship, contact, target)?,
            Order::Lead => self.lead(acting)?,
            Order::Strike => self.emit(Event::Struck { ship }),
            Order::End => self.end(acting)?,
            Order::Volley(_) | Order::Begin | Order::Damage(..) | Order::Repair(..) | Order::Wait(_) => {}
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn emit(&mut self, event: Event) {
        self.battle.apply(event);
        self.sink.record(event);
    }

    #[inline]
    pub(super) fn roll(&mut self, wanted: Roll) -> Resolved<D, i32> {
        roll(self.dice, wanted)
    }

    #[inline]
    pub(super) fn throw(&mut self, roll: Roll) -> Resolved<D, Throw> {
        Ok(Throw { dice: roll.dice, total: self.roll(roll)? })
    }

    #[inline(always)]
    pub(super) fn test(
        &mut self,
        roll: Roll,
        natural: Natural,
        modifier: i16,
        against: i16,
    ) -> Resolved<D, Check> {
        test(self.dice, roll, natural, modifier, against)
    }
}

/// A one-sided die is never rolled.
#[inline(always)]
pub(super) fn roll<D: DiceSource>(dice: &mut D, roll: Roll) -> Resolved<D, i32> {
    if roll.dice.sides == 1 { Ok(roll.dice.least()) } else { dice.roll(roll) }
}

#[inline(always)]
pub(super) fn test<D: DiceSource>(
    dice: &mut D,
    d20: Roll,
    natural: Natural,
    modifier: i16,
    against: i16,
) -> Resolved<D, Check> {
    let needs = natural.needs(modifier, against);
    let face = roll(dice, Roll { needs: Some(needs), ..d20 })? as u8;
    Ok(Check { face, modifier, against, passed: face >= needs })
}
