//! `Hold` never moves, and volleys at the nearest enemy that it can hit.

use super::{Commanded, attempt, nearest_enemy};
use crate::rules::{DiceSource, Order, Play, ShipId, Sink};

#[inline]
pub fn act<D: DiceSource, S: Sink>(play: &mut Play<D, S>, ship: ShipId) -> Commanded<D> {
    let battle = play.battle();
    match nearest_enemy(battle, ship, |enemy| battle.volley(ship, enemy).next().is_some()) {
        Some(target) => attempt(play, Order::Volley(target)).map(drop),
        None => Ok(()),
    }
}
