//! Hex: hexagons, sides that belong to a seat, and the game's own coordinates.

use std::fmt;

use serde::Serialize;
use teban_engine::scene::{Cell, Cue, Grid, GridStyle, Mark, Narration, Piece, Scene};
use teban_engine::{Error, Game, GameInfo, Moves, OptionKind, OptionSpec, Options, Text, Turn, Viewer};

const NEIGHBOURS: [(isize, isize); 6] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)];

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
pub struct Hex {
    size: usize,
    /// The seat on each cell, row by row from the top.
    stones: Vec<Option<u8>>,
    seat: u8,
    /// The chain that has won, if one has.
    chain: Vec<usize>,
}

/// A column, and a row from the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point(usize, usize);

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Grid::column_name(self.0), self.1 + 1)
    }
}

impl Hex {
    fn point(&self, index: usize) -> Point {
        Point(index % self.size, index / self.size)
    }

    fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        let Point(column, row) = self.point(index);
        NEIGHBOURS.into_iter().filter_map(move |(across, down)| {
            let (column, row) = (column.checked_add_signed(across)?, row.checked_add_signed(down)?);
            (column < self.size && row < self.size).then_some(row * self.size + column)
        })
    }

    fn chain_of(&self, index: usize) -> Vec<usize> {
        let (mut chain, mut seen, mut next) = (vec![index], vec![false; self.stones.len()], 0);
        seen[index] = true;
        while let Some(&reached) = chain.get(next) {
            let same = self.neighbours(reached).filter(|&other| self.stones[other] == self.stones[index]);
            chain.extend(same.filter(|&other| !std::mem::replace(&mut seen[other], true)));
            next += 1;
        }
        chain
    }
}

impl Game for Hex {
    type Move = Point;

    fn info() -> GameInfo {
        GameInfo::new("hex", "Hex")
            .summary("Join your two sides with a chain of stones.")
            .rules("Take turns to place a stone. Red joins the top to the bottom, and Blue the left to the right.")
            .option(OptionSpec::new("size", "Size", OptionKind::int(2..=19)).default(7))
            .preset("classic", "11 by 11", Options::new().with("size", 11))
    }

    fn start(options: &Options) -> Result<Self, Error> {
        let size = options.int("size")?;
        Ok(Hex { size, stones: vec![None; size * size], seat: 0, chain: Vec::new() })
    }

    fn turn(&self) -> Turn {
        if self.chain.is_empty() { Turn::Seat(self.seat.into()) } else { Turn::Over }
    }

    fn moves(&self, moves: &mut Moves<Point>) {
        moves.extend(
            (0..self.stones.len()).filter(|&index| self.stones[index].is_none()).map(|index| self.point(index)),
        );
    }

    fn apply(&mut self, Point(column, row): Point) {
        self.stones[row * self.size + column] = Some(self.seat);
        let mut chain = self.chain_of(row * self.size + column);
        let along = |&index: &usize| if self.seat == 0 { index / self.size } else { index % self.size };
        if [0, self.size - 1].iter().all(|&side| chain.iter().map(along).any(|reached| reached == side)) {
            chain.sort_unstable();
            self.chain = chain;
        }
        self.seat = 1 - self.seat;
    }

    fn score(&self, seat: usize) -> i64 {
        if seat == usize::from(self.seat) { -1 } else { 1 }
    }

    fn view(&self, _viewer: Viewer) -> Scene {
        let grid = Grid::new(self.size, self.size, |column, from_bottom| {
            let index = (self.size - 1 - from_bottom) * self.size + column;
            Cell::new(self.stones[index].map(|seat| Piece::Disc(seat.into(), None)))
                .action(self.point(index))
                .mark(self.chain.contains(&index).then_some(Mark::Winning))
        });
        let grid = grid.labels((0..self.size).map(Grid::column_name), (1..=self.size).rev());
        Scene::new().with(grid.style(GridStyle::Hexagons).edges(0, 1).ghost(Some(Piece::Disc(self.seat.into(), None))))
    }

    fn seat_name(&self, seat: usize) -> Text {
        ["Red", "Blue"][seat].into()
    }

    fn narrate(&self, point: Point, _viewer: Viewer) -> Narration {
        Narration::new(point.to_string()).cue(Cue::Stone)
    }
}
