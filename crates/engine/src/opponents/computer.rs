//! An opponent with its game's types erased.

use std::fmt;

use super::{Advice, Opponent, OpponentInfo, Search};
use crate::base::{Error, ErrorKind};
use crate::rules::{Game, Position, Turn, Viewer};
use crate::tr;

type Think = dyn FnMut(&Position, &mut Search<'_>) -> Option<Advice<String>> + Send;

/// An opponent of any game, whose moves go by their ids. Keep it between moves, so that it keeps
/// its tables. [`Entry::computer`](crate::Entry::computer) makes one.
pub struct Computer {
    info: OpponentInfo,
    think: Box<Think>,
}

impl Computer {
    pub(crate) fn new<G: Game>(info: OpponentInfo, mut opponent: impl Opponent<G> + 'static) -> Computer {
        let think = move |position: &Position, search: &mut Search<'_>| {
            Some(opponent.choose(position.downcast::<G>()?, search).map(|mv| mv.to_string()))
        };
        Computer { info, think: Box::new(think) }
    }

    /// Which opponent this is.
    pub fn info(&self) -> &OpponentInfo {
        &self.info
    }

    /// Chooses a move for the seat in play, seeing only what that seat sees.
    ///
    /// # Errors
    /// If no seat is in play, or the position is of another game.
    pub fn think(&mut self, position: &Position, search: &mut Search<'_>) -> Result<Advice<String>, Error> {
        let refuse = |message| Err(Error::new(ErrorKind::BadPlayer, message));
        let seat = match position.turn() {
            Turn::Seat(seat) => seat,
            Turn::Chance => return refuse(tr!("no player chooses on a chance turn")),
            Turn::Over => return refuse(tr!("the game is over, so there is no move to choose")),
        };
        if !position.has_moves() {
            return Err(crate::rules::no_move());
        }
        let fair = position.redeal(Viewer::Seat(seat), search.rng());
        search.set_past(position.past().cloned());
        match (self.think)(&fair, search) {
            Some(advice) => Ok(advice),
            None => refuse(tr!("this opponent plays another game")),
        }
    }
}

impl fmt::Debug for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Computer").field(&self.info.id).finish()
    }
}
