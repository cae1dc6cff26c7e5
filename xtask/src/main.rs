//! Project tasks: `cargo xtask --help` lists them.

mod checks;
mod logs;
mod shell;

use anyhow::Result;
use clap::Parser;

/// Builds, tests, benchmarks and trains Teban.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build every crate.
    Build {
        /// Optimise fully.
        #[arg(long)]
        release: bool,
    },
    /// Run every test.
    Test,
    /// Run the formatters' checks, the linters and the type checker.
    Lint,
    /// Add a saved game to the recorded logs, and write its snapshot.
    AddLog(logs::AddLog),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Build { release } => checks::build(release),
        Task::Test => checks::test(),
        Task::Lint => checks::lint(),
        Task::AddLog(task) => task.run(),
    }
}
