//! The seats that the player holds in rooms, a file each, and the records of games played there.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use teban_engine::record::read_versioned;

use super::{Shelf, Store, files, fresh_seed};

const FORMAT: u32 = 1;

/// A seat in a room. The token is its only key, so it is never shown.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Seat {
    format: u32,
    pub server: String,
    pub room: String,
    pub game: String,
    pub name: String,
    pub token: String,
}

impl Seat {
    pub fn new(server: String, room: String, game: String, name: String, token: String) -> Seat {
        Seat { format: FORMAT, server, room, game, name, token }
    }

    /// The same seat in the room of a rematch.
    pub fn in_room(self, room: &str) -> Seat {
        Seat { room: room.to_owned(), ..self }
    }
}

/// A seat in use. Its file is locked, so that another copy takes another seat.
pub(crate) struct SeatFile {
    pub seat: Seat,
    path: PathBuf,
    lock: Option<File>,
}

impl SeatFile {
    pub fn forget(&mut self) {
        self.lock = None;
        // A file that stays only lists a room that is over.
        let _ = fs::remove_file(&self.path);
    }
}

impl Store {
    /// The seats that are kept, newest first.
    pub fn seats(&self) -> Vec<Seat> {
        self.seat_files().into_iter().map(|(_, seat)| seat).collect()
    }

    /// The newest of the wanted seats that no other copy is using.
    pub fn take_seat(&self, is_wanted: impl Fn(&Seat) -> bool) -> Option<SeatFile> {
        self.seat_files().into_iter().filter(|(_, seat)| is_wanted(seat)).find_map(|(path, seat)| {
            let file = File::open(&path).ok()?;
            let is_in_use = matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
            (!is_in_use).then_some(SeatFile { seat, path, lock: Some(file) })
        })
    }

    /// Keeps a new seat, where only its owner can read it.
    pub fn keep_seat(&self, seat: Seat) -> SeatFile {
        let folder = self.folder().join("seats");
        let path = folder.join(format!("{}-{:08x}.json", seat.room, fresh_seed() as u32));
        let write = || -> io::Result<File> {
            fs::create_dir_all(&folder)?;
            let mut options = File::options();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            let mut file = options.write(true).create_new(true).open(&path)?;
            let _ = file.try_lock();
            file.write_all(&serde_json::to_vec_pretty(&seat)?)?;
            file.sync_data().map(|()| file)
        };
        let lock = write().inspect_err(|cause| self.cannot_save(&folder, cause)).ok();
        SeatFile { seat, path, lock }
    }

    /// Puts a room's game among the finished ones, unless it is there, and returns its path.
    pub fn keep_room_record(&self, room: &str, json: &str) -> Option<PathBuf> {
        let folder = self.shelf(Shelf::Finished);
        let path = folder.join(format!("room-{room}.json"));
        if path.is_file() {
            return Some(path);
        }
        let written = fs::create_dir_all(&folder).and_then(|()| files::write_atomically(&path, json.as_bytes(), true));
        written.inspect_err(|cause| self.cannot_save(&folder, cause)).ok().map(|()| path)
    }

    fn seat_files(&self) -> Vec<(PathBuf, Seat)> {
        let entries = fs::read_dir(self.folder().join("seats")).into_iter().flatten().flatten();
        let mut dated: Vec<_> =
            entries.map(|entry| (entry.metadata().and_then(|it| it.modified()).ok(), entry.path())).collect();
        dated.sort();
        let read = |path: &PathBuf| read_versioned(&files::read_text(path).ok()?, FORMAT).ok();
        dated.into_iter().rev().filter_map(|(_, path)| read(&path).map(|seat| (path, seat))).collect()
    }
}
