//! The reckoning after a battle: fates, casualties, deeds, prizes and repairs.

use super::logbook::{Deeds, Gunnery, Logbook};
use crate::{
    language::{Line, Tone, count, thousands},
    rules::{Battle, Condition, Hero, Ship, SideId},
};

/// What stands for a figure that is secret, or that the rules do not give.
const UNKNOWN: &str = "–";

pub struct Table {
    pub title: &'static str,
    pub columns: &'static [Column],
    pub rows: Vec<Vec<Line>>,
    /// How its figures were reached.
    pub footnote: Option<&'static str>,
}

#[derive(Clone, Copy)]
pub enum Column {
    Words(&'static str),
    Figures(&'static str),
}

use Column::{Figures, Words};

/// Each table that has anything to say.
pub fn draw_up(view: &Battle, logbooks: &[Logbook], winner: Option<SideId>) -> Vec<Table> {
    let reckoning = Reckoning { view, logbooks, winner };
    let tables = [
        reckoning.ships(),
        reckoning.casualties(),
        reckoning.heroes(),
        reckoning.prizes(),
        reckoning.repairs(),
    ];
    tables.into_iter().filter(|table| !table.rows.is_empty()).collect()
}

struct Reckoning<'a> {
    view: &'a Battle,
    logbooks: &'a [Logbook],
    winner: Option<SideId>,
}

impl Reckoning<'_> {
    fn fleet(&self) -> impl Iterator<Item = (&Ship, &Logbook)> {
        self.logbooks.iter().map(|book| (&self.view[book.ship], book))
    }

    fn open_books(&self) -> impl Iterator<Item = (&Ship, &Logbook)> {
        self.fleet().filter(|(ship, _)| !ship.veiled)
    }

    fn side(&self, side: SideId) -> Line {
        Line::new().toned(Tone::Side(side), &self.view[side])
    }

    fn ships(&self) -> Table {
        let row = |(ship, book): (&Ship, &Logbook)| {
            let Gunnery { shots, hits, dealt, partly_unknown, .. } = book.gunnery;
            vec![
                Line::of(ship),
                self.side(book.first_side),
                cell(&ship.class.name),
                self.fate(ship, book),
                known((!ship.veiled).then(|| format!("{} of {}", ship.hp, ship.full_hp))),
                cell(format_args!("{hits} of {shots}")),
                known((!partly_unknown).then_some(dealt)),
            ]
        };
        Table {
            title: "The ships",
            columns: &[
                Words("Ship"),
                Words("Side"),
                Words("Class"),
                Words("Fate"),
                Figures("Hull"),
                Figures("Hits"),
                Figures("Damage dealt"),
            ],
            rows: self.fleet().map(row).collect(),
            footnote: None,
        }
    }

    fn fate(&self, ship: &Ship, book: &Logbook) -> Line {
        let when = book.ended.map_or(String::new(), |turn| format!(" in turn {turn}"));
        let condition = self.view.condition(book.ship);
        let state = Line::new().toned(if ship.hp > 0 { Tone::Plain } else { Tone::Bad }, condition);
        match condition {
            _ if ship.removed => Line::new().faint("withdrawn"),
            Condition::Sunk => state.plain(when),
            _ if ship.escaped => state.plain(format_args!(", escaped{when}")),
            _ if ship.side != book.first_side => state.plain(", taken by ").then(self.side(ship.side)),
            _ if ship.struck => state.plain(", ").bad("struck").plain(when),
            _ if ship.fighting() && condition != Condition::Sound => cell("afloat, ").then(state),
            _ => state,
        }
    }

    fn casualties(&self) -> Table {
        let row = |(ship, book): (&Ship, &Logbook)| {
            // Under the simple rules hit points are also the crew.
            let (before, lost, after) = match self.view.rules.has_crews() {
                true => (book.first_crew.into(), book.crew_lost.into(), ship.crew.into()),
                false => {
                    let (before, after) = (i64::from(book.first_hp), i64::from(ship.hp.max(0)));
                    (before, (before + book.repaired - after).max(0), after)
                }
            };
            let down = ship.heroes.iter().filter(|hero| hero.down());
            let down: Vec<_> = down.map(|hero| &*hero.name).collect();
            let after = match after - (before - lost) {
                _ if ship.sunk() && after > 0 => format!("{after} in the water"),
                _ if ship.side != book.first_side && self.view.rules.has_crews() => {
                    format!("{after} of a prize crew")
                }
                sent @ ..=-1 => format!("{after}, and {} sent away", -sent),
                new @ 1.. if self.view.rules.has_crews() => format!("{after}, of whom {new} are new"),
                _ => after.to_string(),
            };
            (lost > 0 || !down.is_empty())
                .then(|| vec![Line::of(ship), cell(before), cell(lost), cell(after), cell(down.join(", "))])
        };
        Table {
            title: "Casualties",
            columns: &[
                Words("Ship"),
                Figures("Crew"),
                Figures("Lost"),
                Figures("Left"),
                Words("Heroes down"),
            ],
            rows: self.open_books().filter_map(row).collect(),
            footnote: None,
        }
    }

    fn heroes(&self) -> Table {
        let rows = self.open_books().flat_map(|(ship, book)| {
            ship.heroes.iter().zip(0..).map(move |(hero, number)| {
                let deeds = book.heroes.get(&number).copied().unwrap_or_default();
                let hp = if hero.down() {
                    Line::new().bad(hero.hp)
                } else {
                    known((!hero.gone).then_some(hero.hp))
                };
                vec![Line::new().strong(&hero.name), Line::of(ship), hp, cell(tell(hero, deeds))]
            })
        });
        Table {
            title: "Heroes",
            columns: &[Words("Hero"), Words("Ship"), Figures("Hp"), Words("Deeds")],
            rows: rows.collect(),
            footnote: None,
        }
    }

