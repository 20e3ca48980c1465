//! Whether what a save holds could have come from a battle, so that nothing in it can break the
//! engine. The bounds are far wider than any rule, as a save outlives the rules that made it.

use super::{Battle, Event, Pose, Ruling, Setting, Ship, ShipId, SideId, Weapon, limits};

fn near(pose: Pose) -> bool {
    [pose.at.x, pose.at.y].iter().all(|n| n.unsigned_abs() <= 10_000_000)
}

fn hull(hp: i32) -> bool {
    hp.unsigned_abs() <= 100 * limits::HP.unsigned_abs()
}

fn weapon(weapon: &Weapon) -> bool {
    weapon.kind.critical <= 10
}

fn ship(ship: &Ship) -> bool {
    let fastest = 5 * limits::POINTS;
    let figures = [ship.hp, ship.sinks_at, ship.class.hp].into_iter().all(hull)
        && (1..=limits::HP).contains(&ship.full_hp);
    let lists = ship.weapons.len() <= limits::WEAPONS
        && ship.heroes.len() <= limits::HEROES
        && ship.grappled.is_empty();
    let class = ship.class.sail_ft <= fastest && ship.class.oars_ft <= fastest;
    figures && lists && class && near(ship.pose) && ship.weapons.iter().all(weapon) && ship.refit.is_none()
}

impl Battle {
    fn has(&self, ship: ShipId) -> bool {
        usize::from(ship.0) < self.ships.len()
    }

    pub fn has_side(&self, side: SideId) -> bool {
        usize::from(side.0) < self.sides.len()
    }

    /// Whether this is a battle before initiative, as a scenario would have built it.
    pub fn is_sound_start(&self) -> bool {
        let unplayed =
            !self.begun() && self.order.is_empty() && self.acting.is_none() && self.modifiers.is_empty();
        let goal = |goal: &super::Goal| {
            self.has_side(goal.side) && goal.objective.ship().is_none_or(|id| self.has(id))
        };
        unplayed
            && (1..=limits::SHIPS).contains(&self.ships.len())
            && self.sides.len() <= limits::SHIPS
            && self.house_rules.hull_percent > 0
            && self.ships.iter().all(|own| ship(own) && self.has_side(own.side))
            && self.goals.iter().all(goal)
    }

    /// Whether `event` can be applied: all that it names exists, and its figures are in bounds.
    pub fn admits(&self, event: Event) -> bool {
        let mut named = event.ships().into_iter().zip([event.weapon(), None]).zip(event.heroes());
        let exists = named.all(|((id, weapon), hero)| {
            id.is_none_or(|id| {
                self.has(id)
                    && weapon.is_none_or(|index| usize::from(index) < self[id].weapons.len())
                    && hero.is_none_or(|index| usize::from(index) < self[id].heroes.len())
            })
        });
        exists
            && match event {
                Event::Moved { to, .. } => near(to.pose) && to.points <= limits::POINTS,
                Event::Activated { points, .. } | Event::Propelled { points, .. } => points <= limits::POINTS,
                Event::Damaged { hp, amount, .. } | Event::Repaired { hp, amount, .. } => {
                    hull(hp) && hull(amount)
                }
                Event::TurnBegan { turn } => turn == self.turn + 1,
                Event::Placed { .. } => self.order.len() < self.ships.len(),
                Event::Refitting { refit: Some(refit), .. } => {
                    refit.hours_banked < refit.hours_per_hp && refit.hours_per_hp < 1000
                }
                _ => true,
            }
    }

    /// Whether `ruling` can be applied.
    pub fn admits_ruling(&self, ruling: &Ruling) -> bool {
        match *ruling {
            Ruling::Set(id, ref setting) => self.has(id) && self.admits_setting(&self[id], setting),
            Ruling::Remove(id) | Ruling::Man { ship: id, .. } => self.has(id),
            Ruling::Prize { ship, captor, .. } => self.has(ship) && self.has(captor),
            Ruling::Transfer { ship, hero, to } => {
                self.has(ship)
                    && self.has(to)
                    && usize::from(hero) < self[ship].heroes.len()
                    && self[to].heroes.len() < limits::HEROES
            }
            Ruling::Modify(ref modifier) => modifier.ship.is_none_or(|id| self.has(id)),
            Ruling::Add { ship: ref new, .. } => ship(new) && self.ships.len() < limits::SHIPS,
            Ruling::Lift(_) | Ruling::Note(_) => true,
        }
    }

    fn admits_setting(&self, ship: &Ship, setting: &Setting) -> bool {
        match *setting {
            Setting::Hp(hp) => hp.unsigned_abs() <= limits::HP.unsigned_abs(),
            Setting::FullHp(hp) => (1..=limits::HP).contains(&hp),
            Setting::At(at) => [at.0, at.1].iter().all(|n| n.unsigned_abs() <= 1_000_000),
            Setting::Points(points) => points <= limits::POINTS,
            Setting::Grappled(other, _) => self.has(other),
            Setting::Weapon(index, _) => usize::from(index) < ship.weapons.len(),
            Setting::NewWeapon(ref new) => weapon(new) && ship.weapons.len() < limits::WEAPONS,
            Setting::Hero(index, _) => usize::from(index) <= ship.heroes.len().min(limits::HEROES - 1),
            _ => true,
        }
    }
}
