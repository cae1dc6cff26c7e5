//! Building, testing and linting the whole workspace.

use std::process::Command;
use std::{fs, thread};

use anyhow::Result;

use crate::browser;
use crate::gomoku::check_wasm;
use crate::postgres::Postgres;
use crate::shell::{WASM, add_target, cargo, nicely, root, run, skip, target_folder};

const GALLERY: &str = "docs/gallery";

pub fn build(release: bool) -> Result<()> {
    add_target(WASM)?;
    run(cargo("build --workspace").args(release.then_some("--release")))
}

pub fn test() -> Result<()> {
    add_target(WASM)?;
    run(&mut cargo("test --workspace"))?;
    test_on_postgres()?;
    if !cfg!(unix) {
        return browser::test_built().and_then(|()| check_wasm());
    }
    while_building(&cargo("test --workspace --test tutorial -- --ignored"), browser::test_built)?;
    while_building(&in_gallery("test")?, || browser::run_script("connect-four-web", "outside.js").and(check_wasm()))?;
    browser::run_script("gallery-web", "gallery.js")
}

/// The build takes only the time that the tests leave, so that it cannot make them late.
fn while_building(build: &Command, tests: impl FnOnce() -> Result<()>) -> Result<()> {
    together(tests, || run(&mut nicely(build)))
}

fn together(first: impl FnOnce() -> Result<()>, second: impl FnOnce() -> Result<()> + Send) -> Result<()> {
    thread::scope(|scope| {
        let second = scope.spawn(second);
        first().and(second.join().expect("a check does not panic"))
    })
}

fn test_on_postgres() -> Result<()> {
    let Some(postgres) = Postgres::start()? else {
        return skip("the room tests on PostgreSQL", "PostgreSQL is not installed");
    };
    let mut tests = cargo("test --workspace --test rooms -- --ignored postgres::");
    run(tests.env("TEBAN_TEST_POSTGRES", postgres.url()))
}

pub fn lint() -> Result<()> {
    together(lint_rust, browser::lint)
}

fn lint_rust() -> Result<()> {
    add_target(WASM)?;
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo("clippy --workspace --all-targets --all-features -- --deny warnings"))?;
    run(cargo("fmt --check").current_dir(root().join(GALLERY)))?;
    run(in_gallery("clippy --all-targets")?.args(["--", "--deny", "warnings"]))
}

/// Cargo in the gallery, which shares the workspace's versions and what has been built for it.
fn in_gallery(args: &str) -> Result<Command> {
    let folder = root().join(GALLERY);
    fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
    let mut command = cargo(args);
    command.current_dir(folder).env("CARGO_TARGET_DIR", target_folder()?);
    Ok(command)
}
