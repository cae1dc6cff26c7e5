//! Solving the gallery's poker, beside OpenSpiel's CFR+.

#[path = "../../../docs/gallery/src/leduc.rs"]
mod leduc;

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use teban_engine::solver::equilibrium;
use teban_engine::{Options, start};

use super::median;

/// The exploitability to reach, in chips a hand.
const TARGET: f64 = 0.001;
const ROUNDS: usize = 5;

#[derive(clap::Args)]
pub struct Poker {
    /// The Python that has the package open-spiel.
    #[arg(long, default_value = "python3")]
    python: String,
}

impl Poker {
    pub fn run(self) -> Result<()> {
        for variant in ["kuhn", "leduc"] {
            let game: leduc::Leduc = start(&Options::new().with("variant", variant))?;
            let solve = || equilibrium(&game, &[], usize::MAX, TARGET)?.context("poker has secrets");
            let mut seconds = Vec::new();
            for _ in 0..ROUNDS {
                let began = Instant::now();
                solve()?;
                seconds.push(began.elapsed().as_secs_f64());
            }
            let (found, ours) = (solve()?, median(&mut seconds));
            println!(
                "{variant}: value {:.4}, exploitability {:.5}, {} iterations, {:.1} ms",
                found.scores[0],
                found.exploitability,
                found.iterations,
                ours * 1e3
            );
            match self.open_spiel(variant) {
                Some((iterations, theirs)) => {
                    println!("  OpenSpiel: {iterations} iterations, {:.1} ms; ratio {:.1}", theirs * 1e3, theirs / ours)
                }
                None => println!("  For the comparison, run `{} -m pip install open-spiel`.", self.python),
            }
        }
        Ok(())
    }

    /// Its iterations and seconds, if it is installed.
    fn open_spiel(&self, variant: &str) -> Option<(u32, f64)> {
        let script = ["-c", include_str!("open_spiel_poker.py"), variant, &TARGET.to_string()];
        serde_json::from_slice(&Command::new(&self.python).args(script).output().ok()?.stdout).ok()
    }
}
