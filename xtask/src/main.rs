//! Project tasks: `cargo xtask --help` lists them.

mod bench;
mod browser;
mod checks;
mod gomoku;
mod logs;
mod new;
mod postgres;
mod release;
mod shell;
mod shephy;
mod tutorial;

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
    /// Run only the tests that play the site in a browser.
    TestBrowser,
    /// Run the formatters' checks, the linters and the type checker.
    Lint,
    /// Start a game of your own: a crate with every frontend, and the tutorial's rules to replace.
    New(new::New),
    /// Add a saved game to the recorded logs, and write its snapshot.
    AddLog(logs::AddLog),
    /// Measure playouts and tree search, beside OpenSpiel if it is installed.
    Bench(bench::Bench),
    /// Train an opponent's weights.
    #[command(subcommand)]
    Train(Train),
    /// Play two gomoku engines against each other.
    Match(gomoku::Arena),
    /// Print level gomoku openings, none a mirror of another.
    GomokuOpenings(gomoku::MakeOpenings),
    /// Mine the starter set of puzzles from self-play games.
    MinePuzzles(gomoku::MinePuzzles),
    /// Tune the margins of the gomoku search by self-play.
    TuneGomoku(gomoku::Tune),
    /// Check that the gomoku engine searches the same tree natively and in WebAssembly.
    CheckGomoku,
    /// Play the gomoku engine against a copy that makes the opening's choices at random.
    MatchOpenings(gomoku::OpeningMatch),
    /// Measure the gomoku engine's nodes a second, native and in WebAssembly.
    BenchGomoku(gomoku::Speed),
    /// Pack the programs, the site, shell completions and man pages into target/dist.
    Dist,
    /// Check with cargo-semver-checks that the API of an earlier commit still works.
    #[command(alias = "semver-checks")]
    Semver(release::Semver),
    /// Check that the code compiles for Windows and macOS.
    CheckTargets,
    /// Check that the code compiles with the oldest Rust supported.
    CheckOldest(release::CheckOldest),
}

#[derive(clap::Subcommand)]
enum Train {
    /// The gomoku engine's network, from self-play.
    Gomoku(gomoku::Train),
    /// The Shephy player's networks.
    Shephy(shephy::Train),
}

impl Task {
    /// Whether it measures or computes in this process, and so must not run in a debug build.
    fn needs_optimising(&self) -> bool {
        match self {
            Task::Bench(task) => !task.builds_itself(),
            Task::BenchGomoku(_)
            | Task::GomokuOpenings(_)
            | Task::Match(_)
            | Task::MatchOpenings(_)
            | Task::MinePuzzles(_)
            | Task::Train(_)
            | Task::TuneGomoku(_) => true,
            _ => false,
        }
    }
}

fn main() -> Result<()> {
    let task = Task::parse();
    if cfg!(debug_assertions) && task.needs_optimising() {
        return shell::rerun_optimised();
    }
    match task {
        Task::Build { release } => checks::build(release),
        Task::Test => checks::test(),
        Task::TestBrowser => browser::test(),
        Task::Lint => checks::lint(),
        Task::New(task) => task.run(),
        Task::AddLog(task) => task.run(),
        Task::CheckGomoku => gomoku::check_wasm(),
        Task::MatchOpenings(task) => task.run(),
        Task::Dist => release::dist(),
        Task::Semver(task) => task.run(),
        Task::CheckTargets => release::check_targets(),
        Task::CheckOldest(task) => task.run(),
        Task::Match(task) => task.run(),
        Task::GomokuOpenings(task) => task.run(),
        Task::MinePuzzles(task) => task.run(),
        Task::TuneGomoku(task) => task.run(),
        Task::Bench(task) => task.run(),
        Task::BenchGomoku(task) => task.run(),
        Task::Train(Train::Gomoku(task)) => task.run(),
        Task::Train(Train::Shephy(task)) => task.run(),
    }
}
