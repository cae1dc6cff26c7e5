//! Teban's games in the terminal.

pub mod pbrain;
mod query;

use std::io;
use std::process::ExitCode;

use teban_engine::Catalog;

/// Runs the `teban` command line over the games of `catalog`.
pub fn run(catalog: Catalog) -> ExitCode {
    match query::serve(&catalog, io::stdin().lock(), io::stdout().lock()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) => ExitCode::FAILURE,
    }
}
