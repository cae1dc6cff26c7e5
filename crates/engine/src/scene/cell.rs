//! One place on a board, and what stands or is written on it.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::{Action, Tint};
use crate::base::{Text, is_default};
use crate::tr;

/// One place on a board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cell {
    /// What stands there.
    pub piece: Option<Piece>,
    /// The move that choosing it makes.
    pub action: Option<Action>,
    /// What is special about it.
    pub mark: Option<Mark>,
    /// Whether the last move put the piece there. The engine fills this in.
    pub last: bool,
    /// Its colour.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tint: Option<Tint>,
    /// Whether it is no part of the board.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hole: bool,
    /// What the game calls it, in place of its column and row.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// The name of a picture for its piece, for a frontend that has one by that name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub art: Option<String>,
    /// Whether the last move turned its piece into another. The engine fills this in.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub flipped: bool,
    /// Whether it lies outside the part of the board where the next piece must go.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub barred: bool,
    /// What a person studying the game sees written on it.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub sign: Option<Sign>,
}

impl Cell {
    /// A cell that holds `piece`.
    pub fn new(piece: Option<Piece>) -> Cell {
        Cell { piece, ..Cell::default() }
    }

    /// A place that is no part of the board.
    pub fn hole() -> Cell {
        Cell { hole: true, ..Cell::default() }
    }

    /// Sets its colour.
    #[must_use]
    pub fn tint(self, tint: Tint) -> Cell {
        Cell { tint: Some(tint), ..self }
    }

    /// Names it as the game does. The name is written on the cell, and the board's edges get none.
    #[must_use]
    pub fn name(self, name: impl Display) -> Cell {
        Cell { name: Some(name.to_string()), ..self }
    }

    /// Names a picture for its piece.
    #[must_use]
    pub fn art(self, art: impl Into<String>) -> Cell {
        Cell { art: Some(art.into()), ..self }
    }

    /// Binds it to a move, which need not be legal now.
    #[must_use]
    pub fn action(self, mv: impl Display) -> Cell {
        Cell { action: Some(Action::new(mv)), ..self }
    }

    /// Sets what is special about it.
    #[must_use]
    pub fn mark(self, mark: Option<Mark>) -> Cell {
        Cell { mark, ..self }
    }
}

/// A piece on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Piece {
    /// A black stone.
    Black,
    /// A white stone.
    White,
    /// An X.
    Cross,
    /// An O.
    Nought,
    /// A red disc.
    Red,
    /// A yellow disc.
    Yellow,
    /// A counter with a character on it.
    Letter(char),
    /// A disc in a seat's colour, with a character on it or none.
    Disc(usize, Option<char>),
    /// A character in a seat's colour, such as `♞`.
    Glyph(usize, char),
}

impl Piece {
    /// The character that stands for it in plain text; for a seat's piece, that seat's letter.
    pub fn symbol(self) -> char {
        match self {
            Piece::Black | Piece::Cross => 'X',
            Piece::White | Piece::Nought => 'O',
            Piece::Red => 'R',
            Piece::Yellow => 'Y',
            Piece::Letter(letter) => letter,
            Piece::Disc(seat, _) | Piece::Glyph(seat, _) => ['X', 'O', 'Y', 'Z', 'V', 'W'][seat % 6],
        }
    }

    /// The seat whose colour it has, and the character that it bears.
    #[doc(hidden)]
    pub fn of_seat(self) -> Option<(usize, Option<char>)> {
        match self {
            Piece::Disc(seat, glyph) => Some((seat, glyph)),
            Piece::Glyph(seat, glyph) => Some((seat, Some(glyph))),
            _ => None,
        }
    }

    /// Its name, for a screen reader.
    pub fn name(self) -> Text {
        match self {
            Piece::Black => tr!("Black"),
            Piece::White => tr!("White"),
            Piece::Red => tr!("Red"),
            Piece::Yellow => tr!("Yellow"),
            _ => [self.symbol()]
                .into_iter()
                .chain(self.of_seat().and_then(|(_, glyph)| glyph))
                .collect::<String>()
                .into(),
        }
    }
}

/// What is special about a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mark {
    /// It is part of the winning line.
    Winning,
    /// The rules bar the seat in play from it.
    Forbidden,
    /// It has a dot that helps the eye.
    Star,
    /// A piece is offered there, and may or may not stay.
    #[doc(hidden)]
    Offered,
    /// It is the mirror image or the turned image of an offered cell.
    #[doc(hidden)]
    Twin,
}

/// What is written on a cell, over any piece.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sign {
    /// The number of the move that put the piece there.
    Number(usize),
    /// A few characters of a person's own.
    Label(String),
    /// A shape.
    Shape(Shape),
}

/// A shape that draws the eye to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    /// △
    Triangle,
    /// □
    Square,
    /// ○
    Circle,
    /// ×
    Cross,
}
