//! Gomoku (五子棋): freestyle, standard and renju, with the swap2 opening.

mod board;
mod renju;
mod setup;
mod view;

use std::fmt;

use serde::Serialize;

use board::Board;
pub use board::{Color, Point};
pub use renju::Foul;

use crate::game::win_or_lose;
use crate::scene::{Narration, Scene};
use crate::{Choice, Error, Game, GameInfo, Moves, Options, Rng, Text, Turn, Viewer};

/// Two players place stones on the intersections of a square board; five in a row wins.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Gomoku {
    board: Board,
    rule: Rule,
    stage: Stage,
    to_move: Color,
    black_seat: u8,
    free: u16,
    may_pass: bool,
    just_passed: bool,
}

/// What counts as five, and what Black may not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rule {
    /// Five or more in a row wins.
    Freestyle,
    /// Exactly five wins.
    Standard,
    /// Black needs exactly five, and may not make an overline, two fours or two threes.
    Renju,
}

impl Rule {
    fn wins(self, color: Color, length: usize) -> bool {
        let overline_wins = self == Rule::Freestyle || (self == Rule::Renju && color == Color::White);
        length == 5 || (length > 5 && overline_wins)
    }
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stage {
    /// Swap2: the first player places black, white and black.
    FirstThree,
    /// Swap2: the second player takes a colour, or chooses to place two more.
    FirstChoice,
    /// Swap2: the second player places white and black.
    TwoMore,
    /// Swap2: the first player takes a colour.
    SecondChoice,
    /// The players place their own stones in turn.
    Playing,
    /// This colour has five in a row.
    Five(Color),
    /// Every free point is forbidden to Black, who loses.
    BlackIsStuck,
    /// The board is full, or both players passed.
    Drawn,
}

/// A move in [`Gomoku`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Places a stone of the colour to move.
    Place(Point),
    /// Swap2: plays this colour from now on.
    Take(Color),
    /// Swap2: places two more stones and lets the other player choose.
    PlaceTwo,
    /// Places nothing, where the option `passing` is on.
    Pass,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Move::Place(point) => return point.fmt(f),
            Move::Take(Color::Black) => "take-black",
            Move::Take(Color::White) => "take-white",
            Move::PlaceTwo => "place-two",
            Move::Pass => "pass",
        })
    }
}

impl Gomoku {
    /// The number of lines each way.
    pub fn size(&self) -> usize {
        self.board.size.into()
    }

    /// The rule in force.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// How far the game has come.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// The colour of the next stone.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// The seat that plays a colour. In swap2 it is settled only when a colour is taken.
    pub fn seat_of(&self, color: Color) -> usize {
        usize::from(self.black_seat) ^ color as usize
    }

    /// The stone on a point.
    pub fn stone(&self, point: Point) -> Option<Color> {
        self.board.stone(point)
    }

    /// Every stone, row by row from the bottom.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Color)> + '_ {
        self.board.points().filter_map(|point| Some((point, self.stone(point)?)))
    }

    /// Why the colour to move may not play on a free point, if so.
    #[inline]
    pub fn foul(&self, point: Point) -> Option<Foul> {
        let applies = self.rule == Rule::Renju && self.to_move == Color::Black;
        (applies && self.board.contains(point) && self.board.is_free(point)).then(|| renju::foul(&self.board, point))?
    }

    #[inline]
    fn is_open(&self, point: Point) -> bool {
        self.board.is_free(point) && self.foul(point).is_none()
    }

    #[inline]
    fn is_choosing(&self) -> bool {
        matches!(self.stage, Stage::FirstChoice | Stage::SecondChoice)
    }

    /// The moves other than placing a stone.
    fn other_moves(&self) -> &'static [Move] {
        match self.stage {
            Stage::FirstChoice => &[Move::Take(Color::Black), Move::Take(Color::White), Move::PlaceTwo],
            Stage::SecondChoice => &[Move::Take(Color::Black), Move::Take(Color::White)],
            Stage::Playing if self.may_pass => &[Move::Pass],
            _ => &[],
        }
    }

    /// Whether the stone on a point is part of a winning line.
    fn is_in_five(&self, point: Point, color: Color) -> bool {
        self.board.lines(point, color).iter().any(|line| self.rule.wins(color, line.run().len()))
    }

    #[inline]
    fn place(&mut self, point: Point) {
        let color = self.to_move;
        let five_or_more = self.board.place(point, color);
        self.free -= 1;
        self.just_passed = false;
        self.to_move = color.other();
        if five_or_more && self.is_in_five(point, color) {
            self.stage = Stage::Five(color);
        } else if self.stage != Stage::Playing || self.free == 0 || self.rule == Rule::Renju {
            self.settle_stage();
        }
    }

    fn settle_stage(&mut self) {
        let placed = self.size().pow(2) - usize::from(self.free);
        self.stage = match self.stage {
            Stage::FirstThree if placed == 3 => Stage::FirstChoice,
            Stage::TwoMore if placed == 5 => Stage::SecondChoice,
            Stage::Playing if self.free == 0 => Stage::Drawn,
            Stage::Playing if !self.may_pass && !self.board.points().any(|point| self.is_open(point)) => {
                Stage::BlackIsStuck
            }
            stage => stage,
        };
    }
}

