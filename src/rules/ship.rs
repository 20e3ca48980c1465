//! One ship in a battle.

use educe::Educe;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Arc, Band, Class, Hero, Hex, Leak, Name, Pose, Propulsion, Rules, ShipId, SideId, WeaponKind};

/// Who gives a ship her orders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
pub enum Captain {
    #[default]
    Human,
    Hold,
    Novice,
    Veteran,
    Admiral,
    Boarder,
    Runner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Display, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Condition {
    Sound,
    Damaged,
    Wrecked,
    Disabled,
    Derelict,
    Stable,
    Sinking,
    Sunk,
}

/// How a ship below 0 hp is faring.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Buoyancy {
    #[default]
    Sinking,
    Stable,
    /// Stable through a repair, so that she no longer loses hp by the hour.
    Shored,
    /// A derelict at negative hp.
    Recovered,
}

/// Repairs in hand after a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refit {
    pub hours_per_hp: u16,
    /// Hours worked towards the next hp.
    pub hours_banked: u16,
}

/// A weapon on its mount. Under the simple rules, all the guns of one arc.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weapon {
    pub kind: WeaponKind,
    pub arc: Arc,
    pub hex: u8,
    /// Its crew leader's, where that differs from the ship's.
    pub base_attack: Option<i8>,
    pub enhancement: i8,
    pub proficient: bool,
    pub turret: bool,
    pub lost: bool,
    /// Shots fired this turn.
    pub fired: u8,
    pub traversed: bool,
}

impl Weapon {
    pub fn new(kind: WeaponKind, arc: Arc, hex: u8) -> Self {
        Self {
            kind,
            arc,
            hex,
            base_attack: None,
            enhancement: 0,
            proficient: true,
            turret: true,
            lost: false,
            fired: 0,
            traversed: false,
        }
    }

    #[inline]
    pub fn shots_left(&self) -> u8 {
        if self.lost || self.traversed { 0 } else { self.kind.shots.saturating_sub(self.fired) }
    }

    /// Whether its crew is already at it this turn.
    #[inline]
    pub fn worked(&self) -> bool {
        self.fired > 0 || self.traversed
    }
}

/// `clone_from` reuses the lists, so that a simulator can restart a battle without allocating.
#[derive(Debug, PartialEq, Serialize, Deserialize, Educe)]
#[educe(Clone)]
pub struct Ship {
    pub name: Name,
    pub side: SideId,
    pub class: Class,
    pub captain: Captain,
    pub pose: Pose,
    pub run: u16,
    pub propulsion: Propulsion,
    pub cargo_tons: f32,
    pub initiative: Option<i16>,
    /// The last turn in which her place in the order has come up.
    pub called: u32,

    pub hp: i32,
    pub full_hp: i32,
    pub sinks_at: i32,
    pub buoyancy: Buoyancy,
    /// Which bands can have no further effect, indexed by [`Band`].
    pub bands_spent: [bool; 4],
    /// The turn in which each open leak was sprung, indexed by [`Leak`].
    pub leaks: [Option<u32>; 2],
    pub refit: Option<Refit>,

    pub crew: u16,
    pub starting_crew: u16,
    pub bailers: u16,
    pub base_attack: i8,
    pub sailor: i8,
    pub shipwright: i8,
    pub will: i8,
    pub weapons: Vec<Weapon>,
    pub heroes: Vec<Hero>,

    pub struck: bool,
    pub escaped: bool,
    /// Taken out of the battle by the GM. She keeps her number, so that the log still reads.
    pub removed: bool,
    pub sheared: bool,
    /// Whether the GM has given her a crew again as a derelict.
    pub manned: bool,
    /// In the order of the ships' numbers.
    pub grappled: Vec<ShipId>,

    /// Kept from the players' view.
    pub hidden: bool,
    /// Whether her dice are rolled at the table.
    pub real_dice: bool,
    /// Set only on a copy made for the players' view, whose figures are blanks and not facts.
    #[serde(skip)]
    pub veiled: bool,
}

