//! What the learner makes of its memory. It looks only at positions that remembered games passed
//! through, with mirror images merged, and knows a line of three only once it has seen its like win.

use std::collections::{HashMap, HashSet};

use super::CurvePoint;
use crate::base::{Rng, Sort};
use crate::games::tictactoe::{Square, TicTacToe};
use crate::rules::{Game, Turn, after, legal_moves};

/// What an untried move is worth: less than a known draw, and more than anything that has lost.
const UNTRIED: f32 = -0.05;
/// Makes quick wins and slow losses better.
const DISCOUNT: f32 = 0.98;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Lessons {
    seen: HashSet<TicTacToe>,
    /// Boards with nothing but a line that has won a game.
    lines: Vec<TicTacToe>,
}

/// What a position is worth to the seat that has just moved.
#[derive(Clone, Copy)]
struct Estimate {
    value: f32,
    /// Whether nothing is left to try from here.
    sure: bool,
}

impl Lessons {
    pub fn see(&mut self, game: &TicTacToe) {
        if self.seen.insert(game.canonical()) {
            self.lines.extend(game.lines_alone().map(|line| line.canonical()));
            self.lines.order_by_key(TicTacToe::marks);
            self.lines.dedup();
        }
    }

    pub fn evaluator(&self) -> Evaluator<'_> {
        Evaluator { lessons: self, estimates: HashMap::new() }
    }

    /// A game against itself that goes somewhere new, unless it has been everywhere.
    pub fn explore(&self, rng: &mut Rng) -> Option<(Vec<Square>, TicTacToe)> {
        let (mut evaluator, mut game, mut squares) = (self.evaluator(), TicTacToe::default(), Vec::new());
        if evaluator.is_sure(&game) {
            return None;
        }
        while game.turn() != Turn::Over {
            let mut wanted = moves(&game);
            wanted.retain(|&square| !evaluator.is_sure(&after(&game, square)));
            if wanted.is_empty() || evaluator.is_sure(&game) {
                wanted = evaluator.favourites(&game);
            }
            let square = *rng.pick(&wanted)?;
            squares.push(square);
            game.apply(square);
        }
        Some((squares, game))
    }

    pub fn curve_point(&self, games: u64) -> CurvePoint {
        let mut evaluator = self.evaluator();
        let [first, second] =
            [0, 1].map(|seat| evaluator.against_random(&TicTacToe::default(), seat, &mut HashMap::new()));
        CurvePoint { games, wins: (first[0] + second[0]) / 2.0, losses: (first[1] + second[1]) / 2.0 }
    }

    fn knows_won(&self, game: &TicTacToe) -> bool {
        game.lines_alone().any(|line| self.lines.contains(&line.canonical()))
    }
}

/// The lessons, with the conclusions drawn from them so far. It recurses at most nine moves deep.
pub(crate) struct Evaluator<'a> {
    lessons: &'a Lessons,
    estimates: HashMap<TicTacToe, Option<Estimate>>,
}

impl Evaluator<'_> {
    /// What it thinks of a move, from -1 to 1, if it has anything to go by.
    pub fn opinion(&mut self, game: &TicTacToe, square: Square) -> Option<f32> {
        self.estimate(&after(game, square)).map(|estimate| estimate.value)
    }

    /// The moves that it thinks best.
    pub fn favourites(&mut self, game: &TicTacToe) -> Vec<Square> {
        let rated: Vec<(Square, f32)> =
            moves(game).into_iter().map(|square| (square, self.opinion(game, square).unwrap_or(UNTRIED))).collect();
        let best = rated.iter().fold(f32::MIN, |best, &(_, value)| best.max(value));
        rated.into_iter().filter(|&(_, value)| value == best).map(|(square, _)| square).collect()
    }

    fn is_sure(&mut self, game: &TicTacToe) -> bool {
        self.estimate(game).is_some_and(|estimate| estimate.sure)
    }

    fn estimate(&mut self, game: &TicTacToe) -> Option<Estimate> {
        let game = game.canonical();
        if let Some(&known) = self.estimates.get(&game) {
            return known;
        }
        let estimate = self.conclude(&game);
        self.estimates.insert(game, estimate);
        estimate
    }

    fn conclude(&mut self, game: &TicTacToe) -> Option<Estimate> {
        let certain = |value| Some(Estimate { value, sure: true });
        let replies: Vec<TicTacToe> = moves(game).into_iter().map(|square| after(game, square)).collect();
        if self.lessons.knows_won(game) {
            return certain(1.0);
        } else if replies.iter().any(|reply| self.lessons.knows_won(reply)) {
            return certain(-DISCOUNT);
        } else if !self.lessons.seen.contains(game) {
            return None;
        } else if replies.is_empty() {
            return certain(0.0);
        }
        let known: Vec<Estimate> = replies.iter().filter_map(|reply| self.estimate(reply)).collect();
        let mut best = known.iter().map(|estimate| estimate.value).reduce(f32::max)?;
        // That every reply tried has failed is weaker evidence while others are untried.
        if best < 0.0 && known.len() < replies.len() {
            best *= 0.2 + 0.7 * known.len() as f32 / replies.len() as f32;
        }
        let sure = known.len() == replies.len() && known.iter().all(|estimate| estimate.sure);
        Some(Estimate { value: 0.0 - DISCOUNT * best, sure })
    }

    /// The chances that it wins and that it loses from `seat`, when the other side moves at random.
    fn against_random(&mut self, game: &TicTacToe, seat: usize, known: &mut HashMap<TicTacToe, [f32; 2]>) -> [f32; 2] {
        let squares = match game.turn() {
            Turn::Over => return [1, -1].map(|score| f32::from(game.score(seat) == score)),
            _ if known.contains_key(game) => return known[game],
            turn if turn == Turn::Seat(seat) => self.favourites(game),
            _ => moves(game),
        };
        let chances = squares.iter().fold([0.0; 2], |sums, &square| {
            let chances = self.against_random(&after(game, square).canonical(), seat, known);
            [0, 1].map(|which| sums[which] + chances[which] / squares.len() as f32)
        });
        known.insert(*game, chances);
        chances
    }
}

pub(super) fn moves(game: &TicTacToe) -> Vec<Square> {
    legal_moves(game).iter().map(|choice| choice.mv).collect()
}
