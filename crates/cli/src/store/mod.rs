//! The data folder. Trouble with it never stops play: it becomes a notice for the player.

mod backup;
pub(crate) mod collections;
pub(crate) mod context;
pub(crate) mod failure;
mod files;
mod game_file;
pub(crate) mod input;
pub(crate) mod notices;
pub(crate) mod puzzles;
mod seats;
pub(crate) mod settings;
pub(crate) mod shelves;
mod slot;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;
use std::{env, fs, io};

use teban_engine::extras::{Memory, Purse};
use teban_engine::{Catalog, Error, ErrorKind, Match, Statistics, Text, tr};

pub use files::read_bounded;
pub(crate) use files::{read_bytes, read_text, write_atomically};
pub use game_file::write_file;
pub(crate) use game_file::{GameFile, in_play_elsewhere, load_game, read_with_journal};
pub(crate) use game_file::{modified, write_dated};
pub(crate) use seats::{Seat, SeatFile};
pub(crate) use slot::{Slot, file_name, fresh_seed};

use crate::store::failure::Failure;

/// A file in the data folder that all running copies share.
pub(crate) trait Stored: Default {
    const FILE: &str;

    fn parse(json: &str) -> Result<Self, Error>;

    fn print(&self) -> String;
}

impl Stored for Statistics {
    const FILE: &str = "statistics.json";

    fn parse(json: &str) -> Result<Statistics, Error> {
        Statistics::from_json(json)
    }

    fn print(&self) -> String {
        self.to_json()
    }
}

impl Stored for Memory {
    const FILE: &str = "memory.json";

    fn parse(json: &str) -> Result<Memory, Error> {
        Memory::from_json(json)
    }

    fn print(&self) -> String {
        self.to_json()
    }
}

impl Stored for Purse {
    const FILE: &str = "purse.json";

    fn parse(json: &str) -> Result<Purse, Error> {
        Purse::from_json(json)
    }

    fn print(&self) -> String {
        self.to_json()
    }
}

/// Where in the data folder a game is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shelf {
    Unfinished,
    Finished,
    /// Games as they were last changed on the analysis board.
    Studies,
}

/// A game on a shelf.
pub(crate) struct SavedGame {
    pub path: PathBuf,
    pub saved_at: SystemTime,
    pub game: Match,
}

/// Why a file could not be read.
pub(crate) enum Unreadable {
    Io(io::Error),
    Content(Error),
}

impl From<Unreadable> for Failure {
    fn from(cause: Unreadable) -> Failure {
        match cause {
            Unreadable::Io(cause) => cause.into(),
            Unreadable::Content(cause) => cause.into(),
        }
    }
}

#[derive(Default)]
struct Notices {
    waiting: Vec<Text>,
    told: HashSet<Text>,
}

/// The data folder. Clones share their notices.
#[derive(Clone)]
pub(crate) struct Store {
    folder: PathBuf,
    notices: Arc<Mutex<Notices>>,
}

impl Store {
    pub fn at(folder: impl Into<PathBuf>) -> Store {
        Store { folder: folder.into(), notices: Arc::default() }
    }

