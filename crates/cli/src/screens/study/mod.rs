//! The screens on which games are studied, and puzzles and lessons played.

mod board;
pub(crate) mod chart;
pub(crate) mod exercise;
pub(crate) mod learn;
mod library;
mod opening;
#[cfg(test)]
mod tests;

pub(crate) use board::Board;
pub(crate) use exercise::ExerciseScreen;
pub(crate) use library::{LibraryScreen, title};
pub(crate) use opening::screen_for;
