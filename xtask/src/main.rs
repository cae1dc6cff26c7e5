//! Project tasks: `cargo xtask --help` lists them.

mod bench;
mod checks;
mod logs;
mod shell;
mod shephy;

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
    /// Measure playouts and tree search, beside OpenSpiel if it is installed.
    Bench(bench::Bench),
    /// Train an opponent's weights.
    Train(shephy::Train),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Build { release } => checks::build(release),
        Task::Test => checks::test(),
        Task::Lint => checks::lint(),
        Task::AddLog(task) => task.run(),
        Task::Bench(_) | Task::Train(_) if cfg!(debug_assertions) => shell::rerun_optimised(),
        Task::Bench(task) => task.run(),
        Task::Train(task) => task.run(),
    }
}