    /// The side that holds a ship that was once another's.
    fn captor(&self, ship: &Ship, book: &Logbook) -> Option<SideId> {
        let holder = if ship.fighting() { ship.side } else { self.winner.unwrap_or(ship.side) };
        let keepable = ship.present() && self.view.condition(book.ship) != Condition::Sinking;
        Some(holder).filter(|&holder| keepable && holder != book.first_side)
    }

    fn prizes(&self) -> Table {
        let row = |(ship, book): (&Ship, &Logbook)| {
            let (hull, weapons) = (hull_price(ship, ship.hp), weapons_price(ship, false));
            let at_most = if ship.veiled && hull > 0 { "up to " } else { "" };
            Some(vec![
                Line::of(ship),
                self.side(self.captor(ship, book)?),
                known((!ship.veiled && ship.cargo_tons > 0.0).then(|| format!("{} tons", ship.cargo_tons))),
                gold(at_most, hull),
                gold("", weapons),
                gold(at_most, hull + weapons),
            ])
        };
        Table {
            title: "Prizes",
            columns: &[
                Words("Ship"),
                Words("Falls to"),
                Figures("Cargo"),
                Figures("Hull"),
                Figures("Weapons"),
                Figures("Worth"),
            ],
            rows: self.fleet().filter_map(row).collect(),
            footnote: Some(
                "A hull is worth her class's price times the share of her hit points that is left. Cargo is \
                 for the GM to price.",
            ),
        }
    }

    fn repairs(&self) -> Table {
        let row = |(ship, book): (&Ship, &Logbook)| {
            let wanting = (ship.full_hp - ship.hp).max(0);
            let lost = ship.weapons.iter().filter(|weapon| weapon.lost).count();
            let hours = self.view.rules.repair_hours(ship).map(|hours| i64::from(hours) * i64::from(wanting));
            let mut work: Vec<_> = ship.leaking().map(|leak| format!("{leak} leak")).collect();
            work.extend((lost > 0).then(|| format!("{} to replace", count(lost, "weapon"))));
            work.extend(hours.filter(|&hours| hours > 0).map(|hours| count(hours, "hour")));
            (wanting > 0 || book.repaired > 0 || !work.is_empty()).then(|| {
                let cost = gold("", hull_price(ship, wanting) + weapons_price(ship, true));
                vec![Line::of(ship), cell(book.repaired), cell(wanting), cell(work.join(", ")), cost]
            })
        };
        Table {
            title: "Repairs",
            columns: &[
                Words("Ship"),
                Figures("Hp mended"),
                Figures("Hp to mend"),
                Words("Work"),
                Figures("Cost"),
            ],
            rows: self.open_books().filter(|(ship, _)| ship.afloat()).filter_map(row).collect(),
            footnote: self.view.rules.has_crews().then_some(
                "The cost is her class's price times the share of her hit points to mend, and the price of \
                 each weapon lost.",
            ),
        }
    }
}

fn hull_price(ship: &Ship, hp: i32) -> u64 {
    let (share, full) = (hp.min(ship.full_hp).max(0) as u64, ship.full_hp.max(1) as u64);
    u64::from(ship.class.cost_gp) * share / full
}

fn weapons_price(ship: &Ship, lost: bool) -> u64 {
    ship.weapons
        .iter()
        .filter(|weapon| weapon.lost == lost)
        .map(|weapon| u64::from(weapon.kind.cost_gp))
        .sum()
}

fn tell(hero: &Hero, deeds: Deeds) -> String {
    let Gunnery { shots, hits, criticals, dealt, partly_unknown } = deeds.gunnery;
    let told = [
        (shots > 0, format!("hit with {hits} of {}", count(shots, "shot"))),
        (criticals > 0, format!("struck {}", count(criticals, "critical"))),
        (deeds.rams > 0, format!("steered {} home", count(deeds.rams, "ram"))),
        (dealt > 0 && !partly_unknown, format!("dealt {dealt} damage")),
        (deeds.contests_won > 0, format!("won {} at close quarters", count(deeds.contests_won, "contest"))),
        (deeds.leaks_stopped > 0, format!("stopped {}", count(deeds.leaks_stopped, "leak"))),
        (deeds.rallies > 0, format!("inspired the gunners in {}", count(deeds.rallies, "turn"))),
        (deeds.dodges > 0, format!("dodged {}", count(deeds.dodges, "blow"))),
        (deeds.wounds > 0, format!("took {} damage", deeds.wounds)),
        (hero.down(), "is down".into()),
        (hero.gone, "went aboard another ship".into()),
    ];
    let told: Vec<_> = told.into_iter().filter_map(|(happened, deed)| happened.then_some(deed)).collect();
    if told.is_empty() { "came through the fight".into() } else { told.join(", ") }
}

fn cell(text: impl std::fmt::Display) -> Line {
    Line::new().plain(text)
}

fn known(text: Option<impl std::fmt::Display>) -> Line {
    text.map_or(Line::new().faint(UNKNOWN), cell)
}

fn gold(hedge: &str, gp: u64) -> Line {
    known((gp > 0).then(|| format!("{hedge}{} gp", thousands(gp))))
}
