//! Teban's games in the terminal: full screen, line mode and the `query` interface.
//!
//! A program with games of its own needs only a `main` that hands over its catalog. Its name on
//! the command line and its data folder follow the name of its binary.
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     teban_cli::run(teban_engine::Catalog::builtin())
//! }
//! ```

mod arena;
mod commands;
mod context;
mod extras;
mod failure;
mod hooks;
mod line;
mod listings;
mod pbrain;
mod query;
mod screens;
mod session;
mod settings;
mod solve;
mod store;
mod study;
mod table;
#[cfg(test)]
mod testing;
mod thinker;
mod ui;
mod usage;
mod wording;

use std::io::{self, Write};
use std::process::ExitCode;

use teban_engine::{Catalog, Lang, Text, text};

use crate::commands::Cli;
use crate::context::Context;
use crate::failure::Failure;
use crate::store::Store;

/// Runs the command line of this process over the games of `catalog`.
pub fn run(catalog: Catalog) -> ExitCode {
    let cli: Cli = usage::parse(Vec::new());
    let mut context = Context::new(catalog, &cli.appearance);
    let result = cli.run(&mut context);
    conclude(&context, result)
}

/// What Teban's own programs share. It is no part of the API, and changes with any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::commands::{command, parse_option};
    pub use crate::pbrain::{command as pbrain_command, run as run_pbrain};
    pub use crate::store::{read_bounded, write_file};
    pub use crate::study::{Studio, is_pasted, read_input, reader};
    pub use crate::usage::parse as parse_arguments;
}

/// Reports what is left to report of a command.
fn conclude(context: &Context, result: Result<(), Failure>) -> ExitCode {
    print_notices(&context.store, context.lang());
    let Err(Failure::Refused(cause)) = result else {
        return ExitCode::SUCCESS;
    };
    complain(&text!("error: {cause}", "エラー: {cause}", "错误：{cause}"; cause), context.lang());
    ExitCode::FAILURE
}

fn print_notices(store: &Store, lang: Lang) {
    store.take_notices().iter().for_each(|notice| complain(notice, lang));
}

fn complain(text: &Text, lang: Lang) {
    // With standard error closed there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{}", wording::printable(text.get(lang)));
}