impl Serialize for Gomoku {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct State {
            size: u8,
            rule: Rule,
            /// The rows from the top.
            board: Vec<String>,
            to_move: Color,
            stage: Stage,
            black_seat: u8,
            just_passed: bool,
        }

        let symbol = |point| self.stone(point).map_or('.', |color| view::piece(color).symbol());
        let Gomoku { rule, to_move, stage, black_seat, just_passed, .. } = *self;
        let size = self.board.size;
        let board =
            (0..size).rev().map(|row| (0..size).map(|column| symbol(Point { column, row })).collect()).collect();
        State { size, rule, board, to_move, stage, black_seat, just_passed }.serialize(serializer)
    }
}

impl Game for Gomoku {
    type Move = Move;

    fn info() -> GameInfo {
        setup::info()
    }

    fn start(options: &Options) -> Result<Self, Error> {
        setup::start(options)
    }

    #[inline]
    fn turn(&self) -> Turn {
        match self.stage {
            Stage::Playing => Turn::Seat(self.seat_of(self.to_move)),
            Stage::FirstThree | Stage::SecondChoice => Turn::Seat(0),
            Stage::FirstChoice | Stage::TwoMore => Turn::Seat(1),
            Stage::Five(_) | Stage::BlackIsStuck | Stage::Drawn => Turn::Over,
        }
    }

    fn moves(&self, moves: &mut Moves<Move>) {
        if !self.is_choosing() {
            self.board.points().filter(|&point| self.is_open(point)).for_each(|point| moves.push(Move::Place(point)));
        }
        moves.extend(self.other_moves().iter().copied());
    }

    #[inline]
    fn apply(&mut self, mv: Move) {
        match mv {
            Move::Place(point) => self.place(point),
            Move::Take(color) => {
                let chooser = u8::from(self.stage == Stage::FirstChoice);
                self.black_seat = chooser ^ color as u8;
                self.stage = Stage::Playing;
            }
            Move::PlaceTwo => self.stage = Stage::TwoMore,
            Move::Pass if self.just_passed => self.stage = Stage::Drawn,
            Move::Pass => (self.just_passed, self.to_move) = (true, self.to_move.other()),
        }
    }

    #[inline]
    fn score(&self, seat: usize) -> i64 {
        let winner = match self.stage {
            Stage::Five(color) => Some(color),
            Stage::BlackIsStuck => Some(Color::White),
            _ => None,
        };
        win_or_lose(winner.map(|color| self.seat_of(color)), seat)
    }

    fn view(&self, _viewer: Viewer) -> Scene {
        view::scene(self)
    }

    fn seat_name(&self, seat: usize) -> Text {
        view::seat_name(self, seat)
    }

    fn label(&self, mv: Move) -> Text {
        view::label(mv)
    }

    fn narrate(&self, mv: Move, _viewer: Viewer) -> Narration {
        view::narrate(self, mv)
    }

    fn why_not(&self, id: &str) -> Option<Text> {
        view::why_not(self, id)
    }

    fn ending(&self) -> Option<Text> {
        Some(view::ending(self))
    }

    fn find_move(&self, id: &str) -> Option<Choice<Move>> {
        let mv = match Point::from_id(id) {
            Some(point) => {
                (self.board.contains(point) && !self.is_choosing() && self.is_open(point)).then_some(Move::Place(point))
            }
            None => self.other_moves().iter().copied().find(|mv| mv.to_string() == id),
        };
        mv.map(Choice::new)
    }

    /// Guesses points until one is open, which is far quicker than listing them.
    #[inline]
    fn random_move(&self, rng: &mut Rng, scratch: &mut Moves<Move>) -> Move {
        if self.may_pass || self.is_choosing() {
            scratch.clear();
            self.moves(scratch);
            return rng.pick(scratch).map_or(Move::Pass, |choice| choice.mv);
        }
        loop {
            let bits = rng.next_u64();
            let line = |half: u64| ((half * u64::from(self.board.size)) >> 32) as u8;
            let point = Point { column: line(bits >> 32), row: line(bits & 0xffff_ffff) };
            if self.is_open(point) {
                return Move::Place(point);
            }
        }
    }
}
