//! Watches, verifies, reviews and converts saved games.
//!
//! A program with games of its own needs only a `main` that hands over its catalog. Named
//! `NAME-replay`, it lists the games that `NAME` has saved.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     teban_replay::run(teban_engine::Catalog::builtin())
//! }
//! ```

mod commands;
mod convert;
mod explore;
mod gathering;
mod output;
mod review;
mod reviews;
mod source;
mod verify;
mod watch;

use std::process::ExitCode;

use teban_cli::__private::{Studio, complain, parse_arguments};
use teban_engine::{Catalog, tr};

use crate::commands::Cli;
use crate::output::Failure;

/// Runs the command line of this process over the games of `catalog`.
pub fn run(catalog: Catalog) -> ExitCode {
    let cli: Cli = parse_arguments();
    let mut studio = Studio::new(catalog, cli.lang, cli.ascii);
    match cli.run(&mut studio) {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(Failure::Refused(cause)) => {
            complain(&tr!("error: {cause}"; cause), studio.lang());
            ExitCode::FAILURE
        }
    }
}

/// What Teban's own programs share. It is no part of the API, and changes with any release.
#[doc(hidden)]
pub mod __private {
    /// The description of the command line, for shell completions and man pages.
    pub fn command() -> clap::Command {
        <crate::Cli as clap::CommandFactory>::command()
    }
}
