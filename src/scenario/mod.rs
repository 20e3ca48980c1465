//! Scenario and catalogue files: RON in, a battle ready to begin out, or every mistake on the way.
//!
//! Text is split into [`node`]s that know their place, read leniently into a [`Scenario`], and
//! built into a [`Setup`]. Building needs no text, so a scenario made in memory is checked alike.

mod build;
mod catalogue;
mod chart;
pub mod edit;
mod faulty;
mod fit;
pub mod import;
mod lenient;
mod library;
mod load;
mod mistake;
mod node;
mod own;
pub mod quick;
mod spec;
mod spelling;
mod survivors;
mod syntax;
mod write;

pub use build::{Setup, Survey};
pub use catalogue::Catalogue;
pub use fit::fit_out;
pub use library::{built_in, built_ins, title_of_built_in};
pub use load::{LoadError, Loaded, Source, open};
pub use mistake::{Mistake, Place, Turning};
pub(crate) use spec::is_default;
pub use spec::{GoalSpec, MapSpec, Scenario, ShipSpec, WeaponSpec};
pub use spelling::{closest, same_word, shortened, side_named, suggest, twin_sides, variant_named};
pub use write::WriteError;
