//! What each ship did and suffered, as far as one viewer saw it.

use std::collections::BTreeMap;

use crate::{
    history::{Entry, Viewer},
    rules::{Battle, Contact, Event, Pose, Ruling, Setting, ShipId, SideId},
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Gunnery {
    pub shots: u32,
    pub hits: u32,
    pub criticals: u32,
    pub dealt: i64,
    /// Some of her hits were on a ship whose figures are secret, so `dealt` is not the whole.
    pub partly_unknown: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Deeds {
    pub gunnery: Gunnery,
    pub rams: u32,
    pub contests_won: u32,
    pub leaks_stopped: u32,
    pub rallies: u32,
    pub dodges: u32,
    pub wounds: i64,
}

/// Where a ship was at some time in a turn.
#[derive(Clone, Copy, Debug)]
pub struct Fix {
    pub turn: u32,
    pub pose: Pose,
    /// She sailed here, and was not put here by the GM.
    pub sailed: bool,
}

#[derive(Clone, Debug)]
pub struct Logbook {
    pub ship: ShipId,
    pub first_side: SideId,
    pub first_crew: u16,
    pub first_hp: i32,
    pub track: Vec<Fix>,
    /// The share of her hull that was left when she was first seen, and after each turn that changed it.
    pub hull: Vec<(u32, f32)>,
    pub gunnery: Gunnery,
    pub crew_lost: u32,
    pub repaired: i64,
    /// The last turn in which she struck, sank or escaped.
    pub ended: Option<u32>,
    pub heroes: BTreeMap<u8, Deeds>,
}

/// The logbook of every ship that was ever seen, and the entries less what happened out of sight.
pub fn keep(start: &Battle, entries: &[Entry], viewer: Viewer) -> (Vec<Logbook>, Vec<Entry>) {
    let mut keeper = Keeper { battle: start.clone(), viewer, books: BTreeMap::new() };
    start.ids().for_each(|ship| keeper.sight(ship, false));
    let witnessed = entries.iter().map(|entry| {
        entry.rulings.iter().for_each(|ruling| keeper.ruling(ruling));
        let events = entry.events.iter().copied().filter(|&event| keeper.event(event)).collect();
        Entry { rulings: entry.rulings.clone(), events, ..Entry::default() }
    });
    let witnessed = witnessed.collect();
    (keeper.books.into_values().collect(), witnessed)
}

struct Keeper {
    battle: Battle,
    viewer: Viewer,
    books: BTreeMap<ShipId, Logbook>,
}

impl Keeper {
    /// Enters where a ship is now and how she is faring.
    fn sight(&mut self, id: ShipId, sailed: bool) {
        let (ship, turn) = (&self.battle[id], self.battle.turn);
        if !self.viewer.sees(ship) {
            return;
        }
        let share = self.viewer.hull_share(ship);
        let book = self.books.entry(id).or_insert_with(|| Logbook {
            ship: id,
            first_side: ship.side,
            first_crew: ship.crew,
            first_hp: ship.hp,
            track: Vec::new(),
            hull: vec![(turn.saturating_sub(1), share)],
            gunnery: Gunnery::default(),
            crew_lost: 0,
            repaired: 0,
            ended: None,
            heroes: BTreeMap::new(),
        });
        if book.track.last().is_none_or(|fix| fix.pose != ship.pose) {
            book.track.push(Fix { turn, pose: ship.pose, sailed });
        }
        match book.hull.last_mut() {
            Some((last, before)) if *last == turn => *before = share,
            Some((_, before)) if *before == share => {}
            _ => book.hull.push((turn, share)),
        }
    }

    fn ruling(&mut self, ruling: &Ruling) {
        // This is how the losses of a boarding played at the table come back.
        if let Ruling::Set(ship, Setting::Crew(crew)) = *ruling
            && let Some(book) = self.books.get_mut(&ship)
        {
            book.crew_lost += u32::from(self.battle[ship].crew.saturating_sub(crew));
        }
        self.battle.apply_ruling(ruling);
        let ship = match *ruling {
            Ruling::Set(ship, _) | Ruling::Prize { ship, .. } => Some(ship),
            Ruling::Add { .. } => self.battle.ids().next_back(),
            _ => None,
        };
        if let Some(ship) = ship {
            self.sight(ship, false);
        }
    }

    /// Returns whether the viewer saw it.
    fn event(&mut self, event: Event) -> bool {
        self.battle.apply(event);
        let seen = event.ships().into_iter().flatten().all(|ship| self.viewer.sees(&self.battle[ship]));
        if let Some(ship) = event.ships()[0] {
            self.sight(ship, matches!(event, Event::Moved { .. }));
            self.tally(ship, event);
        }
        seen
    }

    fn tally(&mut self, ship: ShipId, event: Event) {
        let secret = event.ships()[1].is_some_and(|target| !self.viewer.knows(&self.battle[target]));
        if let Event::Contested { target, rolls: Some([_, theirs]), won: false, .. } = event
            && let Some((book, hero)) = self.books.get_mut(&target).zip(theirs.hero)
        {
            book.heroes.entry(hero).or_default().contests_won += 1;
        }
        let Some(book) = self.books.get_mut(&ship).filter(|_| self.viewer.sees(&self.battle[ship])) else {
            return;
        };
        let mut crew = Deeds::default();
        let deeds = event.heroes()[0].map_or(&mut crew, |hero| book.heroes.entry(hero).or_default());
        match event {
            Event::Attacked { weapon, blow, .. } => {
                deeds.rams += u32::from(weapon.is_none() && blow.is_some());
                for gunnery in [&mut book.gunnery, &mut deeds.gunnery] {
                    if weapon.is_some() {
                        gunnery.shots += 1;
                        gunnery.hits += u32::from(blow.is_some());
                        gunnery.criticals += u32::from(blow.is_some_and(|blow| blow.sets > 1));
                    }
                    gunnery.dealt += blow.filter(|_| !secret).map_or(0, |blow| i64::from(blow.dealt));
                    gunnery.partly_unknown |= secret && blow.is_some();
                }
            }
            Event::Contested { contact, won, .. } => {
                deeds.contests_won += u32::from(won && contact != Contact::Ram)
            }
            Event::LeakSave { save: check, .. } | Event::Sealing { check, .. } => {
                deeds.leaks_stopped += u32::from(check.passed)
            }
            Event::Led { bonus, .. } => deeds.rallies += u32::from(bonus > 0),
            Event::Reflex { save, .. } => deeds.dodges += u32::from(save.passed),
            Event::HeroHurt { damage, .. } => deeds.wounds += i64::from(damage.total),
            Event::Casualties { lost, .. } => book.crew_lost += u32::from(lost),
            Event::Repaired { amount, .. } => book.repaired += i64::from(amount),
            Event::Struck { .. } | Event::Sank { .. } | Event::Escaped { .. } => {
                book.ended = Some(self.battle.turn)
            }
            _ => {}
        }
    }
}
