//! The data folder as one file, and back.

use std::collections::HashSet;
use std::fs;
use std::time::{Duration, SystemTime};

use teban_engine::extras::{Memory, Purse};
use teban_engine::session::{BackedUpGame, Backup, Progress};
use teban_engine::{Catalog, Match, Record, Statistics, Text, tr};

use super::collections::index;
use super::failure::Failure;
use super::settings::Settings;
use super::{Shelf, Store, Stored, file_name, load_game, read_bytes, read_text, write_atomically, write_dated};

const SETTINGS: &str = "terminal/settings";

const KEPT: [Kept; 5] = [
    Kept::of::<Statistics>("statistics"),
    Kept::of::<Purse>("purse"),
    Kept::of::<Memory>("memory"),
    Kept::of::<Progress>("puzzles"),
    Kept::of::<Settings>(SETTINGS),
];

/// Something that exists once in the data folder.
struct Kept {
    /// Its name in a backup.
    name: &'static str,
    file: &'static str,
    is_usable: fn(&Store) -> bool,
}

impl Kept {
    const fn of<T: Stored>(name: &'static str) -> Kept {
        Kept { name, file: T::FILE, is_usable: Store::is_usable::<T> }
    }
}

impl Store {
    /// A file that cannot be used is left out with a notice, since it would have the whole backup refused.
    pub fn back_up(&self, catalog: &Catalog) -> Result<Backup, Failure> {
        let mut backup = Backup::default();
        backup.games = self.backed_up_games(catalog);
        for Kept { name, file, is_usable } in KEPT {
            let path = self.folder.join(file);
            if is_usable(self) && path.exists() {
                backup.kept.insert(name.to_owned(), read_text(&path).map_err(|cause| Failure::in_file(&path, cause))?);
            }
        }
        for source in self.collections() {
            let bytes = read_bytes(&source.path).map_err(|cause| Failure::in_file(&source.path, cause))?;
            backup.add_collection(source.collection, &bytes);
        }
        Ok(backup)
    }

    /// Whether a shared file can be read, or has been set aside as damaged.
    fn is_usable<T: Stored>(&self) -> bool {
        let _lock = super::files::lock(&self.folder);
        self.read_or_set_aside::<T>().is_some()
    }

    /// Games that are being played in another window are among them.
    fn backed_up_games(&self, catalog: &Catalog) -> Vec<BackedUpGame> {
        let mut games = Vec::new();
        for shelf in [Shelf::Finished, Shelf::Unfinished, Shelf::Studies] {
            for (saved_at, path) in self.files_on(shelf) {
                let Ok(game) = load_game(catalog, &path).map_err(|cause| self.deal_with(&path, cause)) else {
                    continue;
                };
                let updated = saved_at.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_millis() as u64;
                let (link, study) = (game.record().to_link(), shelf == Shelf::Studies);
                games.push(BackedUpGame { link, updated, study, notes: Default::default() });
            }
        }
        games
    }

    /// Games, collections and puzzles are only added to. What else is here is replaced only if `replaces`.
    pub fn restore(&self, catalog: &Catalog, backup: &Backup, replaces: bool) -> Result<Vec<Text>, Failure> {
        // The engine has checked the rest, but does not know the terminal's settings.
        if let Some(json) = backup.kept.get(SETTINGS) {
            Settings::parse(json)?;
        }
        let mut here: HashSet<_> =
            self.backed_up_games(catalog).into_iter().map(|game| (game.link, game.study)).collect();
        let mut report = Vec::new();
        let mut games = 0;
        for kept in &backup.games {
            match Record::from_link(&kept.link).and_then(|record| Match::load(catalog, &record)) {
                Ok(game) if here.insert((game.record().to_link(), kept.study)) => {
                    self.restore_game(&game, kept)?;
                    games += 1;
                }
                Ok(_) => {}
                Err(error) => report.push(tr!("A game is left out: {cause}"; cause = error.message())),
            }
        }
        let mut collections = 0;
        for packed in backup.collections() {
            let (collection, bytes) = packed?;
            if self.collections().iter().all(|known| known.collection.id() != collection.id()) {
                let reader = collection.reader(catalog);
                self.import(collection, &bytes, &index(&reader.open_named(&bytes, &collection.name)?, &drop))?;
                collections += 1;
            }
        }
        report.insert(0, tr!("Games added: {games}. Collections added: {collections}.", games, collections));
        for Kept { name, file, .. } in KEPT {
            let (Some(json), path) = (backup.kept.get(name), self.folder.join(file)) else { continue };
            let as_json = |text: &str| serde_json::from_str::<serde_json::Value>(text).ok();
            if file == Progress::FILE {
                let other = Progress::from_json(json)?;
                self.try_update(|progress: &mut Progress| progress.merge(other))?;
            } else if replaces || !path.exists() {
                let write = |_lock| write_atomically(&path, json.as_bytes(), true);
                super::files::lock(&self.folder).and_then(write).map_err(|cause| Failure::in_file(&path, cause))?;
            } else if read_text(&path).ok().and_then(|kept| as_json(&kept)) != as_json(json) {
                report.push(tr!("{file} differs, and stays as it is; --replace takes the backup's.", file));
            }
        }
        Ok(report)
    }

    fn restore_game(&self, game: &Match, kept: &BackedUpGame) -> Result<(), Failure> {
        let folder = self.shelf(match (kept.study, game.outcome()) {
            (true, _) => Shelf::Studies,
            (_, Some(_)) => Shelf::Finished,
            _ => Shelf::Unfinished,
        });
        let (path, json) = (folder.join(file_name(game)), game.record().to_stored_json()?);
        let updated = SystemTime::UNIX_EPOCH.checked_add(Duration::from_millis(kept.updated));
        fs::create_dir_all(&folder)
            .and_then(|()| write_dated(&path, &json, updated))
            .map_err(|cause| Failure::in_file(&path, cause))
    }
}
