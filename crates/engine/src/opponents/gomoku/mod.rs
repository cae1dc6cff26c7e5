//! The gomoku engine: an incremental board, a learned evaluation and move ordering, and a search.
//!
//! The site builds this for size, which inlines little: even indexing a `Vec` is a call. So the hot paths index
//! slices, use plain loops, and are marked `inline(always)`.

mod board;
mod branches;
mod cells;
mod evaluator;
mod forcing;
mod history;
mod kernels;
mod knights;
mod levels;
mod moves;
mod network;
mod opening;
mod patterns;
mod player;
pub mod proof;
mod pruning;
mod root;
mod score;
mod search;
mod shapes;
#[cfg(test)]
mod tests;
mod thinking;
mod threats;
pub mod training;
mod transpositions;
mod tuning;
mod unroll;

pub use player::GomokuPlayer;
