//! Puts any game through what the engine asks of it.
//!
//! ```
//! use teban_engine::conformance::{self, Check};
//! use teban_engine::games::{Gomoku, TicTacToe};
//! use teban_engine::Options;
//!
//! conformance::check::<TicTacToe>()?;
//! Check::new().options(Options::new().with("size", 6)).games(2).run::<Gomoku>()?;
//! # Ok::<(), conformance::Violation>(())
//! ```

mod rules;
mod secrets;
mod storage;

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use crate::{Catalog, Entry, Game, Match, Options, Rng, Turn, legal_moves};

/// Checks `G` with its default options; see [`Check`].
///
/// # Errors
/// The first fault found.
pub fn check<G: Game>() -> Result<Report, Violation> {
    Check::new().run::<G>()
}

/// Plays seeded random games, and at every step checks that:
///
/// - there is a move, ids are distinct and have no spaces, and chance weights are sound;
/// - the shortcuts (`find_move`, `random_move`, `canonical`) agree with the list of moves;
/// - different positions serialise differently;
/// - a refused move changes nothing;
/// - the game saves and loads;
/// - no view, list of moves or narration shows a viewer what `redeal` hides from them, and
///   `redeal` hides what they were not shown.
///
/// Every preset must start too. A game that outlasts the [steps](Check::steps) is no fault, so
/// assert on [`Report::finished`] to catch rules that never end.
#[derive(Clone, Debug)]
#[must_use]
pub struct Check {
    options: Options,
    games: u64,
    steps: usize,
    seed: u64,
}

impl Check {
    /// 20 games of at most 200 steps, with the default options.
    pub fn new() -> Check {
        Check { options: Options::new(), games: 20, steps: 200, seed: 0 }
    }

    /// Sets the game's options.
    pub fn options(self, options: Options) -> Check {
        Check { options, ..self }
    }

    /// Sets how many games are played.
    pub fn games(self, games: u64) -> Check {
        Check { games, ..self }
    }

    /// Sets the most steps of one game.
    pub fn steps(self, steps: usize) -> Check {
        Check { steps, ..self }
    }

    /// Sets the seed of the random play.
    pub fn seed(self, seed: u64) -> Check {
        Check { seed, ..self }
    }

    /// Checks `G`.
    ///
    /// # Errors
    /// The first fault found.
    pub fn run<G: Game>(&self) -> Result<Report, Violation> {
        let entry: Entry = Entry::of::<G>().into();
        let mut checker = Checker::<G> {
            catalog: Catalog::new().with(entry.clone()),
            rng: Rng::new(self.seed),
            states: HashMap::new(),
            ids: BTreeSet::new(),
        };
        for preset in &entry.info().presets {
            let fault = |error| Violation { fault: format!("the preset {}: {error}", preset.id), moves: Vec::new() };
            crate::start::<G>(&preset.options).map_err(fault)?;
        }
        let mut report = Report::default();
        for _ in 0..self.games {
            let built = Match::builder(&entry).options(self.options.clone()).seed(checker.rng.next_u64()).build();
            let mut game = built.map_err(|error| Violation { fault: error.to_string(), moves: Vec::new() })?;
            let played = checker.play(&mut game, self.steps);
            played.map_err(|fault| Violation { fault, moves: game.line().map(str::to_owned).collect() })?;
            report.positions += game.ply() + 1;
            report.finished += usize::from(game.outcome().is_some());
        }
        Ok(report)
    }
}

impl Default for Check {
    fn default() -> Check {
        Check::new()
    }
}

/// How much a passed check covered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The positions checked.
    pub positions: usize,
    /// The games that reached their end.
    pub finished: usize,
}

/// A fault in a game's rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// What is wrong.
    pub fault: String,
    /// The ids of the moves that lead to it.
    pub moves: Vec<String>,
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} after the moves [{}]", self.fault, self.moves.join(" "))
    }
}

impl std::error::Error for Violation {}

/// A pass, or the fault in words.
type Finding = Result<(), String>;

macro_rules! require {
    ($holds:expr, $($fault:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($fault)+));
        }
    };
}
use require;

struct Checker<G> {
    catalog: Catalog,
    rng: Rng,
    /// Each position met, by its serialised form.
    states: HashMap<String, G>,
    /// Each id met, which elsewhere makes a likely illegal move.
    ids: BTreeSet<String>,
}

impl<G: Game> Checker<G> {
    fn play(&mut self, game: &mut Match, steps: usize) -> Finding {
        let seats = game.players().len();
        loop {
            let position: G = game.position().downcast().cloned().ok_or("the match holds another game")?;
            require!(seats > 0 && position.seats() == seats, "the number of seats is 0 or has changed");
            self.check_rules(&position)?;
            self.check_secrets(&position)?;
            self.check_refusals(game)?;
            self.check_saving(game)?;
            let moves = legal_moves(&position);
            match moves.draw(&mut self.rng) {
                Some(choice) if position.turn() != Turn::Over && game.ply() < steps => {
                    game.force(&choice.mv.to_string()).map_err(|error| format!("a listed move is refused: {error}"))?;
                }
                _ => return Ok(()),
            }
        }
    }

    /// A few of `items`, so that a position with thousands of moves stays quick to check.
    fn sample<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        self.rng.shuffle(&mut items);
        items.truncate(12);
        items
    }
}
