//! The `teban-replay` command.

fn main() -> std::process::ExitCode {
    teban_replay::run(teban_engine::Catalog::builtin())
}
