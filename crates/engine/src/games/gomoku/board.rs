//! Points, colours, and stones held as one set of bits for each line.

use std::fmt;

use serde::Serialize;

use crate::rules::id_number;

pub(super) const MAX_SIZE: usize = 26;
/// The steps along a row, a column and the two diagonals.
const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];
const LINE_COUNT: usize = 2 * MAX_SIZE + 2 * (2 * MAX_SIZE - 1);

/// The colour of a stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Color {
    /// Moves first.
    Black,
    /// Moves second.
    White,
}

impl Color {
    /// The other colour.
    #[inline]
    #[must_use]
    pub fn other(self) -> Color {
        match self {
            Color::Black => Color::White,
            Color::White => Color::Black,
        }
    }
}

/// An intersection. Its id is a column letter, none skipped, and a row from 1 at the bottom: `h8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub(super) column: u8,
    pub(super) row: u8,
}

impl Point {
    /// The point in a column and a row, from 0 at the bottom left, if the largest board has it.
    #[inline]
    pub fn new(column: usize, row: usize) -> Option<Point> {
        (column < MAX_SIZE && row < MAX_SIZE).then_some(Point { column: column as u8, row: row as u8 })
    }

    /// The point with this id.
    pub fn from_id(id: &str) -> Option<Point> {
        let column = id.bytes().next()?.checked_sub(b'a')?;
        Point::new(column.into(), id_number(id.get(1..)?)? as usize - 1)
    }

    /// Its column, from 0 at the left.
    #[inline]
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// Its row, from 0 at the bottom.
    #[inline]
    pub fn row(self) -> usize {
        self.row.into()
    }

    /// How many king's steps it is from another point.
    pub(crate) fn distance(self, other: Point) -> u8 {
        self.column.abs_diff(other.column).max(self.row.abs_diff(other.row))
    }

    /// The index of its line in each direction, and its bit in that line.
    #[inline]
    fn on_lines(self) -> [(usize, u32); 4] {
        let (column, row) = (self.column(), self.row());
        let (rising, falling) = (column + MAX_SIZE - 1 - row, column + row);
        let along = u32::from(self.column);
        [
            (row, along),
            (MAX_SIZE + column, self.row.into()),
            (2 * MAX_SIZE + rising, along),
            (4 * MAX_SIZE - 1 + falling, along),
        ]
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column), self.row + 1)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Board {
    pub size: u8,
    lines: [[u32; LINE_COUNT]; 2],
}

impl Board {
    pub fn new(size: u8) -> Board {
        Board { size, lines: [[0; LINE_COUNT]; 2] }
    }

    pub fn contains(&self, point: Point) -> bool {
        point.column < self.size && point.row < self.size
    }

    /// The middle point; on an even board, the one above and to the right of the middle.
    pub fn centre(&self) -> Point {
        Point { column: self.size / 2, row: self.size / 2 }
    }

    /// Every point, row by row from the bottom.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let size = self.size;
        (0..size).flat_map(move |row| (0..size).map(move |column| Point { column, row }))
    }

    #[inline]
    pub fn stone(&self, point: Point) -> Option<Color> {
        let has = |color: &Color| self.lines[*color as usize][point.row()] >> point.column & 1 == 1;
        [Color::Black, Color::White].into_iter().find(has)
    }

    #[inline]
    pub fn is_free(&self, point: Point) -> bool {
        (self.lines[0][point.row()] | self.lines[1][point.row()]) >> point.column & 1 == 0
    }

    /// Places a stone, and returns whether it now has five or more in a row on one of its lines.
    #[inline]
    pub fn place(&mut self, point: Point, color: Color) -> bool {
        let mut fives = 0;
        for (line, bit) in point.on_lines() {
            let stones = &mut self.lines[color as usize][line];
            *stones |= 1 << bit;
            let pairs = *stones & *stones >> 1;
            fives |= pairs & pairs >> 2 & *stones >> 4;
        }
        fives != 0
    }

    /// The four lines through a point, as one colour sees them.
    pub fn lines(&self, point: Point, color: Color) -> [Line; 4] {
        let on_lines = point.on_lines();
        std::array::from_fn(|direction| {
            let (line, bit) = on_lines[direction];
            let centred = |stones: u32| (u64::from(stones) << Line::CENTRE >> bit) as u32;
            Line {
                own: centred(self.lines[color as usize][line]),
                theirs: centred(self.lines[color.other() as usize][line]),
            }
        })
    }

    /// The point `steps` along a direction, if it is on the board.
    pub fn step(&self, from: Point, direction: usize, steps: i32) -> Option<Point> {
        let (across, up) = DIRECTIONS[direction];
        let moved = |start: u8, by: i32| usize::try_from(i32::from(start) + by * steps).ok();
        Point::new(moved(from.column, across)?, moved(from.row, up)?).filter(|&point| self.contains(point))
    }
}

/// The stones on a line, centred on one point, as far as 15 steps either way.
#[derive(Clone, Copy)]
pub(super) struct Line {
    own: u32,
    theirs: u32,
}

impl Line {
    const CENTRE: i32 = 15;

    /// The line with one more own stone, so many steps from the centre.
    pub fn with(self, steps: i32) -> Line {
        Line { own: self.own | 1 << (Line::CENTRE + steps), ..self }
    }

    /// Whether no stone stands so many steps from the centre. The point may be off the board.
    pub fn is_free(self, steps: i32) -> bool {
        (self.own | self.theirs) >> (Line::CENTRE + steps) & 1 == 0
    }

    /// The unbroken own stones through the centre, which must be one, as steps from it.
    pub fn run(self) -> std::ops::Range<i32> {
        let (ahead, behind) =
            ((self.own >> Line::CENTRE).trailing_ones(), (self.own << (32 - Line::CENTRE)).leading_ones());
        -(behind as i32)..ahead as i32
    }

    /// How many own stones stand within four steps of the centre.
    pub fn near(self) -> u32 {
        (self.own >> (Line::CENTRE - 4) & 0x1ff).count_ones()
    }
}
