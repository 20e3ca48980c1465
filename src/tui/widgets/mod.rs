//! The panels round the map, and the small pieces that dialogs are made of.

pub mod fields;
pub mod figure;
pub mod forecast;
pub mod form;
pub mod header;
pub mod initiative;
pub mod list;
pub mod log;
pub mod notice;
pub mod ship;
pub mod target;
pub mod typing;

use ratatui::text::Line;

use super::{
    canvas::Put,
    theme::{Theme, sigil},
};
use crate::rules::{Arc, Battle, Condition, Ship, ShipId};

/// A hull as a bar of `width` cells. Any hp at all shows, and so does any loss.
pub fn hull_bar(theme: &Theme, ship: &Ship, width: usize) -> Line<'static> {
    let share = f64::from(ship.hp.max(0)) / f64::from(ship.full_hp);
    let whole = ((share * width as f64).ceil() as usize).min(width.saturating_sub(usize::from(share < 1.0)));
    Line::default().put(theme.side(ship.side), "━".repeat(whole)).put(theme.border, "╌".repeat(width - whole))
}

/// So many things left to spend, as dots while they are few.
pub fn pips(left: u16, most: u16) -> String {
    if left > most { format!("●×{left}") } else { "●".repeat(left.into()) }
}

/// An arc in at most four letters.
pub fn short_arc(arc: Arc) -> String {
    if arc == Arc::Starboard { "stbd".into() } else { arc.to_string() }
}

/// Her side's mark and her name.
pub fn ship_name(theme: &Theme, ship: &Ship) -> Line<'static> {
    Line::default().put(theme.side(ship.side).bold(), format_args!("{}{}", sigil(ship.side), ship.name))
}

/// The one word that says most about how a ship is, unless all is well.
pub fn plight(battle: &Battle, id: ShipId) -> Option<String> {
    let (ship, condition) = (&battle[id], battle.condition(id));
    match ship.band() {
        _ if condition > Condition::Derelict => Some(condition.to_string()),
        _ if ship.escaped => Some("escaped".into()),
        _ if ship.struck => Some("struck".into()),
        _ if ship.crew == 0 => Some("no crew".into()),
        Some(band) if battle.rules.has_crews() || ship.veiled => Some(band.to_string()),
        _ => None,
    }
}
