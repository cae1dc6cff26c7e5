//! An opponent with its game's types erased.

use std::fmt;

use super::{Advice, Opponent, OpponentInfo, Search};
use crate::{Error, ErrorKind, Game, Position, Turn, Viewer, text};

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
            Turn::Chance => {
                return refuse(text!(
                    "no player chooses on a chance turn",
                    "運で決まる手番では選べません",
                    "随机回合无法由玩家选择"
                ));
            }
            Turn::Over => {
                return refuse(text!(
                    "the game is over, so there is no move to choose",
                    "対局は終わっています",
                    "对局已结束"
                ));
            }
        };
        if !position.has_moves() {
            return Err(crate::position::no_move());
        }
        let fair = position.redeal(Viewer::Seat(seat), search.rng());
        match (self.think)(&fair, search) {
            Some(advice) => Ok(advice),
            None => {
                refuse(text!("this opponent plays another game", "この相手は別のゲーム用です", "该对手属于另一款游戏"))
            }
        }
    }
}

impl fmt::Debug for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Computer").field(&self.info.id).finish()
    }
}
