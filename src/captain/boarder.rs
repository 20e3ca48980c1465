//! `Boarder` wants the prize: she lays alongside whatever the odds, and spares a hull near sinking.

use super::{
    Instruments, Plan,
    lookout::{choose_target, near_enemies},
    stakes::Temper,
    veteran,
};
use crate::rules::{Battle, ShipId};

const TEMPER: Temper = Temper { zeal: 1.0, grapples: true, wants_prize: true };

pub fn plan(instruments: &mut Instruments, battle: &Battle, ship: ShipId, plan: &mut Plan) {
    let (own, near) = (&battle[ship], near_enemies(battle, ship));
    let prize = || choose_target(battle, ship, &near, |other| own.can_hold(&battle[other]));
    // With nothing that she can grapple, she has only her guns.
    let target =
        own.grappled.is_empty().then(prize).flatten().or_else(|| veteran::target(battle, ship, &near));
    if let Some(target) = target {
        veteran::attack(instruments, battle, [ship, target], TEMPER, &near, plan);
    }
}
