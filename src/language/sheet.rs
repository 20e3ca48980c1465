//! Stat sheets, for `show` and for the screen.

use std::fmt;

use strum::VariantArray;

use super::{count, describe_station, rolls::dice_name, thousands};
use crate::rules::{Arc, Battle, CARRY, Class, Hero, Rules, Ship, ShipId, Square, Weapon, WeaponKind};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub title: String,
    /// A label, which is empty where a row goes on from the one before, and its value.
    pub rows: Vec<(&'static str, String)>,
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.title)?;
        self.rows.iter().try_for_each(|(label, value)| writeln!(f, "  {label:<10} {value}"))
    }
}

impl Sheet {
    /// Its rows, but for those with these labels, run together.
    fn outline(self, without: &[&str]) -> String {
        let rows = self.rows.into_iter().filter(|(label, _)| !without.contains(label));
        rows.map(|(label, value)| format!("{label} {value}")).collect::<Vec<_>>().join(" · ")
    }
}

/// Enough to choose a class by, in a line or two.
pub fn outline_class(class: &Class) -> String {
    class_sheet(class).outline(&["size", "handling", "cargo"])
}

/// Enough to choose a weapon by, in a line or two.
pub fn outline_weapon(kind: &WeaponKind) -> String {
    format!("{} · {}", kind.mount, weapon_sheet(kind).outline(&["object"]))
}

pub fn weapon_sheet(kind: &WeaponKind) -> Sheet {
    let threat = if kind.threat < 20 { format!("{}-20", kind.threat) } else { "20".into() };
    let least = if kind.least_range > 0 { format!(", at least {}", kind.least_range) } else { String::new() };
    let rows = vec![
        ("attack", format!("{:+}", kind.attack)),
        ("damage", format!("{} {}, critical {threat}, x{}", kind.damage, kind.damage_type, kind.critical)),
        (
            "range",
            format!(
                "{}{least}{}",
                count(kind.range, "hex"),
                if kind.lobs { "; throws over land" } else { "" }
            ),
        ),
        ("shots", format!("{} a turn (reload {})", kind.shots, count(kind.reload_rounds, "round"))),
        ("crew", kind.crew.to_string()),
        ("object", format!("AC {}, {} hp, hardness {}", kind.ac, kind.hp, kind.hardness)),
        ("cost", format!("{} gp", thousands(kind.cost_gp.into()))),
    ];
    Sheet { title: format!("{}: a {} weapon", kind.name, kind.mount), rows }
}

pub fn class_sheet(class: &Class) -> Sheet {
    let title = format!("{}: a class for the {} rules", class.name, Rules::of(class));
    if let Some(guns) = class.guns {
        let arcs: Vec<_> = Arc::VARIANTS.iter().map(|&arc| format!("{} {arc}", guns.in_arc(arc))).collect();
        let rows = vec![
            ("hull", format!("{} hp", class.hp)),
            ("guns", arcs.join(", ")),
            ("damage", class.damage.to_string()),
        ];
        return Sheet { title, rows };
    }
    let mut rows = vec![
        (
            "hull",
            format!("{} hp, hardness {}, AC {}", thousands(class.hp as u64), class.hardness, class.ac()),
        ),
        ("crew", format!("{}: watch {}, rowers {}", class.complement, class.watch, class.rowers)),
        (
            "mounts",
            format!(
                "{} light, {} heavy{}",
                class.light_mounts,
                class.heavy_mounts,
                if class.ram_mount { ", ram" } else { "" }
            ),
        ),
    ];
    rows.extend(build_of(class));
    rows.push(("cargo", format!("{} tons", class.cargo_tons)));
    rows.push(("cost", format!("{} gp", thousands(class.cost_gp.into()))));
    Sheet { title, rows }
}

