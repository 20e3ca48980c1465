//! From a ship as written to a ship ready to fight.

use super::{Catalogue, Mistake, Place, ShipSpec, WeaponSpec, catalogue::check_name, mistake::Mistakes};
use crate::rules::{
    Arc, Battle, Class, Mount, Name, Pose, Rules, Ship, SideId, Square, Station, Terrain, Weapon, limits,
};

/// Makes one ship for `battle`, as when the GM adds her in the middle of it.
pub fn fit_out(spec: &ShipSpec, battle: &Battle, catalogue: &Catalogue) -> Result<Ship, Vec<Mistake>> {
    let mut mistakes = Mistakes::default();
    let ship = Yard { spec, battle, catalogue, place: Place::default(), mistakes: &mut mistakes }.ship();
    ship.filter(|_| mistakes.0.is_empty()).ok_or(mistakes.0)
}

impl ShipSpec {
    /// Her weapons as written or, if none are, her mounts filled.
    pub fn weapons_or_stock(&self, class: &Class) -> Vec<WeaponSpec> {
        let fill = |kind: &'static str, mounts: u8, arcs: [Arc; 2]| {
            let weapon = move |arc| WeaponSpec { kind: Name::new(kind), arc, ..WeaponSpec::default() };
            arcs.into_iter().cycle().take(mounts.into()).map(weapon)
        };
        self.weapons.clone().unwrap_or_else(|| {
            let light = fill("ballista", class.light_mounts, [Arc::Port, Arc::Starboard]);
            light.chain(fill("catapult", class.heavy_mounts, [Arc::Fore, Arc::Aft])).collect()
        })
    }
}

impl WeaponSpec {
    /// The hull hex that a weapon sits on unless it says otherwise.
    pub fn amidships(class: &Class) -> u8 {
        (class.length() - 1) / 2
    }
}

pub(super) struct Yard<'a> {
    pub spec: &'a ShipSpec,
    pub battle: &'a Battle,
    pub catalogue: &'a Catalogue,
    pub place: Place,
    pub mistakes: &'a mut Mistakes,
}

