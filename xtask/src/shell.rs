//! Running other programs from the root of the workspace.

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub const WASM: &str = "wasm32-unknown-unknown";

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lives inside the workspace")
}

/// Where cargo builds, which is above this task's own profile.
pub fn target_folder() -> Result<PathBuf> {
    env::current_exe()?.ancestors().nth(2).map(Path::to_owned).context("xtask was not started by cargo")
}

/// The cargo that is running this task, with `args` split at spaces.
pub fn cargo(args: &str) -> Command {
    outside_xtask(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()), args)
}

/// A program as it would run from a shell at the root.
pub fn outside_xtask(program: impl AsRef<OsStr>, args: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root()).args(args.split_whitespace());
    // These describe xtask's own package. Build scripts that watch them would run again each time.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
            command.env_remove(name);
        }
    }
    command
}

/// The same command at the lowest priority, on Unix.
pub fn nicely(command: &Command) -> Command {
    let mut nice = Command::new("nice");
    nice.args(["-n", "19"]).arg(command.get_program()).args(command.get_args());
    nice.current_dir(command.get_current_dir().unwrap_or(root()));
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => nice.env(name, value),
            None => nice.env_remove(name),
        };
    }
    nice
}

pub fn run(command: &mut Command) -> Result<()> {
    let words: Vec<_> =
        [command.get_program()].into_iter().chain(command.get_args()).map(|word| word.to_string_lossy()).collect();
    let line = words.join(" ");
    let status = command.status().with_context(|| format!("could not start `{line}`"))?;
    ensure!(status.success(), "`{line}` failed ({status})");
    Ok(())
}

/// Says that a check is left out, which in CI is a failure.
pub fn skip(what: &str, why: &str) -> Result<()> {
    ensure!(env::var("CI").as_deref() != Ok("true"), "CI requires {what}, but {why}");
    println!("SKIPPED {what}: {why}.");
    Ok(())
}

/// Runs this task again from a release build, in the same folder and with the same arguments.
pub fn rerun_optimised() -> Result<()> {
    let mut command = cargo("run --quiet --release --package xtask --manifest-path");
    run(command.arg(root().join("Cargo.toml")).arg("--").args(env::args_os().skip(1)).current_dir(env::current_dir()?))
}

/// Installs the standard library for a target, if it is missing.
pub fn add_target(target: &str) -> Result<()> {
    let rustc = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
    let found = Command::new(rustc).args(["--print", "target-libdir", "--target", target]).output()?;
    if Path::new(String::from_utf8_lossy(&found.stdout).trim()).is_dir() {
        return Ok(());
    }
    run(Command::new("rustup").args(["target", "add", target]))
}
