//! The one place where hidden things are taken out, before any widget or client sees them.
//!
//! A viewer gets a copy of the battle in which secret figures are blanks, so a panel that forgets
//! to ask can show a wrong figure but never a secret one.

use super::Entry;
use crate::{
    language::{Item, Narrator},
    rules::{Battle, Captain, Class, Event, Name, Pose, Ruling, Setting, Ship, ShipId, SideId},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Gm,
    Players(SideId),
    /// Knows no more of any side than its enemies do.
    Spectator,
}

impl Viewer {
    /// The battle as this viewer knows it.
    pub fn view(self, battle: &Battle) -> Battle {
        let mut view = battle.clone();
        if self == Self::Gm {
            return view;
        }
        let rules = view.rules;
        for ship in view.ships.iter_mut().filter(|ship| !self.knows(ship)) {
            veil(ship);
            if ship.hidden {
                *ship = Ship {
                    removed: true,
                    veiled: true,
                    hidden: true,
                    ..Ship::new(Name::default(), SideId(0), Class::default(), Pose::default(), rules)
                };
            }
        }
        let unseen: Vec<_> = view.ships.iter().map(|ship| ship.hidden && ship.veiled).collect();
        let seen = |ship: &ShipId| !unseen[usize::from(ship.0)];
        view.order.retain(seen);
        view.ships.iter_mut().for_each(|ship| ship.grappled.retain(seen));
        view.acting = view.acting.filter(|acting| seen(&acting.ship));
        if let Some(acting) =
            view.acting.as_mut().filter(|acting| view.ships[usize::from(acting.ship.0)].veiled)
        {
            (acting.points, acting.crew_at_start, acting.lead) = (0, 1, None);
        }
        view.modifiers
            .retain(|modifier| modifier.ship.is_none_or(|ship| self == Self::Players(battle[ship].side)));
        view.goals.retain(|goal| {
            self == Self::Players(goal.side) && goal.objective.ship().is_none_or(|ship| seen(&ship))
        });
        view
    }

    /// Whether this viewer knows a ship's figures.
    pub fn knows(self, ship: &Ship) -> bool {
        self == Self::Gm || self == Self::Players(ship.side)
    }

    /// Whether this viewer knows that a ship is there.
    pub fn sees(self, ship: &Ship) -> bool {
        self.knows(ship) || !ship.hidden
    }

    /// How much of a ship's hull this viewer takes to be left, from 0 to 1.
    pub fn hull_share(self, ship: &Ship) -> f32 {
        let (hp, full) = if self.knows(ship) { (ship.hp, ship.full_hp) } else { (seeming_hp(ship), FULL) };
        hp.max(0) as f32 / full.max(1) as f32
    }

    /// Whether this viewer, whose `view` it is, learns of `event` at all.
    pub fn witnesses(view: &Battle, event: Event) -> bool {
        event.ships().into_iter().flatten().all(|ship| Self::knows_of(view, ship))
    }

    /// Whether the viewer whose `view` it is knows that a ship is there.
    pub fn knows_of(view: &Battle, ship: ShipId) -> bool {
        !(view[ship].hidden && view[ship].veiled)
    }

    /// The log of `entries`, as told to this viewer, whose `view` it is.
    pub fn log(self, view: &Battle, entries: &[Entry]) -> Vec<Item> {
        self.log_of_first(entries.len(), view, entries)
    }

    /// The same for only so many of them. The rest say who was hidden meanwhile.
    pub fn log_of_first(self, told: usize, view: &Battle, entries: &[Entry]) -> Vec<Item> {
        let mut narrator = Narrator::new(view);
        for (entry, lurking) in entries[..told].iter().zip(lurking(view, entries)) {
            let public = |ruling: &Ruling| match *ruling {
                Ruling::Modify(ref modifier) => modifier.ship.is_none(),
                Ruling::Prize { ship, captor, .. } => {
                    [ship, captor].iter().all(|&ship| Self::knows_of(view, ship) && !lurking.contains(&ship))
                }
                _ => false,
            };
            for ruling in entry.rulings.iter().filter(|ruling| self == Self::Gm || public(ruling)) {
                narrator.ruling(ruling);
            }
            let in_sight = |event: &Event| event.ships().iter().flatten().all(|ship| !lurking.contains(ship));
            for &event in
                entry.events.iter().filter(|&event| Self::witnesses(view, *event) && in_sight(event))
            {
                narrator.event(event);
            }
        }
        narrator.finish()
    }
}

/// For each entry, the ships that were hidden from the viewer then and have been sighted since.
fn lurking(view: &Battle, entries: &[Entry]) -> impl Iterator<Item = Vec<ShipId>> {
    let mut hidden = Vec::new();
    let mut before = |entry: &Entry| {
        let during = hidden.clone();
        let revealed = entry.events.iter().filter_map(|event| match *event {
            Event::Revealed { ship } => Some((ship, false)),
            _ => None,
        });
        let ruled = entry.rulings.iter().rev().filter_map(|ruling| match *ruling {
            Ruling::Set(ship, Setting::Hidden(hides)) => Some((ship, hides)),
            _ => None,
        });
        for (ship, hides) in revealed.chain(ruled).filter(|&(ship, _)| view[ship].veiled) {
            hidden.retain(|&other| other != ship);
            hidden.extend((!hides).then_some(ship));
        }
        during
    };
    entries.iter().rev().map(&mut before).collect::<Vec<_>>().into_iter().rev()
}

/// The full hp of every veiled ship.
const FULL: i32 = 100;

/// The top of her band, out of [`FULL`].
fn seeming_hp(ship: &Ship) -> i32 {
    match ship.band() {
        _ if ship.sunk() => -FULL,
        _ if ship.hp < 0 => -1,
        Some(band) => band.ceiling(FULL),
        None => FULL,
    }
}

/// Blanks all that cannot be seen from another deck.
fn veil(ship: &mut Ship) {
    ship.hp = seeming_hp(ship);
    (ship.full_hp, ship.sinks_at, ship.bands_spent) = (FULL, -FULL, [false; 4]);
    (ship.class.hp, ship.class.ac, ship.class.hardness) = (FULL, None, 0);
    (ship.class.seaworthiness, ship.class.shiphandling) = (0, 0);
    // A stock crew, so that the arcs and reach drawn for her are what her class could do.
    ship.starting_crew = ship.class.complement;
    ship.crew = if ship.crew > 0 { ship.starting_crew } else { 0 };
    (ship.base_attack, ship.sailor, ship.shipwright, ship.will) = (0, 0, 0, 0);
    (ship.bailers, ship.cargo_tons, ship.leaks, ship.refit) = (0, 0.0, [None; 2], None);
    (ship.captain, ship.real_dice, ship.veiled) = (Captain::Human, false, true);
    ship.heroes.clear();
    for weapon in &mut ship.weapons {
        (weapon.base_attack, weapon.enhancement, weapon.proficient) = (None, 0, true);
    }
}
