//! The grammar of `set`: the fields that the GM can overrule, and their values.

use super::{
    Context, Misread,
    parse::{facing, square},
    words::Words,
};
use crate::rules::{Hero, Setting, ShipId, Station, WeaponSetting, limits};

const FIELDS: [&str; 29] = [
    "hp",
    "crew",
    "at",
    "facing",
    "side",
    "captain",
    "initiative",
    "points",
    "run",
    "leaks",
    "bailers",
    "struck",
    "escaped",
    "hidden",
    "dice",
    "name",
    "full_hp",
    "starting_crew",
    "ac",
    "cargo",
    "propulsion",
    "base_attack",
    "sailor",
    "shipwright",
    "will",
    "sheared",
    "grappled",
    "weapon",
    "hero",
];

impl Context<'_> {
    /// A weapon or a hero can be named only if the setting is for `one_ship`.
    pub(super) fn setting(self, words: &mut Words, ship: ShipId, one_ship: bool) -> Result<Setting, Misread> {
        let hands = |words: &mut Words, what| words.number(what, 0, u16::MAX);
        let fields =
            FIELDS.into_iter().filter(|field| one_ship || !["name", "weapon", "hero"].contains(field));
        Ok(match words.keyword("field", fields)? {
            "hp" => Setting::Hp(words.number("the hp", -limits::HP, limits::HP)?),
            "full_hp" => Setting::FullHp(words.number("the hp", 1, limits::HP)?),
            "starting_crew" => Setting::StartingCrew(hands(words, "the crew")?),
            "crew" => Setting::Crew(hands(words, "the crew")?),
            "at" => Setting::At(square(words)?),
            "facing" => Setting::Facing(facing(words)?),
            "side" => Setting::Side(self.side(words)?),
            "captain" => Setting::Captain(words.variant("captain")?),
            "initiative" => Setting::Initiative(words.number("the initiative", i16::MIN, i16::MAX)?),
            "points" => Setting::Points(words.number("the points", 0, limits::POINTS)?),
            "run" => Setting::Run(hands(words, "the run")?),
            "leaks" => leaks(words)?,
            "bailers" => Setting::Bailers(hands(words, "the bailers")?),
            "struck" => Setting::Struck(words.boolean()?),
            "escaped" => Setting::Escaped(words.boolean()?),
            "hidden" => Setting::Hidden(words.boolean()?),
            "dice" => Setting::RealDice(words.keyword("kind of dice", ["real", "computer"])? == "real"),
            "name" => Setting::Name(words.name("the name")?),
            "ac" => Setting::Ac(words.number("the AC", i8::MIN, i8::MAX)?),
            "cargo" => {
                let tons = words.word("the tons")?.parse().ok().filter(|tons| (0.0..=1e6).contains(tons));
                Setting::Cargo(tons.ok_or_else(|| Misread::new("the cargo must be from 0 to 1000000 tons"))?)
            }
            "propulsion" => Setting::Propulsion(words.variant("propulsion")?),
            "base_attack" => Setting::BaseAttack(words.bonus()?),
            "sailor" => Setting::Sailor(words.bonus()?),
            "shipwright" => Setting::Shipwright(words.bonus()?),
            "will" => Setting::Will(words.bonus()?),
            "sheared" => Setting::Sheared(words.boolean()?),
            "grappled" => Setting::Grappled(self.ship(words)?, words.boolean()?),
            "weapon" => Setting::Weapon(self.weapon(words)?, weapon_setting(words)?),
            _ => {
                let (index, hero) = self.hero(words, ship)?;
                Setting::Hero(index, edit_hero(words, hero)?)
            }
        })
    }
}

fn leaks(words: &mut Words) -> Result<Setting, Misread> {
    let (mut minor, mut major) = (false, false);
    loop {
        let word = words.keyword("leak", ["none", "minor", "major", "both"])?;
        minor |= matches!(word, "minor" | "both");
        major |= matches!(word, "major" | "both");
        if words.peek().is_none() {
            return Ok(Setting::Leaks { minor, major });
        }
    }
}

fn weapon_setting(words: &mut Words) -> Result<WeaponSetting, Misread> {
    Ok(
        match words
            .keyword("field", ["lost", "arc", "base_attack", "enhancement", "proficient", "attacks"])?
        {
            "lost" => WeaponSetting::Lost(words.boolean()?),
            "arc" => WeaponSetting::Arc(words.variant("arc")?),
            "base_attack" => WeaponSetting::BaseAttack(words.bonus()?),
            "enhancement" => WeaponSetting::Enhancement(words.bonus()?),
            "proficient" => WeaponSetting::Proficient(words.boolean()?),
            _ => WeaponSetting::Shots(words.number("the attacks", 0, 200)?),
        },
    )
}

fn edit_hero(words: &mut Words, mut hero: Hero) -> Result<Hero, Misread> {
    let own = |words: &mut Words| if words.takes("crew") { Ok(None) } else { words.bonus().map(Some) };
    match words.keyword(
        "field",
        ["hp", "station", "reflex", "leadership", "base_attack", "sailor", "shipwright", "name"],
    )? {
        "hp" => hero.hp = words.number("the hp", i16::MIN, i16::MAX)?,
        "station" => hero.station = station(words)?,
        "reflex" => hero.reflex = words.bonus()?,
        "leadership" => hero.leadership = words.bonus()?,
        "base_attack" => hero.base_attack = own(words)?,
        "sailor" => hero.sailor = own(words)?,
        "shipwright" => hero.shipwright = own(words)?,
        _ => hero.name = words.name("the name")?,
    }
    Ok(hero)
}

pub(super) fn station(words: &mut Words) -> Result<Option<Station>, Misread> {
    Ok(match words.keyword("station", ["helm", "repairs", "gunners", "weapon", "none"])? {
        "helm" => Some(Station::Helm),
        "repairs" => Some(Station::Repairs),
        "gunners" => Some(Station::Gunners),
        "weapon" => Some(Station::Weapon(words.number("the weapon", 1, limits::WEAPONS as u8)?)),
        _ => None,
    })
}
