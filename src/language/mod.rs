//! Words: orders from text, and events, refusals and ships to text.

mod command;
mod commentary;
mod figures;
mod hint;
mod line;
mod narrate;
mod numbers;
mod outcome;
mod parse;
mod preview;
mod refusal;
mod rolls;
mod ruling;
mod settings;
mod sheet;
mod vocabulary;
mod words;

pub use command::{Command, Stride};
pub use commentary::{comment, introduce};
pub use figures::{describe_setting, describe_station, settings_of};
pub use hint::describe_hint;
pub use line::{Line, Span, Tone};
pub use narrate::{Item, Narrator, Weight};
pub use numbers::{count, percent, thousands, whole_percent};
pub use outcome::{describe_goal, describe_house_rules, describe_outcome};
pub use parse::{Context, complete, parse, parse_ship};
pub use preview::{describe_prospect, itemise};
pub use refusal::explain;
pub use rolls::{describe_roll, weapon_name};
pub use sheet::{Sheet, class_sheet, outline_class, outline_weapon, ship_sheet, weapon_sheet};
pub use vocabulary::{Audience, VOCABULARY, Verb};
pub use words::{Misread, quoted, split_orders};
