//! The file of a game in play.
//!
//! A short game is rewritten whole at every move. That would make a long game quadratic, so its
//! newest moves are appended to a hidden journal beside the record, which is folded in now and
//! then and when the game is closed. The journal is also what an open game holds its lock on.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::SystemTime;
use std::time::{Duration, Instant};

use teban_engine::{Catalog, Match, Record, Text, tr};

use super::{Store, Unreadable, files};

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

    /// The game in the file, with any moves that a killed process left in its journal. A journal
    /// that does not fit the record is copied aside before the next write empties it.
    pub fn load(&mut self, catalog: &Catalog, store: &Store) -> Result<Match, Unreadable> {
        let mut journal = Vec::new();
        match &mut self.journal {
            // Windows lets only the handle that holds the lock read the file.
            Some(file) => drop(file.rewind().and_then(|()| file.read_to_end(&mut journal)).map_err(Unreadable::Io)?),
            None => journal = read_journal(&self.path)?,
        }
        let (game, is_whole) = replay(catalog, &files::read_text(&self.path)?, &journal)?;
        if !is_whole {
            let aside = files::name_for_damaged(&self.path.with_extension("journal")).map_err(Unreadable::Io)?;
            fs::write(&aside, journal).map_err(Unreadable::Io)?;
            let (aside, moves) = (aside.display(), game.ply());
            store.notify(tr!(
                "The game's latest moves are damaged, so it opens after {moves} moves. They are kept in {aside}.",
                moves,
                aside
            ));
        }
        Ok(game)
    }

    /// Writes the whole record.
    pub fn write(&mut self, game: &Match) -> io::Result<()> {
        self.heading = None;
        self.claim()?;
        let json = stored_json(game)?;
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

/// The game in a record's file and its journal, to look at.
pub(crate) fn load_game(catalog: &Catalog, path: &Path) -> Result<Match, Unreadable> {
    Ok(replay(catalog, &files::read_text(path)?, &read_journal(path)?)?.0)
}

fn read_journal(path: &Path) -> Result<Vec<u8>, Unreadable> {
    let journal = journal_path(path);
    match files::read_bytes(&journal) {
        Err(cause) if files::is_absent(&cause) => Ok(Vec::new()),
        read => read.map_err(|cause| Unreadable::Io(io::Error::other(format!("{}: {cause}", journal.display())))),
    }
}

/// A record with the moves of its journal, and whether those are all accounted for.
fn replay(catalog: &Catalog, json: &str, journal: &[u8]) -> Result<(Match, bool), Unreadable> {
    let loaded = Record::from_json(json).and_then(|record| Match::load(catalog, &record));
    let mut game = loaded.map_err(Unreadable::Content)?;
    // A torn last line was never shown.
    let mut lines = journal.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n"));
    let Some(first) = lines.next() else {
        return Ok((game, heading(json).as_bytes().starts_with(journal)));
    };
    let mut ids = lines.map(|line| serde_json::from_slice::<String>(line).ok());
    let is_whole = if first == heading(json).as_bytes() {
        ids.all(|id| id.is_some_and(|id| game.force(&id).is_ok()))
    } else {
        // Under another heading, it has been folded in already, or else the record was changed.
        let ids: Vec<Option<String>> = ids.collect();
        let start = game.ply().saturating_sub(ids.len() + 1);
        let latest: Vec<Option<String>> = game.line().take(game.ply()).skip(start).map(|id| Some(id.into())).collect();
        !ids.is_empty() && latest.windows(ids.len()).any(|moves| moves == ids)
    };
    Ok((game, is_whole))
}

/// A game's record, unless it is too large to be read back.
pub(super) fn stored_json(game: &Match) -> io::Result<String> {
    game.record().to_stored_json().map_err(io::Error::other)
}

/// A file's bytes. For a record with a journal, those of the whole game.
pub(crate) fn read_with_journal(catalog: &Catalog, path: &Path) -> io::Result<Vec<u8>> {
    let real = files::real_path(path);
    let has_journal = fs::metadata(journal_path(&real)).is_ok_and(|about| about.len() > 0);
    match has_journal.then(|| load_game(catalog, &real)) {
        Some(Ok(game)) => Ok(game.record().to_json().into_bytes()),
        Some(Err(Unreadable::Io(cause))) => Err(cause),
        // Whoever reads these bytes says what is wrong with them.
        _ => files::read_bytes(path),
    }
}

/// Replaces a file, all at once where it is an ordinary one.
///
/// # Errors
/// If it cannot be written, or a game is being played in it.
pub fn write_file(path: &Path, content: &(impl AsRef<[u8]> + ?Sized)) -> io::Result<()> {
    if GameFile::is_open(path) {
        return Err(io::Error::other(in_play_elsewhere().to_string()));
    }
    if fs::metadata(path).is_ok_and(|about| !about.is_file()) {
        return fs::write(path, content);
    }
    files::write_atomically(&files::real_path(path), content.as_ref(), true)
}

/// Why a file that [is open](GameFile::is_open) cannot be had.
pub(crate) fn in_play_elsewhere() -> Text {
    tr!("another copy is playing this game")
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
        let file = File::options().create(true).read(true).write(true).truncate(false).open(path)?;
        match file.try_lock() {
            Ok(()) if path.exists() => return Ok(file),
            Err(TryLockError::Error(cause)) if cause.kind() == io::ErrorKind::Unsupported => return Ok(file),
            Err(TryLockError::Error(cause)) => return Err(cause),
            _ => thread::sleep(Duration::from_millis(10)),
        }
    }
    Err(io::ErrorKind::WouldBlock.into())
}

pub(crate) fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|about| about.modified()).ok()
}

/// Writes a game that lists are to show with an earlier date than now.
pub(crate) fn write_dated(path: &Path, json: &str, date: Option<SystemTime>) -> io::Result<()> {
    write_file(path, json)?;
    date.map_or(Ok(()), |date| File::options().write(true).open(path)?.set_modified(date))
}
