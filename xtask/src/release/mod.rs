//! Making a release, and checking that it keeps its promises.

#[cfg(feature = "dist")]
mod archive;
mod compatibility;

#[cfg(feature = "dist")]
pub use archive::write as dist;
pub use compatibility::{CheckOldest, Semver, check_targets};

/// Builds the programs, together with a copy of this task that knows their command lines and packs them.
#[cfg(not(feature = "dist"))]
pub fn dist() -> anyhow::Result<()> {
    use crate::shell::{WASM, add_target, cargo, outside_xtask, run, target_folder};

    add_target(WASM)?;
    run(&mut cargo("build --release --locked --workspace --features xtask/dist"))?;
    run(&mut outside_xtask(target_folder()?.join("release/xtask"), "dist"))
}
