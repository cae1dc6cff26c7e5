//! Setting gomoku stones on the analysis board by hand.

use super::Study;
use crate::games::Gomoku;
use crate::games::gomoku::{Color, Point};
use crate::{Error, ErrorKind, Match, Player, Position, text};

impl Study {
    /// Whether stones can be set up by hand, as they can in gomoku.
    pub fn can_set_up(&self) -> bool {
        self.game().position().downcast::<Gomoku>().is_some()
    }

    /// A new study that starts from this position, with a stone put on a point or taken off it.
    ///
    /// # Errors
    /// If this is not gomoku, the point is off the board, or both sides would have five.
    pub fn with_stone(&self, point: &str, stone: Option<Color>) -> Result<Study, Error> {
        let board = board(self.game().position())?;
        let (black, white) = (stones(board, Color::Black, point, stone), stones(board, Color::White, point, stone));
        let balance = black.len().cmp(&white.len());
        self.set_up(black, white, if balance.is_gt() { Color::White } else { Color::Black })
    }

    /// A new study that starts from this position, with the other colour to move.
    ///
    /// # Errors
    /// If this is not gomoku.
    pub fn with_turn_passed(&self) -> Result<Study, Error> {
        let board = board(self.game().position())?;
        let (black, white) = (stones(board, Color::Black, "", None), stones(board, Color::White, "", None));
        self.set_up(black, white, board.to_move().other())
    }

    fn set_up(&self, black: Vec<String>, white: Vec<String>, to_move: Color) -> Result<Study, Error> {
        let to_move = if to_move == Color::Black { "black" } else { "white" };
        let options = self.game().options().clone().with("opening", "free");
        let options = options.with("black", black).with("white", white).with("to_move", to_move);
        let game =
            Match::builder(self.game().entry()).options(options).players([Player::Human, Player::Human]).build()?;
        Ok(Study::new(game))
    }
}

fn board(position: &Position) -> Result<&Gomoku, Error> {
    position.downcast().ok_or_else(|| {
        let message = text!(
            "only gomoku has stones to set up",
            "石を置いて局面を作れるのは五目並べだけです",
            "只有五子棋可以摆子"
        );
        Error::new(ErrorKind::BadOption, message)
    })
}

/// The ids of one colour's stones, after `point` is made to hold `stone`.
fn stones(board: &Gomoku, color: Color, point: &str, stone: Option<Color>) -> Vec<String> {
    let kept = board.stones().filter(|&(at, held)| held == color && Some(at) != Point::from_id(point));
    kept.map(|(at, _)| at.to_string()).chain((stone == Some(color)).then(|| point.to_owned())).collect()
}
