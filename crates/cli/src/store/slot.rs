//! Where a game in play is kept: a file among the unfinished games or the player's own, and a
//! record once it ends.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{fs, io};

use teban_engine::{Match, Next, Record, tr};

use super::context::Context;
use super::failure::Failure;
use super::game_file::stored_json;
use super::input::{FileArgs, is_pasted, read_input};
use super::{GameFile, Shelf, Store, files, in_play_elsewhere};

pub(crate) struct Slot {
    store: Store,
    file: GameFile,
    /// Whether the file stays when the game ends.
    lasts: bool,
    /// Where the record goes when the game ends.
    record: PathBuf,
    key: String,
    /// Whether the last save failed.
    is_behind: bool,
}

impl Slot {
    /// A place in the data folder. Nothing is written until the game changes.
    pub fn new(store: &Store, game: &Match) -> Slot {
        Slot::in_file(store, game, GameFile::new(&store.shelf(Shelf::Unfinished).join(file_name(game))))
    }

    /// The record in `path`, which is saved to from now on.
    pub fn resume(context: &Context, path: &Path) -> Result<(Match, Slot), Failure> {
        if !fs::metadata(path).map_err(|cause| Failure::in_file(path, cause))?.is_file() {
            return Err(Failure::in_file(path, tr!("not a file")));
        }
        let mut file = claim(path)?;
        let game = file.load(&context.catalog, &context.store).map_err(|cause| Failure::in_file(path, cause))?;
        let mut slot = Slot::in_file(&context.store, &game, file);
        if game.next() == Next::Over && !slot.lasts {
            slot.save(&game, None);
        }
        Ok((game, slot))
    }

    /// Resumes a record. A link, or a game in any other format, goes on in the data folder, and its
    /// file stays.
    pub fn open(context: &Context, path: &Path, reading: &FileArgs) -> Result<(Match, Slot), Failure> {
        let fault = |cause: Failure| if is_pasted(path) { cause } else { Failure::in_file(path, cause) };
        let is_record = || files::read_text(path).is_ok_and(|json| Record::from_json(&json).is_ok());
        if path.is_file() && is_record() {
            return Slot::resume(context, path);
        }
        let bytes = read_input(&context.catalog, path).map_err(|cause| fault(cause.into()))?;
        let opened = reading.read(&reading.reader(&context.catalog), &bytes, path);
        let opened = opened.map_err(|refusal| fault(refusal.error.into()))?;
        opened.notes.into_iter().for_each(|note| context.store.notify(note));
        let slot = Slot::new(&context.store, &opened.game);
        Ok((opened.game, slot))
    }

    /// Puts a new game in the file `path`, unless something is there already.
    pub fn create(store: &Store, game: &Match, path: &Path) -> Result<Option<Slot>, Failure> {
        let is_taken = || fs::metadata(path).is_ok_and(|about| about.len() > 0 || !about.is_file());
        if is_taken() {
            return Ok(None);
        }
        let mut file = claim(path)?;
        // Another copy may have come and gone before the claim.
        if is_taken() {
            return Ok(None);
        }
        if let Err(cause) = file.write(game) {
            store.cannot_save(path, &cause);
            return Ok(Some(Slot::new(store, game)));
        }
        Ok(Some(Slot::in_file(store, game, file)))
    }

    /// Resumes the record in `path`, if it is of the game `wanted`.
    pub fn resume_same(context: &Context, path: &Path, wanted: &str) -> Result<(Match, Slot), Failure> {
        let kept = |cause: Failure| {
            let cause = cause.text();
            tr!("{cause} (it is left as it is)"; cause)
        };
        let (game, slot) = Slot::resume(context, path).map_err(kept)?;
        let found = game.entry().info().id;
        if found != wanted {
            let cause = tr!("it holds a game of {found}, not {wanted}", found, wanted);
            return Err(kept(Failure::in_file(path, cause)).into());
        }
        Ok((game, slot))
    }

    fn in_file(store: &Store, game: &Match, file: GameFile) -> Slot {
        let path = file.path();
        let is_on = |shelf| {
            let shelf = store.shelf(shelf);
            path.parent() == Some(&shelf) || path.parent() == Some(&files::real_path(&shelf))
        };
        let own_name = path.file_name().filter(|_| is_on(Shelf::Unfinished) || is_on(Shelf::Finished));
        store.sweep();
        files::sweep_drafts_of(path);
        Slot {
            store: store.clone(),
            lasts: !is_on(Shelf::Unfinished),
            record: store.shelf(Shelf::Finished).join(own_name.map_or_else(|| file_name(game), PathBuf::from)),
            key: own_name.map_or_else(|| absolute(path), PathBuf::from).display().to_string(),
            is_behind: false,
            file,
        }
    }

    /// Names the game among the player's own, on whichever shelf it lies.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The file that holds the game now, if one does.
    pub fn path(&self) -> Option<&Path> {
        [self.file.path(), &self.record].into_iter().find(|path| !self.is_behind && path.is_file())
    }

    /// The game's file, if it is there but lacks the latest changes.
    pub fn stale_path(&self) -> Option<&Path> {
        Some(self.file.path()).filter(|path| self.is_behind && path.is_file())
    }

    /// Saves the game, whose only change may be the move `appended`. Returns whether it could.
    pub fn save(&mut self, game: &Match, appended: Option<&str>) -> bool {
        if game.next() == Next::Over && self.keep_record(game) && !self.lasts {
            self.file.remove();
            self.is_behind = false;
            return true;
        }
        let saved = match appended {
            Some(id) => self.file.append(game, id),
            None => self.file.write(game),
        };
        if let Err(cause) = &saved {
            self.store.cannot_save(if self.lasts { self.file.path() } else { self.store.folder() }, cause);
        }
        self.is_behind = saved.is_err();
        saved.is_ok()
    }

    /// Folds the journal in. If that fails, the journal stays and still has the moves.
    pub fn close(&mut self, game: &Match) {
        if self.file.is_behind() {
            let _ = self.file.write(game);
        }
    }

    fn keep_record(&self, game: &Match) -> bool {
        let kept = fs::create_dir_all(self.store.shelf(Shelf::Finished))
            .and_then(|()| files::write_atomically(&self.record, stored_json(game)?.as_bytes(), true));
        kept.inspect_err(|cause| self.store.cannot_save(self.store.folder(), cause)).is_ok()
    }
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// The file, unless another copy is playing in it. Other trouble is reported when it is used.
fn claim(path: &Path) -> Result<GameFile, Failure> {
    let mut file = GameFile::new(path);
    if file.claim().is_err_and(|cause| cause.kind() == io::ErrorKind::WouldBlock) {
        return Err(Failure::in_file(path, in_play_elsewhere()));
    }
    Ok(file)
}

pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

pub(crate) fn file_name(game: &Match) -> PathBuf {
    let id = game.entry().info().id.replace(|c: char| !c.is_alphanumeric(), "-");
    format!("{}-{id}-{:08x}.json", jiff::Zoned::now().strftime("%Y%m%d-%H%M%S"), fresh_seed() as u32).into()
}
