//! The GM's rulings, as the log has them.

use super::{Line, Tone, count, describe_setting, rolls::hero_name};
use crate::rules::{Battle, Ruling, Setting, Square};

pub(super) fn describe_ruling(battle: &Battle, ruling: &Ruling) -> Line {
    let line = Line::new().toned(Tone::Ruling, "GM: ");
    match ruling {
        Ruling::Set(ship, setting) => {
            let fields = describe_setting(battle, setting);
            let line = line.ship(&battle[*ship]);
            match setting {
                Setting::Hero(_, hero) => {
                    let last_word =
                        |field: &str| field.rsplit(' ').next().unwrap_or_default().replace('_', " ");
                    let own = fields.iter().filter(|(_, value)| value != "crew");
                    let figures: Vec<_> =
                        own.map(|(field, value)| format!("{} {value}", last_word(field))).collect();
                    line.plain(format_args!(", {}: {}", hero.name, figures.join(", ")))
                }
                _ => fields.iter().fold(line, |line, (field, value)| {
                    line.plain(format_args!(", {} set to ", field.replace('_', " "))).strong(value)
                }),
            }
        }
        Ruling::Add { side, ship } => {
            let Square(column, row) = ship.pose.at.into();
            line.strong(&ship.name)
                .plain(format_args!(", a {} of {side}, joins at ({column}, {row})", ship.class.name))
        }
        Ruling::Remove(ship) => line.ship(&battle[*ship]).plain(" is taken out of the battle"),
        Ruling::Prize { ship, captor, crew } => line
            .ship(&battle[*ship])
            .plain(" is taken by ")
            .ship(&battle[*captor])
            .when(*crew > 0 && !battle[*captor].veiled, |line| {
                line.plain(format_args!(", with a prize crew of {crew}"))
            }),
        Ruling::Man { ship, crew } => {
            line.ship(&battle[*ship]).plain(format_args!(" is manned again by {}", count(*crew, "hand")))
        }
        Ruling::Transfer { ship, hero, to } => {
            line.strong(hero_name(battle, *ship, *hero)).plain(" goes aboard ").ship(&battle[*to])
        }
        Ruling::Modify(modifier) => {
            let line = line
                .strong(&modifier.name)
                .plain(format_args!(", {:+} {} for ", modifier.amount, modifier.stat));
            let line = match modifier.ship {
                Some(ship) => line.ship(&battle[ship]),
                None => line.plain("every ship"),
            };
            line.plain(format_args!(" to the end of turn {}", modifier.last_turn))
        }
        Ruling::Lift(name) => line.strong(name).plain(" is lifted"),
        Ruling::Note(note) => line.plain(note),
    }
}
