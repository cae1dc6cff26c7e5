//! The gomoku engine: an incremental board, a learned evaluation and move ordering, and a search.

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

pub use player::GomokuPlayer;