    /// `TEBAN_DATA_DIR`, or else the platform's data folder for the program.
    pub fn for_program(name: &str) -> Store {
        let chosen = env::var_os("TEBAN_DATA_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let usual = || directories::BaseDirs::new().map(|folders| folders.data_dir().join(name));
        Store::at(chosen.or_else(usual).unwrap_or_else(|| format!(".{name}").into()))
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn shelf(&self, shelf: Shelf) -> PathBuf {
        self.folder.join(match shelf {
            Shelf::Unfinished => "playing",
            Shelf::Finished => "records",
            Shelf::Studies => "studies",
        })
    }

    /// The content of a shared file, or its default if it is missing or cannot be used.
    pub fn read<T: Stored>(&self) -> T {
        self.parse().unwrap_or_else(|_| {
            // Look again under the lock: another copy may be mending it.
            let _lock = files::lock(&self.folder);
            self.read_or_set_aside().unwrap_or_default()
        })
    }

    /// Reads, changes and rewrites a shared file while no other copy can. Returns the new content.
    pub fn update<T: Stored>(&self, change: impl FnOnce(&mut T)) -> T {
        let (content, saved) = self.rewrite(|content| {
            change(content);
            true
        });
        self.report(saved);
        content
    }

    /// As [`update`](Store::update), for a change that says whether it changed anything.
    pub fn amend<T: Stored>(&self, change: impl FnOnce(&mut T) -> bool) {
        self.report(self.rewrite(change).1);
    }

    fn report(&self, saved: Option<io::Result<()>>) {
        if let Some(Err(cause)) = saved {
            self.cannot_save(&self.folder, &cause);
        }
    }

    /// Removes the half-written files that killed copies left.
    pub fn sweep(&self) {
        files::sweep_drafts(&self.folder, "");
        for shelf in [Shelf::Unfinished, Shelf::Finished, Shelf::Studies] {
            files::sweep_drafts(&self.shelf(shelf), "");
        }
    }

    /// As [`update`](Store::update), for a command that is nothing but the change: it fails if
    /// that cannot be saved.
    pub fn try_update<T: Stored>(&self, change: impl FnOnce(&mut T)) -> Result<T, Failure> {
        let path = self.folder.join(T::FILE);
        let always = |content: &mut T| {
            change(content);
            true
        };
        match self.rewrite(always) {
            (content, Some(Ok(()))) => Ok(content),
            (_, Some(Err(cause))) => Err(Failure::in_file(&path, cause)),
            (_, None) => Err(Failure::in_file(&path, tr!("nothing was saved"))),
        }
    }

    /// The changed content, and how saving it went unless nothing changed or the file had to be left alone.
    fn rewrite<T: Stored>(&self, change: impl FnOnce(&mut T) -> bool) -> (T, Option<io::Result<()>>) {
        let lock = files::lock(&self.folder);
        let found = self.read_or_set_aside::<T>();
        let replaceable = found.is_some();
        let mut content = found.unwrap_or_default();
        let is_changed = change(&mut content);
        let save = |_held| write_atomically(&self.folder.join(T::FILE), content.print().as_bytes(), true);
        let saved = (replaceable && is_changed).then(|| lock.and_then(save));
        (content, saved)
    }

    /// The games on a shelf that no copy has open, newest first. Each is loaded when it is reached.
    pub fn games<'a>(&'a self, shelf: Shelf, catalog: &'a Catalog) -> impl Iterator<Item = SavedGame> + 'a {
        let closed = self.files_on(shelf).into_iter().rev().filter(|(_, path)| !GameFile::is_open(path));
        closed.filter_map(|(saved_at, path)| match load_game(catalog, &path) {
            Ok(game) => Some(SavedGame { path, saved_at, game }),
            Err(cause) => {
                self.deal_with(&path, cause);
                None
            }
        })
    }

    /// The records on a shelf, oldest first.
    fn files_on(&self, shelf: Shelf) -> Vec<(SystemTime, PathBuf)> {
        files::sweep_drafts(&self.shelf(shelf), "");
        let entries = fs::read_dir(self.shelf(shelf)).into_iter().flatten().flatten();
        let mut files: Vec<(SystemTime, PathBuf)> = entries
            .filter(|entry| entry.path().extension().is_some_and(|extension| extension == "json"))
            .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
            .collect();
        files.sort();
        files
    }

    /// Tells the player something, once in a run.
    pub fn notify(&self, notice: Text) {
        let mut notices = self.notices.lock().unwrap_or_else(PoisonError::into_inner);
        if notices.told.insert(notice.clone()) {
            notices.waiting.push(notice);
        }
    }

    /// Tells the player something, even if they have been told before.
    pub fn notify_again(&self, notice: Text) {
        self.notices.lock().unwrap_or_else(PoisonError::into_inner).waiting.push(notice);
    }

    pub fn cannot_save(&self, place: &Path, cause: &io::Error) {
        let place = place.display();
        self.notify(tr!("Cannot save to {place}: {cause}. Play goes on.", place, cause));
    }

    /// The notices that the player has not seen.
    pub fn take_notices(&self) -> Vec<Text> {
        std::mem::take(&mut self.notices.lock().unwrap_or_else(PoisonError::into_inner).waiting)
    }

    fn parse<T: Stored>(&self) -> Result<T, Unreadable> {
        match files::read_text(&self.folder.join(T::FILE)) {
            Err(Unreadable::Io(cause)) if files::is_absent(&cause) => Ok(T::default()),
            json => T::parse(&json?).map_err(Unreadable::Content),
        }
    }

    /// Nothing if the file is there but must be left alone.
    fn read_or_set_aside<T: Stored>(&self) -> Option<T> {
        self.parse().map_or_else(|cause| self.deal_with(&self.folder.join(T::FILE), cause).then(T::default), Some)
    }

    /// Reports a file that cannot be read, and sets it aside if it is damaged. Returns whether it did.
    fn deal_with(&self, path: &Path, cause: Unreadable) -> bool {
        let damaged = match &cause {
            Unreadable::Io(cause) if files::is_absent(cause) => return false,
            // Another program's game, in a folder that they share.
            Unreadable::Content(cause) if cause.kind() == ErrorKind::UnknownGame => return false,
            Unreadable::Content(cause) => cause.kind() != ErrorKind::NewerVersion,
            Unreadable::Io(_) => false,
        };
        let fault = Failure::in_file(path, cause).text();
        let aside = damaged.then(|| files::set_aside(path).ok()).flatten();
        self.notify(match aside.as_deref().and_then(Path::file_name).map(|name| name.display()) {
            Some(name) => tr!("A damaged file was set aside as {name}. {fault}", name; fault),
            None => tr!("A file cannot be used, and is left as it is. {fault}"; fault),
        });
        aside.is_some()
    }
}
