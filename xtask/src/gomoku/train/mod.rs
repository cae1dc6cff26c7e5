//! Learns the engine's weights from its own games, starting from random numbers.

mod learner;
mod lessons;
mod model;
mod selfplay;

use std::path::PathBuf;

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use rayon::prelude::*;
use teban_engine::Rng;
use teban_engine::games::gomoku::Rule;
use teban_engine::opponents::gomoku_training::{Trainee, pattern_groups};

use learner::Learner;
use lessons::{Lesson, lessons};
pub use selfplay::play_opening;

const SIZE: usize = 15;
/// Games that share one engine and one random stream, so that the number of threads changes nothing.
const GAMES_PER_BATCH: usize = 50;
/// Of each generation's lessons, one in this many is held back to measure the loss.
const HELD_BACK: usize = 25;

/// Self-play with the weights so far, then learning from the last `window` generations.
struct Generation {
    games: usize,
    renju_games: usize,
    nodes: u64,
    window: usize,
    epochs: usize,
}

const GENERATIONS: [Generation; 8] = [
    Generation { games: 1_000, renju_games: 0, nodes: 200, window: 1, epochs: 8 },
    Generation { games: 2_000, renju_games: 0, nodes: 400, window: 1, epochs: 4 },
    Generation { games: 3_000, renju_games: 0, nodes: 600, window: 2, epochs: 3 },
    Generation { games: 4_000, renju_games: 0, nodes: 1_000, window: 2, epochs: 3 },
    Generation { games: 6_000, renju_games: 0, nodes: 1_500, window: 3, epochs: 3 },
    Generation { games: 5_200, renju_games: 0, nodes: 2_000, window: 3, epochs: 4 },
    Generation { games: 4_000, renju_games: 2_500, nodes: 2_000, window: 3, epochs: 3 },
    Generation { games: 4_400, renju_games: 0, nodes: 2_500, window: 4, epochs: 4 },
];

#[derive(clap::Args)]
pub struct Train {
    /// The same seed gives the same weights, on any number of threads.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The number of games, as a percentage of the usual.
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    percent: u32,
    /// Where to write the weights [default: the engine's own]
    #[arg(long)]
    out: Option<PathBuf>,
}

impl Train {
    pub fn run(self) -> Result<()> {
        let out =
            self.out.unwrap_or_else(|| crate::shell::root().join("crates/engine/src/opponents/gomoku/weights.bin"));
        // Finding out now saves losing the whole run.
        let writable = std::fs::OpenOptions::new().append(true).create(true).open(&out);
        writable.with_context(|| format!("cannot write {}", out.display()))?;
        let scaled = |games: usize| games * self.percent as usize / 100;
        let plan = GENERATIONS.map(|usual| Generation {
            games: scaled(usual.games),
            renju_games: scaled(usual.renju_games),
            ..usual
        });
        std::fs::write(&out, learn(&plan, self.seed)).with_context(|| format!("cannot write {}", out.display()))
    }
}

fn learn(plan: &[Generation], seed: u64) -> Vec<u8> {
    let mut rng = Rng::new(seed);
    let mut learner = Learner::new(&mut rng);
    let (mut studied, mut counts) = (Vec::new(), Vec::new());
    for (number, generation) in plan.iter().enumerate() {
        let weights = learner.export();
        let mut fresh = play(&weights, Rule::Renju, generation.renju_games, generation.nodes, rng.next_u64());
        fresh.extend(play(&weights, Rule::Freestyle, generation.games, generation.nodes, rng.next_u64()));
        let held_back = fresh.split_off(fresh.len() - fresh.len() / HELD_BACK);
        counts.push(fresh.len());
        studied.append(&mut fresh);
        let kept: usize = counts.iter().rev().take(generation.window).sum();
        studied.drain(..studied.len().saturating_sub(kept));
        let loss = learner.fit(&studied, generation.epochs, &mut rng);
        eprintln!("generation {number}: {} positions, {loss}; unseen {}", studied.len(), learner.test(&held_back));
    }
    learner.export()
}

fn play(weights: &[u8], rule: Rule, games: usize, nodes: u64, seed: u64) -> Vec<Lesson> {
    let groups = pattern_groups();
    let progress = ProgressBar::new(games as u64);
    let batch = |index: usize| {
        let mut engine = Trainee::new(weights, rule, SIZE).expect("the learner writes weights files");
        let mut rng = Rng::stream(seed, index as u64);
        let mut found = Vec::new();
        for _ in 0..GAMES_PER_BATCH.min(games - index * GAMES_PER_BATCH) {
            let game = selfplay::play_game(&mut engine, SIZE, nodes, &mut rng);
            found.extend(lessons(&mut engine, &groups, &game));
            progress.inc(1);
        }
        found
    };
    let found = (0..games.div_ceil(GAMES_PER_BATCH)).into_par_iter().flat_map_iter(batch).collect();
    progress.finish_and_clear();
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    const TINY: Generation = Generation { games: 2, renju_games: 1, nodes: 100, window: 1, epochs: 2 };

    #[test]
    fn a_seed_fixes_the_weights_and_learning_changes_them() {
        let weights = learn(&[TINY], 5);
        assert!(weights == learn(&[TINY], 5) && weights != learn(&[], 5));
    }

    #[test]
    fn the_engine_computes_what_the_learner_does() {
        let mut rng = Rng::new(3);
        let learner = Learner::new(&mut rng);
        let mut engine = Trainee::new(&learner.export(), Rule::Freestyle, SIZE).unwrap();
        let mut game = selfplay::play_game(&mut engine, SIZE, 100, &mut rng);
        game.truncate(game.iter().position(|turn| turn.verdict.is_some()).unwrap() + 1);
        let mut lesson = lessons(&mut engine, &pattern_groups(), &game).remove(0);
        engine.restart();
        game[..game.len() - 1].iter().for_each(|turn| engine.play(turn.played));
        lesson.target = 1.0;
        let chance = (-learner.test(&[lesson]).value).exp() as f32;
        assert!((chance - selfplay::sigmoid(engine.evaluate())).abs() < 0.003);
    }
}
