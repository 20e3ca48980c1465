//! The simple rules: guns by the arc, hp that are also the crew, and leadership.

use strum::VariantArray;

use super::{
    Acting, Aim, Arc, AttackModifiers, Band, Battle, Class, DiceSource, Event, Laid, Natural, Play, Purpose,
    Refusal, Roll, Ship, ShipId, Sink, Stat, Station, Weapon, WeaponKind,
    order::{Resolved, ensure},
};

const GUNS_PER_ATTACK: u16 = 5;
const LEAD_DC: i16 = 20;

/// Strips the figures that these rules lack, and gives her a battery in each arc.
pub fn build(ship: &mut Ship) {
    let Class { name, hp, guns, damage, draft_ft, cost_gp, .. } = ship.class.clone();
    ship.class =
        Class { name, hp, guns, damage, draft_ft, cost_gp, hardness: 0, rating: 0, ..Class::default() };
    ship.crew = ship.class.complement;
    let battery = |&arc| {
        let attacks = guns.unwrap_or_default().in_arc(arc).div_ceil(GUNS_PER_ATTACK);
        let kind = WeaponKind {
            name: super::Name::new("guns"),
            damage,
            threat: u8::MAX,
            crew: 0,
            shots: attacks.min(u8::MAX.into()) as u8,
            range: u8::MAX,
            ..WeaponKind::default()
        };
        Weapon { turret: false, ..Weapon::new(kind, arc, 0) }
    };
    ship.weapons = Arc::VARIANTS.iter().map(battery).collect();
}

/// A ship that starts hurt has already lost an attack for each quarter.
pub fn launch(ship: &mut Ship) {
    for _ in 0..quarters_lost(ship) {
        if let Some(weapon) = strongest_battery(ship) {
            ship.weapons[usize::from(weapon)].kind.shots -= 1;
        }
    }
}

#[inline]
pub fn points(ship: &Ship) -> u16 {
    (ship.class.hp / 50).clamp(1, super::limits::POINTS.into()) as u16
}

pub fn repair_hours(ship: &Ship) -> u16 {
    2 << quarters_lost(ship)
}

#[inline]
fn quarters_lost(ship: &Ship) -> i16 {
    ship.band().map_or(0, |band| band as i16 + 1)
}

#[inline]
fn modifiers(battle: &Battle, ship: ShipId) -> AttackModifiers {
    AttackModifiers {
        damage: -quarters_lost(&battle[ship]),
        lead: battle.acting_as(ship).and_then(|acting| acting.lead).unwrap_or(0).into(),
        named: battle.modifier(ship, Stat::Attack),
        ..AttackModifiers::default()
    }
}

pub fn point_blank(battle: &Battle, ship: ShipId) -> Aim {
    Aim { distance: 0, hero: None, modifiers: modifiers(battle, ship), against: 0, natural: Natural::Counts }
}

#[inline(always)]
pub fn aim(laid: &Laid, distance: i32) -> Aim {
    Aim { distance, against: 3 * distance.max(1) as i16, ..laid.point_blank }
}

/// As far as a 20 would hit; -1 if it would not even in the same hex.
#[inline(never)]
pub fn carry(battle: &Battle, ship: ShipId) -> i32 {
    let hexes = i32::from(20 + modifiers(battle, ship).total()) / 3;
    if hexes > 0 { hexes } else { -1 }
}

fn strongest_battery(ship: &Ship) -> Option<u8> {
    let armed = ship.armament().filter(|(_, weapon)| weapon.kind.shots > 0);
    armed.min_by_key(|(_, weapon)| std::cmp::Reverse(weapon.kind.shots)).map(|(index, _)| index)
}

impl Battle {
    /// The hero who would lead the gunners, and their bonus: the one at that station, else the best.
    pub fn check_lead(&self, acting: Acting) -> Result<(u8, i16), Refusal> {
        ensure(acting.lead.is_none(), Refusal::AlreadyLed)?;
        let ship = &self[acting.ship];
        let best = || ship.standing_heroes().min_by_key(|(_, hero)| std::cmp::Reverse(hero.leadership));
        let (index, hero) = ship.stationed(Station::Gunners).or_else(best).ok_or(Refusal::NoLeader)?;
        Ok((index, i16::from(hero.leadership) + self.modifier(acting.ship, Stat::Checks)))
    }
}

impl<D: DiceSource, S: Sink> Play<'_, D, S> {
    pub(super) fn lead(&mut self, acting: Acting) -> Resolved<D> {
        let Ok((hero, leadership)) = self.battle.check_lead(acting) else { return Ok(()) };
        let roll = Roll::d20(acting.ship, Purpose::Lead).by(Some(hero));
        let check = self.test(roll, Natural::Counts, leadership, LEAD_DC)?;
        let bonus = if check.face == 20 { 2 } else { check.passed.into() };
        self.emit(Event::Led { ship: acting.ship, hero, check, bonus });
        Ok(())
    }

    pub(super) fn lose_attack(&mut self, id: ShipId, band: Band, attacker: Option<ShipId>) {
        let ship = &self.battle[id];
        if ship.sunk() {
            return;
        }
        let facing_attacker = attacker.and_then(|attacker| {
            let offset = self.battle[attacker].pose.at - ship.pose.at;
            let arc = self.battle.house_rules.arcs.arc_of(ship.pose.facing, offset)?;
            ship.armament().find(|(_, weapon)| weapon.arc == arc && weapon.kind.shots > 0)
        });
        let weapon = facing_attacker.map(|(index, _)| index).or_else(|| strongest_battery(ship));
        self.emit(Event::Entered { ship: id, band });
        if let Some(weapon) = weapon {
            self.emit(Event::AttackLost { ship: id, weapon });
        }
    }
}
