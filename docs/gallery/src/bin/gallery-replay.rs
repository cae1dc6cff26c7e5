fn main() -> std::process::ExitCode {
    teban_replay::run(gallery::catalog())
}
