//! The printed figures of a vessel or a weapon, in the form that catalogue files use.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Arc, Dice, Name};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "title_case")]
pub enum Size {
    VeryFine,
    Fine,
    Diminutive,
    Tiny,
    Small,
    #[default]
    Medium,
    Large,
    Huge,
    Gargantuan,
    Colossal,
}

impl Size {
    #[inline]
    pub fn modifier(self) -> i16 {
        static MODIFIERS: [i16; 10] = [16, 8, 4, 2, 1, 0, -1, -2, -4, -8];
        MODIFIERS[self as usize]
    }
}

/// How many guns a ship has in each arc, under the simple rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Guns {
    pub port: u16,
    pub starboard: u16,
    pub fore: u16,
    pub aft: u16,
}

impl Guns {
    pub fn in_arc(self, arc: Arc) -> u16 {
        [self.port, self.starboard, self.fore, self.aft][arc as usize]
    }
}

/// A kind of vessel. One with `guns` is for the simple rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Class {
    pub name: Name,
    pub size: Size,
    /// Left out, it is 15 + the size modifier.
    pub ac: Option<i8>,
    pub hp: i32,
    pub hardness: u8,
    pub seaworthiness: i8,
    pub shiphandling: i8,
    /// Maneuverability: 0 good, 1 average, 2 poor.
    pub rating: u8,
    pub sail_ft: u16,
    pub oars_ft: u16,
    pub ram: Dice,
    pub ram_mount: bool,
    pub light_mounts: u8,
    pub heavy_mounts: u8,
    pub length_ft: u16,
    pub beam_ft: u16,
    pub deck_ft: f32,
    pub draft_ft: f32,
    pub complement: u16,
    pub watch: u16,
    pub rowers: u16,
    pub cargo_tons: f32,
    pub cost_gp: u32,
    pub guns: Option<Guns>,
    /// What one hit of its `guns` deals.
    pub damage: Dice,
}

impl Default for Class {
    fn default() -> Self {
        Self {
            name: Name::default(),
            size: Size::Medium,
            ac: None,
            hp: 0,
            hardness: 5,
            seaworthiness: 0,
            shiphandling: 0,
            rating: 1,
            sail_ft: 0,
            oars_ft: 0,
            ram: Dice::default(),
            ram_mount: false,
            light_mounts: 0,
            heavy_mounts: 0,
            length_ft: 50,
            beam_ft: 15,
            deck_ft: 10.0,
            draft_ft: 0.0,
            complement: 1,
            watch: 0,
            rowers: 0,
            cargo_tons: 0.0,
            cost_gp: 0,
            guns: None,
            damage: Dice::new(1, 3),
        }
    }
}

impl Class {
    #[inline]
    pub fn ac(&self) -> i16 {
        self.ac.map_or(15 + self.size.modifier(), i16::from)
    }

    /// Hexes from bow to stern.
    #[inline]
    pub fn length(&self) -> u8 {
        hexes_across(self.length_ft)
    }

    #[inline(always)]
    pub fn hull_hexes(&self) -> u8 {
        // Most hulls are told from the rest without dividing.
        if self.length_ft <= HEX_FT + OVERHANG_FT && self.beam_ft <= HEX_FT + OVERHANG_FT {
            return 1;
        }
        self.length().saturating_mul(hexes_across(self.beam_ft))
    }
}

const HEX_FT: u16 = 50;
/// What a hull may stick out of its hexes.
const OVERHANG_FT: u16 = 10;

#[inline]
fn hexes_across(feet: u16) -> u8 {
    feet.saturating_sub(OVERHANG_FT).div_ceil(HEX_FT).clamp(1, 255) as u8
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Mount {
    #[default]
    Light,
    Heavy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum DamageType {
    #[default]
    Bludgeoning,
    Piercing,
    Slashing,
    Fire,
}

/// A kind of ship's weapon.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WeaponKind {
    pub name: Name,
    pub mount: Mount,
    pub attack: i8,
    pub damage: Dice,
    pub damage_type: DamageType,
    /// The lowest natural roll that threatens a critical; above 20 for none.
    pub threat: u8,
    /// How many times a critical rolls the damage.
    pub critical: u8,
    pub crew: u8,
    pub reload_rounds: u8,
    pub shots: u8,
    pub range: u8,
    pub least_range: u8,
    /// Whether it throws over land.
    pub lobs: bool,
    pub cost_gp: u32,
    pub ac: u8,
    pub hp: u16,
    pub hardness: u8,
}

impl Default for WeaponKind {
    fn default() -> Self {
        Self {
            name: Name::default(),
            mount: Mount::Light,
            attack: 0,
            damage: Dice::default(),
            damage_type: DamageType::default(),
            threat: 20,
            critical: 2,
            crew: 2,
            reload_rounds: 0,
            shots: 1,
            range: 6,
            least_range: 0,
            lobs: false,
            cost_gp: 0,
            ac: 19,
            hp: 48,
            hardness: 5,
        }
    }
}
