//! The grammar of orders.

use super::{
    Audience, Command, Misread, Stride, VOCABULARY,
    words::{Words, begins, words},
};
use crate::{
    rules::{
        Arc, Battle, Contact, Facing, Hero, Modifier, Name, Order, Propulsion, Ruling, Setting, ShipId,
        Square, Weapon, limits,
    },
    scenario::{Catalogue, ShipSpec, WeaponSpec, fit_out},
};

const LONGEST_NOTE: usize = 2000;

/// What the names in an order refer to.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub battle: &'a Battle,
    pub catalogue: &'a Catalogue,
    /// The GM's orders are neither read nor offered to anyone else, as their words can hold secrets.
    pub speaker: Audience,
}

/// Reads one order. Whether it is legal is for the rules to say.
pub fn parse(order: &str, context: Context) -> Result<Command, Misread> {
    let mut words = Words::new(order);
    let command = context.command(&mut words)?;
    words.finish().map(|()| command)
}

/// Reads a ship's name, or any beginning that only she has, as an order would.
pub fn parse_ship(name: &str, battle: &Battle) -> Result<ShipId, Misread> {
    let catalogue = &Catalogue::default();
    let name = super::quoted(name);
    let mut words = Words::new(&name);
    words.usage = battle.ships.first().map(|ship| ship.name.to_string()).unwrap_or_default();
    Context { battle, catalogue, speaker: Audience::Gm }.ship(&mut words)
}

/// The words that could finish the last word of `typed`, and the place where that word starts.
pub fn complete(typed: &str, context: Context) -> (usize, Vec<String>) {
    let order_start = typed.rfind(';').map_or(0, |at| at + 1);
    let order = &typed[order_start..];
    let last = words(order).pop().filter(|word| word.span.end == order.len());
    let (start, begun) = last.map_or((order.len(), ""), |word| (word.span.start, word.text));
    let mut before = Words::new(&order[..start]);
    // Only what the grammar offers at the end matters, not whether the order is whole.
    _ = context.command(&mut before);
    before.offered.retain(|word| begins(word.trim_start_matches('"'), &begun.to_lowercase()));
    (order_start + start, before.offered)
}

