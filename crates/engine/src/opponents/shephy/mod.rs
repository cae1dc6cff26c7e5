//! Shephy's player: a value network, with expectimax where its choice is close.

mod features;
mod judge;
mod lookahead;
mod network;
mod outcomes;
#[cfg(test)]
mod tests;

use judge::Judge;
use lookahead::{Candidate, Lookahead, log_odds};

use super::{Advice, Level, Line, Opponent, Search, Worth};
use crate::base::{Rng, Text};
use crate::games::shephy::{Move, Shephy};
use crate::rules::Game;
use crate::tr;

/// What `cargo xtask train shephy` shares with the player. It is no part of the stable API.
pub mod training {
    pub use super::features::Features;
    pub use super::final_value;
    pub use super::network::{Network, Sums};
    pub use super::outcomes::Outcomes;
}

/// Seven 1000s.
const PERFECT_SCORE: f32 = 7000.0;
/// Positions to weigh when nothing else would end the search.
const MODEST_NODES: u64 = 1500;

/// What a finished game is worth on the network's scale, from 0 to 1.
pub fn final_value(game: &Shephy) -> f32 {
    let score = game.score(0) as f32;
    if game.challenge { score / PERFECT_SCORE } else { score.max(0.0) }
}

pub(crate) struct Player {
    level: Level,
    judge: Judge,
}

impl Player {
    pub fn new(level: Level) -> Player {
        Player { level, judge: Judge::new() }
    }

    /// The move that looks best through this level's fog. No fog hides a certain win, or makes
    /// certain loss look better than a chance.
    fn pick(&self, moves: &[Candidate], rng: &mut Rng) -> usize {
        let fog = match self.level {
            Level::Easy => 0.7,
            Level::Medium => 0.45,
            Level::Hard => 0.22,
            Level::Best => return 0,
        };
        if moves[0].exact {
            return 0;
        }
        // Gumbel noise, which picks each move in proportion to a power of its odds.
        let mut look = |mv: &Candidate| log_odds(mv.value) - fog * (-(rng.fraction().max(1e-9) as f32).ln()).ln();
        let looks = moves.iter().take_while(|mv| mv.value > 0.0).map(&mut look).enumerate();
        looks.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
    }
}

impl Opponent<Shephy> for Player {
    fn choose(&mut self, position: &Shephy, search: &mut Search<'_>) -> Advice<Move> {
        let budget = if self.level == Level::Best { search.node_limit(MODEST_NODES) } else { 0 };
        let mut lookahead = Lookahead::new(&mut self.judge, budget, search);
        let moves = lookahead.weigh_moves(position);
        let (nodes, depth) = lookahead.effort();
        let chosen = &moves[self.pick(&moves, search.rng())];
        let lines = moves.iter().map(|mv| Line::new(vec![mv.mv], worth(position, mv))).collect();
        Advice { reason: Some(reason(position, chosen)), lines, nodes, depth, ..Advice::new(chosen.mv) }
    }
}

fn worth(position: &Shephy, mv: &Candidate) -> Worth {
    let score = match position.challenge {
        true if mv.exact => (mv.value * PERFECT_SCORE).round().into(),
        true => (mv.value * PERFECT_SCORE).into(),
        false => 2.0 * f64::from(mv.value) - 1.0,
    };
    if mv.exact { Worth::exact(score, None) } else { Worth::estimate(score) }
}

fn reason(position: &Shephy, mv: &Candidate) -> Text {
    if position.challenge {
        let sheep = (mv.value * PERFECT_SCORE).round();
        return tr!("With good play, expect to end with {sheep} sheep.", sheep);
    }
    if mv.exact && mv.value == 1.0 {
        return tr!("This reaches 1000, whatever is drawn.");
    }
    if mv.exact && mv.value == 0.0 {
        return tr!("No choice can save this game.");
    }
    let percent = (mv.value * 100.0).clamp(0.1, 99.9);
    tr!("With good play, the chance of winning is then {percent}%.", percent = format!("{percent:.1}"))
}
