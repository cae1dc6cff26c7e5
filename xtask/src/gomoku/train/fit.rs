//! One fit: some epochs over stored games, with a checkpoint to go on from.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use teban_engine::Rng;

use super::games::Game;
use super::learner::Learner;
use super::lessons::{Lesson, lessons};
use super::model::Loss;
use crate::gomoku::run::{Deadline, replace};

/// The games whose positions are in memory and shuffled together, at about 40 KB a game.
const GAMES_PER_ROUND: usize = 2_000;
const BATCH: usize = 1_024;
/// One game in this many is never studied, and measures the loss.
const HELD_BACK: u32 = 25;
const WARM_UP_STEPS: f32 = 30.0;
/// Weights that are already good are moved more gently than random ones.
const PACE_FROM_WEIGHTS: f32 = 0.7;
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);

pub struct Fit<'a> {
    pub games: &'a [Game],
    /// The weights to start from, in place of random ones.
    pub start: Option<&'a [u8]>,
    pub epochs: usize,
    pub seed: u64,
}

impl Fit<'_> {
    /// The weights, unless time runs out first. Every call gets at least one round further.
    pub fn complete(&self, checkpoint: &Path, deadline: Deadline) -> Result<Option<Vec<u8>>> {
        let (unseen, studied): (Vec<&Game>, _) =
            self.games.iter().partition(|game| game.number % HELD_BACK == HELD_BACK - 1);
        ensure!(!studied.is_empty(), "there are no games to study");
        let mut learner = Learner::new(&mut Rng::new(self.seed));
        if let Some(weights) = self.start {
            learner.import(weights).context("the weights to start from are for another network; use --afresh")?;
        }
        eprintln!("fitting {} games; at the start, unseen {}", studied.len(), test(&learner, &unseen));
        let rounds = self.rounds(&studied);
        let done = self.restore(checkpoint, &mut learner);
        let progress = ProgressBar::new(rounds.len() as u64).with_position(done as u64);
        let mut saved = Instant::now();
        for (round, games) in rounds.iter().enumerate().skip(done) {
            let loss = self.study(&mut learner, games, round, rounds.len());
            progress.inc(1);
            if (round + 1).is_multiple_of(rounds.len() / self.epochs) {
                progress.suspend(|| eprintln!("last round {loss}; unseen {}", test(&learner, &unseen)));
            }
            let must_stop = deadline.has_passed() && round + 1 < rounds.len();
            if must_stop || saved.elapsed() > CHECKPOINT_INTERVAL {
                self.save(checkpoint, &mut learner, round + 1)?;
                saved = Instant::now();
            }
            if must_stop {
                return Ok(None);
            }
        }
        progress.finish_and_clear();
        if checkpoint.exists() {
            std::fs::remove_file(checkpoint).with_context(|| format!("cannot remove {}", checkpoint.display()))?;
        }
        Ok(Some(learner.export()))
    }

    /// Each epoch's games in a new order, in rounds of about equal length.
    fn rounds<'a>(&self, games: &[&'a Game]) -> Vec<Vec<&'a Game>> {
        let length = games.len().div_ceil(games.len().div_ceil(GAMES_PER_ROUND));
        let mut rng = Rng::stream(self.seed, 0);
        let mut games = games.to_vec();
        let mut rounds = Vec::new();
        for _ in 0..self.epochs {
            rng.shuffle(&mut games);
            rounds.extend(games.chunks(length).map(<[_]>::to_vec));
        }
        rounds
    }

    /// Takes one round's steps. Over the whole fit, they slow to a halt.
    fn study(&self, learner: &mut Learner, games: &[&Game], round: usize, rounds: usize) -> Loss {
        let lessons = lessons(games);
        let mut order: Vec<&Lesson> = lessons.iter().collect();
        Rng::stream(self.seed, 1 + round as u64).shuffle(&mut order);
        let steps = order.len().div_ceil(BATCH) as f32;
        let top_pace = if self.start.is_some() { PACE_FROM_WEIGHTS } else { 1.0 };
        let mut loss = Loss::default();
        for (step, batch) in order.chunks(BATCH).enumerate() {
            let taken = round as f32 * steps + step as f32;
            let warmth = ((taken + 1.0) / WARM_UP_STEPS).min(1.0);
            let left = 1.0 - taken / (rounds as f32 * steps);
            loss += learner.step(batch, top_pace * warmth * left);
        }
        loss
    }

    /// Tells this fit's checkpoint from that of any other.
    fn fingerprint(&self) -> [u8; 8] {
        let mut hasher = DefaultHasher::new();
        (self.games.len(), self.games.last().map(|game| game.number), self.start, self.epochs, self.seed)
            .hash(&mut hasher);
        hasher.finish().to_le_bytes()
    }

    fn save(&self, checkpoint: &Path, learner: &mut Learner, rounds_done: usize) -> Result<()> {
        replace(checkpoint, &[&self.fingerprint()[..], &(rounds_done as u32).to_le_bytes(), &learner.save()].concat())
    }

    /// The rounds that the checkpoint has done, or 0 if there is none of this fit.
    fn restore(&self, checkpoint: &Path, learner: &mut Learner) -> usize {
        let mut read = || {
            let bytes = std::fs::read(checkpoint).ok()?;
            let (done, state) = bytes.strip_prefix(&self.fingerprint())?.split_first_chunk()?;
            learner.restore(state)?;
            Some(u32::from_le_bytes(*done) as usize)
        };
        read().unwrap_or(0)
    }
}

fn test(learner: &Learner, games: &[&Game]) -> Loss {
    let mut loss = Loss::default();
    for games in games.chunks(GAMES_PER_ROUND) {
        loss += learner.test(&lessons(games));
    }
    loss
}
