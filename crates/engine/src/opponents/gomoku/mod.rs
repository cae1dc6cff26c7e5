//! A gomoku player that weighs each point by the rows of five that it is part of.

use super::{Advice, Level, Opponent, Search, win_in_one};
use crate::games::gomoku::{Color, Gomoku, Move, Point};
use crate::legal_moves;

/// What a row of five points is worth by the stones already in it, to make and to block.
const MAKE: [u64; 5] = [1, 12, 150, 3_000, 10_000_000];
const BLOCK: [u64; 5] = [0, 8, 100, 2_000, 1_000_000];

pub(crate) struct Player(Level);

impl Player {
    pub fn new(level: Level) -> Player {
        Player(level)
    }
}

fn worth(position: &Gomoku, point: Point) -> u64 {
    let mut total = 0;
    for (across, up) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
        for first in -4..=0 {
            let row = (first..first + 5).map(|step| {
                let moved =
                    |line: usize, by: isize| line.checked_add_signed(by * step).filter(|&line| line < position.size());
                Point::new(moved(point.column(), across)?, moved(point.row(), up)?)
            });
            let Some(row) = row.collect::<Option<Vec<Point>>>() else { continue };
            let count = |color: Color| row.iter().filter(|&&point| position.stone(point) == Some(color)).count();
            total += match (count(position.to_move()), count(position.to_move().other())) {
                (own, 0) => MAKE[own],
                (0, theirs) => BLOCK[theirs],
                _ => 0,
            };
        }
    }
    total
}

impl Opponent<Gomoku> for Player {
    fn choose(&mut self, position: &Gomoku, search: &mut Search<'_>) -> Advice<Move> {
        let whim = [400, 100, 20, 2][self.0 as usize];
        let moves = legal_moves(position);
        let best = moves.iter().map(|choice| choice.mv).max_by_key(|&mv| match mv {
            Move::Place(point) => worth(position, point) + search.rng().below(whim),
            _ => 0,
        });
        Advice::new(win_in_one(position).or(best).unwrap_or(Move::Pass))
    }
}