impl Yard<'_> {
    /// `None` if she cannot be built at all. Her side is left for the caller to number.
    pub fn ship(mut self) -> Option<Ship> {
        let (spec, rules) = (self.spec, self.battle.rules);
        self.mistakes.named(&self.place, "side", &spec.side);
        let Square(column, row) = spec.at;
        let near = [column, row]
            .into_iter()
            .all(|n| self.mistakes.within(&self.place, "at", n, -limits::COORDINATE..=limits::COORDINATE));
        let pose = Pose::new(if near { spec.at } else { Square::default() }, spec.facing);
        let mut ship = Ship::new(spec.name.clone(), SideId(0), self.class()?, pose, rules);

        ship.full_hp = self.battle.house_rules.full_hp(ship.class.hp).min(limits::HP);
        ship.hp = spec.hp.unwrap_or(ship.full_hp);
        let percent = self.battle.house_rules.hull_percent;
        if !self.mistakes.within(&self.place, "hp", ship.hp, (ship.sinks_at + 1).max(0)..=ship.full_hp)
            && percent != 100
            && let Some(mistake) = self.mistakes.0.last_mut()
        {
            mistake.cure +=
                &format!(", which is {percent}% of her class's {} by `hull_percent`", ship.class.hp);
        }
        (ship.captain, ship.run, ship.initiative) = (spec.captain, spec.run, spec.initiative);
        (ship.hidden, ship.real_dice) = (spec.hidden, spec.real_dice);
        if rules.has_crews() {
            self.crew(&mut ship);
            self.arm(&mut ship);
        } else {
            self.forbid_crew();
        }
        self.heroes(&mut ship);
        if near {
            self.berth(&ship);
        }
        ship.launch(rules);
        Some(ship)
    }

    fn class(&mut self) -> Option<Class> {
        let (name, rules) = (&self.spec.class, self.battle.rules);
        let place = self.place.field("class");
        match self.catalogue.class(name) {
            Some(class) if Rules::of(class) == rules => return Some(class.clone()),
            Some(class) => {
                let cause = format!("`{name}` is a class for the {} rules", Rules::of(class));
                let cure = format!(
                    "write `rules: {:?}` at the top, or {}",
                    Rules::of(class),
                    self.catalogue.suggest_class("", rules)
                );
                self.mistakes.add(place, cause, cure);
            }
            None => self.mistakes.add(
                place,
                format!("there is no class `{name}`"),
                self.catalogue.suggest_class(name, rules),
            ),
        }
        None
    }

    fn crew(&mut self, ship: &mut Ship) {
        let spec = self.spec;
        ship.crew = spec.crew.unwrap_or(ship.crew);
        self.mistakes.within(&self.place, "crew", ship.crew, 0..=ship.class.complement.saturating_mul(3));
        self.mistakes.within(&self.place, "cargo_tons", spec.cargo_tons, 0.0..=ship.class.cargo_tons);
        ship.cargo_tons = spec.cargo_tons;
        ship.base_attack = spec.base_attack.unwrap_or(ship.base_attack);
        ship.sailor = spec.sailor.unwrap_or(ship.sailor);
        ship.shipwright = spec.shipwright.unwrap_or(ship.shipwright);
        ship.will = spec.will.unwrap_or(ship.will);
        for &leak in &spec.leaks {
            ship.leaks[leak as usize] = Some(0);
        }
    }

    /// A figure that the rules would ignore is a mistake: its writer expects it to count.
    fn forbid_crew(&mut self) {
        let spec = self.spec;
        let written = [
            ("crew", spec.crew.is_some()),
            ("base_attack", spec.base_attack.is_some()),
            ("sailor", spec.sailor.is_some()),
            ("shipwright", spec.shipwright.is_some()),
            ("will", spec.will.is_some()),
            ("cargo_tons", spec.cargo_tons > 0.0),
            ("leaks", !spec.leaks.is_empty()),
            ("weapons", spec.weapons.is_some()),
        ];
        for (field, _) in written.into_iter().filter(|&(_, written)| written) {
            let cause = format!("the {} rules have no `{field}`", self.battle.rules);
            self.mistakes.add(self.place.field(field), cause, "remove it: her class gives her hp and guns");
        }
    }

    fn arm(&mut self, ship: &mut Ship) {
        let class = &ship.class;
        let (name, light, heavy) =
            (&class.name, usize::from(class.light_mounts), usize::from(class.heavy_mounts));
        let mut heavy_used = 0;
        for (index, spec) in self.spec.weapons_or_stock(class).into_iter().enumerate() {
            let place = self.place.field("weapons").item(index);
            let mounts = format!("a {name} has {light} light and {heavy} heavy");
            if index >= light + heavy {
                self.mistakes.add(
                    place,
                    format!("no mount is left for weapon {}: {mounts}", index + 1),
                    "remove a weapon, or choose a larger class",
                );
                break;
            }
            let Some(kind) = self.catalogue.weapon(&spec.kind) else {
                self.mistakes.add(
                    place.field("kind"),
                    format!("there is no weapon `{}`", spec.kind),
                    self.catalogue.suggest_weapon(&spec.kind),
                );
                continue;
            };
            heavy_used += usize::from(kind.mount == Mount::Heavy);
            if kind.mount == Mount::Heavy && heavy_used > heavy {
                let cause = format!("a {} needs a heavy mount, and none is left: {mounts}", kind.name);
                self.mistakes.add(place.field("kind"), cause, "fit a light weapon here, such as a ballista");
            }
            let hex = spec.hex.unwrap_or(WeaponSpec::amidships(class));
            if hex >= class.hull_hexes() {
                let cure = match class.hull_hexes() - 1 {
                    0 => "she covers one hex: write 0, or leave `hex` out".into(),
                    last => format!("her hexes go from 0, the bow, to {last}"),
                };
                self.mistakes.add(place.field("hex"), format!("a {name} has no hull hex {hex}"), cure);
            }
            ship.weapons.push(Weapon {
                base_attack: spec.base_attack,
                enhancement: spec.enhancement,
                proficient: spec.proficient.unwrap_or(true),
                turret: spec.turret.unwrap_or(true),
                ..Weapon::new(kind.clone(), spec.arc, hex)
            });
        }
    }

    fn heroes(&mut self, ship: &mut Ship) {
        let heroes = &self.spec.heroes;
        if !self.mistakes.at_most(&self.place, "heroes", heroes.len(), limits::HEROES) {
            return;
        }
        for (index, hero) in heroes.iter().enumerate() {
            let (place, earlier) = (self.place.field("heroes").item(index), &heroes[..index]);
            check_name(&place, &hero.name, earlier.iter().map(|other| &other.name), self.mistakes);
            let Some(station) = hero.station else { continue };
            let (cause, cure) = match station {
                _ if !self.battle.rules.has_station(station) => {
                    ("these rules have no such station", "write Gunners, or remove it".into())
                }
                _ if earlier.iter().any(|other| other.station == hero.station) => {
                    ("that station is taken", "give each hero another".into())
                }
                _ if !hero.standing() => ("a hero who is down cannot take a station", "remove it".into()),
                Station::Weapon(number) if !(1..=ship.weapons.len()).contains(&number.into()) => (
                    "there is no weapon of that number",
                    format!("she has {}, counted from 1", ship.weapons.len()),
                ),
                _ => continue,
            };
            self.mistakes.add(place.field("station"), cause, cure);
        }
        ship.heroes.clone_from(heroes);
    }

    fn berth(&mut self, ship: &Ship) {
        let Some(chart) = &self.battle.chart else { return };
        let (name, place) = (&ship.name, self.place.field("at"));
        if self.battle.off_the_map(ship.pose) {
            let cure = format!("the map goes from (0, 0) to ({}, {})", chart.columns() - 1, chart.rows() - 1);
            return self.mistakes.add(place, format!("{name} is off the map"), cure);
        }
        let draft = ship.class.draft_ft;
        let aground =
            ship.hull().find_map(|hex| Some((hex, chart.at(hex).filter(|terrain| !terrain.floats(draft))?)));
        if let Some((hex, terrain)) = aground {
            let Square(column, row) = hex.into();
            let ground = match terrain {
                Terrain::Shoal { depth_ft } => format!("a shoal of {depth_ft} ft, and she draws {draft} ft"),
                _ => "land".into(),
            };
            self.mistakes.add(
                place,
                format!("{name} is aground: ({column}, {row}) is {ground}"),
                "move or turn her so that all her hull is in deep water",
            );
        }
    }
}
