//! Games of the engine against itself.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Mutex;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use teban_engine::Rng;
use teban_engine::games::gomoku::Rule;
use teban_engine::opponents::gomoku_training::{LOGIT, Trainee};

use super::games::{Game, GameFile, Turn};
use crate::gomoku::run::Deadline;

/// Each kind of board, and how many games in a hundred are played on it.
const BOARDS: [(Rule, u8, u64); 6] = [
    (Rule::Freestyle, 15, 35),
    (Rule::Standard, 15, 20),
    (Rule::Renju, 15, 30),
    (Rule::Freestyle, 20, 9),
    (Rule::Standard, 20, 3),
    (Rule::Renju, 20, 3),
];
/// Games that last this long are drawn in all but name.
const LONGEST_GAME: usize = 150;
/// So are those that, past this many stones, stay level for this many moves.
const DRAWN_AFTER: (usize, usize) = (60, 12);
/// How often a move is drawn from the policy, so that the network also sees bad positions.
const EXPLORATION: f64 = 0.06;
/// How often an opening need not be level, as those of people seldom are.
const LOPSIDED_OPENINGS: f64 = 0.12;

/// The games of one generation.
pub struct SelfPlay<'a> {
    pub weights: &'a [u8],
    pub games: u32,
    pub nodes: u32,
    pub seed: u64,
}

impl SelfPlay<'_> {
    /// Plays the games that `path` lacks, on every thread. Returns whether all are there.
    pub fn complete(&self, path: &Path, deadline: Deadline) -> Result<bool> {
        let (file, stored) = GameFile::open(path)?;
        let stored: HashSet<u32> = stored.iter().map(|game| game.number).collect();
        let missing = Mutex::new((0..self.games).filter(|number| !stored.contains(number)));
        let file = Mutex::new(file);
        let progress = ProgressBar::new(self.games.into()).with_position(stored.len() as u64);
        let finished = rayon::broadcast(|_| {
            let engines = BOARDS.iter().map(|&(rule, size, _)| Trainee::new(self.weights, rule, size.into()));
            let mut engines: Vec<_> = engines.collect::<Option<_>>().context("the weights are for another network")?;
            loop {
                let Some(number) = missing.lock().expect("no game panics").next() else { return Ok(true) };
                if deadline.has_passed() {
                    return Ok(false);
                }
                let game = self.play(number, &mut engines);
                file.lock().expect("no game panics").add(&game)?;
                progress.inc(1);
            }
        });
        progress.finish_and_clear();
        Ok(!finished.into_iter().collect::<Result<Vec<bool>>>()?.contains(&false))
    }

    /// A game that depends on its number alone, not on the thread or on the games before it.
    fn play(&self, number: u32, engines: &mut [Trainee]) -> Game {
        let mut rng = Rng::stream(self.seed, number.into());
        let board = draw_board(&mut rng);
        let (rule, size, _) = BOARDS[board];
        let engine = &mut engines[board];
        engine.forget(self.nodes.into());
        let tolerance = if rng.fraction() < LOPSIDED_OPENINGS { 3.0 } else { 1.0 };
        let opening = play_opening(engine, size.into(), tolerance, &mut rng);
        let turns = play_out(engine, opening.len(), self.nodes, &mut rng);
        let opening = opening.into_iter().map(|cell| cell as u16).collect();
        Game { number, nodes: self.nodes, rule, size, opening, turns }
    }
}

fn draw_board(rng: &mut Rng) -> usize {
    let mut ticket = rng.below(100);
    for (index, &(_, _, share)) in BOARDS.iter().enumerate() {
        if ticket < share {
            return index;
        }
        ticket -= share;
    }
    unreachable!("the shares add up to a hundred")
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

fn play_out(engine: &mut Trainee, opening_stones: usize, nodes: u32, rng: &mut Rng) -> Vec<Turn> {
    let mut turns = Vec::new();
    let mut level_for = 0;
    for stones in opening_stones..LONGEST_GAME {
        if level_for >= DRAWN_AFTER.1 || engine.wins_at_sight() {
            break;
        }
        let Some((best, score)) = engine.search(nodes.into()) else { break };
        let is_level = stones > DRAWN_AFTER.0 && score.abs() < LOGIT * 3 / 10;
        level_for = if is_level { level_for + 1 } else { 0 };
        let mut played = best;
        if score.abs() < 4 * LOGIT && rng.fraction() < EXPLORATION {
            played = explore(&engine.policy(), rng).unwrap_or(best);
        }
        engine.play(played);
        turns.push(Turn { played: played as u16, best: best as u16, score: score as i16 });
    }
    turns
}
