//! Gomoku (五子棋): freestyle, standard and renju, with the openings that tournaments use.

mod board;
mod moves;
mod names;
mod opening;
mod prompts;
mod renju;
mod setup;
mod symmetry;
mod view;

use serde::Serialize;

use board::Board;
pub use board::{Color, Point};
pub use moves::Move;
#[doc(hidden)]
pub use opening::Opening;
pub use renju::Foul;

use crate::base::{Error, Rng, Text};
use crate::rules::{Choice, Game, GameInfo, Moves, Options, Turn, Viewer, win_or_lose};
use crate::scene::{Narration, Scene};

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
    /// Whether Black may play a forbidden point, and lose by it.
    fouls_lose: bool,
    opening: Opening,
    /// How many fifth stones Black is to offer, from when that is known until one is kept.
    offers_due: u8,
    /// The points offered so far, sorted.
    offers: Vec<Point>,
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
    /// The value of the option `rule`.
    #[doc(hidden)]
    pub fn id(self) -> &'static str {
        match self {
            Rule::Freestyle => "freestyle",
            Rule::Standard => "standard",
            Rule::Renju => "renju",
        }
    }

    pub(crate) fn from_id(id: &str) -> Option<Rule> {
        [Rule::Freestyle, Rule::Standard, Rule::Renju].into_iter().find(|rule| rule.id() == id)
    }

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
    /// A stone of an opening other than swap2 is laid.
    Laying,
    /// The holder of the next stone's colour takes either colour.
    Choosing,
    /// The player who laid the last stone names how many fifth stones Black is to offer.
    Naming,
    /// Black offers points for the fifth stone.
    Offering,
    /// White keeps one of the offers.
    Keeping,
    /// Black played a forbidden point and loses, where the option `fouls_lose` is on.
    Fouled(Foul),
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

    /// The seat that plays a colour. It is settled only when the opening has no choice left.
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

    /// How many stones are on the board.
    pub(crate) fn stone_count(&self) -> usize {
        self.size().pow(2) - usize::from(self.free)
    }

    /// Whether the stone or the offer that is due may go on a point of the board.
    #[inline]
    pub(crate) fn is_open(&self, point: Point) -> bool {
        self.board.is_free(point)
            && (self.fouls_lose || self.foul(point).is_none())
            && (self.stage == Stage::Playing || self.opening_allows(point))
    }

    /// The move that choosing a point makes, legal or not. Nothing where no point is due.
    #[inline]
    pub(crate) fn move_on(&self, point: Point) -> Option<Move> {
        match self.stage {
            Stage::FirstChoice | Stage::SecondChoice | Stage::Choosing | Stage::Naming => None,
            Stage::Offering => Some(Move::Offer(point)),
            Stage::Keeping => Some(Move::Keep(point)),
            _ => Some(Move::Place(point)),
        }
    }

    /// The moves that name no point.
    fn other_moves(&self) -> Vec<Move> {
        let colors = [Move::Take(Color::Black), Move::Take(Color::White)];
        match self.stage {
            Stage::FirstChoice => colors.into_iter().chain([Move::PlaceTwo]).collect(),
            Stage::SecondChoice | Stage::Choosing => {
                colors.into_iter().chain(self.counts().map(Move::Offers)).collect()
            }
            Stage::Naming => self.counts().map(Move::Offers).collect(),
            Stage::Playing if self.may_pass => vec![Move::Pass],
            Stage::Laying if self.may_pass && self.stone_count() >= 3 => vec![Move::Pass],
            _ => Vec::new(),
        }
    }

    /// Whether the stone on a point is part of a winning line.
    fn is_in_five(&self, point: Point, color: Color) -> bool {
        self.board.lines(point, color).iter().any(|line| self.rule.wins(color, line.run().len()))
    }

    #[inline]
    fn place(&mut self, point: Point) {
        let color = self.to_move;
        let foul = if self.fouls_lose { self.foul(point) } else { None };
        let five_or_more = self.board.place(point, color);
        self.free -= 1;
        self.just_passed = false;
        self.to_move = color.other();
        if let Some(foul) = foul {
            self.stage = Stage::Fouled(foul);
        } else if five_or_more && self.is_in_five(point, color) {
            self.stage = Stage::Five(color);
        } else if self.stage != Stage::Playing || self.free == 0 || self.rule == Rule::Renju {
            self.settle_stage();
        }
    }

    fn settle_stage(&mut self) {
        let placed = self.stone_count();
        self.stage = match self.stage {
            Stage::FirstThree if placed == 3 => Stage::FirstChoice,
            Stage::TwoMore if placed == 5 => Stage::SecondChoice,
            Stage::Playing if self.free == 0 => Stage::Drawn,
            Stage::Playing if !self.may_pass && !self.board.points().any(|point| self.is_open(point)) => {
                Stage::BlackIsStuck
            }
            Stage::Laying => return self.advance_opening(),
            stage => stage,
        };
    }

    fn pass(&mut self) {
        if self.just_passed {
            self.stage = Stage::Drawn;
            return;
        }
        // What is left of an opening is about stones that will now not be laid.
        self.end_opening();
        self.just_passed = true;
        self.to_move = self.to_move.other();
    }
}

