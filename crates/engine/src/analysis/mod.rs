//! Finding things out about games: review, puzzles, the library, the arena, odds, and the check of a game's rules.

pub mod arena;
pub mod conformance;
pub mod library;
pub(crate) mod odds;
pub mod puzzles;
pub mod review;
