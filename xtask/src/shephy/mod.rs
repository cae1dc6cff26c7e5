//! `cargo xtask train shephy`, which makes the Shephy player's weights, and the bench that tries them.

mod starts;
mod train;
pub mod trial;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use teban_engine::games::Shephy;
use teban_engine::opponents::shephy_training::Network;
use teban_engine::{Options, start};

/// Each mode has a network of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Mode {
    Standard,
    Challenge,
}

impl Mode {
    fn id(self) -> &'static str {
        match self {
            Mode::Standard => "standard",
            Mode::Challenge => "challenge",
        }
    }

    /// The cards that the built-in weights were trained on, in millions.
    fn usual_millions(self) -> u64 {
        match self {
            Mode::Standard => 50,
            Mode::Challenge => 10,
        }
    }

    fn opening(self) -> Shephy {
        start(&Options::new().with("mode", self.id())).expect("the mode is one of the game's own")
    }
}

#[derive(clap::Args)]
pub struct Train {
    /// Train one mode only
    #[arg(long)]
    mode: Option<Mode>,
    /// How many million cards to play [default: as many as for the built-in weights]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..1_000_000))]
    millions: Option<u64>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The folder to write to [default: the engine's, replacing the built-in weights]
    #[arg(long)]
    out: Option<PathBuf>,
}

impl Train {
    pub fn run(self) -> Result<()> {
        let built_in = crate::shell::root().join("crates/engine/src/opponents/shephy");
        let folder = self.out.unwrap_or(built_in);
        std::fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
        for mode in self.mode.map_or(vec![Mode::Standard, Mode::Challenge], |mode| vec![mode]) {
            let began = Instant::now();
            let watch = |cards: u64, network: &Network| {
                let (value, seconds) = (train::greedy_value(mode, network), began.elapsed().as_secs());
                println!(
                    "{}: {:>4} million cards, {seconds:>4} s, mean value {value:.4}",
                    mode.id(),
                    cards / 1_000_000
                );
            };
            let cards = self.millions.unwrap_or(mode.usual_millions()) * 1_000_000;
            let network = train::train(mode, cards, self.seed, watch);
            let path = folder.join(format!("{}.weights", mode.id()));
            std::fs::write(&path, network.to_bytes()).with_context(|| format!("cannot write {}", path.display()))?;
            println!("wrote {}", path.display());
        }
        Ok(())
    }
}
