//! What a player keeps between games: statistics, medals, the memory and puzzles.

mod backup;
mod memory;
mod progress;
mod purse;
mod statistics;

pub use backup::{BackedUpGame, Backup};
pub use progress::{Attempt, Progress};
pub use purse::Purse;
pub(crate) use purse::settled_holding;
pub use statistics::{Statistics, Tally};
