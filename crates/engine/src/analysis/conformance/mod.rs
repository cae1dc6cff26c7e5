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
mod tree;

use std::collections::{BTreeSet, HashMap};
use std::fmt;

use crate::base::Rng;
use crate::catalog::{Catalog, Entry};
use crate::matches::{Match, Next};
use crate::rules::{Game, Node, Options};

/// Checks `G` with its default options; see [`Check`].
///
/// # Errors
/// The first fault found.
pub fn check<G: Game>() -> Result<Report, Violation> {
    Check::new().run::<G>()
}

/// Follows seeded random lines down the game tree, with a match beside it, and at every step checks that:
///
/// - there is a move, ids are distinct and have no spaces, and chance weights are sound;
/// - the shortcuts (`find_move`, `random_move`, `canonical`) agree with the list of moves;
/// - different positions serialise differently;
/// - no sealed choice changes the moves of the seats that choose at the same time;
/// - a refused move changes nothing;
/// - the game saves and loads;
/// - no view, list of moves or narration shows a viewer what `redeal` hides from them, and
///   `redeal` hides what they were not shown.
///
/// A game that outlasts the [steps](Check::steps) is played on without those checks, and must end
/// within another million moves, unless it [may be endless](Check::may_be_endless).
///
/// Then it walks the top of the tree whole, 500 positions breadth first, and checks the first three
/// points there too. Every preset must start.
#[derive(Clone, Debug)]
#[must_use]
pub struct Check {
    options: Options,
    games: u64,
    steps: usize,
    seed: u64,
    must_end: bool,
}

impl Check {
    /// 20 games of at most 200 steps, with the default options.
    pub fn new() -> Check {
        Check { options: Options::new(), games: 20, steps: 200, seed: 0, must_end: true }
    }

    /// Sets the game's options.
    pub fn options(self, options: Options) -> Check {
        Check { options, ..self }
    }

    /// Sets how many games are played.
    pub fn games(self, games: u64) -> Check {
        Check { games, ..self }
    }

    /// Sets the most steps of one game that are checked.
    pub fn steps(self, steps: usize) -> Check {
        Check { steps, ..self }
    }

    /// Sets the seed of the random play.
    pub fn seed(self, seed: u64) -> Check {
        Check { seed, ..self }
    }

    /// Lets random play go on for ever, as it does in a puzzle that only skill can finish.
    pub fn may_be_endless(self) -> Check {
        Check { must_end: false, ..self }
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
            crate::rules::start::<G>(&preset.options).map_err(fault)?;
        }
        let mut report = Report::default();
        for _ in 0..self.games {
            let built = Match::builder(&entry).options(self.options.clone()).seed(checker.rng.next_u64()).build();
            let mut game = built.map_err(|error| Violation { fault: error.to_string(), moves: Vec::new() })?;
            let mut played = checker.play(&mut game, self.steps);
            if self.must_end {
                played = played.and_then(|last| tree::check_ending(&last, game.seed()).map(|()| last));
            }
            played.map_err(|fault| Violation { fault, moves: game.line().map(str::to_owned).collect() })?;
            report.positions += game.ply() + 1;
            report.finished += usize::from(game.outcome().is_some());
        }
        let root = crate::rules::start::<G>(&self.options);
        let root = root.map_err(|error| Violation { fault: error.to_string(), moves: Vec::new() })?;
        report.positions += checker.check_top(&Node::new(root))?;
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
    /// The games that reached their end within the checked steps.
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
    /// Follows a random line for at most `steps` moves, and returns the position that it reaches.
    fn play(&mut self, game: &mut Match, steps: usize) -> Result<G, String> {
        let seats = game.players().len();
        let first: G = game.position().downcast().cloned().ok_or("the match holds another game")?;
        let mut node = Node::new(first);
        loop {
            let position = node.position();
            require!(seats > 0 && position.seats() == seats, "the number of seats is 0 or has changed");
            require!(game.position().downcast() == Some(position), "playing a move by its id leads elsewhere");
            self.check_rules(&node)?;
            require!(
                node.is_automatic() == (game.next() == Next::Automatic),
                "the moves differ from one listing to the next"
            );
            self.check_secrets(position)?;
            self.check_refusals(game)?;
            self.check_saving(game)?;
            let Some(choice) = node.moves().draw(&mut self.rng).filter(|_| game.ply() < steps) else {
                return Ok(position.clone());
            };
            game.force(&choice.mv.to_string()).map_err(|error| format!("a listed move is refused: {error}"))?;
            node = node.grow(choice.mv);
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
