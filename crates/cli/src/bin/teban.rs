//! Plays Teban's five games in the terminal.

fn main() -> std::process::ExitCode {
    teban_cli::run(teban_engine::Catalog::builtin())
}
