//! A battle written up, as Markdown or as one HTML page.
//!
//! One pass over the battle fills a logbook for each ship. Sections of tables are drawn up from
//! those, and each form then only has to set them out. A viewer's secrets never reach a logbook.

mod chart;
mod graph;
mod html;
mod logbook;
mod markdown;
mod tables;

use self::{logbook::Logbook, tables::Table};
use super::{Session, Viewer};
use crate::{
    language::{Item, Line, Weight, count, describe_house_rules, describe_outcome},
    rules::{Battle, Name, Prose, Ship},
};

pub struct Report {
    title: Name,
    /// The rules, the length and whose report it is.
    terms: String,
    verdict: Line,
    briefing: Prose,
    notes: Prose,
    /// The battle's end, as the viewer knows it.
    view: Battle,
    /// Of the ships that the viewer knows of.
    logbooks: Vec<Logbook>,
    tables: Vec<Table>,
    story: Vec<Item>,
}

impl Report {
    pub fn new(session: &Session, viewer: Viewer) -> Self {
        let (setup, battle) = (session.setup(), session.battle());
        let view = viewer.view(battle);
        let (mut logbooks, witnessed) = logbook::keep(&setup.battle, session.entries(), viewer);
        logbooks.retain(|book| viewer.sees(&battle[book.ship]));

        let mut terms = vec![count(battle.turn, "turn"), format!("{} rules", battle.rules)];
        terms.extend(describe_house_rules(battle));
        terms.push(match viewer {
            Viewer::Gm => format!("seed {}", session.seed()),
            Viewer::Players(side) => format!("as seen by {}", battle[side]),
            Viewer::Spectator => "as seen from the shore".into(),
        });
        let outcome = battle.outcome();
        Self {
            title: setup.name.clone(),
            terms: terms.join(" · "),
            verdict: outcome
                .map_or(Line::new().strong("Undecided"), |outcome| describe_outcome(&view, outcome)),
            briefing: setup.briefing.clone(),
            notes: if viewer == Viewer::Gm { setup.notes.clone() } else { Prose::default() },
            tables: tables::draw_up(&view, &logbooks, outcome.and_then(|outcome| outcome.winner())),
            story: viewer.log(&view, &witnessed),
            view,
            logbooks,
        }
    }

    /// The story in runs of items, each but perhaps the first under the heading of a turn.
    fn chapters(&self) -> impl Iterator<Item = (Line, &[Item])> {
        self.story.chunk_by(|_, next| next.weight != Weight::Turn).map(|chapter| match chapter {
            [heading, items @ ..] if heading.weight == Weight::Turn => (heading.line.clone(), items),
            items => (Line::new().plain("Before the first turn"), items),
        })
    }

    fn ships(&self) -> impl Iterator<Item = (&Ship, &Logbook)> + Clone {
        self.logbooks.iter().map(|book| (&self.view[book.ship], book))
    }

    /// Each ship's CSS classes: her side's colour, and dashes that tell her from her consorts.
    fn liveries(&self) -> Vec<String> {
        let mut consorts = vec![0; self.view.sides.len()];
        let livery = |(ship, _): (&Ship, _)| {
            let nth = &mut consorts[usize::from(ship.side.0)];
            *nth += 1;
            format!("{} dash{}", html::colour(ship.side), (*nth - 1) % 4)
        };
        self.ships().map(livery).collect()
    }
}
