//! English draughts: moves along a path, a board that faces its viewer, and squares with names of their own.

use std::fmt;

use serde::Serialize;
use teban_engine::scene::{Cell, Cue, Grid, Narration, Palette, Piece, Scene, Tint};
use teban_engine::{Error, Game, GameInfo, Moves, Options, Text, Turn, Viewer};

/// Forty moves each with no capture and no man moved are a draw.
const QUIET_LIMIT: u8 = 80;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
struct Man {
    seat: u8,
    is_king: bool,
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Draughts {
    /// The dark squares, 1 to 32, from Black's side.
    squares: [Option<Man>; 32],
    seat: u8,
    quiet: u8,
}

/// The squares that a piece stands on in one move. It cannot take more than nine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path {
    squares: [u8; 10],
    length: usize,
}

impl Path {
    fn from(square: u8) -> Path {
        Path { squares: [square; 10], length: 1 }
    }

    fn then(mut self, square: u8) -> Path {
        self.squares[self.length] = square;
        Path { length: self.length + 1, ..self }
    }

    fn squares(&self) -> &[u8] {
        &self.squares[..self.length]
    }

    fn taken(&self) -> impl Iterator<Item = u8> {
        self.squares().windows(2).filter_map(|leg| {
            let (from, to) = (place(leg[0]), place(leg[1]));
            square((from.0 + to.0) / 2, (from.1 + to.1) / 2).filter(|_| from.1.abs_diff(to.1) == 2)
        })
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<String> = self.squares().iter().map(|square| (square + 1).to_string()).collect();
        f.write_str(&names.join(if self.taken().next().is_some() { "x" } else { "-" }))
    }
}

/// A square's column, and its row from White's side.
fn place(square: u8) -> (i8, i8) {
    let row = 7 - square as i8 / 4;
    (square as i8 % 4 * 2 + row % 2, row)
}

fn square(column: i8, row: i8) -> Option<u8> {
    let is_dark = (0..8).contains(&column) && (0..8).contains(&row) && column % 2 == row % 2;
    is_dark.then(|| ((7 - row) * 4 + column / 2) as u8)
}

impl Man {
    /// The squares next to `from` that it may go towards, each with the one beyond.
    fn ways(self, from: u8) -> impl Iterator<Item = (u8, Option<u8>)> {
        let ((column, row), forwards) = (place(from), [-1, 1][usize::from(self.seat)]);
        let directions = [(-1, forwards), (1, forwards), (-1, -forwards), (1, -forwards)];
        directions.into_iter().take(if self.is_king { 4 } else { 2 }).filter_map(move |(across, up)| {
            Some((square(column + across, row + up)?, square(column + 2 * across, row + 2 * up)))
        })
    }
}

impl Draughts {
    fn at(&self, square: u8) -> Option<Man> {
        self.squares[usize::from(square)]
    }

    fn own(&self) -> impl Iterator<Item = (u8, Man)> {
        (0..32).filter_map(|square| Some((square, self.at(square).filter(|man| man.seat == self.seat)?)))
    }

    fn steps(&self) -> impl Iterator<Item = Path> {
        let free = move |(from, man): (u8, Man)| {
            man.ways(from).filter(|&(to, _)| self.at(to).is_none()).map(move |(to, _)| Path::from(from).then(to))
        };
        self.own().flat_map(free)
    }

    /// Where `man` can land with one more jump.
    fn jumps(&self, man: Man, path: Path) -> impl Iterator<Item = u8> {
        man.ways(path.squares[path.length - 1]).filter_map(move |(over, to)| {
            let is_prey =
                self.at(over).is_some_and(|other| other.seat != man.seat) && path.taken().all(|it| it != over);
            to.filter(|&to| is_prey && (self.at(to).is_none() || to == path.squares[0]))
        })
    }

    fn add_captures(&self, man: Man, path: Path, moves: &mut Moves<Path>) {
        let before = moves.len();
        self.jumps(man, path).for_each(|to| self.add_captures(man, path.then(to), moves));
        if moves.len() == before && path.length > 1 {
            moves.push(path);
        }
    }

