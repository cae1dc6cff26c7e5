//! The file of a game in play.
//!
//! A short game is rewritten whole at every move. That would make a long game quadratic, so its
//! newest moves are appended to a hidden journal beside the record, which is folded in now and
//! then and when the game is closed. The journal is also what an open game holds its lock on.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use teban_engine::{Catalog, Match, Record, Text, text};

use super::{Unreadable, files};

/// Up to this many moves, the record itself always has them all.
const SHORT_GAME: usize = 500;
/// The journal is folded in when it has this share of the game, which keeps the total cost linear.
const JOURNAL_SHARE: usize = 4;
/// Moves that come faster than this do not each wait for the disk.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

pub(crate) struct GameFile {
    path: PathBuf,
    /// Locked. Absent until the folder can be written.
    journal: Option<File>,
    /// The first line of the journal that would continue the record as it was last written.
    heading: Option<String>,
    journalled: usize,
    synced: Option<Instant>,
}

impl GameFile {
    /// Touches nothing until it is claimed or written.
    pub fn new(path: &Path) -> GameFile {
        GameFile { path: files::real_path(path), journal: None, heading: None, journalled: 0, synced: None }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether a running copy is playing the game in this file.
    pub fn is_open(path: &Path) -> bool {
        File::open(journal_path(&files::real_path(path)))
            .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Takes the file for this process. Fails with `WouldBlock` if another copy has it.
    pub fn claim(&mut self) -> io::Result<&mut File> {
        let journal = match self.journal.take() {
            Some(journal) => journal,
            None => lock_journal(&journal_path(&self.path))?,
        };
        Ok(self.journal.insert(journal))
    }

    /// Writes the whole record.
    pub fn write(&mut self, game: &Match) -> io::Result<()> {
        self.heading = None;
        self.claim()?;
        let json = game.record().to_json();
        let sync = self.synced.is_none_or(|at| at.elapsed() >= SYNC_INTERVAL);
        files::write_atomically(&self.path, json.as_bytes(), sync)?;
        if sync {
            self.synced = Some(Instant::now());
        }
        let journal = self.claim()?;
        journal.set_len(0)?;
        journal.rewind()?;
        (self.heading, self.journalled) = (Some(heading(&json)), 0);
        Ok(())
    }

    /// Saves a game whose only change since the last save is the move `id`, at the end of its line.
    pub fn append(&mut self, game: &Match, id: &str) -> io::Result<()> {
        let is_cheap = game.ply() <= SHORT_GAME || self.journalled * JOURNAL_SHARE >= game.ply();
        let Some(heading) = self.heading.take().filter(|_| !is_cheap) else {
            return self.write(game);
        };
        let opening = if self.journalled == 0 { heading.as_str() } else { "" };
        let lines = format!("{opening}{}\n", serde_json::Value::from(id));
        self.claim()?.write_all(lines.as_bytes())?;
        self.journalled += 1;
        self.heading = Some(heading);
        Ok(())
    }

    /// Whether the record may lack moves that only the journal has, from this run or a killed one.
    pub fn is_behind(&self) -> bool {
        self.journal.as_ref().is_some_and(|journal| journal.metadata().is_ok_and(|about| about.len() > 0))
    }

    pub fn remove(&mut self) {
        // A file that stays is offered again, which loses nothing.
        if fs::remove_file(&self.path).is_ok() {
            (self.heading, self.journalled) = (None, 0);
            let _ = self.claim().and_then(|journal| journal.set_len(0));
        }
    }
}

impl Drop for GameFile {
    fn drop(&mut self) {
        if self.journal.as_ref().is_some_and(|journal| journal.metadata().is_ok_and(|about| about.len() == 0)) {
            let _ = fs::remove_file(journal_path(&self.path));
        }
    }
}

/// The game in a record's file, with any moves that a killed process left in its journal.
pub(crate) fn load_game(catalog: &Catalog, path: &Path) -> Result<Match, Unreadable> {
    let json = files::read_text(path)?;
    let loaded = Record::from_json(&json).and_then(|record| Match::load(catalog, &record));
    let mut game = loaded.map_err(Unreadable::Content)?;
    let journal = fs::read(journal_path(path)).unwrap_or_default();
    // A journal under another heading is already folded in, and a torn last line was never shown.
    let lines = journal.strip_prefix(heading(&json).as_bytes()).unwrap_or_default();
    for id in serde_json::Deserializer::from_slice(lines).into_iter::<String>().map_while(Result::ok) {
        game.force(&id).map_err(Unreadable::Content)?;
    }
    Ok(game)
}

/// A file's bytes. For a record with a journal, those of the whole game.
pub(crate) fn read_with_journal(catalog: &Catalog, path: &Path) -> io::Result<Vec<u8>> {
    let real = files::real_path(path);
    let has_journal = fs::metadata(journal_path(&real)).is_ok_and(|about| about.len() > 0);
    if has_journal && let Ok(game) = load_game(catalog, &real) {
        return Ok(game.record().to_json().into_bytes());
    }
    // Whoever reads these bytes says what is wrong with them.
    files::read_bytes(path)
}

/// Replaces a file, all at once where it is an ordinary one.
///
/// # Errors
/// If it cannot be written, or a game is being played in it.
pub fn write_file(path: &Path, text: &str) -> io::Result<()> {
    if GameFile::is_open(path) {
        return Err(io::Error::other(in_play_elsewhere().to_string()));
    }
    if fs::metadata(path).is_ok_and(|about| !about.is_file()) {
        return fs::write(path, text);
    }
    files::write_atomically(&files::real_path(path), text.as_bytes(), true)
}

/// Why a file that [is open](GameFile::is_open) cannot be had.
pub(crate) fn in_play_elsewhere() -> Text {
    text!("another copy is playing this game", "別のウィンドウで対局中です", "另一个窗口正在进行这局游戏")
}

fn journal_path(path: &Path) -> PathBuf {
    files::hidden_beside(path, "journal")
}

/// Names the record that a journal continues, by its FNV-1a hash, which no release will change.
fn heading(json: &str) -> String {
    let hash = json
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    format!("teban journal 1 {hash:016x}\n")
}

fn lock_journal(path: &Path) -> io::Result<File> {
    const TRIES: u32 = 5;
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    // Another copy's menu holds the lock for an instant, and a closing copy removes the file.
    for _ in 0..TRIES {
        let file = File::options().create(true).write(true).truncate(false).open(path)?;
        match file.try_lock() {
            Ok(()) if path.exists() => return Ok(file),
            Err(TryLockError::Error(cause)) if cause.kind() == io::ErrorKind::Unsupported => return Ok(file),
            Err(TryLockError::Error(cause)) => return Err(cause),
            _ => thread::sleep(Duration::from_millis(10)),
        }
    }
    Err(io::ErrorKind::WouldBlock.into())
}
