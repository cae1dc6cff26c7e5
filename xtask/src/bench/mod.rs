//! `cargo xtask bench`: the figures of docs/performance.md.

mod books;
mod learner;
mod library;
mod poker;
mod rooms;
mod speed;
mod verify;

use anyhow::Result;

use crate::browser;
use crate::shell::{cargo, run};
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
    /// What rooms cost the server, beside boardgame.io if it is installed, and whether kills lose a move.
    Rooms(rooms::Rooms),
    /// Opening books of 100,000 and 400,000 moves.
    Books,
    /// Importing 20,000 and 200,000 games, and looking a position up among them.
    Library,
    /// The same with 20,000 games in Chromium.
    LibraryPage,
    /// Solving Kuhn and Leduc poker, beside OpenSpiel if it is installed.
    Poker(poker::Poker),
}

impl Bench {
    /// Whether it builds the programs that it measures, and so need not be optimised first.
    pub fn builds_itself(&self) -> bool {
        matches!(self.subject, Some(Subject::Rooms(_) | Subject::LibraryPage))
    }

    pub fn run(self) -> Result<()> {
        match self.subject {
            None => self.speed.run(),
            Some(Subject::Learner(learner)) => learner.run(),
            Some(Subject::Shephy(trial)) => trial.run(),
            Some(Subject::Rooms(rooms)) => rooms.run(),
            Some(Subject::Verify) => verify::run(),
            Some(Subject::Books) => books::run(),
            Some(Subject::Library) => library::run(),
            Some(Subject::LibraryPage) => {
                run(&mut cargo("build --package teban-web"))?;
                browser::run_script("teban-web", "library.bench.js")
            }
            Some(Subject::Poker(poker)) => poker.run(),
        }
    }
}

/// Leaves the figures sorted. There must be at least one.
fn median<T: Copy + PartialOrd>(figures: &mut [T]) -> T {
    figures.sort_by(|a, b| a.partial_cmp(b).expect("a measurement is a number"));
    figures[figures.len() / 2]
}
