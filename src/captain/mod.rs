//! Computer captains. They give ordinary orders through a [`Play`], so they see no dice.

mod hold;
mod novice;

use crate::rules::{Battle, Captain, DiceSource, Halt, Order, Play, ShipId, Sink};

/// Only the dice can fail a captain: an order that is refused is simply not given.
pub type Commanded<D, T = ()> = Result<T, <D as DiceSource>::Fault>;

/// The captains' working memory. Keeping one from turn to turn saves time and changes no decision.
#[derive(Clone, Debug, Default)]
pub struct Quarterdeck {}

impl Quarterdeck {
    /// As [`play_on`].
    #[inline]
    pub fn play_on<D: DiceSource, S: Sink>(&mut self, play: &mut Play<D, S>) -> Commanded<D, bool> {
        play_on(play)
    }
}

/// Plays the rest of the acting ship's turn and ends it.
pub fn take_turn<D: DiceSource, S: Sink>(play: &mut Play<D, S>) -> Commanded<D> {
    act(play)?;
    attempt(play, Order::End).map(drop)
}

/// Plays one ship's turn, unless the battle is decided or out of time. Returns whether it goes on.
#[inline]
pub fn play_on<D: DiceSource, S: Sink>(play: &mut Play<D, S>) -> Commanded<D, bool> {
    let battle = play.battle();
    if battle.acting.is_none() || battle.out_of_time() || battle.over() {
        return Ok(false);
    }
    act(play)?;
    // The battle ends on the blow that decides it, with no upkeep after.
    Ok(!play.battle().over() && attempt(play, Order::End)?)
}

#[inline]
fn act<D: DiceSource, S: Sink>(play: &mut Play<D, S>) -> Commanded<D> {
    let Some(ship) = play.battle().active() else { return Ok(()) };
    match play.battle()[ship].captain {
        Captain::Hold => hold::act(play, ship),
        _ => novice::act(play, ship),
    }
}

/// Gives an order. Returns whether it was carried out.
#[inline]
fn attempt<D: DiceSource, S: Sink>(play: &mut Play<D, S>, order: Order) -> Commanded<D, bool> {
    match play.order(order) {
        Ok(()) => Ok(true),
        Err(Halt::Refused(_)) => Ok(false),
        Err(Halt::Dice(fault)) => Err(fault),
    }
}

/// The nearest enemy for which `suits` holds; the first in the list of those equally near.
#[inline]
fn nearest_enemy(battle: &Battle, ship: ShipId, suits: impl Fn(ShipId) -> bool) -> Option<ShipId> {
    let mut nearest = None;
    for (id, enemy) in battle.enemies(ship) {
        let gap = battle[ship].gap_to(enemy);
        if nearest.is_none_or(|(_, least)| gap < least) && suits(id) {
            nearest = Some((id, gap));
        }
    }
    nearest.map(|(id, _)| id)
}
