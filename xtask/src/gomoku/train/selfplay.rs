//! Quick games of the engine against itself, and the lessons drawn from them.

use teban_engine::Rng;
use teban_engine::opponents::gomoku_training::Trainee;

/// Games that last this long are drawn in all but name.
const LONGEST_GAME: usize = 130;
/// How often a move is drawn from the policy, so that the network also sees bad positions.
const EXPLORATION: f64 = 0.07;
/// How much of a position's target comes from the positions after it.
const HINDSIGHT: f32 = 0.6;

/// One move of a game. Opening stones have no verdict.
#[derive(Clone, Copy)]
pub struct Turn {
    pub played: usize,
    /// The search's move and its log-odds.
    pub verdict: Option<(usize, f32)>,
}

pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

fn between(least: usize, most: usize, rng: &mut Rng) -> usize {
    least + rng.below((most - least + 1) as u64) as usize
}

/// Draws a move, giving the unlikely ones more than their share.
fn explore(policy: &[(usize, f32)], rng: &mut Rng) -> Option<usize> {
    let mut ticket = rng.fraction() as f32 * policy.iter().map(|(_, odds)| odds.sqrt()).sum::<f32>();
    let drawn = policy.iter().find(|(_, odds)| {
        ticket -= odds.sqrt();
        ticket < 0.0
    });
    drawn.map(|&(cell, _)| cell)
}

/// Plays a few scattered stones, anywhere on the board, that leave the game about level.
pub fn play_opening(engine: &mut Trainee, size: usize, tolerance: f32, rng: &mut Rng) -> Vec<usize> {
    let stones = between(2, 9, rng);
    for attempt in 0.. {
        engine.restart();
        let spread = between(2, 4, rng);
        let centre = [(); 2].map(|()| between(1, size - 2, rng));
        let mut opening = Vec::new();
        while opening.len() < stones && !engine.wins_at_sight() {
            let [column, row] = centre.map(|at| between(at.saturating_sub(spread), (at + spread).min(size - 1), rng));
            if engine.is_legal(row * 32 + column) {
                engine.play(row * 32 + column);
                opening.push(row * 32 + column);
            }
        }
        if !engine.wins_at_sight() && engine.evaluate().abs() < tolerance * (1.0 + attempt as f32 / 50.0) {
            return opening;
        }
    }
    unreachable!("the tolerance grows until an opening fits")
}

pub fn play_game(engine: &mut Trainee, size: usize, nodes: u64, rng: &mut Rng) -> Vec<Turn> {
    let opening = play_opening(engine, size, 1.0, rng);
    let mut turns: Vec<Turn> = opening.into_iter().map(|played| Turn { played, verdict: None }).collect();
    let mut level_for = 0;
    while turns.len() < LONGEST_GAME && level_for < 12 && !engine.wins_at_sight() {
        let Some((best, log_odds, _)) = engine.search(nodes) else { break };
        level_for = if turns.len() > 50 && log_odds.abs() < 0.3 { level_for + 1 } else { 0 };
        let mut played = best;
        if log_odds.abs() < 4.0 && rng.fraction() < EXPLORATION {
            played = explore(&engine.policy(), rng).unwrap_or(best);
        }
        engine.play(played);
        turns.push(Turn { played, verdict: Some((best, log_odds)) });
    }
    turns
}

/// The mover's chance of winning at each turn: its own search blended with the later ones, as far
/// as the game followed the search.
pub fn targets(turns: &[Turn]) -> Vec<f32> {
    let mut targets = vec![0.5; turns.len()];
    let mut later: Option<f32> = None;
    for (turn, target) in turns.iter().zip(&mut targets).rev() {
        let Some((best, log_odds)) = turn.verdict else { break };
        let now = sigmoid(log_odds);
        *target = match later {
            Some(later) if best == turn.played && log_odds.abs() < 100.0 => now + HINDSIGHT * (1.0 - later - now),
            _ => now,
        };
        later = Some(*target);
    }
    targets
}
