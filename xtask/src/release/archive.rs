//! The archive of a release: the programs, the site, shell completions, man pages and the manual.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use clap_complete::Shell;
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::shell::{root, run, target_folder};

const SHELLS: [Shell; 4] = [Shell::Bash, Shell::Zsh, Shell::Fish, Shell::PowerShell];
const MANUAL: [&str; 5] = ["README.md", "LICENSE-MIT", "LICENSE-APACHE", "docs", "assets/pictures"];

/// Packs the release build into `target/dist`.
pub fn write() -> Result<()> {
    let target = target_folder()?;
    let name = format!("teban-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let folder = target.join("dist").join(&name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    gather(&target.join("release"), &folder)?;
    for part in MANUAL {
        copy_sources(&root().join(part), &folder.join(part))?;
    }

    let path = folder.with_file_name(format!("{name}.tar.gz"));
    let mut archive = tar::Builder::new(GzEncoder::new(File::create(&path)?, Compression::best()));
    archive.mode(tar::HeaderMode::Deterministic);
    archive.append_dir_all(&name, &folder)?;
    archive.into_inner()?.finish()?;
    fs::remove_dir_all(&folder)?;
    println!("Wrote {}", path.display());
    Ok(())
}

/// Copies a file or a folder, without the `target` that cargo leaves when it is run in the gallery.
fn copy_sources(from: &Path, to: &Path) -> Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to).map(drop).with_context(|| format!("cannot copy {}", from.display()));
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        if name != "target" {
            copy_sources(&from.join(&name), &to.join(&name))?;
        }
    }
    Ok(())
}

fn gather(built: &Path, folder: &Path) -> Result<()> {
    let [bin, completions, man] = ["bin", "completions", "man/man1"].map(|part| folder.join(part));
    [&bin, &completions, &man].into_iter().try_for_each(fs::create_dir_all)?;
    let programs = [
        teban_cli::__private::command(),
        teban_cli::__private::pbrain_command(),
        teban_replay::__private::command(),
        teban_web::__private::command(),
    ];
    for mut program in programs {
        let name = program.get_name().to_owned();
        let file = format!("{name}{EXE_SUFFIX}");
        fs::copy(built.join(&file), bin.join(&file)).with_context(|| format!("cannot copy {file}"))?;
        clap_mangen::generate_to(program.clone(), &man)?;
        for shell in SHELLS {
            clap_complete::generate_to(shell, &mut program, &name, &completions)?;
        }
    }
    run(Command::new(bin.join("teban-web")).arg("export").arg(folder.join("site")))
}
