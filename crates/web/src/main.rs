//! Serves the site of Teban's five games and its rooms, or exports the site.

fn main() -> std::process::ExitCode {
    teban_web::run(teban_web::site!("Teban").__with_weights_apart())
}
