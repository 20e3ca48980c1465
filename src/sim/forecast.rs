//! The odds from any position, worked out a little at a time and with no thread.

use super::{Tally, trial::Trial};
use crate::rules::Battle;

/// Battles played out from one position, whether or not initiative has been rolled.
///
/// ```
/// use hexwake::sim::Forecast;
///
/// let battle = hexwake::scenario::open("duel")?.setup.battle;
/// let mut forecast = Forecast::new(&battle, 1);
/// while forecast.tally().battles() < 20 {
///     forecast.advance(100); // and draw a frame, read a key...
/// }
/// let tally = forecast.tally();
/// let won: u64 = battle.side_ids().map(|side| tally.wins(side).times).sum();
/// assert_eq!(won + tally.draws().times, tally.battles());
/// # Ok::<(), hexwake::scenario::LoadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Forecast {
    trial: Trial,
    tally: Tally,
}

impl Forecast {
    pub fn new(battle: &Battle, seed: u64) -> Self {
        let mut trial = Trial::new(battle);
        trial.restart(seed);
        Self { trial, tally: Tally::new(battle, seed) }
    }

    /// Plays that many turns of single ships, stopping in the middle of a battle if need be.
    pub fn advance(&mut self, ship_turns: u32) {
        let mut turns = 0..ship_turns;
        self.advance_while(|| turns.next().is_some());
    }

    /// Asks `go_on` before each ship's turn, so that a caller with a clock can play to a deadline.
    pub fn advance_while(&mut self, mut go_on: impl FnMut() -> bool) {
        while let Some(ending) = self.trial.play(&mut go_on) {
            self.tally.count(self.trial.battle(), ending);
            self.trial.restart(ending.seed.wrapping_add(1));
        }
    }

    /// The battles that have been finished so far.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }
}
