#![doc = include_str!("../README.md")]

mod analysis;
mod base;
mod builtin;
mod catalog;
pub mod formats;
pub mod games;
mod matches;
pub mod opponents;
pub mod record;
mod rules;
pub mod scene;
#[doc(hidden)]
pub mod session;

pub use analysis::{arena, conformance, review};
#[doc(hidden)]
pub use analysis::{library, puzzles};
#[doc(hidden)]
pub use base::translations;
pub use base::{Error, ErrorKind, Lang, Rng, Text, fold_typed};
pub use catalog::{Catalog, Entry, EntryBuilder, Lesson};
#[doc(hidden)]
pub use formats::svg::diagram;
pub use matches::{Match, MatchBuilder, Next, Outcome, Request, Step, Ticket};
pub use record::{Player, Record};
#[doc(hidden)]
pub use rules::TreeMove;
pub use rules::{
    Branch, Choice, Game, GameInfo, MoveInfo, Moves, Node, OptionKind, OptionSpec, Options, Position, Preset, Turn,
    Value, Verdict, Viewer, legal_moves, start,
};
pub use session::profile::{Statistics, Tally};

pub mod extras {
    //! What some games offer beside play. An [`Entry`](crate::Entry) says which it
    //! [`offers`](crate::Entry::offers), so a frontend shows them without knowing the game. A game
    //! supplies its own with [`EntryBuilder::purse`](crate::EntryBuilder::purse) and
    //! [`EntryBuilder::table`](crate::EntryBuilder::table).

    pub use crate::analysis::odds::{Bar, Odds};
    pub use crate::catalog::{Extra, Table};
    pub use crate::opponents::memory::{CurvePoint, Memory, MemoryNode, RememberedMove, Results};
    pub use crate::opponents::memory::{CurvePoint as Exam, MemoryNode as Spot, RememberedMove as Recollection};
    pub use crate::session::profile::Purse;
}

pub mod solver {
    //! Solves and counts any small game, from its rules alone.
    //!
    //! ```
    //! use teban_engine::games::TicTacToe;
    //!
    //! let solution = teban_engine::solver::solve(&TicTacToe::default(), 10_000)?;
    //! assert_eq!((solution.positions, solution.up_to_symmetry), (5_478, 765));
    //! assert_eq!(solution.scores, [0.0, 0.0]);
    //! # Ok::<(), teban_engine::Error>(())
    //! ```

    pub use crate::opponents::equilibrium::{Equilibrium, equilibrium};
    pub use crate::opponents::solver::*;
}
