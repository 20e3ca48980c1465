//! What is left after a battle, as the start of the next.

use super::{Catalogue, Scenario, Setup, ShipSpec, WeaponSpec};
use crate::rules::{
    Battle, Captain, Class, Condition, Mount, Name, Prose, Rules, Ship, Station, Weapon, limits,
};

impl Scenario {
    /// The text of the survivors' scenario, or why there is none.
    pub fn survivors_file(setup: &Setup, battle: &Battle) -> Result<String, String> {
        let scenario = Self::of_survivors(setup, battle);
        if scenario.ships.is_empty() {
            return Err("every ship is sunk or sinking".into());
        }
        scenario.to_ron().map_err(|cause| cause.to_string())
    }

    /// Every ship that is afloat and not sinking, with her damage, crew, leaks, weapons and heroes.
    /// They stand where they started, on open sea.
    pub fn of_survivors(setup: &Setup, battle: &Battle) -> Self {
        let mut scenario = Self {
            name: Name::new(&format!("After {}", setup.name).chars().take(limits::NAME).collect::<String>()),
            rules: battle.rules,
            house_rules: battle.house_rules,
            ..Self::default()
        };
        let stock = Catalogue::built_in();
        let survivors =
            battle.fleet().filter(|&(id, ship)| ship.afloat() && battle.condition(id) != Condition::Sinking);
        let struck = survivors.clone().filter(|(_, ship)| ship.struck).map(|(_, ship)| {
            format!("{} had struck her colours: give her the side that holds her now.\n", ship.name)
        });
        scenario.notes = Prose::new(&struck.collect::<String>());
        for (id, ship) in survivors {
            let start = setup.battle.ships.get(usize::from(id.0)).unwrap_or(ship).pose;
            let mut spec = ShipSpec {
                name: ship.name.clone(),
                side: battle[ship.side].clone(),
                class: scenario.enter_class(ship, setup, battle, &stock),
                at: start.at.into(),
                facing: start.facing,
                captain: ship.captain,
                hp: (ship.hp < ship.full_hp).then_some(ship.hp.max(0)),
                real_dice: ship.real_dice,
                heroes: ship.aboard().map(|(_, hero)| hero.clone()).collect(),
                ..ShipSpec::default()
            };
            if battle.rules.has_crews() {
                scenario.enter_crew(&mut spec, ship, &stock);
            }
            scenario.ships.push(spec);
        }
        // Unless it is named, the players' side is that of the first ship with a human captain.
        let (players, ships) = (&battle[setup.players], &scenario.ships);
        let implied = ships.iter().find(|ship| ship.captain == Captain::Human).or(ships.first());
        if ships.iter().any(|ship| ship.side == *players) && implied.is_some_and(|ship| ship.side != *players)
        {
            scenario.players = Some(players.clone());
        }
        scenario
    }

    /// The name of her class, which is written out unless it is built in. A ship that the GM's
    /// rulings have taken beyond her class gets one of her own.
    fn enter_class(&mut self, ship: &Ship, setup: &Setup, battle: &Battle, stock: &Catalogue) -> Name {
        let printed = setup.catalogue.class(&ship.class.name).unwrap_or(&ship.class);
        let mut class = Class { ac: ship.class.ac, ..printed.clone() };
        if ship.full_hp != battle.house_rules.full_hp(class.hp) {
            class.hp = (ship.full_hp as u32 * 100).div_ceil(battle.house_rules.hull_percent.into()) as i32;
            class.hp = class.hp.min(limits::HP);
        }
        if battle.rules.has_crews() {
            let fitted = || ship.weapons.iter().filter(|weapon| !weapon.lost);
            let heavy = fitted().filter(|weapon| weapon.kind.mount == Mount::Heavy).count() as u8;
            class.heavy_mounts = class.heavy_mounts.max(heavy);
            class.light_mounts =
                class.light_mounts.max((fitted().count() as u8).saturating_sub(class.heavy_mounts));
            class.complement = class.complement.max(ship.crew.div_ceil(3));
            class.cargo_tons = class.cargo_tons.max(ship.cargo_tons);
        }
        if class != *printed {
            let taken = |name: &Name| {
                setup.catalogue.class(name).is_some() || self.classes.iter().any(|other| other.name.is(name))
            };
            let stem: String = class.name.chars().take(limits::NAME - 12).collect();
            let mut names = (1..).map(|number| Name::new(&format!("{stem}, refit {number}")));
            class.name = names.find(|name| !taken(name)).unwrap_or_default();
        }
        let name = class.name.clone();
        if stock.class(&name) != Some(&class) && !self.classes.contains(&class) {
            self.classes.push(class);
        }
        name
    }

    fn enter_crew(&mut self, spec: &mut ShipSpec, ship: &Ship, stock: &Catalogue) {
        let class = self.classes.iter().find(|class| class.name == spec.class).unwrap_or(&ship.class).clone();
        let fresh = Ship::new(Name::default(), ship.side, class, ship.pose, Rules::FastStart);
        let unusual = |skill: fn(&Ship) -> i8| Some(skill(ship)).filter(|&hers| hers != skill(&fresh));
        spec.crew = Some(ship.crew).filter(|&crew| crew != fresh.crew);
        (spec.base_attack, spec.sailor) = (unusual(|ship| ship.base_attack), unusual(|ship| ship.sailor));
        (spec.shipwright, spec.will) = (unusual(|ship| ship.shipwright), unusual(|ship| ship.will));
        (spec.cargo_tons, spec.leaks) = (ship.cargo_tons, ship.leaking().collect());
        let kept: Vec<_> = ship.armament().filter(|(_, weapon)| !weapon.lost).collect();
        let weapons = kept.iter().map(|(_, weapon)| self.enter_weapon(weapon, ship, stock)).collect();
        spec.weapons = Some(weapons).filter(|weapons| *weapons != spec.weapons_or_stock(&fresh.class));
        // The weapons that are left are numbered afresh, and their heroes go with them.
        for hero in &mut spec.heroes {
            if let Some(Station::Weapon(number)) = hero.station {
                let place = kept.iter().position(|&(index, _)| index + 1 == number);
                hero.station = place.map(|place| Station::Weapon(place as u8 + 1));
            }
        }
    }

    fn enter_weapon(&mut self, weapon: &Weapon, ship: &Ship, stock: &Catalogue) -> WeaponSpec {
        let kind = &weapon.kind;
        let entered = self.weapons.iter().any(|other| other.name == kind.name);
        if stock.weapon(&kind.name) != Some(kind) && !entered {
            self.weapons.push(kind.clone());
        }
        WeaponSpec {
            kind: kind.name.clone(),
            arc: weapon.arc,
            hex: Some(weapon.hex).filter(|&hex| hex != WeaponSpec::amidships(&ship.class)),
            base_attack: weapon.base_attack,
            enhancement: weapon.enhancement,
            proficient: (!weapon.proficient).then_some(false),
            turret: (!weapon.turret).then_some(false),
        }
    }
}
