//! Boards.

use std::fmt::Display;

use serde::Serialize;

use super::Action;
use crate::{Text, text};

/// A board. Columns are lettered from `a`, and rows numbered from 1 at the bottom.
///
/// ```
/// use teban_engine::scene::{Cell, Grid, Piece};
///
/// let grid = Grid::new(3, 3, |column, row| Cell::new((column == 0 && row == 2).then_some(Piece::Cross)));
/// assert_eq!((grid.cells[0].piece, grid.cell_name(0).as_str()), (Some(Piece::Cross), "a3"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Grid {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// Where the pieces stand.
    pub style: GridStyle,
    /// The cells, row by row from the top.
    pub cells: Vec<Cell>,
    /// The piece that the next move would place, shown faintly under the pointer.
    pub ghost: Option<Piece>,
}

impl Grid {
    /// A board of squares. `cell` is asked for each column and row, from 0 at the bottom left.
    pub fn new(width: usize, height: usize, mut cell: impl FnMut(usize, usize) -> Cell) -> Grid {
        let places = (0..height).rev().flat_map(|row| (0..width).map(move |column| (column, row)));
        let cells = places.map(|(column, row)| cell(column, row)).collect();
        Grid { width, height, style: GridStyle::Squares, cells, ghost: None }
    }

    /// Sets where the pieces stand.
    #[must_use]
    pub fn style(self, style: GridStyle) -> Grid {
        Grid { style, ..self }
    }

    /// Sets the piece that the next move would place.
    #[must_use]
    pub fn ghost(self, ghost: Option<Piece>) -> Grid {
        Grid { ghost, ..self }
    }

    /// The letters of a column counted from 0: `a` to `z`, then `aa`.
    pub fn column_name(column: usize) -> String {
        let letter = char::from(b'a' + (column % 26) as u8);
        match column / 26 {
            0 => letter.to_string(),
            lap => format!("{}{letter}", Grid::column_name(lap - 1)),
        }
    }

    /// The name of the cell at an index of [`cells`](Grid::cells), such as `h8`.
    pub fn cell_name(&self, index: usize) -> String {
        let width = self.width.max(1);
        format!("{}{}", Grid::column_name(index % width), self.height.saturating_sub(index / width))
    }
}

/// Where the pieces of a board stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum GridStyle {
    /// Inside squares.
    Squares,
    /// On the crossings of lines.
    Intersections,
}

/// One place on a board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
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
}

impl Cell {
    /// A cell that holds `piece`.
    pub fn new(piece: Option<Piece>) -> Cell {
        Cell { piece, ..Cell::default() }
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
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
}

impl Piece {
    /// The character that stands for it in plain text.
    pub fn symbol(self) -> char {
        match self {
            Piece::Black | Piece::Cross => 'X',
            Piece::White | Piece::Nought => 'O',
            Piece::Red => 'R',
            Piece::Yellow => 'Y',
            Piece::Letter(letter) => letter,
        }
    }

    /// Its name, for a screen reader.
    pub fn name(self) -> Text {
        match self {
            Piece::Black => text!("Black", "黒", "黑方"),
            Piece::White => text!("White", "白", "白方"),
            Piece::Red => text!("Red", "赤", "红方"),
            Piece::Yellow => text!("Yellow", "黄", "黄方"),
            _ => self.symbol().to_string().into(),
        }
    }
}

/// What is special about a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mark {
    /// It is part of the winning line.
    Winning,
    /// The rules bar the seat in play from it.
    Forbidden,
    /// It has a dot that helps the eye.
    Star,
}
