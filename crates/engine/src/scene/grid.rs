//! Boards.

use std::collections::HashMap;
use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::{Action, Cell, Orientation, Piece, Route, Sign};
use crate::base::{Sort, Text, is_default};

/// A board. Columns are lettered from `a`, and rows numbered from 1 at the bottom.
///
/// ```
/// use teban_engine::scene::{Cell, Grid, Piece};
///
/// let grid = Grid::new(3, 3, |column, row| Cell::new((column == 0 && row == 2).then_some(Piece::Cross)));
/// assert_eq!((grid.cells[0].piece, grid.cell_name(0).as_str()), (Some(Piece::Cross), "a3"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    /// The moves that go from a cell to a cell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub routes: Vec<Route>,
    /// The game's own names for the columns from the left, and the rows from the bottom.
    #[serde(default, skip_serializing_if = "is_default")]
    pub labels: [Vec<String>; 2],
    /// The seat that sits at the top, and so sees the board turned round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub top_seat: Option<usize>,
    /// The seats that own the top and bottom edges, and the left and right ones.
    #[serde(default, skip_serializing_if = "is_default")]
    pub edges: Option<[usize; 2]>,
    /// The cells along which the last move took a piece. The engine fills this in.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub trail: Vec<usize>,
    /// How it is turned. The width, the height and the cells are those of the picture.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "is_default")]
    pub orientation: Orientation,
}

