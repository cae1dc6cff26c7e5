//! Serves or exports the site of Teban's five games.

fn main() -> std::process::ExitCode {
    teban_web::run(teban_web::site!("Teban"))
}
