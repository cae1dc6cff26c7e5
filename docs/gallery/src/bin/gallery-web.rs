fn main() -> std::process::ExitCode {
    teban_web::run(teban_web::site!("Gallery"))
}
