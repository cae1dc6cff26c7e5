//! Computer players. An opponent depends on a game's rules, never the reverse.

mod computer;
pub(crate) mod equilibrium;
pub(crate) mod gomoku;
pub(crate) mod janken;
mod knowledge;
mod mcts;
pub(crate) mod memory;
mod search;
pub(crate) mod shephy;
pub(crate) mod solver;
pub(crate) mod stones;
pub(crate) mod tictactoe;
mod winning_table;

use serde::Serialize;

pub use computer::Computer;
pub use gomoku::GomokuPlayer;
#[doc(hidden)]
pub use gomoku::proof as gomoku_proof;
#[doc(hidden)]
pub use gomoku::training as gomoku_training;
pub use mcts::Mcts;
pub use search::{Advice, Line, Search, Threads, Worth};
#[doc(hidden)]
pub use shephy::training as shephy_training;
pub use winning_table::WinningTable;

use crate::base::Text;
use crate::rules::{Game, Moves};
use crate::tr;

/// A computer player of the game `G`. It may keep its tables from one call to the next.
///
/// ```
/// use teban_engine::games::TicTacToe;
/// use teban_engine::opponents::{Advice, Opponent, OpponentInfo, Search};
/// use teban_engine::{Entry, Game, Options, legal_moves};
///
/// struct Hasty;
///
/// impl<G: Game> Opponent<G> for Hasty {
///     fn choose(&mut self, position: &G, _search: &mut Search<'_>) -> Advice<G::Move> {
///         Advice::new(legal_moves(position)[0].mv)
///     }
/// }
///
/// let entry: Entry = Entry::of::<TicTacToe>().opponent(OpponentInfo::new("hasty", "Hasty"), || Hasty).into();
/// let position = entry.start(&Options::new())?;
/// let advice = entry.computer("hasty")?.think(&position, &mut Search::new(0))?;
/// assert_eq!(advice.best, position.move_ids()[0]);
/// # Ok::<(), teban_engine::Error>(())
/// ```
pub trait Opponent<G: Game>: Send {
    /// Chooses a legal move for the seat in play. Called only on a seat's turn, with a position
    /// [redealt](Game::redeal) for that seat.
    fn choose(&mut self, position: &G, search: &mut Search<'_>) -> Advice<G::Move>;
}

/// The four strengths that every game offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// A child can beat it.
    Easy,
    /// For a casual player.
    Medium,
    /// For a keen player.
    Hard,
    /// The game's strongest, which also gives hints.
    Best,
}

impl Level {
    /// The levels from the weakest.
    pub const ALL: [Level; 4] = [Level::Easy, Level::Medium, Level::Hard, Level::Best];

    /// The name that records and command lines use.
    pub fn id(self) -> &'static str {
        match self {
            Level::Easy => "easy",
            Level::Medium => "medium",
            Level::Hard => "hard",
            Level::Best => "best",
        }
    }

    pub(crate) fn info(self) -> OpponentInfo {
        let name = match self {
            Level::Easy => tr!("Easy"),
            Level::Medium => tr!("Medium"),
            Level::Hard => tr!("Hard"),
            Level::Best => tr!("Best"),
        };
        OpponentInfo::new(self.id(), name)
    }
}

/// An opponent as a menu lists it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OpponentInfo {
    /// The name that records and command lines use, in lower case.
    pub id: &'static str,
    /// The name that people see.
    pub name: Text,
    /// How long a frontend lets it think about a move.
    pub think_ms: u32,
    /// Whether it plays from a [`Memory`](crate::extras::Memory), which its caller must lend.
    pub learns: bool,
}

impl OpponentInfo {
    /// An opponent that gets up to a second a move.
    pub fn new(id: &'static str, name: impl Into<Text>) -> OpponentInfo {
        OpponentInfo { id, name: name.into(), think_ms: 1000, learns: false }
    }

    /// Sets how long a frontend lets it think about a move.
    #[must_use]
    pub fn think_ms(self, think_ms: u32) -> OpponentInfo {
        OpponentInfo { think_ms, ..self }
    }
}

/// Plays any legal move.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Random;

impl<G: Game> Opponent<G> for Random {
    fn choose(&mut self, position: &G, search: &mut Search<'_>) -> Advice<G::Move> {
        Advice::new(position.random_move(search.rng(), &mut Moves::new()))
    }
}

/// A move with which the seat in play wins on the spot.
#[cfg(test)]
pub(crate) fn win_in_one<G: Game>(position: &G) -> Option<G::Move> {
    let crate::rules::Turn::Seat(seat) = position.turn() else {
        return None;
    };
    crate::rules::legal_moves(position).iter().map(|choice| choice.mv).find(|&mv| {
        let next = crate::rules::after(position, mv);
        next.turn() == crate::rules::Turn::Over && next.verdict(seat) == crate::rules::Verdict::Win
    })
}
