//! Tic-tac-toe (三目並べ).

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::base::{Error, Rng, Text};
use crate::rules::{Choice, Game, GameInfo, Moves, Options, Turn, Viewer, win_or_lose};
use crate::scene::{Cell, Grid, Mark, Piece, Scene};
use crate::tr;

const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const FULL: u16 = 0o777;
const PIECES: [Piece; 2] = [Piece::Cross, Piece::Nought];

/// Whether each set of squares holds a line.
const HAS_LINE: &[bool; 512] = &{
    let mut table = [false; 512];
    let mut at = 0;
    while at < 512 * LINES.len() {
        let (marks, line) = (at / LINES.len(), LINES[at % LINES.len()]);
        table[marks] |= marks as u16 & line == line;
        at += 1;
    }
    table
};

/// For each set of squares, its members and then, in the last place, their number.
const MEMBERS: &[[u8; 10]; 512] = &{
    let mut table = [[0; 10]; 512];
    let mut at = 0;
    while at < 512 * 9 {
        let (set, square) = (at / 9, at % 9);
        if set >> square & 1 == 1 {
            table[set][table[set][9] as usize] = square as u8;
            table[set][9] += 1;
        }
        at += 1;
    }
    table
};

/// Three by three; three in a row wins. X moves first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TicTacToe {
    /// For each seat, a bit for each of its squares.
    marks: [u16; 2],
    seat: u8,
    won: bool,
}

/// A square, and the move that marks it. Its id runs from `a1` at the bottom left to `c3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square in a column and a row, from 0 at the bottom left.
    pub fn new(column: usize, row: usize) -> Option<Square> {
        (column < 3 && row < 3).then(|| Square((row * 3 + column) as u8))
    }

    /// Its column, from 0 at the left.
    pub fn column(self) -> usize {
        usize::from(self.0 % 3)
    }

    /// Its row, from 0 at the bottom.
    pub fn row(self) -> usize {
        usize::from(self.0 / 3)
    }

    fn from_id(id: &str) -> Option<Square> {
        let &[column, row] = id.as_bytes() else { return None };
        Square::new(column.checked_sub(b'a')?.into(), row.checked_sub(b'1')?.into())
    }

    fn bit(self) -> u16 {
        1 << self.0
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.0 % 3), self.row() + 1)
    }
}

impl TicTacToe {
    /// The seat that has marked a square.
    pub fn owner(&self, square: Square) -> Option<usize> {
        self.marks.iter().position(|marks| marks & square.bit() != 0)
    }

    pub(crate) fn marks(&self) -> [u16; 2] {
        self.marks
    }

    /// The lines that the last move completed.
    fn lines(&self) -> impl Iterator<Item = u16> {
        let last_mover = self.marks[usize::from(self.seat ^ 1)];
        LINES.into_iter().filter(move |&line| self.won && last_mover & line == line)
    }

    /// For each line that the last move completed, a board with nothing else on it.
    pub(crate) fn lines_alone(&self) -> impl Iterator<Item = TicTacToe> {
        self.lines().map(|line| TicTacToe { marks: [line, 0], ..TicTacToe::default() })
    }

    /// How many free squares would give `seat` a line.
    pub(crate) fn threats(&self, seat: usize) -> usize {
        let free = crate::base::bits::ones(self.free().into());
        free.filter(|square| HAS_LINE[usize::from(self.marks[seat] | 1 << square)]).count()
    }

    #[inline]
    fn free(&self) -> u16 {
        FULL ^ self.marks[0] ^ self.marks[1]
    }
}

impl Serialize for TicTacToe {
    /// The rows from the top.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let symbol = |index| self.owner(Square(index)).map_or('.', |seat| PIECES[seat].symbol());
        let rows = [6, 3, 0].map(|first| (first..first + 3).map(symbol).collect::<String>());
        let mut state = serializer.serialize_struct("TicTacToe", 1)?;
        state.serialize_field("board", &rows)?;
        state.end()
    }
}

impl Game for TicTacToe {
    type Move = Square;

    fn info() -> GameInfo {
        GameInfo::new("tictactoe", tr!("Tic-tac-toe"))
            .summary(tr!("Three in a row, with a memory of every game."))
            .rules(tr!("X and O mark the squares in turn, X first. Three in a row, a column or a diagonal wins. A full board is a draw."))
    }

    fn start(_options: &Options) -> Result<Self, Error> {
        Ok(TicTacToe::default())
    }

    #[inline]
    fn turn(&self) -> Turn {
        if self.won || self.free() == 0 { Turn::Over } else { Turn::Seat(self.seat.into()) }
    }

    #[inline]
    fn moves(&self, moves: &mut Moves<Square>) {
        moves.extend((0..9).map(Square).filter(|square| self.free() & square.bit() != 0));
    }

    #[inline]
    fn apply(&mut self, square: Square) {
        // Masks in place of an index keep the position in registers through a playout.
        let second = u16::from(self.seat).wrapping_neg();
        self.marks = [self.marks[0] | square.bit() & !second, self.marks[1] | square.bit() & second];
        self.won = HAS_LINE[usize::from((self.marks[0] & !second | self.marks[1] & second) & FULL)];
        self.seat ^= 1;
    }

    #[inline]
    fn score(&self, seat: usize) -> i64 {
        win_or_lose(self.won.then_some(usize::from(self.seat ^ 1)), seat)
    }

    fn view(&self, _viewer: Viewer) -> Scene {
        let winning = self.lines().fold(0, |all, line| all | line);
        let grid = Grid::new(3, 3, |column, row| {
            let square = Square((row * 3 + column) as u8);
            Cell::new(self.owner(square).map(|seat| PIECES[seat]))
                .action(square)
                .mark((winning & square.bit() != 0).then_some(Mark::Winning))
        });
        Scene::new().with(grid.ghost(Some(PIECES[usize::from(self.seat)])))
    }

    fn seat_name(&self, seat: usize) -> Text {
        PIECES[seat & 1].name()
    }

    fn why_not(&self, id: &str) -> Option<Text> {
        Square::from_id(id).map(|_| super::occupied(id))
    }

    fn ending(&self) -> Option<Text> {
        Some(if self.won { tr!("Three in a row.") } else { super::board_is_full() })
    }

    fn find_move(&self, id: &str) -> Option<Choice<Square>> {
        Square::from_id(id).filter(|square| self.free() & square.bit() != 0).map(Choice::new)
    }

    #[inline]
    fn random_move(&self, rng: &mut Rng, _scratch: &mut Moves<Square>) -> Square {
        let free = &MEMBERS[usize::from(self.free() & FULL)];
        Square(free[rng.below(free[9].into()) as usize])
    }

    fn canonical(&self) -> Self {
        let mirror = |marks: u16| (marks & 0o111) << 2 | marks & 0o222 | (marks & 0o444) >> 2;
        let transpose = |marks: u16| {
            marks & 0o421 | (marks & 0o042) << 2 | (marks & 0o210) >> 2 | (marks & 0o004) << 4 | (marks & 0o100) >> 4
        };
        // Mirroring and transposing in turn passes through all eight symmetries.
        let images = (0..8).scan(self.marks, |marks, step| {
            *marks = if step % 2 == 0 { marks.map(mirror) } else { marks.map(transpose) };
            Some(*marks)
        });
        TicTacToe { marks: images.min().unwrap_or(self.marks), ..*self }
    }
}
