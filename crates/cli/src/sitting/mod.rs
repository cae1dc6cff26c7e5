//! A game being played, as the full screen and line mode see it. The engine decides; this folder
//! carries out its effects with files, threads and the time.

mod local;
mod practice;
pub(crate) mod room;
pub(crate) mod thinker;

use std::ops::Range;
use std::time::Duration;

use teban_engine::session::{Command, View};
use teban_engine::{Entry, Error, Step, Text};

pub(crate) use local::{Local, new_match};
pub(crate) use practice::Practice;

/// Something that has happened, to be said once.
pub(crate) enum News {
    Step(Step),
    Remark(Text),
    /// Someone elsewhere has left the move to the person.
    YourTurn,
}

/// A game at this machine, or in a room.
pub(crate) trait Sitting {
    /// The game, unless it is one that only a room's server knows.
    fn entry(&self) -> Option<&Entry>;

    /// The time on the clock that the view's moments are on.
    fn now(&self) -> u64;

    fn view(&self) -> View;

    /// The steps in view that start from the positions in `plies`.
    fn steps(&self, plies: Range<usize>) -> Vec<Step>;

    fn command(&mut self, command: Command) -> Result<(), Error>;

    /// Lets the game go on, and returns what has happened since the last call.
    fn tick(&mut self) -> Vec<News>;

    /// How soon it wants another tick, if it does without a command.
    fn wake_in(&self) -> Option<Duration>;

    /// The game, if it is at this machine.
    fn local(&mut self) -> Option<&mut Local> {
        None
    }

    /// The room, if the game is in one.
    fn remote(&mut self) -> Option<&mut room::Remote> {
        None
    }
}
