//! Setting gomoku stones on the analysis board by hand.

use super::Study;
use crate::base::{Error, ErrorKind};
use crate::games::Gomoku;
use crate::games::gomoku::{Color, Point};
use crate::matches::Match;
use crate::record::Player;
use crate::rules::Options;
use crate::tr;

/// A gomoku position that is being changed by hand.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SetUp {
    pub options: Options,
    pub stones: Vec<(String, Color)>,
    /// With none, the count of the stones decides.
    pub to_move: Option<Color>,
}

impl SetUp {
    pub fn stone(&self, point: &str) -> Option<Color> {
        self.stones.iter().find(|(at, _)| at == point).map(|&(_, color)| color)
    }

    pub fn put(&mut self, point: &str, stone: Option<Color>) {
        let point = Point::from_id(point).map_or_else(|| point.to_owned(), |point| point.to_string());
        self.stones.retain(|(at, _)| *at != point);
        self.stones.extend(stone.map(|color| (point, color)));
    }

    fn points(&self, color: Color) -> Vec<String> {
        self.stones.iter().filter(|(_, held)| *held == color).map(|(at, _)| at.clone()).collect()
    }

    fn turn_by_count(&self) -> Color {
        if self.points(Color::Black).len() > self.points(Color::White).len() { Color::White } else { Color::Black }
    }

    fn into_options(self) -> Options {
        let to_move = match self.to_move.unwrap_or(self.turn_by_count()) {
            Color::Black => "black",
            Color::White => "white",
        };
        let (black, white) = (self.points(Color::Black), self.points(Color::White));
        self.options.with("opening", "free").with("black", black).with("white", white).with("to_move", to_move)
    }
}

impl Study {
    /// Whether stones can be set up by hand, as they can in gomoku.
    pub fn can_set_up(&self) -> bool {
        self.board().is_ok()
    }

    /// A new study that starts from this position, with a stone put on a point or taken off it. The
    /// count of the stones says who moves, unless the turn has been [passed](Study::with_turn_passed).
    /// The tags and what is written on the position go along.
    ///
    /// # Errors
    /// If this is not gomoku, the point is off the board, or both sides would have five.
    pub fn with_stone(&self, point: &str, stone: Option<Color>) -> Result<Study, Error> {
        let mut set_up = self.set_up()?;
        if set_up.to_move == Some(set_up.turn_by_count()) {
            set_up.to_move = None;
        }
        set_up.put(point, stone);
        self.starting_from(set_up)
    }

    /// A new study that starts from this position, with the other colour to move.
    ///
    /// # Errors
    /// If this is not gomoku.
    pub fn with_turn_passed(&self) -> Result<Study, Error> {
        let set_up = self.set_up()?;
        self.starting_from(SetUp { to_move: set_up.to_move.map(Color::other), ..set_up })
    }

    /// This position, ready to be changed.
    pub(crate) fn set_up(&self) -> Result<SetUp, Error> {
        let board = self.board()?;
        Ok(SetUp {
            options: self.game().options().clone(),
            stones: board.stones().map(|(point, color)| (point.to_string(), color)).collect(),
            to_move: Some(board.to_move()),
        })
    }

    /// A study of a position alone.
    pub(crate) fn of_position(&self, set_up: SetUp) -> Result<Study, Error> {
        let builder = Match::builder(self.game().entry()).options(set_up.into_options());
        Ok(Study::new(builder.players([Player::Human, Player::Human]).build()?))
    }

    /// A study of a position made from this one, with this one's tags and writing.
    pub(crate) fn starting_from(&self, set_up: SetUp) -> Result<Study, Error> {
        let (old, mut game) = (self.game(), self.of_position(set_up)?.into_game());
        // In a position the first seat has Black, whoever took it in the game.
        let is_swapped = self.board()?.seat_of(Color::Black) == 1;
        for (key, value) in old.tags() {
            match key.as_str() {
                "name1" if is_swapped => game.set_tag("name2", value),
                "name2" if is_swapped => game.set_tag("name1", value),
                _ => game.set_tag(key, value),
            }
        }
        let on_the_game = old.comment_at(0).filter(|_| old.ply() > 0);
        for comment in on_the_game.into_iter().chain(old.comment()) {
            game.add_comment(comment);
        }
        if let Some(annotation) = old.annotation() {
            game.annotate(|new| new.clone_from(annotation));
        }
        Ok(Study::new(game))
    }

    fn board(&self) -> Result<&Gomoku, Error> {
        self.game().position().downcast().ok_or_else(|| {
            let message = tr!("only gomoku has stones to set up");
            Error::new(ErrorKind::BadOption, message)
        })
    }
}
