//! Serves the site of Teban's five games and its rooms, or exports the site.

fn main() -> std::process::ExitCode {
    let site = teban_web::site!("Teban").__with_parts(include!(concat!(env!("OUT_DIR"), "/parts.rs")));
    teban_web::run(site)
}