impl Ship {
    /// A whole, fully crewed ship with nothing on her mounts.
    pub fn new(name: Name, side: SideId, class: Class, pose: Pose, rules: Rules) -> Self {
        let mut ship = Self {
            name,
            side,
            captain: Captain::Human,
            pose,
            run: 0,
            propulsion: Propulsion::Sail,
            cargo_tons: 0.0,
            initiative: None,
            called: 0,
            hp: class.hp,
            full_hp: class.hp,
            sinks_at: 0,
            buoyancy: Buoyancy::Sinking,
            bands_spent: [false; 4],
            leaks: [None; 2],
            refit: None,
            crew: class.complement,
            starting_crew: class.complement,
            bailers: 0,
            base_attack: 1,
            sailor: 4,
            shipwright: 2,
            will: 2,
            weapons: Vec::new(),
            heroes: Vec::new(),
            struck: false,
            escaped: false,
            removed: false,
            sheared: false,
            manned: false,
            grappled: Vec::new(),
            hidden: false,
            real_dice: false,
            veiled: false,
            class,
        };
        rules.build(&mut ship);
        ship
    }

    /// Settles what follows from her starting hp and crew, once those are known.
    pub fn launch(&mut self, rules: Rules) {
        self.starting_crew = self.crew;
        self.bands_spent = Band::ALL.map(|band| band.holds(self.hp, self.full_hp));
        rules.launch(self);
    }

    #[inline]
    pub fn sunk(&self) -> bool {
        self.hp <= self.sinks_at
    }

    #[inline]
    pub fn afloat(&self) -> bool {
        !self.sunk() && !self.removed
    }

    /// Whether she is still on the map, in whatever state.
    #[inline]
    pub fn present(&self) -> bool {
        self.afloat() && !self.escaped
    }

    #[inline]
    pub fn fighting(&self) -> bool {
        self.hp > 0 && self.obeys()
    }

    #[inline]
    fn obeys(&self) -> bool {
        self.crew > 0 && !self.struck && !self.escaped && !self.removed
    }

    #[inline]
    pub fn derelict(&self) -> bool {
        self.hp <= 0 && !self.sunk() && (self.hp == 0 || self.buoyancy == Buoyancy::Recovered)
    }

    /// Whether she gets a turn.
    #[inline]
    pub fn can_act(&self) -> bool {
        (self.hp > 0 || self.manned && self.derelict()) && self.obeys()
    }

    /// The worst band that her hp is in.
    #[inline]
    pub fn band(&self) -> Option<Band> {
        Band::ALL.into_iter().take_while(|band| band.holds(self.hp, self.full_hp)).last()
    }

    pub fn leaking(&self) -> impl Iterator<Item = Leak> {
        Leak::ALL.into_iter().filter(|&leak| self.leaks[leak as usize].is_some())
    }

    /// Her hexes, bow first.
    #[inline]
    pub fn hull(&self) -> impl Iterator<Item = Hex> + Clone + use<> {
        self.hull_at(self.pose)
    }

    #[inline]
    pub fn hull_at(&self, pose: Pose) -> impl Iterator<Item = Hex> + Clone + use<> {
        let length = self.class.length();
        (0..self.class.hull_hexes()).map(move |index| pose.hull_hex(index, length))
    }

    /// All her hexes but the bow.
    #[inline(always)]
    pub(super) fn hull_astern(&self) -> impl Iterator<Item = Hex> {
        (1..self.class.hull_hexes()).map(|index| self.pose.hull_hex(index, self.class.length()))
    }

    /// Where `weapon` would sit if she were at `pose`.
    #[inline(always)]
    pub fn mount(&self, pose: Pose, weapon: &Weapon) -> Pose {
        if weapon.hex == 0 {
            pose
        } else {
            Pose { at: pose.hull_hex(weapon.hex, self.class.length()), ..pose }
        }
    }

    #[inline]
    pub fn covers(&self, hex: Hex) -> bool {
        self.hull().any(|own| own == hex)
    }

    /// Hexes between the nearest parts of two hulls.
    pub fn gap_to(&self, other: &Ship) -> i32 {
        self.gap_at(self.pose, other)
    }

    /// The same, if she were at `pose`.
    #[inline]
    pub fn gap_at(&self, pose: Pose, other: &Ship) -> i32 {
        if self.class.hull_hexes() == 1 && other.class.hull_hexes() == 1 {
            return pose.at.distance_to(other.pose.at);
        }
        let gaps = self.hull_at(pose).flat_map(|own| other.hull().map(move |hex| hex.distance_to(own)));
        gaps.min().unwrap_or(0)
    }

    /// Her weapons with their numbers, from 0.
    #[inline]
    pub fn armament(&self) -> impl Iterator<Item = (u8, &Weapon)> {
        self.weapons.iter().enumerate().map(|(index, weapon)| (index as u8, weapon))
    }

    #[inline]
    pub fn weapon(&self, index: u8) -> &Weapon {
        &self.weapons[usize::from(index)]
    }
}
