//! What a game of medals supplies in order to have its odds worked out.

use crate::base::Error;
use crate::rules::{Game, Options};

/// One round that costs a medal and pays by chance, and where a run of such rounds starts and stops.
pub(crate) struct Wager {
    /// The medals at the start.
    pub medals: u64,
    /// Holding so many ends the run, as holding none does.
    pub stops_at: u64,
    /// What a round can pay, each with its chance.
    pub prizes: Vec<(u64, f64)>,
    /// What a medal returns on average.
    pub payback: f64,
    /// The chance of winning a round, as the game's option spells it.
    pub win_chance: String,
}

/// A game that repeats one wager.
pub(crate) trait Wagering: Game {
    /// The wager, seen from the first position.
    fn wager(&self) -> Wager;

    /// This game's `options`, changed so that it pays back a share that someone typed.
    fn with_payback(&self, options: &Options, payback: &str) -> Result<Options, Error>;
}