impl Context<'_> {
    fn command(self, words: &mut Words) -> Result<Command, Misread> {
        words.usage = "forward 2".into();
        let named =
            |verb: &&super::Verb| words.peek().is_some_and(|word| word.eq_ignore_ascii_case(verb.word));
        if let Some(verb) = VOCABULARY.iter().find(named).filter(|verb| !verb.is_for(self.speaker)) {
            return Err(Misread::new(format!("only the GM can give `{}`", verb.word)));
        }
        let verbs = VOCABULARY.iter().filter(|verb| verb.is_for(self.speaker));
        let word = words.keyword("order", verbs.map(|verb| verb.word))?;
        words.usage =
            VOCABULARY.iter().find(|verb| verb.word == word).map(super::Verb::usage).unwrap_or_default();
        Ok(match word {
            "auto" if words.takes("all") => Command::AutoAll,
            "auto" if words.takes("until") => Command::AutoUntil,
            "auto" => Command::Auto,
            "undo" => Command::Undo(stride(words)),
            "redo" => Command::Redo(stride(words)),
            "dice" if words.takes("clear") => Command::ClearDice,
            "dice" => {
                let mut faces = vec![words.number("a face", 1, u16::MAX)?];
                while words.peek().is_some() {
                    faces.push(words.number("a face", 1, u16::MAX)?);
                }
                Command::Dice(faces)
            }
            "strike" if words.peek().is_some() => {
                Ruling::Set(self.ship(words)?, Setting::Struck(true)).into()
            }
            "fleet" => {
                let side =
                    words.named("side", self.battle.side_ids().map(|side| (side, &*self.battle[side])))?;
                let ships = self.battle.fleet().filter(|(_, ship)| ship.side == side && !ship.removed);
                let ships: Vec<_> = ships.map(|(id, _)| id).collect();
                let &first = ships
                    .first()
                    .ok_or_else(|| Misread::new(format!("{} has no ships", self.battle[side])))?;
                let setting = self.setting(words, first, false)?;
                Command::Rule(ships.into_iter().map(|ship| Ruling::Set(ship, setting.clone())).collect())
            }
            _ => match self.order(word, words)? {
                Some(order) => order.into(),
                None => self.ruling(word, words)?.into(),
            },
        })
    }

    fn order(self, word: &str, words: &mut Words) -> Result<Option<Order>, Misread> {
        let hexes = |words: &mut Words| {
            words.optional(|words| words.number("the number", 1, u16::MAX)).map(|n| n.unwrap_or(1))
        };
        let hp = |words: &mut Words| words.number("the hp", 0, limits::HP);
        Ok(Some(match word {
            "forward" => Order::Forward(hexes(words)?),
            "port" => Order::Port,
            "starboard" => Order::Starboard,
            "goto" => Order::Goto(square(words)?, words.optional(facing)?),
            "sail" => Order::Propel(Propulsion::Sail),
            "oars" => Order::Propel(Propulsion::Oars),
            "fire" => Order::Fire { weapon: self.weapon(words)?, target: self.target(words)? },
            "volley" => Order::Volley(self.target(words)?),
            "traverse" => Order::Traverse { weapon: self.weapon(words)?, arc: words.variant("arc")? },
            "bail" => Order::Bail(words.number("the number of bailers", 0, u16::MAX)?),
            "ram" => Order::Contact(Contact::Ram, self.target(words)?),
            "shear" => Order::Contact(Contact::Shear, self.target(words)?),
            "grapple" => Order::Contact(Contact::Grapple, self.target(words)?),
            "cut" => Order::Contact(Contact::Cut, self.target(words)?),
            "board" => Order::Contact(Contact::Board, self.target(words)?),
            "lead" => Order::Lead,
            "strike" => Order::Strike,
            "end" => Order::End,
            "force" => Order::Force(words.variant("move")?, hexes(words)?),
            "damage" => Order::Damage(self.ship(words)?, hp(words)?),
            "repair" => Order::Repair(self.ship(words)?, hp(words)?),
            "wait" => Order::Wait(words.number("the hours", 1, limits::HOURS)?),
            _ => return Ok(None),
        }))
    }

    fn ruling(self, word: &str, words: &mut Words) -> Result<Ruling, Misread> {
        let crew = |words: &mut Words| words.number("the crew", 0, u16::MAX);
        Ok(match word {
            "add" => self.new_ship(words)?,
            "modifier" => Ruling::Modify(self.modifier(words)?),
            "lift" => {
                let in_force = self.battle.modifiers_in_force();
                let mut names: Vec<_> = in_force.map(|modifier| &modifier.name).collect();
                names.sort_by_key(|name| name.to_lowercase());
                names.dedup_by(|one, other| one.is(other));
                Ruling::Lift(words.named("modifier", names.iter().map(|&name| (name, &**name)))?.clone())
            }
            "note" => match Name::new(words.rest("the text")?) {
                note if note.chars().count() <= LONGEST_NOTE => Ruling::Note(note),
                _ => {
                    return Err(Misread::new(format!(
                        "a note holds at most {LONGEST_NOTE} characters: write two"
                    )));
                }
            },
            "remove" => Ruling::Remove(self.ship(words)?),
            "prize" => {
                Ruling::Prize { ship: self.ship(words)?, captor: self.ship(words)?, crew: crew(words)? }
            }
            "transfer" => {
                let ship = self.ship(words)?;
                Ruling::Transfer { ship, hero: self.hero(words, ship)?.0, to: self.ship(words)? }
            }
            "man" => Ruling::Man { ship: self.ship(words)?, crew: crew(words)? },
            _ => {
                let ship = self.ship(words)?;
                let setting = match word {
                    "arm" => Setting::NewWeapon(Box::new(self.new_weapon(words, ship)?)),
                    "hero" => {
                        let (name, hp) = (words.name("the name")?, words.number("the hp", 1, i16::MAX)?);
                        Setting::Hero(
                            self.battle[ship].heroes.len() as u8,
                            Hero { name, hp, ..Hero::default() },
                        )
                    }
                    "station" => {
                        let (index, hero) = self.hero(words, ship)?;
                        Setting::Hero(index, Hero { station: super::settings::station(words)?, ..hero })
                    }
                    _ => self.setting(words, ship, true)?,
                };
                Ruling::Set(ship, setting)
            }
        })
    }

    pub(super) fn ship(self, words: &mut Words) -> Result<ShipId, Misread> {
        words.named(
            "ship",
            self.battle.fleet().filter(|(_, ship)| !ship.removed).map(|(id, ship)| (id, &*ship.name)),
        )
    }

    /// Any ship may be named, but only likely ones are offered.
    fn target(self, words: &mut Words) -> Result<ShipId, Misread> {
        let target = self.ship(words);
        let unlikely =
            self.battle.fleet().filter(|&(id, ship)| Some(id) == self.battle.active() || !ship.present());
        for (_, ship) in unlikely.filter(|_| target.is_err()) {
            words.offered.retain(|word| *word != super::quoted(&ship.name));
        }
        target
    }

    /// A weapon goes by its number, and a battery of the simple rules by its arc.
    pub(super) fn weapon(self, words: &mut Words) -> Result<u8, Misread> {
        if self.battle.rules.has_crews() {
            Ok(words.number("the weapon", 1, limits::WEAPONS as u8)? - 1)
        } else {
            Ok(words.variant::<Arc>("arc")? as u8)
        }
    }

    pub(super) fn hero(self, words: &mut Words, ship: ShipId) -> Result<(u8, Hero), Misread> {
        let heroes = self.battle[ship].aboard().map(|(index, hero)| ((index, hero), &*hero.name));
        words.named("hero", heroes).map(|(index, hero)| (index, hero.clone()))
    }

    pub(super) fn side(self, words: &mut Words) -> Result<Name, Misread> {
        words.offer(self.battle.sides.iter().map(|side| &**side));
        words.name("the side")
    }

    fn new_ship(self, words: &mut Words) -> Result<Ruling, Misread> {
        let (name, side) = (words.name("the name")?, self.side(words)?);
        let classes = self.catalogue.classes_for(self.battle.rules).map(|class| (&class.name, &*class.name));
        let class = words.named("class", classes)?.clone();
        let spec =
            ShipSpec { name, side, class, at: square(words)?, facing: facing(words)?, ..ShipSpec::default() };
        let mut ship = fit_out(&spec, self.battle, self.catalogue).map_err(|mistakes| {
            Misread::new(
                mistakes
                    .first()
                    .map(|mistake| format!("{}: {}", mistake.cause, mistake.cure))
                    .unwrap_or_default(),
            )
        })?;
        // She joins her side as it is being played.
        if let Some(consort) = self.battle.ships.iter().find(|ship| self.battle[ship.side].is(&spec.side)) {
            (ship.captain, ship.real_dice) = (consort.captain, consort.real_dice);
        }
        Ok(Ruling::Add { side: spec.side, ship: Box::new(ship) })
    }

    fn new_weapon(self, words: &mut Words, ship: ShipId) -> Result<Weapon, Misread> {
        let kind = words.named("weapon", self.catalogue.weapons.iter().map(|kind| (kind, &*kind.name)))?;
        let arc = words.variant("arc")?;
        let hex = words.optional(|words| words.number("the hull hex", 0, u8::MAX))?;
        Ok(Weapon::new(kind.clone(), arc, hex.unwrap_or(WeaponSpec::amidships(&self.battle[ship].class))))
    }

    fn modifier(self, words: &mut Words) -> Result<Modifier, Misread> {
        Ok(Modifier {
            name: words.name("the name")?,
            ship: if words.takes("all") { None } else { Some(self.ship(words)?) },
            stat: words.variant("stat")?,
            amount: words.bonus()?,
            last_turn: self.battle.turn.max(1) + words.number("the turns", 1, 10_000u32)? - 1,
        })
    }
}

fn stride(words: &mut Words) -> Stride {
    if words.takes("turn") { Stride::Turn } else { Stride::Order }
}

pub(super) fn square(words: &mut Words) -> Result<Square, Misread> {
    let mut coordinate = |what| words.number(what, -limits::COORDINATE, limits::COORDINATE);
    Ok(Square(coordinate("the column")?, coordinate("the row")?))
}

pub(super) fn facing(words: &mut Words) -> Result<Facing, Misread> {
    use Facing::*;
    let spelt = [
        ("east", E),
        ("northeast", NE),
        ("northwest", NW),
        ("west", W),
        ("southwest", SW),
        ("southeast", SE),
    ];
    let long = spelt.into_iter().find(|&(name, _)| words.peek().is_some() && words.takes(name));
    long.map_or_else(|| words.variant("facing"), |(_, facing)| Ok(facing))
}
