//! A ship's figures, written as the fields and values that `set` reads.

use strum::VariantArray;

use super::quoted;
use crate::rules::{Arc, Battle, Hero, Leak, Ruling, Setting, ShipId, Square, Station, WeaponSetting};

pub fn describe_station(station: Option<Station>) -> String {
    match station {
        Some(Station::Helm) => "helm".into(),
        Some(Station::Repairs) => "repairs".into(),
        Some(Station::Gunners) => "gunners".into(),
        Some(Station::Weapon(number)) => format!("weapon {number}"),
        None => "none".into(),
    }
}

fn yes_or_no(value: bool) -> String {
    if value { "yes" } else { "no" }.into()
}

/// A setting as the fields and values that `set` reads. Only a hero has more than one.
pub fn describe_setting(battle: &Battle, setting: &Setting) -> Vec<(String, String)> {
    let signed = |bonus: &i8| format!("{bonus:+}");
    let (field, value) = match setting {
        Setting::Hp(hp) => ("hp", hp.to_string()),
        Setting::FullHp(hp) => ("full_hp", hp.to_string()),
        Setting::StartingCrew(crew) => ("starting_crew", crew.to_string()),
        Setting::Crew(crew) => ("crew", crew.to_string()),
        Setting::At(Square(column, row)) => ("at", format!("{column} {row}")),
        Setting::Facing(facing) => ("facing", facing.to_string()),
        Setting::Side(side) => ("side", quoted(side)),
        Setting::Captain(captain) => ("captain", captain.to_string()),
        Setting::Initiative(initiative) => ("initiative", initiative.to_string()),
        Setting::Points(points) => ("points", points.to_string()),
        Setting::Run(run) => ("run", run.to_string()),
        Setting::Leaks { minor, major } => (
            "leaks",
            ["none", "minor", "major", "both"][usize::from(*minor) + 2 * usize::from(*major)].into(),
        ),
        Setting::Bailers(bailers) => ("bailers", bailers.to_string()),
        Setting::Struck(struck) => ("struck", yes_or_no(*struck)),
        Setting::Escaped(escaped) => ("escaped", yes_or_no(*escaped)),
        Setting::Hidden(hidden) => ("hidden", yes_or_no(*hidden)),
        Setting::RealDice(real) => ("dice", if *real { "real" } else { "computer" }.into()),
        Setting::Name(name) => ("name", quoted(name)),
        Setting::Ac(ac) => ("ac", ac.to_string()),
        Setting::Cargo(tons) => ("cargo", tons.to_string()),
        Setting::Propulsion(by) => ("propulsion", by.to_string()),
        Setting::BaseAttack(bonus) => ("base_attack", signed(bonus)),
        Setting::Sailor(bonus) => ("sailor", signed(bonus)),
        Setting::Shipwright(bonus) => ("shipwright", signed(bonus)),
        Setting::Will(bonus) => ("will", signed(bonus)),
        Setting::Sheared(sheared) => ("sheared", yes_or_no(*sheared)),
        Setting::NewWeapon(weapon) => ("new weapon", format!("{} {}", weapon.kind.name, weapon.arc)),
        Setting::Grappled(other, held) => {
            return vec![(format!("grappled {}", quoted(&battle[*other].name)), yes_or_no(*held))];
        }
        Setting::Weapon(index, setting) => return vec![describe_weapon(battle, *index, *setting)],
        Setting::Hero(_, hero) => return describe_hero(battle, hero),
    };
    vec![(field.into(), value)]
}

