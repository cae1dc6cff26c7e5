//! Building, testing and linting the whole workspace.

use anyhow::Result;

use crate::browser;
use crate::shell::{WASM, add_target, cargo, run};

pub fn build(release: bool) -> Result<()> {
    add_target(WASM)?;
    run(cargo("build --workspace").args(release.then_some("--release")))
}

pub fn test() -> Result<()> {
    add_target(WASM)?;
    run(&mut cargo("test --workspace"))?;
    browser::test()?;
    if cfg!(unix) {
        run(&mut cargo("test --workspace --test tutorial -- --ignored"))?;
        browser::test_tutorial()?;
    }
    Ok(())
}

pub fn lint() -> Result<()> {
    add_target(WASM)?;
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo("clippy --workspace --all-targets --all-features -- --deny warnings"))?;
    browser::lint()
}
