//! What is likely to happen: the exact odds of a volley, and whole battles played many times over.

mod odds;

pub use odds::Odds;
