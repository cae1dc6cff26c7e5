//! Training, matches and benchmarks for the gomoku engine.

mod arena;
mod brain;
mod opening_match;
mod puzzles;
mod run;
mod speed;
mod train;
mod tune;

pub use arena::{Arena, MakeOpenings};
pub use opening_match::OpeningMatch;
pub use puzzles::MinePuzzles;
pub use speed::{Speed, check_wasm};
pub use train::Train;
pub use tune::Tune;
