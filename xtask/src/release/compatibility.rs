//! Whether the code suits other systems, the oldest compiler, and programs written for an earlier commit.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{add_target, cargo, outside_xtask, run, target_folder};

const OTHER_SYSTEMS: [&str; 2] = ["x86_64-pc-windows-gnu", "aarch64-apple-darwin"];
const OLDEST_RUST: &str = env!("CARGO_PKG_RUST_VERSION");
const CHECK_PRODUCT: &str = "check --locked --workspace --exclude xtask";

/// Type-checks the four crates for Windows and macOS, which needs no C compiler or linker of theirs.
pub fn check_targets() -> Result<()> {
    OTHER_SYSTEMS.into_iter().try_for_each(add_target)?;
    let mut check = cargo(CHECK_PRODUCT);
    check.args(OTHER_SYSTEMS.map(|target| format!("--target={target}")));
    // Nothing is linked, so the C of SQLite and TLS goes to tools that do nothing.
    check.envs([("TARGET_CC", "true"), ("TARGET_AR", "true")]);
    // A folder of its own keeps their empty output from a real build.
    run(check.arg("--target-dir").arg(target_folder()?.join("other-systems")).env("TEBAN_SKIP_WASM", "1"))
}

#[derive(clap::Args)]
pub struct CheckOldest {
    /// The folder that holds that Rust's cargo and rustc [default: rustup's, installed if it is missing]
    #[arg(long, value_name = "FOLDER")]
    bin: Option<PathBuf>,
}

impl CheckOldest {
    pub fn run(self) -> Result<()> {
        let bin = self.bin.map_or_else(oldest_from_rustup, |bin| Ok(std::path::absolute(bin)?))?;
        let rustc = bin.join("rustc");
        let version = Command::new(&rustc).arg("--version").output();
        let version =
            String::from_utf8(version.with_context(|| format!("could not start {}", rustc.display()))?.stdout)?;
        let version = version.trim();
        ensure!(version.starts_with(&format!("rustc {OLDEST_RUST}.")), "expected Rust {OLDEST_RUST}, not {version}");
        let mut check = outside_xtask(bin.join("cargo"), CHECK_PRODUCT);
        check.arg("--target-dir").arg(target_folder()?.join("oldest"));
        run(check.env("RUSTC", rustc).env("TEBAN_SKIP_WASM", "1"))
    }
}

fn oldest_from_rustup() -> Result<PathBuf> {
    run(Command::new("rustup").args(["toolchain", "install", OLDEST_RUST, "--profile=minimal", "--no-self-update"]))
        .context("rustup cannot install the oldest Rust; name a copy of it with --bin")?;
    let found = Command::new("rustup").args(["which", "rustc", "--toolchain", OLDEST_RUST]).output()?;
    let rustc = String::from_utf8(found.stdout)?;
    Path::new(rustc.trim()).parent().map(Path::to_owned).context("rustup did not say where rustc is")
}

#[derive(clap::Args)]
pub struct Semver {
    /// The commit or tag whose API must still work.
    baseline: String,
}

impl Semver {
    pub fn run(self) -> Result<()> {
        let tools = target_folder()?.join("tools");
        let others = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(env::split_paths(&others).chain([tools.join("bin")]))?;
        let mut probe = cargo("semver-checks --version");
        if !probe.env("PATH", &path).output().is_ok_and(|output| output.status.success()) {
            // Unoptimised, it builds in a fraction of the time and is quick enough.
            run(cargo("install --locked --debug cargo-semver-checks --root").arg(&tools))?;
        }
        // No version number excuses a break, so every release is checked as a minor one.
        let mut check = cargo("semver-checks --workspace --exclude xtask --release-type minor --baseline-rev");
        run(check.arg(self.baseline).env("PATH", &path).env("TEBAN_SKIP_WASM", "1"))
    }
}
