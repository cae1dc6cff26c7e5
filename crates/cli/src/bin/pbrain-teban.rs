//! Teban's gomoku engine for Gomocup boards and match managers.

fn main() -> std::process::ExitCode {
    teban_cli::__private::run_pbrain()
}
