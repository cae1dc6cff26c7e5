fn main() -> std::process::ExitCode {
    teban_cli::run(gallery::catalog())
}
