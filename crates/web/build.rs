//! Lists the page's files for embedding, and builds the five games to wasm.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

#[cfg(feature = "games")]
#[path = "src/wasm_build.rs"]
mod wasm_build;

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(teban_games)");
    if cfg!(feature = "site") && env::var("CARGO_CFG_TARGET_ARCH").as_deref() != Ok("wasm32") {
        list_page()?;
    }
    // Without the `games` feature, the inner build is spared a second copy of the generator.
    #[cfg(feature = "games")]
    wasm_build::build_with(&[
        "--no-default-features",
        "--features=site",
        "--config=profile.teban-wasm.lto='fat'",
        "--config=profile.teban-wasm.codegen-units=1",
        "--",
        "--cfg=teban_games",
    ]);
    Ok(())
}

fn list_page() -> io::Result<()> {
    let folder = |name| PathBuf::from(env::var_os(name).expect("cargo sets it"));
    let crate_folder = folder("CARGO_MANIFEST_DIR");
    let page = crate_folder.ancestors().nth(2).unwrap_or(&crate_folder).join("assets").join("site");
    println!("cargo::rerun-if-changed={}", page.display());
    let mut table = String::new();
    list_folder(&page, "", &mut table)?;
    fs::write(folder("OUT_DIR").join("page.rs"), format!("&[{table}]"))
}

fn list_folder(folder: &Path, prefix: &str, table: &mut String) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let address = format!("{prefix}{name}");
        if path.is_dir() {
            list_folder(&path, &format!("{address}/"), table)?;
        } else if !name.starts_with('.') && !name.ends_with(".d.ts") {
            writeln!(table, "({address:?}, include_bytes!({path:?})),").map_err(io::Error::other)?;
        }
    }
    Ok(())
}
