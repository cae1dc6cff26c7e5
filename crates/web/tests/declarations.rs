//! The declarations that `tsc` checks the page against are those of the wasm's real exports.
#![cfg(feature = "games")]

use std::{env, fs};

const KEPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/site/app/wasm/teban.d.ts");
const REWRITE: &str = "TEBAN_DECLARE=1 cargo test -p teban-web --test declarations";
const LOADER: &str = "export default function init(how: { module_or_path: WebAssembly.Module }): Promise<{ memory: WebAssembly.Memory }>;";

#[test]
fn the_declarations_match_the_exports() {
    let generated = fs::read_to_string(concat!(env!("OUT_DIR"), "/teban.d.ts")).expect("the wasm was built");
    // What follows lists the raw exports, in an order that changes from build to build.
    let (exports, _) = generated.split_once("export type InitInput").unwrap();
    let wanted = format!("// Written by `{REWRITE}`.\n{exports}{LOADER}\n");
    if env::var_os("TEBAN_DECLARE").is_some() {
        fs::write(KEPT, &wanted).unwrap();
    }
    assert!(fs::read_to_string(KEPT).unwrap() == wanted, "the exports have changed: run `{REWRITE}`");
}
