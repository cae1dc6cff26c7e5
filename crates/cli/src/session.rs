//! A match whose every change is saved before it is shown.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{fs, io};

use teban_engine::{Entry, Error, Match, Next, Player, Record, Step, text};

use crate::context::Context;
use crate::failure::Failure;
use crate::hooks;
use crate::settings::Setup;
use crate::store::{GameFile, Shelf, Store, in_play_elsewhere, load_game, read_bytes, write_atomically};
use crate::study::reader;

/// Marks a game whose result is in the statistics, so that undoing its end cannot count it twice.
const COUNTED_TAG: &str = "counted";

pub(crate) struct Session {
    game: Match,
    store: Store,
    file: GameFile,
    /// Whether the file is the player's own, which stays when the game ends.
    named: bool,
    /// Where the record goes when the game ends.
    record: PathBuf,
    /// Whether the last change was a step too, so that the file can follow by the move alone.
    stepping: bool,
    /// Whether the last save failed.
    unsaved: bool,
}

/// A new match. With `offer_seats`, a game that allows it lets the person pick a seat later.
pub(crate) fn new_match(entry: &Entry, setup: Setup, seed: Option<u64>, offer_seats: bool) -> Result<Match, Error> {
    let builder = Match::builder(entry).options(setup.options).players(setup.players);
    let mut game = builder.seed(seed.unwrap_or_else(fresh_seed)).offer_seats(offer_seats).build()?;
    game.set_tag("date", &jiff::Zoned::now().date().to_string());
    Ok(game)
}

/// Gives a seat to another player. Once a decision has been made, the result is no longer a fair
/// one against the last opponent, so the game counts as assisted.
pub(crate) fn hand_over(game: &mut Match, seat: usize, player: Player) -> Result<(), Error> {
    let changes = game.players().get(seat) != Some(&player);
    let has_begun = game.can_undo() && game.next() != Next::Over;
    game.set_player(seat, player)?;
    if changes && has_begun {
        game.mark_assisted();
    }
    Ok(())
}

pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}

impl Session {
    /// Plays on from `game`, saving it in the data folder from its next change.
    pub fn new(store: &Store, game: Match) -> Session {
        let file = GameFile::new(&store.shelf(Shelf::Unfinished).join(file_name(&game)));
        Session::in_file(store, game, file)
    }

    /// Plays on from the record in `path`, and saves there.
    pub fn resume(context: &Context, path: &Path) -> Result<Session, Failure> {
        let store = &context.store;
        if !fs::metadata(path).map_err(|cause| Failure::in_file(path, cause))?.is_file() {
            return Err(Failure::in_file(path, text!("not a file", "ファイルではありません", "不是文件")));
        }
        let file = claim(path)?;
        let game = load_game(&context.catalog, file.path()).map_err(|cause| Failure::in_file(path, cause))?;
        let mut session = Session::in_file(store, game, file);
        if session.game.next() == Next::Over {
            if session.named {
                session.game.set_tag(COUNTED_TAG, "yes");
            } else {
                session.save(None);
            }
        }
        Ok(session)
    }

    /// Resumes a record. A game in any other format goes on in the data folder, and its file stays.
    pub fn open(context: &Context, path: &Path) -> Result<Session, Failure> {
        let bytes = read_bytes(path).map_err(|cause| Failure::in_file(path, cause))?;
        if path.is_file() && str::from_utf8(&bytes).is_ok_and(|json| Record::from_json(json).is_ok()) {
            return Session::resume(context, path);
        }
        let opened = reader(&context.catalog).read(&bytes).map_err(|refusal| Failure::in_file(path, refusal.error))?;
        opened.notes.into_iter().for_each(|note| context.store.notify(note));
        Ok(Session::new(&context.store, opened.game))
    }

