//! The hours after a battle.

use super::{Buoyancy, Condition, DiceSource, Event, Play, Refit, Ship, ShipId, Sink, order::Resolved};

const TURNS_AN_HOUR: u32 = 60;

impl<D: DiceSource, S: Sink> Play<'_, D, S> {
    pub(super) fn wait(&mut self, hours: u16) -> Resolved<D> {
        self.emit(Event::Waited { hours });
        // With the fighting done, there are hands to spare for the pumps.
        for id in self.battle.ids() {
            let ship = &self.battle[id];
            let bailers = ship.bailers_to_stay_dry().min(ship.spare_hands());
            if ship.hp > 0 && ship.afloat() && bailers > ship.bailers {
                self.emit(Event::Bailing { ship: id, bailers });
            }
        }
        for _ in 0..hours {
            let flooding = self.ride_out_an_hour()?;
            let mut stable = false;
            for place in 0..self.battle.order.len() {
                let ship = self.battle.order[place];
                if self.battle[ship].afloat() && self.battle.condition(ship) == Condition::Stable {
                    stable = true;
                    self.meet_fate(ship, Buoyancy::Recovered)?;
                }
            }
            if !flooding && !stable {
                break;
            }
        }
        for ship in self.battle.ids() {
            self.refit(ship, hours);
        }
        Ok(())
    }

    /// The sea does not wait: leaks and sinking go on by the minute. Returns whether they still do.
    fn ride_out_an_hour(&mut self) -> Resolved<D, bool> {
        // Bailers who outdo a leak that cannot be sealed would otherwise fill the log for ever.
        let in_doubt = |ship: &Ship| {
            let sealable = ship.leaking().any(|leak| ship.carpenter().1 + 20 >= leak.seal_dc());
            ship.taking_water()
                && (ship.hp <= 0 || sealable || ship.bailers_at_work() < ship.bailers_to_stay_dry())
        };
        for _ in 0..TURNS_AN_HOUR {
            if !self.battle.ships.iter().any(in_doubt) {
                return Ok(false);
            }
            self.upkeep_sealing_before(u32::MAX)?;
        }
        Ok(true)
    }

    fn refit(&mut self, id: ShipId, hours: u16) {
        let ship = &self.battle[id];
        let Some(hours_per_hp) = self.battle.rules.repair_hours(ship) else { return };
        if ship.afloat() && ship.hp < ship.full_hp {
            let worked = hours + ship.refit.map_or(0, |refit| refit.hours_banked);
            self.repair(id, (worked / hours_per_hp).into());
            let unfinished = self.battle[id].hp < self.battle[id].full_hp;
            let refit = unfinished.then_some(Refit { hours_per_hp, hours_banked: worked % hours_per_hp });
            self.emit(Event::Refitting { ship: id, refit });
        }
    }
}
