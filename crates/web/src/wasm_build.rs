//! Compiles the library of the package being built to wasm, from its build script.

use std::error::Error;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const PROFILE: &str = "teban-wasm";
/// Set when clippy or rust-analyzer runs the build, or by hand. None of them needs the wasm.
const SKIP_WHEN_SET: [&str; 3] = ["TEBAN_SKIP_WASM", "CLIPPY_ARGS", "RA_RUSTC_WRAPPER"];

pub(crate) type Result<T> = std::result::Result<T, Box<dyn Error>>;
/// What to do after wasm-bindgen, given the module as it was linked and `OUT_DIR`.
type Finish = fn(linked: &Path, out: &Path) -> Result<()>;

/// Leaves `teban.js`, `teban_bg.wasm` and `teban-missing.txt` in `OUT_DIR`. The last is empty, or
/// says why the other two cannot be used. `teban-catalog.rs` names the library's catalog.
pub(crate) fn build_with(cargo_args: &[&str], finish: Finish) {
    if env::var("CARGO_CFG_TARGET_ARCH").as_deref() == Ok("wasm32") {
        // This is the inner build itself.
        println!("cargo::rerun-if-env-changed=TEBAN_SKIP_WASM");
    } else if let Err(error) = build(cargo_args, finish) {
        panic!("the wasm build failed: {error}");
    }
}

fn build(cargo_args: &[&str], finish: Finish) -> Result<()> {
    let out = PathBuf::from(variable("OUT_DIR")?);
    let missing = reason_to_skip()?;
    if missing.is_none() {
        bind(&compile(&out, cargo_args)?, &out, finish)?;
    }
    for file in [out.join("teban.js"), out.join("teban_bg.wasm")].iter().filter(|file| !file.exists()) {
        fs::write(file, "")?;
    }
    let catalog = format!("{{ #[allow(unused_imports)] use ::{}::*; __teban_catalog }}", library_name()?);
    fs::write(out.join("teban-catalog.rs"), catalog)?;
    Ok(fs::write(out.join("teban-missing.txt"), missing.unwrap_or_default())?)
}

fn reason_to_skip() -> Result<Option<String>> {
    for name in SKIP_WHEN_SET {
        println!("cargo::rerun-if-env-changed={name}");
        if env::var_os(name).is_some() {
            return Ok(Some(format!("this program was built with {name} set, so it has no wasm; build it without")));
        }
    }
    if cargo_only_checks() {
        run_again_next_time();
        return Ok(Some("this program was only checked, so it has no wasm; build it again".to_owned()));
    }
    let asked = Command::new(variable("RUSTC")?).args(["--print", "target-libdir", "--target", TARGET]).output()?;
    let libraries = PathBuf::from(String::from_utf8(asked.stdout)?.trim());
    if fs::read_dir(&libraries).is_ok_and(|mut files| files.next().is_some()) {
        return Ok(None);
    }
    run_again_next_time();
    let reason = format!("the site needs Rust's wasm target: run `rustup target add {TARGET}`, then build again");
    println!("cargo::warning={reason}");
    Ok(Some(reason))
}

/// Cargo does not tell a build script its command, but on Linux the parent process does.
fn cargo_only_checks() -> bool {
    let command = || {
        let status = fs::read_to_string("/proc/self/status").ok()?;
        let parent = status.lines().find_map(|line| line.strip_prefix("PPid:"))?.trim();
        let words = fs::read_to_string(format!("/proc/{parent}/cmdline")).ok()?;
        words.split('\0').nth(1).map(str::to_owned)
    };
    matches!(command().as_deref(), Some("check" | "c" | "doc" | "d" | "fix"))
}

/// Cargo takes a path that is not there for one that has changed.
fn run_again_next_time() {
    println!("cargo::rerun-if-changed=a-file-that-is-never-there");
}

/// Runs cargo in a target folder of its own, since the outer cargo holds the lock on the usual one.
fn compile(out: &Path, cargo_args: &[&str]) -> Result<PathBuf> {
    // Above OUT_DIR, whose name changes with the features in use, so that those builds share it.
    let target_folder = out.ancestors().nth(3).unwrap_or(out).join("wasm");
    let manifest = Path::new(&variable("CARGO_MANIFEST_DIR")?).join("Cargo.toml");
    let mut cargo = Command::new(variable("CARGO")?);
    cargo.args(["rustc", "--lib", "--crate-type=cdylib", "--target", TARGET, "--profile", PROFILE]);
    cargo.arg("--manifest-path").arg(&manifest).arg("--target-dir").arg(&target_folder);
    // The same in every outer profile, so that the wasm that is tested is the one that is shipped.
    let settings = ["inherits='release'", "opt-level=3", "panic='abort'", "strip='debuginfo'", "lto=false"];
    // These are most of the download. A game's search is compiled into the game's own crate, and stays fast.
    let small = ["teban-engine", "teban-web", "serde_json"].map(|name| format!("package.{name}.opt-level='z'"));
    for setting in settings.into_iter().chain(small.iter().map(String::as_str)) {
        cargo.arg("--config").arg(format!("profile.{PROFILE}.{setting}"));
    }
    for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("CARGO_FEATURE_")) {
        cargo.env_remove(name);
    }
    cargo.env("CARGO_BUILD_BUILD_DIR", &target_folder).env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128");
    let ran = cargo.args(cargo_args).output()?;
    if !ran.status.success() {
        return Err(String::from_utf8_lossy(&ran.stderr).into());
    }
    let name = library_name()?;
    let wasm = target_folder.join(TARGET).join(PROFILE).join(format!("{name}.wasm"));
    let sources = fs::read_to_string(wasm.with_extension("d"))
        .map_err(|error| format!("{}: {error}; the library must keep its package's name", wasm.display()))?;
    watch(&sources, &target_folder);
    println!("cargo::rerun-if-changed={}", manifest.display());
    Ok(wasm)
}

/// Asks to be run again when any file in cargo's `output: source source` list changes.
fn watch(dep_info: &str, target_folder: &Path) {
    let sources = dep_info.split_once(": ").map_or("", |(_, sources)| sources).replace("\\ ", "\0");
    let sources = sources.split_whitespace().map(|source| source.replace('\0', " "));
    // What this very run generated would look changed to the next one.
    for source in sources.filter(|source| !Path::new(source).starts_with(target_folder)) {
        println!("cargo::rerun-if-changed={source}");
    }
}

fn bind(wasm: &Path, out: &Path, finish: Finish) -> Result<()> {
    let modified = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    let stamp = out.join("teban-bound");
    if modified(&stamp) > modified(wasm).max(modified(&env::current_exe()?)) {
        return Ok(());
    }
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("teban").typescript(true).web(true)?.omit_default_module_path(false);
    bindgen.remove_name_section(true).remove_producers_section(true).generate(out)?;
    finish(wasm, out)?;
    Ok(fs::write(stamp, "bound")?)
}

fn library_name() -> Result<String> {
    Ok(variable("CARGO_PKG_NAME")?.to_string_lossy().replace('-', "_"))
}

fn variable(name: &str) -> Result<OsString> {
    env::var_os(name).ok_or_else(|| format!("{name} is not set; call this from a build script").into())
}