impl Serialize for Gomoku {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct State<'a> {
            size: u8,
            rule: Rule,
            /// The rows from the top.
            board: Vec<String>,
            to_move: Color,
            stage: Stage,
            black_seat: u8,
            just_passed: bool,
            #[serde(skip_serializing_if = "Option::is_none")]
            opening: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            offers_due: Option<u8>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            offers: Vec<String>,
        }

        let symbol = |point| self.stone(point).map_or('.', |color| view::piece(color).symbol());
        let Gomoku { rule, to_move, stage, black_seat, just_passed, .. } = *self;
        let size = self.board.size;
        let board =
            (0..size).rev().map(|row| (0..size).map(|column| symbol(Point { column, row })).collect()).collect();
        let opening = (!matches!(self.opening, Opening::Free | Opening::Swap2)).then(|| self.opening.id());
        let offers_due = (self.offers_due > 0).then_some(self.offers_due);
        let offers = self.offers.iter().map(Point::to_string).collect();
        State { size, rule, board, to_move, stage, black_seat, just_passed, opening, offers_due, offers }
            .serialize(serializer)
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
            Stage::Laying if self.opening.has_opener() && self.stone_count() < 3 => Turn::Seat(0),
            Stage::Playing | Stage::Laying | Stage::Choosing | Stage::Offering => {
                Turn::Seat(self.seat_of(self.to_move))
            }
            Stage::Naming | Stage::Keeping => Turn::Seat(self.seat_of(self.to_move.other())),
            Stage::FirstThree | Stage::SecondChoice => Turn::Seat(0),
            Stage::FirstChoice | Stage::TwoMore => Turn::Seat(1),
            Stage::Five(_) | Stage::BlackIsStuck | Stage::Fouled(_) | Stage::Drawn => Turn::Over,
        }
    }

    fn moves(&self, moves: &mut Moves<Move>) {
        let open = self.board.points().filter(|&point| self.is_open(point));
        open.filter_map(|point| self.move_on(point)).for_each(|mv| moves.push(mv));
        moves.extend(self.other_moves());
    }

    #[inline]
    fn apply(&mut self, mv: Move) {
        match mv {
            Move::Place(point) => self.place(point),
            Move::Take(color) => self.take(color),
            Move::PlaceTwo => self.stage = Stage::TwoMore,
            Move::Pass => self.pass(),
            Move::Offers(count) => self.name_offers(count),
            Move::Offer(point) => self.offer(point),
            Move::Keep(point) => {
                self.end_opening();
                self.place(point);
            }
        }
    }

    #[inline]
    fn score(&self, seat: usize) -> i64 {
        let winner = match self.stage {
            Stage::Five(color) => Some(color),
            Stage::BlackIsStuck | Stage::Fouled(_) => Some(Color::White),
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
        view::label(self, mv)
    }

    fn narrate(&self, mv: Move, _viewer: Viewer) -> Narration {
        view::narrate(self, mv)
    }

    fn why_not(&self, id: &str) -> Option<Text> {
        prompts::why_not(self, id)
    }

    fn ending(&self) -> Option<Text> {
        Some(view::ending(self))
    }

    fn find_move(&self, id: &str) -> Option<Choice<Move>> {
        let mv = Move::from_id(id)?;
        let is_legal = match mv.point() {
            Some(point) => self.board.contains(point) && self.move_on(point) == Some(mv) && self.is_open(point),
            None => self.other_moves().contains(&mv),
        };
        is_legal.then(|| Choice::new(mv))
    }

    fn moves_counted(&self) -> Option<usize> {
        Some(self.stone_count())
    }

    /// Guesses points until one is open, which is far quicker than listing them.
    #[inline]
    fn random_move(&self, rng: &mut Rng, scratch: &mut Moves<Move>) -> Move {
        if self.may_pass || !matches!(self.stage, Stage::Playing | Stage::FirstThree | Stage::TwoMore) {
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
