//! Rolls in words: asking for one, and showing its arithmetic.

use super::Line;
use crate::rules::{Battle, Blow, Check, Contact, Dice, Purpose, Roll, ShipId, Throw};

/// `ballista 1`, or under the simple rules `port guns`.
pub fn weapon_name(battle: &Battle, ship: ShipId, index: u8) -> String {
    let weapon = battle[ship].weapon(index);
    match battle.rules.has_crews() {
        true => format!("{} {}", weapon.kind.name, index + 1),
        false => format!("{} {}", weapon.arc, weapon.kind.name),
    }
}

pub(super) fn hero_name(battle: &Battle, ship: ShipId, hero: u8) -> &str {
    &battle[ship].heroes[usize::from(hero)].name
}

/// `d20` for one die, `2d8` for more.
pub(super) fn dice_name(dice: Dice) -> String {
    if dice.count == 1 { format!("d{}", dice.sides) } else { dice.to_string() }
}

/// What a player is asked: `Mira, ballista 1: d20, needs 9`.
pub fn describe_roll(battle: &Battle, roll: Roll) -> String {
    let ship = &battle[roll.ship];
    let who =
        roll.hero.filter(|_| !ship.veiled).map_or(&*ship.name, |hero| hero_name(battle, roll.ship, hero));
    let with =
        |weapon: Option<u8>| weapon.map_or("ram".into(), |weapon| weapon_name(battle, roll.ship, weapon));
    let (what, against) = match roll.purpose {
        Purpose::Attack { weapon, target } => (with(weapon), Some(target)),
        Purpose::Confirm { weapon, target } => {
            (format!("{} to confirm a critical", with(weapon)), Some(target))
        }
        Purpose::Damage { weapon, sets: 1, .. } => (format!("{} hits, damage", with(weapon)), None),
        Purpose::Damage { weapon, set, sets } => {
            (format!("{} critical, damage {} of {sets}", with(weapon), set + 1), None)
        }
        _ if ship.veiled => ("for the GM".into(), None),
        Purpose::Initiative => ("initiative".into(), None),
        Purpose::TieBreak => ("to break a tie in initiative".into(), None),
        Purpose::LeakSave(leak) => (format!("seaworthiness against a {leak} leak"), None),
        Purpose::WeaponLost => ("which weapon is lost".into(), None),
        Purpose::Will => ("the crew's Will save".into(), None),
        Purpose::HeroHit => ("which hero is in harm's way".into(), None),
        Purpose::Reflex => ("Reflex save".into(), None),
        Purpose::HeroDamage => ("damage taken".into(), None),
        Purpose::Seal(leak) => (format!("to seal the {leak} leak"), None),
        Purpose::Flooding(leak) => (format!("water from the {leak} leak"), None),
        Purpose::Stabilise => ("to stop sinking (10 or less)".into(), None),
        Purpose::Recover => ("to recover (10 or less)".into(), None),
        Purpose::Contest(Contact::Board) => ("boarding".into(), None),
        Purpose::Contest(contact) => (format!("sailor contest, {contact}"), None),
        Purpose::Lead => ("leading the gunners".into(), None),
    };
    let secret =
        ship.veiled || against.is_some_and(|target| battle[target].veiled && battle.rules.has_crews());
    let needs = match roll.needs.filter(|_| !secret) {
        Some(21) => ", cannot succeed".into(),
        Some(face) => format!(", needs {face}"),
        None => String::new(),
    };
    format!("{who}, {what}: {}{needs}", dice_name(roll.dice))
}

impl Line {
    /// `d20 14 +3 = 17`
    pub(super) fn d20(self, face: u8, modifier: i16) -> Self {
        let total = i32::from(face) + i32::from(modifier);
        self.faint("d20 ").strong(face).plain(format_args!(" {modifier:+} = {total}"))
    }

    /// `d20 14 +3 = 17 against 15`, or without the number to beat where that is secret.
    pub(super) fn check(self, check: Check, show_against: bool) -> Self {
        self.d20(check.face, check.modifier)
            .when(show_against, |line| line.plain(format_args!(" against {}", check.against)))
    }

    /// `2d6 7`
    pub(super) fn throw(self, throw: Throw) -> Self {
        self.faint(format_args!("{} ", dice_name(throw.dice))).strong(throw.total)
    }

    /// `2d8 13 +1 - 5 = 9`
    pub(super) fn blow(self, blow: Blow, show_hardness: bool) -> Self {
        let dice = blow.dice.times(blow.sets);
        let hardness = blow.hardness > 0 && show_hardness;
        self.throw(Throw { dice, total: blow.rolled })
            .when(blow.enhancement != 0, |line| line.plain(format_args!(" {:+}", blow.enhancement)))
            .when(hardness, |line| line.plain(format_args!(" - {}", blow.hardness)))
            .when(show_hardness && blow.dealt != blow.rolled, |line| {
                line.plain(format_args!(" = {}", blow.dealt))
            })
    }
}
