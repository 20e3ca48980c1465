//! Bookkeeping: how each event changes the battle. Saved battles are rebuilt by this file alone, so
//! what an event does here is part of the save format.

use super::{Acting, Attempt, Battle, Buoyancy, Contact, Event, ShipId};

impl Battle {
    // Inlined into each caller, the match folds away to the one arm that the caller needs.
    #[inline(always)]
    pub fn apply(&mut self, event: Event) {
        match event {
            Event::Initiative { ship, total, .. } => {
                self[ship].initiative = Some(total);
                self.reorder();
            }
            Event::Placed { ship } => self.order.push(ship),
            Event::TurnBegan { turn } => (self.turn, self.next_place) = (turn, 0),
            Event::Activated { ship, points } => self.activate(ship, points),
            Event::Ended { ship, run } => self.stand_down(ship, run),

            Event::Propelled { ship, by, points } => {
                self[ship].propulsion = by;
                self.note(ship, |acting| acting.points = points);
            }
            Event::Moved { ship, to, .. } => {
                (self[ship].pose, self[ship].run) = (to.pose, to.run);
                self.note(ship, |acting| {
                    (acting.points, acting.advanced, acting.moved) = (to.points, to.advanced, true);
                });
            }
            Event::Escaped { ship } => {
                self[ship].escaped = true;
                self.release(ship);
            }
            Event::Revealed { ship } => self[ship].hidden = false,

            Event::OpenedFire { ship, .. } => self.note(ship, |acting| acting.attacked = true),
            Event::Attacked { ship, weapon: Some(weapon), .. } => {
                let fired = &mut self[ship].weapons[usize::from(weapon)].fired;
                *fired = fired.saturating_add(1);
            }
            Event::Attacked { target, weapon: None, attack, .. } => {
                self.attempts.push(Attempt { contact: Contact::Ram, target, succeeded: attack.passed });
            }
            Event::Traversed { ship, weapon, arc } => {
                let weapon = &mut self[ship].weapons[usize::from(weapon)];
                (weapon.arc, weapon.traversed) = (arc, true);
            }
            Event::Bailing { ship, bailers } => self[ship].bailers = bailers,
            Event::Led { ship, bonus, .. } => self.note(ship, |acting| acting.lead = Some(bonus)),

            Event::Damaged { ship, hp, cause, .. } => {
                let ship = &mut self[ship];
                ship.hp = hp;
                ship.refit = None;
                // Settling by the hour leaves a stable ship stable.
                if cause != super::Cause::Settling {
                    ship.buoyancy = Buoyancy::Sinking;
                }
            }
            Event::Repaired { ship, hp, .. } => {
                let ship = &mut self[ship];
                ship.hp = hp;
                if ship.buoyancy != Buoyancy::Recovered {
                    ship.buoyancy = Buoyancy::Shored;
                }
            }
            Event::Entered { ship, band } => self[ship].bands_spent[band as usize] = true,
            Event::Casualties { ship, crew, .. } => self[ship].crew = crew,
            Event::LeakSave { ship, leak, save, .. } if !save.passed => {
                self[ship].leaks[leak as usize] = Some(self.turn);
            }
            Event::WeaponLost { ship, weapon, .. } => self[ship].weapons[usize::from(weapon)].lost = true,
            Event::AttackLost { ship, weapon } => {
                let shots = &mut self[ship].weapons[usize::from(weapon)].kind.shots;
                *shots = shots.saturating_sub(1);
            }
            Event::Struck { ship } => self[ship].struck = true,
            Event::HeroHurt { ship, hero, hp, .. } => self.set_hero_hp(ship, hero, hp),
            Event::Sank { ship } => self.release(ship),

            Event::Sealing { ship, leak, check, .. } if check.passed => {
                self[ship].leaks[leak as usize] = None
            }
            Event::Fate { ship, becomes: Some(buoyancy), .. } => self[ship].buoyancy = buoyancy,
            Event::Refitting { ship, refit } => self[ship].refit = refit,

            Event::Contested { ship, target, contact, won, .. } => self.contested(ship, target, contact, won),
            Event::Stopped { ship } => {
                self[ship].run = 0;
                self.note(ship, |acting| (acting.points, acting.stopped) = (0, true));
            }

            Event::TieBreak { .. }
            | Event::LeakSave { .. }
            | Event::Will { .. }
            | Event::Reflex { .. }
            | Event::Sealing { .. }
            | Event::Flooded { .. }
            | Event::Fate { .. }
            | Event::Waited { .. }
            | Event::Recoil { .. } => {}
        }
    }

    /// Changes the record of this turn, if it is `ship`'s.
    #[inline(always)]
    pub(super) fn note(&mut self, ship: ShipId, change: impl FnOnce(&mut Acting)) {
        if let Some(acting) = self.acting.as_mut().filter(|acting| acting.ship == ship) {
            change(acting);
        }
    }

    #[inline]
    fn activate(&mut self, ship: ShipId, points: u16) {
        while let Some(&called) = self.order.get(self.next_place) {
            self.next_place += 1;
            self[called].called = self.turn;
            if called == ship {
                break;
            }
        }
        self.acting = Some(Acting::fresh(ship, points, self[ship].crew));
    }

    #[inline]
    fn stand_down(&mut self, ship: ShipId, run: u16) {
        let ship = &mut self[ship];
        (ship.run, ship.sheared) = (run, false);
        for weapon in &mut ship.weapons {
            (weapon.fired, weapon.traversed) = (0, false);
        }
        self.acting = None;
        self.attempts.clear();
    }

    fn contested(&mut self, ship: ShipId, target: ShipId, contact: Contact, won: bool) {
        self.attempts.push(Attempt { contact, target, succeeded: won });
        self.note(ship, |acting| acting.attacked |= contact != Contact::Cut);
        match contact {
            Contact::Shear if won => (self[target].sheared, self[target].run) = (true, 0),
            Contact::Grapple if won => self.set_grapple(ship, target, true),
            Contact::Cut if won => self.set_grapple(ship, target, false),
            _ => {}
        }
    }

    pub(super) fn set_grapple(&mut self, one: ShipId, other: ShipId, held: bool) {
        for (ship, to) in [(one, other), (other, one)] {
            let grappled = &mut self[ship].grappled;
            match grappled.binary_search(&to) {
                Err(place) if held => grappled.insert(place, to),
                Ok(place) if !held => _ = grappled.remove(place),
                _ => {}
            }
        }
    }

    /// Breaks every grapple on `ship`.
    pub(super) fn release(&mut self, ship: ShipId) {
        while let Some(&other) = self[ship].grappled.last() {
            self[ship].grappled.pop();
            self[other].grappled.retain(|&held| held != ship);
        }
    }

    /// Sorts by initiative again. Ties keep their order, and no ship gets a second go this turn.
    pub(super) fn reorder(&mut self) {
        let ships = &self.ships;
        self.order.sort_by_key(|ship| std::cmp::Reverse(ships[usize::from(ship.0)].initiative));
        self.next_place = 0;
    }

    pub(super) fn set_hero_hp(&mut self, ship: ShipId, hero: u8, hp: i16) {
        let hero = &mut self[ship].heroes[usize::from(hero)];
        hero.hp = hp;
        hero.station = hero.station.filter(|_| hp > 0);
    }
}

impl Acting {
    #[inline]
    pub(super) fn fresh(ship: ShipId, points: u16, crew_at_start: u16) -> Self {
        Self {
            ship,
            points,
            crew_at_start,
            advanced: false,
            moved: false,
            attacked: false,
            stopped: false,
            lead: None,
        }
    }
}
