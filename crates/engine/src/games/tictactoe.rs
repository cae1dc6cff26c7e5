//! Tic-tac-toe (三目並べ).

use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::game::win_or_lose;
use crate::scene::{Cell, Grid, Mark, Piece, Scene};
use crate::{Choice, Error, Game, GameInfo, Moves, Options, Rng, Text, Turn, Viewer, text};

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
        GameInfo::new("tictactoe", text!("Tic-tac-toe", "三目並べ", "井字棋"))
            .summary(text!("Three in a row, with a memory of every game.", "3つ並べたら勝ち。すべての対局を覚えています。", "三子连线，并记得每一局。"))
            .rules(text!(
                "X and O mark the squares in turn, X first. Three in a row, a column or a diagonal wins. A full board is a draw.",
                "XとOが交互にマスに印をつけます。Xが先手です。縦・横・斜めに3つ並べたら勝ち、盤が埋まれば引き分けです。",
                "X和O轮流在格子里做标记，X先走。横、竖或斜三子连线者获胜，棋盘下满则为平局。"
            ))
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
        let marks = &mut self.marks[usize::from(self.seat & 1)];
        *marks |= square.bit();
        self.won = HAS_LINE[usize::from(*marks & FULL)];
        self.seat ^= 1;
    }

    #[inline]
    fn score(&self, seat: usize) -> i64 {
        win_or_lose(self.won.then_some(usize::from(self.seat ^ 1)), seat)
    }

    fn view(&self, _viewer: Viewer) -> Scene {
        let last_mover = self.marks[usize::from(self.seat ^ 1)];
        let winning = LINES.iter().filter(|&line| last_mover & line == *line).fold(0, |all, line| all | line);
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
        Some(if self.won {
            text!("Three in a row.", "3つ並びました。", "三子连线。")
        } else {
            super::board_is_full()
        })
    }

    fn find_move(&self, id: &str) -> Option<Choice<Square>> {
        Square::from_id(id).filter(|square| self.free() & square.bit() != 0).map(Choice::new)
    }

    #[inline]
    fn random_move(&self, rng: &mut Rng, _scratch: &mut Moves<Square>) -> Square {
        let mut free = self.free();
        for _ in 0..rng.below(free.count_ones().into()) {
            free &= free - 1;
        }
        Square(free.trailing_zeros() as u8)
    }

    fn canonical(&self) -> Self {
        let transform = |marks: u16, symmetry: u8| {
            let squares = (0..9).map(Square).filter(|square| marks & square.bit() != 0);
            squares.fold(0, |image, square| {
                let flip = |line: usize, bit: u8| if symmetry & bit == 0 { line } else { 2 - line };
                let (column, row) = (flip(square.column(), 1), flip(square.row(), 2));
                image | 1 << if symmetry & 4 == 0 { row * 3 + column } else { column * 3 + row }
            })
        };
        let images = (0..8).map(|symmetry| self.marks.map(|marks| transform(marks, symmetry)));
        TicTacToe { marks: images.min().unwrap_or(self.marks), ..*self }
    }
}