    /// Plays `game` in the file `path`, or else the game of the same kind that is already there.
    /// Says which it was: true if it resumed.
    pub fn with_file(context: &Context, game: Match, path: &Path) -> Result<(Session, bool), Failure> {
        let is_taken = || fs::metadata(path).is_ok_and(|about| about.len() > 0 || !about.is_file());
        if !is_taken() {
            let file = claim(path)?;
            // Another copy may have come and gone before the claim.
            if !is_taken() {
                let mut session = Session::in_file(&context.store, game, file);
                if let Err(cause) = session.file.write(&session.game) {
                    context.store.cannot_save(path, &cause);
                    session = Session::new(&context.store, session.game.clone());
                }
                return Ok((session, false));
            }
        }
        let kept = |cause: Failure| {
            let cause = cause.text();
            text!("{cause} (it is left as it is)", "{cause}（上書きはしません）", "{cause}（文件保持原样）"; cause)
        };
        let session = Session::resume(context, path).map_err(kept)?;
        let (found, wanted) = (session.game.entry().info().id, game.entry().info().id);
        if found != wanted {
            let cause = text!(
                "it holds a game of {found}, not {wanted}",
                "{wanted}ではなく{found}の棋譜です",
                "这是{found}的棋谱，不是{wanted}"
            );
            return Err(kept(Failure::in_file(path, cause)).into());
        }
        Ok((session, true))
    }

    fn in_file(store: &Store, game: Match, file: GameFile) -> Session {
        let shelf = store.shelf(Shelf::Unfinished);
        let folder = file.path().parent();
        let named = folder != Some(&shelf) && folder != fs::canonicalize(&shelf).ok().as_deref();
        let own_name = file.path().file_name().filter(|_| !named);
        let record = store.shelf(Shelf::Finished).join(own_name.map_or_else(|| file_name(&game), PathBuf::from));
        Session { game, store: store.clone(), file, named, record, stepping: false, unsaved: false }
    }

    pub fn game(&self) -> &Match {
        &self.game
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    /// The file that holds the game now, if one does.
    pub fn path(&self) -> Option<&Path> {
        [self.file.path(), &self.record].into_iter().find(|path| !self.unsaved && path.is_file())
    }

    /// Whether the game has changes that could not be saved.
    pub fn is_unsaved(&self) -> bool {
        self.unsaved
    }

    /// Takes one step, and saves it.
    pub fn step(&mut self, take: impl FnOnce(&mut Match) -> Result<Step, Error>) -> Result<Step, Error> {
        let extends = self.stepping && !self.game.can_redo();
        let step = take(&mut self.game)?;
        self.save(step.id.as_deref().filter(|_| extends));
        self.stepping = true;
        Ok(step)
    }

    /// Makes any other change, and saves it.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Match) -> T) -> T {
        let result = change(&mut self.game);
        self.stepping = false;
        self.save(None);
        result
    }

    fn save(&mut self, only_move: Option<&str>) {
        hooks::game_changed(&self.store, &self.game);
        let is_over = self.game.next() == Next::Over;
        if is_over && !self.game.tags().contains_key(COUNTED_TAG) {
            hooks::game_finished(&self.store, &self.game);
            self.game.set_tag(COUNTED_TAG, "yes");
        }
        if is_over && self.keep_record() && !self.named {
            self.unsaved = false;
            return self.file.remove();
        }
        let saved = match only_move {
            Some(id) if !is_over => self.file.append(&self.game, id),
            _ => self.file.write(&self.game),
        };
        self.unsaved = saved.is_err();
        if let Err(cause) = saved {
            self.store.cannot_save(if self.named { self.file.path() } else { self.store.folder() }, &cause);
        }
    }

    fn keep_record(&self) -> bool {
        let json = self.game.record().to_json();
        let kept = fs::create_dir_all(self.store.shelf(Shelf::Finished))
            .and_then(|()| write_atomically(&self.record, json.as_bytes(), true));
        kept.inspect_err(|cause| self.store.cannot_save(self.store.folder(), cause)).is_ok()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            hooks::game_left(&self.store, &self.game);
        }
        if self.file.is_behind() && !std::thread::panicking() {
            // If this fails, the journal stays and still has the moves.
            let _ = self.file.write(&self.game);
        }
    }
}

/// The file, unless another copy is playing in it. Other trouble is reported when it is written.
fn claim(path: &Path) -> Result<GameFile, Failure> {
    let mut file = GameFile::new(path);
    if file.claim().is_err_and(|cause| cause.kind() == io::ErrorKind::WouldBlock) {
        return Err(Failure::in_file(path, in_play_elsewhere()));
    }
    Ok(file)
}

pub(crate) fn file_name(game: &Match) -> PathBuf {
    let id = game.entry().info().id.replace(|c: char| !c.is_alphanumeric(), "-");
    format!("{}-{id}-{:08x}.json", jiff::Zoned::now().strftime("%Y%m%d-%H%M%S"), fresh_seed() as u32).into()
}
