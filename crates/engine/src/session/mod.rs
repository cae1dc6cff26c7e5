//! A sitting at a game, and what the player keeps between games. Teban's frontends share this; it
//! is no part of the API.

mod advice;
pub mod exercise;
mod new_game;
mod play;
pub(crate) mod profile;
pub mod room;
pub mod study;

pub use advice::{Hint, HintLine, worths};
pub use new_game::NewGame;
pub use play::*;
pub use profile::{Attempt, BackedUpGame, Backup, Progress};
