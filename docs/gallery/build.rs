fn main() {
    teban_web::build_wasm()
}