impl Grid {
    /// A board of squares. `cell` is asked for each column and row, from 0 at the bottom left.
    pub fn new(width: usize, height: usize, mut cell: impl FnMut(usize, usize) -> Cell) -> Grid {
        let places = (0..height).rev().flat_map(|row| (0..width).map(move |column| (column, row)));
        let cells = places.map(|(column, row)| cell(column, row)).collect();
        Grid {
            width,
            height,
            style: GridStyle::Squares,
            cells,
            ghost: None,
            routes: Vec::new(),
            labels: Default::default(),
            top_seat: None,
            edges: None,
            trail: Vec::new(),
            orientation: Orientation::default(),
        }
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

    /// Binds a move to the cells that its piece starts on, passes and ends on, each as a column and a
    /// row. The person chooses or drags along them; where several moves share them, by their labels.
    /// A move with no cell, or with one off the board, stays a button.
    #[must_use]
    pub fn route(mut self, mv: impl Display, cells: impl IntoIterator<Item = (usize, usize)>) -> Grid {
        let index = |(column, row): (usize, usize)| {
            (column < self.width && row < self.height).then(|| (self.height - 1 - row) * self.width + column)
        };
        if let Some(places @ [_, ..]) = cells.into_iter().map(index).collect::<Option<Vec<usize>>>().as_deref() {
            self.routes.push(Route { action: Action::new(mv), label: Text::default(), places: places.to_vec() });
        }
        self
    }

    /// Names the columns from the left and the rows from the bottom, in place of letters and numbers.
    #[must_use]
    pub fn labels(
        self,
        columns: impl IntoIterator<Item = impl Display>,
        rows: impl IntoIterator<Item = impl Display>,
    ) -> Grid {
        let columns = columns.into_iter().map(|label| label.to_string()).collect();
        Grid { labels: [columns, rows.into_iter().map(|label| label.to_string()).collect()], ..self }
    }

    /// Says which seat sits at the top. A person who plays it alone, or in a room, sees the board turned round.
    #[must_use]
    pub fn top_seat(self, seat: usize) -> Grid {
        Grid { top_seat: Some(seat), ..self }
    }

    /// Colours the top and bottom edges for one seat, and the left and right ones for another.
    #[must_use]
    pub fn edges(self, top_and_bottom: usize, left_and_right: usize) -> Grid {
        Grid { edges: Some([top_and_bottom, left_and_right]), ..self }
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
        let own = self.cells.get(index).and_then(|cell| cell.name.clone());
        own.unwrap_or_else(|| self.labels_at(index % width, index / width).concat())
    }

    /// The index of the cell with a name such as `h8`.
    #[doc(hidden)]
    pub fn cell_named(&self, name: &str) -> Option<usize> {
        if self.names_cells() || !is_default(&self.labels) {
            return (0..self.cells.len()).find(|&index| self.cell_name(index) == name);
        }
        let (letters, row) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
        let column = (0..self.width.max(self.height)).find(|&column| Grid::column_name(column) == letters)?;
        let wanted = (column, row.parse().ok()?);
        let width = self.width.max(1);
        (0..self.cells.len()).find(|index| self.coordinates(index % width, index / width) == wanted)
    }

    /// Writes on the cell with this name, if there is one.
    #[doc(hidden)]
    pub fn sign(&mut self, name: &str, sign: Sign) {
        if let Some(index) = self.cell_named(name) {
            self.cells[index].sign = Some(sign);
        }
    }

    /// What is written under a column of the picture, counted from the left.
    #[doc(hidden)]
    pub fn label_below(&self, x: usize) -> String {
        let [column, row] = self.edge_labels(x, 0);
        if self.orientation.is_transposed() { row } else { column }
    }

    /// What is written beside a row of the picture, counted from the top.
    #[doc(hidden)]
    pub fn label_beside(&self, y: usize) -> String {
        let [column, row] = self.edge_labels(0, y);
        if self.orientation.is_transposed() { column } else { row }
    }

    /// How many half cells a row of the picture, counted from the top, lies to the right.
    #[doc(hidden)]
    pub fn indent(&self, y: usize) -> usize {
        match self.style {
            GridStyle::Hexagons if self.orientation.leans_left() => self.height.saturating_sub(y + 1),
            GridStyle::Hexagons => y,
            _ => 0,
        }
    }

    /// Whether its cells bear their own names.
    #[doc(hidden)]
    pub fn names_cells(&self) -> bool {
        self.cells.iter().any(|cell| cell.name.is_some())
    }

    /// Whether each cell is drawn as a tile of its own, with no lines across the board.
    #[doc(hidden)]
    pub fn is_tiled(&self) -> bool {
        let has_tiles = || self.cells.iter().any(|cell| cell.hole || cell.tint.is_some());
        self.style == GridStyle::Hexagons || (self.style == GridStyle::Squares && has_tiles())
    }

    fn edge_labels(&self, x: usize, y: usize) -> [String; 2] {
        if self.names_cells() { Default::default() } else { self.labels_at(x, y) }
    }

    fn labels_at(&self, x: usize, y: usize) -> [String; 2] {
        let (column, row) = self.coordinates(x, y);
        let own = |axis: usize, index: usize| self.labels[axis].get(index).cloned();
        [
            own(0, column).unwrap_or_else(|| Grid::column_name(column)),
            own(1, row.wrapping_sub(1)).unwrap_or_else(|| row.to_string()),
        ]
    }

    /// Whether play is kept to a part of the board.
    #[doc(hidden)]
    pub fn has_barred_cells(&self) -> bool {
        self.cells.iter().any(|cell| cell.barred)
    }

    /// The column, from 0, and the row's number at a place in the picture.
    fn coordinates(&self, x: usize, y: usize) -> (usize, usize) {
        let (column, from_top) = self.orientation.on_board((x, y), (self.width, self.height));
        let rows = if self.orientation.is_transposed() { self.width } else { self.height };
        (column, rows.saturating_sub(from_top))
    }

    /// Reorders the cells so that the board is seen in `orientation`.
    pub(super) fn orient(&mut self, orientation: Orientation) {
        if orientation == self.orientation {
            return;
        }
        let places = |grid: &Grid| -> Vec<(usize, usize)> {
            let size = (grid.width, grid.height);
            (0..size.0 * size.1).map(|at| grid.orientation.on_board((at % size.0, at / size.0), size)).collect()
        };
        let before = places(self);
        if orientation.is_transposed() != self.orientation.is_transposed() {
            std::mem::swap(&mut self.width, &mut self.height);
            self.edges = self.edges.map(|[one, other]| [other, one]);
        }
        self.orientation = orientation;
        let now: HashMap<(usize, usize), usize> = places(self).into_iter().zip(0..).collect();
        let moved = |index: usize| before.get(index).map_or(index, |place| now[place]);
        let mut cells: Vec<(usize, Cell)> = std::mem::take(&mut self.cells).into_iter().enumerate().collect();
        cells.order_by_key(|&(index, _)| moved(index));
        self.cells = cells.into_iter().map(|(_, cell)| cell).collect();
        let places = self.routes.iter_mut().flat_map(|route| &mut route.places).chain(&mut self.trail);
        places.for_each(|index| *index = moved(*index));
    }
}

/// Where the pieces of a board stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum GridStyle {
    /// Inside squares.
    Squares,
    /// On the crossings of lines.
    Intersections,
    /// Inside hexagons. Each row lies half a cell to the right of the one above it, so a cell's
    /// neighbours are: left and right; in the row above, its column and the next; and in the row
    /// below, its column and the one before. [Holes](Cell::hole) cut other shapes from this rhombus.
    Hexagons,
}
