//! `hexwake odds`: the exact result of one volley.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use serde_json::json;

use super::{Failure, chart::histogram, opening::battle_in, print_json};
use crate::{
    language::{count, explain, parse_ship, percent},
    rules::{Arc, Battle, ShipId},
    scenario::variant_named,
    sim,
};

/// The multiplications that are worth waiting for: a second or two.
const EFFORT: u64 = 4_000_000_000;

#[derive(clap::Args)]
pub struct Odds {
    /// A scenario file, a built-in scenario's name, or a saved battle
    scenario: PathBuf,
    /// The ship that fires
    ship: String,
    /// The ship that she fires at
    target: String,
    /// Put the target so many hexes off on open sea, in place of where she stands
    #[arg(long, value_name = "HEXES", value_parser = clap::value_parser!(u8).range(0..=120))]
    range: Option<u8>,
    /// The arc that --range puts her in: port, starboard, fore or aft
    #[arg(long, requires = "range", default_value = "port", value_parser = variant_named::<Arc>)]
    arc: Arc,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Odds {
    pub fn run(self) -> Result<(), Failure> {
        let mut battle = battle_in(&self.scenario)?;
        let named = |name| parse_ship(name, &battle).map_err(|misread| Failure::Said(misread.to_string()));
        let (ship, target) = (named(&self.ship)?, named(&self.target)?);
        // Having no shot is an answer; firing at herself is a slip.
        if ship == target {
            return Err(Failure::Said(format!(
                "{} cannot fire at herself: name another ship",
                battle[ship].name
            )));
        }
        if let Some(range) = self.range {
            battle.imagine_off(ship, target, self.arc, range);
        }
        let odds = sim::Odds::with_effort(&battle, ship, target, EFFORT);
        if !odds.complete() {
            return Err(Failure::Said(format!(
                "this volley of {} (mean damage {:.1}) has too many outcomes to work out exactly: the limit \
                 is 4 billion multiplications. `hexwake sim` plays it instead",
                count(odds.shots, "shot"),
                odds.mean
            )));
        }
        if !self.json {
            return Ok(print(&mut io::stdout().lock(), &battle, ship, target, &odds)?);
        }
        let bands: serde_json::Map<_, _> =
            odds.bands.iter().map(|(band, chance)| (band.to_string(), json!(chance))).collect();
        Ok(print_json(&json!({
            "ship": battle[ship].name, "target": battle[target].name, "shots": odds.shots, "mean": odds.mean,
            "bands": bands, "sinks": odds.sinks, "damage": odds.damage,
        }))?)
    }
}

fn print(
    out: &mut impl Write,
    battle: &Battle,
    ship: ShipId,
    target: ShipId,
    odds: &sim::Odds,
) -> io::Result<()> {
    let (name, other) = (&battle[ship].name, &battle[target]);
    if let Err(refusal) = battle.check_volley(ship, target) {
        let mut hers = battle.clone();
        hers.imagine_turn_of(ship);
        writeln!(out, "{name} has no shot at {}: {}", other.name, explain(&hers, refusal))?;
        return writeln!(out, "For the odds from elsewhere, give --range HEXES and --arc ARC");
    }
    writeln!(out, "{name} at {}: {}, mean damage {:.2}", other.name, count(odds.shots, "shot"), odds.mean)?;
    let [low, middle, high] = [0.05, 0.5, 0.95].map(|share| odds.percentile(share));
    writeln!(out, "Median {middle}; nine volleys in ten deal {low} to {high}\n\nDamage")?;
    histogram(out, &odds.damage)?;
    writeln!(out, "\n{}, at {} of {} hp, is left", other.name, other.hp, other.full_hp)?;
    // Under the simple rules a band is a quarter of her hp, and the last is her end.
    for (band, chance) in &odds.bands {
        let ceiling = band.ceiling(other.full_hp);
        let state = if battle.rules.has_crews() {
            format!("{band} or worse")
        } else {
            format!("at {ceiling} hp or less")
        };
        writeln!(out, "  {state:<20} {:>6}", percent(*chance))?;
    }
    writeln!(out, "  {:<20} {:>6}", "sunk", percent(odds.sinks))
}
