//! Training, matches and benchmarks for the gomoku engine.

mod arena;
mod brain;
mod speed;
mod train;

pub use arena::Arena;
pub use speed::Speed;
pub use train::Train;
