//! Adding a recorded game to those that the snapshot test replays.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use teban_engine::{Catalog, Lang, Match, Record};

use crate::shell::{cargo, root, run};

#[derive(clap::Args)]
pub struct AddLog {
    /// A record, such as `teban play GAME --save FILE` writes.
    file: PathBuf,
    /// What it shows, such as `won-on-the-last-card`. The file's name by default.
    name: Option<String>,
}

impl AddLog {
    pub fn run(self) -> Result<()> {
        let load = || -> Result<Match> {
            Ok(Match::load(&Catalog::builtin(), &Record::from_json(&fs::read_to_string(&self.file)?)?)?)
        };
        let game = load().with_context(|| self.file.display().to_string())?;
        let name = self.name.unwrap_or_else(|| self.file.file_stem().unwrap_or_default().to_string_lossy().into());
        let is_plain = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        ensure!(is_plain, "give the log a name of letters, digits and hyphens, not {name:?}");
        let log = root().join(format!("assets/logs/{}-{name}.json", game.entry().info().id));
        ensure!(!log.exists(), "{} exists already; give another name", log.display());
        fs::write(&log, game.record().to_json())?;
        // `unseen` writes the new snapshot, and still fails on a changed one.
        run(cargo("test --package xtask --test logs").env("INSTA_UPDATE", "unseen"))?;
        println!(
            "{}\nAdded {}. Read its transcript above before you commit it.",
            game.transcript(Lang::En),
            log.display()
        );
        Ok(())
    }
}
