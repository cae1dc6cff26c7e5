//! The gomoku engine: an incremental board, a learned evaluation and move ordering, and a search.

mod board;
mod cells;
mod forcing;
mod kernels;
mod levels;
mod moves;
mod network;
mod patterns;
mod player;
mod root;
mod score;
mod search;
mod shapes;
mod swap2;
mod table;
#[cfg(test)]
mod tests;
mod thinking;
mod threats;
pub mod training;
mod tuning;

pub use player::GomokuPlayer;
