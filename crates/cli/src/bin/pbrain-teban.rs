//! Teban's gomoku engine for Gomocup boards and match managers.

use std::io::{self, BufReader};
use std::process::ExitCode;

fn main() -> ExitCode {
    match teban_cli::pbrain::serve(BufReader::new(io::stdin()), io::stdout().lock()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("pbrain-teban: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