fn describe_weapon(battle: &Battle, index: u8, setting: WeaponSetting) -> (String, String) {
    let (field, value) = match setting {
        WeaponSetting::Lost(lost) => ("lost", yes_or_no(lost)),
        WeaponSetting::Arc(arc) => ("arc", arc.to_string()),
        WeaponSetting::BaseAttack(bonus) => ("base_attack", format!("{bonus:+}")),
        WeaponSetting::Enhancement(bonus) => ("enhancement", format!("{bonus:+}")),
        WeaponSetting::Proficient(proficient) => ("proficient", yes_or_no(proficient)),
        WeaponSetting::Shots(attacks) => ("attacks", attacks.to_string()),
    };
    let arc = Arc::VARIANTS.get(usize::from(index));
    let weapon = arc
        .filter(|_| !battle.rules.has_crews())
        .map_or((u16::from(index) + 1).to_string(), ToString::to_string);
    (format!("weapon {weapon} {field}"), value)
}

fn describe_hero(battle: &Battle, hero: &Hero) -> Vec<(String, String)> {
    let own = |bonus: Option<i8>| bonus.map_or("crew".into(), |bonus| format!("{bonus:+}"));
    let mut fields = vec![("hp", hero.hp.to_string()), ("station", describe_station(hero.station))];
    if battle.rules.has_crews() {
        fields.extend([
            ("reflex", format!("{:+}", hero.reflex)),
            ("base_attack", own(hero.base_attack)),
            ("sailor", own(hero.sailor)),
            ("shipwright", own(hero.shipwright)),
        ]);
    } else {
        fields.push(("leadership", format!("{:+}", hero.leadership)));
    }
    fields.into_iter().map(|(field, value)| (format!("hero {} {field}", quoted(&hero.name)), value)).collect()
}

/// Every field that can be set on a ship now, with its present value, as `set` would read them.
pub fn settings_of(battle: &Battle, id: ShipId) -> Vec<(String, String)> {
    let ship = &battle[id];
    let [minor, major] = Leak::ALL.map(|leak| ship.leaks[leak as usize].is_some());
    let mut settings = vec![
        Setting::Hp(ship.hp),
        Setting::Crew(ship.crew),
        Setting::At(ship.pose.at.into()),
        Setting::Facing(ship.pose.facing),
        Setting::Side(battle[ship.side].clone()),
        Setting::Captain(ship.captain),
        Setting::RealDice(ship.real_dice),
    ];
    settings.extend(ship.aboard().map(|(index, hero)| Setting::Hero(index, hero.clone())));
    settings.extend([
        Setting::Initiative(ship.initiative.unwrap_or(0)),
        Setting::Points(battle.helm(id).points),
        Setting::Run(ship.run),
        Setting::Leaks { minor, major },
        Setting::Bailers(ship.bailers),
        Setting::Struck(ship.struck),
        Setting::Escaped(ship.escaped),
        Setting::Hidden(ship.hidden),
        Setting::Name(ship.name.clone()),
        Setting::FullHp(ship.full_hp),
        Setting::StartingCrew(ship.starting_crew),
        Setting::Ac(ship.class.ac() as i8),
        Setting::Cargo(ship.cargo_tons),
        Setting::Propulsion(ship.propulsion),
        Setting::Sheared(ship.sheared),
        Setting::BaseAttack(ship.base_attack),
        Setting::Sailor(ship.sailor),
        Setting::Shipwright(ship.shipwright),
        Setting::Will(ship.will),
    ]);
    settings.extend(ship.grappled.iter().map(|&other| Setting::Grappled(other, true)));
    for (index, weapon) in ship.armament() {
        let fields = [
            WeaponSetting::Lost(weapon.lost),
            WeaponSetting::Arc(weapon.arc),
            WeaponSetting::BaseAttack(weapon.base_attack.unwrap_or(ship.base_attack)),
            WeaponSetting::Enhancement(weapon.enhancement),
            WeaponSetting::Shots(weapon.kind.shots),
        ];
        settings.extend(fields.map(|field| Setting::Weapon(index, field)));
    }
    let placing = |setting: &Setting| matches!(setting, Setting::At(_) | Setting::Facing(_));
    settings
        .retain(|setting| placing(setting) || battle.check_ruling(&Ruling::Set(id, setting.clone())).is_ok());
    settings.iter().flat_map(|setting| describe_setting(battle, setting)).collect()
}
