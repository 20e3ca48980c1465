//! Why a command changed nothing.

use super::Forbidden;
use crate::{
    language::{self, Misread},
    rules::{Battle, Refusal, Roll},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Rejection {
    Misread(Misread),
    Refused(Refusal),
    Face { face: u16, roll: Roll },
    Forbidden(Forbidden),
    NothingToUndo,
    NothingToRedo,
}

impl From<Forbidden> for Rejection {
    fn from(forbidden: Forbidden) -> Self {
        Self::Forbidden(forbidden)
    }
}

impl Rejection {
    pub fn explain(&self, battle: &Battle) -> String {
        match self {
            Self::Misread(misread) => misread.to_string(),
            Self::Refused(refusal) => language::explain(battle, *refusal),
            Self::Face { face, roll } => {
                format!(
                    "the next queued face is {face}, too high for a d{}: empty the queue with `dice clear`",
                    roll.dice.sides
                )
            }
            Self::Forbidden(forbidden) => forbidden.to_string(),
            Self::NothingToUndo => "there is nothing to undo".into(),
            Self::NothingToRedo => "there is nothing to redo".into(),
        }
    }
}
