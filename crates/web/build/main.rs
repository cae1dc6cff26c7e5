//! Lists the page's files for embedding, and builds and packs the five games' wasm.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

#[cfg(feature = "games")]
mod order;
#[cfg(feature = "games")]
mod pack;
#[cfg(feature = "games")]
mod parts;
#[cfg(feature = "games")]
#[path = "../src/wasm_build.rs"]
mod wasm_build;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rustc-check-cfg=cfg(teban_games)");
    if cfg!(feature = "site") && env::var("CARGO_CFG_TARGET_ARCH").as_deref() != Ok("wasm32") {
        list_page()?;
    }
    // Without the `games` feature, the inner build is spared a second copy of the generator.
    #[cfg(feature = "games")]
    build_games()?;
    Ok(())
}

#[cfg(feature = "games")]
fn build_games() -> io::Result<()> {
    let cargo_args = [
        "--no-default-features",
        "--features=site",
        "--config=profile.teban-wasm.lto='fat'",
        "--config=profile.teban-wasm.codegen-units=1",
        "--config=profile.teban-wasm.opt-level='z'",
        "--",
        "--cfg=teban_games",
        // Keeps the names and places of the statics.
        "-Clink-arg=--emit-relocs",
    ];
    wasm_build::build_with(&cargo_args, pack::pack);
    let out = folder("OUT_DIR");
    let parts = parts::PARTS.iter().map(|&(game, _)| (game.to_owned(), parts::path(&out, game)));
    write_table(&out.join("parts.rs"), &parts.filter(|(_, path)| path.exists()).collect::<Vec<_>>())
}

fn folder(variable: &str) -> PathBuf {
    env::var_os(variable).expect("cargo sets it").into()
}

fn list_page() -> io::Result<()> {
    let crate_folder = folder("CARGO_MANIFEST_DIR");
    let page = crate_folder.ancestors().nth(2).unwrap_or(&crate_folder).join("assets").join("site");
    println!("cargo::rerun-if-changed={}", page.display());
    let mut files = Vec::new();
    list_folder(&page, "", &mut files)?;
    write_table(&folder("OUT_DIR").join("page.rs"), &files)
}

fn list_folder(folder: &Path, prefix: &str, files: &mut Vec<(String, PathBuf)>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let address = format!("{prefix}{name}");
        if path.is_dir() {
            list_folder(&path, &format!("{address}/"), files)?;
        } else if !name.starts_with('.') && !name.ends_with(".d.ts") {
            files.push((address, path));
        }
    }
    Ok(())
}

/// Writes an expression that embeds each file under its name.
fn write_table(table: &Path, files: &[(String, PathBuf)]) -> io::Result<()> {
    let rows: Vec<String> = files.iter().map(|(name, path)| format!("({name:?}, include_bytes!({path:?}))")).collect();
    fs::write(table, format!("&[{}]", rows.join(",\n")))
}
