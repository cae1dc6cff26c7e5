//! What the long runs share: a time to stop, and files that a kill cannot tear.

use std::fs::{File, OpenOptions};
use std::io::{Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

#[derive(Clone, Copy)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub fn after(minutes: Option<u32>) -> Self {
        Self(minutes.map(|minutes| Instant::now() + Duration::from_secs(60 * u64::from(minutes))))
    }

    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|end| Instant::now() >= end)
    }
}

/// Writes a whole file, or leaves the old one.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut draft = path.as_os_str().to_owned();
    draft.push(".part");
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        std::fs::rename(&draft, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// A file that one run at a time adds to. A kill can tear only its last entry.
pub struct Journal(File);

impl Journal {
    /// Opens or starts a file, and returns what it holds.
    pub fn open(path: &Path) -> Result<(Journal, Vec<u8>)> {
        let open = || {
            let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
            ensure!(file.try_lock().is_ok(), "another run is adding to it");
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            Ok((Journal(file), bytes))
        };
        open().with_context(|| format!("cannot write {}", path.display()))
    }

    /// Drops what follows the last whole entry.
    pub fn cut(&mut self, length: usize) -> Result<()> {
        self.0.set_len(length as u64).context("cannot drop a torn entry")
    }

    pub fn add(&mut self, bytes: &[u8]) -> Result<()> {
        self.0.write_all(bytes).context("cannot store a game")
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        // Closing is not enough while a child that is being started shares the file.
        let _ = self.0.unlock();
    }
}