    fn can_capture(&self) -> bool {
        self.own().any(|(from, man)| self.jumps(man, Path::from(from)).next().is_some())
    }

    fn is_stuck(&self) -> bool {
        self.steps().next().is_none() && !self.can_capture()
    }
}

impl Game for Draughts {
    type Move = Path;

    fn info() -> GameInfo {
        GameInfo::new("draughts", "Draughts").summary("Jump the other side's men, and crown your own.").rules(
            "Men move one square diagonally forwards, and capture by jumping. You must capture if you can, and go on \
             jumping while you can. A man that reaches the far row is crowned, and may then go backwards. A side \
             that cannot move loses. Forty moves each with no capture and no man moved are a draw.",
        )
    }

    fn start(_options: &Options) -> Result<Self, Error> {
        let man =
            |square| (!(12..20).contains(&square)).then_some(Man { seat: u8::from(square >= 20), is_king: false });
        Ok(Draughts { squares: std::array::from_fn(man), seat: 0, quiet: 0 })
    }

    fn turn(&self) -> Turn {
        if self.quiet >= QUIET_LIMIT || self.is_stuck() { Turn::Over } else { Turn::Seat(self.seat.into()) }
    }

    fn moves(&self, moves: &mut Moves<Path>) {
        self.own().for_each(|(from, man)| self.add_captures(man, Path::from(from), moves));
        if moves.is_empty() {
            moves.extend(self.steps());
        }
    }

    fn apply(&mut self, path: Path) {
        let (from, to) = (path.squares[0], path.squares[path.length - 1]);
        let Some(man) = self.squares[usize::from(from)].take() else { return };
        path.taken().for_each(|square| self.squares[usize::from(square)] = None);
        let is_crowned = place(to).1 == [0, 7][usize::from(man.seat)];
        self.squares[usize::from(to)] = Some(Man { is_king: man.is_king || is_crowned, ..man });
        self.quiet = if man.is_king && path.taken().next().is_none() { self.quiet + 1 } else { 0 };
        self.seat = 1 - self.seat;
    }

    fn score(&self, seat: usize) -> i64 {
        i64::from(self.is_stuck()) * if seat == usize::from(self.seat) { -1 } else { 1 }
    }

    fn evaluate(&self, seat: usize) -> Option<f64> {
        let worth =
            |man: &Man| if man.is_king { 1.4 } else { 1.0 } * if usize::from(man.seat) == seat { 1.0 } else { -1.0 };
        // In the middle of an exchange the count misleads.
        (!self.can_capture()).then(|| (self.squares.iter().flatten().map(worth).sum::<f64>() / 3.0).tanh())
    }

    fn view(&self, _viewer: Viewer) -> Scene {
        let mut grid = Grid::new(8, 8, |column, row| match square(column as i8, row as i8) {
            None => Cell::new(None).tint(Tint::Light),
            Some(square) => {
                let piece = self.at(square).map(|man| Piece::Disc(man.seat.into(), man.is_king.then_some('♛')));
                Cell::new(piece).tint(Tint::Dark).name(square + 1)
            }
        });
        for choice in teban_engine::legal_moves(self).iter() {
            let places = choice.mv.squares().iter().map(|&square| place(square));
            grid = grid.route(choice.mv, places.map(|(column, row)| (column as usize, row as usize)));
        }
        let scene = Scene::new().palette(Palette::new().seats([0x26201c, 0xf7f1e3])).with(grid.top_seat(0));
        if self.can_capture() { scene.prompt("A capture is compulsory.") } else { scene }
    }

    fn seat_name(&self, seat: usize) -> Text {
        [Piece::Black, Piece::White][seat].name()
    }

    fn narrate(&self, path: Path, _viewer: Viewer) -> Narration {
        Narration::new(path.to_string()).cue(Cue::Stone)
    }

    fn ending(&self) -> Option<Text> {
        Some(if self.is_stuck() { "No move is left" } else { "Forty quiet moves each" }.into())
    }
}
