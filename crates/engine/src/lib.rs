//! A turn-based game engine with no IO, clock, threads or global state.
//!
//! A game's rules are one [`Game`]. An [`Entry`] pairs it with [`opponents`], a [`Catalog`] lists
//! entries, and a [`Match`] plays one for a frontend, which draws its [`scene`] and stores its
//! [`Record`].

pub mod arena;
mod bits;
mod builtin;
mod catalog;
pub mod conformance;
mod error;
pub mod extras;
pub mod formats;
mod game;
pub mod games;
mod info;
mod link;
mod matches;
mod moves;
pub mod opponents;
mod options;
mod position;
pub mod record;
pub mod review;
mod rng;
pub mod scene;
pub mod solver;
mod statistics;
mod text;
mod tree;

pub use catalog::{Catalog, Entry, EntryBuilder};
pub use error::{Error, ErrorKind};
pub use game::{Game, Turn, Verdict, Viewer, legal_moves, start};
pub use info::{GameInfo, OptionKind, OptionSpec, Preset};
pub use matches::{Match, MatchBuilder, Next, Outcome, Request, Step, Ticket};
pub use moves::{Choice, Moves};
pub use options::{Options, Value};
pub use position::{MoveInfo, Position};
pub use record::{Player, Record};
pub use rng::Rng;
pub use statistics::{Statistics, Tally};
pub use text::{Lang, Text, fold_typed};
pub use tree::{Branch, Node};
