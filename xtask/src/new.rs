//! Starts a crate for a new game, from the tutorial's own files.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::shell::root;
use crate::tutorial::{TUTORIAL, files};

/// Names that Rust or Cargo keeps, or that the rules' file already uses.
const TAKEN: &str = "as async await box break build const continue core crate deps do dyn else enum examples extern \
    false final fn for gen if impl in insta let loop macro match mod move mut priv pub ref return rules self serde static \
    std struct super test trait true try type unsafe use virtual where while yield \
    cell error game grid mark moves options piece scene text turn viewer catalog entry";

#[derive(clap::Args)]
pub struct New {
    /// A new or empty folder. The game takes its name.
    folder: PathBuf,
}

impl New {
    pub fn run(self) -> Result<()> {
        let folder = std::path::absolute(&self.folder)?;
        let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let words: Vec<&str> = name.split([' ', '-', '_']).filter(|word| !word.is_empty()).collect();
        let id = words.join("-");
        let is_plain = id.starts_with(|c: char| c.is_ascii_alphabetic())
            && id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        ensure!(is_plain, "{name:?} cannot name a crate: start with a letter, and use only a-z, 0-9 and hyphens");
        ensure!(
            !TAKEN.split_whitespace().any(|taken| taken == id),
            "{name:?} cannot name a game: Rust or Teban uses that word"
        );
        let is_empty = fs::read_dir(&folder).map_or(true, |mut files| files.next().is_none());
        ensure!(is_empty, "{} is not empty", folder.display());

        let capitals: Vec<String> = words.iter().map(|word| word[..1].to_uppercase() + &word[1..]).collect();
        let rename = |text: &str| {
            let text = text.replace("connect-four", &id).replace("connect_four", &words.join("_"));
            text.replace("ConnectFour", &capitals.concat()).replace("Connect Four", &capitals.join(" "))
        };
        let teban = root().to_string_lossy().replace('\\', "/");
        fs::create_dir_all(folder.join("logs")).with_context(|| format!("could not make {}", folder.display()))?;
        for (path, code) in files(TUTORIAL) {
            let path = folder.join(rename(path));
            fs::create_dir_all(path.parent().unwrap_or(&folder))?;
            fs::write(path, rename(code).replace("../teban", &teban))?;
        }
        // The versions that Teban is tested with.
        fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
        fs::write(folder.join(".gitignore"), "/target\n")?;
        println!("Made {}. Run `cargo run` there, then write your rules in src/rules.rs.", self.folder.display());
        Ok(())
    }
}
