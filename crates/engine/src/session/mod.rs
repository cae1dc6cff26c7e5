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

use crate::base::{Error, ErrorKind, Text};
use crate::scene::Scene;

/// A command that is not possible now.
fn refuse(why: Text) -> Error {
    Error::new(ErrorKind::IllegalMove, why)
}

/// Leaves nothing to choose on a table.
fn disable(scene: &mut Scene) {
    scene.prompt = None;
    scene.buttons.clear();
    scene.bind(&[]);
}
