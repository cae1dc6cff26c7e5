//! The files of a run. `03.weights` plays `03.games`, and the fit that follows gives `04.weights`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub struct Folder(PathBuf);

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        std::fs::create_dir_all(path).with_context(|| format!("cannot make {}", path.display()))?;
        Ok(Self(path.to_owned()))
    }

    fn file(&self, generation: u8, kind: &str) -> PathBuf {
        self.0.join(format!("{generation:02}.{kind}"))
    }

    pub fn weights(&self, generation: u8) -> PathBuf {
        self.file(generation, "weights")
    }

    pub fn games(&self, generation: u8) -> PathBuf {
        self.file(generation, "games")
    }

    /// Holds a fit that is under way.
    pub fn checkpoint(&self, generation: u8) -> PathBuf {
        self.file(generation, "checkpoint")
    }

    pub fn read_weights(&self, generation: u8) -> Result<Vec<u8>> {
        let path = self.weights(generation);
        std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
    }

    /// The last generation that has games.
    pub fn latest_games(&self) -> Option<u8> {
        (0..100).rev().find(|&generation| self.games(generation).exists())
    }
}
