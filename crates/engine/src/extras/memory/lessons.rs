//! What the learner makes of its memory. It looks only at positions that remembered games passed
//! through, with mirror images merged, and knows a line of three only once it has seen its like win.

use std::collections::{HashMap, HashSet};

use super::Exam;
use crate::game::after;
use crate::games::tictactoe::{Square, TicTacToe};
use crate::{Game, Rng, Turn, legal_moves};

/// What an untried move is worth: less than a known draw, and more than anything that has lost.
const UNTRIED: f32 = -0.05;
/// Makes quick wins and slow losses better.
const DISCOUNT: f32 = 0.98;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Lessons {
    seen: HashSet<TicTacToe>,
    /// Boards with nothing but a line that has won a game.
    lines: Vec<TicTacToe>,
}

/// What a position is worth to the seat that has just moved.
#[derive(Clone, Copy)]
struct Belief {
    value: f32,
    /// Whether nothing is left to try from here.
    sure: bool,
}

impl Lessons {
    pub fn see(&mut self, game: &TicTacToe) {
        if self.seen.insert(game.canonical()) {
            self.lines.extend(game.lines_alone().map(|line| line.canonical()));
            self.lines.sort_by_key(TicTacToe::marks);
            self.lines.dedup();
        }
    }

    pub fn mind(&self) -> Mind<'_> {
        Mind { lessons: self, beliefs: HashMap::new() }
    }

    /// A game against itself that goes somewhere new, unless it has been everywhere.
    pub fn explore(&self, rng: &mut Rng) -> Option<(Vec<Square>, TicTacToe)> {
        let (mut mind, mut game, mut squares) = (self.mind(), TicTacToe::default(), Vec::new());
        if mind.is_sure(&game) {
            return None;
        }
        while game.turn() != Turn::Over {
            let mut wanted = moves(&game);
            wanted.retain(|&square| !mind.is_sure(&after(&game, square)));
            if wanted.is_empty() || mind.is_sure(&game) {
                wanted = mind.favourites(&game);
            }
            let square = *rng.pick(&wanted)?;
            squares.push(square);
            game.apply(square);
        }
        Some((squares, game))
    }

    pub fn exam(&self, games: u64) -> Exam {
        let mut mind = self.mind();
        let [first, second] = [0, 1].map(|seat| mind.against_random(&TicTacToe::default(), seat, &mut HashMap::new()));
        Exam { games, wins: (first[0] + second[0]) / 2.0, losses: (first[1] + second[1]) / 2.0 }
    }

    fn knows_won(&self, game: &TicTacToe) -> bool {
        game.lines_alone().any(|line| self.lines.contains(&line.canonical()))
    }
}

/// The lessons, with the conclusions drawn from them so far. It recurses at most nine moves deep.
pub(super) struct Mind<'a> {
    lessons: &'a Lessons,
    beliefs: HashMap<TicTacToe, Option<Belief>>,
}

impl Mind<'_> {
    /// What it thinks of a move, from -1 to 1, if it has anything to go by.
    pub fn opinion(&mut self, game: &TicTacToe, square: Square) -> Option<f32> {
        self.belief(&after(game, square)).map(|belief| belief.value)
    }

    /// The moves that it thinks best.
    pub fn favourites(&mut self, game: &TicTacToe) -> Vec<Square> {
        let rated: Vec<(Square, f32)> =
            moves(game).into_iter().map(|square| (square, self.opinion(game, square).unwrap_or(UNTRIED))).collect();
        let best = rated.iter().fold(f32::MIN, |best, &(_, value)| best.max(value));
        rated.into_iter().filter(|&(_, value)| value == best).map(|(square, _)| square).collect()
    }

    fn is_sure(&mut self, game: &TicTacToe) -> bool {
        self.belief(game).is_some_and(|belief| belief.sure)
    }

    fn belief(&mut self, game: &TicTacToe) -> Option<Belief> {
        let game = game.canonical();
        if let Some(&known) = self.beliefs.get(&game) {
            return known;
        }
        let belief = self.conclude(&game);
        self.beliefs.insert(game, belief);
        belief
    }

    fn conclude(&mut self, game: &TicTacToe) -> Option<Belief> {
        let certain = |value| Some(Belief { value, sure: true });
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
        let known: Vec<Belief> = replies.iter().filter_map(|reply| self.belief(reply)).collect();
        let mut best = known.iter().map(|belief| belief.value).reduce(f32::max)?;
        // That every reply tried has failed is weaker evidence while others are untried.
        if best < 0.0 && known.len() < replies.len() {
            best *= 0.2 + 0.7 * known.len() as f32 / replies.len() as f32;
        }
        let sure = known.len() == replies.len() && known.iter().all(|belief| belief.sure);
        Some(Belief { value: 0.0 - DISCOUNT * best, sure })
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
