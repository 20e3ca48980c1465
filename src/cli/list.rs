//! `hexwake list`: what is built in, and the GM's own classes and weapons.

use std::io::{self, Write};

use serde_json::json;

use super::{Failure, opening::known_catalogue, print_json};
use crate::{
    language::{count, thousands},
    rules::Rules,
    scenario::{Catalogue, Source, built_ins},
};

#[derive(clap::Args)]
pub struct List {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self) -> Result<(), Failure> {
        let scenarios = built_ins().into_iter().map(Source::load).collect::<Result<Vec<_>, _>>()?;
        let Catalogue { classes, weapons } = known_catalogue();
        if self.json {
            let scenarios = scenarios.iter().map(|loaded| {
                let scenario = &loaded.scenario;
                json!({"name": loaded.source.label, "title": scenario.name, "rules": scenario.rules, "ships": scenario.ships.len()})
            });
            return Ok(print_json(
                &json!({"scenarios": scenarios.collect::<Vec<_>>(), "classes": classes, "weapons": weapons}),
            )?);
        }
        let mut out = io::stdout().lock();
        writeln!(out, "Scenarios")?;
        for loaded in &scenarios {
            let (name, scenario) = (&loaded.source.label, &loaded.scenario);
            writeln!(
                out,
                "  {name:<14} {} ({}, {} rules)",
                scenario.name,
                count(scenario.ships.len(), "ship"),
                scenario.rules
            )?;
        }
        writeln!(out, "Classes")?;
        for class in &classes {
            writeln!(
                out,
                "  {:<14} {} hp, {} rules",
                class.name,
                thousands(class.hp as u64),
                Rules::of(class)
            )?;
        }
        writeln!(out, "Weapons")?;
        for kind in &weapons {
            writeln!(
                out,
                "  {:<14} {}, {:+} to hit, {}, range {}",
                kind.name, kind.mount, kind.attack, kind.damage, kind.range
            )?;
        }
        Ok(())
    }
}
