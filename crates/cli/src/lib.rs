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

mod commands;
mod scene;
mod screens;
mod sitting;
mod store;
#[cfg(test)]
mod testing;
mod ui;

use std::process::ExitCode;

use teban_engine::{Catalog, tr};

use crate::commands::{Cli, usage};
use crate::store::context::Context;
use crate::store::failure::Failure;
use crate::store::notices::{complain, print_notices};

/// Runs the command line of this process over the games of `catalog`.
pub fn run(catalog: Catalog) -> ExitCode {
    let cli: Cli = usage::parse();
    let mut context = Context::new(catalog, &cli.appearance);
    let result = cli.run(&mut context);
    conclude(&context, result)
}

/// What Teban's own programs share. It is no part of the API, and changes with any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::commands::pbrain::{command as pbrain_command, run as run_pbrain};
    pub use crate::commands::studio::{Studio, at_main_end};
    pub use crate::commands::usage::parse as parse_arguments;
    pub use crate::commands::{command, parse_option};
    pub use crate::store::collections::index;
    pub use crate::store::context::parse_lang;
    pub use crate::store::input::{FileArgs, check_output, is_pasted, open_input, read_input};
    pub use crate::store::notices::complain;
    pub use crate::store::{read_bounded, write_file};
    pub use crate::ui::columns;
    pub use crate::ui::wording::{continuations, printable};
}

/// Reports what is left to report of a command.
fn conclude(context: &Context, result: Result<(), Failure>) -> ExitCode {
    print_notices(&context.store, context.lang());
    let Err(Failure::Refused(cause)) = result else {
        return ExitCode::SUCCESS;
    };
    complain(&tr!("error: {cause}"; cause), context.lang());
    ExitCode::FAILURE
}