/// What anyone who knows ships could tell by looking at her.
fn build_of(class: &Class) -> [(&'static str, String); 3] {
    let speeds = [("sail", class.sail_ft), ("oars", class.oars_ft)].into_iter().filter(|&(_, feet)| feet > 0);
    let speeds: Vec<_> = speeds.map(|(by, feet)| format!("{by} {feet} ft")).collect();
    let rating = ["good", "average"].get(usize::from(class.rating)).unwrap_or(&"poor");
    let Class { length_ft, beam_ft, deck_ft, draft_ft, seaworthiness, shiphandling, ram, size, .. } = class;
    [
        (
            "size",
            format!(
                "{size} ({:+}), {length_ft} x {beam_ft} ft, deck {deck_ft} ft, draft {draft_ft} ft",
                size.modifier()
            ),
        ),
        (
            "speed",
            format!(
                "{}; rating {} ({rating})",
                if speeds.is_empty() { "none".into() } else { speeds.join(", ") },
                class.rating
            ),
        ),
        ("handling", format!("shiphandling {shiphandling:+}, seaworthiness {seaworthiness:+}, ram {ram}")),
    ]
}

pub fn ship_sheet(battle: &Battle, id: ShipId) -> Sheet {
    let (ship, crewed) = (&battle[id], battle.rules.has_crews());
    let Square(column, row) = ship.pose.at.into();
    let mut rows = vec![
        ("position", format!("({column}, {row}) facing {}, run {}", ship.pose.facing, ship.run)),
        ("state", state(battle, id)),
    ];
    if !ship.veiled {
        let defence = if crewed {
            format!(", hardness {}, AC {}", ship.class.hardness, battle.ac(id))
        } else {
            String::new()
        };
        rows.push(("hull", format!("{}/{} hp{defence}", ship.hp, ship.full_hp)));
        rows.push(("moves", format!("{} a turn", count(battle.starting_points(id), "point"))));
        if crewed {
            rows.extend(crew_of(ship));
        }
        if let Some(hours) =
            battle.rules.repair_hours(ship).filter(|_| ship.hp < ship.full_hp && ship.afloat())
        {
            rows.push((
                "repairs",
                format!(
                    "{}, at {hours} an hp",
                    count(i64::from(hours) * i64::from(ship.full_hp - ship.hp), "hour")
                ),
            ));
        }
    }
    if crewed {
        rows.extend(build_of(&ship.class).into_iter().take(if ship.veiled { 2 } else { 3 }));
    }
    let mut list = |label, values: Vec<String>| {
        rows.extend(
            values.into_iter().enumerate().map(|(nth, value)| (if nth == 0 { label } else { "" }, value)),
        )
    };
    list("weapons", ship.armament().map(|(index, weapon)| weapon_row(ship, index, weapon, crewed)).collect());
    list("heroes", ship.aboard().map(|(_, hero)| hero_row(hero, crewed)).collect());
    let modifiers = battle
        .modifiers_on(id)
        .map(|m| format!("{}: {:+} {}, to the end of turn {}", m.name, m.amount, m.stat, m.last_turn));
    list("modifiers", modifiers.collect());
    Sheet { title: format!("{}: {}, {}", ship.name, ship.class.name, battle[ship.side]), rows }
}

fn state(battle: &Battle, id: ShipId) -> String {
    let ship = &battle[id];
    let mut state = vec![battle.condition(id).to_string()];
    let flags = [
        (ship.struck, "struck"),
        (ship.escaped, "escaped"),
        (ship.sheared, "oars sheared"),
        (ship.hidden, "hidden"),
        (ship.manned && ship.derelict(), "manned"),
    ];
    state.extend(flags.into_iter().filter(|&(set, _)| set).map(|(_, word)| word.into()));
    state.extend(ship.leaking().map(|leak| format!("{leak} leak")));
    state.extend(ship.grappled.iter().map(|&other| format!("grappled to {}", battle[other].name)));
    if battle.rules.has_crews() {
        state.push(format!("under {}", ship.propulsion));
    }
    state.join(", ")
}

fn crew_of(ship: &Ship) -> [(&'static str, String); 3] {
    let Ship { crew, starting_crew, bailers, base_attack, sailor, shipwright, will, cargo_tons, .. } = ship;
    let (watch, rowing, free) = (ship.class.watch, ship.rowers_at_work(), ship.free_hands());
    [
        (
            "crew",
            format!(
                "{crew}/{starting_crew}: {watch} on watch, {rowing} rowing, {bailers} bailing, {free} free"
            ),
        ),
        (
            "skills",
            format!("attack {base_attack:+}, sailor {sailor:+}, shipwright {shipwright:+}, Will {will:+}"),
        ),
        (
            "cargo",
            format!(
                "{cargo_tons} of {} tons{}",
                ship.class.cargo_tons,
                if ship.laden() { ", laden" } else { "" }
            ),
        ),
    ]
}

fn weapon_row(ship: &Ship, index: u8, weapon: &Weapon, crewed: bool) -> String {
    let kind = &weapon.kind;
    if !crewed {
        return format!("{}: {}, {} each", weapon.arc, count(kind.shots, "attack"), dice_name(kind.damage));
    }
    let mut notes = vec![format!("{} {}", index + 1, kind.name), weapon.arc.to_string()];
    if weapon.lost {
        notes.push("lost".into());
    } else {
        notes.push(format!("{} of {}, range {}", count(kind.shots, "shot"), kind.damage, reach(kind)));
        notes.extend((ship.class.hull_hexes() > 1).then(|| format!("hex {}", weapon.hex)));
        notes.extend((weapon.enhancement != 0).then(|| format!("{:+}", weapon.enhancement)));
        notes.extend((!weapon.proficient).then(|| "unskilled".into()));
        notes.extend((!weapon.turret).then(|| "fixed".into()));
    }
    notes.join(", ")
}

/// `6 (then -2 a hex, to 15)`
fn reach(kind: &WeaponKind) -> String {
    let least = if kind.least_range > 0 { format!("at least {}; ", kind.least_range) } else { String::new() };
    format!("{} ({least}then -2 a hex, to {})", kind.range, i32::from(kind.range) + CARRY)
}

fn hero_row(hero: &Hero, crewed: bool) -> String {
    let skill = if crewed {
        format!("Reflex {:+}", hero.reflex)
    } else {
        format!("leadership {:+}", hero.leadership)
    };
    let doing = match hero.station {
        _ if !hero.standing() => ", down".into(),
        None => String::new(),
        station => format!(", at {}", describe_station(station)),
    };
    format!("{}, {} hp, {skill}{doing}", hero.name, hero.hp)
}
