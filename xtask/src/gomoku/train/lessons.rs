//! Positions from self-play in the form that the learner reads.

use rayon::prelude::*;
use teban_engine::opponents::gomoku_training::{Inputs, LOGIT, Replay};

use super::games::{Game, Turn};
use super::rows::sigmoid;

/// How much of a position's target comes from the positions after it.
const HINDSIGHT: f32 = 0.6;
/// Beyond these log-odds the search has found a forced result, or very nearly.
const DECIDED: f32 = 12.0;

pub struct Lesson {
    pub inputs: Inputs,
    /// Which of the candidates the search chose, unless there was nothing to choose.
    pub best: Option<usize>,
    /// The mover's chance of winning.
    pub target: f32,
}

/// Replays games on every thread. The order of the lessons is that of the games.
pub fn lessons(games: &[&Game]) -> Vec<Lesson> {
    let replay_all = |games: &[&Game]| {
        let mut replay = Replay::default();
        games.iter().flat_map(|game| lessons_of(game, &mut replay)).collect::<Vec<_>>()
    };
    let share = games.len().div_ceil(rayon::current_num_threads()).max(1);
    games.par_chunks(share).flat_map_iter(replay_all).collect()
}

fn lessons_of(game: &Game, replay: &mut Replay) -> Vec<Lesson> {
    let stones = game.opening.iter().copied().chain(game.turns.iter().map(|turn| turn.played));
    let positions = replay.inputs(game.rule, game.size.into(), stones.map(usize::from));
    let searched = positions.into_iter().skip(game.opening.len()).zip(&game.turns).zip(targets(&game.turns));
    let lesson = |((inputs, turn), target): ((Option<Inputs>, &Turn), f32)| {
        let inputs = inputs?;
        let candidates = &inputs.cells[..inputs.hints.len()];
        let is_choice = candidates.len() > 1 && log_odds(turn) > -DECIDED;
        let best = candidates.iter().position(|&cell| cell == turn.best).filter(|_| is_choice);
        Some(Lesson { inputs, best, target })
    };
    searched.filter_map(lesson).collect()
}

fn log_odds(turn: &Turn) -> f32 {
    f32::from(turn.score) / LOGIT as f32
}

/// The mover's chance of winning at each turn: its own search blended with the later ones, as far
/// as the game followed the search.
pub fn targets(turns: &[Turn]) -> Vec<f32> {
    let mut targets = vec![0.5; turns.len()];
    let mut later: Option<f32> = None;
    for (turn, target) in turns.iter().zip(&mut targets).rev() {
        let now = sigmoid(log_odds(turn));
        let looks_ahead = turn.best == turn.played && log_odds(turn).abs() < DECIDED;
        *target = match later {
            Some(later) if looks_ahead => now + HINDSIGHT * (1.0 - later - now),
            _ => now,
        };
        later = Some(*target);
    }
    targets
}
