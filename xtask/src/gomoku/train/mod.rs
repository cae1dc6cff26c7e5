//! Learns the engine's weights from its own games. Everything goes through one folder, so that a
//! run can be stopped at any moment and taken up again.

mod fit;
mod folder;
mod games;
mod learner;
mod lessons;
mod model;
mod optimiser;
mod rows;
mod selfplay;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use teban_engine::Rng;
use teban_engine::opponents::gomoku_training::WEIGHTS;

use super::run::{Deadline, replace};
use fit::Fit;
use folder::Folder;
pub use games::{Game, read as read_games};
use selfplay::SelfPlay;
pub use selfplay::play_opening;

#[derive(clap::Args)]
pub struct Train {
    /// Where the games and each generation's weights are kept. A run goes on from what it holds.
    #[arg(long)]
    folder: PathBuf,
    /// Rounds of self-play and fitting.
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..100))]
    generations: u8,
    /// Games in each generation.
    #[arg(long, default_value_t = 40_000, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// The number of games, as a percentage of `--games`.
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    percent: u32,
    /// Nodes for each move.
    #[arg(long, default_value_t = 5_000, value_parser = clap::value_parser!(u32).range(10..))]
    nodes: u32,
    /// How many of the latest generations a fit studies.
    #[arg(long, default_value_t = 6, value_parser = clap::value_parser!(u8).range(1..))]
    window: u8,
    /// How many times a fit goes through its games.
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..))]
    epochs: u8,
    /// Start each fit from random numbers, not from the weights that played the latest games.
    #[arg(long)]
    afresh: bool,
    /// Play nothing: fit the games that the folder holds now, and write only `--out`.
    #[arg(long, requires = "out")]
    fit_only: bool,
    /// Stop after this long. The same command then goes on from there.
    #[arg(long)]
    minutes: Option<u32>,
    /// Fixes the games, and on a given number of threads the weights.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where to write the last weights [default: the engine's own]
    #[arg(long)]
    out: Option<PathBuf>,
}

impl Train {
    pub fn run(self) -> Result<()> {
        let built_in = || crate::shell::root().join("crates/engine/src/opponents/gomoku/weights.bin");
        let out = self.out.clone().unwrap_or_else(built_in);
        let folder = Folder::open(&self.folder)?;
        // Finding out now saves losing a fit.
        let has_folder = std::path::absolute(&out)?.parent().is_some_and(|parent| parent.is_dir());
        ensure!(has_folder && !out.is_dir(), "cannot write {}", out.display());
        let deadline = Deadline::after(self.minutes);
        let weights = if self.fit_only {
            let latest = folder.latest_games().with_context(|| format!("{} holds no games", self.folder.display()))?;
            self.fit(&folder, latest, deadline)?
        } else {
            self.alternate(&folder, deadline)?
        };
        match weights {
            Some(weights) => {
                replace(&out, &weights)?;
                println!("Wrote {}.", out.display());
            }
            None => println!("Out of time. Run the same command to go on."),
        }
        Ok(())
    }

    /// The last generation's weights, unless time runs out first.
    fn alternate(&self, folder: &Folder, deadline: Deadline) -> Result<Option<Vec<u8>>> {
        if !folder.weights(0).exists() {
            replace(&folder.weights(0), WEIGHTS)?;
        }
        for generation in (0..self.generations).filter(|generation| !folder.weights(generation + 1).exists()) {
            let games = (u64::from(self.games) * u64::from(self.percent)).div_ceil(100).try_into()?;
            eprintln!("generation {generation}: {games} games of {} nodes a move", self.nodes);
            let weights = folder.read_weights(generation)?;
            let seed = Rng::stream(self.seed, generation.into()).next_u64();
            let self_play = SelfPlay { weights: &weights, games, nodes: self.nodes, seed };
            if !self_play.complete(&folder.games(generation), deadline)? {
                return Ok(None);
            }
            let Some(weights) = self.fit(folder, generation, deadline)? else { return Ok(None) };
            replace(&folder.weights(generation + 1), &weights)?;
        }
        folder.read_weights(self.generations).map(Some)
    }

    /// Studies the games up to those of `generation`.
    fn fit(&self, folder: &Folder, generation: u8, deadline: Deadline) -> Result<Option<Vec<u8>>> {
        let mut games = Vec::new();
        for earlier in generation.saturating_sub(self.window - 1)..=generation {
            games.extend(games::read(&folder.games(earlier))?);
        }
        let start = if self.afresh { None } else { Some(folder.read_weights(generation)?) };
        let fit = Fit { games: &games, start: start.as_deref(), epochs: self.epochs.into(), seed: self.seed };
        fit.complete(&folder.checkpoint(generation), deadline)
    }
}
