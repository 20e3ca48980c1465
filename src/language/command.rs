//! Everything that can be typed at the prompt or written in an order file.

use crate::rules::{Order, Ruling};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Order(Order),
    /// Rulings that stand or fall together, and are undone together.
    Rule(Vec<Ruling>),
    /// Faces to queue.
    Dice(Vec<u16>),
    ClearDice,
    /// The computer plays the rest of this ship's turn.
    Auto,
    /// The computer plays until a band, a leak, contact or the end.
    AutoUntil,
    AutoAll,
    Undo(Stride),
    Redo(Stride),
}

/// How much an undo or a redo takes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    Order,
    /// One ship's.
    Turn,
}

impl From<Order> for Command {
    fn from(order: Order) -> Self {
        Self::Order(order)
    }
}

impl From<Ruling> for Command {
    fn from(ruling: Ruling) -> Self {
        Self::Rule(vec![ruling])
    }
}
