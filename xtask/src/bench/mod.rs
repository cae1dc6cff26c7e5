//! `cargo xtask bench`: the figures of docs/performance.md.

mod learner;
mod speed;
mod verify;

use anyhow::Result;

use crate::shephy::trial::Trial;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Bench {
    #[command(subcommand)]
    subject: Option<Subject>,
    #[command(flatten)]
    speed: speed::Speed,
}

#[derive(clap::Subcommand)]
enum Subject {
    /// The Shephy player's wins, speed and calibration.
    Shephy(Trial),
    /// How fast the tic-tac-toe learner learns.
    Learner(learner::Learner),
    /// Reading and checking records, and seeking in a long one.
    Verify,
}

impl Bench {
    pub fn run(self) -> Result<()> {
        match self.subject {
            None => self.speed.run(),
            Some(Subject::Learner(learner)) => learner.run(),
            Some(Subject::Shephy(trial)) => trial.run(),
            Some(Subject::Verify) => verify::run(),
        }
    }
}
